#include "analysis/comments/completion.h"

#include <algorithm>

#include "analysis/comments/writing/render.h"
#include "analysis/syntax/parser.h"
#include "support/text.h"

namespace cognate::comments {

std::optional<Opening> opening_at(const syntax::Source& source, syntax::Language language,
                                  std::uint32_t cursor) {
  const std::uint32_t number = source.line_of(cursor);
  const syntax::Span line = source.line(number);
  if (cursor > line.end) return std::nullopt;
  const std::string_view typed = source.text({line.begin, cursor});
  const std::size_t indent = std::min(typed.find_first_not_of(" \t"), typed.size());
  const std::string mark(trim(typed));
  const std::string_view rest = trim(source.text({cursor, line.end}));
  if (std::ranges::count(marks_of(language), mark) == 0) return std::nullopt;
  const bool is_closed = mark.starts_with("/*") ? rest == "*/" || rest == "/"
                                                : is_quote(mark) && mark.starts_with(rest);
  if (!rest.empty() && !is_closed) return std::nullopt;
  // The first line of a comment that is there already.
  const std::string_view below = trim(source.text(source.line(number + 1)));
  if (rest.empty() && mark.starts_with("/*") && below.starts_with('*')) return std::nullopt;
  // An empty line within a comment of whole lines.
  const std::string_view above = number > 1 ? trim(source.text(source.line(number - 1))) : "";
  if (!mark.starts_with("/*") && !is_quote(mark) &&
      (above.starts_with(mark) || below.starts_with(mark)))
    return std::nullopt;
  // Quotes that close a docstring.
  if (is_quote(mark)) {
    std::size_t count = 0;
    for (std::size_t at = 0; (at = source.text().find(mark, at)) < line.begin; at += mark.size())
      ++count;
    if (count % 2 == 1 && !above.ends_with(':')) return std::nullopt;
  }
  return Opening{mark, {line.begin + static_cast<std::uint32_t>(indent), line.end}};
}

workspace::FilePtr without_opening(const std::filesystem::path& path, syntax::Dialect dialect,
                                   const syntax::Source& source, const Opening& opening) {
  std::string text = source.text();
  std::fill(text.begin() + opening.span.begin, text.begin() + opening.span.end, ' ');
  // A docstring may be all that the function has.
  if (is_quote(opening.mark)) text.replace(opening.span.begin, 3, "...");
  return std::make_shared<const workspace::File>(path, syntax::parse(std::move(text), dialect));
}

std::optional<Completion> complete(const workspace::FilePtr& file, const Opening& opening,
                                   bool fields, const Commenter& commenter) {
  const Outline& outline = commenter.sources.project.outline(file);
  const std::uint32_t line = file->tree.source.line_of(opening.span.begin);
  const auto subject =
      std::ranges::find(outline, is_quote(opening.mark) ? line : line + 1, &Subject::comment_line);
  if (subject == outline.end() || subject->documented) return std::nullopt;
  Layout layout = layout_for(*subject, commenter.style_for(file));
  layout.style.mark = opening.mark;
  layout.fields = fields;
  const Subject* chosen = &*subject;
  Description description = commenter.describe({&chosen, 1}, {chosen}, layout.style.mood).front();

  Completion completion{description.summary, comment_lines(description, *subject, layout)};
  std::erase(completion.summary, '`');
  return completion;
}

}  // namespace cognate::comments
