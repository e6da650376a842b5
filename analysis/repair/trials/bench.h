// Runs the tests in a sandbox with one patch, or with none.
#pragma once

#include <memory>

#include "analysis/repair/trials/trials.h"

namespace cognate::repair {

// For one thread at a time. Both plans must outlive it.
class Bench {
 public:
  Bench(const TestPlan& plan, const SandboxPlan& sandbox_plan, const std::stop_token& stop);

  // Takes back what was put before.
  void put(const Patch& patch);
  // Even without edits, since an editor's text need not be saved.
  void put(const workspace::FilePtr& file, const workspace::Edits& edits = {});
  void put_nonsense(const workspace::FilePtr& file);

  const Sandbox& sandbox() const { return sandbox_; }
  // The user's files that the tests have changed.
  std::set<std::filesystem::path> changed_files() const;

 private:
  void write(const workspace::FilePtr& file, const std::string& bytes);

  Sandbox sandbox_;
  workspace::FilePtr patched_;
  std::set<std::filesystem::path> written_;
};

}  // namespace cognate::repair
