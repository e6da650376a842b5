// Scores `drift` on real commits. A commit that changes two ports is applied one port at a time,
// and then whole. A changed definition is mirrored if the words, numbers and signs that it gains
// and loses are mostly those of a change in another port. A commit that changes one port, and whose
// subject says that it tidies, should pass. Tidying and releases give no mirrored changes.
#pragma once

#include <filesystem>
#include <functional>
#include <string>
#include <vector>

#include "analysis/drift/drift.h"
#include "analysis/workspace/git/git.h"

namespace cognate::training {

struct Trial {
  enum class Kind : std::uint8_t { Half, Whole, Tidy };

  struct Mirror {
    drift::Lineage::Step changed;
    drift::Lineage::Step mirror;  // in another port
    bool is_named = false;
    bool is_refactoring =
        false;  // drift found that it keeps the behaviour, or changes only a message
  };

  Kind kind = Kind::Half;
  workspace::Commit commit;
  workspace::Files applied;
  std::vector<Mirror> mirrors;  // of a half
  // Of the others. For a whole commit, only the ports that it changed count.
  std::vector<drift::Drift> alarms;
};

// One port's half of a commit, for the others to catch up with.
struct Half {
  workspace::Commit commit;
  std::vector<Trial::Mirror> mirrors;
  workspace::Files files;           // with only that half applied
  std::vector<drift::Drift> found;  // if drift was asked for
};

struct HalvesWanted {
  std::vector<std::filesystem::path> folders;
  std::size_t sample = 100;
  std::vector<std::string> commits;  // the starts of their ids; if empty, any
  bool with_drift = false;
};

// Of a seeded sample of the commits that change two ports.
void for_each_half(const HalvesWanted& wanted, const std::function<void(const Half&)>& visit,
                   const Context& context);

// On a seeded sample of at most `sample` commits of each of the two sorts.
std::vector<Trial> replay_commits(const std::vector<std::filesystem::path>& folders,
                                  std::size_t sample, const Context& context);

}  // namespace cognate::training
