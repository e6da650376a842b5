#include "analysis/clones/copies/copies.h"

#include <tbb/parallel_for.h>

#include <algorithm>
#include <map>
#include <unordered_map>

#include "analysis/clones/copies/functions.h"
#include "analysis/clones/copies/judge.h"
#include "analysis/clones/copies/rejections.h"
#include "analysis/clones/copies/runs.h"
#include "analysis/clones/copies/selection.h"
#include "analysis/clones/remembered_groups.h"
#include "analysis/hash.h"
#include "analysis/parallel.h"
#include "analysis/workspace/packing.h"

namespace cognate::clones {
namespace {

using Outlines = std::vector<std::shared_ptr<const Outline>>;

// How much of the workspace one file is compared with.
constexpr std::size_t kFilesPerFunction = 6;
constexpr std::size_t kMostFiles = 48;

// In path order, so that the order of `files` does not matter.
Outlines outline_all(workspace::Files files, const Outlines& earlier, const Context& context) {
  std::ranges::sort(files, {}, &workspace::File::path);
  std::unordered_map<const workspace::File*, std::shared_ptr<const Outline>> known;
  for (const auto& outline : earlier) known[outline->file().get()] = outline;
  Outlines outlines(files.size());
  for_each_index(files.size(), "Outlining", context, [&](std::size_t at) {
    const auto found = known.find(files[at].get());
    outlines[at] =
        found != known.end() ? found->second : std::make_shared<const Outline>(files[at]);
  });
  return outlines;
}

// The features of each function, and the seeds of its runs or those of the script around it.
std::vector<std::vector<Feature>> queries_of(const Outline& outline,
                                             const workspace::CopySettings& settings) {
  std::vector<std::vector<Feature>> queries(outline.tree().functions.size() + 1);
  for (const Seed seed : seeds_of(outline, settings)) {
    const std::uint32_t function = outline.statements()[seed.begin].function;
    queries[function == syntax::kNone ? 0 : function + 1].push_back(
        {seed.hash, settings.min_nodes});
  }
  for (const Passage& function : searchable_functions(outline, settings)) {
    queries.push_back(features_of(function));
  }
  return queries;
}

std::vector<CloneGroup> copies_in_family(const workspace::Files& files,
                                         const workspace::CopySettings& settings,
                                         const Context& context) {
  const auto& [min_nodes, min_statements, min_similarity, network] = settings;
  const std::uint64_t method = hash_text(workspace::pack(min_nodes, min_statements, min_similarity,
                                                         network ? judge_identity() : 0,
                                                         family_of(files.front()->tree.language)));
  const RememberedGroups remembered(files, method, context);
  if (auto groups = remembered.find()) return std::move(*groups);

  const Outlines outlines = outline_all(files, {}, context);
  Rejections rejections(remembered.notes());
  Search search{.settings = settings, .context = context, .rejections = &rejections};
  for (const auto& outline : outlines) search.outlines.push_back(outline.get());
  std::vector<CloneGroup> groups = select_groups(search);
  remembered.store(groups, rejections.packed());
  return groups;
}

}  // namespace

// Copies stay within a family of languages, so an edit leaves the other families' results valid.
std::vector<CloneGroup> find_copies(const workspace::Files& files,
                                    const workspace::CopySettings& settings,
                                    const Context& context) {
  std::vector<workspace::Files> families(syntax::kLanguageCount);
  for (const workspace::FilePtr& file : files)
    families[family_of(file->tree.language)].push_back(file);
  std::erase(families, workspace::Files());
  std::vector<std::vector<CloneGroup>> found(families.size());
  tbb::parallel_for(std::size_t{0}, families.size(), [&](std::size_t at) {
    found[at] = copies_in_family(families[at], settings, context);
  });
  std::vector<CloneGroup> groups;
  for (auto& some : found) std::ranges::move(some, std::back_inserter(groups));
  sort_by_waste(groups);
  return groups;
}

struct CopyIndex::State {
  workspace::CopySettings settings;
  Outlines outlines;
  FeatureIndex files;  // its items are indices into `outlines`
};

CopyIndex::CopyIndex(const workspace::Files& files, const workspace::CopySettings& settings,
                     const Context& context, const CopyIndex* previous)
    : state_(std::make_unique<State>(settings)) {
  state_->outlines =
      outline_all(files, previous != nullptr ? previous->state_->outlines : Outlines(), context);
  std::vector<std::vector<Feature>> features(state_->outlines.size());
  for_each_index(features.size(), "Indexing", context, [&](std::size_t at) {
    for (const auto& query : queries_of(*state_->outlines[at], settings))
      features[at].insert(features[at].end(), query.begin(), query.end());
  });
  state_->files = FeatureIndex(features);
}

CopyIndex::CopyIndex(CopyIndex&&) noexcept = default;
CopyIndex& CopyIndex::operator=(CopyIndex&&) noexcept = default;
CopyIndex::~CopyIndex() = default;

// The ordinary search, over the file and the few others that share the most with its parts.
std::vector<CloneGroup> CopyIndex::copies_of(const workspace::FilePtr& file,
                                             const Context& context) const {
  const Outline own(file);
  std::map<std::uint32_t, float> best_score;
  for (const auto& features : queries_of(own, state_->settings)) {
    for (const auto [item, score] : state_->files.search(features, kFilesPerFunction + 1)) {
      if (state_->outlines[item]->file()->path == file->path) continue;
      best_score[item] = std::max(best_score[item], score);
    }
  }
  std::vector<std::pair<std::uint32_t, float>> related(best_score.begin(), best_score.end());
  std::ranges::stable_sort(related, std::greater(), [](const auto& each) { return each.second; });
  related.resize(std::min(related.size(), kMostFiles));
  std::ranges::sort(related);

  Search search{{&own}, state_->settings, context, true};
  for (const auto& [item, score] : related) search.outlines.push_back(state_->outlines[item].get());
  return select_groups(search);
}

}  // namespace cognate::clones
