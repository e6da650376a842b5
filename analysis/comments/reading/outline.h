// The functions and classes of a file, each with the comment that it has or the place for one.
#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "analysis/comments/reading/prose.h"
#include "analysis/syntax/declarations.h"
#include "analysis/syntax/traits.h"
#include "analysis/workspace/file.h"

namespace cognate::comments {

struct Subject : syntax::Declaration {
  workspace::FilePtr file;
  syntax::NodeId node = syntax::kNone;     // the unified tree has none for what lacks a body
  std::uint32_t function = syntax::kNone;  // into Tree::functions
  bool is_constructor = false;

  bool documented = false;
  syntax::Span comment;  // empty if it is documented in some other way
  // A new comment goes before this line. It is 0 where other code is in the way.
  std::uint32_t comment_line = 0;
  std::string_view indent;

  const syntax::Tree& tree() const { return file->tree; }
  syntax::Language language() const { return file->tree.language; }
  const syntax::Traits& traits() const { return traits_of(language()); }
  std::string_view header() const { return tree().source.text({span.begin, header_end}); }
  // Whether a modifier or decorator, such as `static` or `@property`, stands before its name.
  bool is_marked(std::string_view word) const;
  // The same for any of several words between spaces.
  bool has_mark_of(std::string_view words) const;
  bool is_interface() const {
    return is_class && (has_mark_of("interface trait protocol") ||
                        tree().source.text({name_span.end, span.end}).starts_with(" interface"));
  }
  // As dotted names without arguments, in a language where they may replace the function.
  std::vector<std::string_view> decorators() const;
  Prose prose() const { return read_prose(tree().source, comment, name); }
  workspace::Place place() const;
};

// In source order.
using Outline = std::vector<Subject>;

Outline outline_of(const workspace::FilePtr& file);

// The innermost subject at the line, or null. A local function counts only on its first lines.
const Subject* subject_at(const Outline& outline, std::uint32_t line);

// The source, with spaces in place of comments and docstrings.
std::string without_comments(const workspace::File& file);

}  // namespace cognate::comments
