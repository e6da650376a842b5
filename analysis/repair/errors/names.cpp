// Remedies for a name that is unknown where it stands: another spelling, a scope, or a declaration.
#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "analysis/repair/errors/site.h"
#include "analysis/repair/reading/lexemes.h"
#include "analysis/syntax/synonyms.h"
#include "analysis/syntax/words.h"
#include "support/text.h"

namespace cognate::repair {
namespace {

using compiler::NameKind;

constexpr std::size_t kMostScopes = 4;
constexpr std::string_view kUnknown = "undeclared|unknown type|no template named|no type named";

// The namespaces, classes and enums whose braces hold the name. For `defines`, only as a function.
std::set<std::string> scopes_with(const Site& site, std::string_view name, bool defines) {
  std::set<std::string> scopes;
  const auto look_in = [&](const syntax::Tree& tree) {
    if (!syntax::same_family(tree.language, site.tree().language) ||
        !contains(tree.source.text(), name))
      return;
    const Tokens tokens(tree);
    for (std::size_t index = 0; index < tokens.size() && scopes.size() < kMostScopes; ++index) {
      if (!is_one_of(tokens[index], "namespace class struct enum") ||
          !is_one_of(tokens[index + 2], "{ : final"))
        continue;
      std::size_t at = index;
      while (at < tokens.size() && !is_one_of(tokens[at], "{ ;")) ++at;
      for (const std::size_t end = tokens.partner(at++); at < end; ++at) {
        if (tokens[at] == name && (!defines || tokens[at + 1] == "("))
          scopes.emplace(tokens[index + 1]);
        if (is_one_of(tokens[at], "{ (")) at = tokens.partner(at);
      }
    }
  };
  look_in(site.tree());
  for (const workspace::FilePtr& other : *site.neighbours) look_in(other->tree);
  return scopes;
}

// Names are not looked up in a base that depends on a template's parameters.
bool is_templated_base(const Tokens& tokens, std::string_view name, std::size_t before) {
  for (std::size_t at = 0; at < before; ++at) {
    if (tokens[at] == name && tokens[at + 1] == "<" &&
        is_one_of(tokens[at - 1], ": public protected private"))
      return true;
  }
  return false;
}

void offer_scopes(Site& site) {
  const Tokens& tokens = site.tokens;
  const std::string name(tokens[site.token]);
  if (tokens[site.token - 1] != "::" && name != "std") {
    if (!site.compiler->header_of(name).empty())
      site.offer(0.9, {site.before(site.token, "std::")});
    for (const std::string& scope : scopes_with(site, name, false)) {
      const bool is_inherited = is_templated_base(tokens, scope, site.token);
      site.offer(is_inherited ? 0.97 : 0.85,
                 {site.before(site.token, is_inherited ? "this->" : scope + "::")});
    }
  }
  if (!site.function || site.function->owner != 0) return;
  const std::size_t own = tokens.at(site.function->name.begin);
  for (const std::string& scope : scopes_with(site, tokens[own], true))
    site.offer(0.95, {site.before(own, scope + "::")},
               fmt::format("Define `{}::{}`", scope, tokens[own]));
}

void offer_members(Site& site) {
  const Tokens& tokens = site.tokens;
  const std::string_view written = tokens[site.token];
  const syntax::Synonyms& synonyms = syntax::synonyms_for({site.tree().language});
  const std::string plain = syntax::plain_name(written);
  site.offer(0.9, {site.instead_of(site.token - 1, tokens[site.token - 1] == "." ? "->" : ".")});
  std::set<std::string> seen{std::string(written)};
  std::vector<compiler::Name> members = site.names_at(site.token);
  for (const std::string_view name : synonyms.library.members)
    members.push_back({.name = std::string(name), .kind = NameKind::Function});
  for (const compiler::Name& member : members) {
    if (member.name.starts_with('_') || !seen.insert(member.name).second) continue;
    const std::string other = syntax::plain_name(member.name);
    const bool is_synonym =
        syntax::unified(synonyms.calls, member.name) == syntax::unified(synonyms.calls, written);
    const double belief =
        other == plain || other == "get" + plain || other == "is" + plain || plain == "get" + other
            ? 0.88
        : is_synonym                            ? (member.name.starts_with("emplace") ? 0.5 : 0.85)
        : may_be_misspelt(written, member.name) ? 0.6
        : syntax::unified(synonyms.calls, written) == "append" && member.name == "insert" ? 0.7
        : written == "peek" && is_one_of(member.name, "top front")                        ? 0.8
                                                                                          : 0;
    const bool is_called = tokens[site.token + 1] == "(";
    const bool needs_call = member.kind == NameKind::Function && !is_called;
    if (belief > 0)
      site.offer(belief, {site.instead_of(site.token, member.name + (needs_call ? "()" : ""))});
  }
}

void offer_spellings(Site& site, std::size_t index) {
  const Tokens& tokens = site.tokens;
  const std::string_view written = tokens[index];
  const syntax::Synonyms& synonyms = syntax::synonyms_for({site.tree().language});
  for (const std::string_view keyword : synonyms.library.keywords) {
    if (may_be_misspelt(written, keyword))
      site.offer(0.8, {site.instead_of(index, std::string(keyword))});
  }
  // Habits from other languages.
  if (is_one_of(written, "null None nil nullptr"))
    site.offer(0.95, {site.instead_of(index, site.has_classes() ? "nullptr" : "NULL")});
  if (written == "boolean") site.offer(0.9, {site.instead_of(index, "bool")});
  if (written == "elif") site.offer(0.95, {site.instead_of(index, "else if")});
  if (is_one_of(written, "String")) site.offer(0.85, {site.instead_of(index, "std::string")});
}

// One that is declared and never used may be the one that was meant.
void offer_variables(Site& site) {
  if (!site.function) return;
  const syntax::Tree& tree = site.tree();
  const std::string_view written = site.tokens[site.token];
  const auto nodes =
      std::span(tree.nodes).subspan(site.function->node, tree[site.function->node].size);
  for (const syntax::Node& node : nodes) {
    if (node.role != syntax::Role::Declared || node.kind != syntax::Kind::Local ||
        node.span.begin > site.error.offset)
      continue;
    const std::string name(tree.text_of_symbol(node.symbol));
    const bool is_unused = std::ranges::count(nodes, node.symbol, &syntax::Node::symbol) == 1;
    const bool is_alike =
        may_be_misspelt(written, name) || (written.size() > 2 && name.size() > 2 &&
                                           (contains(name, written) || contains(written, name)));
    if (name != written && (is_unused || is_alike))
      site.offer(is_alike ? (is_unused ? 0.85 : 0.65) : 0.35, {site.instead_of(site.token, name)});
  }
}

void offer_prototype(Site& site) {
  const syntax::Tree& tree = site.tree();
  const std::string_view name = site.tokens[site.token];
  if (!site.function) return;
  for (const syntax::Function& later : tree.functions) {
    const syntax::NodeId body = tree.child(later.node, syntax::Role::Body);
    if (site.source().text(later.name) != name || later.owner != 0 ||
        later.name.begin < site.error.offset || body == syntax::kNone)
      continue;
    const std::uint32_t begin =
        site.tokens.span(site.tokens.clause_start(site.tokens.at(later.name.begin))).begin;
    const std::string_view head = trim(site.source().text({begin, tree[body].span.begin}));
    // Above the caller's comment too.
    const std::size_t caller = site.tokens.clause_start(site.tokens.at(site.function->name.begin));
    std::uint32_t line = site.source().line_of(site.tokens.span(caller).begin);
    const auto is_comment = [&](syntax::Span comment) {
      return site.source().last_line_of(comment) == line - 1 &&
             comment.begin == site.source().line(site.source().line_of(comment.begin)).begin;
    };
    for (auto above = tree.comments.begin();
         (above = std::ranges::find_if(tree.comments, is_comment)) != tree.comments.end();)
      line = site.source().line_of(above->begin);
    site.offer(0.98, {site.line_before(line, fmt::format("{};", head))},
               fmt::format("Declare `{}` before its use", name));
  }
}

void offer_variable_declaration(Site& site) {
  const Tokens& tokens = site.tokens;
  const std::size_t name = site.token;
  const bool in_for = tokens[name - 1] == "(" && tokens[name - 2] == "for";
  if (!is_one_of(tokens[name + 1], in_for ? "= :" : "=") ||
      (!in_for && !is_one_of(tokens[name - 1], "; { }")))
    return;
  const std::string_view value = tokens[name + 2];
  if (value.empty()) return;
  const bool is_number = kind_of(value) == LexemeKind::Number && tokens[name + 3] == ";";
  std::string type = "auto";
  if (is_number) {
    type = contains(value, ".") ? "double" : "int";
  } else if (!site.has_classes()) {
    // C has to be told: the type of the value's first name is the best guess.
    type = "int";
    for (const compiler::Name& known : site.names_at(name)) {
      if (known.name == value && !known.type.empty() && !contains(known.type, "[") &&
          !is_one_of(tokens[name + 3], "[ . ->"))
        type = trim(known.type.substr(0, known.type.find('(')));
    }
  }
  site.offer(in_for ? 0.93 : 0.72, {site.before(name, type + (type.ends_with('*') ? "" : " "))});
}

// `Timer timer();` declares a function. Calling it, as Clang advises, would fail only to link.
void offer_object_declaration(Site& site) {
  const Tokens& tokens = site.tokens;
  if (!site.function || !site.has_classes()) return;
  for (std::size_t at = tokens.at(site.function->name.end) + 1; at < site.first_on_line(); ++at) {
    const bool follows_type =
        tokens[at - 1] == ">" || (tokens.is_word(at - 1) && tokens[at - 1] != "return");
    if (!follows_type || tokens[at + 1] != "(" || tokens[at + 2] != ")" || tokens[at + 3] != ";")
      continue;
    for (std::size_t use = site.first_on_line(); use < site.end_of_line(); ++use) {
      if (tokens[use] == tokens[at] && tokens[use + 1] != "(")
        site.offer(0.98, {site.instead_of(at + 1, "{"), site.instead_of(at + 2, "}")},
                   fmt::format("Declare `{}` as an object", tokens[at]));
    }
  }
}

// The type is known only from an earlier declaration. Else the name may be a constructor's,
// misspelt.
void offer_return_type(Site& site) {
  const Tokens& tokens = site.tokens;
  const std::size_t start = tokens.clause_start(site.token);
  for (std::size_t at = 0; at < start; ++at) {
    if (tokens[at] != tokens[site.token] || tokens[at + 1] != "(") continue;
    std::size_t type = tokens.clause_start(at);
    while (is_one_of(tokens[type], "static virtual")) ++type;
    if (type == at) continue;
    const std::string_view written =
        site.source().text({tokens.span(type).begin, tokens.span(at - 1).end});
    site.offer(0.9, {site.before(start, fmt::format("{} ", written))});
  }
  site.offer(tokens[site.token] == "main" ? 0.9 : 0.4, {site.before(start, "int ")});
  site.offer(0.45, {site.before(start, "void ")});
}

// Those of its callee's parameters that a call lacks, where variables have their names.
void offer_arguments(Site& site) {
  const Tokens& tokens = site.tokens;
  std::size_t close = site.token;
  if (tokens[close] != ")") {
    while (close < site.end_of_line() && tokens[close] != "(") ++close;
    close = tokens.partner(close);
  }
  const std::size_t open = tokens.partner(close);
  if (!site.function || open >= close) return;
  const auto occurs = [&](std::string_view name, std::size_t first, std::size_t last) {
    while (first < last && tokens[first] != name) ++first;
    return first < last;
  };
  const auto is_parameter = [&](std::string_view name) {
    return site.mentions(fmt::format("argument '{}'", name)) ||
           std::ranges::any_of(site.error.notes, [&](const compiler::Note& note) {
             const std::size_t list = tokens.at(note.offset) + 1;
             return tokens[list] == "(" && occurs(name, list, tokens.partner(list));
           });
  };
  const syntax::Tree& tree = site.tree();
  for (syntax::NodeId id = site.function->node; id < tree.end_of(site.function->node); ++id) {
    const std::string name(tree.value(id));
    if (tree[id].kind != syntax::Kind::Local || tree[id].role != syntax::Role::Declared ||
        tree[id].span.begin >= site.source().line(site.line).begin || occurs(name, open, close))
      continue;
    site.offer(is_parameter(name) ? 0.85 : 0.35,
               {site.before(close, (close == open + 1 ? "" : ", ") + name)});
  }
}

}  // namespace

void offer_names(Site& site) {
  const Tokens& tokens = site.tokens;
  if (site.says("expected") && tokens.is_word(site.first_on_line()))
    offer_spellings(site, site.first_on_line());
  if (!tokens.is_word(site.token)) return;
  if (is_one_of(tokens[site.token - 1], ". ->") &&
      site.says("no member named|private member|protected member"))
    return offer_members(site);
  if (site.has_classes() && (site.says(kUnknown) || site.says("'this' outside")))
    offer_scopes(site);
  if (!site.says(kUnknown)) return;
  offer_spellings(site, site.token);
  if (site.says("undeclared identifier") && tokens[site.token + 1] != "(") offer_variables(site);
}

void offer_declarations(Site& site) {
  const Tokens& tokens = site.tokens;
  if (site.says("undeclared") && tokens.is_word(site.token)) {
    offer_prototype(site);
    offer_variable_declaration(site);
  }
  if (site.says("too few arguments") || (site.says("no matching") && site.mentions("provided")))
    offer_arguments(site);
  offer_object_declaration(site);
  const std::size_t start = tokens.clause_start(site.token);
  if (site.says("type specifier is required") && tokens[site.token + 1] == "(")
    offer_return_type(site);
  if (site.says("redefinition of '") && site.function && tokens[site.token + 1] == "=" &&
      start < site.token)
    site.offer(0.8, {site.without(start, site.token)});
  if (site.says("redefinition of default argument") && tokens[site.token + 1] == "=") {
    std::size_t end = site.token + 2;
    while (end < tokens.size() && !is_one_of(tokens[end], ", )"))
      end = (is_one_of(tokens[end], "( {") ? tokens.partner(end) : end) + 1;
    site.offer(0.95, {{{tokens.span(site.token).end, tokens.span(end - 1).end}, ""}});
  }
  if (!site.says("private")) return;
  for (const compiler::Note& note : site.error.notes) {
    const std::size_t declared = tokens.at(note.offset);
    if (contains(note.message, "implicitly private inheritance"))
      site.offer(0.9, {site.before(declared, "public ")});
    if (!contains(note.message, "implicitly declared private") || declared == tokens.size())
      continue;
    // The class never says `public:`, or says it too late for this member and those after it.
    const std::uint32_t line =
        site.source().line_of(tokens.span(tokens.clause_start(declared)).begin);
    site.offer(0.6, {site.line_before(line, "public:")},
               fmt::format("Make `{}` public", tokens[declared]));
  }
}

}  // namespace cognate::repair
