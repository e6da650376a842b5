#include "engine/shards.h"

#include <fmt/format.h>
#include <tbb/parallel_invoke.h>

#include <algorithm>

#include "analysis/drift/constant_drift.h"
#include "analysis/shards/lookup.h"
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

// The end of its origin's address, such as "acme/billing", or else its folder's name.
std::string name_of(const Repository& repository) {
  const std::string output = workspace::GitCommand(repository.root())
                                 .attempt({"config", "--get", "remote.origin.url"})
                                 .out;
  std::string_view address = trim(trim(output), "/");
  if (address.ends_with(".git")) address.remove_suffix(4);
  // What comes before the path may hold a password.
  const std::size_t scheme = address.find("://");
  const std::size_t start =
      scheme == std::string_view::npos ? address.find(':') : address.find('/', scheme + 3);
  const auto parts = split(address.substr(std::min(start, address.size())), ":/");
  if (parts.empty()) return repository.root().filename();
  return parts.size() == 1 ? std::string(parts[0])
                           : fmt::format("{}/{}", parts.end()[-2], parts.back());
}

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

std::optional<Shard> if_current(const fs::path& path, const shards::Manifest& wanted) try {
  Shard shard(path);
  const shards::Manifest& own = shard.manifest();
  if (!own.has_current_keys() || own.repository != wanted.repository ||
      own.commit != wanted.commit || own.listing != wanted.listing)
    return std::nullopt;
  shard.blocks().read_run(0, shard.blocks().size());
  return shard;
} catch (const Error&) {
  return std::nullopt;
}

Shards shards_of_others(const fs::path& folder, const Paths& own_folders) {
  Shards all = shards::shards_in(folder);
  for (const fs::path& path : own_folders) {
    const auto repository = Repository::around(path);
    if (!repository) continue;
    const std::string name = name_of(*repository);
    const std::string head = repository->find("HEAD").value_or("");
    std::erase_if(all, [&](const Shard& shard) {
      return shard.manifest().repository == name || shard.manifest().commit == head;
    });
  }
  if (all.empty())
    throw Error(workspace::display_path(folder) + " holds no shard of another repository");
  return all;
}

void add_unchecked(const Shards& shards, std::vector<Skipped>& left_out) {
  for (const Shard& shard : shards) {
    if (const std::size_t count = shard.manifest().unchecked; count > 0) {
      left_out.push_back(
          {shard.path_of(""),
           fmt::format("indexed only in part: {} of its files or folders were not read whole",
                       count),
           Skipped::Cause::Partly});
    }
  }
}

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

workspace::Workspace load_related(const std::vector<shards::StoredFile>& files,
                                  const Shards& shards, const Context& context) {
  workspace::Workspace related = load(files, shards, context);
  add_unchecked(shards, related.skipped);
  return related;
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
  shards::Manifest manifest{request.name ? *request.name : name_of(*repository),
                            repository->resolve(request.revision)};
  if (!workspace::is_repository_name(manifest.repository))
    throw Error(
        fmt::format("{:?} cannot name a shard; pass --name with a relative path that has no `@`",
                    manifest.repository));
  workspace::Listing listing = listing_at(*repository, manifest.commit, projects);
  manifest.listing = hash_of(listing, repository->root());
  const fs::path path =
      request.folder / (manifest.repository + std::string(shards::kShardExtension));
  if (auto current = if_current(path, manifest)) return {std::move(*current), true};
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
        const Shards shards = shards_of_others(folder, {function.file->path});
        related = load_related(likeliest_files(function, shards, top, context), shards, context);
      },
      [&] { clones::TwinModels::built_in(context.device).encoder(); });
  return {clones::most_similar(function, related.files, top, context), std::move(related.skipped)};
}

DriftReport drift_in_shards(const workspace::Range& range, const std::vector<Target>& targets,
                            const Project& project, const fs::path& folder,
                            const Context& context) {
  const Shards shards = shards_of_others(folder, project.folders());
  WarmIndex cold;
  return drift_since(
      range, targets, project, cold, context, [&](std::span<const drift::Versions> changed) {
        std::vector<shards::StoredFile> files;
        for (const auto [file, weight] : look_up(definitions_edited_in(changed), shards, context)) {
          if (weight >= shards::kLeastSharedWeight) files.push_back(file);
        }
        return load_related(files, shards, context);
      });
}

}  // namespace cognate::engine
