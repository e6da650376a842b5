// Follows functions from one version of some files to another, through edits, renames and moves.
#pragma once

#include <map>
#include <optional>
#include <span>
#include <vector>

#include "analysis/workspace/file.h"

namespace cognate::drift {

// One file before and after a change. Either is null where the file does not exist.
struct Versions {
  workspace::FilePtr before;
  workspace::FilePtr after;
};

class Lineage {
 public:
  struct Step {
    workspace::FunctionRef before;
    workspace::FunctionRef after;
  };

  enum class Follow : std::uint8_t { Functions, AllUnits };

  explicit Lineage(std::span<const Versions> files, Follow follow = Follow::Functions);

  // Every function that is in both versions, in the order of the earlier files.
  const std::vector<Step>& steps() const { return steps_; }
  std::optional<workspace::FunctionRef> after(const workspace::FunctionRef& before) const;

 private:
  std::vector<Step> steps_;
  std::map<std::pair<const workspace::File*, std::uint32_t>, std::size_t> by_before_;
};

// The same function in another version of its file.
std::optional<workspace::FunctionRef> counterpart(const workspace::FunctionRef& function,
                                                  const workspace::FilePtr& version);

}  // namespace cognate::drift
