#include "analysis/repair/repair.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <ranges>

#include "analysis/generation/hub.h"
#include "analysis/repair/candidates/two_lines.h"
#include "analysis/repair/mender.h"
#include "analysis/repair/reading/suspects.h"
#include "analysis/workspace/coverage.h"
#include "analysis/workspace/disk.h"
#include "models/files/library.h"
#include "support/error.h"
#include "support/text.h"

namespace cognate::repair {
namespace {

struct Round {
  std::size_t width;     // of the beam, for a replacement
  std::size_t read;      // blamed lines that get quick candidates
  std::size_t suspects;  // the likeliest lines, which get all kinds
  std::size_t patches;   // after which the next round knows better
};

constexpr std::array<Round, 3> kRoundsForLine{
    {{32, 1, 1, 50}, {320, 1, 1, 600}, {1200, 1, 1, 4000}}};
constexpr std::array<Round, 5> kRoundsForFile{{{16, 48, 8, 24},
                                               {16, 160, 16, 90},
                                               {16, 400, 48, 250},
                                               {96, 800, 30, 600},
                                               {128, kMaxSuspects, 80, 4000}}};
// A large model gets a beam this many times narrower, and so does an insertion.
constexpr std::size_t kNarrowing = 3;
constexpr std::size_t kChecksForAnError = 30;
// Scores are shares of so many patches, however few are asked for.
constexpr std::size_t kUsualList = 10;
constexpr double kAdviceBonus = 0.1;
constexpr std::size_t kEnoughToWiden = 20;
constexpr double kErrorBlame = 8;
// The ranking is fitted on lines that are known to be wrong, and says little of whether one is.
constexpr double kWorthOfSurprise = 0.5;
// A line's coverage says less than its patches do.
constexpr double kWorthOfBlame = 0.7;
// How often a list holds the right patch: for real one-line fixes, and for a syntax error.
constexpr double kRightGuesses = 0.35;
constexpr double kRightMendings = 0.8;
// Guesses with less odds than this between them are poor, and not each other's only rivals.
constexpr double kLeastOddsOfGuesses = 0.5;
// A worker takes a second to start, and hundreds of megabytes.
constexpr std::size_t kMostCompilers = 4;

struct Suspect {
  Mender* mender;
  std::size_t index;    // in its listing
  double blame = 0;     // to add to its candidates' scores
  double surprise = 0;  // the log of how much the model would rather change it

  Gap gap() const { return {&mender->listing(), index, {index, index + 1}}; }
};

}  // namespace

struct PatchSearch::State {
  Mender& mender_of(const workspace::FilePtr& file) {
    return menders.try_emplace(file.get(), request, file, context).first->second;
  }
  Mender& mender_of(const Gap& gap) {
    return std::ranges::find(menders, gap.listing,
                             [](const auto& each) { return &each.second.listing(); })
        ->second;
  }

  void blame_whole_file() {
    Mender& mender = mender_of(request.file);
    const std::vector<std::uint32_t>& errors = mender.checker().error_lines();
    for (std::size_t index = 0; index < mender.listing().lines.size(); ++index) {
      const std::uint32_t line = mender.listing().lines[index].number;
      if (std::ranges::count(errors, line) > 0) {
        suspects.push_back({&mender, index, kErrorBlame});
      } else if (may_be_wrong(mender.listing().lines[index])) {
        suspects.push_back({&mender, index});
      }
    }
    if (suspects.size() > kMaxSuspects) {
      std::erase_if(suspects, [](const Suspect& suspect) { return suspect.blame == 0; });
      if (suspects.empty() || suspects.size() > kMaxSuspects)
        throw Error(
            fmt::format("{} has more than {} lines that could be wrong; name one, as FILE:LINE",
                        request.file->path.filename().string(), kMaxSuspects));
    }
  }

  void rank_by_surprise() {
    for_each_search(suspects.size(), "looking for suspects", model, context, [&](std::size_t at) {
      Suspect& suspect = suspects[at];
      if (!suspect.mender->listing().lines[suspect.index].is_too_long())
        suspect.surprise = std::log(std::max(1e-4, surprise_at(suspect.gap(), model)));
    });
    std::ranges::stable_sort(suspects, std::greater(), [](const Suspect& suspect) {
      return suspect.surprise + suspect.blame;
    });
  }

