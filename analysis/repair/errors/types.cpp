// Remedies for types that do not fit: a `const` more or less, or a conversion of a value.
#include <fmt/format.h>

#include <algorithm>
#include <charconv>

#include "analysis/repair/errors/site.h"
#include "analysis/syntax/characters.h"
#include "support/text.h"

namespace cognate::repair {
namespace {

using syntax::Kind;

constexpr std::size_t kMostOperands = 6;

// At the method's name and at each other declaration of it in the file, so that they still agree.
void offer_const_method(Site& site, std::size_t name, double belief, bool alone = false) {
  const Tokens& tokens = site.tokens;
  const auto list_of = [&](std::size_t at) {
    return tokens[at] == "operator" ? at + (is_one_of(tokens[at + 1], "( [") ? 3 : 2) : at + 1;
  };
  const auto end_of = [&](std::size_t at) {
    return tokens[list_of(at)] == "(" ? tokens.partner(list_of(at)) : tokens.size();
  };
  if (end_of(name) == tokens.size()) return;
  const bool is_const = tokens[end_of(name) + 1] == "const";
  const auto toggled = [&](std::size_t at) {
    return is_const ? site.without(end_of(at) + 1, end_of(at) + 2)
                    : site.after(end_of(at), " const");
  };
  const std::string summary =
      fmt::format("Make `{}` {}const", tokens[name], is_const ? "non-" : "");
  site.offer(belief, {toggled(name)}, summary);
  for (std::size_t other = 1; !alone && other < tokens.size(); ++other) {
    if (other == name || tokens[other] != tokens[name] || end_of(other) == tokens.size() ||
        (tokens[end_of(other) + 1] == "const") != is_const)
      continue;
    const bool declares = (tokens.is_word(other - 1) && tokens[other - 1] != "return") ||
                          is_one_of(tokens[other - 1], ":: & * >");
    if (declares) site.offer(belief, {toggled(name), toggled(other)}, summary);
  }
}

void offer_mutable_variable(Site& site, std::size_t name, double belief) {
  const Tokens& tokens = site.tokens;
  for (std::size_t at = tokens.clause_start(name); at < name; ++at) {
    if (tokens[at] == "const")
      site.offer(belief, {site.without(at, at + 1)},
                 fmt::format("Make `{}` non-const", tokens[name]));
  }
}

void offer_const_parameters(Site& site, std::size_t name) {
  const Tokens& tokens = site.tokens;
  const bool is_function = tokens[name + 1] == "(";
  const std::size_t end = is_function ? tokens.partner(name + 1) : name + 1;
  for (std::size_t at = name; at < end; ++at) {
    const std::size_t start = tokens.clause_start(at);
    if (tokens.is_word(at) && is_one_of(tokens[at - 1], "& *") && tokens[start] != "const")
      site.offer(0.85, {site.before(start, "const ")}, fmt::format("Make `{}` const", tokens[at]));
  }
}

// The values on the error's line, nearest to the error first.
std::vector<syntax::NodeId> operands_of(const Site& site) {
  const syntax::Tree& tree = site.tree();
  const syntax::Span line = site.source().line(site.line);
  std::vector<syntax::NodeId> operands;
  for (syntax::NodeId parent = 0; parent < tree.nodes.size(); ++parent) {
    if (tree[parent].span.end < line.begin || tree[parent].span.begin > line.end) continue;
    for (const syntax::NodeId id : tree.children(parent)) {
      const syntax::Node& node = tree[id];
      if (syntax::is_expression(node.kind) && node.kind != Kind::Type && node.kind != Kind::Range &&
          tree[parent].kind != Kind::Block && node.role != syntax::Role::Declared &&
          node.role != syntax::Role::Receiver && node.span.begin >= line.begin &&
          node.span.end <= line.end)
        operands.push_back(id);
    }
  }
  const std::uint32_t offset = site.error.offset;
  std::ranges::stable_sort(operands, {}, [&](syntax::NodeId id) {
    const syntax::Span span = tree[id].span;
    return std::pair(span.begin >= offset ? span.begin - offset
                     : span.end > offset  ? 1
                                          : offset - span.end + 1,
                     -static_cast<int>(span.end));
  });
  operands.resize(std::min(operands.size(), kMostOperands));
  return operands;
}

bool is_decimal(std::string_view text) {
  return std::ranges::all_of(text, syntax::is_digit) && (text == "0" || !text.starts_with('0'));
}

// The new object gets an owner or a pointer. Only the variable's uses can tell that a value was
// meant, and a value may be sliced, so that is a guess.
void offer_home_for_new(Site& site, std::size_t first, std::size_t last) {
  const Tokens& tokens = site.tokens;
  if (tokens[first - 1] != "=") return;
  const std::size_t name = first - 2;
  const bool declares = tokens.is_word(name - 1) || tokens[name - 1] == ">";
  if (site.says("_ptr<") || site.says("overloaded '='")) {
    // Only an owner of an array would free one rightly.
    if (tokens[last] == "]" && !site.mentions("[]")) return;
    site.offer(0.9,
               {{{tokens.span(name).end, tokens.span(first).begin}, declares ? "(" : ".reset("},
                site.after(last, ")")});
    return;
  }
  if (declares) site.offer(0.58, {site.after(name - 1, "*")});
  site.offer(0.45, {site.without(first, first + 1)});
}

void offer_conversions_of(Site& site, syntax::NodeId id, double nearness) {
  const syntax::Node& node = site.tree()[id];
  const std::size_t first = site.tokens.at(node.span.begin);
  const std::size_t last = site.tokens.at(node.span.end - 1);
  const bool is_place = node.kind == Kind::Local || node.kind == Kind::Name ||
                        node.kind == Kind::Member || node.kind == Kind::Index;
  const bool is_atom = is_place || node.kind == Kind::Call;
  const auto wrap = [&](double belief, std::string head, std::string tail) {
    site.offer(belief * nearness,
               {site.before(first, std::move(head)), site.after(last, std::move(tail))});
  };
  const std::string_view text = site.source().text(node.span);
  if (node.kind == Kind::String && site.mentions("char")) {
    const std::string_view inside = text.substr(1, text.size() - 2);
    const bool is_one = inside.size() == (inside.starts_with('\\') ? 2U : 1U);
    const char quote = text[0] == '"' ? '\'' : '"';
    // Added to a literal, a character would compile, and move the pointer past its end.
    if ((is_one && !site.says("invalid operands")) || quote == '"')
      site.offer(0.92 * nearness, {{node.span, fmt::format("{0}{1}{0}", quote, inside)}});
    if (site.has_classes() && site.says("invalid operands")) wrap(0.7, "std::string(", ")");
  }
  if (node.kind == Kind::String) return;
  if (site.tokens[first] == "new") return offer_home_for_new(site, first, last);
  const bool is_argument =
      is_one_of(site.tokens[first - 1], "( ,") && is_one_of(site.tokens[last + 1], ", )");
  if (site.mentions("conflicting types") && is_argument && is_decimal(text))
    wrap(0.9, "", site.mentions("'float'") ? ".0f" : ".0");
  if (site.mentions("*") && is_atom) {
    // The tree leaves both signs out, so a node may start on one or after it.
    const std::size_t sign = is_one_of(site.tokens[first], "& *") ? first : first - 1;
    const bool has_sign = is_one_of(site.tokens[sign], "& *") && !site.tokens.is_word(sign - 1);
    if (has_sign) site.offer(0.85 * nearness, {{site.tokens.span(sign), ""}});
    const bool would_dangle = node.kind == Kind::Local && site.tokens[first - 1] == "return";
    if (!has_sign && is_place && !would_dangle && !site.says("pointer and integer"))
      wrap(0.8, "&", "");
    if (!has_sign) wrap(0.75, "*", "");
    // Either the text's first character or its number is meant, and the error does not tell which.
    if (!has_sign && site.says("char *") && site.says("'int'") && !site.says("comparison"))
      wrap(site.says("passing") ? 0.6 : 0.78, "atoi(", ")");
  }
  if (!site.has_classes()) return;
  if (site.mentions("string") && site.mentions("char *") && is_atom) wrap(0.9, "", ".c_str()");
  if (site.mentions("string") && site.mentions("'int'|'double'|'float'|long'|size_t")) {
    wrap(0.8, "std::to_string(", ")");
    if (is_atom) wrap(0.55, site.mentions("'double'") ? "std::stod(" : "std::stoi(", ")");
  }
  if (site.mentions("deleted|rvalue reference|an rvalue|construct_at") && is_place)
    wrap(0.75, "std::move(", ")");
  if (site.mentions("_ptr<") && is_atom) wrap(0.8, "", ".get()");
  if (site.mentions("_ptr<|optional<|iterator") && is_atom) wrap(0.75, "*", "");
  if (site.says("cannot initialize|assigning to") && site.says("of type|from") &&
      !site.quoted().empty()) {
    const std::string_view wanted = site.quoted()[0];
    wrap(site.says("'void *'") ? 0.9 : 0.6, fmt::format("static_cast<{}>(", wanted), ")");
  }
}

bool names_text(const Site& site, std::size_t token) {
  return std::ranges::any_of(site.names_at(token), [&](const compiler::Name& known) {
    return known.name == site.tokens[token] && known.type.ends_with("char *");
  });
}

// Only a literal's length is known, so any other text is cut to fit.
void offer_text_copy(Site& site) {
  const Tokens& tokens = site.tokens;
  const std::size_t sign = site.token;
  const std::size_t first = tokens.clause_start(sign);
  const std::size_t end = sign + 2;
  if (tokens[sign] != "=" || tokens[end] != ";") return;
  const std::string_view array =
      site.source().text({tokens.span(first).begin, tokens.span(sign - 1).end});
  const auto call = [&](double belief, std::string head, std::string between) {
    site.offer(belief,
               {site.before(first, std::move(head)),
                {{tokens.span(sign - 1).end, tokens.span(sign + 1).begin}, std::move(between)},
                site.after(end - 1, ")")},
               "Copy the text");
  };
  const std::string_view type = site.quoted()[0];
  std::size_t room = 0;
  std::from_chars(type.data() + type.find('[') + 1, type.data() + type.size(), room);
  const std::string_view value = tokens[sign + 1];
  if (value.starts_with('"') && value.size() - 1 <= room) call(0.9, "strcpy(", ", ");
  if (tokens.is_word(sign + 1) && names_text(site, sign + 1))
    call(0.75, "snprintf(", fmt::format(", sizeof({}), \"%s\", ", array));
}

}  // namespace

void offer_qualifiers(Site& site) {
  const Tokens& tokens = site.tokens;
  const std::size_t own = site.function ? tokens.at(site.function->name.begin) : tokens.size();
  if (site.says("does not match any declaration")) offer_const_method(site, site.token, 0.9, true);
  if (site.says("override")) {
    const std::size_t close = site.token - (tokens[site.token - 1] == "const" ? 2 : 1);
    const std::size_t name = tokens[close] == ")" ? tokens.partner(close) - 1 : site.token;
    offer_const_method(site, name, 0.9);
    for (std::size_t base = 0; base < name; ++base) {
      if (tokens[base] == tokens[name] && tokens[base + 1] == "(")
        site.offer(0.85, {site.before(tokens.clause_start(base), "virtual ")},
                   fmt::format("Make `{}` virtual", tokens[name]));
    }
  }
  if (site.says("non-mutable lambda")) {
    for (std::size_t at = site.token; at-- > own;) {
      if (tokens[at] != "[" || !is_one_of(tokens[at - 1], "= ( , return")) continue;
      for (std::size_t capture = at + 1; capture < tokens.partner(at); ++capture) {
        if (tokens[capture] == "=") site.offer(0.7, {site.instead_of(capture, "&")});
        if (tokens.is_word(capture)) site.offer(0.7, {site.before(capture, "&")});
      }
    }
  }
  if (!site.mentions("const|read-only|expects an lvalue")) return;
  for (const compiler::Note& note : site.error.notes) {
    const std::size_t name = tokens.at(note.offset);
    if (name == tokens.size()) continue;
    if (site.mentions("not marked const")) offer_const_method(site, name, 0.9);
    if (contains(note.message, "declared const here") && tokens[name + 1] != "(")
      offer_mutable_variable(site, name, 0.75);
    if (site.mentions(
            "no known conversion|lose const|expects an lvalue|non-const lvalue reference|drops "
            "'const'|discards qualifiers"))
      offer_const_parameters(site, name);
  }
  if (site.says("non-const lvalue reference|drops 'const'|cannot initialize"))
    offer_const_parameters(site, site.token);
  if (tokens[own + 1] == "(" && tokens[tokens.partner(own + 1) + 1] == "const")
    offer_const_method(site, own, 0.7);
  for (std::size_t at = site.first_on_line(); at < site.end_of_line(); ++at) {
    if (tokens[at] == "iterator") site.offer(0.9, {site.instead_of(at, "const_iterator")});
    if (tokens[at] == "[" && site.says("operator[]"))
      site.offer(0.85, {site.instead_of(at, ".at("), site.instead_of(tokens.partner(at), ")")});
    if (!tokens.is_word(at)) continue;
    // The nearest earlier place where the function declares it.
    for (std::size_t declared = at; declared-- > own;) {
      if (tokens[declared] != tokens[at] ||
          !(tokens.is_word(declared - 1) || is_one_of(tokens[declared - 1], "& * >")))
        continue;
      offer_mutable_variable(site, declared, 0.6);
    }
  }
}

void offer_conversions(Site& site) {
  if (site.says("array type 'char[") && site.says("not assignable")) offer_text_copy(site);
  if (!site.says(
          "conver|no matching|no viable|invalid operands|cannot initialize|incompatible|comparison "
          "between|deleted|cannot bind|could not bind|assigning to|passing|indirection requires"))
    return;
  if (site.says("deleted") && site.tokens[site.token + 1] == ":")
    site.offer(0.85, {site.after(site.token - 1, "&")}, "Loop by reference");
  double nearness = 1;
  for (const syntax::NodeId id : operands_of(site)) {
    offer_conversions_of(site, id, nearness);
    nearness *= 0.98;
  }
}

}  // namespace cognate::repair
