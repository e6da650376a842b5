#include "analysis/clones/group.h"

#include <algorithm>
#include <array>
#include <tuple>

#include "analysis/clones/comment_lines.h"

namespace cognate::clones {

Fragment Fragment::of(const workspace::FunctionRef& function) {
  const syntax::NodeId node = function.function().node;
  return {function.file, node, function.tree().end_of(node), function.index};
}

bool Fragment::is_function() const {
  return function != syntax::kNone && tree().functions[function].node == begin;
}

syntax::Span Fragment::span() const {
  syntax::Span span = tree()[begin].span;
  for (syntax::NodeId node = begin; node < end; node = tree().end_of(node)) {
    span = {std::min(span.begin, tree()[node].span.begin),
            std::max(span.end, tree()[node].span.end)};
  }
  return span;
}

workspace::Place Fragment::place() const {
  if (is_function()) return workspace::FunctionRef{file, function}.place();
  const std::string_view name =
      function == syntax::kNone ? "" : tree().value(tree().functions[function].node);
  const syntax::Span bytes = span();
  return {file->path, tree().language, std::string(name), tree().source.line_of(bytes.begin),
          tree().source.last_line_of(bytes)};
}

std::string_view kind_name(CloneKind kind) {
  static constexpr std::array kNames = {"exact", "renamed", "near-miss", "cross-language"};
  return kNames[static_cast<std::size_t>(kind)];
}

std::uint32_t CloneGroup::wasted_lines() const {
  std::uint32_t total = 0;
  std::uint32_t longest = 0;
  for (const Fragment& member : members) {
    const std::uint32_t lines = count_code_lines(member.tree(), member.span());
    total += lines;
    longest = std::max(longest, lines);
  }
  return total - longest;
}

void sort_by_waste(std::vector<CloneGroup>& groups) {
  std::vector<std::pair<std::int64_t, CloneGroup>> ranked;
  ranked.reserve(groups.size());
  for (CloneGroup& group : groups) {
    const std::int64_t waste = group.wasted_lines();
    ranked.emplace_back(-waste, std::move(group));
  }
  std::ranges::stable_sort(ranked, {}, [](const auto& entry) {
    const Fragment& first = entry.second.members.front();
    return std::tie(entry.first, first.file->path, first.begin);
  });
  for (std::size_t at = 0; at < groups.size(); ++at) groups[at] = std::move(ranked[at].second);
}

}  // namespace cognate::clones
