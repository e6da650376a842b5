#include "engine/buffer_comments.h"

#include "analysis/comments/describing/class_descriptions.h"
#include "analysis/comments/plan.h"
#include "analysis/comments/writing/insertion.h"
#include "analysis/workspace/disk.h"
#include "engine/nearby_files.h"
#include "support/error.h"

namespace cognate::engine {

BufferComments::BufferComments(BufferPtr buffer, Snapshot snapshot, Context context,
                               std::shared_ptr<comments::PrecedentCache> cache)
    : buffer_(std::move(buffer)),
      snapshot_(std::move(snapshot)),
      context_(std::move(context)),
      cache_(std::move(cache)) {}

bool BufferComments::is_of(const BufferPtr& buffer, const Snapshot& snapshot) const {
  return buffer == buffer_ && snapshot.index == snapshot_.index && snapshot.open == snapshot_.open;
}

// Twins come from the index, so the project needs only the file's own language.
workspace::Files BufferComments::files_with(const workspace::FilePtr& own) const {
  workspace::Files files{own};
  if (snapshot_.index == nullptr) return files;
  for (const workspace::FilePtr& file : snapshot_.index->files) {
    if (file->path == own->path || !same_family(file->tree.language, own->tree.language)) continue;
    files.push_back(snapshot_.present(file));
  }
  return files;
}

const comments::SymbolIndex& BufferComments::symbols() const {
  std::call_once(indexed_, [&] {
    comments::History::Opened opened;
    if (const auto first = snapshot_.first_opened.find(buffer_->path());
        first != snapshot_.first_opened.end()) {
      opened[first->first] = first->second->source().text();
    }
    symbols_.emplace(files_with(buffer_->file()), std::move(opened));
  });
  return *symbols_;
}

// From the nearest files alone, since an answer must not wait for a large workspace.
comments::Precedents BufferComments::precedents_in(const comments::SymbolIndex& symbols) const {
  constexpr std::size_t kMostFiles = 120;
  return {files_nearest(buffer_->path(), symbols.files(), kMostFiles), symbols, context_,
          cache_.get()};
}

comments::Words BufferComments::style_setting() const {
  if (snapshot_.index == nullptr) return {};
  for (const Root& root : snapshot_.index->roots) {
    if (workspace::lies_within(buffer_->path(), root.settings.root))
      return root.settings.comment_style;
  }
  return {};
}

std::optional<std::pair<comments::Prototype, syntax::Span>> BufferComments::prototype_at(
    std::uint32_t offset) const try {
  for (const comments::Subject& subject : symbols().outline(buffer_->file())) {
    if (subject.is_class && subject.name_span.begin <= offset && offset <= subject.name_span.end &&
        !symbols().methods_of(subject).empty())
      return std::pair(prototype_of(subject, symbols()), subject.name_span);
  }
  return std::nullopt;
} catch (const Error&) {
  return std::nullopt;
}

const clones::TwinIndex* BufferComments::twins() const {
  if (snapshot_.index == nullptr) return nullptr;
  const bool has_others =
      std::ranges::any_of(snapshot_.index->files, [&](const workspace::FilePtr& file) {
        return !same_family(file->tree.language, buffer_->dialect().language);
      });
  return has_others ? snapshot_.index->twins.get() : nullptr;
}

std::vector<BufferComments::Offer> BufferComments::offers_at(std::uint32_t cursor,
                                                             bool only_names) const try {
  std::vector<Offer> offers;
  const workspace::FilePtr file = buffer_->file();
  const syntax::Source& source = file->tree.source;
  const comments::Outline& outline = symbols().outline(file);
  const comments::Subject* subject = subject_at(outline, cursor);
  while (subject != nullptr) {
    const std::uint32_t line = source.line_of(subject->name_span.begin);
    if ((!only_names || line == cursor) && subject_at(outline, line) == subject &&
        !comments::plan_for({file, false, {line}}, symbols()).subjects.empty()) {
      offers.push_back({(subject->documented ? "Mend the comment of " : "Write a comment for ") +
                            std::string(subject->is_class ? "class " : "") + subject->name,
                        line});
    }
    subject =
        subject->is_class || subject->parent == syntax::kNone ? nullptr : &outline[subject->parent];
  }
  return offers;
} catch (const Error&) {
  return {};  // the review says why the file cannot be parsed
}

std::vector<BufferComments::Offer> BufferComments::offers_for_file() const try {
  // Which definitions of a long file are public takes seconds to tell, and a menu must not wait.
  constexpr std::ptrdiff_t kMostPlanned = 50;
  const workspace::FilePtr file = buffer_->file();
  if (std::ranges::count(symbols().outline(file), false, &comments::Subject::documented) <=
          kMostPlanned &&
      comments::plan_for({file, true}, symbols()).subjects.empty())
    return {};
  return {{"Write comments for this file"}};
} catch (const Error&) {
  return {};
}

workspace::Edits BufferComments::write(std::optional<std::uint32_t> line) const {
  comments::Request request{buffer_->file(), !line};
  if (line) request.lines = {*line};
  const comments::Precedents precedents = precedents_in(symbols());
  const auto writer = open_text_model(snapshot_.settings.server(), context_);
  const std::vector<comments::Comment> written =
      comments::Commenter{{symbols(), precedents, context_, writer.get()}, twins(), style_setting()}
          .comments_for(comments::plan_for(request, symbols()))
          .comments;
  if (written.empty())
    throw Error(
        "Cognate knows nothing of this file that its signatures do not say. Ask at a definition "
        "for a draft.");
  return comments::checked_edits(*request.file, written);
}

std::optional<comments::Completion> BufferComments::complete(const comments::Opening& opening,
                                                             bool fields) const {
  const workspace::FilePtr file =
      comments::without_opening(buffer_->path(), buffer_->dialect(), buffer_->source(), opening);
  const comments::SymbolIndex symbols(files_with(file));
  const comments::Precedents precedents = precedents_in(symbols);
  return comments::complete(file, opening, fields,
                            {{symbols, precedents, context_}, twins(), style_setting()});
}

}  // namespace cognate::engine
