#include "lsp/features/comments.h"

#include <algorithm>

#include "analysis/comments/chores.h"
#include "analysis/comments/edit.h"
#include "analysis/comments/render.h"
#include "models/files/error.h"

namespace cognate::lsp {
namespace {

using comments::Subject;

constexpr std::string_view kOneKind = "refactor.rewrite";
constexpr std::string_view kFileKind = "source.addComments";
constexpr std::string_view kFileScope = "file";

bool asks_for(const ActionParams& params, std::string_view kind) {
  return params.only.empty() || std::ranges::any_of(params.only, [&](const std::string& wanted) {
           return kind == wanted || kind.starts_with(wanted + ".");
         });
}

// With a numbered tab stop for each field. The user's `$` must not make another.
std::string as_snippet(std::string_view text) {
  std::string snippet;
  int stops = 0;
  bool in_field = false;
  for (const char c : text) {
    if (c == comments::kFieldBegin || c == comments::kFieldEnd) {
      in_field = c == comments::kFieldBegin;
      snippet += in_field ? "${" + std::to_string(++stops) + ":" : "}";
      continue;
    }
    if (c == '$' || c == '\\' || (c == '}' && in_field)) snippet += '\\';
    snippet += c;
  }
  return snippet;
}

}  // namespace

CommentDesk::CommentDesk(BufferPtr buffer, Snapshot snapshot, Context context)
    : buffer_(std::move(buffer)), snapshot_(std::move(snapshot)), context_(std::move(context)) {}

bool CommentDesk::is_of(const BufferPtr& buffer, const Snapshot& snapshot) const {
  return buffer == buffer_ && snapshot.index == snapshot_.index && snapshot.open == snapshot_.open;
}

// Twins come from the index, so the project needs only the file's own language.
workspace::Files CommentDesk::files_with(const workspace::FilePtr& own) const {
  workspace::Files files{own};
  if (snapshot_.index == nullptr) return files;
  for (const workspace::FilePtr& file : snapshot_.index->files) {
    if (file->path == own->path || !same_family(file->tree.language, own->tree.language)) continue;
    const auto open = snapshot_.open.find(file->path);
    const bool edited =
        open != snapshot_.open.end() && open->second->source().text() != file->tree.source.text();
    files.push_back(edited ? open->second->file() : file);
  }
  return files;
}

const comments::Project& CommentDesk::project() const {
  std::call_once(indexed_, [&] {
    comments::History::Opened opened;
    if (const auto first = snapshot_.first_opened.find(buffer_->path());
        first != snapshot_.first_opened.end()) {
      opened[first->first] = first->second->source().text();
    }
    project_.emplace(files_with(buffer_->file()), std::move(opened));
  });
  return *project_;
}

const clones::TwinIndex* CommentDesk::twins() const {
  if (snapshot_.index == nullptr) return nullptr;
  const bool has_others =
      std::ranges::any_of(snapshot_.index->files, [&](const workspace::FilePtr& file) {
        return !same_family(file->tree.language, syntax::dialect_of(buffer_->path())->language);
      });
  return has_others ? snapshot_.index->twins.get() : nullptr;
}

std::vector<CommentDesk::Offer> CommentDesk::offers(const ActionParams& params) const try {
  std::vector<Offer> offers;
  const workspace::FilePtr file = buffer_->file();
  const syntax::Source& source = file->tree.source;
  const comments::Outline& outline = project().outline(file);
  const bool invoked = params.trigger == ActionParams::kInvoked;
  const std::uint32_t cursor = params.range.start.line + 1;
  const Subject* subject = asks_for(params, kOneKind) ? subject_at(outline, cursor) : nullptr;
  while (subject != nullptr) {
    const std::uint32_t line = source.line_of(subject->name_span.begin);
    // An editor that asks at every cursor move would otherwise show a light bulb on most lines.
    if ((invoked || line == cursor) && subject_at(outline, line) == subject &&
        !comments::chores_for({file, false, {line}}, project()).subjects.empty()) {
      offers.push_back({(subject->documented ? "Mend the comment of " : "Write a comment for ") +
                            std::string(subject->is_class ? "class " : "") + subject->name,
                        line});
    }
    subject =
        subject->is_class || subject->parent == syntax::kNone ? nullptr : &outline[subject->parent];
  }
  if (invoked && asks_for(params, kFileKind) &&
      !comments::chores_for({file, true}, project()).subjects.empty()) {
    offers.push_back({"Write comments for this file"});
  }
  return offers;
} catch (const Error&) {
  return {};  // the review says why the file cannot be parsed
}

std::vector<comments::Comment> CommentDesk::write(std::optional<std::uint32_t> line) const {
  comments::Request request{buffer_->file(), !line};
  if (line) request.lines = {*line};
  std::vector<comments::Comment> written =
      comments::Commenter{project(), twins(), context_}.comments_for(
          comments::chores_for(request, project()).subjects);
  if (written.empty()) throw Error("Cognate has nothing sound to say of this code.");
  comments::with_comments(*request.file, written);  // throws if the edit would touch code
  return written;
}

std::optional<comments::Completion> CommentDesk::complete(const comments::Opening& opening,
                                                          bool fields) const {
  const workspace::FilePtr file =
      comments::without_opening(buffer_->path(), buffer_->source(), opening);
  const comments::Project project(files_with(file));
  return comments::complete(file, opening, fields, {project, twins(), context_});
}

bool wants_comment_actions(const ActionParams& params, const Editor& editor) {
  return (editor.resolves_edits() || editor.can.apply_edit) &&
         (asks_for(params, kOneKind) || asks_for(params, kFileKind));
}

CodeAction comment_action(const CommentDesk::Offer& offer, const Buffer& buffer,
                          const Editor& editor) {
  const Position start{offer.line.value_or(1) - 1};
  const Argument argument{.location = {editor.uri_of(buffer.path()), {start, start}},
                          .version = buffer.version(),
                          .comment = std::string(offer.line ? "line" : kFileScope)};
  CodeAction action{offer.title, std::string(offer.line ? kOneKind : kFileKind)};
  if (editor.resolves_edits()) {
    action.data = argument;
  } else {
    action.command = {offer.title, kComment, {argument}};
  }
  return action;
}

std::optional<std::uint32_t> offered_line(const Argument& argument) {
  if (argument.comment == kFileScope) return std::nullopt;
  return argument.location.range.start.line + 1;
}

WorkspaceEdit edit_for(const std::vector<comments::Comment>& comments, const Buffer& buffer,
                       const Editor& editor) {
  const syntax::Source& source = buffer.source();
  std::vector<TextEdit> edits;
  for (const comments::Comment& comment : comments) {
    const syntax::Span span{source.line(comment.line).begin,
                            source.line(comment.line + comment.replaced).begin};
    edits.push_back({range_of(source, span, editor.encoding), comment.text});
  }
  return editor.edit(buffer.path(), std::move(edits));
}

CompletionItem item_for(const comments::Completion& completion, const comments::Opening& opening,
                        const Buffer& buffer, const Editor& editor) {
  const syntax::Source& source = buffer.source();
  const std::uint32_t line = source.line_of(opening.span.begin);
  // Editors give a snippet the indentation and line ends of the place where it goes.
  const bool snippet = editor.can.snippets;
  const std::string_view indent =
      snippet ? "" : source.text({source.line(line).begin, opening.span.begin});
  std::string text = completion.lines.front();
  for (const std::string& each : std::span(completion.lines).subspan(1)) {
    text.append(snippet ? "\n" : comments::line_end_at(source, line + 1))
        .append(each.empty() ? "" : indent)
        .append(each);
  }
  return {
      .label = opening.mark + " " + completion.summary,
      .filter = std::string(source.text(opening.span)),
      .edit = {range_of(source, opening.span, editor.encoding), snippet ? as_snippet(text) : text},
      .format = snippet ? CompletionItem::kSnippet : CompletionItem::kPlain,
      .indentation = snippet ? CompletionItem::kAdjusted : CompletionItem::kAsIs};
}

}  // namespace cognate::lsp
