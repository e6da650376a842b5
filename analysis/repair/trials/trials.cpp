#include "analysis/repair/trials/trials.h"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <tbb/global_control.h>

#include <algorithm>
#include <cmath>
#include <future>
#include <map>
#include <mutex>

#include "analysis/repair/errors/imports.h"
#include "analysis/repair/trials/bench.h"
#include "analysis/repair/trials/lineup.h"
#include "analysis/repair/trials/patch_queue.h"
#include "analysis/repair/trials/probe.h"
#include "analysis/syntax/characters.h"
#include "analysis/workspace/disk.h"
#include "support/error.h"
#include "support/text.h"

namespace cognate::repair {
namespace {

namespace fs = std::filesystem;
using Clock = std::chrono::steady_clock;

// After the first patch that passes, this many more are tried, for at most this share of the
// budget.
constexpr std::size_t kTriesAfterAPass = 8;
constexpr double kShareAfterAPass = 1.0 / 8;
// A patch that takes code away often passes by accident. So the search goes on this many times as
// long, and each name or literal that it loses costs these log-odds.
constexpr std::size_t kDoubt = 4;
constexpr double kLossCost = 1;
// Passing may take much longer than failing. So this share of the time goes to running those that
// ran out of it again, each time for that much longer.
constexpr double kRetryShare = 0.3;
constexpr double kRetryGrowth = 4;
// A wider round takes about this many times as long to find.
constexpr double kRoundGrowth = 3;
constexpr double kFirstRunShare = 1.0 / 8;
constexpr double kLongestRunShare = 1.0 / 3;
// A lineup takes a run of the command, and saves one for each patch that it rejects.
constexpr std::size_t kLineupSize = 64;
constexpr std::size_t kLeastInLineup = 8;
constexpr int kLeastRunsLeft = 24;
constexpr int kMostLineupRuns = 3;
constexpr int kMostFruitlessLineups = 2;
constexpr double kUndoScore = 0.9;
constexpr auto kUsualReports = {"lcov.info",
                                "coverage.lcov",
                                "coverage/lcov.info",
                                "coverage.xml",
                                "coverage/cobertura-coverage.xml",
                                "coverage.out"};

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

Clock::time_point after(Seconds time) {
  return Clock::now() + std::chrono::duration_cast<Clock::duration>(time);
}

// What a checker says about the project's lines, wherever they are.
std::multiset<std::string> complaints_in(std::string_view output, const ProjectFiles& project) {
  std::multiset<std::string> complaints;
  for (const Mark& mark : project.marks_in(output))
    complaints.insert(mark.file->path.string().append(mark.said));
  return complaints;
}

workspace::Files with_own_file(const Request& request) {
  workspace::Files files = request.workspace;
  if (request.file && std::ranges::count(files, request.file) == 0) files.push_back(request.file);
  return files;
}

class Trials {
 public:
  Trials(const TestPlan& plan, const Request& request, Context context)
      : plan_(plan),
        file_(request.file),
        context_(std::move(context)),
        deadline_(after(plan.budget)),
        sandbox_plan_(plan.command, file_ ? file_->path : plan.command.folder, context_.stop),
        project_(with_own_file(request), sandbox_plan_.root),
        patience_(plan.timeout.value_or(plan.budget * kFirstRunShare)),
        benches_(tbb::global_control::active_value(tbb::global_control::max_allowed_parallelism)) {}

  const ProjectFiles& project() const { return project_; }

