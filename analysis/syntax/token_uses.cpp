#include "analysis/syntax/token_uses.h"

#include <algorithm>
#include <utility>

#include "support/text.h"

namespace cognate::syntax {
namespace {

using Use = Token::Use;

std::string_view text_at(const Tree& tree, const Tokens& tokens, std::size_t at) {
  return at < tokens.size() ? tree.source.text(tokens[at].span) : "";
}

std::size_t first_from(const Tokens& tokens, std::uint32_t offset) {
  return std::ranges::partition_point(tokens,
                                      [&](const Token& each) { return each.span.begin < offset; }) -
         tokens.begin();
}

void mark(Tokens& tokens, std::size_t first, std::size_t last, Use use) {
  for (; first < std::min(last, tokens.size()); ++first) tokens[first].use = use;
}

// One past the bracket that closes the one at `at`.
std::size_t after_group(const Tree& tree, const Tokens& tokens, std::size_t at) {
  for (int depth = 0; at < tokens.size();) {
    const std::string_view text = text_at(tree, tokens, at++);
    depth += (is_opener(text) ? 1 : 0) - (is_closer(text) ? 1 : 0);
    if (depth == 0) break;
  }
  return at;
}

// Whether the parenthesis at `at` holds arguments or parameters, or the bracket indices.
bool is_call(const Tree& tree, const Tokens& tokens, std::size_t at) {
  if (text_at(tree, tokens, at + 1) == ")") return true;
  if (at == 0) return false;
  const Token& before = tokens[at - 1];
  const std::string_view text = tree.source.text(before.span);
  if (before.kind == LexemeKind::Word) return before.is_member || !before.is_keyword();
  return text == ")" || text == "]" || (text == ">" && before.span.end == tokens[at].span.begin);
}

}  // namespace

void mark_layout(const Tree& tree, Tokens& tokens) {
  struct Open {
    bool groups = false;
    bool makes_tuple = false;
    bool has_comma = false;
  };
  const bool index_tuples = traits_of(tree.language).index_tuples;
  std::vector<Open> open(1);
  for (std::size_t at = 0; at < tokens.size(); ++at) {
    if (tokens[at].kind != LexemeKind::Symbol) continue;
    const std::string_view text = text_at(tree, tokens, at);
    bool is_layout = text == "{" || text == "}" || text == ";";
    if (is_opener(text)) {
      const bool groups = text == "(" && !is_call(tree, tokens, at);
      const bool indexes = text == "[" && index_tuples && is_call(tree, tokens, at);
      is_layout |= open.emplace_back(groups, groups || indexes).groups;
    } else if (is_closer(text) && open.size() > 1) {
      is_layout |= open.back().groups;
      open.pop_back();
    } else if (text == ",") {
      // The only comma of `(a,)` or `v[a,]` makes a tuple.
      const bool follows_another = std::exchange(open.back().has_comma, true);
      is_layout = (is_closer(text_at(tree, tokens, at + 1)) &&
                   (follows_another || !open.back().makes_tuple));
    }
    if (is_layout) tokens[at].use = Use::Layout;
  }
}

void mark_hints(const Tree& tree, NodeId first, NodeId last, Tokens& tokens) {
  if (!synonyms_for({tree.language}).optional_types) return;
  for (NodeId id = first; id < last; ++id) {
    if (tree[id].kind != Kind::Type) continue;
    std::size_t begin = first_from(tokens, tree[id].span.begin);
    if (is_one_of(text_at(tree, tokens, begin - 1), ": ->")) --begin;
    if (is_one_of(text_at(tree, tokens, begin), ": ->"))
      mark(tokens, begin, first_from(tokens, tree[id].span.end), Use::Hint);
  }
}

void mark_labels(const Tree& tree, const Function& function, Tokens& tokens) {
  const auto text = [&](std::size_t at) { return text_at(tree, tokens, at); };
  std::size_t name = first_from(tokens, function.name.begin);
  const std::size_t name_end = first_from(tokens, function.name.end);
  while (name > 1 && text(name - 1) == "::" && tokens[name - 2].kind == LexemeKind::Word) name -= 2;
  mark(tokens, name, name_end, Use::Label);

  const Synonyms::Set& neutral = synonyms_for({tree.language}).neutral_modifiers;
  const NodeId body = tree.child(function.node, Role::Body);
  const std::size_t head_end = body == kNone ? name : first_from(tokens, tree[body].span.begin);
  for (std::size_t at = 0; at < head_end; ++at) {
    if (!neutral.contains(text(at))) continue;
    // It may be written `public`, `pub(crate)`, `@Name(...)`, `[Name]`, `#[name]` or `[[name]]`.
    std::size_t first = at;
    while (text(first - 1) == "[") --first;
    const std::size_t last = first < at            ? after_group(tree, tokens, first)
                             : text(at + 1) == "(" ? after_group(tree, tokens, at + 1)
                                                   : at + 1;
    mark(tokens, is_one_of(text(first - 1), "@ #") ? first - 1 : first, last, Use::Label);
  }
}

}  // namespace cognate::syntax
