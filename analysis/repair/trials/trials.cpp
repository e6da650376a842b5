#include "analysis/repair/trials/trials.h"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <tbb/global_control.h>

#include <algorithm>
#include <future>
#include <map>
#include <mutex>

#include "analysis/syntax/characters.h"
#include "analysis/workspace/disk.h"
#include "support/error.h"
#include "support/text.h"

namespace cognate::repair {
namespace {

namespace fs = std::filesystem;
using Clock = std::chrono::steady_clock;

// After the first patch that passes, this many more are tried.
constexpr std::size_t kTriesAfterAPass = 8;
// Passing may take much longer than failing. So this share of the time goes to running those that
// ran out of it again, each time for that much longer.
constexpr double kRetryShare = 0.3;
constexpr double kRetryGrowth = 4;
// A wider round takes about this many times as long to find.
constexpr double kRoundGrowth = 4;
constexpr double kFirstRunShare = 1.0 / 8;
constexpr std::string_view kNonsense = ")]} this is not code ({[\n";

// Without the sandbox's path, and without numbers such as times.
std::string gist_of(const Outcome& outcome, const Sandbox& sandbox) {
  std::string text = outcome.output;
  const std::string folder = sandbox.scratch();
  for (std::size_t at = 0; (at = text.find(folder, at)) != std::string::npos;)
    text.erase(at, folder.size());
  std::erase_if(text, syntax::is_digit);
  return std::to_string(outcome.status.value_or(-1)) + text;
}

// For a message of one line.
std::string ending_of(const Outcome& outcome) {
  constexpr std::size_t kShownBytes = 300;
  const std::string_view output = trim(outcome.output);
  if (output.empty()) return "(no output)";
  const std::string ending =
      valid_utf8(output.substr(output.size() - std::min(output.size(), kShownBytes)));
  return fmt::format("{}{}", output.size() > kShownBytes ? "..." : "",
                     fmt::join(split(ending, "\r\n"), " "));
}

// How long to wait for a run like one that took this long.
Seconds allowance_for(Seconds took) { return (took * 2.5) + Seconds(0.5); }

class Trials {
 public:
  Trials(const TestPlan& plan, workspace::FilePtr file, Context context)
      : plan_(plan),
        file_(std::move(file)),
        context_(std::move(context)),
        sandbox_plan_(plan.command, file_->path, context_.stop),
        saved_(fs::exists(file_->path) ? workspace::read_bytes(file_->path) : ""),
        deadline_(Clock::now() + std::chrono::duration_cast<Clock::duration>(plan.budget)),
        patience_(plan.timeout.value_or(plan.budget * kFirstRunShare)),
        sandboxes_(
            tbb::global_control::active_value(tbb::global_control::max_allowed_parallelism)) {}

  // Runs the tests on the file as it is, and on nonsense in its place. Returns the first's outcome.
  Outcome prepare() {
    context_.advance("running the tests", 0, 1);
    std::unique_ptr<Sandbox> nonsense;
    auto second =
        std::async(sandboxes_.size() > 1 ? std::launch::async : std::launch::deferred, [&] {
          nonsense = new_sandbox();
          return run(*nonsense, syntax::encode_like(saved_, kNonsense), patience_);
        });
    sandboxes_[0] = new_sandbox();
    Outcome first = run(*sandboxes_[0], bytes_with({}), patience_, file_->path);
    if (is_one_of(std::to_string(first.status.value_or(0)), "126 127"))
      throw Error("the test command cannot start: " + ending_of(first));
    if (first.passed()) return first;
    if (first.missed_file) refuse_as_unseen(first);
    usual_changes_ = sandboxes_[0]->changed_files();
    const Outcome broken = second.get();
    if (broken.passed()) refuse_as_unreliable();
    same_when_broken_ =
        gist_of(first, *sandboxes_[0]) == gist_of(broken, *nonsense) && !trim(first.output).empty();
    for (const Outcome* outcome : {&broken, static_cast<const Outcome*>(&first)}) note(*outcome);
    return first;
  }

