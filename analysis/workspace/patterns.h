// Path patterns in the syntax of `.gitignore`.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace cognate::workspace {

class Patterns {
 public:
  Patterns() = default;
  explicit Patterns(const std::vector<std::string>& lines);

  // Blank lines and comments add nothing.
  void add(std::string_view line);
  bool empty() const { return patterns_.empty(); }

  // What the last pattern that matches says: true, or false if it starts with `!`. `path` is
  // relative to the patterns' folder. The folders above it are not considered.
  std::optional<bool> verdict(std::string_view path, bool is_folder) const;
  // Whether a pattern with a slash in it could match something below this folder.
  bool reaches_below(std::string_view folder) const;

 private:
  struct Pattern {
    std::vector<std::string> parts;  // between slashes
    bool negated = false;
    bool folders_only = false;
    bool anchored = false;  // otherwise its one part matches a name at any depth
  };

  std::vector<Pattern> patterns_;
};

}  // namespace cognate::workspace
