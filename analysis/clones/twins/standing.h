// What the other links say about one link: whether either function has a better partner, and
// whether its class, file, neighbours, callers and callees pair up the same way.
#pragma once

#include <array>
#include <vector>

#include "analysis/clones/twins/evidence.h"
#include "analysis/clones/twins/layout.h"

namespace cognate::clones {

// Two functions that may be twins. `left` is on the earlier side.
struct Link {
  Roster::Id left = 0;
  Roster::Id right = 0;
  float log_odds = 0;
  Evidence evidence{};

  double probability() const;
};

inline constexpr std::size_t kStandingColumns = 36;
using Standing = std::array<float, kStandingColumns>;

// One for each link. All the links join the same two sides.
std::vector<Standing> standings_of(const std::vector<Link>& links, const Layout& layout);

}  // namespace cognate::clones
