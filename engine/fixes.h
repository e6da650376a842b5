// Finds patches for a file or an editor's buffer. It keeps the model and the last file's preamble
// loaded, so that the next request is quick.
#pragma once

#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include "analysis/repair/trials/trials.h"
#include "engine/review.h"

namespace cognate::engine {

struct RepairJob {
  workspace::FilePtr file;  // may be null if there are tests
  std::optional<std::uint32_t> line;
  workspace::Files neighbours;  // where names, twins and tests are sought
  generation::ModelChoice model;
  std::size_t top = 10;
  std::optional<repair::TestPlan> tests;
  compiler::Buffers unsaved;
  compiler::Limits limits;
};

// The files of a project that lie nearest to one, or may be its ports.
workspace::Files neighbours_of(const workspace::File& file, const ProjectFinder& projects,
                               const Context& context);

// Those of the project around a folder, where a failing test's cause may be.
workspace::Files files_around(const std::filesystem::path& folder, const ProjectFinder& projects,
                              const Context& context);

// What an editor asks for. It becomes a job on a worker, where its buffer may be parsed.
struct BufferRepair {
  BufferPtr buffer;
  std::uint32_t line = 0;
  Snapshot snapshot;
  Environment environment;
  std::optional<std::filesystem::path> folder;  // of the workspace, around the file
  bool run_tests = false;

  RepairJob job() const;
};

struct RepairResults : repair::TestResults {
  std::string compiler_warning;  // what Clang had to guess
  workspace::FilePtr file;       // the job's
};

// For workers; several may use it at once.
class PatchFinder {
 public:
  // Throws Error, or Cancelled.
  RepairResults find_patches(const RepairJob& job, const Context& context);

 private:
  std::shared_ptr<const repair::RepairModel> model_named(const std::string& name,
                                                         models::Device device);

  RepairResults search(const RepairJob& job, compiler::Compiler* clang,
                       std::vector<repair::Patch> first, const Context& context);

  std::mutex mutex_;
  std::string model_name_;
  std::shared_ptr<const repair::RepairModel> model_;
  std::filesystem::path compiled_path_;
  std::optional<compiler::Compiler> compiler_;  // none while a job has it
};

}  // namespace cognate::engine
