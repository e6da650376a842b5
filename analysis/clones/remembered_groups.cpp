#include "analysis/clones/remembered_groups.h"

#include <algorithm>
#include <unordered_map>

#include "analysis/workspace/cache.h"
#include "analysis/workspace/packing.h"
#include "support/hash.h"

namespace cognate::clones {
namespace {

constexpr std::string_view kCacheKind = "groups";
constexpr std::string_view kNotesKind = "notes";

struct Member {
  std::uint32_t group;
  std::uint32_t file;
  syntax::NodeId begin;
  syntax::NodeId end;
  std::uint32_t function;
};

}  // namespace

RememberedGroups::RememberedGroups(const workspace::Files& files, std::uint64_t method,
                                   const Context& context)
    : files_(files),
      cache_(context.cache),
      key_(hash_combine(method, static_cast<std::uint64_t>(context.device))) {
  if (cache_ == nullptr) return;
  const std::string& first = files.front()->path.native();
  const auto shared_end = std::ranges::mismatch(first, files.back()->path.native()).in1;
  folder_key_ = hash_combine(key_, hash_text({first.begin(), shared_end}));
  for (const workspace::FilePtr& file : files) key_ = hash_combine(key_, file->identity());
}

std::optional<std::vector<CloneGroup>> RememberedGroups::find() const {
  const auto stored = cache_ != nullptr ? cache_->get(kCacheKind, key_) : std::nullopt;
  if (!stored) return std::nullopt;
  std::vector<CloneKind> kinds;
  std::vector<double> scores;
  std::vector<Member> members;
  workspace::unpack(*stored, kinds, scores, members);
  std::vector<CloneGroup> groups(kinds.size());
  for (const auto [group, file, begin, end, function] : members) {
    groups[group].kind = kinds[group];
    groups[group].score = scores[group];
    groups[group].members.push_back({files_[file], begin, end, function});
  }
  return groups;
}

std::string RememberedGroups::notes() const {
  return cache_ != nullptr ? cache_->get(kNotesKind, folder_key_).value_or("") : "";
}

void RememberedGroups::store(const std::vector<CloneGroup>& groups, std::string notes) const {
  if (cache_ == nullptr) return;
  std::unordered_map<workspace::FilePtr, std::uint32_t> numbers;
  for (std::uint32_t number = 0; number < files_.size(); ++number) numbers[files_[number]] = number;
  std::vector<CloneKind> kinds;
  std::vector<double> scores;
  std::vector<Member> members;
  for (std::uint32_t group = 0; group < groups.size(); ++group) {
    kinds.push_back(groups[group].kind);
    scores.push_back(groups[group].score);
    for (const auto& [file, begin, end, function] : groups[group].members)
      members.push_back({group, numbers.at(file), begin, end, function});
  }
  cache_->put(kCacheKind, key_, workspace::pack(kinds, scores, members));
  cache_->put(kNotesKind, folder_key_, std::move(notes));
}

}  // namespace cognate::clones
