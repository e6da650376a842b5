// The comment for a line that holds nothing but its opening mark, such as `/**` or `"""`.
#pragma once

#include <optional>
#include <string>

#include "analysis/comments/comments.h"

namespace cognate::comments {

struct Opening {
  std::string mark;
  syntax::Span span;  // from the mark to the end of its line, where an editor may have closed it
};

// Cheap, and needs no tree. `cursor` must stand right after the mark.
std::optional<Opening> opening_at(const syntax::Source& source, syntax::Language language,
                                  std::uint32_t cursor);

// The file as it would be without the opening, which swallows or breaks the code after it.
workspace::FilePtr without_opening(const std::filesystem::path& path, syntax::Dialect dialect,
                                   const syntax::Source& source, const Opening& opening);

struct Completion {
  std::string summary;
  Words lines;  // without indentation
};

// `file` is from `without_opening`. With `fields`, the prose stands between render.h's field marks.
std::optional<Completion> complete(const workspace::FilePtr& file, const Opening& opening,
                                   bool fields, const Commenter& commenter);

}  // namespace cognate::comments
