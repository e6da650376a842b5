#include "analysis/drift/drift.h"

#include <algorithm>
#include <map>
#include <set>

#include "analysis/clones/ignores.h"
#include "analysis/drift/behaviour.h"
#include "analysis/drift/left_behind.h"
#include "analysis/drift/recovery.h"
#include "analysis/drift/units.h"

namespace cognate::drift {
namespace {

using clones::CloneGroup;
using clones::Fragment;
using syntax::Span;
using workspace::FilePtr;
using workspace::FunctionRef;

bool holds(const FunctionRef& function, Span span) {
  return function.node().span.begin <= span.begin && span.end <= function.node().span.end;
}

std::vector<Versions> recovered(std::span<const Versions> changed) {
  std::vector<Versions> files;
  for (const Versions& file : changed)
    files.push_back({file.before, with_recovered_functions(file)});
  return files;
}

// The same token in another version that has the same tokens.
std::uint32_t moved_offset(std::uint32_t offset, const FunctionRef& from, const FunctionRef& to) {
  if (from == to) return offset;
  const syntax::Tokens tokens = significant(tokens_of(to));
  const std::uint32_t index = token_at(significant(tokens_of(from)), offset);
  return index < tokens.size() ? tokens[index].span.begin : to.node().span.begin;
}

struct Edited {
  Lineage::Step step;
  Change change;
};

// A function as it is now, and how it differs from what it was.
struct Present {
  FunctionRef function;
  Change change = Change::None;

  // A cast in a relative does not make up for a change of logic.
  bool has_followed(Change ours) const { return change >= ours; }
};

// One edited function, and what has been found behind so far.
struct Case {
  const Edited& edited;
  EditSummary edit;
  std::map<std::pair<std::filesystem::path, std::uint32_t>, Stale> stale;

  bool has(const FunctionRef& function) const {
    return stale.contains({function.file->path, function.index});
  }
  void add(const FunctionRef& function, std::optional<Span> spot) {
    if (spot) stale.try_emplace({function.file->path, function.index}, Stale{function, *spot});
  }
};

class Finder {
 public:
  Finder(std::span<const Versions> changed, const Relatives& relatives, const Context& context)
      : relatives_(relatives),
        context_(context),
        files_(relatives.is_typing ? std::vector(changed.begin(), changed.end())
                                   : recovered(changed)),
        lineage_(files_, Lineage::Follow::AllUnits),
        behaviour_(files_) {
    for (const Versions& file : files_) {
      if (file.before) changed_[file.before->path] = file;
    }
  }

  std::vector<Edited> edited_units() {
    std::vector<Edited> edited;
    for (const Lineage::Step& step : lineage_.steps()) {
      const Change change = behaviour_.change_in(step.before, step.after);
      if (change == Change::None || is_ignored(step.after)) continue;
      if (relatives_.is_typing && step.after.function().has_error &&
          !step.before.function().has_error)
        continue;
      edited.push_back({step, change});
    }
    return edited;
  }

  std::vector<Drift> run() {
    const std::vector<Edited> edited = edited_units();
    for (auto first = edited.begin(); first != edited.end();) {
      const auto last = std::find_if(first, edited.end(), [&](const Edited& next) {
        return next.step.before.file != first->step.before.file;
      });
      check_file({first, last});
      context_.advance("checking changes", last - edited.begin(), edited.size());
      first = last;
    }
    drop_outer_functions();
    return std::move(found_);
  }

 private:
  using Membership = std::pair<const CloneGroup*, const Fragment*>;

  bool is_ignored(const FunctionRef& function) {
    return ignores_.try_emplace(function.file, function.tree())
        .first->second.covers(function.node());
  }

  void look_up(std::span<const Edited> edited, Lookup& lookup) const {
    const FilePtr& file = edited.front().step.before.file;
    std::vector<Span> spans;
    std::vector<std::uint32_t> functions;
    for (const auto& [step, change] : edited) {
      spans.push_back(step.before.node().span);
      if (change == Change::OfLogic && step.before.is_named())
        functions.push_back(step.before.index);
    }
    if (lookup.file != file) lookup = {file};
    if (lookup.spans != spans && relatives_.copies != nullptr)
      lookup.copies = relatives_.copies->every_copy_of(file, spans, context_);
    lookup.spans = std::move(spans);
    if (lookup.functions == functions) return;
    lookup.twins = relatives_.twins != nullptr && !functions.empty()
                       ? relatives_.twins->every_twin_of(file, functions, context_)
                       : std::vector<clones::TwinsOfFunction>();
    lookup.functions = std::move(functions);
  }

