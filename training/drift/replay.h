// Replays a repository's history to see what `drift` would have said at the time. A change counts
// as followed if, within a year, a function of the same class and name in another language gains
// and loses mostly the same names, operators and literals.
#pragma once

#include <filesystem>
#include <vector>

#include "analysis/context.h"

namespace cognate::training {

struct ReplayOptions {
  std::filesystem::path folder;  // inside a repository; only its files count
  std::size_t commits = 1500;    // the latest ones that change a source file there
  std::size_t sample = 60;       // of each of the two kinds below
};

struct ReplayResult {
  std::size_t commits = 0;
  std::size_t followed = 0;
  std::size_t followed_sample = 0;
  std::size_t flagged = 0;            // `drift` named the very function that later followed
  std::vector<std::size_t> warnings;  // on each commit of a sample of all, ascending
};

ReplayResult replay_history(const ReplayOptions& options, const Context& context);

}  // namespace cognate::training
