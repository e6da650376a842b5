#include "analysis/repair/repair.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "analysis/generation/hub.h"
#include "analysis/repair/candidates/advice.h"
#include "analysis/repair/candidates/checker.h"
#include "analysis/repair/candidates/line_format.h"
#include "analysis/repair/reading/surroundings.h"
#include "analysis/repair/reading/suspects.h"
#include "analysis/workspace/coverage.h"
#include "analysis/workspace/disk.h"
#include "models/files/library.h"
#include "support/error.h"

namespace cognate::repair {
namespace {

struct Round {
  std::size_t width;     // of the beam, for a replacement
  std::size_t suspects;  // when no line is given
  std::size_t patches;   // after which the next round knows better
};

constexpr std::array<Round, 3> kRoundsForLine{{{48, 1, 50}, {320, 1, 600}, {1200, 1, 4000}}};
constexpr std::array<Round, 3> kRoundsForFile{{{16, 8, 40}, {48, 30, 500}, {128, 60, 4000}}};
// A large model gets a beam this many times narrower, and so does an insertion.
constexpr std::size_t kNarrowing = 3;
constexpr std::size_t kChecksForAnError = 30;
constexpr double kAdviceBonus = 0.1;
constexpr std::size_t kEnoughToWiden = 20;

// A line of a long string, or one that opens one, cannot be rebuilt from its lexemes.
bool is_cut_by_string(const syntax::Tree& tree, std::uint32_t number) {
  const syntax::Span line = tree.source.line(number);
  return std::ranges::any_of(tree.nodes, [&](const syntax::Node& node) {
    return node.kind == syntax::Kind::String && node.span.begin < line.end &&
           node.span.end > line.end;
  });
}

}  // namespace

struct PatchSearch::State {
  State(Request given, const RepairModel& model, Context context)
      : request(std::move(given)),
        model(model),
        context(std::move(context)),
        listing(request.file->tree),
        checker(*request.file, request.compiler),
        members(members_in(request.workspace, listing.language())) {}

  // The gaps at a line: in its place, before it and after it.
  std::vector<Gap> gaps_at(std::size_t index, bool on_the_line) const {
    std::vector<Gap> gaps;
    const ListedLine& line = listing.lines[index];
    if (on_the_line && !line.is_too_long()) gaps.push_back({&listing, index, {index, index + 1}});
    for (const std::size_t before : {index, index + 1}) {
      const Gap gap{&listing, index, {before, before}};
      if ((before > index || on_the_line) && takes_a_statement(gap) &&
          !is_cut_by_string(*listing.tree, before > index ? line.number : line.number - 1))
        gaps.push_back(gap);
    }
    return gaps;
  }

  const Surroundings& surroundings_of(std::size_t index) {
    if (const auto known = surroundings.find(index); known != surroundings.end())
      return known->second;
    const ListedLine& line = listing.lines[index];
    Surroundings found{Scope(listing, index)};
    found.vocabulary = vocabulary_at(listing, index, found.scope, members);
    if (request.compiler != nullptr)
      add_compilers_names(request.compiler->names_at(line.spans[0].begin), found.scope,
                          found.vocabulary);
    const std::uint32_t function = listing.tree->function_at_line(line.number);
    if (request.twins_of && !twins.contains(function))
      twins[function] = request.twins_of({request.file, function});
    found.twins = twins[function];
    // Each answer may take seconds, so only the likeliest lines are asked about.
    if (request.adviser != nullptr && round == 1 && on_the_line && !line.is_too_long())
      found.advised = advised_lines(listing, index, request.test_output, *request.adviser, context);
    return surroundings.emplace(index, std::move(found)).first->second;
  }

  Request request;
  const RepairModel& model;
  Context context;
  Listing listing;
  Checker checker;
  NameSet members;
  std::vector<Suspect> suspects;
  bool on_the_line = true;  // a blank line or a comment can only get an insertion
  std::map<std::size_t, Surroundings> surroundings;
  std::map<std::uint32_t, std::vector<workspace::FunctionRef>> twins;

