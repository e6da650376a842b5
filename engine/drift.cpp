#include "engine/drift.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <optional>

#include "analysis/drift/api_changes.h"
#include "analysis/workspace/coverage.h"
#include "analysis/workspace/disk.h"
#include "engine/steering.h"
#include "engine/waivers.h"
#include "engine/warm_index.h"
#include "support/error.h"

namespace cognate::engine {
namespace {

namespace fs = std::filesystem;
using drift::Drift;
using drift::Intended;
using drift::Versions;
using workspace::Skipped;
using workspace::Workspace;

std::vector<Versions> pair_up(const Workspace& before, const Workspace& after) {
  std::map<fs::path, Versions> by_path;
  for (const workspace::FilePtr& file : before.files) by_path[file->path].before = file;
  for (const workspace::FilePtr& file : after.files) by_path[file->path].after = file;
  std::vector<Versions> changed;
  changed.reserve(by_path.size());
  for (const auto& [path, versions] : by_path) changed.push_back(versions);
  return changed;
}

// A file that is binary on one side only was not chosen to be left out.
std::vector<Skipped> unread_in(const Workspace& version, const Workspace& other) {
  std::vector<Skipped> unread;
  std::ranges::copy_if(version.skipped, std::back_inserter(unread), [&](const Skipped& file) {
    return file.cause == Skipped::Cause::Failure ||
           (file.reason == workspace::kBinary &&
            std::ranges::binary_search(other.files, file.path, {}, &workspace::File::path));
  });
  return unread;
}

// Such code is compared with its copies alone.
std::optional<Skipped> unjudged(const workspace::FunctionRef& unit) {
  if (unit.kind() != workspace::DefinitionKind::Statements ||
      std::ranges::any_of(unit.nodes(), syntax::is_callable, &syntax::Node::kind))
    return std::nullopt;
  return Skipped{unit.file->path,
                 fmt::format("changed outside any function, and not compared with twins: line {}",
                             unit.place().start_line),
                 Skipped::Cause::Partly};
}

void search(const std::vector<Versions>& changed, workspace::Files files,
            const workspace::Settings& settings, const Intended& intended, DriftReport& report,
            WarmIndex& index, const Context& context) {
  for (const Versions& versions : changed) {
    if (versions.before) files.push_back(versions.before);
  }
  std::ranges::sort(files, {}, &workspace::File::path);
  const auto [twins, copies] = index.relatives(files, settings.copies, context);
  const clones::Pairings pairings(settings, files);
  const drift::Relatives relatives{.twins = twins,
                                   .copies = copies,
                                   .intended = &intended,
                                   .pairings = &pairings,
                                   .notes = &report.notes};
  report.found = drift::find_drift(changed, relatives, context);
  std::ranges::move(drift::api_changes(changed, relatives), std::back_inserter(report.notes));
  // A name that this very change brings in is no mistake.
  const std::vector<workspace::Selector> unknown =
      pairings.unknown().empty() ? pairings.unknown()
                                 : clones::Pairings(settings, report.files).unknown();
  for (const workspace::Selector& selector : unknown)
    report.left_out.push_back(
        {selector.path, fmt::format("the settings name {}, which does not exist", selector.text()),
         Skipped::Cause::Partly});
}

bool picks(const Target& target, const workspace::FunctionRef& definition) {
  if (!workspace::lies_within(definition.file->path, workspace::normal_path(target.path)))
    return false;
  const workspace::Place place = definition.place();
  return !target.line || (place.start_line <= *target.line && *target.line <= place.end_line);
}

void keep_targets(const std::vector<Target>& targets, DriftReport& report) {
  if (targets.empty()) return;
  const auto is_picked = [&](const workspace::FunctionRef& definition, bool by_line) {
    return std::ranges::any_of(targets, [&](const Target& target) {
      return (target.line || !by_line) && picks(target, definition);
    });
  };
  for (Drift& drift : report.found) {
    if (!is_picked(drift.after, false))
      std::erase_if(drift.stale,
                    [&](const drift::Stale& stale) { return !is_picked(stale.function, true); });
  }
  std::erase_if(report.found, [](const Drift& drift) { return drift.stale.empty(); });
  std::erase_if(report.notes,
                [&](const drift::Note& note) { return !is_picked(note.changed, false); });
}

void require_lines(const std::vector<Target>& targets, const workspace::Files& files) {
  for (const Target& target : targets) {
    const auto file =
        std::ranges::find(files, workspace::normal_path(target.path), &workspace::File::path);
    if (target.line && file != files.end()) workspace::require_line(**file, *target.line);
  }
}

// Without it, nothing could fail.
void require_reference(const workspace::Reference& reference, const workspace::Files& files) {
  if (std::ranges::none_of(files, [&](const workspace::FilePtr& file) {
        return reference.leads(file->path, file->tree.language);
      }))
    throw Error("the setting `reference` covers no file that was read");
}

void set_aside_waived(const Waivers& waivers, DriftReport& report) {
  std::erase_if(report.found, [&](const Drift& drift) {
    const auto reason = waivers.reason_for(drift);
    if (reason) report.notes.push_back(drift::Note::of(drift::Note::Kind::Waived, drift, *reason));
    return reason.has_value();
  });
}

}  // namespace

DriftReport drift_since(const workspace::Range& range, const std::vector<Target>& targets,
                        const Project& project, const Context& context) {
  WarmIndex cold;
  return drift_since(range, targets, project, cold, context);
}

DriftReport drift_since(const workspace::Range& range, const std::vector<Target>& targets,
                        const Project& project, WarmIndex& index, const Context& context,
                        const FurtherFiles& further) {
  const workspace::Settings& settings = project.settings;
  const Intended intended(settings.baseline);
  const drift::Debts debts(settings.baseline);
  for (const Target& target : targets) {
    if (!fs::exists(target.path))
      throw Error(workspace::display_path(target.path) + ": no such file or folder");
  }
  const auto is_unasked = [&](const fs::path& file) {
    return !targets.empty() && std::ranges::none_of(targets, [&](const Target& target) {
      return workspace::lies_within(file, workspace::normal_path(target.path));
    });
  };
  workspace::Changes changes = project.changes(range);
  workspace::Listing& listing = changes.after;
  workspace::Listing touched;
  std::erase_if(listing.entries, [&](const workspace::Entry& entry) {
    if (changes.changed.contains(entry.path)) touched.entries.push_back(entry);
    return changes.changed.contains(entry.path);
  });
  const Workspace before = index.load({std::move(changes.before)}, context);
  const Workspace after = index.load(std::move(touched), context);
  const std::vector<Versions> changed = pair_up(before, after);
  const std::vector<workspace::FunctionRef> edited = drift::edited_units(changed);

  // If nothing changed, the other files need only be there.
  const bool has_changes = !edited.empty() || drift::changes_api(changed);
  Workspace rest = !has_changes && debts.empty()
                       ? workspace::sample(std::move(listing), settings, context)
                       : index.load(std::move(listing), context);
  Workspace all = rest;
  std::ranges::copy(after.files, std::back_inserter(all.files));
  std::ranges::copy(after.skipped, std::back_inserter(all.skipped));
  workspace::require_source(all, settings);
  require_lines(targets, all.files);

  DriftReport report{.files = std::move(all.files),
                     .left_out = std::move(all.skipped),
                     .unread_changes = unread_in(after, before)};
  for (Skipped& file : unread_in(before, after)) {
    if (!std::ranges::binary_search(after.files, file.path, {}, &workspace::File::path)) continue;
    file.reason = "its earlier version is " + file.reason;
    report.left_out.push_back(report.unread_changes.emplace_back(std::move(file)));
  }
  for (const workspace::FilePtr& file : after.files) {
    if (auto part = workspace::misread_part(*file)) report.left_out.push_back(std::move(*part));
  }
  for (const workspace::FunctionRef& unit : edited) {
    if (auto part = unjudged(unit); part && !is_unasked(part->path))
      report.left_out.push_back(std::move(*part));
  }
  std::erase_if(report.unread_changes, [&](const Skipped& file) { return is_unasked(file.path); });

  if (has_changes) require_reference(settings.reference, report.files);
  if (has_changes && further) {
    const Workspace outside = further(changed);
    for (workspace::Files* files : {&rest.files, &report.files})
      files->insert(files->end(), outside.files.begin(), outside.files.end());
    std::ranges::copy(outside.skipped, std::back_inserter(report.left_out));
  }
  if (has_changes)
    search(changed, std::move(rest.files), settings, intended, report, index, context);
  std::ranges::stable_sort(report.left_out, {}, &Skipped::path);
  std::ranges::move(set_aside(report.found, settings.reference, debts),
                    std::back_inserter(report.notes));
  if (!report.found.empty()) set_aside_waived(Waivers(settings.root, range, context), report);
  std::ranges::move(debts.unpaid(report.files), std::back_inserter(report.notes));
  keep_targets(targets, report);
  if (targets.empty()) report.changed = changed;
  return report;
}

}  // namespace cognate::engine
