// How two functions of a candidate index agree, by channel.
#pragma once

#include <array>

#include "analysis/twins/matching/candidate_index.h"

namespace cognate::clones {

struct Overlap {
  using ByChannel = std::array<float, kChannelCount>;

  ByChannel cosine{};
  ByChannel containment{};  // how much of the better covered one the other has

  Overlap(const CandidateIndex& candidate_index, CandidateIndex::Id left, CandidateIndex::Id right);
  // For a function from elsewhere, with its weights spread over the index's vocabulary.
  Overlap(const CandidateIndex& candidate_index, std::span<const float> left_weights,
          CandidateIndex::Id right);
  float operator[](Channel channel) const { return cosine[static_cast<std::size_t>(channel)]; }
  // One TF-IDF score over identifier parts, literals and node kinds.
  float lexical() const;
};

}  // namespace cognate::clones
