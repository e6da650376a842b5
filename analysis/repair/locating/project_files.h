// Tells which of a project's files a path in some tool's output means.
#pragma once

#include <map>
#include <string_view>
#include <vector>

#include "analysis/workspace/file.h"

namespace cognate::repair {

// A line that some output points at.
struct Mark {
  workspace::FilePtr file;
  std::uint32_t line = 0;
  std::string_view said;  // the rest of the output's line
};

class ProjectFiles {
 public:
  ProjectFiles(workspace::Files files, std::filesystem::path root);

  const workspace::Files& all() const { return files_; }
  const std::filesystem::path& root() const { return root_; }
  // Those with the longest common ending. The path may be absolute, relative or a bare name.
  workspace::Files named(std::string_view path) const;
  // As compilers and stack traces write them, in order.
  std::vector<Mark> marks_in(std::string_view output) const;

 private:
  workspace::Files files_;
  std::filesystem::path root_;
  std::multimap<std::string, workspace::FilePtr, std::less<>> by_name_;
};

}  // namespace cognate::repair
