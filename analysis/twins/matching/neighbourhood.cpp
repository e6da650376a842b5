#include "analysis/twins/matching/neighbourhood.h"

#include "support/hash.h"

namespace cognate::clones {
namespace {

constexpr std::size_t kMaxCalls = 12;
constexpr CandidateIndex::Id kAmbiguous = UINT32_MAX;

}  // namespace

Neighbourhood::Neighbourhood(const CandidateIndex& candidate_index)
    : places_(candidate_index.size()) {
  boost::unordered_flat_map<std::uint64_t, std::uint32_t> units;
  for (CandidateIndex::Id id = 0; id < candidate_index.size(); ++id) {
    const Profile& profile = candidate_index.profile(id);
    const std::string_view path = profile.function.file->path.native();
    const std::uint64_t file = hash_text(path);
    const std::array<std::uint64_t, kUnitCount> keys{
        profile.owner_key != 0 ? profile.owner_key : file, file,
        hash_text(path.substr(0, path.rfind('/')))};
    for (std::size_t unit = 0; unit < kUnitCount; ++unit) {
      const std::uint64_t key =
          hash_combine(keys[unit], (candidate_index.side_of(id) * kUnitCount) + unit);
      const std::uint32_t number = units.try_emplace(key, units.size()).first->second;
      unit_sizes_.resize(units.size());
      ++unit_sizes_[number];
      places_[id].units[unit] = number;
    }
  }
  for (std::size_t side = 0; side < candidate_index.side_count(); ++side)
    link_calls(candidate_index, side);
}

// A call goes to the one function of that name in the caller's class, else on its side.
void Neighbourhood::link_calls(const CandidateIndex& candidate_index, std::size_t side) {
  const CandidateIndex::Id begin = candidate_index.side_start(side);
  const CandidateIndex::Id end = candidate_index.side_start(side + 1);
  const auto in_class = [&](CandidateIndex::Id id, std::uint32_t name) {
    return (std::uint64_t{unit_of(id, Class) + 1} << 32U) | name;
  };
  boost::unordered_flat_map<std::uint64_t, CandidateIndex::Id> named;
  for (CandidateIndex::Id id = begin; id < end; ++id) {
    const std::uint32_t name = candidate_index.profile(id).name_key;
    for (const std::uint64_t key : {in_class(id, name), std::uint64_t{name}}) {
      if (const auto [entry, is_new] = named.try_emplace(key, id); !is_new)
        entry->second = kAmbiguous;
    }
  }
  for (CandidateIndex::Id id = begin; id < end; ++id) {
    for (const std::uint32_t name : candidate_index.profile(id).callees) {
      auto found = named.find(in_class(id, name));
      if (found == named.end()) found = named.find(name);
      if (found == named.end() || found->second == kAmbiguous || found->second == id) continue;
      if (callees(id).size() < kMaxCalls) places_[id].callees.push_back(found->second);
      if (callers(found->second).size() < kMaxCalls) places_[found->second].callers.push_back(id);
    }
  }
}

}  // namespace cognate::clones
