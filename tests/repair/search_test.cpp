// The beam search, on a model whose every sentence can be listed.
#include <gmock/gmock.h>

#include <cmath>
#include <map>

#include "models/decoding/beam_search.h"
#include "support/hash.h"

namespace cognate::models {
namespace {

constexpr Token kEnd = 0;
constexpr Token kTokens = 4;

class RandomModel : public Decoder {
 public:
  explicit RandomModel(std::uint64_t seed) : seed_(seed) {}

  std::span<const float> start() override { return rows_for({seed_}); }
  std::span<const float> advance(std::span<const std::int32_t> parents,
                                 std::span<const Token> tokens) override {
    std::vector<std::uint64_t> next(tokens.size());
    for (std::size_t row = 0; row < next.size(); ++row)
      next[row] = hash_combine(states_[parents[row]], tokens[row]);
    return rows_for(next);
  }

  float score(const Tokens& tokens) const {
    float sum = 0;
    std::uint64_t state = seed_;
    for (const Token token : tokens) sum += log_probability(state = hash_combine(state, token));
    return sum;
  }

 private:
  static float log_probability(std::uint64_t state) {
    return -static_cast<float>(1 + (state % 4096)) / 1024;
  }

  std::span<const float> rows_for(const std::vector<std::uint64_t>& states) {
    states_ = states;
    rows_.clear();
    for (const std::uint64_t state : states) {
      for (Token token = 0; token < kTokens; ++token)
        rows_.push_back(log_probability(hash_combine(state, token)));
    }
    return rows_;
  }

  std::uint64_t seed_;
  std::vector<std::uint64_t> states_;
  std::vector<float> rows_;
};

std::vector<Tokens> every_sentence(std::size_t length) {
  std::vector<Tokens> all{{kEnd}};
  for (std::size_t at = 0; all[at].size() < length; ++at) {
    for (Token token = 1; token < kTokens; ++token) {
      Tokens longer = all[at];
      longer.insert(longer.begin(), token);
      all.push_back(longer);
    }
  }
  return all;
}

TEST(BeamSearch, WideEnoughFindsEverySentenceInOrder) {
  for (std::uint64_t seed = 0; seed < 20; ++seed) {
    RandomModel model(seed);
    std::vector<float> expected;
    for (const Tokens& sentence : every_sentence(4)) expected.push_back(model.score(sentence));
    std::ranges::sort(expected, std::greater());
    const auto found = beam_search(model, {200, 4, [](Token token) { return token == kEnd; }});
    ASSERT_EQ(found.size(), expected.size());
    for (std::size_t rank = 0; rank < found.size(); ++rank) {
      EXPECT_FLOAT_EQ(found[rank].score, expected[rank]);
      EXPECT_FLOAT_EQ(found[rank].log_probability, model.score(found[rank].tokens));
    }
  }
}

TEST(BeamSearch, NeverWritesWhatTheBiasForbids) {
  RandomModel model(1);
  const auto found =
      beam_search(model, {8, 5, [](Token token) { return token == kEnd; },
                          [](auto, Token next) { return next == 2 ? kImpossible : -1.0F; }});
  ASSERT_EQ(found.size(), 8U);
  for (const Hypothesis& each : found) {
    EXPECT_THAT(each.tokens, testing::Not(testing::Contains(2)));
    EXPECT_FLOAT_EQ(each.score, each.log_probability - each.tokens.size());
  }
}

TEST(BeamSearch, ScoresSequencesAndDropsTheUnlikelyWhenNarrow) {
  RandomModel model(7);
  const std::vector<Tokens> all = every_sentence(4);
  const std::vector<float> wide = score_sequences(model, all, 100);
  for (std::size_t at = 0; at < all.size(); ++at) EXPECT_FLOAT_EQ(wide[at], model.score(all[at]));
  // One prefix of each length is followed, and each ends one sentence.
  EXPECT_EQ(std::ranges::count(score_sequences(model, all, 1), kImpossible), std::ssize(all) - 4);
}

}  // namespace
}  // namespace cognate::models
