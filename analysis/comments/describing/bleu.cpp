#include "analysis/comments/describing/bleu.h"

#include <algorithm>
#include <cmath>

#include "support/alignment.h"

namespace cognate::comments {

double smoothed_bleu(const Words& candidate, const Words& reference) {
  constexpr std::size_t kLongest = 4;
  double log_precision = 0;
  for (std::size_t length = 1; length <= kLongest; ++length) {
    const double smoothing = length == 1 ? 0 : 1;
    double matched = 0;
    double total = 0;
    std::vector<bool> taken(reference.size());
    for (std::size_t at = 0; at + length <= candidate.size(); ++at, ++total) {
      for (std::size_t there = 0; there + length <= reference.size(); ++there) {
        if (taken[there] || !std::ranges::equal(std::span(candidate).subspan(at, length),
                                                std::span(reference).subspan(there, length))) {
          continue;
        }
        taken[there] = true;
        ++matched;
        break;
      }
    }
    if (matched + smoothing == 0) return 0;
    log_precision += std::log((matched + smoothing) / (total + smoothing)) / kLongest;
  }
  const double brevity = 1 - ((reference.size() + 1.0) / (candidate.size() + 1.0));
  return std::exp(log_precision + std::min(0.0, brevity));
}

double rouge_l(const Words& candidate, const Words& reference) {
  const int common =
      common_subsequences(candidate, reference).total(candidate.size(), reference.size());
  return common == 0 ? 0 : 2.0 * common / (candidate.size() + reference.size());
}

}  // namespace cognate::comments
