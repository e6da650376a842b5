#include "analysis/drift/drift.h"

#include <algorithm>
#include <map>
#include <set>

#include "analysis/clones/ignores.h"
#include "analysis/drift/assessment.h"
#include "analysis/drift/behaviour.h"
#include "analysis/drift/constant_drift.h"
#include "analysis/drift/counterparts.h"
#include "analysis/drift/left_behind.h"
#include "analysis/drift/recovery.h"
#include "analysis/drift/siblings.h"
#include "analysis/drift/units.h"
#include "analysis/twins/port_map.h"

namespace cognate::drift {
namespace {

using clones::CloneGroup;
using clones::Fragment;
using syntax::Span;
using workspace::FilePtr;
using workspace::FunctionRef;

constexpr std::size_t kMostCompared = 32;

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
  FunctionRef earlier;

  // A cast in a relative does not make up for a change of logic.
  bool may_have_followed(Change ours) const { return change >= ours; }
};

// One edited function, and what has been found behind so far.
struct Case {
  const Edited& edited;
  EditSummary edit;
  std::map<std::pair<std::filesystem::path, std::uint32_t>, Stale> stale;
  std::vector<Stale> unshared;

  bool has(const FunctionRef& function) const {
    return stale.contains({function.file->path, function.index});
  }
  void add(const Present& now, std::optional<Span> spot, double score) {
    const FunctionRef& function = now.function;
    if (spot)
      stale.try_emplace({function.file->path, function.index},
                        Stale{function, *spot, score, now.change != Change::None});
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
    const auto versions_of = [this](const FilePtr& file) { return versions_of_file(file); };
    std::ranges::move(find_constant_drift(files_, relatives_, versions_of, context_),
                      std::back_inserter(found_));
    std::ranges::stable_sort(found_, {}, [](const Drift& drift) {
      const Span span = drift.after.node().span;
      return std::tuple(std::cref(drift.after.file->path).get(), span.begin, ~span.end);
    });
    drop_repeats();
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
      if (change != Change::OfLanguage && step.before.is_named())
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
    const workspace::Files ported = relatives_.twins != nullptr
                                        ? relatives_.twins->ports().ports_of(*lookup.file)
                                        : workspace::Files();
    for (const Edited& unit : edited) {
      const auto& [before, after] = unit.step;
      const std::vector<Membership>& memberships = memberships_of(before, lookup.copies);
      std::vector<clones::Match> twins = twins_of(unit, lookup);
      if (twins.empty() && memberships.empty() && ported.empty()) continue;
      Case found{unit, EditSummary(before, after)};
      if (unit.change != Change::OfLanguage && is_named_unit(before)) {
        twins = counterparts_of(found.edit, std::move(twins), ported);
        if (relatives_.pairings != nullptr) relatives_.pairings->apply(before, twins);
      }
      for (const auto& [twin, score] : twins) {
        if (const Present* now = if_watched(twin, found)) check_relative(*now, score, found);
      }
      for (const auto& [group, own] : memberships) check_copies(*group, *own, found);
      report(found);
    }
  }

  void check_relative(const Present& now, double score, Case& found) {
    const bool has_changed = now.may_have_followed(found.edited.change);
    if (found.edited.change != Change::OfLogic) {
      if (!has_changed)
        found.add(now, spot_in_twin(found.edit, SketchPair(found.edited.step.before, now.function)),
                  score);
      return;
    }
    const auto [verdict, spot] = assess(found.edit, {now.earlier, now.function}, has_changed,
                                        delta_of_file(now.earlier.file));
    if (verdict == Assessment::Verdict::Behind) found.add(now, spot, score);
    if (verdict == Assessment::Verdict::Unshared)
      found.unshared.push_back({now.function, spot, score});
  }

  void report(const Case& found) {
    const auto& [before, after] = found.edited.step;
    Drift drift{before, after, found.edit.removed(), found.edit.added(), found.edit.place()};
    for (const auto& [place, stale] : found.stale) drift.stale.push_back(stale);
    if (found.edited.change == Change::OfLogic && !drift.stale.empty()) {
      // If one port needs the change, the others may well need it in their own way.
      std::ranges::copy_if(found.unshared, std::back_inserter(drift.stale),
                           [&](const Stale& each) { return !found.has(each.function); });
      std::ranges::stable_sort(drift.stale, {},
                               [](const Stale& each) { return each.function.file->path; });
    }
    const bool is_reworded = found.edited.change == Change::OfWording;
    if (!drift.stale.empty() && !is_reworded) return found_.push_back(std::move(drift));
    if (!is_reworded) drift.stale = found.unshared;
    if (!drift.stale.empty() && relatives_.notes != nullptr)
      relatives_.notes->push_back(
          Note::of(is_reworded ? Note::Kind::Reworded : Note::Kind::Unshared, std::move(drift)));
  }

