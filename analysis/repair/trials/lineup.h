// Many patches in one file, each in a renamed copy of its function. One run of the user's command
// then tells which of them its compiler rejects.
#pragma once

#include <span>
#include <vector>

#include "analysis/repair/patch.h"

namespace cognate::repair {

class Lineup {
 public:
  // Takes those that change the body of a function in the first one's file. There is at least one.
  explicit Lineup(std::span<const Patch> patches);

  std::size_t size() const { return size_; }
  const workspace::FilePtr& file() const { return file_; }
  const workspace::Edits& edits() const { return edits_; }
  // The patches whose copies get more complaints than a copy without a patch, by their index.
  std::vector<std::size_t> rejected_by(std::string_view output,
                                       const std::filesystem::path& root) const;

 private:
  struct Copy {
    std::size_t patch;  // unused in a plain copy
    syntax::Span span;  // in the edited text
  };

  workspace::FilePtr file_;
  workspace::Edits edits_;
  // By function. The first and the last are plain, since output may be cut at either end.
  std::vector<std::vector<Copy>> copies_;
  std::size_t size_ = 0;
};

}  // namespace cognate::repair
