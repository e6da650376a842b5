#include "training/twins/contests.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <random>
#include <span>

#include "analysis/parallel.h"
#include "analysis/twins/matching/term_overlap.h"
#include "support/error.h"
#include "training/twins/contest_problems.h"

namespace cognate::training {
namespace {

using syntax::Language;

constexpr int kPairsPerProblem = 25;

using Vector = std::vector<float>;
using Vectors = std::vector<Vector>;

float dot(const Vector& one, const Vector& other) {
  return std::transform_reduce(one.begin(), one.end(), other.begin(), 0.0F);
}

// Moves each unit vector to the mean of its nearest ones. Solutions that are unlike each other
// meet through others that resemble both. No label is used, but the whole split is.
Vectors among_neighbours(const Vectors& vectors, const Context& context) {
  constexpr std::size_t kNeighbours = 20;
  Vectors moved(vectors.size());
  for_each_index(vectors.size(), "finding neighbours", context, [&](std::size_t index) {
    std::vector<std::pair<float, std::size_t>> nearest(vectors.size());
    for (std::size_t other = 0; other < vectors.size(); ++other)
      nearest[other] = {dot(vectors[index], vectors[other]), other};
    const std::span kept = std::span(nearest).first(std::min(kNeighbours, nearest.size()));
    std::ranges::partial_sort(nearest, nearest.begin() + std::ssize(kept), std::greater());
    Vector sum(vectors[index].size());
    for (const auto& [cosine, other] : kept)
      std::ranges::transform(sum, vectors[other], sum.begin(), std::plus());
    const float length = std::max(std::sqrt(dot(sum, sum)), 1e-6F);
    for (float& value : sum) value /= length;
    moved[index] = std::move(sum);
  });
  return moved;
}

struct Pair {
  std::size_t left;
  std::size_t right;
  bool same_problem;
  std::string languages;
};

// One split's programs, and pairs of them.
class Trial {
 public:
  explicit Trial(const std::vector<workspace::Files>& problems) {
    std::map<Language, std::map<std::size_t, std::vector<std::size_t>>> by_language;
    for (std::size_t problem = 0; problem < problems.size(); ++problem) {
      for (const workspace::FilePtr& file : problems[problem]) {
        by_language[file->tree.language][problem].push_back(programs_.size());
        programs_.push_back(file);
      }
    }
    std::mt19937_64 random(1);
    const auto any_of = [&](const auto& values) -> const auto& {
      return *std::next(values.begin(), random() % values.size());
    };
    for (const auto& [first, first_problems] : by_language) {
      for (const auto& [second, second_problems] : by_language) {
        if (first >= second || second_problems.size() < 2) continue;
        const std::string languages =
            std::string(language_title(first)) + " and " + std::string(language_title(second));
        for (const auto& [problem, programs] : first_problems) {
          for (int drawn = 0; drawn < kPairsPerProblem && second_problems.contains(problem);) {
            const auto& other = any_of(second_problems);
            if (other.first == problem) continue;
            const std::size_t anchor = any_of(programs);
            pairs.push_back({anchor, any_of(second_problems.at(problem)), true, languages});
            pairs.push_back({anchor, any_of(other.second), false, languages});
            ++drawn;
          }
        }
      }
    }
    if (pairs.empty()) throw Error("the corpus has too few contest problems to score");
  }

  std::vector<float> lexical_scores(const Context& context) const {
    std::vector<clones::Profile> profiles(programs_.size());
    for_each_index(profiles.size(), "reading programs", context, [&](std::size_t index) {
      profiles[index] = clones::profile_of(programs_[index]->tree, 0);
    });
    const clones::TermFrequencies none;
    const clones::CandidateIndex candidate_index({clones::addresses_of(profiles)}, none, context);
    std::vector<float> scores(pairs.size());
    std::ranges::transform(pairs, scores.begin(), [&](const Pair& pair) {
      return clones::Overlap(candidate_index, pair.left, pair.right).lexical();
    });
    return scores;
  }

  Vectors encoded(const models::TreeEncoder& encoder, const Context& context) const {
    Vectors vectors(programs_.size());
    for_each_index(vectors.size(), "encoding", context, [&](std::size_t index) {
      models::Forest forest;
      append_program(programs_[index]->tree, forest);
      vectors[index] =
          encoder.embed(forest, {static_cast<std::uint32_t>(programs_[index]->tree.language)});
    });
    return vectors;
  }

