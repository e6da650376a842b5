// What became of the thing that a stale tag describes. The only evidence is an earlier version of
// the same function, in which the same tag named a real parameter: in the editor, on disk or in
// git.
#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <memory>
#include <mutex>
#include <string>

#include "analysis/comments/mending/parameter_renames.h"

namespace cognate::comments {

// Any thread may ask. Nothing is read until a tag is asked about.
class History {
 public:
  // The texts that an editor's documents had when they were opened.
  using Opened = std::map<std::filesystem::path, std::string>;

  explicit History(Opened opened = {});
  ~History();

  // For a tag of the function's comment that describes a parameter, a type parameter or a result.
  Fate fate_of(const Tag& tag, const Subject& function) const;

 private:
  class Versions;

  Opened opened_;
  mutable std::mutex mutex_;
  mutable std::map<workspace::FilePtr, std::unique_ptr<Versions>> versions_;
};

}  // namespace cognate::comments
