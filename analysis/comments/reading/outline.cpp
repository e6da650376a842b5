#include "analysis/comments/reading/outline.h"

#include <algorithm>
#include <map>

#include "analysis/syntax/characters.h"
#include "support/text.h"

namespace cognate::comments {
namespace {

using syntax::kNone;
using syntax::Span;

std::string_view indent_of(std::string_view line) {
  return line.substr(0, line.find_first_not_of(" \t"));
}

// With Python's docstrings among the comments.
syntax::Declarations read_file(const workspace::File& file) {
  const syntax::Tree& tree = file.tree;
  syntax::Declarations declarations = syntax::declarations_in(tree.source.text(), tree.dialect);
  if (traits_of(tree.language).comments_in_body) declarations.comments = tree.comments;
  return declarations;
}

std::string blanked(std::string text, const std::vector<Span>& spans) {
  for (const Span span : spans) {
    std::replace_if(
        text.begin() + span.begin, text.begin() + span.end,
        [](char c) { return !syntax::is_space(c); }, ' ');
  }
  return text;
}

class Placer {
 public:
  Placer(const syntax::Tree& tree, const std::vector<Span>& comments)
      : traits_(traits_of(tree.language)),
        source_(tree.source),
        comments_(comments),
        code_(blanked(source_.text(), comments)) {}

  void place(Subject& subject) const {
    traits_.comments_in_body ? place_docstring(subject) : place_above(subject);
    if (subject.has_error) subject.comment_line = 0;
  }

 private:
  std::string_view code(Span span) const {
    return std::string_view(code_).substr(span.begin, span.end - span.begin);
  }
  std::string_view code_line(std::uint32_t line) const { return trim(code(source_.line(line))); }
  std::string_view text_line(std::uint32_t line) const {
    return trim(source_.text(source_.line(line)));
  }
  std::string_view indent(std::uint32_t line) const {
    return indent_of(source_.text(source_.line(line)));
  }
  bool is_comment_line(std::uint32_t line) const {
    return code_line(line).empty() && !text_line(line).empty();
  }
  // The first comment that ends after the offset, or an empty span at the end of the text.
  Span comment_from(std::uint32_t offset) const {
    const auto found = std::ranges::upper_bound(comments_, offset, {}, &Span::end);
    return found == comments_.end() ? source_.line(0) : *found;
  }

  void place_above(Subject& subject) const {
    const std::uint32_t line = source_.line_of(subject.span.begin);
    subject.indent = indent(line);
    const bool starts_line = trim(code({source_.line(line).begin, subject.span.begin})).empty();
    if (starts_line) subject.comment = comment_above(subject, line);
    if (subject.comment.end == 0) subject.comment = comment_after(subject);
    const Span before_name{starts_line ? source_.line(line).begin : subject.span.begin,
                           std::max(subject.span.begin, subject.name_span.begin)};
    subject.documented = subject.comment.end != 0 ||
                         code(before_name) != source_.text(before_name) ||
                         contains(code(before_name), "#[doc");
    if (starts_line && comment_from(source_.line(line).begin).begin >= source_.line(line).begin &&
        starts_afresh(line)) {
      subject.comment_line = line;
    }
  }

  // Whether the code above is complete, and not a macro or modifier of this declaration.
  bool starts_afresh(std::uint32_t line) const {
    if (text_line(line - 1).ends_with('\\')) return false;
    const std::string_view above = code_line(line - 1);
    if (above.empty() || above.starts_with('#')) return true;
    const std::string_view last = above.substr(above.size() - 1);
    return traits_.optional_semicolons ? !contains("=.", last) : contains(";{}:", last);
  }

