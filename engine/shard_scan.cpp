#include "engine/shard_scan.h"

#include <fmt/format.h>

#include <algorithm>

#include "analysis/clones/copies/judge.h"
#include "analysis/clones/test_code.h"
#include "analysis/parallel.h"
#include "analysis/shards/join.h"
#include "analysis/twins/twin_models.h"
#include "analysis/workspace/disk.h"
#include "analysis/workspace/origin.h"
#include "analysis/workspace/packing.h"
#include "engine/clone_search.h"
#include "support/error.h"

namespace cognate::engine {
namespace {

namespace fs = std::filesystem;
using clones::ListedGroup;
using shards::BlockFile;
using shards::Shard;

// The first block of a step's file holds a hash of all that the rest depends on.
constexpr std::size_t kStampBlock = 0;
// A search's file also says which files it read, so that it can outlast a change to other shards.
constexpr std::size_t kInputsBlock = 1;
constexpr std::size_t kGroupsBlock = 2;
constexpr std::size_t kSkippedBlock = 3;

// Empty if the step has not run, or its file is damaged.
std::vector<std::string> saved_blocks(const fs::path& path) try {
  const BlockFile file(path);
  return file.read_run(0, file.size());
} catch (const Error&) {
  return {};
}

bool spans_repositories(const ListedGroup& group) {
  const auto repository_of = [](const clones::ListedMember& member) {
    return workspace::origin_of(member.place.path).value_or(workspace::Origin()).repository;
  };
  return repository_of(group.members.front()) != repository_of(group.members.back());
}

class Job {
 public:
  Job(const ShardScanRequest& request, Context context)
      : request_(request),
        context_(std::move(context)),
        shards_(shards::shards_in(request.shards)) {
    // Many repositories would only push the user's own project out of the cache.
    context_.cache = nullptr;
    const auto& [min_nodes, min_statements, min_similarity, network] = request.copies;
    method_ = hash_text(workspace::pack(min_nodes, min_statements, min_similarity, network,
                                        request.kinds, clones::judge_identity(),
                                        clones::TwinModels::built_in(context_.device).identity()));
    everything_ = hash_text(
        workspace::pack(request.program_version, syntax::kTreeVersion, shards::kKeysVersion));
    method_ = hash_combine(method_, everything_);
    for (const Shard& shard : shards_)
      everything_ = hash_combine(everything_, shard.blocks().identity());
  }

  const shards::Shards& shards() const { return shards_; }
  std::size_t partitions() const { return shards::partitions_for(shards_); }
  static std::string join_name(std::size_t partition) { return fmt::format("join/{}", partition); }
  std::string search_name(std::size_t shard) const {
    return "search/" + shards_[shard].manifest().repository;
  }

  void join(std::size_t partition) const {
    const fs::path path = path_of(join_name(partition));
    const std::vector<std::string> saved = saved_blocks(path);
    if (!saved.empty() && saved[kStampBlock] == workspace::pack(everything_)) return;
    std::vector<std::string> blocks = join_partition(partition, shards_, context_);
    blocks.insert(blocks.begin(), workspace::pack(everything_));
    shards::write_blocks(path, blocks);
  }

  bool has_searched(std::size_t shard) const {
    const std::vector<std::string> saved = saved_blocks(path_of(search_name(shard)));
    return !saved.empty() && saved[kStampBlock] == search_stamp();
  }

  void search(std::uint32_t shard) const {
    if (has_searched(shard)) return;
    std::vector<shards::StoredFile> files = linked_files(shard);
    std::uint64_t inputs = hash_combine(method_, shards_[shard].blocks().identity());
    for (const auto [other, number] : files)
      inputs = hash_combine(hash_combine(inputs, shards_[other].blocks().identity()), number);
    const fs::path path = path_of(search_name(shard));
    std::vector<std::string> blocks = saved_blocks(path);
    if (blocks.size() <= kSkippedBlock || blocks[kInputsBlock] != workspace::pack(inputs)) {
      for (std::uint32_t number = 0; number < shards_[shard].manifest().files; ++number)
        files.push_back({shard, number});
      const workspace::Workspace loaded = load(files, shards_, context_);
      std::string skipped;
      for (const workspace::Skipped& file : loaded.skipped) {
        if (holds(shard, file.path)) skipped += workspace::pack(file.path.native(), file.reason);
      }
      blocks = {"", workspace::pack(inputs), packed(groups_of(shard, loaded.files)), skipped};
    }
    blocks[kStampBlock] = search_stamp();
    shards::write_blocks(path, blocks);
  }

