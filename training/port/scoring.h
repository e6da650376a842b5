// Scores `port` on real commits: one port's half of a mirrored change is carried to the other, and
// compared with what the maintainers wrote there.
#pragma once

#include <string>
#include <string_view>

#include "training/drift/mirrored.h"

namespace cognate::training {

struct PortTrial {
  enum class Outcome : std::uint8_t { Same, Other, Left };

  Outcome outcome =
      Outcome::Left;      // the same means in all tokens, whatever the spacing and comments
  std::string_view kind;  // of the change
  std::string reason;
  std::string written;  // the twin as `port` leaves it
};

// For each of its mirrors. With `through_drift`, only what drift names is ported; otherwise each
// twin is given.
std::vector<PortTrial> try_ports(const Half& half, bool through_drift);

}  // namespace cognate::training
