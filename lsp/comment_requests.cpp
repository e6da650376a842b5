#include "lsp/comment_requests.h"

#include <tbb/task_arena.h>

#include <future>

#include "lsp/features/actions.h"

namespace cognate::lsp {
namespace {

// Answers with what `answer` makes, here, of what `work` finds on a worker.
template <typename Result, typename Work, typename Answer>
void answer_after(Documents& documents, const std::string& uri, const Reply<Result>& reply,
                  Work work, const Answer& answer) {
  const auto task =
      std::make_shared<std::packaged_task<std::invoke_result_t<Work>()>>(std::move(work));
  // TBB's own threads may be busy with a workspace.
  const auto run = [task] { tbb::task_arena(1).execute(*task); };
  documents.after_work(uri, run, [=, found = task->get_future().share()] {
    try {
      reply.succeed(answer(found.get()));
    } catch (const std::exception& error) {
      reply.fail(error);
    }
  });
}

}  // namespace

std::shared_ptr<const CommentDesk> CommentRequests::desk_for(const std::string& uri) {
  const Documents::Opened& opened = documents_.opened(uri);
  if (opened.buffer == nullptr || !opened.in_sync) return nullptr;
  Snapshot snapshot = documents_.snapshot();
  if (latest_ == nullptr || !latest_->is_of(opened.buffer, snapshot)) {
    latest_ = std::make_shared<const CommentDesk>(opened.buffer, std::move(snapshot),
                                                  documents_.context());
  }
  return latest_;
}

void CommentRequests::list_actions(const ActionParams& params, std::vector<CodeAction> others,
                                   const Reply<std::vector<CodeAction>>& reply) {
  const auto desk = wants_comment_actions(params, editor_) ? desk_for(params.uri) : nullptr;
  if (desk == nullptr) return reply.succeed(std::move(others));
  answer_after(
      documents_, params.uri, reply, [=] { return desk->offers(params); },
      [this, desk, others = std::move(others)](const std::vector<CommentDesk::Offer>& offers) {
        std::vector<CodeAction> actions = others;
        for (const auto& offer : offers)
          actions.push_back(comment_action(offer, desk->buffer(), editor_));
        return actions;
      });
}

void CommentRequests::make_edit(const Argument& argument, const Reply<WorkspaceEdit>& reply) {
  const auto desk = desk_for(argument.location.uri);
  if (desk == nullptr || argument.version != desk->buffer().version()) refuse_as_outdated();
  answer_after(
      documents_, argument.location.uri, reply, [=] { return desk->write(offered_line(argument)); },
      [this, desk](const auto& comments) { return edit_for(comments, desk->buffer(), editor_); });
}

void CommentRequests::complete(const PositionParams& params,
                               const Reply<std::vector<CompletionItem>>& reply) {
  const auto desk = desk_for(params.uri);
  if (desk == nullptr) return reply.succeed({});
  const Buffer& buffer = desk->buffer();
  const auto opening =
      comments::opening_at(buffer.source(), syntax::dialect_of(buffer.path())->language,
                           offset_of(buffer.source(), params.position, editor_.encoding));
  if (!opening) return reply.succeed({});
  answer_after(
      documents_, params.uri, reply,
      [desk, opening, fields = editor_.can.snippets] { return desk->complete(*opening, fields); },
      [this, desk, opening](const auto& completion) -> std::vector<CompletionItem> {
        if (!completion) return {};
        return {item_for(*completion, *opening, desk->buffer(), editor_)};
      });
}

}  // namespace cognate::lsp