  void check_file(std::span<const Edited> edited) {
    Lookup fresh;
    Lookup& lookup = relatives_.latest != nullptr ? *relatives_.latest : fresh;
    look_up(edited, lookup);
    for (const Edited& unit : edited) {
      const auto& [before, after] = unit.step;
      const auto twins =
          std::ranges::find(lookup.twins, before, &clones::TwinsOfFunction::function);
      const std::vector<Membership>& memberships = memberships_of(before, lookup.copies);
      if (twins == lookup.twins.end() && memberships.empty()) continue;
      Case found{unit, EditSummary(before, after)};
      if (twins != lookup.twins.end()) {
        for (const clones::Match& twin : twins->twins) {
          if (const auto now = if_watched(twin.function, found))
            found.add(*now, spot_in_twin(found.edit, *now));
        }
      }
      for (const auto& [group, own] : memberships) check_copies(*group, *own, found);
      if (found.stale.empty()) continue;
      Drift& drift = found_.emplace_back(before, after, found.edit.removed(), found.edit.added(),
                                         found.edit.place());
      for (const auto& [place, stale] : found.stale) drift.stale.push_back(stale);
    }
  }

  const std::vector<FunctionRef>& unnamed_units(const FilePtr& file) {
    const auto [entry, is_new] = units_.try_emplace(file);
    if (is_new) entry->second = unnamed_units_in(file);
    return entry->second;
  }

  // The unit that a fragment is or lies in. A run at the top of a script may have none.
  std::optional<FunctionRef> host_of(const Fragment& fragment) {
    if (fragment.function != syntax::kNone) return FunctionRef{fragment.file, fragment.function};
    return unit_around(unnamed_units(fragment.file), fragment.span());
  }

  // The groups are indexed once, as thousands of changed files may share them.
  const std::vector<Membership>& memberships_of(const FunctionRef& unit,
                                                const clones::SharedGroups& groups) {
    const auto [entry, is_new] = memberships_.try_emplace(groups);
    auto& by_unit = entry->second;
    for (std::size_t at = 0; is_new && groups && at < groups->size(); ++at) {
      for (const Fragment& member : (*groups)[at].members) {
        if (!changed_.contains(member.file->path)) continue;
        const Membership membership{&(*groups)[at], &member};
        if (const auto host = host_of(member)) {
          by_unit[{member.file->path, host->index}].push_back(membership);
          continue;
        }
        for (auto id = member.begin; id < member.end; id = member.tree().end_of(id))
          by_unit[{member.file->path, FunctionRef::unnamed(member.file, id).index}].push_back(
              membership);
      }
    }
    return by_unit[{unit.file->path, unit.index}];
  }

  // Without the whole functions that have followed, so that changing all of many copies is quick.
  const std::vector<const Fragment*>& remaining_members(const CloneGroup& group, Change change) {
    const auto [entry, is_new] = remaining_.try_emplace({&group, change});
    for (std::size_t at = 0; is_new && at < group.members.size(); ++at) {
      const Fragment& member = group.members[at];
      if (member.is_function()) {
        const auto& now = present({member.file, member.function});
        if (!now || now->has_followed(change)) continue;
      }
      entry->second.push_back(&member);
    }
    return entry->second;
  }

