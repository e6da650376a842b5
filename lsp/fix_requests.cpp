#include "lsp/fix_requests.h"

#include <fmt/format.h>

#include "analysis/text.h"
#include "analysis/workspace/disk.h"
#include "lsp/features/actions.h"
#include "models/files/error.h"

namespace cognate::lsp {
namespace {

bool is_in_function(const Buffer& buffer, std::uint32_t line) try {
  return buffer.file()->tree.function_at_line(line) != syntax::kNone;
} catch (const Error&) {
  return false;  // the review says why the file cannot be parsed
}

}  // namespace

const BufferPtr& FixRequests::buffer_for(const Argument& argument) {
  const Documents::Opened& opened = documents_.opened(argument.location.uri);
  if (opened.buffer == nullptr || !opened.in_sync ||
      argument.version.value_or(opened.buffer->version()) != opened.buffer->version()) {
    refuse_as_outdated();
  }
  return opened.buffer;
}

void FixRequests::find(const std::string& uri, RepairJob job, std::function<void()> next) {
  const auto found = std::make_shared<Found>(job.buffer, job.line);
  const auto work = [found, job = std::move(job), workshop = workshop_,
                     context = documents_.context()](const std::stop_token& stop) {
    Context own = context;
    own.stop = stop;
    try {
      found->results = workshop->find_patches(job, own);
    } catch (const std::exception& error) {
      found->error = error.what();
    }
  };
  documents_.after_work(uri, Lane::Repairs, work, [this, found, next = std::move(next)] {
    latest_ = std::move(*found);
    next();
  });
}

void FixRequests::list_actions(const ActionParams& params, std::vector<CodeAction> others,
                               const Reply<std::vector<CodeAction>>& reply) {
  const Documents::Opened& opened = documents_.opened(params.uri);
  const auto target = fix_target(params);
  if (!target || opened.buffer == nullptr || !opened.in_sync)
    return reply.succeed(std::move(others));
  const BufferPtr buffer = opened.buffer;
  const auto is_known = [=, this] {
    return latest_.buffer == buffer && latest_.line == target->line;
  };
  const auto answer = [=, this] {
    std::vector<CodeAction> actions = others;
    const auto patches = is_known() ? latest_.results.patches : std::vector<repair::Patch>{};
    std::ranges::move(fix_actions(*target, patches, *buffer, editor_), std::back_inserter(actions));
    reply.succeed(std::move(actions));
  };
  const auto inside = std::make_shared<bool>();
  documents_.after_work(
      params.uri, [=] { *inside = is_in_function(*buffer, target->line); },
      [=, this] {
        if (!*inside) return reply.succeed(others);
        // The model runs only when the user asks about a marked line, never as the cursor moves.
        if (is_known() || !target->diagnostic || params.trigger != ActionParams::kInvoked)
          return answer();
        find(params.uri, {buffer, target->line, documents_.snapshot()}, answer);
      });
}

WorkspaceEdit FixRequests::resolve(const Argument& argument) {
  return editor_.edit(buffer_for(argument)->path(),
                      {{argument.location.range, argument.replacement.value_or("")}});
}

void FixRequests::suggest(const Argument& argument, bool run_tests) {
  RepairJob job{buffer_for(argument), argument.location.range.start.line + 1,
                documents_.snapshot()};
  if (run_tests) {
    const std::string& command = job.snapshot.settings.test_command;
    for (const Folder& folder : editor_.folders) {
      if (workspace::lies_within(job.buffer->path(), folder.real)) job.test_folder = folder.real;
    }
    if (command.empty()) throw Error("Set cognate.fix.testCommand in the editor to run tests.");
    if (!job.test_folder)
      throw Error("Tests run in a copy of a workspace folder, and this file is in none.");
    client_.tell(fmt::format("trying patches against `{}`. Editing this file stops it.", command));
  }
  find(argument.location.uri, std::move(job), [this] { offer_latest(); });
}

void FixRequests::offer_latest() {
  const repair::TestResults& results = latest_.results;
  if (!latest_.error.empty()) return client_.tell(latest_.error);
  if (results.passed_already)
    return client_.tell("the tests already pass, so there is nothing to fix.");
  if (results.patches.empty())
    return client_.tell(
        fmt::format("found no patch for line {}. {}", latest_.line, results.remark));

  const BufferPtr buffer = latest_.buffer;
  std::vector<std::string> titles;
  titles.reserve(results.patches.size());
  for (const repair::Patch& patch : results.patches) titles.push_back(title_of(patch, *buffer));
  const syntax::Source& source = buffer->source();
  const std::string question = fmt::format("patches for line {}, `{}`{}{}", latest_.line,
                                           trim(source.text(source.line(latest_.line))),
                                           results.remark.empty() ? "" : "; ", results.remark);
  client_.ask(question, titles, [this, buffer, patches = results.patches](std::size_t chosen) {
    const auto* opened = documents_.find(buffer->path());
    if (opened == nullptr || opened->buffer != buffer || !opened->in_sync)
      return client_.tell("the code has changed since that patch was made, so it was dropped.");
    client_.apply("Apply a patch", edit_for(patches[chosen], *buffer, editor_));
  });
}

}  // namespace cognate::lsp
