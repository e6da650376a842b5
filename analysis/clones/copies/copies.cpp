#include "analysis/clones/copies/copies.h"

#include <tbb/parallel_for.h>

#include <algorithm>
#include <map>
#include <mutex>
#include <set>
#include <unordered_map>

#include "analysis/clones/copies/function_copies.h"
#include "analysis/clones/copies/judge.h"
#include "analysis/clones/copies/rejections.h"
#include "analysis/clones/copies/run_copies.h"
#include "analysis/clones/copies/selection.h"
#include "analysis/clones/remembered_groups.h"
#include "analysis/parallel.h"
#include "analysis/workspace/packing.h"
#include "support/hash.h"

namespace cognate::clones {
namespace {

using Outlines = std::vector<std::shared_ptr<const Outline>>;

// How much of the workspace one file is compared with.
constexpr std::size_t kFilesPerFunction = 6;
constexpr std::size_t kMostFiles = 48;
// The same for edited code. A group of half that size may have members that were not reached.
constexpr std::size_t kFilesPerEdit = 16;
constexpr std::size_t kMostFilesForEdits = 256;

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

// The same for the code in each span. A long one has several, as its parts may have other copies.
std::vector<std::vector<Feature>> queries_for(const Outline& outline,
                                              const std::vector<syntax::Span>& spans,
                                              const workspace::CopySettings& settings) {
  constexpr std::size_t kSeedsPerQuery = 40;
  const auto begin_of = [&](std::uint32_t statement) {
    return outline.tree()[outline.statements()[statement].node].span.begin;
  };
  const auto is_wanted = [&](std::uint32_t first, std::uint32_t last) {
    return std::ranges::any_of(spans, [&](syntax::Span span) {
      return span.begin <= begin_of(last) && begin_of(first) < span.end;
    });
  };
  std::vector<std::vector<Feature>> queries;
  for (const Seed seed : seeds_of(outline, settings)) {
    if (!is_wanted(seed.begin, seed.begin + seed.size - 1)) continue;
    if (queries.empty() || queries.back().size() == kSeedsPerQuery) queries.emplace_back();
    queries.back().push_back({seed.hash, settings.min_nodes});
  }
  for (const Passage& function : searchable_functions(outline, settings)) {
    if (is_wanted(function.begin, function.begin)) queries.push_back(features_of(function));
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
  std::mutex mutex;
  std::map<std::uint32_t, SharedGroups> by_family;

  // Of the file's family, with the file in the place of the indexed one.
  SharedGroups all_groups(const workspace::FilePtr& file, const Context& context) {
    const std::uint32_t family = family_of(file->tree.language);
    workspace::Files others{file};
    bool is_indexed = false;
    for (const auto& outline : outlines) {
      is_indexed |= outline->file() == file;
      if (outline->family() == family && outline->file()->path != file->path)
        others.push_back(outline->file());
    }
    if (const std::scoped_lock lock(mutex); is_indexed && by_family.contains(family))
      return by_family[family];
    std::ranges::sort(others, {}, &workspace::File::path);
    auto groups = std::make_shared<const std::vector<CloneGroup>>(
        copies_in_family(others, settings, context));
    const std::scoped_lock lock(mutex);
    if (is_indexed) by_family[family] = groups;
    return groups;
  }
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

SharedGroups CopyIndex::every_copy_of(const workspace::FilePtr& file,
                                      const std::vector<syntax::Span>& spans,
                                      const Context& context) const {
  const Outline own(file);
  std::set<std::uint32_t> related;
  for (const auto& features : queries_for(own, spans, state_->settings)) {
    for (const auto [item, score] : state_->files.search(features, kFilesPerEdit + 1)) {
      if (state_->outlines[item]->file()->path != file->path) related.insert(item);
    }
  }
  if (related.size() > kMostFilesForEdits) return state_->all_groups(file, context);
  Search search{{&own}, state_->settings, context, true};
  for (const std::uint32_t item : related) search.outlines.push_back(state_->outlines[item].get());
  auto groups = std::make_shared<const std::vector<CloneGroup>>(select_groups(search));
  const auto is_edited = [&](const Fragment& member) {
    return member.file == file && std::ranges::any_of(spans, [&](syntax::Span span) {
             return span.begin < member.span().end && member.span().begin < span.end;
           });
  };
  const bool may_be_cut = 2 * related.size() >= kFilesPerEdit &&
                          std::ranges::any_of(*groups, [&](const CloneGroup& group) {
                            return 2 * group.members.size() >= kFilesPerEdit &&
                                   std::ranges::any_of(group.members, is_edited);
                          });
  return may_be_cut ? state_->all_groups(file, context) : groups;
}

}  // namespace cognate::clones
