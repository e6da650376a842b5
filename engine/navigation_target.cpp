#include "engine/navigation_target.h"

#include <algorithm>

namespace cognate::engine {

NavigationTarget NavigationTarget::of(const workspace::FunctionRef& function) {
  return of(function, function.function().name);
}

NavigationTarget NavigationTarget::of(const workspace::FunctionRef& function, syntax::Span anchor) {
  return {function.file, function.node().span, anchor, std::string(function.name())};
}

NavigationTarget NavigationTarget::of(const clones::Fragment& fragment) {
  if (fragment.is_function()) return of(workspace::FunctionRef{fragment.file, fragment.function});
  const syntax::Source& source = fragment.tree().source;
  const syntax::Span span = fragment.span();
  const std::uint32_t line_end = source.line(source.line_of(span.begin)).end;
  return {fragment.file, span, {span.begin, std::min(span.end, line_end)}, fragment.place().name};
}

NavigationTarget NavigationTarget::as_target(double likeness) const {
  const bool on_first_line = source().line_of(anchor.begin) == source().line_of(extent.begin);
  return {file, extent, on_first_line ? anchor : syntax::Span{extent.begin, extent.begin}, name,
          likeness};
}

std::optional<NavigationTarget> NavigationTarget::moved_to(
    const workspace::FilePtr& version) const {
  if (version == file) return *this;
  const std::string_view text = source().text(extent);
  const std::string& before = source().text();
  const std::string& after = version->tree.source.text();
  std::size_t from = before.find(text);
  std::size_t to = after.find(text);
  while (from < extent.begin && to != std::string::npos) {
    from = before.find(text, from + 1);
    to = after.find(text, to + 1);
  }
  if (to == std::string::npos) return std::nullopt;
  const auto shifted = [shift = static_cast<std::uint32_t>(to - from)](syntax::Span span) {
    return syntax::Span{span.begin + shift, span.end + shift};
  };
  return NavigationTarget{version, shifted(extent), shifted(anchor), name, score};
}

NavigationTarget NavigationTarget::carried_to(const workspace::FilePtr& version) const {
  const std::string& before = source().text();
  const std::string& after = version->tree.source.text();
  const std::size_t same = std::ranges::mismatch(before, after).in1 - before.begin();
  const auto carried = [&](std::size_t offset) {
    return static_cast<std::uint32_t>(
        offset <= same ? offset
                       : std::max(offset + after.size(), same + before.size()) - before.size());
  };
  return {version,
          {carried(extent.begin), carried(extent.end)},
          {carried(anchor.begin), carried(anchor.end)},
          name,
          score};
}

}  // namespace cognate::engine
