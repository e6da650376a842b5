// A loaded workspace as it was at a git revision. Only the files that differ are parsed again.
#pragma once

#include <filesystem>
#include <set>
#include <string>
#include <vector>

#include "analysis/workspace/loader.h"

namespace cognate::workspace {

struct Past {
  Files files;  // in path order; a file that was since renamed has its present path
  std::set<std::filesystem::path> changed;  // the present files that are new or differ
};

// `files` come from walking `roots`, and perhaps more; those others count as unchanged. Throws
// Error if a root is in no repository, or its repository lacks the revision.
Past load_past(const Files& files, const std::vector<std::filesystem::path>& roots,
               const std::string& revision, const Settings& settings, const Context& context);

}  // namespace cognate::workspace
