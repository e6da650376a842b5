// Puts comments into a file. Every other byte stays, and nothing is handed out unless
// the new text, parsed again, differs only in its comments.
#pragma once

#include <vector>

#include "analysis/comments/comments.h"
#include "analysis/workspace/edit.h"

namespace cognate::comments {

// The comments are in source order. Throws Error if the edits would touch code.
workspace::Edits checked_edits(const workspace::File& file, const std::vector<Comment>& comments);

}  // namespace cognate::comments
