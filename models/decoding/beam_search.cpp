#include "models/decoding/beam_search.h"

#include <algorithm>
#include <map>
#include <tuple>

namespace cognate::models {
namespace {

// Rarer tokens are never worth sorting.
constexpr float kLeastLogProbability = -15;

struct Step {
  float score;
  std::int32_t parent;
  Token token;

  // Ties go to the earlier parent and token, so that results never depend on the heap.
  bool operator<(const Step& other) const {
    return std::tie(score, other.parent, other.token) < std::tie(other.score, parent, token);
  }
};

// Keeps `best` sorted, and no longer than `limit`.
template <typename Entry>
void keep_best(std::vector<Entry>& best, Entry entry, std::size_t limit) {
  const auto place = std::ranges::upper_bound(best, entry.score, std::greater(), &Entry::score);
  best.insert(place, std::move(entry));
  if (best.size() > limit) best.pop_back();
}

template <typename Entry>
float score_to_beat(const std::vector<Entry>& best, std::size_t limit) {
  return best.size() < limit ? kImpossible : best.back().score;
}

std::span<const float> advance(Decoder& decoder, const std::vector<Step>& steps) {
  std::vector<std::int32_t> parents;
  Tokens tokens;
  for (const Step& step : steps) {
    parents.push_back(step.parent);
    tokens.push_back(step.token);
  }
  return decoder.advance(parents, tokens);
}

}  // namespace

std::vector<Hypothesis> beam_search(Decoder& decoder, const Search& search) {
  std::vector<Hypothesis> finished;
  std::vector<Hypothesis> live(1);
  std::span<const float> rows = decoder.start();
  const std::size_t vocabulary = rows.size();
  const auto extend = [&](const Step& step) {
    Hypothesis longer = live[step.parent];
    longer.tokens.push_back(step.token);
    longer.log_probability += rows[(step.parent * vocabulary) + step.token];
    longer.score = step.score;
    return longer;
  };

  std::vector<Step> heap;
  for (std::size_t length = 1; search.width > 0; ++length) {
    heap.clear();
    for (std::int32_t parent = 0; parent < std::ssize(live); ++parent) {
      const float score = live[parent].score;
      const float least =
          std::max(kLeastLogProbability, score_to_beat(finished, search.width) - score);
      const std::span<const float> row = rows.subspan(parent * vocabulary, vocabulary);
      for (Token token = 0; token < std::ssize(row); ++token) {
        if (row[token] > least) heap.push_back({score + row[token], parent, token});
      }
    }
    std::make_heap(heap.begin(), heap.end());

    // A bias only lowers a score, so nothing below the worst of a full beam can enter it.
    std::vector<Step> chosen;
    while (!heap.empty() && heap.front().score > score_to_beat(chosen, search.width)) {
      std::pop_heap(heap.begin(), heap.end());
      Step step = heap.back();
      heap.pop_back();
      if (search.bias) step.score += search.bias(live[step.parent].tokens, step.token);
      if (step.score <= score_to_beat(finished, search.width)) continue;
      if (search.ends(step.token)) {
        keep_best(finished, extend(step), search.width);
      } else {
        keep_best(chosen, step, search.width);
      }
    }
    if (chosen.empty() || length >= search.max_length) break;
    std::vector<Hypothesis> next(chosen.size());
    std::ranges::transform(chosen, next.begin(), extend);
    live = std::move(next);
    rows = advance(decoder, chosen);
  }
  return finished;
}

std::vector<float> score_sequences(Decoder& decoder, std::span<const Tokens> sequences,
                                   std::size_t width) {
  struct Prefix {
    float score;
    std::vector<std::size_t> sequences;
  };
  std::vector<float> scores(sequences.size(), kImpossible);
  std::vector<Prefix> live(1);
  for (std::size_t index = 0; index < sequences.size(); ++index) {
    if (!sequences[index].empty()) live[0].sequences.push_back(index);
  }
  std::span<const float> rows = decoder.start();
  const std::size_t vocabulary = rows.size();

  for (std::size_t length = 1;; ++length) {
    std::map<Step, std::vector<std::size_t>> longer;
    for (std::int32_t parent = 0; parent < std::ssize(live); ++parent) {
      for (const std::size_t index : live[parent].sequences) {
        const Token token = sequences[index][length - 1];
        const float score = live[parent].score + rows[(parent * vocabulary) + token];
        if (sequences[index].size() == length) {
          scores[index] = score;
        } else {
          longer[{score, parent, token}].push_back(index);
        }
      }
    }
    std::vector<Step> chosen;
    live.clear();
    for (auto best = longer.rbegin(); best != longer.rend() && live.size() < width; ++best) {
      chosen.push_back(best->first);
      live.push_back({best->first.score, std::move(best->second)});
    }
    if (live.empty()) return scores;
    rows = advance(decoder, chosen);
  }
}

}  // namespace cognate::models