  Span comment_above(const Subject& subject, std::uint32_t line) const {
    std::uint32_t last = line - 1;
    while (last > 0 && text_line(last).empty()) --last;
    if (last == 0 || !is_comment_line(last)) return {};
    Span span = comment_from(source_.line(last).end - 1);
    if (span.begin >= source_.line(last).end) span = comment_from(source_.line(last).begin);
    // Lines that follow each other make one comment, but a block stands alone.
    std::uint32_t first = source_.line_of(span.begin);
    if (!is_comment_line(first) ||
        !(text_line(first).starts_with('/') || text_line(first).starts_with(traits_.line_comment)))
      return {};
    const bool is_block = text_line(first).starts_with("/*");
    while (first > 1 && is_comment_line(first - 1) && indent(first - 1) == indent(first) &&
           !is_block && text_line(first - 1).starts_with(traits_.line_comment)) {
      --first;
    }
    // A note such as `// NOLINT` may stand between a block and its subject.
    if (!is_block && first > 1 && is_comment_line(first - 1) &&
        text_line(first - 1).ends_with("*/")) {
      span = comment_from(source_.line(first - 1).begin);
      first = source_.line_of(span.begin);
    }
    span.begin = comment_from(source_.line(first).begin).begin;
    const std::string_view text = source_.text(span);
    if (follows_its_subject(first, subject.indent)) return {};
    if (last == line - 1) return span;
    // Documentation tools reach over blank lines, but some comments are the file's or a group's.
    const bool is_wider = span.begin == 0 || contains(text, "opyright") || contains(text, "@{") ||
                          contains(text, "@}") || contains(text, "@file") ||
                          contains(text, "\\file") || text.starts_with("////");
    const bool attaches = text.starts_with("/**") || text.starts_with("///") ||
                          text.starts_with("/*!") || contains(text, subject.name + "(");
    return attaches && !is_wider && !traits_.plain_comments ? span : Span{};
  }

  // POCO indents a comment under the declaration that it is about.
  bool follows_its_subject(std::uint32_t line, std::string_view subject_indent) const {
    return traits_.hooks.comments_below && text_line(line).starts_with("///") &&
           indent(line).size() > subject_indent.size() && !code_line(line - 1).empty();
  }

  // One on the line where a bodiless declaration ends, or one that follows its subject.
  Span comment_after(const Subject& subject) const {
    const std::uint32_t line = source_.last_line_of({0, subject.header_end});
    Span span = comment_from(subject.header_end);
    if (span.begin == span.end ||
        !trim(code({subject.header_end, std::max(subject.header_end, span.begin)}), " \t\r\n;")
             .empty()) {
      return {};
    }
    std::uint32_t last = source_.line_of(span.begin);
    if (last == line) return subject.has_body ? Span{} : span;
    if (last != line + 1 || !follows_its_subject(last, subject.indent)) return {};
    while (is_comment_line(last + 1) && indent(last + 1) == indent(last)) ++last;
    return {span.begin, source_.line(last).end};
  }

  void place_docstring(Subject& subject) const {
    std::uint32_t line = source_.last_line_of({0, subject.header_end});
    const auto is_idle = [](std::string_view text) { return text.empty() || text[0] == '#'; };
    Span opening{subject.header_end, std::max(subject.header_end, source_.line(line).end)};
    if (is_idle(trim(source_.text(opening)))) {
      std::uint32_t below = ++line;
      for (; line <= source_.line_count() && is_idle(text_line(line)); ++line) {
        // These apply to the function only if they come before its first statement.
        const std::string_view remark = trim(text_line(line), "# \t");
        if (remark.starts_with("type:") || remark.starts_with("pylint:")) below = line + 1;
      }
      opening = source_.line(line);
      subject.indent = indent(line);
      const bool is_body =
          subject.indent.size() > indent(source_.line_of(subject.span.begin)).size();
      if (!is_body) return;
      subject.comment_line = below;
    }
    const std::string_view text = trim(source_.text(opening), "(rRuU \t");
    subject.documented = text.starts_with('"') || text.starts_with('\'');
    if (const Span next = comment_from(opening.begin);
        subject.documented && next.begin < opening.end) {
      if (!source_.text(next).starts_with('#')) subject.comment = next;
    }
  }

