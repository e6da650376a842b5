// Puts doubtful near misses before the network, which is loaded only when there is one that the
// cache has no answer for.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <vector>

#include "analysis/clones/copies/likeness.h"
#include "analysis/context.h"
#include "models/files/near_miss_judge.h"

namespace cognate::clones {

// The network reads no further into a function.
inline constexpr std::uint32_t kMostJudgedStatements = 64;
// The probability from which it calls a pair copies.
inline constexpr float kLikelyCopy = 0.8F;

// Two passages that are not empty.
struct Case {
  Passage left;
  Passage right;
  Likeness likeness;
  std::uint64_t content = 0;  // a hash of both, under which `judge` remembers its answer
};

// Adds the case as the network sees it.
void encode(const Case& pair, models::FunctionPairs& pairs);

// The similarity that `encode` stored.
double similarity_in(const models::FunctionPairs& pairs, std::size_t pair);

// Changes when the shipped weights do.
std::uint64_t judge_identity();

// The shipped network. Throws Error if its weights are missing or damaged.
const models::NearMissJudge& near_miss_judge(const Context& context);

// The probability for each of `count` pairs, which `add_pair` supplies by number.
std::vector<float> judge_in_batches(
    const models::NearMissJudge& network, std::size_t count,
    const std::function<void(std::size_t, models::FunctionPairs&)>& add_pair,
    const Context& context);

// Whether each case is a pair of copies.
std::vector<bool> judge(const std::vector<Case>& cases, const Context& context);

// The network's whole answer for one case.
models::Judgement explain(const Case& pair, const Context& context);

}  // namespace cognate::clones
