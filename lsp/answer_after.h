// A request whose answer needs work that the loop's thread must not do.
#pragma once

#include <tbb/task_arena.h>

#include <future>

#include "lsp/protocol/reply.h"
#include "lsp/scheduler/documents.h"

namespace cognate::lsp {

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

}  // namespace cognate::lsp