  const syntax::Traits& traits_;
  const syntax::Source& source_;
  const std::vector<Span>& comments_;
  std::string code_;
};

// Finds each subject's node in the unified tree.
void link_to_tree(const syntax::Tree& tree, Outline& outline) {
  std::map<std::uint32_t, std::uint32_t> functions;  // by where the name ends
  for (std::uint32_t index = 0; index < tree.functions.size(); ++index) {
    const syntax::Function& function = tree.functions[index];
    functions[function.name.end != 0 ? function.name.end : tree[function.node].span.begin] = index;
  }
  std::map<std::uint32_t, syntax::NodeId> classes;  // by where each begins
  for (syntax::NodeId node = 0; node < tree.nodes.size(); ++node) {
    if (tree[node].kind == syntax::Kind::Class) classes[tree[node].span.begin] = node;
  }
  for (Subject& subject : outline) {
    if (subject.is_class) {
      const auto found = classes.lower_bound(subject.span.begin);
      if (found != classes.end() && found->first <= subject.name_span.begin)
        subject.node = found->second;
      continue;
    }
    subject.is_constructor = subject.name == subject.owner;
    const auto found = functions.lower_bound(subject.span.begin);
    if (!subject.has_body || found == functions.end() || found->first > subject.header_end)
      continue;
    const syntax::Function& function = tree.functions[subject.function = found->second];
    subject.node = function.node;
    subject.is_constructor = function.constructor;
    if (subject.owner.empty() && !subject.is_local)
      subject.owner = tree.text_of_symbol(function.owner);
  }
}

}  // namespace

bool Subject::is_marked(std::string_view word) const {
  const auto words =
      split(tree().source.text({span.begin, std::max(span.begin, name_span.begin)}), " \t\r\n().@");
  return std::ranges::find(words, word) != words.end();
}

bool Subject::has_mark_of(std::string_view words) const {
  return std::ranges::any_of(split(words, " "),
                             [&](std::string_view word) { return is_marked(word); });
}

std::vector<std::string_view> Subject::decorators() const {
  std::vector<std::string_view> names;
  if (!traits().decorators) return names;
  for (std::string_view line : split(header(), "\r\n")) {
    line = trim(line);
    if (line.starts_with('@'))
      names.push_back(trim(line.substr(0, line.find_first_of("([#")), "@ \t"));
  }
  return names;
}

workspace::Place Subject::place() const {
  const syntax::Span whole = node == kNone ? span : tree()[node].span;
  return {file->path, language(), name, tree().source.line_of(whole.begin),
          tree().source.last_line_of(whole)};
}

Outline outline_of(const workspace::FilePtr& file) {
  const syntax::Tree& tree = file->tree;
  Outline outline;
  auto [declarations, comments] = read_file(*file);
  const Placer placer(tree, comments);
  for (syntax::Declaration& declaration : declarations) {
    outline.push_back({std::move(declaration), file});
    placer.place(outline.back());
  }
  link_to_tree(tree, outline);
  return outline;
}

const Subject* subject_at(const Outline& outline, std::uint32_t line) {
  const Subject* found = nullptr;
  for (const Subject& subject : outline) {
    const syntax::Source& source = subject.tree().source;
    const Span reach{subject.comment.end == 0 ? subject.span.begin
                                              : std::min(subject.span.begin, subject.comment.begin),
                     subject.is_local ? subject.header_end : subject.span.end};
    // Of two that begin on one line, only the first can carry a comment.
    const bool is_second =
        found != nullptr && source.line_of(found->span.begin) == source.line_of(subject.span.begin);
    if (source.line_of(reach.begin) <= line && line <= source.last_line_of(reach) && !is_second) {
      found = &subject;
    }
  }
  return found;
}

std::string without_comments(const workspace::File& file) {
  return blanked(file.tree.source.text(), read_file(file).comments);
}

}  // namespace cognate::comments