  std::vector<clones::Match> twins_of(const Edited& unit, const Lookup& lookup) const {
    if (relatives_.twins == nullptr || unit.change == Change::OfLanguage) return {};
    const FunctionRef& own = unit.step.before;
    const auto known = std::ranges::find(lookup.twins, own, &clones::TwinsOfFunction::function);
    std::vector<clones::Match> twins =
        known != lookup.twins.end() ? known->twins : std::vector<clones::Match>();
    if (own.kind() == workspace::DefinitionKind::Test) {
      for (const clones::Match& namesake : relatives_.twins->ports().twins_of(own)) {
        std::erase_if(twins, [&](const clones::Match& twin) {
          return twin.function.tree().language == namesake.function.tree().language;
        });
        twins.push_back(namesake);
      }
    }
    if (relatives_.pairings != nullptr) relatives_.pairings->apply(own, twins);
    return twins;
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

  // In a large group, without the whole functions that changed too, so that changing all is quick.
  const std::vector<const Fragment*>& remaining_members(const CloneGroup& group, Change change) {
    const auto [entry, is_new] = remaining_.try_emplace({&group, change});
    for (std::size_t at = 0; is_new && at < group.members.size(); ++at) {
      const Fragment& member = group.members[at];
      if (member.is_function()) {
        const auto& now = present({member.file, member.function});
        if (!now || (now->may_have_followed(change) && group.members.size() > kMostCompared))
          continue;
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
      if (host && !is_beside && if_watched(*host, found) == nullptr) continue;
      const auto offset = edit.offset_in(*member);
      if (is_beside) {
        if (offset && !CopiedEdit(found.edit, *member).touches_fragment() &&
            !is_intended(after, after))
          found.add({after}, line_at(after.tree().source, found.edit.moved(*offset).begin),
                    group.score);
        continue;
      }
      if (!host && offset) host = unit_around(unnamed_units(member->file), {*offset, *offset + 1});
      const Present* now = host ? if_watched(*host, found) : nullptr;
      if (now == nullptr) continue;
      if (!now->may_have_followed(found.edited.change)) {
        found.add(*now,
                  edit.spot_in(now->function,
                               offset ? std::optional(moved_offset(*offset, *host, now->function))
                                      : std::nullopt),
                  group.score);
      } else if (offset && own.is_function() && member->is_function()) {
        check_relative(*now, group.score, found);
      }
    }
  }

  // What the change does to all the functions of a file, new ones too.
  const Multiset& delta_of_file(const FilePtr& before) {
    const auto [entry, is_new] = deltas_.try_emplace(before);
    const Versions versions = versions_of_file(before);
    if (is_new && versions.after && versions.after != before) entry->second = delta_of(versions);
    return entry->second;
  }

  bool is_intended(const FunctionRef& one, const FunctionRef& other) const {
    return relatives_.intended != nullptr && relatives_.intended->contains(one, other);
  }

  // The relative as it is now, if the edit could have left it behind.
  const Present* if_watched(const FunctionRef& indexed, const Case& found) {
    const std::optional<Present>& now = present(indexed);
    if (!now || found.has(now->function) || is_ignored(now->function) ||
        is_intended(found.edited.step.after, now->function) ||
        (relatives_.pairings != nullptr &&
         relatives_.pairings->refuses(found.edited.step.before, indexed)))
      return nullptr;
    return &*now;
  }

  Versions versions_of_file(const FilePtr& indexed) const {
    if (const auto known = changed_.find(indexed->path); known != changed_.end())
      return known->second;
    return relatives_.versions_of ? relatives_.versions_of(indexed) : Versions{indexed, indexed};
  }

  // Nothing if it was not there before, or is gone.
  const std::optional<Present>& present(const FunctionRef& indexed) {
    const auto [entry, is_new] = present_.try_emplace({indexed.file, indexed.index});
    if (!is_new) return entry->second;
    const auto known = changed_.find(indexed.file->path);
    if (known == changed_.end() && !relatives_.versions_of)
      return entry->second = Present{indexed, Change::None, indexed};
    const Versions versions = versions_of_file(indexed.file);
    const auto before = counterpart(indexed, versions.before);
    if (!before) return entry->second;
    const auto after =
        known != changed_.end() ? lineage_.after(*before) : counterpart(*before, versions.after);
    if (after) entry->second = Present{*after, behaviour_.change_in(*before, *after), *before};
    return entry->second;
  }

  // A change inside a nested function or constant is reported once, there.
  void drop_repeats() {
    std::vector<Drift> kept;
    for (auto drift = found_.begin(); drift != found_.end(); ++drift) {
      const auto is_inside = [&](const Drift& other) {
        return other.after.file->path == drift->after.file->path &&
               holds(drift->after, other.after.node().span);
      };
      const auto inner_end = std::find_if_not(drift + 1, found_.end(), is_inside);
      const auto is_covered = [&](Span span) {
        return std::any_of(drift + 1, inner_end,
                           [&](const Drift& inner) { return holds(inner.after, span); });
      };
      const auto is_reported = [&](const Stale& stale) {
        return std::any_of(drift + 1, inner_end, [&](const Drift& inner) {
          return std::ranges::any_of(inner.stale, [&](const Stale& other) {
            return other.function.file->path == stale.function.file->path;
          });
        });
      };
      if (std::ranges::all_of(drift->added.empty() ? std::vector{drift->place} : drift->added,
                              is_covered))
        std::erase_if(drift->stale, is_reported);
      if (!drift->stale.empty()) kept.push_back(*drift);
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
  std::map<FilePtr, Multiset> deltas_;
  std::vector<Drift> found_;
};

}  // namespace

Note Note::of(Kind kind, Drift drift, std::string reason) {
  Note note{kind, drift.after, {}, {}, std::move(reason)};
  for (const Stale& stale : drift.stale) note.others.push_back(stale.function);
  note.drift = std::move(drift);
  return note;
}

std::vector<FunctionRef> edited_units(std::span<const Versions> changed) {
  std::vector<FunctionRef> units;
  for (const Edited& edited : Finder(changed, {}, {}).edited_units())
    units.push_back(edited.step.after);
  for (const Lineage::Step& step : edited_constants(changed)) units.push_back(step.after);
  return units;
}

std::vector<Drift> find_drift(std::span<const Versions> changed, const Relatives& relatives,
                              const Context& context) {
  std::vector<Drift> found = Finder(changed, relatives, context).run();
  set_aside_siblings(found, changed, relatives.notes);
  return found;
}

}  // namespace cognate::drift
