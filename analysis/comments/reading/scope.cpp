#include "analysis/comments/reading/scope.h"

#include <algorithm>
#include "analysis/comments/reading/conventions.h"
#include "analysis/syntax/characters.h"
#include "analysis/workspace/visibility.h"
#include "support/text.h"

namespace cognate::comments {
namespace {

// By the last `private:` or the like above it, or by what its class begins with.
bool lies_in_private_section(const Subject& member, const Subject& type, const Outline& outline) {
  const syntax::Source& source = member.tree().source;
  const bool has_labels = member.traits().hooks.headers;
  if (!has_labels && !member.traits().bare_calls) return false;
  for (auto line = source.line_of(member.span.begin); line > source.line_of(type.header_end);
       --line) {
    const syntax::Span span = source.line(line);
    const std::string_view text = trim(source.text(span));
    const std::string_view label = trim(text.substr(0, has_labels ? text.find(':') : text.size()));
    if (!is_one_of(label, "public protected private")) continue;
    const bool is_nested = std::ranges::any_of(outline, [&](const Subject& other) {
      return other.span.begin > type.span.begin && other.span.begin < span.begin &&
             other.span.end > span.end;
    });
    if (!is_nested) return label == "private";
  }
  const std::string_view above =
      source.text({type.header_end, std::max(type.header_end, member.span.begin)});
  return has_labels && type.is_marked("class") && !type.is_marked("struct") &&
         !contains(above, "public:");
}

bool lies_in_hidden_namespace(const Subject& subject) {
  const std::string_view above = subject.tree().source.text({0, subject.span.begin});
  return std::ranges::any_of(
      std::array{"namespace {", "namespace\n{", "namespace detail", "namespace internal",
                 "namespace Private"},
      [&](const char* opening) {
        // Searching forwards is many times quicker.
        std::size_t last = std::string_view::npos;
        for (std::size_t at = 0; (at = above.find(opening, at)) != std::string_view::npos; ++at)
          last = at;
        const std::size_t brace = above.find('{', last);
        if (brace == std::string_view::npos || above.substr(0, last).ends_with("// ")) return false;
        int depth = 0;
        return std::ranges::all_of(above.substr(brace), [&](char c) {
          depth += static_cast<int>(c == '{') - static_cast<int>(c == '}');
          return depth > 0;
        });
      });
}

}  // namespace

bool is_api(const Subject& subject, const SymbolIndex& project) {
  const std::string& name = subject.name;
  const syntax::Traits& traits = subject.traits();
  if (name.empty() || subject.is_local || name[0] == '#' ||
      (name[0] == '_' && !name.starts_with("__construct") && !name.ends_with("__")) ||
      subject.has_mark_of("private fileprivate internal crate super"))
    return false;
  if (traits.capitals_export)
    return !contains(subject.file->path.native(), "/internal/") && syntax::is_upper(name[0]) &&
           (subject.owner.empty() || syntax::is_upper(subject.owner[0]));

  const Outline& outline = project.outline(subject.file);
  const Subject* type = subject.parent == syntax::kNone ? nullptr : &outline[subject.parent];
  if (type != nullptr &&
      (!is_api(*type, project) || lies_in_private_section(subject, *type, outline)))
    return false;
  if (const std::string_view words = convention("public_words", subject.language()); !words.empty())
    return subject.has_mark_of(words) || (type != nullptr && type->is_interface());
  if (type != nullptr) return true;
  // Such as TypeScript's `namespace Private`.
  if (lies_in_hidden_namespace(subject)) return false;

  if (!traits.export_word.empty()) {
    return subject.is_marked(traits.export_word) ||
           workspace::may_be_exported_below(subject.tree().source.text(), traits.export_word, name);
  }
  if (!traits.hooks.headers) return true;
  const std::vector<const Subject*> declarations = project.declarations_of(subject);
  if (!declarations.empty()) return is_api(*declarations[0], project);
  // Where there are headers, they are the interface.
  return is_header(subject.file->path) || (!subject.is_marked("static") && !project.has_headers());
}

bool is_test(const Subject& subject) {
  if (subject.is_class) return subject.name.ends_with("Test") || subject.name.ends_with("Tests");
  const std::string_view marks = subject.tree().source.text(
      {subject.span.begin, std::max(subject.span.begin, subject.name_span.begin)});
  return contains(marks, "test]") ||
         (subject.function != syntax::kNone &&
          workspace::FunctionRef{subject.file, subject.function}.kind() ==
              workspace::DefinitionKind::Test);
}

}  // namespace cognate::comments