  // Runs the tests on the file as it is, and on nonsense in its place. Returns the first's outcome.
  const Outcome& prepare() {
    context_.advance("running the tests", 0, 1);
    std::unique_ptr<Bench> nonsense;
    auto second =
        std::async(benches_.size() > 1 && file_ ? std::launch::async : std::launch::deferred, [&] {
          nonsense = new_bench();
          nonsense->put_nonsense(file_);
          return nonsense->sandbox().run(patience_);
        });
    benches_[0] = new_bench();
    first_ =
        benches_[0]->sandbox().run(patience_, file_ ? std::optional(file_->path) : std::nullopt);
    if (is_one_of(std::to_string(first_.status.value_or(0)), "126 127"))
      throw Error("the test command cannot start: " + ending_of(first_));
    if (first_.passed() && !plan_.is_check) return first_;
    if (first_.missed_file) refuse_as_unseen(first_);
    usual_changes_ = benches_[0]->changed_files();
    if (plan_.is_check) complaints_ = complaints_in(first_.output, project_);
    if (file_) {
      const Outcome broken = second.get();
      if (broken.passed()) refuse_as_unreliable();
      same_when_broken_ =
          gist_of(first_, benches_[0]->sandbox()) == gist_of(broken, nonsense->sandbox()) &&
          !trim(first_.output).empty();
      note(broken);
    }
    note(first_);
    return first_;
  }

  // What the failing tests run. It also finds a quicker command, where there is one.
  Spectrum measure() {
    Spectrum spectrum;
    if (plan_.is_check) return spectrum;
    context_.advance("measuring coverage", 0, 1);
    const Sandbox& sandbox = benches_[0]->sandbox();
    if (!plan_.coverage.empty()) {
      const auto fresh = sandbox.written_at(plan_.coverage);
      if (!spectrum.add(fresh ? *fresh : workspace::read_bytes(plan_.coverage), project_))
        throw Error(workspace::display_path(plan_.coverage) +
                    " is no lcov, Cobertura or Go report of lines that ran in this project");
    }
    for (const char* name : kUsualReports) {
      const auto report =
          plan_.coverage.empty() ? sandbox.written_at(plan_.command.folder / name) : std::nullopt;
      if (report && spectrum.add(*report, project_)) break;
    }
    probe_.emplace(sandbox_plan_, first_)
        .measure(sandbox, plan_.budget * kFirstRunShare, project_, spectrum);
    if (!probe_->focused()) return spectrum;
    // It is of use only if it fails too, and hangs only where the whole does.
    const Outcome quick =
        sandbox.run(*probe_->focused(), first_.status ? allowance_for(first_.took) : patience_ / 4);
    if (!quick.passed() && (quick.status || !first_.status)) {
      focused_ = &*probe_->focused();
      if (quick.status) longest_ = quick.took;
    }
    usual_changes_.merge(benches_[0]->changed_files());
    return spectrum;
  }

  TestResults try_all(const std::vector<Patch>& first, PatchSearch& search) {
    queue_ = PatchQueue(first, plan_.is_check && !first_.passed());
    try_queue();
    queue_.draw_from(search);
    for (Seconds finding{}; passed_.empty() && after(finding * kRoundGrowth) < deadline_;) {
      const auto start = Clock::now();
      if (!search.widen()) break;
      finding = Clock::now() - start;
      try_queue();
    }
    search.prolong();
    try_queue();
    side_by_side([&] { return next_retry(); });
    // A lineup may err.
    if (passed_.empty() && Clock::now() < deadline_) {
      queue_.readmit_those_set_aside();
      try_queue();
    }
    TestResults results{.tried = tried_};
    for (auto& [rank, patch] : passed_) {
      if (rank <= last_rank()) results.patches.push_back(patch);
    }
    if (!results.patches.empty()) {
      std::ranges::stable_sort(results.patches, std::greater(), [](const Patch& patch) {
        const double loss = kLossCost * lost_lexemes(patch);
        return std::log(patch.score / (1 - patch.score)) - loss;
      });
      require_failure_without_patch();
      return results;
    }
    if (sandbox_plan_.isolation == Isolation::Landlock)
      results.remark = "On this system, tests can write only to the project and to $TMPDIR.";
    if (after(Seconds(0.1)) >= deadline_) {
      results.remark = "The time ran out.";
      results.untested = best_untested();
    }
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

  // The patch is what made the tests pass only if they still fail without it.
  void require_failure_without_patch() const {
    if (plan_.is_check) return;
    const Seconds timeout =
        allowance_for(focused_ != nullptr ? longest_.value_or(longest_pass_) : longest_pass_);
    if (new_bench()->sandbox().run(quick_command(), timeout).passed()) refuse_as_unreliable();
  }

  std::vector<Patch> best_untested() {
    std::vector<Patch> patches;
    patches.reserve(plan_.top);
    for (auto& [rank, patch] : cut_short_) patches.push_back(std::move(patch));
    for (std::optional<Patch> patch; patches.size() < plan_.top && (patch = queue_.next());)
      patches.push_back(std::move(*patch));
    patches.resize(std::min(patches.size(), plan_.top));
    return patches;
  }

  std::string subject() const { return file_ ? " to " + workspace::display_path(file_->path) : ""; }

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
        "the tests also passed without a patch{}, so a pass proves nothing. They are flaky, or "
        "need a longer --timeout",
        subject()));
  }

