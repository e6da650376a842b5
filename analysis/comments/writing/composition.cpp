#include "analysis/comments/writing/composition.h"

#include <algorithm>

#include "analysis/workspace/edit.h"

namespace cognate::comments {
namespace {

// Where a comment's text came to lie, and the first original line after it.
struct Placed {
  std::uint32_t first;
  std::uint32_t end;
  std::uint32_t original_end;
};

std::vector<Placed> placed(const std::vector<Comment>& comments) {
  std::vector<Placed> places{{}};
  for (const Comment& comment : comments) {
    const std::uint32_t first = places.back().end + comment.line - places.back().original_end;
    places.push_back({first, first + syntax::Source(comment.text).line_count(),
                      comment.line + comment.replaced});
  }
  return places;
}

std::uint32_t original_line(std::uint32_t line, const std::vector<Placed>& places) {
  const auto next = std::ranges::upper_bound(places, line, {}, &Placed::end);
  if (next != places.end() && next->first < line) return next->original_end - 1;
  return next[-1].original_end + line - next[-1].end;
}

}  // namespace

std::vector<Comment> composed(std::vector<Comment> earlier, std::vector<Comment> later) {
  const std::vector<Placed> places = placed(earlier);
  std::vector<Comment> all;
  std::size_t next = 0;
  for (Comment& comment : later) {
    for (; next < earlier.size() && places[next + 1].end <= comment.line; ++next)
      all.push_back(std::move(earlier[next]));
    if (next < earlier.size() && comment.replaced > 0 && places[next + 1].first <= comment.line) {
      const syntax::Source own(earlier[next].text);
      const std::uint32_t line = comment.line - places[next + 1].first + 1;
      earlier[next].text = workspace::edited_text(
          own.text(), {workspace::edit_of_lines(own, line, line + comment.replaced, comment.text)});
      continue;
    }
    for (std::uint32_t* line :
         {&comment.line, &comment.target.start_line, &comment.target.end_line})
      *line = original_line(*line, places);
    all.push_back(std::move(comment));
  }
  std::ranges::move(std::span(earlier).subspan(next), std::back_inserter(all));
  return all;
}

}  // namespace cognate::comments
