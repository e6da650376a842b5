// Puts comments into a file. Every other byte stays, and nothing is handed out or written unless
// the new text, parsed again, differs only in its comments.
#pragma once

#include <string>
#include <vector>

#include "analysis/comments/comments.h"

namespace cognate::comments {

// The comments are in source order. Each of these throws Error, and leaves the file as it was.
std::string with_comments(const workspace::File& file, const std::vector<Comment>& comments);
// A patch for `git apply` or `patch -p1`, run in the folder that `name` is relative to.
std::string patch_for(const workspace::File& file, const std::vector<Comment>& comments,
                      const std::filesystem::path& name);
// In the file's own encoding.
void write_comments(const workspace::File& file, const std::vector<Comment>& comments);

}  // namespace cognate::comments
