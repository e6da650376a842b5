#include "training/comments/pairs.h"

#include <algorithm>
#include <set>
#include "analysis/comments/learning/precedents.h"
#include "analysis/parallel.h"
#include "analysis/syntax/parser.h"
#include "support/hash.h"
#include "support/text.h"

namespace cognate::training {
namespace {

using comments::Subject;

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

std::string stripped_text(const workspace::FilePtr& file, const comments::SymbolIndex& project,
                          std::size_t divisor) {
  std::string text = divisor == 1 ? comments::without_comments(*file) : file->tree.source.text();
  for (const Subject& subject : project.outline(file)) {
    // A prototype goes with its definition.
    const Subject* definition = project.definition_of(subject);
    const Subject& drawn = definition != nullptr ? *definition : subject;
    const auto [begin, end] = subject.comment;
    if (end == 0 ||
        hash_combine(hash_text(drawn.file->path.filename().native()), drawn.span.begin) % divisor !=
            0)
      continue;
    std::replace_if(
        text.begin() + begin, text.begin() + end, [](char c) { return c != '\n' && c != '\r'; },
        ' ');
    // A docstring may be all that the function has.
    if (subject.traits().comments_in_body && end >= subject.span.end) text[begin] = '0';
  }
  return text;
}

}  // namespace

void each_documented_library(const Corpus& corpus, CommentSplit split, const Context& context,
                             const std::function<void(const Library&)>& visit) {
  for (const Source* source : sources_of(corpus, split)) {
    workspace::Files files;
    for (const Port& port : corpus.ports_of(*source, context)) {
      std::ranges::copy(port.files, std::back_inserter(files));
    }
    const comments::SymbolIndex project(files);
    for_each_index(files.size(), source->repository, context,
                   [&](std::size_t index) { project.outline(files[index]); });
    Library library{project};
    std::set<const Subject*> described;
    for (const workspace::FilePtr& file : files) {
      for (const Subject& subject : project.outline(file)) {
        if (subject.has_error) continue;
        std::string sentence(comments::first_sentence(subject.prose().opening));
        if (!comments::describes(sentence)) continue;
        const Subject* definition = project.definition_of(subject);
        if (definition == nullptr || described.insert(definition).second)
          (subject.is_class ? library.classes : library.functions)
              .push_back({&subject, definition, std::move(sentence)});
      }
    }
    visit(library);
  }
}

Stripped::Stripped(const Library& library, std::size_t divisor, const Context& context) {
  const workspace::Files& files = library.project.files();
  workspace::Files copies(files.size());
  for_each_index(files.size(), "removing comments", context, [&](std::size_t index) {
    const workspace::FilePtr& file = files[index];
    copies[index] = std::make_shared<const workspace::File>(
        file->path,
        syntax::parse(stripped_text(file, library.project, divisor), file->tree.dialect));
  });
  for (std::size_t index = 0; index < files.size(); ++index) copies_[files[index]] = copies[index];
  project_.emplace(std::move(copies));
}

const Subject* Stripped::bare(const CommentPair& pair) const {
  const comments::Outline& outline = project_->outline(copies_.at(pair.function->file));
  const auto found = std::ranges::find(outline, pair.function->name_span, &Subject::name_span);
  return found == outline.end() || found->comment.end != 0 ? nullptr : &*found;
}

}  // namespace cognate::training
