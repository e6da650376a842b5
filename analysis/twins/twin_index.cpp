#include <tbb/parallel_invoke.h>

#include <algorithm>
#include <map>
#include <optional>

#include "analysis/parallel.h"
#include "analysis/twins/cached_twins.h"
#include "analysis/twins/matching/grouping.h"
#include "analysis/twins/matching/matching.h"
#include "analysis/twins/matching/port_partition.h"
#include "analysis/twins/port_map.h"
#include "analysis/twins/twins.h"

namespace cognate::clones {
namespace {

using workspace::FunctionRef;
using TwinsByIndex = std::map<std::uint32_t, std::vector<Match>>;

// How many files of candidates an edited file is matched against.
constexpr std::size_t kMaxCandidateFiles = 16;
constexpr std::uint32_t kNeighbours = 4;
constexpr double kLeastLooseScore = 0.3;
// Most functions of a large workspace have no twin, and a weak candidate never becomes a sure one.
constexpr float kLeastPromise = 0.4F;

bool is_same_function(const Profile& one, const Profile& other) {
  return one.content_key == other.content_key && one.name_key == other.name_key &&
         one.owner_key == other.owner_key;
}

MayLink between_ports(const CandidateIndex& candidate_index,
                      const workspace::File* involving = nullptr) {
  return [&candidate_index, involving](CandidateIndex::Id left, CandidateIndex::Id right) {
    const workspace::File& one = *candidate_index.profile(left).function.file;
    const workspace::File& other = *candidate_index.profile(right).function.file;
    return (involving == nullptr || &one == involving || &other == involving) &&
           may_be_ports(one, other);
  };
}

}  // namespace

struct TwinIndex::State {
  State(workspace::Files all, const Context& context)
      : files(std::move(all)), models(TwinModels::built_in(context.device)) {}

  // A workspace in one language has no twins, so its functions are indexed only once a file in
  // another language asks for them.
  const CandidateIndex& search(const Context& context, const State* previous = nullptr) const {
    const std::scoped_lock lock(indexing);
    if (indexed) return *indexed;
    FileProfiles made(files.size());
    for_each_index(files.size(), "reading functions", context, [&](std::size_t index) {
      auto known = previous != nullptr ? previous->profile_at(files[index]->path) : nullptr;
      made[index] = known && known->file == files[index]
                        ? std::move(known)
                        : std::make_shared<const FileProfile>(
                              FileProfile::without_trivial(files[index], context.cache));
    });
    for (const auto& profile : made) profiles[profile->file->path.native()] = profile;
    return indexed.emplace(partition_into_ports(made), models.frequencies(), context);
  }

  std::shared_ptr<const FileProfile> profile_at(const std::filesystem::path& path) const {
    const auto found = profiles.find(path.native());
    return found == profiles.end() ? nullptr : found->second;
  }

  bool has_other_language(const workspace::File& file) const {
    return std::ranges::any_of(files, [&](const workspace::FilePtr& other) {
      return other->tree.language != file.tree.language;
    });
  }

  bool may_have_twins() const { return !files.empty() && has_other_language(*files.front()); }

  const TwinGroup* group_of(const FunctionRef& function) const {
    const auto found = group_numbers.find({function.file.get(), function.index});
    return found == group_numbers.end() ? nullptr : &groups[found->second];
  }

  std::vector<Match> grouped_twins(const FunctionRef& function) const {
    std::vector<Match> twins;
    if (const TwinGroup* group = group_of(function)) {
      for (const FunctionRef& member : group->members) {
        if (member.tree().language != function.tree().language)
          twins.push_back({member, group->score});
      }
    }
    return twins;
  }

  // A file that reads as it was indexed needs no search.
  std::optional<std::vector<TwinsOfFunction>> twins_if_unchanged(
      const workspace::FilePtr& file) const {
    const auto saved = std::ranges::find_if(files, [&](const workspace::FilePtr& other) {
      return other->path.native() == file->path.native() &&
             other->tree.source.text() == file->tree.source.text() &&
             other->tree.functions.size() == file->tree.functions.size();
    });
    if (saved == files.end()) return std::nullopt;
    std::vector<TwinsOfFunction> found;
    for (std::uint32_t index = 0; index < file->tree.functions.size(); ++index) {
      if (auto twins = grouped_twins({*saved, index}); !twins.empty())
        found.push_back({{file, index}, std::move(twins)});
    }
    return found;
  }

  FileProfiles files_near(const FileProfile& edited, const Profiles& changed,
                          const Context& context) const;
  TwinsByIndex match_anew(const FileProfile& edited, const FileProfiles& near,
                          const workspace::Files* ported, const Context& context) const;

