#include "analysis/clones/twins/remembered.h"

#include <algorithm>
#include <map>

#include "analysis/hash.h"
#include "analysis/workspace/cache.h"
#include "analysis/workspace/packing.h"

namespace cognate::clones {
namespace {

struct Member {
  std::uint32_t group;
  std::uint32_t file;
  std::uint32_t function;
};

}  // namespace

RememberedTwins::RememberedTwins(const workspace::Files& files, std::uint64_t models,
                                 const Context& context)
    : files_(files), cache_(context.cache) {
  if (cache_ == nullptr) return;
  const std::string& first = files.front()->path.native();
  const auto shared_end = std::ranges::mismatch(first, files.back()->path.native()).in1;
  folder_key_ = hash_combine(hash_combine(models, static_cast<std::uint64_t>(context.device)),
                             hash_text({first.begin(), shared_end}));
  contents_key_ = folder_key_;
  for (const workspace::FilePtr& file : files) {
    contents_key_ = hash_combine(hash_combine(contents_key_, hash_text(file->path.native())),
                                 hash_text(file->tree.source.text()));
  }
}

std::optional<std::vector<TwinGroup>> RememberedTwins::groups() const {
  const auto stored = cache_ != nullptr ? cache_->get("twins", contents_key_) : std::nullopt;
  if (!stored) return std::nullopt;
  std::vector<double> scores;
  std::vector<Member> members;
  workspace::unpack(*stored, scores, members);
  std::vector<TwinGroup> groups(scores.size());
  for (const auto [group, file, function] : members) {
    groups[group].score = scores[group];
    groups[group].members.push_back({files_[file], function});
  }
  return groups;
}

Embeddings RememberedTwins::embeddings() const {
  const auto stored = cache_ != nullptr ? cache_->get("embeddings", folder_key_) : std::nullopt;
  return stored ? Embeddings::unpacked(*stored) : Embeddings();
}

void RememberedTwins::store(const std::vector<TwinGroup>& groups,
                            const Embeddings& embeddings) const {
  if (cache_ == nullptr) return;
  std::map<workspace::FilePtr, std::uint32_t> numbers;
  for (std::uint32_t number = 0; number < files_.size(); ++number) numbers[files_[number]] = number;
  std::vector<double> scores;
  std::vector<Member> members;
  for (std::uint32_t group = 0; group < groups.size(); ++group) {
    scores.push_back(groups[group].score);
    for (const auto& [file, index] : groups[group].members) {
      members.push_back({group, numbers.at(file), index});
    }
  }
  cache_->put("twins", contents_key_, workspace::pack(scores, members));
  cache_->put("embeddings", folder_key_, embeddings.packed());
}

}  // namespace cognate::clones
