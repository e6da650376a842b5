#include "engine/scan.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <numeric>
#include <utility>

#include "analysis/clones/comment_lines.h"
#include "analysis/clones/copies/copies.h"
#include "analysis/clones/test_code.h"
#include "analysis/drift/differences/beginnings.h"
#include "analysis/drift/differences/introduced.h"
#include "analysis/workspace/coverage.h"
#include "analysis/workspace/disk.h"
#include "analysis/workspace/git/changes.h"
#include "engine/clone_search.h"
#include "support/error.h"
#include "support/hash.h"

namespace cognate::engine {
namespace {

using workspace::Files;

bool asks_for(const ScanRequest& request, std::string_view kind) {
  return request.kinds.empty() || std::ranges::count(request.kinds, kind, clones::kind_name) > 0;
}

std::vector<clones::CloneGroup> find_clones(const Files& files, const ScanRequest& request,
                                            const Context& context) {
  return engine::find_clones(files, request.kinds, request.project.settings.copies, context);
}

// A member stays new only if it is new by every measure.
void narrow(Scan& found, const std::vector<std::vector<bool>>& is_new) {
  if (found.is_new.empty()) found.is_new = is_new;
  for (std::size_t group = 0; group < is_new.size(); ++group) {
    for (std::size_t at = 0; at < is_new[group].size(); ++at) {
      if (!is_new[group][at]) found.is_new[group][at] = false;
    }
  }
}

std::vector<clones::CloneGroup> changed_twins(std::vector<clones::CloneGroup> groups,
                                              const workspace::Changes& change) {
  std::erase_if(groups, [&](const clones::CloneGroup& group) {
    return group.kind != clones::CloneKind::CrossLanguage ||
           std::ranges::none_of(group.members, [&](const clones::Fragment& member) {
             return change.changed.contains(member.file->path);
           });
  });
  return groups;
}

// Only the files that differ are parsed again.
Files files_before(const workspace::Changes& change, const Files& present, const Context& context) {
  Files files = workspace::load({change.before}, context).files;
  std::ranges::copy_if(present, std::back_inserter(files),
                       [&](const auto& file) { return !change.changed.contains(file->path); });
  std::ranges::sort(files, {}, &workspace::File::path);
  return files;
}

void narrow_to_change(Scan& found, const workspace::Changes& change, const ScanRequest& request,
                      const Context& context) {
  clones::Baseline before;
  if (!change.changed.empty()) {
    const Files files = files_before(change, found.workspace.files, context);
    const std::vector<clones::CloneGroup> groups = find_clones(files, request, context);
    found.twins_before = changed_twins(groups, change);
    found.twins_after = changed_twins(found.groups, change);
    before = clones::accept(groups);
    // An edit that only tips two old functions over the least size has copied nothing.
    workspace::CopySettings lenient = request.project.settings.copies;
    lenient.min_nodes = lenient.min_nodes * 2 / 3;
    narrow(found, clones::new_members(clones::accept(clones::find_copies(files, lenient, context)),
                                      found.groups, found.workspace.files));
  }
  auto is_new = clones::new_members(before, found.groups, found.workspace.files);
  for (std::size_t group = 0; group < is_new.size(); ++group) {
    for (std::size_t at = 0; at < is_new[group].size(); ++at) {
      if (!change.changed.contains(found.groups[group].members[at].file->path))
        is_new[group][at] = false;
    }
  }
  narrow(found, is_new);
}

void drop_known_groups(Scan& found) {
  std::vector<clones::CloneGroup> groups = std::exchange(found.groups, {});
  std::vector<std::vector<bool>> is_new = std::exchange(found.is_new, {});
  for (std::size_t at = 0; at < groups.size(); ++at) {
    if (std::ranges::count(is_new[at], true) == 0) {
      found.known.push_back(std::move(groups[at]));
    } else {
      found.groups.push_back(std::move(groups[at]));
      found.is_new.push_back(std::move(is_new[at]));
    }
  }
}

bool spans_folders(const clones::CloneGroup& group,
                   const std::vector<std::filesystem::path>& roots) {
  const auto folder_of = [&](const clones::Fragment& member) {
    const std::filesystem::path& path = member.file->path;
    const auto root = std::ranges::find_if(
        roots, [&](const auto& each) { return workspace::lies_within(path, each); });
    if (root == roots.end()) return std::filesystem::path();
    if (roots.size() > 1) return *root;
    const std::filesystem::path below = path.parent_path().lexically_relative(*root);
    return below.empty() ? below : *below.begin();
  };
  const std::filesystem::path first = folder_of(group.members.front());
  return std::ranges::any_of(group.members,
                             [&](const auto& member) { return folder_of(member) != first; });
}

std::vector<std::filesystem::path> roots_of(const ScanRequest& request) {
  std::vector<std::filesystem::path> roots = request.project.folders();
  std::ranges::transform(roots, roots.begin(), workspace::normal_path);
  return roots;
}

}  // namespace

Scan scan(const ScanRequest& request, const Context& context) {
  const workspace::Settings& settings = request.project.settings;
  std::optional<workspace::Changes> change;
  if (request.change) change = request.project.changes(*request.change);
  Scan found{workspace::load(change ? std::move(change->after) : request.project.list(), context)};
  if (request.is_gate) workspace::require_source(found.workspace, settings);
  const Files& files = found.workspace.files;
  found.groups = find_clones(files, request, context);
  const auto is_product = [&](const clones::CloneGroup& group) {
    return !clones::is_among_tests(group, settings.root);
  };
  const std::vector<std::filesystem::path> roots = roots_of(request);
  std::erase_if(found.groups, [&](const clones::CloneGroup& group) {
    return !asks_for(request, clones::kind_name(group.kind)) ||
           (request.without_tests && !is_product(group)) ||
           (request.across_folders && !spans_folders(group, roots));
  });
  std::ranges::stable_partition(found.groups, is_product);
  if (request.baseline) narrow(found, clones::new_members(*request.baseline, found.groups, files));
  if (change) narrow_to_change(found, *change, request, context);
  if (request.baseline || change) drop_known_groups(found);
  found.test_groups = found.groups.end() - std::ranges::partition_point(found.groups, is_product);
  return found;
}

std::vector<drift::Finding> audit(const ScanRequest& request, const Scan& found, bool with_history,
                                  const Context& context) {
  const drift::Intended intended(request.project.settings.baseline);
  const clones::Pairings pairings(request.project.settings, found.workspace.files);
  const auto audit_of = [&](const auto& groups) {
    return drift::audit(groups, intended, pairings, context);
  };
  if (request.change)
    return drift::introduced(audit_of(found.twins_after), audit_of(found.twins_before));
  std::vector<drift::Finding> findings = audit_of(found.all_twins());
  if (with_history) drift::rank_by_history(findings, context);
  return findings;
}

clones::Baseline updated_baseline(clones::Baseline earlier, const ScanRequest& request,
                                  const Scan& found) {
  const std::vector<std::filesystem::path> roots = roots_of(request);
  const auto was_scanned = [&](const clones::AcceptedMember& member) {
    return std::ranges::any_of(
        roots, [&](const auto& root) { return workspace::lies_within(member.path, root); });
  };
  std::erase_if(earlier, [&](const clones::AcceptedGroup& group) {
    return asks_for(request, group.kind) && std::ranges::all_of(group.members, was_scanned);
  });
  std::ranges::move(clones::accept(found.groups), std::back_inserter(earlier));
  return earlier;
}

clones::Baseline with_group_at(clones::Baseline earlier, const Scan& found, const Target& target) {
  const std::filesystem::path path = workspace::normal_path(target.path);
  const std::uint32_t line = target.line.value_or(0);
  const clones::CloneGroup* innermost = nullptr;
  std::uint32_t latest_start = 0;
  for (const clones::CloneGroup& group : found.groups) {
    for (const clones::Fragment& member : group.members) {
      if (member.file->path != path) continue;
      const workspace::Place place = member.place();
      if (place.start_line <= latest_start || line < place.start_line || line > place.end_line)
        continue;
      innermost = &group;
      latest_start = place.start_line;
    }
  }
  if (innermost == nullptr) {
    throw Error(fmt::format("{}:{}: no reported group has a member there",
                            workspace::display_path(path), line));
  }
  earlier.push_back(clones::accept({*innermost}).front());
  return earlier;
}

std::vector<std::uint64_t> fingerprints(const std::vector<clones::CloneGroup>& groups) {
  std::vector<std::uint64_t> result;
  std::map<std::uint64_t, std::uint64_t> seen;
  for (const clones::AcceptedGroup& group : clones::accept(groups)) {
    std::uint64_t least = UINT64_MAX;
    for (const clones::AcceptedMember& member : group.members) {
      least = std::min(least, std::accumulate(member.statements.begin(), member.statements.end(),
                                              std::uint64_t{member.shape}, hash_combine));
    }
    const std::uint64_t hash = hash_combine(
        least, group.kind == clones::kind_name(clones::CloneKind::CrossLanguage) ? 1 : 0);
    result.push_back(hash_combine(hash, seen[hash]++));
  }
  return result;
}

std::vector<clones::CloneGroup> Scan::all_twins() const {
  std::vector<clones::CloneGroup> twins;
  for (const auto* some : {&groups, &known}) {
    std::ranges::copy_if(*some, std::back_inserter(twins), [](const clones::CloneGroup& group) {
      return group.kind == clones::CloneKind::CrossLanguage;
    });
  }
  return twins;
}

std::size_t Scan::lines() const {
  std::size_t total = 0;
  for (const auto& file : workspace.files) total += clones::count_code_lines(file->tree);
  return total;
}

std::size_t Scan::functions() const {
  std::size_t total = 0;
  for (const auto& file : workspace.files) total += file->tree.functions.size();
  return total;
}

std::vector<std::size_t> Scan::duplicated_lines_by_file() const {
  std::map<const workspace::File*, std::vector<bool>> marked;
  for (std::size_t group = 0; group < groups.size(); ++group) {
    if (groups[group].kind == clones::CloneKind::CrossLanguage) continue;
    const std::vector<clones::Fragment>& members = groups[group].members;
    const bool all_new = is_new.empty() || std::ranges::count(is_new[group], false) == 0;
    for (std::size_t at = 0; at < members.size(); ++at) {
      if (all_new ? at == 0 : !is_new[group][at]) continue;
      const workspace::Place place = members[at].place();
      std::vector<bool>& lines = marked[members[at].file.get()];
      lines.resize(std::max<std::size_t>(lines.size(), place.end_line + 1));
      std::fill(lines.begin() + place.start_line, lines.begin() + place.end_line + 1, true);
      for (const std::uint32_t line : clones::comment_lines(members[at].tree(), members[at].span()))
        lines[line] = false;
    }
  }
  std::vector<std::size_t> counts;
  counts.reserve(workspace.files.size());
  for (const auto& file : workspace.files)
    counts.push_back(std::ranges::count(marked[file.get()], true));
  return counts;
}

std::size_t Scan::duplicated_lines() const {
  const std::vector<std::size_t> counts = duplicated_lines_by_file();
  return std::reduce(counts.begin(), counts.end());
}

double Scan::duplicated_percent() const {
  return 100.0 * static_cast<double>(duplicated_lines()) /
         static_cast<double>(std::max<std::size_t>(lines(), 1));
}

}  // namespace cognate::engine
