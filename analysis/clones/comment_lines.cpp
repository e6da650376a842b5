#include "analysis/clones/comment_lines.h"

#include <algorithm>

#include "support/text.h"

namespace cognate::clones {

std::vector<std::uint32_t> comment_lines(const syntax::Tree& tree, syntax::Span span) {
  const syntax::Source& source = tree.source;
  const auto is_blank = [&](std::uint32_t begin, std::uint32_t end) {
    return end <= begin || trim(source.text({begin, end})).empty();
  };
  std::vector<std::uint32_t> lines;
  for (auto comment = std::ranges::lower_bound(tree.comments, span.begin, {}, &syntax::Span::begin);
       comment != tree.comments.end() && comment->end <= span.end; ++comment) {
    const std::uint32_t last = source.last_line_of(*comment);
    for (std::uint32_t number = source.line_of(comment->begin); number <= last; ++number) {
      const syntax::Span line = source.line(number);
      if (is_blank(line.begin, comment->begin) && is_blank(comment->end, line.end))
        lines.push_back(number);
    }
  }
  return lines;
}

std::size_t count_code_lines(const syntax::Tree& tree) {
  return tree.source.line_count() - comment_lines(tree, tree[0].span).size();
}

std::uint32_t count_code_lines(const syntax::Tree& tree, syntax::Span span) {
  return tree.source.last_line_of(span) - tree.source.line_of(span.begin) + 1 -
         comment_lines(tree, span).size();
}

}  // namespace cognate::clones
