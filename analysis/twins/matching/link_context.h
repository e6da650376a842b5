// What the other links say about one link: whether either function has a better partner, and
// whether its class, file, neighbours, callers and callees pair up the same way.
#pragma once

#include <array>
#include <vector>

#include "analysis/twins/matching/evidence.h"
#include "analysis/twins/matching/neighbourhood.h"

namespace cognate::clones {

// Two functions that may be twins. `left` is in the earlier port.
struct Link {
  CandidateIndex::Id left = 0;
  CandidateIndex::Id right = 0;
  float log_odds = 0;
  Evidence evidence{};

  double probability() const;
};

inline constexpr std::size_t kLinkContextColumns = 36;
using LinkContext = std::array<float, kLinkContextColumns>;

// One for each link. All the links join the same two ports.
std::vector<LinkContext> link_contexts_of(const std::vector<Link>& links,
                                          const Neighbourhood& neighbourhood);

}  // namespace cognate::clones
