#include "training/comments/pairs.h"

#include <algorithm>
#include <set>

#include "analysis/comments/describing/english.h"
#include "analysis/parallel.h"
#include "support/text.h"

namespace cognate::training {
namespace {

constexpr std::size_t kLeastWords = 2;

std::vector<const Source*> sources_of(const Corpus& corpus, CommentSplit split) {
  const Role role = split == CommentSplit::Benchmark ? Role::Benchmark : Role::Train;
  std::vector<const Source*> sources = corpus.sources(role, Use::Documented);
  for (const Source* library : corpus.sources(role, Use::Library)) {
    if (std::ranges::count(sources, library->repository, &Source::repository) == 0) {
      sources.push_back(library);
    }
  }
  if (role == Role::Benchmark) return sources;
  std::erase_if(sources, [&](const Source* source) {
    return (source->use == Use::Documented && source->fold != 0) != (split == CommentSplit::Tune);
  });
  return sources;
}

// Some comments point elsewhere or leave a note, and describe nothing.
bool describes(std::string_view sentence) {
  const comments::Words words = comments::plain_words(sentence);
  return words.size() >= kLeastWords && !contains(sentence, "{@") &&
         !is_one_of(words[0], "todo fixme xxx see deprecated copyright nolint note");
}

}  // namespace

void each_documented_library(
    const Corpus& corpus, CommentSplit split, const Context& context,
    const std::function<void(const Source&, const std::vector<CommentPair>&)>& visit) {
  for (const Source* source : sources_of(corpus, split)) {
    workspace::Files files;
    for (const Port& port : corpus.ports_of(*source, context)) {
      std::ranges::copy(port.files, std::back_inserter(files));
    }
    const comments::SymbolIndex project(files);
    for_each_index(files.size(), source->repository, context,
                   [&](std::size_t index) { project.outline(files[index]); });
    std::vector<CommentPair> pairs;
    std::set<const comments::Subject*> described;
    for (const workspace::FilePtr& file : files) {
      for (const comments::Subject& subject : project.outline(file)) {
        if (subject.is_class || subject.has_error) continue;
        std::string sentence(comments::first_sentence(subject.prose().opening));
        if (!describes(sentence)) continue;
        const comments::Subject* definition = project.definition_of(subject);
        if (definition == nullptr || described.insert(definition).second) {
          pairs.push_back({&subject, definition, std::move(sentence)});
        }
      }
    }
    visit(*source, pairs);
  }
}

}  // namespace cognate::training
