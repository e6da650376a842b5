#include "analysis/comments/mending/comment_revision.h"

#include <algorithm>

#include "analysis/comments/writing/render.h"
#include "support/text.h"

namespace cognate::comments {
namespace {

constexpr std::string_view kMargin = " \t*/!#";

// Formatters put the quotes of a docstring that has one line of text on that line.
void close_up(std::string& docstring) {
  const auto lines = split(docstring, "\r\n");
  if (lines.size() != 2 || !is_one_of(trim(lines[1]), R"(""" ''')") ||
      lines[0].find_last_of("\"'\\") == lines[0].size() - 1) {
    return;
  }
  docstring.erase(lines[0].size(), trim(lines[1]).data() - lines[0].data() - lines[0].size());
}

}  // namespace

Revision::Revision(const Subject& subject, const Prose& prose)
    : subject_(subject),
      prose_(prose),
      source_(subject.tree().source),
      first_(line_of(subject.comment.begin)),
      last_(source_.last_line_of(subject.comment)) {}

std::string_view Revision::margin_of(const Tag& tag) const {
  return source_.text({source_.line(line_of(tag.span.begin)).begin, tag.span.begin});
}

bool Revision::has_own_lines(const Tag& tag) const {
  const std::uint32_t last = source_.last_line_of(tag.span);
  return trim(margin_of(tag), kMargin).empty() && !contains(margin_of(tag), "/*") &&
         trim(source_.text({tag.span.end, source_.line(last).end})).empty() &&
         source_.line(last).end < source_.text().size();
}

void Revision::insert(std::uint32_t before, const Words& lines, const Tag& model) {
  const std::string_view margin = margin_of(model);
  for (const std::string& line : lines) {
    inserted_[before]
        .append(line.empty() ? margin.substr(0, margin.find_last_not_of(" \t") + 1) : margin)
        .append(line)
        .append(line_end_at(source_, line_of(model.span.begin) + 1));
  }
}

void Revision::insert_before(const Tag& tag, const Words& lines) {
  insert(line_of(tag.span.begin), lines, tag);
}

void Revision::insert_after(const Tag& tag, const Words& lines, const Tag& model) {
  insert(source_.last_line_of(tag.span) + 1, lines, model);
}

void Revision::remove(const Tag& tag) {
  for (auto line = line_of(tag.span.begin); line <= source_.last_line_of(tag.span); ++line)
    removed_.insert(line);
}

std::string Revision::renamed_text(syntax::Span span) const {
  std::string text;
  for (auto name = renamed_.lower_bound(span.begin); name != renamed_.lower_bound(span.end);
       ++name) {
    text.append(source_.text({span.begin, name->first})).append(name->second.second);
    span.begin = name->second.first;
  }
  return text.append(source_.text(span));
}

// A blank line that set off tags which are all gone.
bool Revision::is_idle_gap(std::uint32_t line) const {
  const auto is_blank = [&](std::uint32_t number) {
    return trim(source_.text(source_.line(number)), " \t*/!\"'").empty();
  };
  if (line == first_ || !is_blank(line) || !removed_.contains(line + 1)) return false;
  do {
    if (inserted_.contains(++line)) return false;
  } while (removed_.contains(line));
  return line > last_ || is_blank(line);
}

bool Revision::reads_as_intended(const std::string& text) const {
  const syntax::Source revised(text);
  const std::uint32_t before = subject_.comment.begin - source_.line(first_).begin;
  const std::uint32_t after = source_.line(last_ + 1).begin - subject_.comment.end;
  if (text.size() <= before + after) return false;
  const Prose prose =
      read_prose(revised, {before, static_cast<std::uint32_t>(text.size()) - after}, subject_.name);
  const bool renames_reference = !renamed_.empty() && !prose_.references.empty();
  if ((prose.opening != prose_.opening && !renames_reference) || prose.irregular > prose_.irregular)
    return false;
  auto next = prose.tags.begin();
  return std::ranges::all_of(prose_.tags, [&](const Tag& tag) {
    if (is_removed(tag)) return true;
    const std::string intended = renamed_text(tag.span);
    next = std::find_if(next, prose.tags.end(), [&](const Tag& other) {
      return other.kind == tag.kind && revised.text(other.span) == intended;
    });
    if (next == prose.tags.end()) return false;
    ++next;
    return true;
  });
}

std::string Revision::text() const {
  std::string text;
  for (std::uint32_t line = first_; line <= last_ + 1; ++line) {
    if (const auto added = inserted_.find(line); added != inserted_.end()) text += added->second;
    if (line <= last_ && !removed_.contains(line) && !is_idle_gap(line))
      text += renamed_text({source_.line(line).begin, source_.line(line + 1).begin});
  }
  if (!removed_.empty() && subject_.traits().comments_in_body) close_up(text);
  return reads_as_intended(text) ? text : "";
}

}  // namespace cognate::comments
