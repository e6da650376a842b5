#include "analysis/port/reading/imports.h"

#include <algorithm>

#include "analysis/port/reading/phrasebook.h"
#include "support/text.h"

namespace cognate::port {

std::vector<syntax::Span> imports_of(const syntax::Tree& tree) {
  const syntax::Source& source = tree.source;
  const std::string_view starts = phrasebook_of(tree.language)["import_words"];
  const std::uint32_t end =
      tree.functions.empty() ? source.text().size() : tree[tree.functions[0].node].span.begin;
  std::vector<syntax::Span> found;
  auto comment = tree.comments.begin();
  for (std::uint32_t number = 1; number <= source.line_of(end); ++number) {
    syntax::Span span = source.line(number);
    while (comment != tree.comments.end() && comment->end <= span.begin) ++comment;
    const std::string_view line = source.text(span);
    const bool is_required = is_one_of("require(", starts) && contains(line, "= require(") &&
                             trim(line).data() == line.data();
    if ((comment != tree.comments.end() && comment->begin <= span.begin) ||
        !(is_required || is_one_of(line.substr(0, line.find_first_of(" \t(")), starts)))
      continue;
    const auto is_open = [&] {
      const std::string_view text = source.text(span);
      return std::ranges::count(text, '{') + std::ranges::count(text, '(') >
             std::ranges::count(text, '}') + std::ranges::count(text, ')');
    };
    constexpr std::uint32_t kMostLines = 100;
    for (const std::uint32_t last = std::min(number + kMostLines, source.line_of(end));
         number < last && is_open();)
      span.end = source.line(++number).end;
    found.push_back(span);
  }
  return found;
}

}  // namespace cognate::port