  TestResults try_all(PatchSearch& search) {
    for (Seconds finding{};
         passed_.empty() && Clock::now() + (finding * kRoundGrowth) < deadline_;) {
      const auto start = Clock::now();
      if (!search.widen()) break;
      finding = Clock::now() - start;
      side_by_side([&] { return next_trial(search); });
    }
    if (passed_.empty()) search.prolong();
    side_by_side([&] { return next_trial(search); });
    side_by_side([&] { return next_retry(); });
    TestResults results{.tried = tried_};
    for (auto& [rank, patch] : passed_) {
      if (rank <= passed_.begin()->first + kTriesAfterAPass)
        results.patches.push_back(std::move(patch));
    }
    if (!results.patches.empty()) {
      // The patch is what made the tests pass only if they still fail without it.
      if (run(*new_sandbox(), bytes_with({}), allowance_for(longest_pass_)).passed())
        refuse_as_unreliable();
      return results;
    }
    if (sandbox_plan_.isolation == Isolation::Landlock)
      results.remark = "On this system, tests can write only to the project and to $TMPDIR.";
    if (Clock::now() + Seconds(0.1) >= deadline_) results.remark = "The time ran out.";
    if (!longest_) results.remark = "No run of the tests finished in time.";
    if (same_when_broken_)
      results.remark =
          "The tests may not see the copy: breaking it changes nothing that they print.";
    return results;
  }

 private:
  struct Trial {
    std::size_t rank;
    Patch patch;
    Seconds timeout;
  };

  [[noreturn]] void refuse_as_unseen(const Outcome& outcome) const {
    const std::string name = workspace::display_path(file_->path);
    if (!outcome.status)
      throw Error(fmt::format("the tests did not reach {} within {:.0f} s; raise --timeout", name,
                              patience_.count()));
    const std::string advice =
        sandbox_plan_.isolation == Isolation::Mounts
            ? "They must build it, and not through a daemon that already runs"
            : fmt::format("They must build and read it by a relative path{}",
                          sandbox_plan_.no_mounts.empty()
                              ? ""
                              : ", since this system denies " + sandbox_plan_.no_mounts);
    throw Error(
        fmt::format("the tests do not see the copy of {}: they never opened it, and said: {}. {}",
                    name, ending_of(outcome), advice));
  }

  [[noreturn]] void refuse_as_unreliable() const {
    throw Error(fmt::format(
        "the tests also passed without a patch to {}, so a pass proves nothing. They are flaky, or "
        "need a longer --timeout",
        workspace::display_path(file_->path)));
  }

  std::optional<Trial> next_trial(PatchSearch& search) {
    if (!passed_.empty() && tried_ > passed_.begin()->first + kTriesAfterAPass) return std::nullopt;
    if (retried_ < spent_ * kRetryShare) {
      if (auto retry = next_retry()) return retry;
    }
    auto patch = search.next();
    if (!patch) return std::nullopt;
    const Seconds usual = longest_ ? allowance_for(*longest_) : patience_;
    return Trial{tried_++, std::move(*patch), plan_.timeout.value_or(usual)};
  }

  std::optional<Trial> next_retry() {
    if (late_.empty() || !passed_.empty()) return std::nullopt;
    Trial trial = std::move(late_.extract(late_.begin()).mapped());
    retried_ += trial.timeout = std::min(trial.timeout * kRetryGrowth, patience_);
    return trial;
  }

  std::unique_ptr<Sandbox> new_sandbox() const {
    auto sandbox = std::make_unique<Sandbox>(sandbox_plan_, context_.stop);
    for (const auto& [path, text] : plan_.unsaved) {
      if (!workspace::lies_within(fs::weakly_canonical(path), sandbox_plan_.root)) continue;
      const std::string saved = fs::exists(path) ? workspace::read_bytes(path) : "";
      // A file that is written is built again.
      if (const std::string bytes = syntax::encode_like(saved, text); bytes != saved)
        sandbox->write(path, bytes);
    }
    return sandbox;
  }

  // An editor's text need not be saved, but a notebook is only ever read from the disk.
  std::string bytes_with(const workspace::Edits& edits) const {
    if (file_->tree.dialect.container == syntax::Container::Notebook)
      return workspace::edited_bytes(*file_, edits);
    return syntax::encode_like(saved_, workspace::edited_text(file_->tree.source.text(), edits));
  }

