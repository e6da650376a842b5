#include "lsp/fix_requests.h"

#include <fmt/format.h>

#include "analysis/repair/repair.h"
#include "analysis/workspace/disk.h"
#include "lsp/features/actions.h"
#include "support/error.h"
#include "support/text.h"

namespace cognate::lsp {
namespace {

// A menu that takes longer may come while the user types elsewhere.
constexpr std::chrono::seconds kPromptAnswer{2};

bool can_be_mended(const engine::Buffer& buffer, std::uint32_t line) try {
  repair::check_target(*buffer.file(), line);
  return true;
} catch (const Error&) {
  return false;  // the line has no code, or the review says why the file cannot be parsed
}

}  // namespace

const engine::BufferPtr& FixRequests::buffer_for(const Argument& argument) {
  const Documents::Opened& opened = documents_.opened(argument.location.uri);
  if (opened.buffer == nullptr || !opened.in_sync ||
      argument.version.value_or(opened.buffer->version()) != opened.buffer->version()) {
    refuse_as_outdated();
  }
  return opened.buffer;
}

engine::BufferRepair FixRequests::job_for(const engine::BufferPtr& buffer,
                                          std::uint32_t line) const {
  engine::BufferRepair job{buffer, line, documents_.snapshot(),
                           environment_.value_or(Environment{})};
  for (const Folder& folder : editor_.folders) {
    if (workspace::lies_within(buffer->path(), folder.real)) job.folder = folder.real;
  }
  return job;
}

// An edit stops it, and so does the context.
void FixRequests::find(const std::string& uri, engine::BufferRepair job, Context context,
                       std::function<void(const Found&)> next) {
  const auto found = std::make_shared<Found>(job.buffer, job.line);
  const auto work = [found, job = std::move(job), patch_finder = patch_finder_,
                     context = std::move(context)](const std::stop_token& edited) {
    std::stop_source either;
    const auto stop = [&] { either.request_stop(); };
    const std::stop_callback on_edit(edited, stop);
    const std::stop_callback on_cancel(context.stop, stop);
    Context own = context;
    own.stop = either.get_token();
    try {
      const engine::RepairResults results = patch_finder->find_patches(job.job(), own);
      found->results = {results.patches, results.tried, results.passed_already,
                        results.remark.empty() ? results.compiler_warning : results.remark};
    } catch (const std::exception& error) {
      found->error = error.what();
    }
  };
  documents_.after_work(uri, Lane::Repairs, work, [this, found, next = std::move(next)] {
    std::erase_if(found_, [this](const auto& entry) {
      const auto* opened = documents_.find(entry.first.first);
      return opened == nullptr || opened->buffer != entry.second.buffer;
    });
    Found& kept = found_[{found->buffer->path(), found->line}];
    // What passed the tests took minutes to find, and may not have been seen yet.
    if (std::ranges::none_of(kept.results.patches, &repair::Patch::tested) ||
        std::ranges::any_of(found->results.patches, &repair::Patch::tested))
      kept = *found;
    next(*found);
  });
}

void FixRequests::list_actions(const ActionParams& params, std::vector<CodeAction> others,
                               const Reply<std::vector<CodeAction>>& reply) {
  const Documents::Opened& opened = documents_.opened(params.uri);
  const auto target = fix_target(params);
  if (target && !test_search_.expired()) {
    const char* title = "Stop trying patches against the tests";
    others.push_back({title, kQuickFix, Command{title, kStopTests}});
  }
  if (!target || opened.buffer == nullptr || !opened.in_sync)
    return reply.succeed(std::move(others));
  const engine::BufferPtr buffer = opened.buffer;
  const auto known = [=, this]() -> const Found* {
    const auto entry = found_.find({buffer->path(), target->line});
    return entry != found_.end() && entry->second.buffer == buffer ? &entry->second : nullptr;
  };
  const auto answer = [=, this] {
    std::vector<CodeAction> actions = others;
    const auto patches =
        known() != nullptr ? known()->results.patches : std::vector<repair::Patch>{};
    std::ranges::move(fix_actions(*target, patches, *buffer, editor_), std::back_inserter(actions));
    reply.succeed(std::move(actions));
  };
  const auto mendable = std::make_shared<bool>();
  documents_.after_work(
      params.uri, [=] { *mendable = can_be_mended(*buffer, target->line); },
      [=, this] {
        if (!*mendable) return reply.succeed(others);
        // The model runs only when the user asks about a marked line, never as the cursor moves.
        if (known() != nullptr || !target->diagnostic || params.trigger != ActionParams::kInvoked)
          return answer();
        find(params.uri, job_for(buffer, target->line), documents_.context(),
             [answer](const Found&) { answer(); });
      });
}

WorkspaceEdit FixRequests::resolve(const Argument& argument) {
  return editor_.edit(buffer_for(argument)->path(),
                      {{argument.location.range, argument.replacement.value_or("")}});
}

void FixRequests::suggest(const Argument& argument, bool run_tests) {
  engine::BufferRepair job = job_for(buffer_for(argument), argument.location.range.start.line + 1);
  if (run_tests) return search_with_tests(argument.location.uri, std::move(job));
  find(argument.location.uri, std::move(job), documents_.context(),
       [this, asked = Clock::now()](const Found& found) { offer(found, asked, false); });
}

void FixRequests::search_with_tests(const std::string& uri, engine::BufferRepair job) {
  job.run_tests = true;
  const std::string& command = job.snapshot.settings.test_command;
  if (command.empty()) throw Error("Set cognate.fix.testCommand in the editor to run tests.");
  if (!job.folder)
    throw Error("Tests run in a copy of a workspace folder, and this file is in none.");
  if (!environment_) {
    throw Error(
        "The daemon cannot see this editor's environment, which the tests need. Use a server of "
        "the editor's own.");
  }
  stop_tests();
  const auto search = std::make_shared<TestSearch>();
  test_search_ = search;
  search->bar = client_.progress_bar(
      {kTestsToken,
       fmt::format("Finding a fix for {}:{}", job.buffer->path().filename().string(), job.line),
       true});
  if (search->bar == nullptr)
    client_.tell(fmt::format("trying patches against `{}`. Editing this file stops it.", command));
  Context context = documents_.context();
  context.stop = search->task.token();
  context.on_progress = [&loop = loop_, ended = context.stop, bar = search->bar.get()](
                            std::string_view stage, std::size_t seconds, std::size_t budget) {
    if (bar == nullptr || (stage != "running the tests" && stage != "trying patches")) return;
    const std::string time = budget > 1 ? fmt::format(", {} of {} s", seconds, budget) : "";
    loop.post(ended, [bar, message = fmt::format("{}{}; an edit of the file stops it", stage,
                                                 time)] { bar->report(message); });
  };
  find(uri, std::move(job), context,
       [this, search, ended = context.stop, asked = Clock::now()](const Found& found) {
         if (!ended.stop_requested()) offer(found, asked, true);
       });
}

void FixRequests::stop_tests() {
  if (const auto search = std::exchange(test_search_, {}).lock()) *search = {};
}

void FixRequests::offer(const Found& found, Clock::time_point asked, bool tested) {
  const repair::TestResults& results = found.results;
  if (!found.error.empty()) return client_.warn(found.error);
  if (results.passed_already)
    return client_.tell("the tests already pass, so there is nothing to fix.");
  if (results.patches.empty())
    return client_.warn(fmt::format("found no patch for line {}. {}", found.line, results.remark));

  const engine::BufferPtr buffer = found.buffer;
  const syntax::Source& source = buffer->source();
  const std::string question =
      fmt::format("patches for line {} of {}, `{}`{}{}", found.line,
                  buffer->path().filename().string(), trim(source.text(source.line(found.line))),
                  results.remark.empty() ? "" : "; ", results.remark);
  const bool moved_on = last_activity_ > asked;
  // Many editors would open the menu at once, and take the next Enter for a choice.
  if (moved_on && !editor_.can.late_menus)
    return client_.tell(question + ". They wait among that line's code actions.");
  const bool late = tested || moved_on || Clock::now() - asked > kPromptAnswer;
  client_.ask(
      question, choices_of(results.patches, *buffer, editor_), late,
      [this, buffer, patches = results.patches](std::size_t chosen) {
        const auto* opened = documents_.find(buffer->path());
        if (opened == nullptr || opened->buffer != buffer || !opened->in_sync)
          return client_.tell("the code has changed since that patch was made, so it was dropped.");
        client_.apply("Apply a patch",
                      editor_.edit(*buffer, {patches[chosen].edit_in(buffer->source())}));
      });
}

}  // namespace cognate::lsp
