#include "analysis/clones/twins/rarity.h"

#include <tbb/parallel_for.h>

#include <algorithm>
#include <cmath>
#include <span>

namespace cognate::clones {
namespace {

// The shipped frequencies count as much as a workspace of this many functions.
constexpr float kPriorFunctions = 1500;
constexpr float kLeastCount = 12;

float term_frequency(std::uint8_t halves) {
  static const auto table = [] {
    std::array<float, UINT8_MAX + 1> values{0, 0.5F};
    for (std::size_t count = 2; count < values.size(); ++count) {
      values[count] = 1 + std::log(static_cast<float>(count) / 2);
    }
    return values;
  }();
  return table[halves];
}

}  // namespace

TermFrequencies::TermFrequencies(const Profiles& sample) {
  for (const Profile* profile : sample) {
    for (const Term term : profile->terms) ++shares_[term];
  }
  boost::unordered::erase_if(shares_, [](const auto& entry) { return entry.second < kLeastCount; });
  for (auto& entry : shares_) entry.second /= static_cast<float>(sample.size());
}

TermFrequencies::TermFrequencies(const models::TensorFile& weights) {
  const auto terms = weights.get<Term>("terms");
  const auto shares = weights.get<float>("term_shares");
  if (terms.size() != shares.size()) weights.refuse("its terms and their shares differ in number");
  shares_.reserve(terms.size());
  for (std::size_t index = 0; index < terms.size(); ++index) shares_[terms[index]] = shares[index];
}

void TermFrequencies::store_in(models::TensorFile& weights) const {
  std::vector<Term> terms;
  terms.reserve(shares_.size());
  for (const auto& entry : shares_) terms.push_back(entry.first);
  std::ranges::sort(terms);
  std::vector<float> shares(terms.size());
  std::ranges::transform(terms, shares.begin(), [&](Term term) { return of(term); });
  weights.put("terms", terms);
  weights.put("term_shares", shares);
}

float TermFrequencies::of(Term term) const {
  const auto found = shares_.find(term);
  return found == shares_.end() ? 0 : found->second;
}

Rarity::Rarity(const TermFrequencies& everywhere, const std::vector<Profiles>& workspace)
    : everywhere_(&everywhere) {
  for (const Profiles& side : workspace) functions_ += static_cast<float>(side.size());
  tbb::parallel_for(std::size_t{0}, kChannelCount, [&](std::size_t channel) {
    auto& known = known_[channel];
    for (const Profiles& side : workspace) {
      for (const Profile* profile : side) {
        for (auto [at, end] = profile->terms_of(channel); at < end; ++at)
          ++known[profile->terms[at]];
      }
    }
    // Most terms occur once, and need no entry.
    boost::unordered::erase_if(known, [](const auto& entry) { return entry.second == 1; });
    known.rehash(0);
    for (auto& [term, value] : known) value = inverse_frequency(term, value);
  });
}

float Rarity::inverse_frequency(Term term, float count) const {
  return std::log((functions_ + kPriorFunctions + 1) /
                  (count + 1 + (kPriorFunctions * everywhere_->of(term)))) +
         0.01F;
}

WeightedProfile Rarity::weigh(const Profile& profile) const {
  WeightedProfile weighted{&profile, std::vector<float>(profile.terms.size())};
  for (std::size_t index = 0; index < profile.terms.size(); ++index) {
    const Term term = profile.terms[index];
    const auto& known = known_[channel_index(term)];
    const auto found = known.find(term);
    const float weight = term_frequency(profile.counts[index]) *
                         (found != known.end() ? found->second : inverse_frequency(term, 1));
    weighted.weights[index] = weight;
    weighted.lengths[channel_index(term)] += weight * weight;
  }
  for (float& length : weighted.lengths) length = std::sqrt(length);
  for (std::size_t index = 0; index < profile.terms.size(); ++index) {
    weighted.weights[index] /= weighted.lengths[channel_index(profile.terms[index])];
  }
  return weighted;
}

Overlap::Overlap(const WeightedProfile& left, const WeightedProfile& right) {
  const std::vector<Term>& left_terms = left.profile->terms;
  const std::vector<Term>& right_terms = right.profile->terms;
  ByChannel of_right{};
  // No branch predictor can guess where terms meet, so those places are listed without a branch.
  std::vector<std::pair<std::uint32_t, std::uint32_t>> shared(
      std::min(left_terms.size(), right_terms.size()) + 1);
  std::size_t count = 0;
  for (std::uint32_t i = 0, j = 0; i < left_terms.size() && j < right_terms.size();) {
    const Term left_term = left_terms[i];
    const Term right_term = right_terms[j];
    shared[count] = {i, j};
    count += static_cast<std::size_t>(left_term == right_term);
    i += static_cast<std::uint32_t>(left_term <= right_term);
    j += static_cast<std::uint32_t>(right_term <= left_term);
  }
  for (const auto& [i, j] : std::span(shared).first(count)) {
    const std::size_t channel = channel_index(left_terms[i]);
    cosine[channel] += left.weights[i] * right.weights[j];
    containment[channel] += left.weights[i] * left.weights[i];
    of_right[channel] += right.weights[j] * right.weights[j];
  }
  for (std::size_t channel = 0; channel < kChannelCount; ++channel) {
    containment[channel] = std::max(containment[channel], of_right[channel]);
  }
}

float Overlap::lexical() const {
  const Overlap& by = *this;
  return (0.6F * by[Channel::Words]) + (0.1F * by[Channel::Literals]) + (0.3F * by[Channel::Shape]);
}

}  // namespace cognate::clones
