// How much each term says. Its frequency in the workspace is blended with its frequency in a
// large body of code, which ships with the weights, so two lone functions score like any others.
#pragma once

#include <array>
#include <boost/unordered/unordered_flat_map.hpp>
#include <vector>

#include "analysis/twins/features/profile.h"
#include "models/files/tensor_file.h"

namespace cognate::clones {

// The share of all functions that have each term, for terms that are not rare.
class TermFrequencies {
 public:
  TermFrequencies() = default;
  explicit TermFrequencies(const Profiles& sample);
  explicit TermFrequencies(const models::TensorFile& weights);
  void store_in(models::TensorFile& weights) const;

  // The inverse frequency of a term that `with_term` of a workspace's `functions` have.
  float idf(Term term, std::uint32_t with_term, std::uint32_t functions) const;

 private:
  float of(Term term) const;

  boost::unordered_flat_map<Term, float> shares_;
};

// A profile's terms with their TF-IDF weights, of unit length in each channel.
struct WeightedProfile {
  const Profile* profile = nullptr;
  std::vector<float> weights;
  // log(1 + length) before the weights were scaled; 0 for an empty channel.
  std::array<float, kChannelCount> log_lengths{};
  std::array<std::uint32_t, kChannelCount> channel_ends{};  // among the terms
};

// `idfs` has one for each term.
WeightedProfile weigh(const Profile& profile, std::vector<float> idfs);

}  // namespace cognate::clones
