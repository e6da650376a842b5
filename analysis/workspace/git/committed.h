// A source file as a commit has it.
#pragma once

#include "analysis/context.h"
#include "analysis/workspace/file.h"
#include "analysis/workspace/git/git.h"

namespace cognate::workspace {

// Null if the revision lacks it, or it cannot be read.
FilePtr file_at(const Repository& repository, const std::string& revision,
                const std::filesystem::path& path, const Context& context);
FilePtr file_of_blob(const std::filesystem::path& path, std::optional<std::string> bytes,
                     const Context& context);

}  // namespace cognate::workspace
