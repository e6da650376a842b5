#include "analysis/twins/matching/term_overlap.h"

#include <algorithm>

#include "analysis/parallel.h"

namespace cognate::clones {

Overlap::Overlap(const CandidateIndex& candidate_index, CandidateIndex::Id left,
                 CandidateIndex::Id right) {
  const TermTable& vocabulary = candidate_index.vocabulary();
  const auto left_numbers = vocabulary.numbers_in(left);
  // Spreading one function's weights over the vocabulary is far quicker than merging two lists.
  const std::span left_weights = scratch_zeros(vocabulary.size());
  const std::span own_weights(candidate_index[left].weights);
  for (std::size_t at = 0; at < left_numbers.size(); ++at)
    left_weights[left_numbers[at]] = own_weights[at];
  *this = Overlap(candidate_index, left_weights, right);
  for (const TermTable::Number number : left_numbers) left_weights[number] = 0;
}

Overlap::Overlap(const CandidateIndex& candidate_index, std::span<const float> left_weights,
                 CandidateIndex::Id right) {
  const auto right_numbers = candidate_index.vocabulary().numbers_in(right);
  const WeightedProfile& other = candidate_index[right];
  for (std::size_t channel = 0, at = 0; channel < kChannelCount; ++channel) {
    float product = 0;
    float of_left = 0;
    float of_right = 0;
    for (; at < other.channel_ends[channel]; ++at) {
      const float left_weight = left_weights[right_numbers[at]];
      const float right_weight = other.weights[at] * static_cast<float>(left_weight != 0);
      product += left_weight * right_weight;
      of_left += left_weight * left_weight;
      of_right += right_weight * right_weight;
    }
    cosine[channel] = product;
    containment[channel] = std::max(of_left, of_right);
  }
}

float Overlap::lexical() const {
  const Overlap& by = *this;
  return (0.6F * by[Channel::Words]) + (0.1F * by[Channel::Literals]) + (0.3F * by[Channel::Shape]);
}

}  // namespace cognate::clones
