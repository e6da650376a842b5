#include "analysis/comments/writing/spacing.h"

#include "support/text.h"

namespace cognate::comments {
namespace {

std::string_view line_of(const Subject& subject, std::uint32_t number) {
  const syntax::Source& source = subject.tree().source;
  return number == 0 ? "" : trim(source.text(source.line(number)));
}

}  // namespace

bool needs_blank_above(const Subject& subject) {
  return subject.traits().hooks.aligned_rows && subject.indent.empty() &&
         !line_of(subject, subject.comment_line - 1).empty();
}

bool needs_blank_below(const Subject& subject) {
  std::uint32_t line = subject.comment_line;
  if (!subject.traits().comments_in_body || line_of(subject, line).empty()) return false;
  while (line_of(subject, line).starts_with('#')) ++line;
  const std::string_view next = line_of(subject, line);
  return subject.is_class || next.starts_with('@') || next.starts_with("def ") ||
         next.starts_with("async def ") || next.starts_with("class ");
}

bool breaks_alignment(const Subject& subject) {
  if (!subject.traits().hooks.aligned_rows) return false;
  const auto is_row = [&](std::uint32_t line) {
    const std::string_view text = line_of(subject, line);
    return text.size() > 1 && !text.starts_with("//");
  };
  const auto opens_block = [&](std::uint32_t line) {
    return line_of(subject, line).ends_with('{') || line_of(subject, line).ends_with('(');
  };
  std::uint32_t line = subject.comment_line;
  while (is_row(line - 1) && !opens_block(line - 1)) --line;
  if (line == subject.comment_line) return false;
  for (; is_row(line); ++line) {
    if (contains(line_of(subject, line), "  ")) return true;
    if (opens_block(line)) break;
  }
  return false;
}

}  // namespace cognate::comments
