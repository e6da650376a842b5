#include "engine/shards.h"

#include <fmt/format.h>
#include <tbb/parallel_invoke.h>

#include <algorithm>

#include "analysis/drift/constant_drift.h"
#include "analysis/shards/lookup.h"
#include "analysis/shards/ownership.h"
#include "analysis/twins/twin_models.h"
#include "analysis/workspace/disk.h"
#include "analysis/workspace/origin.h"
#include "analysis/workspace/packing.h"
#include "engine/warm_index.h"
#include "support/error.h"
#include "support/text.h"

namespace cognate::engine {
namespace {

namespace fs = std::filesystem;
using shards::Shard;
using shards::Shards;
using workspace::FunctionRef;
using workspace::Repository;
using workspace::Skipped;

// `similar` reads this many files more than it is to list functions, but past so many bytes only
// those that promise nearly as much as the best.
constexpr std::size_t kSpareFiles = 24;
constexpr std::size_t kUsualBytes = 1'000'000;

// The commit's own files and those of its submodules, whatever else lies in the work tree.
workspace::Listing listing_at(const Repository& repository, const std::string& commit,
                              const ProjectFinder& projects) {
  const fs::path& root = repository.root();
  workspace::Listing listing = projects.only({root}).changes({commit + ".." + commit}).after;
  const workspace::TrackedFiles tracked = repository.files_at(commit);
  const auto is_stray = [&](const auto& each) {
    const fs::path name = each.path.lexically_relative(root);
    const std::string as_folder = name.native() + "/";
    const auto inner = tracked.lower_bound(as_folder);
    if (inner != tracked.end() && inner->first.starts_with(as_folder)) return false;
    fs::path outer = name;
    while (!outer.empty() && !tracked.contains(outer.native())) outer = outer.parent_path();
    return outer.empty();
  };
  std::erase_if(listing.entries, is_stray);
  std::erase_if(listing.skipped, is_stray);
  return listing;
}

std::uint64_t hash_of(const workspace::Listing& listing, const fs::path& root) {
  std::uint64_t hash = 0;
  for (const auto& [path, dialect, skip, bytes] : listing.entries) {
    hash = hash_combine(
        hash, hash_text(workspace::pack(path.lexically_relative(root).native(), dialect.language,
                                        skip.generated, skip.minified)));
  }
  return hash;
}

// Nothing if there is none, or it is damaged.
std::optional<Shard> whole_shard_at(const fs::path& path) try {
  Shard shard(path);
  shard.blocks().read_run(0, shard.blocks().size());
  return shard;
} catch (const Error&) {
  return std::nullopt;
}

bool is_current(const shards::Manifest& own, const shards::Manifest& wanted) {
  return own.has_current_keys() &&
         std::tie(own.repository, own.commit, own.address, own.listing) ==
             std::tie(wanted.repository, wanted.commit, wanted.address, wanted.listing);
}

// The shards to search, and what a result must say of the rest.
struct Others {
  Shards shards;
  std::vector<Skipped> left_out;

  Others(const fs::path& folder, const Paths& own_folders) {
    const Shards all = shards::shards_in(folder);
    std::vector<bool> is_own(all.size());
    for (const fs::path& path : own_folders) {
      const auto repository = Repository::around(path);
      const std::vector<bool> marks = repository ? are_of(*repository, all) : std::vector<bool>();
      for (std::size_t at = 0; at < marks.size(); ++at) is_own[at] = is_own[at] || marks[at];
    }
    for (std::size_t at = 0; at < all.size(); ++at) {
      const fs::path place = all[at].path_of("");
      if (is_own[at]) {
        left_out.push_back({place, "this project's own shard", Skipped::Cause::Default});
        continue;
      }
      shards.push_back(all[at]);
      if (const std::size_t count = all[at].manifest().unchecked; count > 0) {
        left_out.push_back(
            {place,
             fmt::format("indexed only in part: {} of its files or folders were not read whole",
                         count),
             Skipped::Cause::Partly});
      }
    }
    if (shards.empty())
      throw Error(workspace::display_path(folder) + " holds no shard of another repository");
  }

