// Puts an edit into a user's source file. Errors name the file and the cause.
#pragma once

#include <string>
#include <string_view>

#include "analysis/workspace/file.h"

namespace cognate::workspace {

// As they are on disk. Throws Error if they are no longer those that were parsed.
std::string saved_bytes(const File& file);
// Keeps the file's encoding, permissions, owner, hard links and extended attributes. It is replaced
// in one step where that keeps them, and else overwritten while a copy of the new text lies beside
// it. Throws Error, and leaves it whole, if it has changed since it was parsed or is read-only.
void rewrite(const File& file, std::string_view text);

}  // namespace cognate::workspace
