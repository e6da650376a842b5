#include "training/comments/judging.h"

#include <algorithm>
#include "analysis/comments/describing/bleu.h"
#include "analysis/comments/learning/proposals.h"
#include "analysis/parallel.h"
#include "models/files/library.h"
#include "support/text.h"

namespace cognate::training {
namespace {

using comments::Proposal;
using comments::Tag;
using comments::Words;

constexpr double kLeastOverlap = 0.4;
constexpr double kNoise = 0.05;

// It is borne out if it runs much like the author's sentence, and has no word that neither the
// author's whole comment nor the signature has.
void add_labelled(std::vector<Proposal> proposals, std::string_view reference,
                  const comments::CodeWords::Roots& known, std::vector<Proposal>& labelled) {
  const Words wanted = comments::plain_words(reference);
  const auto roots = [](Words words) {
    std::ranges::transform(words, words.begin(), comments::root_of);
    return words;
  };
  for (Proposal& proposal : proposals) {
    const Words words = comments::plain_words(proposal.text);
    proposal.agreement = static_cast<float>(comments::smoothed_bleu(words, wanted));
    proposal.truth = static_cast<float>(
        comments::rouge_l(roots(words), roots(wanted)) >= kLeastOverlap &&
        std::ranges::all_of(comments::content_of(proposal.text),
                            [&](const std::string& root) { return known.contains(root); }));
    labelled.push_back(std::move(proposal));
  }
}

// With a word of its own name swapped for one of a neighbour's, as `min` for `max`; else nothing.
std::string corrupted(const std::string& sentence, const comments::Proposer& proposer) {
  for (const comments::Neighbour& neighbour : proposer.neighbours()) {
    for (const std::string& wrong : comments::plain_words(neighbour.precedent->subject.name)) {
      if (comments::is_filler(wrong) || proposer.words().all.contains(comments::root_of(wrong)))
        continue;
      for (const std::string& word : proposer.words().name) {
        if (const std::size_t at = sentence.find(" " + word);
            at != std::string::npos && !comments::is_filler(word))
          return std::string(sentence).replace(at + 1, word.size(), wrong);
      }
      return {};
    }
  }
  return {};
}

std::vector<Proposal> labelled_for(const CommentPair& pair, comments::Proposer& proposer,
                                   const comments::Summarizer* summarizer) {
  const comments::Subject& original = *pair.function;
  comments::CodeWords::Roots known = proposer.words().signature;
  for (std::string& root : comments::content_of(original.tree().source.text(original.comment)))
    known.insert(std::move(root));

  std::vector<Proposal> summaries = proposer.summaries();
  if (auto proposal = summarizer == nullptr ? std::nullopt : proposer.by_network(*summarizer))
    summaries.push_back(std::move(*proposal));
  if (!original.is_class && !proposer.neighbours().empty() && comments::mood_of(pair.sentence)) {
    // As many real ones as wrong ones, so that a stranger starts from even odds.
    const std::string wrong =
        original.name_span.begin % 2 == 0 ? corrupted(pair.sentence, proposer) : "";
    summaries.push_back(proposer.of_stranger(pair.sentence));
    summaries.push_back(
        proposer.of_stranger(wrong.empty() ? proposer.neighbours()[0].precedent->sentence : wrong));
  }
  std::vector<Proposal> labelled;
  add_labelled(std::move(summaries), pair.sentence, known, labelled);
  for (const Tag& tag : original.prose().tags) {
    if ((tag.kind == Tag::Kind::Parameter || tag.kind == Tag::Kind::Result ||
         tag.kind == Tag::Kind::Thrown) &&
        !tag.text.empty() && !original.is_class)
      add_labelled(proposer.tags(tag.kind, tag.name), comments::first_sentence(tag.text), known,
                   labelled);
  }
  return labelled;
}

}  // namespace

std::vector<Proposal> labelled_proposals(const Corpus& corpus, CommentSplit split,
                                         const comments::Summarizer& summarizer, std::size_t most,
                                         const Context& context) {
  std::vector<Proposal> labelled;
  each_documented_library(corpus, split, context, [&](const Library& library) {
    const bool is_unseen = split != CommentSplit::Train;
    for (const std::size_t divisor :
         is_unseen ? std::vector<std::size_t>{1, 2, 5} : std::vector<std::size_t>{2}) {
      const Stripped stripped(library, divisor, context);
      const comments::SymbolIndex& project = stripped.project();
      const comments::Precedents precedents(project.files(), project, context);
      std::vector<CommentPair> pairs = library.functions;
      std::ranges::copy(library.classes, std::back_inserter(pairs));
      std::erase_if(pairs, [&](const CommentPair& pair) { return stripped.bare(pair) == nullptr; });
      std::vector<std::vector<Proposal>> found(
          std::min(pairs.size(), divisor == 1 ? most / 3 : most));
      for_each_index(found.size(), "proposing", context, [&](std::size_t index) {
        const CommentPair& pair = pairs[index * pairs.size() / found.size()];
        const comments::Subject& subject = *stripped.bare(pair);
        const comments::Function function =
            subject.is_class ? comments::Function{subject, &subject, {}}
                             : comments::Function{subject, project.definition_of(subject)};
        comments::Proposer proposer(
            function, project, precedents,
            precedents.style_for(project.outline(subject.file), subject.language(), {}).mood);
        found[index] = labelled_for(pair, proposer, is_unseen ? &summarizer : nullptr);
      });
      for (std::vector<Proposal>& each : found)
        std::ranges::move(each, std::back_inserter(labelled));
    }
  });
  return labelled;
}

models::TensorFile train_judge(const std::vector<Proposal>& proposals,
                               const models::TrainingPlan& plan) {
  models::TensorFile weights(comments::Judge::kContent);
  for (const auto& [prefix, label] : {std::pair(comments::Judge::kAgreement, &Proposal::agreement),
                                      std::pair(comments::Judge::kTruth, &Proposal::truth)}) {
    models::ScorerExamples examples{.columns = comments::Evidence().size(), .noise = kNoise};
    for (const Proposal& proposal : proposals) {
      examples.rows.insert(examples.rows.end(), proposal.evidence.begin(), proposal.evidence.end());
      examples.labels.push_back(proposal.*label);
      // Neighbours' sentences are many times as many as the rest.
      examples.weights.push_back(proposal.evidence.of(comments::Clue::ByPrecedent) > 0 ? 1 : 4);
    }
    models::load_api<models::ScorerApi>().train(examples, plan, prefix, weights);
  }
  return weights;
}

}  // namespace cognate::training