  // Coverage leaves dozens of lines about equally likely. What tells them apart is whether one has
  // a good patch. They are read only as the search comes to them, so the first test starts soon.
  void read_blamed(std::size_t count) {
    const std::size_t known = suspects.size();
    for (; suspects.size() < count && next_blamed < blamed.size(); ++next_blamed) {
      if (context.stop.stop_requested()) throw Cancelled();
      const auto& [file, line, blame] = blamed[next_blamed];
      Mender& mender = mender_of(file);
      const std::size_t index = mender.listing().index_of(line);
      const std::vector<ListedLine>& lines = mender.listing().lines;
      if (index == lines.size() || lines[index].number != line || !may_be_wrong(lines[index]))
        continue;
      mender.prepare_for(index);
      suspects.push_back({&mender, index, kWorthOfBlame * blame});
    }
    std::vector<std::vector<Candidate>> found(suspects.size() - known);
    for_each_search(found.size(), "looking for suspects", model, context, [&](std::size_t at) {
      const Suspect& suspect = suspects[known + at];
      if (!suspect.mender->may_replace(suspect.index)) return;
      found[at] =
          quick_candidates_for(suspect.gap(), suspect.mender->plain_surroundings_of(suspect.index),
                               model, request.switches);
      for (Candidate& candidate : found[at]) candidate.score += suspect.blame;
    });
    for (std::vector<Candidate>& each : found) std::ranges::move(each, std::back_inserter(waiting));
  }

  Request request;
  const RepairModel& model;
  Context context;
  std::vector<BlamedLine> blamed;
  std::size_t next_blamed = 0;
  std::map<const workspace::File*, Mender> menders;
  std::set<const Mender*> compiled;
  std::vector<Suspect> suspects;
  bool on_the_line = true;  // a blank line or a comment can only get an insertion

