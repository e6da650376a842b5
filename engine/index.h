// What is on disk under some roots, parsed and indexed. Immutable, so editors and workers share it;
// a change on disk gives a new one that reuses the rest.
#pragma once

#include <filesystem>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "analysis/clones/baseline.h"
#include "analysis/clones/copies/copies.h"
#include "analysis/drift/debts.h"
#include "analysis/twins/twins.h"
#include "analysis/workspace/walk.h"
#include "engine/committed_files.h"
#include "engine/project.h"

namespace cognate::engine {

// A workspace folder or one of its ports, without symbolic links.
struct Root {
  std::filesystem::path path;
  workspace::Settings settings;
  workspace::Scope scope;
  clones::Baseline accepted;
  drift::Intended intended;
  drift::Debts debts;
  clones::Pairings pairings;
};

// The files to index, before any is read.
struct Survey {
  std::vector<Root> roots;
  std::map<std::filesystem::path, workspace::Entry> entries;
  Paths folders;  // to watch
  std::vector<std::string> warnings;
  std::vector<workspace::Changes> changes;  // since HEAD
  std::string git_problem;
};

// Throws Error for bad settings or a bad baseline.
Survey survey(const Paths& roots);

struct Index {
  struct OnDisk {
    std::uint64_t stamp = 0;
    workspace::FilePtr file;  // null if its text is skipped
  };

  std::vector<Root> roots;
  std::map<std::filesystem::path, OnDisk> on_disk;
  workspace::Files files;
  std::shared_ptr<const clones::TwinIndex> twins;
  std::shared_ptr<const clones::CopyIndex> copies;
  CommittedFiles committed;

  // The root whose walk takes a file of this path, text and language, if any.
  const Root* root_of(const std::filesystem::path& path, std::string_view text,
                      syntax::Dialect dialect) const;
};

using IndexPtr = std::shared_ptr<const Index>;

// Throws Error for more source than an editor's server should hold in memory.
IndexPtr build_index(Survey survey, const Index& previous, const Context& context);

}  // namespace cognate::engine
