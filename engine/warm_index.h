// What one question about a project leaves for the next: its parsed files and their indexes. Every
// question still lists and reads the files, so no edit is missed. For one thread at a time.
#pragma once

#include <map>
#include <memory>
#include <string>
#include <vector>

#include "analysis/clones/copies/copies.h"
#include "analysis/twins/similarity_index.h"
#include "analysis/workspace/loader.h"
#include "engine/drift.h"
#include "engine/twins.h"

namespace cognate::engine {

class WarmIndex {
 public:
  // As workspace::load, but a version of a file that was lately loaded is the same object again.
  workspace::Workspace load(workspace::Listing listing, const Context& context);

  struct Relatives {
    const clones::TwinIndex* twins;
    const clones::CopyIndex* copies;
  };
  // Each of these results holds until the same function is called again.
  Relatives relatives(const workspace::Files& files, const workspace::CopySettings& settings,
                      const Context& context);
  const clones::SimilarityIndex& similarity(const workspace::Files& files, const Context& context);

 private:
  struct Version {
    std::uint64_t key = 0;  // of its bytes
    syntax::Dialect dialect;
    workspace::SkipSettings skip;
    workspace::Loaded loaded;
  };
  using Versions = std::vector<Version>;  // the last used first

  static workspace::Loaded load(const workspace::Entry& entry, Versions& known,
                                const Context& context);

  std::map<std::string, Versions> versions_;  // by path
  std::unique_ptr<clones::TwinIndex> twins_;
  std::unique_ptr<clones::CopyIndex> copies_;
  workspace::CopySettings copy_settings_;
  std::unique_ptr<clones::SimilarityIndex> similarity_;
};

// Files from outside the project that may hold relatives of what changed.
using FurtherFiles = std::function<workspace::Workspace(std::span<const drift::Versions> changed)>;

// As in drift.h and twins.h, where each question starts cold.
DriftReport drift_since(const workspace::Range& range, const std::vector<Target>& targets,
                        const Project& project, WarmIndex& index, const Context& context,
                        const FurtherFiles& further = {});
SimilarFunctions similar_to(workspace::FunctionRef function, const Project& project,
                            std::size_t top, WarmIndex& index, const Context& context);

}  // namespace cognate::engine
