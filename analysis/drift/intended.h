// Differences between twins that a team has marked as intended, in the `intended` section of the
// baseline file. A mark names both functions by what they do, so it survives renames, moves and
// reformatting, and lapses when either changes again. Errors name the file.
#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <utility>
#include <vector>

#include "analysis/workspace/file.h"

namespace cognate::drift {

using FunctionPair = std::pair<workspace::FunctionRef, workspace::FunctionRef>;

class Intended {
 public:
  Intended() = default;
  // Empty if there is no such file.
  explicit Intended(const std::filesystem::path& baseline);

  // In either order.
  bool contains(const workspace::FunctionRef& one, const workspace::FunctionRef& other) const;

 private:
  using Hashes = std::pair<std::string, std::string>;

  // From the two fingerprints to the hashes of the tokens, which a mark need not have.
  std::multimap<Hashes, Hashes> marks_;
};

// Adds to the baseline file, making it if need be. For drift, pair the changed function as it is
// now with each stale one.
void mark_intended(const std::filesystem::path& baseline, const std::vector<FunctionPair>& pairs,
                   const std::string& reason = {});

}  // namespace cognate::drift
