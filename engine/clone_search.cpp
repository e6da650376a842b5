#include "engine/clone_search.h"

#include <tbb/parallel_invoke.h>

#include <algorithm>
#include <map>

#include "analysis/clones/copies/copies.h"
#include "analysis/clones/ignores.h"
#include "analysis/twins/twins.h"

namespace cognate::engine {
namespace {

using workspace::Files;

std::vector<clones::CloneGroup> find_twins(const Files& files, const Context& context) {
  std::vector<clones::CloneGroup> groups;
  if (!workspace::spans_language_families(files)) return groups;
  std::map<const workspace::File*, clones::Ignores> ignores;
  const clones::TwinIndex index(files, context);
  for (const clones::TwinGroup& twins : index.groups()) {
    clones::CloneGroup group{clones::CloneKind::CrossLanguage, twins.score};
    for (const workspace::FunctionRef& member : twins.members) {
      const clones::Ignores& ignored =
          ignores.try_emplace(member.file.get(), member.tree()).first->second;
      if (!ignored.covers(member.node())) group.members.push_back(clones::Fragment::of(member));
    }
    if (workspace::spans_language_families(group.members, &clones::Fragment::file)) {
      groups.push_back(std::move(group));
    }
  }
  return groups;
}

}  // namespace

std::vector<clones::CloneGroup> find_clones(const Files& files,
                                            const std::vector<clones::CloneKind>& kinds,
                                            const workspace::CopySettings& settings,
                                            const Context& context) {
  const auto twin_kinds = std::ranges::count(kinds, clones::CloneKind::CrossLanguage);
  std::vector<clones::CloneGroup> groups;
  std::vector<clones::CloneGroup> twins;
  // Each search has steps that one thread must do alone.
  tbb::parallel_invoke(
      [&] {
        if (kinds.empty() || twin_kinds < std::ssize(kinds))
          groups = clones::find_copies(files, settings, context);
      },
      [&] {
        if (kinds.empty() || twin_kinds > 0) twins = find_twins(files, context);
      });
  std::ranges::move(twins, std::back_inserter(groups));
  clones::sort_by_waste(groups);
  return groups;
}

}  // namespace cognate::engine
