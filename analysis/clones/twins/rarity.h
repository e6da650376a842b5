// How much each term says. Its frequency in the workspace is blended with its frequency in a
// large body of code, which ships with the weights, so two lone functions score like any others.
#pragma once

#include <array>
#include <boost/unordered/unordered_flat_map.hpp>
#include <vector>

#include "analysis/clones/twins/profile.h"
#include "models/files/tensor_file.h"

namespace cognate::clones {

using Profiles = std::vector<const Profile*>;

inline Profiles addresses_of(const std::vector<Profile>& profiles) {
  Profiles addresses;
  addresses.reserve(profiles.size());
  for (const Profile& profile : profiles) addresses.push_back(&profile);
  return addresses;
}

// The share of all functions that have each term, for terms that are not rare.
class TermFrequencies {
 public:
  TermFrequencies() = default;
  explicit TermFrequencies(const Profiles& sample);
  explicit TermFrequencies(const models::TensorFile& weights);
  void store_in(models::TensorFile& weights) const;

  float of(Term term) const;

 private:
  boost::unordered_flat_map<Term, float> shares_;
};

// A profile's terms with their TF-IDF weights, of unit length in each channel.
struct WeightedProfile {
  const Profile* profile = nullptr;
  std::vector<float> weights;
  std::array<float, kChannelCount> lengths{};  // before they were scaled; 0 for an empty channel
};

class Rarity {
 public:
  Rarity(const TermFrequencies& everywhere, const std::vector<Profiles>& workspace);

  WeightedProfile weigh(const Profile& profile) const;

 private:
  float inverse_frequency(Term term, float count) const;

  const TermFrequencies* everywhere_;
  float functions_ = 0;
  std::array<boost::unordered_flat_map<Term, float>, kChannelCount> known_;
};

// How two profiles agree, by channel.
struct Overlap {
  using ByChannel = std::array<float, kChannelCount>;

  ByChannel cosine{};
  ByChannel containment{};  // how much of the better covered one the other has

  Overlap(const WeightedProfile& left, const WeightedProfile& right);
  float operator[](Channel channel) const { return cosine[static_cast<std::size_t>(channel)]; }
  // One TF-IDF score over identifier parts, literals and node kinds.
  float lexical() const;
};

}  // namespace cognate::clones
