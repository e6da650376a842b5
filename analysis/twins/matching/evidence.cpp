#include "analysis/twins/matching/evidence.h"

#include <algorithm>
#include <cmath>

#include "analysis/twins/matching/term_overlap.h"

namespace cognate::clones {

Evidence evidence_for(const CandidateIndex& candidate_index, CandidateIndex::Id left_id,
                      CandidateIndex::Id right_id, float encoder_cosine) {
  const WeightedProfile& left = candidate_index[left_id];
  const WeightedProfile& right = candidate_index[right_id];
  const Profile& one = *left.profile;
  const Profile& other = *right.profile;
  const Overlap overlap(candidate_index, left_id, right_id);
  const auto index = [](Channel channel) { return static_cast<std::size_t>(channel); };
  const auto contained = [&](Channel channel) { return overlap.containment[index(channel)]; };
  // How much there is to compare: agreement on one common word says little.
  const auto least_length = [&](Channel channel) {
    return std::min(left.log_lengths[index(channel)], right.log_lengths[index(channel)]);
  };
  const auto most_length = [&](Channel channel) {
    return std::max(left.log_lengths[index(channel)], right.log_lengths[index(channel)]);
  };
  const auto log_ratio = [](float first, float second) {
    return std::abs(std::log((first + 1) / (second + 1)));
  };
  const auto flag = [](bool value) { return value ? 1.0F : 0.0F; };
  const float body =
      (overlap[Channel::Words] + overlap[Channel::Symbols] + overlap[Channel::Locals] +
       overlap[Channel::Shape] + overlap[Channel::Sequence]) /
      5;

  return std::to_array<float>({
      overlap.lexical(),
      encoder_cosine,
      body,
      flag(one.name_key == other.name_key),
      overlap[Channel::Name],
      overlap[Channel::Words],
      overlap[Channel::Symbols],
      overlap[Channel::Locals],
      overlap[Channel::Literals],
      overlap[Channel::Shape],
      overlap[Channel::Sequence],
      overlap[Channel::Comments],
      overlap[Channel::Owner],
      overlap[Channel::Stem],
      contained(Channel::Words),
      contained(Channel::Symbols),
      contained(Channel::Locals),
      contained(Channel::Literals),
      contained(Channel::Shape),
      contained(Channel::Sequence),
      contained(Channel::Comments),
      contained(Channel::Name),
      contained(Channel::Owner),
      least_length(Channel::Words),
      least_length(Channel::Symbols),
      least_length(Channel::Locals),
      least_length(Channel::Literals),
      most_length(Channel::Symbols),
      most_length(Channel::Locals),
      most_length(Channel::Literals),
      overlap[Channel::Comments] * least_length(Channel::Comments),
      overlap[Channel::Literals] * least_length(Channel::Literals),
      overlap[Channel::Name] * least_length(Channel::Name),
      overlap[Channel::Owner] * least_length(Channel::Owner),
      std::log(static_cast<float>(std::min({one.size, other.size, 400U}))),
      log_ratio(static_cast<float>(one.size), static_cast<float>(other.size)),
      log_ratio(one.parameters, other.parameters),
      log_ratio(one.branches, other.branches),
      log_ratio(one.loops, other.loops),
      flag(one.parameters == other.parameters),
      flag(one.constructor && other.constructor),
      flag(one.constructor != other.constructor),
      flag(one.owner_key != 0 && one.owner_key == other.owner_key),
      flag(one.owner_key != 0 && other.owner_key != 0),
  });
}

}  // namespace cognate::clones
