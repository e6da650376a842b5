#include "lsp/features/comments.h"
#include <algorithm>
#include "analysis/comments/writing/render.h"

namespace cognate::lsp {
namespace {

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

std::vector<CommentOffer> comment_offers(const engine::BufferComments& comments,
                                         const ActionParams& params) {
  const bool invoked = params.trigger == ActionParams::kInvoked;
  std::vector<CommentOffer> offers;
  // An editor that asks at every cursor move would otherwise show a light bulb on most lines.
  if (asks_for(params, kRewrite))
    offers = comments.offers_at(params.range.start.line + 1, !invoked);
  if (invoked && asks_for(params, kAddComments))
    std::ranges::move(comments.offers_for_file(), std::back_inserter(offers));
  return offers;
}

bool wants_comment_actions(const ActionParams& params, const Editor& editor) {
  return (editor.resolves_edits() || editor.can.apply_edit) &&
         (asks_for(params, kRewrite) || asks_for(params, kAddComments));
}

CodeAction comment_action(const CommentOffer& offer, const engine::Buffer& buffer,
                          const Editor& editor) {
  const Position start{offer.line.value_or(1) - 1};
  const Argument argument{.location = {editor.uri_of(buffer.path()), {start, start}},
                          .version = buffer.version(),
                          .comment = std::string(offer.line ? "line" : kFileScope)};
  CodeAction action{offer.title, std::string(offer.line ? kRewrite : kAddComments)};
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

Hover prototype_hover(comments::Prototype prototype, const Range& name) {
  constexpr std::array kMeanings{"its methods mostly read and set its fields",
                                 "its methods mostly work on it together with other objects",
                                 "its methods mostly work on other objects",
                                 "it has many methods of several kinds"};
  return {"plaintext",
          "Prototype: " + std::string(name_of(prototype)) + " (" +
              kMeanings.at(static_cast<std::size_t>(prototype)) + ")",
          name};
}

CompletionItem item_for(const comments::Completion& completion, const comments::Opening& opening,
                        const engine::Buffer& buffer, const Editor& editor) {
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
