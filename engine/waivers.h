// Commits whose message has a `Drift-Waiver: REASON` trailer, and the drift that they alone caused.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "analysis/drift/drift.h"
#include "analysis/workspace/git/revisions.h"

namespace cognate::engine {

class Waivers {
 public:
  Waivers(const std::filesystem::path& root, const workspace::Range& range, const Context& context);

  // Nothing if any other commit, or the working tree, changed the definition too.
  std::optional<std::string> reason_for(const drift::Drift& drift) const;

 private:
  struct Step {
    std::uint64_t before;  // hashes of the tokens
    std::uint64_t after;
    std::string reason;
  };

  std::vector<Step> steps_;  // oldest first
};

}  // namespace cognate::engine
