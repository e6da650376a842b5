#include "analysis/drift/recovery.h"

#include <algorithm>
#include <map>

#include "analysis/drift/token_diff.h"

namespace cognate::drift {
namespace {

using syntax::Kind;
using syntax::Span;
using syntax::Tokens;
using syntax::Tree;

Tokens tokens_of_file(const Tree& tree) {
  Tokens tokens = syntax::tokens_in(tree, tree[0].span, 0, tree.nodes.size());
  std::erase_if(tokens, [](const auto& token) { return token.span.begin == token.span.end; });
  return tokens;
}

// Where the code of the earlier version went.
class Movement {
 public:
  Movement(const Tree& before, const Tree& after)
      : before_(tokens_of_file(before)),
        after_(tokens_of_file(after)),
        matches_(matches_of(diff_tokens(before_, after_), before_.size())) {}

  // Of the token at the offset, if it is still there.
  std::optional<std::uint32_t> start(std::uint32_t offset) const {
    const std::uint32_t token = token_at(before_, offset);
    if (token == before_.size() || matches_[token] == kUnmatched) return std::nullopt;
    return after_[matches_[token]].span.begin;
  }

  // The least and the most that the end of a span, whose first token stayed, may have become.
  std::pair<std::uint32_t, std::uint32_t> ends(Span span) const {
    std::uint32_t next = token_at(before_, span.end);
    std::uint32_t last = next - 1;
    while (matches_[last] == kUnmatched) --last;
    while (next < matches_.size() && matches_[next] == kUnmatched) ++next;
    const std::size_t limit = next < matches_.size() ? matches_[next] : after_.size();
    return {after_[matches_[last]].span.end, after_[limit - 1].span.end};
  }

 private:
  Tokens before_;
  Tokens after_;
  std::vector<std::uint32_t> matches_;
};

std::uint32_t add_symbol(Tree& tree, std::string_view text) {
  const auto begin = static_cast<std::uint32_t>(tree.symbol_text.size());
  tree.symbol_text += text;
  tree.symbols.push_back(
      {{begin, static_cast<std::uint32_t>(tree.symbol_text.size())}, hash_text(text)});
  return tree.symbols.size() - 1;
}

// A function that has no nodes but its own.
void add_function(Tree& tree, const workspace::FunctionRef& earlier, Span span, Span name) {
  tree.functions.push_back({.node = static_cast<syntax::NodeId>(tree.nodes.size()),
                            .owner = add_symbol(tree, earlier.owner()),
                            .name = name,
                            .has_error = true});
  tree.nodes.push_back(
      {.kind = Kind::Function, .symbol = add_symbol(tree, earlier.name()), .span = span});
  ++tree.nodes[0].size;
}

}  // namespace

workspace::FilePtr with_recovered_functions(const Versions& file) {
  if (!file.before || !file.after || file.after->tree.count_errors() == 0) return file.after;
  const Tree& before = file.before->tree;
  Tree tree = file.after->tree;
  const Movement movement(before, tree);
  std::map<std::uint32_t, std::size_t> by_name;
  for (std::size_t at = 0; at < tree.functions.size(); ++at)
    by_name[tree.functions[at].name.begin] = at;

  bool mended = false;
  for (const workspace::FunctionRef& earlier : workspace::functions_in({file.before})) {
    const Span old_name = earlier.function().name;
    const Span old_span = earlier.node().span;
    const auto name = movement.start(old_name.begin);
    if (!name || old_name.begin >= old_span.end) continue;
    const std::uint32_t begin = std::min(movement.start(old_span.begin).value_or(*name), *name);
    auto [least, most] = movement.ends({old_name.begin, old_span.end});
    const std::string_view old_text = before.source.text(old_span);
    const bool is_intact = tree.source.text().compare(begin, old_text.size(), old_text) == 0;
    if (is_intact) least = begin + old_text.size();

    const auto found = by_name.find(*name);
    if (found == by_name.end()) {
      add_function(tree, earlier, {begin, is_intact ? least : most},
                   {*name, *name + (old_name.end - old_name.begin)});
      mended = true;
      continue;
    }
    syntax::Function& function = tree.functions[found->second];
    Span& span = tree.nodes[function.node].span;
    // A sound function may well have grown over code that followed it.
    if (span.end >= least && (span.end <= most || !function.has_error)) continue;
    span.end = is_intact ? least : most;
    function.has_error = mended = true;
  }
  return mended ? std::make_shared<const workspace::File>(file.after->path, std::move(tree))
                : file.after;
}

}  // namespace cognate::drift
