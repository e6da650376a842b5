#include "analysis/comments/describing/conditions.h"

#include <algorithm>
#include "analysis/comments/describing/english.h"
#include "analysis/comments/describing/summary_rules.h"
#include "analysis/comments/reading/names_and_marks.h"
#include "analysis/syntax/synonyms.h"
#include "support/text.h"

namespace cognate::comments {
namespace {

constexpr std::size_t kMaxQuotedBytes = 60;

bool follows_dot(const Tokens& tokens, std::size_t at) {
  return at > 0 &&
         (tokens[at - 1] == "." || (at > 1 && ((tokens[at - 2] == "-" && tokens[at - 1] == ">") ||
                                               (tokens[at - 2] == ":" && tokens[at - 1] == ":"))));
}

// Calls `visit` with the index of each name outside a string.
void each_name(const Tokens& tokens, const auto& visit) {
  std::string_view quote;
  for (std::size_t at = 0; at < tokens.size(); ++at) {
    if (tokens[at] == quote) {
      quote = {};
    } else if (quote.empty() && is_one_of(tokens[at], "\" '")) {
      quote = tokens[at];
    } else if (quote.empty() && is_identifier(tokens[at])) {
      visit(at);
    }
  }
}

bool is_parameter(std::string_view name, const Subject& function) {
  return std::ranges::count(function.parameters, name, &syntax::Parameter::name) > 0;
}

struct Claim {
  std::string subject;
  std::string predicate;  // after "is"
};

// `closed`, `!this.open` or `isClosed()`.
std::optional<Claim> state_of_object(Tokens tokens, const Subject& function) {
  const bool denies = !tokens.empty() && is_one_of(tokens[0], "! not");
  if (denies) tokens.erase(tokens.begin());
  std::erase_if(tokens, [&](std::string_view token) {
    return is_one_of(token, "this $this self . - > ( ) @");
  });
  if (tokens.size() != 1 || function.owner.empty() || is_parameter(tokens[0], function))
    return std::nullopt;
  Words words = words_of(tokens[0]);
  if (!words.empty() && words[0] == "is") words.erase(words.begin());
  if (words.size() != 1 || !is_adjective(words[0])) return std::nullopt;
  return Claim{"it", (denies ? "not " : "") + words[0]};
}

std::optional<Claim> claim_of(std::string_view atom, const Subject& function) {
  const Tokens tokens = tokens_of(atom);
  const auto parameter =
      std::ranges::find_if(tokens, [&](auto token) { return is_parameter(token, function); });
  if (parameter == tokens.end()) return state_of_object(tokens, function);
  std::string shape;
  for (const std::string_view token : tokens) shape += token == *parameter ? "x" : token;
  const auto spelled =
      std::ranges::find_if(tokens, [](auto token) { return is_one_of(token, "NULL nullptr"); });
  const std::string null =
      as_code(spelled != tokens.end()           ? *spelled
              : function.traits().procedural    ? "NULL"
              : function.traits().hooks.headers ? "nullptr"
                                                : function.traits().null_literal);
  const auto declared =
      std::ranges::find(function.parameters, *parameter, &syntax::Parameter::name);
  const bool is_pointer = declared->type.ends_with('*') && function.traits().arrow_members;
  const std::pair<std::string_view, std::string> meanings[] = {
      {"x==null x===null null==x x==nil xisNone x==None x==NULL NULL==x x==nullptr nullptr==x "
       "xisnull x.nil? x.is_none() x.is_null()",
       null},
      {is_pointer ? "!x" : "", null},
      {"x<0", "negative"},
      {"x<=0", "not positive"},
      {"x.isEmpty() x.isEmpty x.empty() x.is_empty() x.empty? len(x)==0 x.length==0 x.length===0 "
       "x.length()==0 x.size()==0 x.Length==0 x.Count==0 x==\"\"",
       "empty"},
      {is_boolean(declared->type) ? "!x notx" : "", "false"},
      {function.traits().dynamic_types && !function.traits().arrow_members ? "!x notx" : "",
       "falsy"}};
  for (const auto& [shapes, predicate] : meanings) {
    if (is_one_of(shape, shapes)) return Claim{as_code(*parameter), predicate};
  }
  const std::string_view value =
      trim(std::string_view(shape).substr(std::min<std::size_t>(3, shape.size())), "=");
  if (shape.starts_with("x==") && !value.empty() && std::ranges::all_of(value, syntax::is_digit))
    return Claim{as_code(*parameter), as_code(value)};
  return std::nullopt;
}

std::vector<std::string_view> alternatives_in(std::string_view code) {
  std::vector<std::string_view> atoms;
  for (std::size_t end = 0;
       (end = std::min(code.find(" || "), code.find(" or "))) != std::string_view::npos;
       code.remove_prefix(end + 4))
    atoms.push_back(code.substr(0, end));
  atoms.push_back(code);
  return atoms;
}

}  // namespace

std::string renamed(std::string_view code, const Renaming& names) {
  const Tokens tokens = tokens_of(code);
  std::string text;

  bool is_lost = false;
  each_name(tokens, [&](std::size_t at) {
    const auto found = names.find(tokens[at]);
    if (found == names.end() || follows_dot(tokens, at)) return;
    is_lost |= found->second.empty();
    const std::size_t before = tokens[at].data() - code.data();
    text.append(code.substr(0, before)).append(found->second);
    code.remove_prefix(before + tokens[at].size());
  });
  return is_lost ? "" : text.append(code);
}

bool is_quotable(std::string_view code, const Subject& function) {
  const Tokens tokens = tokens_of(code);
  const auto& library = syntax::synonyms_for({function.language()}).library;
  bool is_public = !code.empty() && code.size() <= kMaxQuotedBytes && is_harmless(code) &&
                   !contains(code, "`") && !contains(code, "->");
  each_name(tokens, [&](std::size_t at) {
    const std::string_view name = tokens[at];
    const bool is_own =
        function.traits().self_names.contains(name) || is_one_of(name, "this $this self");
    const std::string_view next = at + 1 < tokens.size() ? tokens[at + 1] : "";
    const bool is_own_member =
        next == "(" || (function.traits().capitalised_properties && next != ".");
    // Where members need `self` and privacy an underscore, a bare call is a public function's.
    const bool is_function =
        function.traits().explicit_receiver && function.traits().dynamic_types && next == "(";
    const bool is_known =
        is_function || follows_dot(tokens, at) || name == function.name ||
        (syntax::is_upper(name[0]) && !is_own_member) || name == function.traits().null_literal ||
        is_one_of(name, "std true false") || std::ranges::count(library.keywords, name) > 0 ||
        std::ranges::count(library.globals, name) > 0;
    is_public &= is_parameter(name, function) || (is_known && !is_own && name[0] != '_');
  });
  return is_public;
}

std::string condition_in_words(std::string_view code, const Subject& function) {
  std::string text;
  Claim last;
  for (const std::string_view atom : alternatives_in(code)) {
    const auto claim = claim_of(atom, function);
    if (!claim) {
      const auto is_given = [&](std::string_view token) { return is_parameter(token, function); };
      return is_quotable(code, function) && std::ranges::any_of(tokens_of(code), is_given)
                 ? as_code(code)
                 : "";
    }
    const bool goes_on = claim->subject == last.subject && !last.predicate.starts_with("not ");
    text +=
        (text.empty() ? "" : " or ") + (goes_on ? "" : claim->subject + " is ") + claim->predicate;
    last = *claim;
  }
  return text;
}

}  // namespace cognate::comments
