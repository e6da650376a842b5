#include "training/comments/examples.h"

#include <algorithm>
#include <cmath>
#include <unordered_map>
#include <unordered_set>
#include <utility>

#include "analysis/comments/learning/proposals.h"
#include "support/error.h"
#include "support/hash.h"
#include "training/comments/pairs.h"

namespace cognate::training {
namespace {

using comments::Words;
using comments::WordTree;

constexpr std::uint32_t kLeastCopiedNodes = 12;
constexpr int kMaxRepeats = 4;  // of one sentence in one repository
// Larger repositories count for less than their size, so that no one style takes over.
constexpr double kUsualRepository = 2500;

struct Example {
  WordTree tree;
  Words sentence;
  std::size_t repository = 0;
};

// 0 for a body so small that anyone might write it.
std::uint64_t fingerprint_of(const CommentPair& pair) {
  const comments::Subject* definition = pair.definition;
  if (definition == nullptr || definition->node == syntax::kNone ||
      definition->tree()[definition->node].size < kLeastCopiedNodes) {
    return 0;
  }
  return definition->tree().fingerprint(definition->node);
}

std::vector<Example> collect_examples(const Corpus& corpus, const Context& context) {
  std::unordered_set<std::uint64_t> seen;
  each_documented_library(corpus, CommentSplit::Benchmark, context, [&](const Library& library) {
    for (const CommentPair& pair : library.functions) seen.insert(fingerprint_of(pair));
  });
  std::vector<Example> collected;
  std::size_t repository = 0;
  each_documented_library(corpus, CommentSplit::Train, context, [&](const Library& library) {
    const comments::Precedents precedents(library.project.files(), library.project, context);
    std::unordered_map<std::string, int> repeats;
    for (const CommentPair& pair : library.functions) {
      Words words = comments::training_words(pair.sentence);
      const std::uint64_t fingerprint = fingerprint_of(pair);
      if (words.empty() || (fingerprint != 0 && !seen.insert(fingerprint).second) ||
          ++repeats[comments::joined(words)] > kMaxRepeats) {
        continue;
      }
      // A sentence without a verb teaches both moods.
      const auto mood = comments::mood_of(pair.sentence)
                            .value_or(static_cast<comments::Mood>(collected.size() % 2));
      // Half go without a hint, as in a project that has no comment yet.
      const comments::Function function{*pair.function, pair.definition};
      const comments::Hint hint =
          hash_combine(0, collected.size()) % 2 == 0
              ? comments::Hint()
              : comments::Proposer(function, library.project, precedents, mood).hint();
      collected.push_back({comments::word_tree_of(*pair.function, pair.definition, mood, hint),
                           std::move(words), repository});
    }
    ++repository;
  });
  return collected;
}

// The spoken words, the other known ones, then the rest. A word ranks by the square root of its
// count in each repository, summed, so that one project's jargon stays out.
Words ranked_words(const std::vector<Example>& collected) {
  struct Rank {
    double spoken = 0;
    double read = 0;
  };
  std::unordered_map<std::string, Rank> ranks;
  std::unordered_map<std::string, Rank> counts;
  for (const Example& example : collected) {
    for (const std::string& word : example.sentence) ++counts[word].spoken;
    for (const std::string& word : example.tree.words) ++counts[word].read;
    if (&example != &collected.back() && (&example + 1)->repository == example.repository) continue;
    for (const auto& [word, count] : std::exchange(counts, {})) {
      ranks[word].spoken += std::sqrt(count.spoken);
      ranks[word].read += std::sqrt(count.read);
    }
  }
  ranks.erase("");
  Words words{"", "?"};  // kNoWord and kUnknownWord
  ranks.erase(words.back());
  for (const auto& entry : ranks) words.push_back(entry.first);
  const auto sort_from = [&](std::size_t first, double Rank::* rank) {
    std::ranges::sort(words.begin() + std::min(first, words.size()), words.end(), {},
                      [&](const std::string& word) {
                        return std::pair(-(ranks[word].*rank), std::string_view(word));
                      });
  };
  sort_from(2, &Rank::spoken);
  sort_from(models::kSpokenWords, &Rank::read);
  return words;
}

}  // namespace

models::CommentExamples make_comment_examples(const Corpus& corpus, const Context& context) {
  std::vector<Example> collected = collect_examples(corpus, context);
  models::CommentExamples examples{.metadata = corpus.provenance()};
  examples.metadata["hints"] = "1";
  std::unordered_map<std::string, models::Token> numbers;
  for (const std::string& word : ranked_words(collected)) {
    numbers.emplace(word, numbers.size());
    std::ranges::copy(word + "\n", std::back_inserter(examples.spellings));
  }
  std::unordered_map<std::size_t, double> sizes;
  std::set<syntax::Language> seen;
  for (const Example& example : collected) {
    ++sizes[example.repository];
    seen.insert(example.tree.language());
  }
  const auto languages = ModelLanguages::record(seen, examples.metadata);
  for (auto& [tree, words, repository] : collected) {
    for (std::size_t at = 0; at < tree.nodes.size(); ++at)
      tree.nodes[at].word = numbers[tree.words[at]];
    models::Tokens sentence;
    for (const std::string& word : words) sentence.push_back(numbers[word]);
    const double weight = std::sqrt(std::min(1.0, kUsualRepository / sizes[repository]));
    examples.add(tree.nodes_for(languages), sentence, static_cast<float>(weight));
  }
  return examples;
}

}  // namespace cognate::training