  void check_copies(const CloneGroup& group, const Fragment& own, Case& found) {
    const CopiedEdit edit(found.edit, own);
    if (!edit.touches_fragment()) return;
    const auto& [before, after] = found.edited.step;
    for (const Fragment* member : remaining_members(group, found.edited.change)) {
      if (member == &own) continue;
      std::optional<FunctionRef> host = host_of(*member);
      const bool is_beside =
          host && host->file->path == before.file->path && host->index == before.index;
      if (host && !is_beside && !if_watched(*host, found)) continue;
      const auto offset = edit.offset_in(*member);
      if (is_beside) {
        if (offset && !CopiedEdit(found.edit, *member).touches_fragment() &&
            !is_intended(after, after))
          found.add(after, line_at(after.tree().source, found.edit.moved(*offset).begin));
        continue;
      }
      if (!host && offset) host = unit_around(unnamed_units(member->file), {*offset, *offset + 1});
      if (const auto now = host ? if_watched(*host, found) : std::nullopt) {
        found.add(*now,
                  edit.spot_in(*now, offset ? std::optional(moved_offset(*offset, *host, *now))
                                            : std::nullopt));
      }
    }
  }

  bool is_intended(const FunctionRef& one, const FunctionRef& other) const {
    return relatives_.intended != nullptr && relatives_.intended->contains(one, other);
  }

  // The relative as it is now, if the edit could have left it behind.
  std::optional<FunctionRef> if_watched(const FunctionRef& indexed, const Case& found) {
    const std::optional<Present>& now = present(indexed);
    if (!now || now->has_followed(found.edited.change) || found.has(now->function) ||
        is_ignored(now->function) || is_intended(found.edited.step.after, now->function))
      return std::nullopt;
    return now->function;
  }

  // Nothing if it was not there before, or is gone.
  const std::optional<Present>& present(const FunctionRef& indexed) {
    const auto [entry, is_new] = present_.try_emplace({indexed.file, indexed.index});
    if (!is_new) return entry->second;
    const auto known = changed_.find(indexed.file->path);
    if (known == changed_.end() && !relatives_.versions_of) return entry->second = Present{indexed};
    const Versions versions =
        known != changed_.end() ? known->second : relatives_.versions_of(indexed.file);
    const auto before = counterpart(indexed, versions.before);
    if (!before) return entry->second;
    const auto after =
        known != changed_.end() ? lineage_.after(*before) : counterpart(*before, versions.after);
    if (after) entry->second = Present{*after, behaviour_.change_in(*before, *after)};
    return entry->second;
  }

  // A change inside a nested function is reported once, there.
  void drop_outer_functions() {
    std::vector<Drift> kept;
    for (auto drift = found_.begin(); drift != found_.end(); ++drift) {
      const auto is_inside = [&](const Drift& other) {
        return other.after.file == drift->after.file &&
               holds(drift->after, other.after.node().span);
      };
      const auto inner_end = std::find_if_not(drift + 1, found_.end(), is_inside);
      const auto is_covered = [&](Span span) {
        return std::any_of(drift + 1, inner_end,
                           [&](const Drift& inner) { return holds(inner.after, span); });
      };
      if (!std::ranges::all_of(drift->added.empty() ? std::vector{drift->place} : drift->added,
                               is_covered))
        kept.push_back(*drift);
    }
    found_ = std::move(kept);
  }

  using UnitKey = std::pair<std::filesystem::path, std::uint32_t>;

  const Relatives& relatives_;
  const Context& context_;
  const std::vector<Versions> files_;
  const Lineage lineage_;
  const Behaviour behaviour_;
  std::map<std::filesystem::path, Versions> changed_;
  std::map<FilePtr, clones::Ignores> ignores_;
  std::map<FilePtr, std::vector<FunctionRef>> units_;
  std::map<clones::SharedGroups, std::map<UnitKey, std::vector<Membership>>> memberships_;
  std::map<std::pair<const CloneGroup*, Change>, std::vector<const Fragment*>> remaining_;
  std::map<std::pair<FilePtr, std::uint32_t>, std::optional<Present>> present_;
  std::vector<Drift> found_;
};

}  // namespace

std::vector<FunctionRef> edited_units(std::span<const Versions> changed) {
  std::vector<FunctionRef> units;
  for (const Edited& edited : Finder(changed, {}, {}).edited_units())
    units.push_back(edited.step.after);
  return units;
}

std::vector<Drift> find_drift(std::span<const Versions> changed, const Relatives& relatives,
                              const Context& context) {
  return Finder(changed, relatives, context).run();
}

}  // namespace cognate::drift
