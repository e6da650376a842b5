// Puts comments into a file. Every other byte stays, and the new text, parsed again,
// must differ only in its comments.
#pragma once

#include <vector>

#include "analysis/comments/comments.h"
#include "analysis/workspace/edit.h"

namespace cognate::comments {

// The comments are in source order.
workspace::Edits edits_of(const workspace::File& file, const std::vector<Comment>& comments);
// These throw Error if the edits would touch code.
workspace::FilePtr commented_file(const workspace::File& file,
                                  const std::vector<Comment>& comments);
workspace::Edits checked_edits(const workspace::File& file, const std::vector<Comment>& comments);

}  // namespace cognate::comments
