// Copies: code repeated within one language, as whole functions or runs of statements. Hashes
// settle exact and renamed copies, an index proposes near misses, and a network judges the doubtful
// ones. Boilerplate and what comments mark as ignored are left out, and no group only repeats part
// of a larger one. Everything here throws Error when it needs a damaged weights file.
#pragma once

#include <memory>
#include <vector>

#include "analysis/clones/group.h"
#include "analysis/context.h"
#include "analysis/workspace/settings.h"

namespace cognate::clones {

// The most wasteful first.
std::vector<CloneGroup> find_copies(const workspace::Files& files,
                                    const workspace::CopySettings& settings,
                                    const Context& context);

using SharedGroups = std::shared_ptr<const std::vector<CloneGroup>>;

// Finds the copies of one file's code without searching the whole workspace again. Building it
// compares nothing and loads no network. Immutable, so any thread may query it.
class CopyIndex {
 public:
  // What `previous` worked out about unchanged files is reused.
  CopyIndex(const workspace::Files& files, const workspace::CopySettings& settings,
            const Context& context, const CopyIndex* previous = nullptr);
  CopyIndex(CopyIndex&&) noexcept;
  CopyIndex& operator=(CopyIndex&&) noexcept;
  ~CopyIndex();

  // The groups with a member in `file`, which stands in for the indexed file of the same path, if
  // there is one. Code with very many copies lists only some of them.
  std::vector<CloneGroup> copies_of(const workspace::FilePtr& file, const Context& context) const;
  // Groups that include those of the code in some spans of the file, each with all its members.
  // For code with many copies, that takes one search of the whole workspace.
  SharedGroups every_copy_of(const workspace::FilePtr& file, const std::vector<syntax::Span>& spans,
                             const Context& context) const;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace cognate::clones
