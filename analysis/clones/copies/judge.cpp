#include "analysis/clones/copies/judge.h"

#include <algorithm>
#include <cmath>

#include "analysis/parallel.h"
#include "analysis/weights.h"
#include "analysis/workspace/cache.h"
#include "models/files/library.h"
#include "support/hash.h"

namespace cognate::clones {
namespace {

using models::NearMissApi;

constexpr std::size_t kMostTokens = 24;
constexpr std::size_t kCasesPerBatch = 128;
// Evidence is centred on the doubtful range.
constexpr double kEvidenceCentre = 0.7;
constexpr double kEvidenceScale = 5;
constexpr std::string_view kCacheKind = "near-miss";

const models::TensorFile& weights() {
  static const models::TensorFile file = built_in_weights(NearMissApi::kContent);
  return file;
}

// Names and literals are only classes; operators stay.
void encode(const Passage& passage, models::FunctionPairs& pairs) {
  const syntax::Tree& tree = passage.outline->tree();
  std::vector<Token> tokens;
  for (std::uint32_t at = 0; at < std::min(passage.size(), kMostJudgedStatements); ++at) {
    passage.outline->read_tokens(passage.begin + at, tokens);
    tokens.resize(std::min(tokens.size(), kMostTokens));
    for (const Token& token : tokens) {
      const std::uint64_t value = token.word == Word::None ? tree.value_hash(token.node) : 0;
      pairs.tokens.push_back(static_cast<std::uint32_t>(
          hash_combine(hash_text(kind_name(tree[token.node].kind)), value)));
    }
    pairs.statement_starts.push_back(static_cast<std::uint32_t>(pairs.tokens.size()));
  }
  pairs.function_starts.push_back(static_cast<std::uint32_t>(pairs.statement_starts.size() - 1));
}

}  // namespace

void encode(const Case& pair, models::FunctionPairs& pairs) {
  encode(pair.left, pairs);
  encode(pair.right, pairs);
  const auto [lighter, heavier] =
      std::minmax({pair.left.weight() + 1.0, pair.right.weight() + 1.0});
  const Likeness& likeness = pair.likeness;
  const std::array<double, models::FunctionPairs::kEvidence> evidence = {
      likeness.similarity,   likeness.same_shape,
      likeness.same_text,    likeness.same_words,
      likeness.consistent,   lighter / heavier,
      std::log(heavier) / 6, pair.left[0].text == pair.right[0].text ? 0.8 : 0.6};
  for (const double value : evidence)
    pairs.evidence.push_back(static_cast<float>((value - kEvidenceCentre) * kEvidenceScale));
}

double similarity_in(const models::FunctionPairs& pairs, std::size_t pair) {
  return (pairs.evidence[pair * models::FunctionPairs::kEvidence] / kEvidenceScale) +
         kEvidenceCentre;
}

std::uint64_t judge_identity() { return hash_text(weights().setting("checksum")); }

const models::NearMissJudge& near_miss_judge(const Context& context) {
  static const auto loaded = models::load_api<NearMissApi>().load(weights(), context.device);
  return *loaded;
}

std::vector<float> judge_in_batches(
    const models::NearMissJudge& network, std::size_t count,
    const std::function<void(std::size_t, models::FunctionPairs&)>& add_pair,
    const Context& context) {
  std::vector<float> probabilities(count);
  for_each_batch(count, kCasesPerBatch, "Judging", context,
                 [&](std::size_t first, std::size_t size) {
                   models::FunctionPairs pairs;
                   for (std::size_t at = first; at < first + size; ++at) add_pair(at, pairs);
                   std::ranges::copy(network.judge(pairs).probabilities, &probabilities[first]);
                 });
  return probabilities;
}

std::vector<bool> judge(const std::vector<Case>& cases, const Context& context) {
  std::vector<bool> accepted(cases.size());
  std::vector<std::size_t> open;
  std::vector<std::uint64_t> keys(cases.size());
  for (std::size_t at = 0; at < cases.size(); ++at) {
    if (context.cache != nullptr) {
      keys[at] = hash_combine(judge_identity(), cases[at].content);
      if (const auto answer = context.cache->get(kCacheKind, keys[at])) {
        accepted[at] = *answer == "yes";
        continue;
      }
    }
    open.push_back(at);
  }

  if (open.empty()) return accepted;
  const std::vector<float> probabilities = judge_in_batches(
      near_miss_judge(context), open.size(),
      [&](std::size_t at, models::FunctionPairs& batch) { encode(cases[open[at]], batch); },
      context);
  for (std::size_t at = 0; at < open.size(); ++at) {
    const bool copies = probabilities[at] >= kLikelyCopy;
    accepted[open[at]] = copies;
    if (context.cache != nullptr)
      context.cache->put(kCacheKind, keys[open[at]], copies ? "yes" : "no");
  }
  return accepted;
}

models::Judgement explain(const Case& pair, const Context& context) {
  models::FunctionPairs pairs;
  encode(pair, pairs);
  return near_miss_judge(context).judge(pairs);
}

}  // namespace cognate::clones
