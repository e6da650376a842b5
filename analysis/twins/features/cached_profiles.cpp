#include "analysis/twins/features/cached_profiles.h"

#include "analysis/workspace/packing.h"
#include "support/hash.h"

namespace cognate::clones {
namespace {

constexpr std::string_view kCacheKind = "profiles";

// The cache's bytes, read or written member by member.
template <typename Transfer>
void transfer_members(Profile& profile, Transfer& transfer) {
  // Naming every member makes a new one fail to compile until it is stored too.
  auto& [function, terms, counts, callees, content_key, name_key, owner_key, size, parameters,
         branches, loops, constructor] = profile;
  transfer(function.index, terms, counts, callees, content_key, name_key, owner_key, size,
           parameters, branches, loops, constructor);
}

}  // namespace

std::vector<Profile> cached_profiles(const workspace::FilePtr& file, workspace::Cache* cache) {
  std::vector<Profile> profiles;
  if (file->tree.functions.empty()) return profiles;
  // The file's name is among the terms.
  const std::uint64_t key =
      hash_combine(hash_text(file->tree.source.text()), hash_text(file->path.filename().native()));
  if (const auto stored = cache != nullptr ? cache->get(kCacheKind, key) : std::nullopt) {
    std::string_view rest = *stored;
    auto read = [&](auto&... members) { rest = workspace::unpack(rest, members...); };
    while (!rest.empty()) transfer_members(profiles.emplace_back(Profile{{file}}), read);
    return profiles;
  }
  for (std::uint32_t index = 0; index < file->tree.functions.size(); ++index) {
    const workspace::FunctionRef function{file, index};
    if (!is_trivial(function)) profiles.push_back(profile_of(function, Identity::of(function)));
  }
  if (cache != nullptr) {
    std::string bytes;
    auto write = [&](const auto&... members) { bytes += workspace::pack(members...); };
    for (Profile& profile : profiles) transfer_members(profile, write);
    cache->put(kCacheKind, key, std::move(bytes));
  }
  return profiles;
}

}  // namespace cognate::clones
