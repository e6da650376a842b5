// The situations in which the matcher is trained: whole ports and scraps of them, with names kept,
// changed or hidden, and code that has no twin at all.
#pragma once

#include <memory>

#include "analysis/twins/features/profile.h"
#include "training/corpus.h"
#include "training/twins/labels.h"

namespace cognate::training {

// Some functions of two ports, in disguise.
struct Episode {
  struct Side {
    std::vector<std::uint32_t> indices;  // into the truth's functions
    std::vector<clones::Identity> identities;
  };

  std::shared_ptr<const Truth> truth;
  Side left;
  Side right;
  std::uint32_t fold = 0;  // the encoder that has not seen them
  float weight = 1;        // of each of its links
};

// `ports` and `solutions` have folds; `libraries` are unrelated to everything.
std::vector<Episode> make_episodes(const std::vector<Family>& ports,
                                   const std::vector<Family>& solutions,
                                   const std::vector<Family>& libraries, std::uint64_t seed);

}  // namespace cognate::training