  // Of the last candidate that is worth trying, once one has passed.
  std::size_t last_rank() const {
    if (first_.passed()) return passed_.size() < plan_.top ? SIZE_MAX : passed_.rbegin()->first;
    const auto sound = std::ranges::find_if(
        passed_, [](const auto& each) { return lost_lexemes(each.second) == 0; });
    const std::size_t in_doubt = passed_.begin()->first + (kDoubt * kTriesAfterAPass);
    return sound == passed_.end() ? in_doubt : std::min(in_doubt, sound->first + kTriesAfterAPass);
  }

  std::optional<Trial> next_trial() {
    if (!passed_.empty() && tried_ > last_rank()) return std::nullopt;
    if (!late_.empty() && retried_ + longer_timeout(late_.begin()->second) < spent_ * kRetryShare) {
      if (auto retry = next_retry()) return retry;
    }
    auto patch = queue_.next();
    if (!patch) return std::nullopt;
    return Trial{tried_++, std::move(*patch), usual_timeout()};
  }

  Seconds usual_timeout() const {
    return plan_.timeout.value_or(longest_ ? allowance_for(*longest_)
                                           : patience_ / (focused_ != nullptr ? 4 : 1));
  }

  const TestCommand& quick_command() const {
    return focused_ != nullptr ? *focused_ : sandbox_plan_.command;
  }

  // Most of what a lineup rejects would not have been reached if only a few runs are left.
  bool may_line_up() const {
    const Seconds time_left = (deadline_ - Clock::now()) * benches_.size();
    return passed_.empty() && fruitless_lineups_ < kMostFruitlessLineups &&
           time_left > longest_.value_or(Seconds(0)) * kLeastRunsLeft;
  }

  // Sets aside the waiting patches that do not compile. The lock is held, but not during a run.
  void sift(std::vector<Patch> patches, std::unique_ptr<Bench>& bench,
            std::unique_lock<std::mutex>& lock) {
    for (int run = 0; run < kMostLineupRuns && !patches.empty() && may_line_up(); ++run) {
      const Lineup lineup(patches);
      const Seconds timeout = std::min<Seconds>(usual_timeout(), deadline_ - Clock::now());
      if (lineup.size() < kLeastInLineup) return;
      lock.unlock();
      if (!bench) bench = new_bench();
      bench->put(lineup.file(), lineup.edits());
      const std::vector<std::size_t> rejected = lineup.rejected_by(
          bench->sandbox().run(quick_command(), timeout).output, sandbox_plan_.root);
      replace_if_damaged(bench);
      lock.lock();
      if (run == 0) fruitless_lineups_ = rejected.empty() ? fruitless_lineups_ + 1 : 0;
      for (auto index = rejected.rbegin(); index != rejected.rend(); ++index) {
        const auto patch = patches.begin() + static_cast<std::ptrdiff_t>(*index);
        queue_.set_aside(*patch);
        patches.erase(patch);
      }
      // With only a few, the compiler may have stopped at its parser or at a limit.
      if (rejected.empty() || rejected.size() * 4 >= lineup.size()) return;
    }
  }

  // A candidate that destroys the tests' data must not fail those after it.
  void replace_if_damaged(std::unique_ptr<Bench>& bench) const {
    if (!std::ranges::includes(usual_changes_, bench->changed_files())) bench.reset();
  }

