#include "analysis/twins/features/idf.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <span>

namespace cognate::clones {
namespace {

// The shipped frequencies count as much as a workspace of this many functions.
constexpr float kPriorFunctions = 1500;
constexpr float kLeastCount = 12;

// By a term's count, which is in halves.
const auto kTermFrequencies = [] {
  std::array<float, UINT8_MAX + 1> values{0, 0.5F};
  for (std::size_t count = 2; count < values.size(); ++count)
    values[count] = 1 + std::log(static_cast<float>(count) / 2);
  return values;
}();

// To within a sixteenth, so that an edit leaves nearly all weights exactly as they were.
float coarse(std::uint32_t count) {
  constexpr int kExactBits = 4;
  const int dropped = std::max(0, static_cast<int>(std::bit_width(count)) - kExactBits);
  const std::uint32_t middle = ((count >> dropped) << dropped) + ((1U << dropped) / 2);
  return static_cast<float>(middle);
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

float TermFrequencies::idf(Term term, std::uint32_t with_term, std::uint32_t functions) const {
  return std::log((coarse(functions) + kPriorFunctions + 1) /
                  (coarse(with_term) + 1 + (kPriorFunctions * of(term)))) +
         0.01F;
}

WeightedProfile weigh(const Profile& profile, std::vector<float> idfs) {
  WeightedProfile weighted{&profile, std::move(idfs)};
  const std::span weights(weighted.weights);
  for (std::uint32_t channel = 0, end = 0; channel < kChannelCount; ++channel) {
    const std::uint32_t begin = end;
    float squares = 0;
    for (; end < weights.size() && channel_index(profile.terms[end]) == channel; ++end) {
      weights[end] *= kTermFrequencies[profile.counts[end]];
      squares += weights[end] * weights[end];
    }
    const float length = std::sqrt(squares);
    for (float& weight : weights.subspan(begin, end - begin)) weight /= length;
    weighted.log_lengths[channel] = std::log1p(length);
    weighted.channel_ends[channel] = end;
  }
  return weighted;
}

}  // namespace cognate::clones