  workspace::Files files;
  const TwinModels& models;
  std::vector<TwinGroup> groups;
  std::map<std::pair<const workspace::File*, std::uint32_t>, std::size_t> group_numbers;
  MatchMemo memo;

  mutable std::mutex indexing;
  mutable std::map<std::string, std::shared_ptr<const FileProfile>> profiles;  // by path
  mutable std::optional<CandidateIndex> indexed;
  mutable std::once_flag mapped;
  mutable std::optional<PortMap> ports;
};

// The files that hold the likeliest twins of the changed functions, in path order.
FileProfiles TwinIndex::State::files_near(const FileProfile& edited, const Profiles& changed,
                                          const Context& context) const {
  const CandidateIndex& index = search(context);
  std::map<std::string, float> promise;
  for (const Profile* profile : changed) {
    for (const CandidateIndex::Candidate& found : index.candidates(*profile, 2)) {
      const workspace::File& file = *index.profile(found.id).function.file;
      if (file.path != edited.file->path && may_be_ports(*edited.file, file))
        promise[file.path.native()] += found.score * found.score;
    }
  }
  std::vector<std::pair<std::string, float>> best(promise.begin(), promise.end());
  std::ranges::stable_sort(best, std::greater(), [](const auto& entry) { return entry.second; });
  best.resize(std::min(best.size(), kMaxCandidateFiles));
  std::ranges::sort(best);
  FileProfiles near;
  for (const auto& entry : best) near.push_back(profiles.at(entry.first));
  return near;
}

// Without `ported` files, only the edited one looks for candidates.
TwinsByIndex TwinIndex::State::match_anew(const FileProfile& edited, const FileProfiles& near,
                                          const workspace::Files* ported,
                                          const Context& context) const {
  std::vector<Profiles> sides = partition_into_ports(near);
  sides.insert(sides.begin(), addresses_of(edited.functions));
  const CandidateIndex candidate_index(sides, search(context), context);
  Embeddings made;
  TwinsByIndex twins;
  const MatchOptions options{.seeking = ported == nullptr ? edited.file.get() : nullptr,
                             .may_link = between_ports(candidate_index, edited.file.get()),
                             .known = &memo.embeddings()};
  for (const Link& link : match(candidate_index, models, options, made, context)) {
    const FunctionRef& function = candidate_index.profile(link.left).function;
    const FunctionRef& twin = candidate_index.profile(link.right).function;
    // The other files of this language took no part here, and one may hold the real twin.
    const TwinGroup* group = group_of(twin);
    const auto is_here = [&](const FunctionRef& member) {
      return member.file->path == edited.file->path;
    };
    const auto is_rival = [&](const FunctionRef& member) {
      return member.tree().language == function.tree().language && member.name() != function.name();
    };
    const bool is_taken = group != nullptr && std::ranges::none_of(group->members, is_here) &&
                          std::ranges::any_of(group->members, is_rival);
    const bool is_in_port = ported != nullptr && std::ranges::count(*ported, twin.file) > 0;
    if ((is_worth_reporting(link) || (is_in_port && link.probability() >= kLeastLooseScore)) &&
        !is_taken)
      twins[function.index].push_back({twin, link.probability()});
  }
  return twins;
}

TwinIndex::TwinIndex(workspace::Files files, const Context& context, const TwinIndex* previous)
    : state_(std::make_unique<State>(std::move(files), context)) {
  State& state = *state_;
  if (!state.may_have_twins()) return;
  const State* before =
      previous != nullptr && previous->state_->may_have_twins() ? previous->state_.get() : nullptr;
  const RememberedTwins remembered(state.files, state.models.identity(), context);
  MatchMemo stored = before == nullptr ? remembered.memo() : MatchMemo();
  if (auto groups = before == nullptr ? remembered.groups() : std::nullopt) {
    state.groups = std::move(*groups);
    state.memo = std::move(stored);
  } else {
    if (before != nullptr) before->search(context);
    const CandidateIndex& candidate_index = state.search(context, before);
    const MatchOptions options{.least_promise = kLeastPromise,
                               .may_link = between_ports(candidate_index)};
    state.groups = group_links(state.memo.match(candidate_index, state.models, options,
                                                before != nullptr ? before->memo : stored, context),
                               candidate_index);
    remembered.store(state.groups, state.memo);
  }
  for (std::size_t number = 0; number < state.groups.size(); ++number) {
    for (const FunctionRef& member : state.groups[number].members)
      state.group_numbers[{member.file.get(), member.index}] = number;
  }
}

TwinIndex::TwinIndex(TwinIndex&&) noexcept = default;
TwinIndex& TwinIndex::operator=(TwinIndex&&) noexcept = default;
TwinIndex::~TwinIndex() = default;

void TwinIndex::prepare_for_edits(const Context& context) const {
  if (!state_->may_have_twins()) return;
  tbb::parallel_invoke(
      [&] {
        state_->search(context);
        ports();
      },
      [&] { state_->models.encoder(); });
}

const std::vector<TwinGroup>& TwinIndex::groups() const { return state_->groups; }

const workspace::Files& TwinIndex::files() const { return state_->files; }

const PortMap& TwinIndex::ports() const {
  std::call_once(state_->mapped, [this] {
    state_->ports.emplace(state_->may_have_twins() ? state_->files : workspace::Files(),
                          state_->groups);
  });
  return *state_->ports;
}

std::vector<TwinsOfFunction> TwinIndex::twins_of(const workspace::FilePtr& file,
                                                 const Context& context) const {
  const State& state = *state_;
  if (!state.has_other_language(*file)) return {};
  if (auto grouped = state.twins_if_unchanged(file)) return std::move(*grouped);
  state.search(context);

  const auto edited = FileProfile::without_trivial(file, nullptr);
  const auto saved = state.profile_at(file->path);
  std::multimap<std::uint64_t, const Profile*> unclaimed;
  if (saved) {
    for (const Profile& profile : saved->functions)
      unclaimed.emplace(profile.content_key + profile.name_key + profile.owner_key, &profile);
  }
  TwinsByIndex twins;
  Profiles changed;
  for (const Profile& profile : edited.functions) {
    const auto same =
        unclaimed.lower_bound(profile.content_key + profile.name_key + profile.owner_key);
    if (same == unclaimed.end() || !is_same_function(*same->second, profile)) {
      changed.push_back(&profile);
      continue;
    }
    if (auto grouped = state.grouped_twins(same->second->function); !grouped.empty())
      twins[profile.function.index] = std::move(grouped);
    unclaimed.erase(same);
  }
  if (!changed.empty()) {
    auto anew =
        state.match_anew(edited, state.files_near(edited, changed, context), nullptr, context);
    for (const Profile* profile : changed) twins.insert(anew.extract(profile->function.index));
  }

  std::vector<TwinsOfFunction> found;
  found.reserve(twins.size());
  for (auto& [index, matches] : twins) found.push_back({{file, index}, std::move(matches)});
  return found;
}

std::vector<TwinsOfFunction> TwinIndex::every_twin_of(const workspace::FilePtr& file,
                                                      const std::vector<std::uint32_t>& functions,
                                                      const Context& context) const {
  const State& state = *state_;
  if (!state.has_other_language(*file)) return {};
  const std::vector<TwinsOfFunction> grouped = twins_of(file, context);
  const auto whole = FileProfile::whole(file);
  // A trivial function is not indexed, but its twins lie where those of its neighbours do.
  Profiles leads;
  for (const Profile& profile : whole.functions) {
    const auto is_close = [&](std::uint32_t index) {
      return index + kNeighbours >= profile.function.index &&
             index <= profile.function.index + kNeighbours;
    };
    if (std::ranges::any_of(functions, is_close)) leads.push_back(&profile);
  }
  FileProfiles near = state.files_near(whole, leads, context);
  const workspace::Files ported = ports().ports_of(*file);
  for (const workspace::FilePtr& port : ported) {
    if (near.size() < 2 * kMaxCandidateFiles &&
        std::ranges::count(near, port, &FileProfile::file) == 0)
      near.push_back(state.profile_at(port->path));
  }
  for (auto& profile : near)
    profile = std::make_shared<const FileProfile>(FileProfile::whole(profile->file));
  TwinsByIndex anew = state.match_anew(whole, near, &ported, context);

  std::vector<TwinsOfFunction> found;
  for (const std::uint32_t index : functions) {
    const FunctionRef function{file, index};
    const auto known = std::ranges::find(grouped, function, &TwinsOfFunction::function);
    std::vector<Match> twins = known != grouped.end() ? known->twins : std::vector<Match>();
    const auto sure = std::ssize(twins);
    for (const Match& match : anew[index]) {
      const auto is_rival = [&](const Match& twin) {
        return twin.function.tree().language == match.function.tree().language;
      };
      if (std::none_of(twins.begin(), twins.begin() + sure, is_rival)) twins.push_back(match);
    }
    if (!twins.empty()) found.push_back({function, std::move(twins)});
  }
  return found;
}

}  // namespace cognate::clones
