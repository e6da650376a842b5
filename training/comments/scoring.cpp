#include "training/comments/scoring.h"

#include <algorithm>

#include "analysis/comments/describing/function_descriptions.h"
#include "analysis/comments/reading/style.h"
#include "analysis/parallel.h"
#include "training/comments/baselines.h"

namespace cognate::training {
namespace {

// Adds a sentence for each of `count` things, or for `most` of them.
template <typename Fill>
void add_sample(std::size_t count, std::size_t most, const Context& context,
                std::vector<ScoredSentence>& scored, Fill fill) {
  const std::size_t first = scored.size();
  const std::size_t size = std::min(count, most);
  scored.resize(first + size);
  for_each_index(size, "summing up", context,
                 [&](std::size_t index) { fill(index * count / size, scored[first + index]); });
}

}  // namespace

std::vector<ScoredSentence> sum_up_libraries(const CommentTrial& trial, CommentSplit split,
                                             const Context& context) {
  const auto examples = models::CommentExamples::read(trial.corpus.examples("comments"));
  const Retriever retriever(examples);
  std::vector<ScoredSentence> scored;
  each_documented_library(trial.corpus, split, context, [&](const Source&, const auto& pairs) {
    add_sample(
        pairs.size(), trial.most, context, scored, [&](std::size_t index, ScoredSentence& row) {
          const auto& [function, definition, reference] = pairs[index];
          const comments::Mood mood = comments::style_of({}, function->language()).mood;
          const auto description =
              comments::sum_up({*function, definition}, mood, context.device, &trial.summarizer);
          const comments::WordTree tree = word_tree_of(*function, definition, mood);
          row = {function->place(),
                 reference,
                 description.source_of_summary == comments::SummarySource::Rule,
                 {description.summary, sentence_by_template(tree), retriever.sentence_for(tree)}};
        });
  });
  return scored;
}

std::vector<ScoredSentence> sum_up_random_fifth(const CommentTrial& trial, const Context& context) {
  auto examples = models::CommentExamples::read(trial.corpus.examples("comments"));
  const ExampleReader reader(examples);
  std::vector<std::size_t> kept_aside;
  for (std::size_t example = 0; example < examples.size(); ++example) {
    if (!is_in_random_fifth(example)) continue;
    examples.weights[example] = 0;
    // Constructors, which have no name of their own, are a rule's business.
    const comments::WordTree tree = reader.tree(example);
    if (language_name(tree.language()) == "java" &&
        !tree.words_of_kind(models::WordNode::kOwnName).empty())
      kept_aside.push_back(example);
  }
  const Retriever retriever(examples);
  std::vector<ScoredSentence> scored;
  add_sample(
      kept_aside.size(), trial.most, context, scored, [&](std::size_t index, ScoredSentence& row) {
        comments::WordTree tree = reader.tree(kept_aside[index]);
        row = {.place = {.language = tree.language()},
               .reference = reader.sentence(kept_aside[index], tree.mood())};
        tree.set_mood(comments::style_of({}, tree.language()).mood);
        const bool has_result = std::ranges::count(tree.words, "void") == 0;
        row.sentences = {
            comments::sentence_from(trial.summarizer.summarize(tree, has_result), tree.mood()),
            sentence_by_template(tree), retriever.sentence_for(tree)};
      });
  return scored;
}

}  // namespace cognate::training
