// An edit of a source file, and the one way to apply it, parse the result, show it as a patch and
// write it. Errors name the file and the cause.
#pragma once

#include <string>
#include <vector>

#include "analysis/workspace/file.h"

namespace cognate::workspace {

// Replaces `span` with `text`.
struct Edit {
  syntax::Span span;
  std::string text;
};

// In source order, and none overlaps another.
using Edits = std::vector<Edit>;

// Replaces lines [first, end), with their line ends.
Edit edit_of_lines(const syntax::Source& source, std::uint32_t first, std::uint32_t end,
                   std::string text);

std::string edited_text(std::string_view text, const Edits& edits);
FilePtr edited_file(const File& file, const Edits& edits);
// Whether the edited tree has lost no function, gained no syntax error, and kept its markup.
bool parses_as_well(const syntax::Tree& edited, const syntax::Tree& original);

// These keep the file's encoding, and all of a notebook or component but its code. They throw Error
// for an edit that cannot, or if the file has changed since it was parsed.
std::string edited_bytes(const File& file, const Edits& edits);
// The patch is for `git apply` or `patch -p1`, run in the folder that `name` is relative to.
std::string edits_as_patch(const File& file, const Edits& edits, const std::filesystem::path& name);
// Refuses a read-only file. See platform::replace_file for what else is kept.
void write_edits(const File& file, const Edits& edits);

}  // namespace cognate::workspace
