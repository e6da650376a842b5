// The one beam search, for patches and comments alike. The model, the search and the rules on what
// may be written are separate, and none of them needs libtorch here.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <limits>
#include <span>
#include <vector>

namespace cognate::models {

using Token = std::int32_t;
using Tokens = std::vector<Token>;

inline constexpr float kImpossible = -std::numeric_limits<float>::infinity();

// A model that has read its input, and writes a batch of hypotheses side by side. Both methods
// return the next token's log-probabilities, one row a hypothesis, valid until the next call.
class Decoder {
 public:
  virtual ~Decoder() = default;
  // Starts afresh, with one empty hypothesis.
  virtual std::span<const float> start() = 0;
  // Hypothesis i becomes the last call's hypothesis `parents[i]`, followed by `tokens[i]`.
  virtual std::span<const float> advance(std::span<const std::int32_t> parents,
                                         std::span<const Token> tokens) = 0;
};

struct Search {
  std::size_t width = 4;  // of the beam, and the most results
  std::size_t max_length = 32;
  std::function<bool(Token)> ends;
  // Added to the score of `written` followed by `next`: at most 0, and kImpossible to forbid it.
  // Asked only about tokens that could enter the beam.
  std::function<float(std::span<const Token> written, Token next)> bias;
};

struct Hypothesis {
  Tokens tokens;  // with the one that ended it
  float log_probability = 0;
  float score = 0;  // with the biases
};

// Finished hypotheses, best first.
std::vector<Hypothesis> beam_search(Decoder& decoder, const Search& search);

// The log-probability of each sequence. Shared beginnings are read once, and only the likeliest
// `width` of each length are followed: the other sequences get kImpossible.
std::vector<float> score_sequences(Decoder& decoder, std::span<const Tokens> sequences,
                                   std::size_t width);

}  // namespace cognate::models
