#include "analysis/repair/trials/trials.h"

#include <fmt/format.h>
#include <sys/inotify.h>
#include <tbb/global_control.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <future>
#include <map>
#include <mutex>

#include "analysis/repair/trials/scratch.h"
#include "analysis/syntax/characters.h"
#include "analysis/text.h"
#include "analysis/workspace/disk.h"
#include "models/files/error.h"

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

// Without the copy's path, and without numbers such as times.
std::string gist_of(const Outcome& outcome, const Scratch& scratch) {
  std::string text = outcome.output;
  const std::string folder = scratch.folder().parent_path();
  for (std::size_t at = 0; (at = text.find(folder, at)) != std::string::npos;)
    text.erase(at, folder.size());
  std::erase_if(text, syntax::is_digit);
  return std::to_string(outcome.status.value_or(-1)) + text;
}

// Tells whether anything has opened a file since.
class Tripwire {
 public:
  explicit Tripwire(const fs::path& file)
      : events_(inotify_init1(IN_NONBLOCK | IN_CLOEXEC)),
        set_(inotify_add_watch(events_, file.c_str(), IN_OPEN) >= 0) {}
  Tripwire(const Tripwire&) = delete;
  Tripwire& operator=(const Tripwire&) = delete;
  ~Tripwire() { close(events_); }

  bool is_untouched() const {
    std::array<char, 512> event{};
    return set_ && read(events_, event.data(), event.size()) <= 0;
  }

 private:
  int events_;
  bool set_;
};

class Trials {
 public:
  Trials(const TestPlan& plan, workspace::FilePtr file, Context context)
      : plan_(plan),
        file_(std::move(file)),
        context_(std::move(context)),
        saved_(fs::exists(file_->path) ? workspace::read_bytes(file_->path) : ""),
        deadline_(Clock::now() + std::chrono::duration_cast<Clock::duration>(plan.budget)),
        patience_(plan.timeout.value_or(plan.budget * kFirstRunShare)),
        copies_(tbb::global_control::active_value(tbb::global_control::max_allowed_parallelism)) {}

  // Runs the tests on the file as it is, and on nonsense in its place. Returns the first's outcome.
  Outcome prepare() {
    context_.advance("running the tests", 0, 1);
    auto nonsense = fresh_copy();
    nonsense->write(file_->path, kNonsense);
    const Tripwire tripwire(nonsense->path_of(file_->path));
    auto second = std::async(copies_.size() > 1 ? std::launch::async : std::launch::deferred, [&] {
      return run_command(plan_.command, nonsense->folder(), patience_, context_.stop);
    });
    copies_[0] = fresh_copy();
    Outcome first = run(*copies_[0], file_->tree.source.text(), patience_);
    if (is_one_of(std::to_string(first.status.value_or(0)), "126 127"))
      throw Error("the test command cannot start: " +
                  std::string(split(first.output + "\n(no output)", "\n")[0]));
    if (first.passed()) return first;
    const Outcome broken = second.get();
    if (broken.passed() ||
        (gist_of(first, *copies_[0]) == gist_of(broken, *nonsense) && tripwire.is_untouched())) {
      const std::string name = workspace::display_path(file_->path);
      if (!first.status)
        throw Error(fmt::format("the tests did not reach {} within {:.0f} s; raise --timeout", name,
                                patience_.count()));
      throw Error(fmt::format(
          "the tests do not see the copy of {}: breaking it changes nothing. They must build and "
          "read it by a relative path",
          name));
    }
    same_when_broken_ =
        gist_of(first, *copies_[0]) == gist_of(broken, *nonsense) && !trim(first.output).empty();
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
    if (!results.patches.empty()) return results;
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

  std::optional<Trial> next_trial(PatchSearch& search) {
    if (!passed_.empty() && tried_ > passed_.begin()->first + kTriesAfterAPass) return std::nullopt;
    if (retried_ < spent_ * kRetryShare) {
      if (auto retry = next_retry()) return retry;
    }
    auto patch = search.next();
    if (!patch) return std::nullopt;
    const Seconds usual = longest_ ? (*longest_ * 2.5) + Seconds(0.5) : patience_;
    return Trial{tried_++, std::move(*patch), plan_.timeout.value_or(usual)};
  }

  std::optional<Trial> next_retry() {
    if (late_.empty() || !passed_.empty()) return std::nullopt;
    Trial trial = std::move(late_.extract(late_.begin()).mapped());
    retried_ += trial.timeout = std::min(trial.timeout * kRetryGrowth, patience_);
    return trial;
  }

  std::unique_ptr<Scratch> fresh_copy() const {
    auto scratch = std::make_unique<Scratch>(plan_.folder);
    for (const auto& [path, text] : plan_.unsaved) {
      if (fs::exists(path) &&
          workspace::lies_within(fs::canonical(path), fs::canonical(plan_.folder)))
        scratch->write(path, syntax::encode_like(workspace::read_bytes(path), text));
    }
    return scratch;
  }

  Outcome run(Scratch& scratch, const std::string& text, Seconds timeout) const {
    scratch.write(file_->path, syntax::encode_like(saved_, text));
    return run_command(plan_.command, scratch.folder(), timeout, context_.stop);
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
    const auto work = [&](std::unique_ptr<Scratch>& scratch) {
      std::unique_lock lock(mutex_);
      for (std::optional<Trial> trial; !failed_ && Clock::now() < deadline_ && (trial = take());) {
        context_.advance(
            "trying patches",
            static_cast<std::size_t>((plan_.budget - (deadline_ - Clock::now())).count()),
            static_cast<std::size_t>(plan_.budget.count()));
        lock.unlock();
        if (!scratch) scratch = fresh_copy();
        const std::string text = trial->patch.applied_to(file_->tree.source);
        Outcome outcome =
            run(*scratch, text, std::min<Seconds>(trial->timeout, deadline_ - Clock::now()));
        // What an earlier run left behind, such as an old build, may be what passed.
        if (outcome.passed())
          outcome = run(*fresh_copy(), text, std::max(patience_, trial->timeout));
        lock.lock();
        note(outcome);
        spent_ += outcome.took;
        trial->patch.tested = outcome.passed();
        if (outcome.passed()) {
          passed_.emplace(trial->rank, std::move(trial->patch));
        } else if (!outcome.status && trial->timeout < patience_) {
          const Seconds cost = trial->timeout * (trial->rank + 3);
          late_.emplace(cost, std::move(*trial));
        }
      }
    };
    std::vector<std::future<void>> workers;
    workers.reserve(copies_.size());
    for (auto& scratch : copies_) {
      workers.push_back(std::async(std::launch::async, [&] {
        try {
          work(scratch);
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
  std::string saved_;  // the file's bytes, for its encoding
  Clock::time_point deadline_;
  Seconds patience_;
  std::vector<std::unique_ptr<Scratch>> copies_;
  bool same_when_broken_ = false;

  std::mutex mutex_;
  std::atomic<bool> failed_ = false;
  std::optional<Seconds> longest_;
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
  check_copyable(plan.folder);
  Trials trials(plan, request.file, context);
  Outcome first = trials.prepare();
  if (first.passed()) return {.passed_already = true};
  request.test_output = std::move(first.output);
  PatchSearch search(std::move(request), model, context);
  return trials.try_all(search);
}

}  // namespace cognate::repair