  std::size_t round = 0;
  std::size_t left_in_round = 0;
  std::vector<Candidate> waiting;  // best last
  std::set<std::pair<std::pair<std::size_t, std::size_t>, Line>> tried;
};

void check_target(const workspace::File& file, std::optional<std::uint32_t> line) {
  const std::string path = workspace::display_path(file.path);
  if (line) workspace::require_line(file, *line);
  if (line && file.tree.function_at_line(*line) == syntax::kNone)
    throw Error(
        fmt::format("{}:{} is outside any function, and only functions are mended", path, *line));
  if (file.tree.functions.empty())
    throw Error(path + " has no function, and only functions are mended");
}

PatchSearch::PatchSearch(Request request, const RepairModel& model, const Context& context) {
  check_target(*request.file, request.line);
  state_ = std::make_unique<State>(std::move(request), model, context);
  State& state = *state_;
  const Listing& listing = state.listing;
  if (const auto line = state.request.line) {
    // The last listed line at or before it.
    const std::size_t index = std::max<std::size_t>(listing.index_of(*line + 1), 1) - 1;
    if (index >= listing.lines.size()) return;
    state.on_the_line = listing.lines[index].number == *line;
    state.suspects = {{index}};
  } else {
    state.suspects = rank_suspects(listing, state.checker.error_lines(), state.request.file->path,
                                   state.request.test_output, model, context);
  }
}

PatchSearch::~PatchSearch() = default;

bool PatchSearch::widen() {
  State& state = *state_;
  const auto& rounds = state.request.line ? kRoundsForLine : kRoundsForFile;
  if (state.round == rounds.size()) return false;
  const Round& round = rounds[state.round++];

  struct Job {
    Gap gap;
    const Surroundings* surroundings;
    double blame;
    std::vector<Candidate> found;
  };
  std::vector<Job> jobs;
  for (const Suspect& suspect :
       std::span(state.suspects).first(std::min(round.suspects, state.suspects.size()))) {
    for (const Gap& gap : state.gaps_at(suspect.index, state.on_the_line)) {
      const bool repeated = gap.inserts() && std::ranges::any_of(jobs, [&](const Job& job) {
                              return job.gap.inserts() && job.gap.taken.first == gap.taken.first;
                            });
      if (!repeated) jobs.push_back({gap, &state.surroundings_of(suspect.index), suspect.blame});
    }
  }
  for_each_search(jobs.size(), "writing patches", state.model, state.context, [&](std::size_t at) {
    Job& job = jobs[at];
    const std::size_t width = round.width / (state.model.is_small() ? 1 : kNarrowing) /
                              (job.gap.inserts() ? kNarrowing : 1);
    job.found = candidates_for(job.gap, *job.surroundings, state.model,
                               std::max<std::size_t>(width, 2), state.request.switches);
  });
  state.waiting.clear();
  for (Job& job : jobs) {
    // The user named the stronger model, so the built-in one's doubts do not outrank its line.
    double best = 0;
    for (const Candidate& candidate : job.found) best = std::max(best, candidate.score);
    for (Candidate& candidate : job.found) {
      if (!job.gap.inserts() && std::ranges::count(job.surroundings->advised, candidate.line) > 0)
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
    if (!state.tried.insert({{candidate.gap.taken.first, candidate.gap.taken.last}, candidate.line})
             .second)
      continue;
    Patch patch = patch_for(candidate.gap, candidate.line);
    patch.score = 1 / (1 + std::exp(-candidate.score));
    auto checked = state.checker.check(std::move(patch));
    // What Clang rejects counts too, since each check may take a tenth of a second.
    if (checked || state.request.compiler != nullptr) --state.left_in_round;
    if (checked) return checked;
  }
  return std::nullopt;
}

bool PatchSearch::has_errors() const {
  const State& state = *state_;
  const auto& lines = state.checker.error_lines();
  if (!state.request.line) return !lines.empty();
  const syntax::Tree& tree = *state.listing.tree;
  // A missing bracket or semicolon is often reported a line late.
  const auto near = [&](std::uint32_t line) { return line - *state.request.line <= 1; };
  return std::ranges::any_of(lines, near) ||
         (state.request.compiler == nullptr &&
          tree.functions[tree.function_at_line(*state.request.line)].has_error);
}

std::vector<Patch> suggest(Request request, std::size_t top, const RepairModel& model,
                           const Context& context) {
  PatchSearch search(std::move(request), model, context);
  const std::size_t wanted = std::max(top, search.has_errors() ? kChecksForAnError : 0);
  std::vector<Patch> patches;
  // A wider round is for a long list. Where few patches pass the checks, it would only add lag.
  for (bool fruitful = true; fruitful && patches.size() < top && search.widen();
       fruitful = patches.size() >= kEnoughToWiden) {
    for (std::optional<Patch> patch; patches.size() < wanted && (patch = search.next());)
      patches.push_back(std::move(*patch));
  }
  for (Patch& patch : patches) {
    if (patch.removes_error) patch.score = (1 + patch.score) / 2;
  }
  const bool any_removes = std::ranges::any_of(patches, &Patch::removes_error);
  // A patch that leaves the error in place fixes nothing.
  if (any_removes && search.has_errors())
    std::erase_if(patches, [](const Patch& patch) { return !patch.removes_error; });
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