  std::size_t round = 0;
  std::size_t left_in_round = 0;
  std::vector<Candidate> waiting;                                                      // best last
  std::map<std::tuple<const Listing*, std::size_t, std::size_t>, std::size_t> widths;  // by gap
  std::set<std::tuple<const Mender*, std::uint32_t, std::uint32_t, std::string>> tried;
};

void check_target(const workspace::File& file, std::optional<std::uint32_t> line) {
  const std::string path = workspace::display_path(file.path);
  if (line) workspace::require_line(file, *line);
  if (line && file.tree.function_at_line(*line) == syntax::kNone) {
    const syntax::Span span = file.tree.source.line(*line);
    if (trim(code_of(file.tree).substr(span.begin, span.end - span.begin)).empty())
      throw Error(fmt::format("{}:{} has no code, and is outside any function", path, *line));
  }
  if (!line && file.tree.functions.empty())
    throw Error(path + " has no function to look in; name a line, as FILE:LINE");
}

PatchSearch::PatchSearch(Request request, const RepairModel& model, const Context& context,
                         std::vector<BlamedLine> blamed) {
  if (request.file) check_target(*request.file, request.line);
  state_ = std::make_unique<State>(std::move(request), model, context, std::move(blamed));
  State& state = *state_;
  if (const auto line = state.request.line) {
    Mender& mender = state.mender_of(state.request.file);
    const Listing& listing = mender.listing();
    // The last listed line at or before it.
    const std::size_t index = std::max<std::size_t>(listing.index_of(*line + 1), 1) - 1;
    if (index >= listing.lines.size()) return;
    state.on_the_line = listing.lines[index].number == *line;
    state.suspects = {{&mender, index}};
  } else if (state.blamed.empty() && state.request.file) {
    state.blame_whole_file();
  }
}

PatchSearch::~PatchSearch() = default;

bool PatchSearch::widen() {
  State& state = *state_;
  const std::span<const Round> rounds =
      state.request.line ? std::span<const Round>(kRoundsForLine) : kRoundsForFile;
  if (state.round == rounds.size()) return false;
  const Round& round = rounds[state.round++];
  if (!state.request.line && state.blamed.empty() && state.round == 1) state.rank_by_surprise();
  if (!state.request.line) state.read_blamed(round.read);

  struct Job {
    Gap gap;
    const Surroundings* surroundings;
    double blame;
    std::size_t width;
    std::vector<Candidate> found;
  };
  std::vector<Job> jobs;
  for (const auto& [mender, index, blame, surprise] :
       std::span(state.suspects).first(std::min(round.suspects, state.suspects.size()))) {
    if (traits_of(mender->listing().language()).hooks.clang && !state.request.file &&
        state.compiled.size() < kMostCompilers && state.compiled.insert(mender).second)
      mender->open_compiler();
    for (const Gap& gap : mender->gaps_at(index, state.on_the_line)) {
      const std::size_t width =
          std::max<std::size_t>(round.width / (state.model.is_small() ? 1 : kNarrowing) /
                                    (gap.inserts() ? kNarrowing : 1),
                                2);
      std::size_t& searched = state.widths[{gap.listing, gap.taken.first, gap.taken.last}];
      if (searched >= width) continue;
      searched = width;
      // Each of the adviser's answers may take seconds, so only the likeliest lines are asked
      // about.
      jobs.push_back({gap, &mender->surroundings_of(index, state.round == 1 && state.on_the_line),
                      blame + (kWorthOfSurprise * surprise), width});
    }
  }
  for_each_search(jobs.size(), "writing patches", state.model, state.context, [&](std::size_t at) {
    Job& job = jobs[at];
    job.found =
        candidates_for(job.gap, *job.surroundings, state.model, job.width, state.request.switches);
    add_two_line_candidates(job.gap, job.found);
  });
  for (Job& job : jobs) {
    // The user named the stronger model, so the built-in one's doubts do not outrank its line.
    double best = 0;
    for (const Candidate& candidate : job.found) best = std::max(best, candidate.score);
    for (Candidate& candidate : job.found) {
      if (!job.gap.inserts() && !candidate.second &&
          std::ranges::count(job.surroundings->advised, candidate.line) > 0)
        candidate.score = best + kAdviceBonus;
      candidate.score += job.blame;
      state.waiting.push_back(std::move(candidate));
    }
  }
  std::ranges::stable_sort(state.waiting, {}, &Candidate::score);
  state.left_in_round = round.patches;
  return true;
}

const std::vector<Candidate>& PatchSearch::candidates() const { return state_->waiting; }

void PatchSearch::prolong() { state_->left_in_round = SIZE_MAX; }

std::optional<Patch> PatchSearch::next() {
  State& state = *state_;
  while (state.left_in_round > 0 && !state.waiting.empty()) {
    if (state.context.stop.stop_requested()) throw Cancelled();
    const Candidate candidate = std::move(state.waiting.back());
    state.waiting.pop_back();
    Mender& mender = state.mender_of(candidate.gap);
    Patch patch = patch_for(candidate);
    if (!state.tried.emplace(&mender, patch.start_line, patch.end_line, patch.replacement).second)
      continue;
    patch.file = mender.file();
    patch.score = 1 / (1 + std::exp(-candidate.score));
    auto checked = mender.checker().check(std::move(patch));
    // What Clang rejects counts too, since each check may take a tenth of a second.
    if (checked || state.request.compiler != nullptr) --state.left_in_round;
    if (checked) return checked;
  }
  return std::nullopt;
}

bool PatchSearch::has_errors() const {
  State& state = *state_;
  // Clang's errors come here only where a header is missing, and then right code has them too.
  if (state.request.compiler != nullptr) return false;
  const auto& lines = state.mender_of(state.request.file).checker().error_lines();
  if (!state.request.line) return !lines.empty();
  const syntax::Tree& tree = state.request.file->tree;
  // A missing bracket or semicolon is often reported a line late.
  const auto near = [&](std::uint32_t line) { return line - *state.request.line <= 1; };
  const std::uint32_t function = tree.function_at_line(*state.request.line);
  return std::ranges::any_of(lines, near) ||
         (function != syntax::kNone && tree.functions[function].has_error);
}

std::vector<Patch> suggest(Request request, std::size_t top, const RepairModel& model,
                           const Context& context) {
  PatchSearch search(std::move(request), model, context);
  const std::size_t wanted = std::max(top, search.has_errors() ? kChecksForAnError : kUsualList);
  std::vector<Patch> patches;
  // A wider round is for a long list. Where few patches pass the checks, it would only add lag.
  for (bool fruitful = true; fruitful && patches.size() < top && search.widen();
       fruitful = patches.size() >= kEnoughToWiden) {
    for (std::optional<Patch> patch; patches.size() < wanted && (patch = search.next());)
      patches.push_back(std::move(*patch));
  }
  // A patch that leaves the error in place fixes nothing, and one that drops the code is no better.
  const bool mends = search.has_errors() && std::ranges::any_of(patches, &Patch::removes_error);
  if (mends) {
    std::erase_if(patches, [](const Patch& patch) {
      return !patch.removes_error || lost_lexemes(patch) > 0;
    });
  }
  // If the file compiles with one, that line was the cause of the errors in others.
  const auto compiles = [](const Patch& patch) { return patch.checked == Checked::Compiled; };
  if (std::ranges::any_of(patches, compiles)) std::erase_if(patches, std::not_fn(compiles));
  // The ranking tells only their odds against each other.
  const auto odds_of = [](const Patch& patch) {
    return patch.score / std::max(1 - patch.score, 1e-6);
  };
  double total = 0;
  for (const Patch& patch : patches | std::views::take(mends ? patches.size() : kUsualList))
    total += odds_of(patch);
  if (!mends) total = std::max(total, kLeastOddsOfGuesses);
  for (Patch& patch : patches)
    patch.score = (mends ? kRightMendings : kRightGuesses) * odds_of(patch) / total;
  std::ranges::stable_sort(patches, std::greater(), &Patch::score);
  patches.resize(std::min(patches.size(), top));
  return patches;
}

std::unique_ptr<RepairModel> load_model(const std::string& name, models::Device device) {
  namespace fs = std::filesystem;
  if (name.empty())
    return load_built_in_model(models::weights_path(models::LanguageModelApi::kContent), device);
  if (fs::is_regular_file(name)) return load_built_in_model(name, device);
  return load_hub_model(generation::checkpoint_folder(name), device);
}

}  // namespace cognate::repair
