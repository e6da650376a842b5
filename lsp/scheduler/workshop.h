// Finds patches for an editor's buffer. It keeps the model and the last file's preamble loaded, so
// that the next request is quick.
#pragma once

#include <memory>
#include <mutex>
#include <optional>
#include <string>

#include "analysis/repair/trials/trials.h"
#include "lsp/scheduler/review.h"

namespace cognate::lsp {

struct RepairJob {
  BufferPtr buffer;
  std::uint32_t line = 0;
  Snapshot snapshot;
  Environment environment;
  std::optional<std::filesystem::path> folder;  // of the workspace, around the file
  bool run_tests = false;
};

// For workers; several may use it at once.
class Workshop {
 public:
  // Throws Error, or Cancelled. A remark also says what Clang had to guess.
  repair::TestResults find_patches(const RepairJob& job, const Context& context);

 private:
  std::shared_ptr<const repair::RepairModel> model_named(const std::string& name,
                                                         models::Device device);

  std::mutex mutex_;
  std::string model_name_;
  std::shared_ptr<const repair::RepairModel> model_;
  std::filesystem::path compiled_path_;
  std::optional<compiler::Compiler> compiler_;  // none while a job has it
};

}  // namespace cognate::lsp