  // For a run that may well pass.
  Seconds longest_wait() const { return plan_.timeout.value_or(plan_.budget * kLongestRunShare); }
  // For one that has only ever run out of time.
  Seconds longest_retry() const { return focused_ != nullptr ? patience_ : longest_wait(); }

  Seconds longer_timeout(const Trial& trial) const {
    return std::min(trial.timeout * kRetryGrowth, longest_retry());
  }

  std::optional<Trial> next_retry() {
    if (late_.empty() || !passed_.empty()) return std::nullopt;
    Trial trial = std::move(late_.extract(late_.begin()).mapped());
    retried_ += trial.timeout = longer_timeout(trial);
    return trial;
  }

  std::unique_ptr<Bench> new_bench() const {
    auto bench = std::make_unique<Bench>(plan_, sandbox_plan_, context_.stop);
    if (file_) bench->put(file_);
    return bench;
  }

  // With other errors in the project, a check cannot pass. It is enough that it has fewer.
  bool accepts(const Outcome& outcome) const {
    if (outcome.passed() || !plan_.is_check || !outcome.status) return outcome.passed();
    const std::multiset<std::string> left = complaints_in(outcome.output, project_);
    return !left.empty() && left.size() < complaints_.size() &&
           std::ranges::includes(complaints_, left);
  }

  struct Verdict {
    Outcome first;
    Outcome last;
    bool passed = false;
  };

  Verdict judge(const Trial& trial, std::unique_ptr<Bench>& bench,
                Clock::time_point deadline) const {
    const auto within = [&](Seconds timeout) {
      return std::min<Seconds>(timeout, deadline - Clock::now());
    };
    if (!bench) bench = new_bench();
    bench->put(trial.patch);
    Verdict verdict{bench->sandbox().run(quick_command(), within(trial.timeout))};
    verdict.last = verdict.first;
    if (focused_ != nullptr && verdict.last.passed())
      verdict.last = bench->sandbox().run(within(longest_wait()));
    replace_if_damaged(bench);
    if (!accepts(verdict.last)) return verdict;
    // What an earlier run left behind, such as an old build, may be what passed.
    const std::unique_ptr<Bench> fresh = new_bench();
    fresh->put(trial.patch);
    verdict.last = fresh->sandbox().run(within(longest_wait()), trial.patch.file->path);
    verdict.passed = accepts(verdict.last) && !verdict.last.missed_file;
    return verdict;
  }

  void record(Trial trial, const Verdict& verdict) {
    note(verdict.first);
    spent_ += verdict.first.took;
    if (verdict.passed) {
      (plan_.is_check ? trial.patch.passed_check : trial.patch.tested) = true;
      trial.patch.removes_error |= plan_.is_check && !first_.passed();
      longest_pass_ = std::max(longest_pass_, verdict.last.took);
      if (passed_.empty() && !first_.passed())
        deadline_ = std::min(deadline_, after(plan_.budget * kShareAfterAPass *
                                              (lost_lexemes(trial.patch) > 0 ? 2 : 1)));
      passed_.emplace(trial.rank, std::move(trial.patch));
    } else if (!verdict.last.status && Clock::now() >= deadline_) {
      cut_short_.emplace(trial.rank, std::move(trial.patch));
    } else if (!verdict.first.status && trial.timeout < longest_retry()) {
      const Seconds cost = trial.timeout * (trial.rank + 3);
      late_.emplace(cost, std::move(trial));
    }
  }

  // A mean of the slower runs, so that one slow candidate does not slow every later hang.
  void note(const Outcome& outcome) {
    if (!outcome.status) return;
    longest_ =
        !longest_
            ? outcome.took
            : *longest_ + ((outcome.took - *longest_) * (outcome.took > *longest_ ? 0.5 : 0.05));
  }

  void try_queue() {
    side_by_side([&] { return next_trial(); });
  }

