// How two functions of a roster agree, by channel.
#pragma once

#include <array>

#include "analysis/clones/twins/roster.h"

namespace cognate::clones {

struct Overlap {
  using ByChannel = std::array<float, kChannelCount>;

  ByChannel cosine{};
  ByChannel containment{};  // how much of the better covered one the other has

  Overlap(const Roster& roster, Roster::Id left, Roster::Id right);
  float operator[](Channel channel) const { return cosine[static_cast<std::size_t>(channel)]; }
  // One TF-IDF score over identifier parts, literals and node kinds.
  float lexical() const;
};

}  // namespace cognate::clones