  void add_results(std::size_t shard, ShardScan& scan) const {
    const BlockFile file(path_of(search_name(shard)));
    if (file.read_one(kStampBlock) != search_stamp())
      throw Error("another scan is using " + workspace::display_path(request_.work));
    scan.repositories.push_back(shards_[shard].manifest());
    std::ranges::move(clones::unpacked_groups(file.read_one(kGroupsBlock)),
                      std::back_inserter(scan.groups));
    std::ranges::move(shards_[shard].unchecked(), std::back_inserter(scan.unchecked));
    const std::string skipped = file.read_one(kSkippedBlock);
    for (std::string_view rest = skipped; !rest.empty();) {
      std::string path;
      std::string reason;
      rest = workspace::unpack(rest, path, reason);
      scan.unchecked.push_back({path, reason});
    }
  }

 private:
  fs::path path_of(const std::string& step) const { return request_.work / (step + ".blocks"); }
  std::string search_stamp() const { return workspace::pack(everything_, method_); }
  bool holds(std::size_t shard, const fs::path& path) const {
    return workspace::lies_within(path, shards_[shard].path_of(""));
  }

  std::vector<shards::StoredFile> linked_files(std::size_t shard) const {
    std::vector<std::string> links;
    for (std::size_t partition = 0; partition < partitions(); ++partition) {
      const BlockFile joined(path_of(join_name(partition)));
      if (joined.read_one(kStampBlock) != workspace::pack(everything_))
        throw Error("the shards have changed since the step " + join_name(partition));
      links.push_back(joined.read_one(kStampBlock + 1 + shard));
    }
    return shards::linked_files(std::move(links));
  }

  // The other repositories' groups are left to their own searches, which see all their files.
  std::vector<ListedGroup> groups_of(std::size_t shard, const workspace::Files& files) const {
    std::vector<ListedGroup> groups;
    for (const clones::CloneGroup& group :
         find_clones(files, request_.kinds, request_.copies, context_)) {
      if (std::ranges::any_of(group.members,
                              [&](const auto& member) { return holds(shard, member.file->path); }))
        groups.push_back(ListedGroup::of(group, clones::is_among_tests(group, {})));
    }
    return groups;
  }

  const ShardScanRequest& request_;
  Context context_;
  shards::Shards shards_;
  std::uint64_t method_ = 0;      // a hash of the program and its settings
  std::uint64_t everything_ = 0;  // of the program and all the shards
};

}  // namespace

std::vector<std::vector<std::string>> steps_of(const ShardScanRequest& request,
                                               const Context& context) {
  const Job job(request, context);
  std::vector<std::vector<std::string>> stages(2);
  for (std::size_t partition = 0; partition < job.partitions(); ++partition)
    stages[0].push_back(Job::join_name(partition));
  for (std::size_t shard = 0; shard < job.shards().size(); ++shard)
    stages[1].push_back(job.search_name(shard));
  return stages;
}

void run_step(const std::string& name, const ShardScanRequest& request, const Context& context) {
  const Job job(request, context);
  for (std::size_t partition = 0; partition < job.partitions(); ++partition) {
    if (name == Job::join_name(partition)) return job.join(partition);
  }
  for (std::size_t shard = 0; shard < job.shards().size(); ++shard) {
    if (name == job.search_name(shard)) return job.search(shard);
  }
  throw Error(fmt::format("this scan has no step {:?}; --list-steps names them", name));
}

ShardScan scan_shards(const ShardScanRequest& request, const Context& context) {
  const Job job(request, context);
  std::vector<std::size_t> unsearched;
  for (std::size_t shard = 0; shard < job.shards().size(); ++shard) {
    if (!job.has_searched(shard)) unsearched.push_back(shard);
  }
  for_each_index(unsearched.empty() ? 0 : job.partitions(), "Joining shards", context,
                 [&](std::size_t partition) { job.join(partition); });
  // One at a time, so that memory is that of the largest.
  for (const std::size_t shard : unsearched) job.search(shard);

  ShardScan scan;
  for (std::size_t shard = 0; shard < job.shards().size(); ++shard) job.add_results(shard, scan);
  scan.groups = merged(std::move(scan.groups));
  std::erase_if(scan.groups, [&](const ListedGroup& group) {
    return (!request.kinds.empty() && std::ranges::count(request.kinds, group.kind) == 0) ||
           (request.without_tests && group.among_tests) ||
           (request.across_repositories && !spans_repositories(group));
  });
  return scan;
}

}  // namespace cognate::engine
