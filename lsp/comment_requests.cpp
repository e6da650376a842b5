#include "lsp/comment_requests.h"

#include "lsp/answer_after.h"
#include "lsp/features/actions.h"

namespace cognate::lsp {

std::shared_ptr<const engine::BufferComments> CommentRequests::comments_in(const std::string& uri) {
  const Documents::Opened& opened = documents_.opened(uri);
  if (opened.buffer == nullptr || !opened.in_sync) return nullptr;
  engine::Snapshot snapshot = documents_.snapshot();
  if (latest_ == nullptr || !latest_->is_of(opened.buffer, snapshot)) {
    latest_ = std::make_shared<const engine::BufferComments>(opened.buffer, std::move(snapshot),
                                                             documents_.context(), precedents_);
  }
  return latest_;
}

void CommentRequests::list_actions(const ActionParams& params, std::vector<CodeAction> others,
                                   const Reply<std::vector<CodeAction>>& reply) {
  const auto document = wants_comment_actions(params, editor_) ? comments_in(params.uri) : nullptr;
  if (document == nullptr) return reply.succeed(std::move(others));
  answer_after(
      documents_, params.uri, reply, [=] { return comment_offers(*document, params); },
      [this, document, others = std::move(others)](const std::vector<CommentOffer>& offers) {
        std::vector<CodeAction> actions = others;
        for (const auto& offer : offers)
          actions.push_back(comment_action(offer, document->buffer(), editor_));
        return actions;
      });
}

void CommentRequests::make_edit(const Argument& argument, const Reply<WorkspaceEdit>& reply) {
  const auto document = comments_in(argument.location.uri);
  if (document == nullptr || argument.version != document->buffer().version()) refuse_as_outdated();
  answer_after(
      documents_, argument.location.uri, reply,
      [=] { return document->write(offered_line(argument)); },
      [this, document](const auto& edits) { return editor_.edit(document->buffer(), edits); });
}

void CommentRequests::hover(const PositionParams& params,
                            const Reply<std::optional<Hover>>& reply) {
  const auto document = comments_in(params.uri);
  if (document == nullptr) return reply.succeed(std::nullopt);
  const std::uint32_t offset =
      offset_of(document->buffer().source(), params.position, editor_.encoding);
  answer_after(
      documents_, params.uri, reply, [document, offset] { return document->prototype_at(offset); },
      [this, document](const auto& found) -> std::optional<Hover> {
        if (!found) return std::nullopt;
        return prototype_hover(
            found->first, range_of(document->buffer().source(), found->second, editor_.encoding));
      });
}

void CommentRequests::complete(const PositionParams& params,
                               const Reply<std::vector<CompletionItem>>& reply) {
  const auto document = comments_in(params.uri);
  if (document == nullptr) return reply.succeed({});
  const engine::Buffer& buffer = document->buffer();
  const auto opening =
      comments::opening_at(buffer.source(), buffer.dialect().language,
                           offset_of(buffer.source(), params.position, editor_.encoding));
  if (!opening) return reply.succeed({});
  answer_after(
      documents_, params.uri, reply,
      [document, opening, fields = editor_.can.snippets] {
        return document->complete(*opening, fields);
      },
      [this, document, opening](const auto& completion) -> std::vector<CompletionItem> {
        if (!completion) return {};
        return {item_for(*completion, *opening, document->buffer(), editor_)};
      });
}

}  // namespace cognate::lsp