  std::vector<float> cosines(const Vectors& vectors) const {
    std::vector<float> scores(pairs.size());
    std::ranges::transform(pairs, scores.begin(), [&](const Pair& pair) {
      return dot(vectors[pair.left], vectors[pair.right]);
    });
    return scores;
  }

  // Over every pair if `languages` is empty.
  double f1(const std::vector<float>& scores, float threshold,
            std::string_view languages = {}) const {
    double found = 0;
    double mistakes = 0;
    for (std::size_t index = 0; index < pairs.size(); ++index) {
      if (!languages.empty() && pairs[index].languages != languages) continue;
      const bool is_clone = scores[index] >= threshold;
      found += is_clone && pairs[index].same_problem ? 1 : 0;
      mistakes += is_clone != pairs[index].same_problem ? 1 : 0;
    }
    return 2 * found / std::max(1.0, (2 * found) + mistakes);
  }

  std::vector<Pair> pairs;

 private:
  workspace::Files programs_;
};

struct Scores {
  std::vector<float> tune;
  std::vector<float> test;

  Scores plus(const Scores& other, float weight) const {
    Scores sum = *this;
    const auto add = [&](float one, float two) { return ((1 - weight) * one) + (weight * two); };
    std::ranges::transform(tune, other.tune, sum.tune.begin(), add);
    std::ranges::transform(test, other.test, sum.test.begin(), add);
    return sum;
  }
};

PairScores judge(const Scores& scores, const Trial& tune, const Trial& test) {
  PairScores result;
  float best = 0;
  for (int step = 0; step < 400; ++step) {
    const float threshold = static_cast<float>(step) / 400;
    if (const double f1 = tune.f1(scores.tune, threshold); f1 > result.tuning_f1) {
      result.tuning_f1 = f1;
      best = threshold;
    }
  }
  result.f1 = test.f1(scores.test, best);
  for (const Pair& pair : test.pairs) {
    if (!result.f1_by_languages.contains(pair.languages))
      result.f1_by_languages[pair.languages] = test.f1(scores.test, best, pair.languages);
  }
  return result;
}

}  // namespace

models::TreeExamples make_contest_examples(const Corpus& corpus, const Context& context) {
  models::TreeExamples examples{.metadata = corpus.provenance()};
  for (const workspace::Files& programs : load_problems(corpus, Split::Train, context)) {
    for (const workspace::FilePtr& file : programs) {
      append_program(file->tree, examples.trees);
      examples.languages.push_back(static_cast<std::uint32_t>(file->tree.language));
    }
    examples.end_group(static_cast<std::uint32_t>(examples.topics.size()), 0);
  }
  return examples;
}

ContestReport evaluate_contests(const Corpus& corpus,
                                const std::vector<const models::TreeEncoder*>& encoders,
                                const Context& context) {
  const Trial tune(load_problems(corpus, Split::Tune, context));
  const std::vector<workspace::Files> problems = load_problems(corpus, Split::Test, context);
  const Trial test(problems);
  const Scores lexical{tune.lexical_scores(context), test.lexical_scores(context)};
  ContestReport report{problems.size(), test.pairs.size(), judge(lexical, tune, test)};
  const auto with_lexical = [&](const Scores& cosines) {
    PairScores best;
    for (const float weight : {0.2F, 0.4F, 0.6F}) {
      const PairScores fused = judge(cosines.plus(lexical, weight), tune, test);
      if (fused.tuning_f1 > best.tuning_f1) best = fused;
    }
    return best;
  };
  for (const models::TreeEncoder* encoder : encoders) {
    const Vectors tune_vectors = tune.encoded(*encoder, context);
    const Vectors test_vectors = test.encoded(*encoder, context);
    const Scores cosines{tune.cosines(tune_vectors), test.cosines(test_vectors)};
    const Scores joint{tune.cosines(among_neighbours(tune_vectors, context)),
                       test.cosines(among_neighbours(test_vectors, context))};
    report.encoders.push_back(
        {judge(cosines, tune, test), with_lexical(cosines), with_lexical(joint)});
  }
  return report;
}

}  // namespace cognate::training