  workspace::Workspace load(const std::vector<shards::StoredFile>& files,
                            const Context& context) const {
    workspace::Workspace loaded = shards::load(files, shards, context);
    std::ranges::copy(left_out, std::back_inserter(loaded.skipped));
    return loaded;
  }
};

// As they were, which is how their relatives still are.
std::vector<FunctionRef> definitions_edited_in(std::span<const drift::Versions> changed) {
  std::vector<drift::Lineage::Step> steps =
      drift::Lineage(changed, drift::Lineage::Follow::AllUnits).steps();
  std::ranges::copy(drift::edited_constants(changed), std::back_inserter(steps));
  const auto text_of = [](const FunctionRef& each) {
    return each.tree().source.text(each.node().span);
  };
  std::vector<FunctionRef> definitions;
  for (const auto& [before, after] : steps) {
    if (text_of(before) != text_of(after)) definitions.push_back(before);
  }
  return definitions;
}

std::vector<shards::StoredFile> likeliest_files(const FunctionRef& function, const Shards& shards,
                                                std::size_t top, const Context& context) {
  const std::vector<shards::Candidate> candidates = look_up({function}, shards, context);
  std::vector<shards::StoredFile> files;
  std::size_t bytes = 0;
  const std::size_t most =
      std::min(std::min(top, candidates.size()) + kSpareFiles, candidates.size());
  for (const auto [file, weight] : std::span(candidates).first(most)) {
    const std::size_t size = shards[file.shard].text_of(file.number).code.size();
    const bool is_promising =
        weight >= shards::kLeastSharedWeight && 2 * weight >= candidates.front().weight;
    if (bytes + size > kUsualBytes && !is_promising && !files.empty()) continue;
    files.push_back(file);
    bytes += size;
  }
  return files;
}

}  // namespace

WrittenShard index_repository(const ShardRequest& request, const ProjectFinder& projects,
                              const Context& context) {
  const std::string shown = workspace::display_path(request.repository);
  if (!fs::exists(request.repository)) throw Error(shown + ": no such file or folder");
  const auto repository = Repository::around(request.repository, workspace::Network::Allowed);
  if (!repository) throw Error(shown + " is not in a git repository");
  if (repository->root() == repository->git_folder())
    throw Error(shown + " has no work tree; index a clone of it");
  const std::string origin = shards::origin_path(*repository);
  shards::Manifest manifest{
      request.name.value_or(origin.empty() ? repository->root().filename().string() : origin),
      repository->resolve(request.revision), lower_case(origin)};
  if (!workspace::is_repository_name(manifest.repository))
    throw Error(
        fmt::format("{:?} cannot name a shard; pass --name with a relative path that has no `@`",
                    manifest.repository));
  workspace::Listing listing = listing_at(*repository, manifest.commit, projects);
  manifest.listing = hash_of(listing, repository->root());
  const fs::path path =
      request.folder / (manifest.repository + std::string(shards::kShardExtension));
  if (const auto earlier = whole_shard_at(path)) {
    if (is_current(earlier->manifest(), manifest)) return {*earlier, true};
    if (!shards::are_of(*repository, {&*earlier, 1}).front()) {
      throw Error(
          fmt::format("{} seems to hold another repository, as this one lacks its commit; pass "
                      "another --name, or delete it",
                      workspace::display_path(path)));
    }
  }
  // Many repositories would only push the user's own project out of the cache.
  Context uncached = context;
  uncached.cache = nullptr;
  return {
      Shard::write(path, std::move(manifest), std::move(listing), repository->root(), uncached)};
}

SimilarFunctions similar_in_shards(const FunctionRef& function, const fs::path& folder,
                                   std::size_t top, const Context& context) {
  workspace::Workspace related;
  tbb::parallel_invoke(
      [&] {
        const Others others(folder, {function.file->path});
        related = others.load(likeliest_files(function, others.shards, top, context), context);
      },
      [&] { clones::TwinModels::built_in(context.device).encoder(); });
  return {clones::most_similar(function, related.files, top, context), std::move(related.skipped)};
}

DriftReport drift_in_shards(const workspace::Range& range, const std::vector<Target>& targets,
                            const Project& project, const fs::path& folder,
                            const Context& context) {
  Paths own = project.folders();
  std::ranges::move(project.list().repositories, std::back_inserter(own));
  const Others others(folder, own);
  WarmIndex cold;
  return drift_since(range, targets, project, cold, context,
                     [&](std::span<const drift::Versions> changed) {
                       const std::vector<FunctionRef> edited = definitions_edited_in(changed);
                       std::vector<shards::StoredFile> files;
                       for (const auto [file, weight] : look_up(edited, others.shards, context)) {
                         if (weight >= shards::kLeastSharedWeight) files.push_back(file);
                       }
                       workspace::Workspace related = others.load(files, context);
                       for (const FunctionRef& each : edited) {
                         if (!shards::is_too_small_to_follow(each)) continue;
                         related.skipped.push_back(
                             {each.file->path,
                              fmt::format("too small to be sure of its twins in shards: line {}",
                                          each.place().start_line),
                              Skipped::Cause::Partly});
                       }
                       return related;
                     });
}

}  // namespace cognate::engine
