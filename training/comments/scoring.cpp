#include "training/comments/scoring.h"

#include "analysis/comments/comments.h"
#include "analysis/parallel.h"

namespace cognate::training {
namespace {

// "Returns the NAME of this CLASS", without the name's `get`.
std::string sentence_by_template(const comments::Subject& function) {
  comments::Words name = comments::plain_words(function.name);
  const comments::Words owner = comments::plain_words(function.owner);
  if (name.size() > 1 && name[0] == "get") name.erase(name.begin());
  return "Returns the " + comments::joined(name) +
         (owner.empty() ? "" : " of this " + comments::joined(owner));
}

}  // namespace

std::vector<ScoredSentence> sum_up_libraries(const CommentTrial& trial,
                                             const comments::Judge& judge, const Context& context) {
  std::vector<ScoredSentence> scored;
  each_documented_library(trial.corpus, trial.split, context, [&](const Library& library) {
    const Stripped stripped(library, trial.divisor, context);
    const comments::SymbolIndex& project = stripped.project();
    const comments::Precedents precedents(project.files(), project, context);
    const comments::Commenter commenter{
        {project, precedents, context, nullptr, &trial.summarizer, &judge}};
    std::vector<CommentPair> pairs = library.functions;
    std::erase_if(pairs, [&](const CommentPair& pair) { return stripped.bare(pair) == nullptr; });
    const std::size_t first = scored.size();
    const std::size_t count = std::min(pairs.size(), trial.most);
    scored.resize(first + count);
    for_each_index(count, "summing up", context, [&](std::size_t index) {
      const CommentPair& pair = pairs[index * pairs.size() / count];
      const comments::Subject* subject = stripped.bare(pair);
      const comments::Description description =
          commenter.describe({&subject, 1}, {subject}, commenter.style_for(subject->file).mood)[0];
      const auto near =
          precedents.near(*subject, comments::CodeWords(*subject, project.definition_of(*subject)));
      scored[first + index] = {pair.function->place(),
                               pair.sentence,
                               description.source_of_summary,
                               {description.summary, sentence_by_template(*subject),
                                near.empty() ? "" : near[0].precedent->sentence}};
    });
  });
  return scored;
}

}  // namespace cognate::training
