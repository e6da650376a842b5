#include "analysis/twins/matching/port_partition.h"

#include <algorithm>
#include <boost/unordered/unordered_flat_set.hpp>
#include <map>

#include "analysis/twins/features/cached_profiles.h"
#include "analysis/workspace/origin.h"
#include "support/hash.h"

namespace cognate::clones {
namespace {

constexpr std::size_t kPortsPerLanguage = 3;

bool is_c_header(const workspace::File& file) {
  return file.tree.language == base_language(file.tree.language) &&
         syntax::dialect_of(file.path).value_or(syntax::Dialect()).shared_header;
}

}  // namespace

FileProfile FileProfile::without_trivial(const workspace::FilePtr& file, workspace::Cache* cache) {
  return {file, cached_profiles(file, cache)};
}

FileProfile FileProfile::whole(const workspace::FilePtr& file) {
  FileProfile made{file};
  for (const workspace::FunctionRef& function : workspace::functions_in({file}))
    made.functions.push_back(profile_of(function, Identity::of(function)));
  return made;
}

std::vector<Profiles> partition_into_ports(const FileProfiles& files) {
  struct Side {
    Profiles functions;
    boost::unordered_flat_set<std::uint64_t> names;
  };
  std::map<std::pair<std::string, syntax::Language>, std::array<Side, kPortsPerLanguage>> ports;
  for (const auto& file : files) {
    const std::uint64_t stem = hash_text(file->file->path.stem().native());
    const auto full_name = [&](const Profile& profile) {
      return hash_combine(profile.owner_key != 0 ? profile.owner_key : stem, profile.name_key);
    };
    const auto is_new_to = [&](const Side& side) {
      const auto known = std::ranges::count_if(file->functions, [&](const Profile& profile) {
        return side.names.contains(full_name(profile));
      });
      return 2 * static_cast<std::size_t>(known) < file->functions.size();
    };
    const auto origin = workspace::origin_of(file->file->path);
    auto& own = ports[{origin ? origin->repository : "", file->file->tree.language}];
    Side& side = *std::find_if(own.begin(), own.end() - 1, is_new_to);
    for (const Profile& profile : file->functions) {
      side.functions.push_back(&profile);
      side.names.insert(full_name(profile));
    }
  }
  std::vector<Profiles> sides;
  for (auto& [language, own] : ports) {
    for (Side& side : own) {
      if (!side.functions.empty()) sides.push_back(std::move(side.functions));
    }
  }
  return sides;
}

bool may_be_ports(const workspace::File& one, const workspace::File& other) {
  if (!syntax::same_family(one.tree.language, other.tree.language)) return true;
  return one.tree.language != other.tree.language && !is_c_header(one) && !is_c_header(other) &&
         one.path.parent_path() != other.path.parent_path();
}

}  // namespace cognate::clones