  // `take` is called under the lock.
  void side_by_side(const std::function<std::optional<Trial>()>& take) {
    const auto work = [&](std::unique_ptr<Bench>& bench) {
      std::unique_lock lock(mutex_);
      while (!failed_ && Clock::now() < deadline_) {
        if (queue_.waiting() < benches_.size() && may_line_up())
          sift(queue_.look_ahead(kLineupSize), bench, lock);
        std::optional<Trial> trial = take();
        if (!trial) break;
        context_.advance(
            "trying patches",
            static_cast<std::size_t>((plan_.budget - (deadline_ - Clock::now())).count()),
            static_cast<std::size_t>(plan_.budget.count()));
        const Clock::time_point deadline = deadline_;
        lock.unlock();
        const Verdict verdict = judge(*trial, bench, deadline);
        lock.lock();
        record(std::move(*trial), verdict);
      }
    };
    std::vector<std::future<void>> workers;
    workers.reserve(benches_.size());
    for (auto& bench : benches_) {
      workers.push_back(std::async(std::launch::async, [&] {
        try {
          work(bench);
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
  Clock::time_point deadline_;
  SandboxPlan sandbox_plan_;
  ProjectFiles project_;
  Seconds patience_;
  std::vector<std::unique_ptr<Bench>> benches_;
  Outcome first_;  // without a patch
  std::multiset<std::string> complaints_;
  std::optional<Probe> probe_;
  const TestCommand* focused_ = nullptr;
  std::set<fs::path> usual_changes_;  // by a run without a patch, such as build outputs
  bool same_when_broken_ = false;

  std::mutex mutex_;
  std::atomic<bool> failed_ = false;
  std::optional<Seconds> longest_;
  Seconds longest_pass_{};
  std::size_t tried_ = 0;
  PatchQueue queue_;
  int fruitless_lineups_ = 0;
  std::map<std::size_t, Patch> cut_short_;  // by rank
  std::map<std::size_t, Patch> passed_;     // by rank
  std::multimap<Seconds, Trial> late_;      // the likeliest for their cost first
  Seconds spent_{};
  Seconds retried_{};
};

}  // namespace

TestResults try_patches(Request request, const TestPlan& plan, const RepairModel& model,
                        const Context& context, std::vector<Patch> first) {
  if (request.file) check_target(*request.file, request.line);
  Trials trials(plan, request, context);
  const Outcome& outcome = trials.prepare();
  if (outcome.passed() && !(plan.is_check && request.line)) return {.passed_already = true};
  request.test_output = outcome.output;
  const ProjectFiles& project = trials.project();
  const workspace::Files mendable = request.file    ? workspace::Files{request.file}
                                    : plan.is_check ? project.all()
                                                    : code_under_test(project, plan.command.text);
  if (mendable.empty())
    throw Error("there is no source file here but tests; name one, as FILE[:LINE]");

  const Spectrum spectrum = trials.measure();
  std::vector<RecentChange> changes;
  if (!plan.is_check) changes = recent_changes(mendable, plan.command.folder, context);
  Blame blame = blame_lines(project, mendable, outcome.output, spectrum, std::move(changes));
  std::ranges::move(import_patches(project, mendable, outcome.output), std::back_inserter(first));
  for (Patch& undo : blame.undos) {
    undo.score = kUndoScore;
    const std::uint32_t line = request.line.value_or(undo.start_line);
    if (undo.start_line <= line + 1 && line <= undo.end_line + 1) first.push_back(std::move(undo));
  }
  std::vector<Complaint> errors;
  if (plan.is_check) {
    // A checker names the wrong line, or one just after it.
    const std::vector<Mark> marks = project.marks_in(outcome.output);
    for (const Mark& mark : marks) {
      if (errors.size() < plan.top)
        errors.push_back({mark.file->path, mark.line, std::string(mark.said)});
    }
    std::erase_if(blame.lines, [&](const BlamedLine& blamed) {
      return !marks.empty() && std::ranges::none_of(marks, [&](const Mark& mark) {
        return mark.file == blamed.file && mark.line - blamed.line <= 1;
      });
    });
  }
  PatchSearch search(std::move(request), model, context, std::move(blame.lines));
  TestResults results = trials.try_all(first, search);
  results.errors = std::move(errors);
  return results;
}

}  // namespace cognate::repair