  Outcome run(Sandbox& sandbox, const std::string& bytes, Seconds timeout,
              const std::optional<fs::path>& watched = {}) const {
    sandbox.write(file_->path, bytes);
    return sandbox.run(timeout, watched);
  }

  // A mean of the slower runs, so that one slow candidate does not slow every later hang.
  void note(const Outcome& outcome) {
    if (!outcome.status) return;
    longest_ =
        !longest_
            ? outcome.took
            : *longest_ + ((outcome.took - *longest_) * (outcome.took > *longest_ ? 0.5 : 0.05));
  }

  // `take` is called under the lock.
  void side_by_side(const std::function<std::optional<Trial>()>& take) {
    const auto work = [&](std::unique_ptr<Sandbox>& sandbox) {
      std::unique_lock lock(mutex_);
      for (std::optional<Trial> trial; !failed_ && Clock::now() < deadline_ && (trial = take());) {
        context_.advance(
            "trying patches",
            static_cast<std::size_t>((plan_.budget - (deadline_ - Clock::now())).count()),
            static_cast<std::size_t>(plan_.budget.count()));
        lock.unlock();
        if (!sandbox) sandbox = new_sandbox();
        const std::string bytes = bytes_with({trial->patch.edit_in(file_->tree.source)});
        Outcome outcome =
            run(*sandbox, bytes, std::min<Seconds>(trial->timeout, deadline_ - Clock::now()));
        // A candidate that destroys the tests' data must not fail those after it.
        if (!std::ranges::includes(usual_changes_, sandbox->changed_files())) sandbox.reset();
        // What an earlier run left behind, such as an old build, may be what passed.
        if (outcome.passed())
          outcome = run(*new_sandbox(), bytes, std::max(patience_, trial->timeout), file_->path);
        lock.lock();
        note(outcome);
        spent_ += outcome.took;
        trial->patch.tested = outcome.passed() && !outcome.missed_file;
        if (trial->patch.tested) {
          longest_pass_ = std::max(longest_pass_, outcome.took);
          passed_.emplace(trial->rank, std::move(trial->patch));
        } else if (!outcome.status && trial->timeout < patience_) {
          const Seconds cost = trial->timeout * (trial->rank + 3);
          late_.emplace(cost, std::move(*trial));
        }
      }
    };
    std::vector<std::future<void>> workers;
    workers.reserve(sandboxes_.size());
    for (auto& sandbox : sandboxes_) {
      workers.push_back(std::async(std::launch::async, [&] {
        try {
          work(sandbox);
        } catch (...) {
          failed_ = true;
          throw;
        }
      }));
    }
    for (auto& worker : workers) worker.get();
  }

  const TestPlan& plan_;
  workspace::FilePtr file_;
  Context context_;
  SandboxPlan sandbox_plan_;
  std::string saved_;  // the file's bytes, for its encoding
  Clock::time_point deadline_;
  Seconds patience_;
  std::vector<std::unique_ptr<Sandbox>> sandboxes_;
  std::set<fs::path> usual_changes_;  // by a run without a patch, such as build outputs
  bool same_when_broken_ = false;

  std::mutex mutex_;
  std::atomic<bool> failed_ = false;
  std::optional<Seconds> longest_;
  Seconds longest_pass_{};
  std::size_t tried_ = 0;
  std::map<std::size_t, Patch> passed_;  // by rank
  std::multimap<Seconds, Trial> late_;   // the likeliest for their cost first
  Seconds spent_{};
  Seconds retried_{};
};

}  // namespace

TestResults try_patches(Request request, const TestPlan& plan, const RepairModel& model,
                        const Context& context) {
  check_target(*request.file, request.line);
  Trials trials(plan, request.file, context);
  Outcome first = trials.prepare();
  if (first.passed()) return {.passed_already = true};
  request.test_output = first.output;
  PatchSearch search(std::move(request), model, context);
  TestResults results = trials.try_all(search);
  // The command itself may be what is wrong.
  if (results.patches.empty() && !trim(first.output).empty())
    results.remark += fmt::format("{}Without a patch, the tests said: {}",
                                  results.remark.empty() ? "" : " ", ending_of(first));
  return results;
}

}  // namespace cognate::repair
