#include "analysis/drift/drift.h"

#include <algorithm>
#include <map>

#include "analysis/clones/ignores.h"
#include "analysis/drift/alignment.h"
#include "analysis/drift/behaviour.h"
#include "analysis/drift/edit_summary.h"

namespace cognate::drift {
namespace {

using workspace::FunctionRef;

// Changing each of many copies would otherwise take quadratic time.
constexpr std::size_t kMostCopies = 200;

bool is_ignored(const FunctionRef& function) {
  return clones::Ignores(function.tree()).covers(function.node());
}

bool holds(const FunctionRef& function, syntax::Span span) {
  return function.node().span.begin <= span.begin && span.end <= function.node().span.end;
}

struct Edited {
  Lineage::Step step;
  Change change;
};

std::vector<Edited> edited_functions(const Lineage& lineage, const Behaviour& behaviour) {
  std::vector<Edited> edited;
  for (const Lineage::Step& step : lineage.steps()) {
    if (step.after.function().has_error && !step.before.function().has_error) continue;
    const Change change = behaviour.change_in(step.before, step.after);
    if (change != Change::None && !is_ignored(step.after)) edited.push_back({step, change});
  }
  return edited;
}

class Finder {
 public:
  Finder(std::span<const Versions> changed, const Relatives& relatives, const Context& context)
      : relatives_(relatives), context_(context), lineage_(changed), behaviour_(changed) {
    for (const Versions& file : changed) {
      if (file.before) changed_[file.before->path] = file;
    }
  }

  std::vector<Drift> run() {
    const std::vector<Edited> edited = edited_functions(lineage_, behaviour_);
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
  void look_up(const workspace::FilePtr& file, const std::vector<std::uint32_t>& functions,
               Lookup& lookup) const {
    if (lookup.file != file) {
      lookup = {};
      if (relatives_.copies != nullptr)
        lookup.copies = relatives_.copies->copies_of(file, context_);
      lookup.file = file;
    }
    if (lookup.functions == functions) return;
    lookup.twins = relatives_.twins != nullptr && !functions.empty()
                       ? relatives_.twins->every_twin_of(file, functions, context_)
                       : std::vector<clones::TwinsOfFunction>();
    lookup.functions = functions;
  }

  void check_file(std::span<const Edited> edited) {
    const workspace::FilePtr& file = edited.front().step.before.file;
    std::vector<std::uint32_t> indices;
    for (const Edited& function : edited) {
      if (function.change == Change::OfLogic) indices.push_back(function.step.before.index);
    }
    Lookup fresh;
    Lookup& lookup = relatives_.latest != nullptr ? *relatives_.latest : fresh;
    look_up(file, indices, lookup);
    const auto& twins = lookup.twins;

    for (const Edited& function : edited) {
      const auto& [before, after] = function.step;
      const EditSummary edit(before, after);
      Drift drift{before, after, edit.removed(), edit.added(), edit.place()};
      if (const auto own = std::ranges::find(twins, before, &clones::TwinsOfFunction::function);
          own != twins.end()) {
        for (const clones::Match& twin : own->twins)
          check_relative(twin.function, edit, nullptr, drift);
      }
      for (const clones::CloneGroup& group : lookup.copies) check_copies(group, edit, drift);
      std::ranges::sort(drift.stale, {}, [](const Stale& stale) {
        return std::pair(stale.function.file->path, stale.function.index);
      });
      if (!drift.stale.empty()) found_.push_back(std::move(drift));
    }
  }

  void check_copies(const clones::CloneGroup& group, const EditSummary& edit, Drift& drift) {
    const auto is_own = [&](const clones::Fragment& member) {
      return member.file == drift.before.file && member.function == drift.before.index;
    };
    const auto own = std::ranges::find_if(group.members, is_own);
    if (own == group.members.end()) return;
    for (const clones::Fragment& member :
         std::span(group.members).first(std::min(group.members.size(), kMostCopies))) {
      if (!is_own(member) && member.function != syntax::kNone)
        check_relative({member.file, member.function}, edit, &*own, drift);
    }
  }

  // A copy shares only `copied` with the function, and may differ on purpose at the changed spot.
  void check_relative(const FunctionRef& indexed, const EditSummary& edit,
                      const clones::Fragment* copied, Drift& drift) {
    const auto [entry, is_new] = unchanged_.try_emplace({indexed.file, indexed.index});
    if (is_new) entry->second = if_unchanged(indexed);
    const std::optional<FunctionRef>& relative = entry->second;
    if (!relative || std::ranges::count(drift.stale, *relative, &Stale::function) > 0 ||
        is_ignored(*relative))
      return;
    if (relatives_.intended != nullptr && relatives_.intended->contains(drift.after, *relative))
      return;
    const SketchPair pair(drift.before, *relative);
    if (edit.catches_up(pair, SketchPair(drift.after, *relative))) return;

    const auto shares = [&](ClauseId clause) {
      if (copied == nullptr) return pair.left.clauses[clause].counterpart != syntax::kNone;
      const syntax::NodeId node = pair.left.parts[pair.left.root(clause)].node;
      return copied->begin <= node && node < copied->end && edit.applies_to(clause, pair);
    };
    const auto shared = std::ranges::find_if(edit.touched(), shares);
    if (shared == edit.touched().end() && copied != nullptr) return;
    const ClauseId clause = shared != edit.touched().end() ? *shared : edit.touched().front();
    drift.stale.push_back(
        {*relative, pair.right.clauses[nearest_counterpart(pair.left, clause, pair.right)].span});
  }

  // The function as it is now, if it was there before and does the same as it did.
  std::optional<FunctionRef> if_unchanged(const FunctionRef& indexed) const {
    const auto known = changed_.find(indexed.file->path);
    if (known == changed_.end() && !relatives_.versions_of) return indexed;
    const Versions versions =
        known != changed_.end() ? known->second : relatives_.versions_of(indexed.file);
    const auto before = counterpart(indexed, versions.before);
    if (!before) return std::nullopt;
    auto after =
        known != changed_.end() ? lineage_.after(*before) : counterpart(*before, versions.after);
    if (after && behaviour_.change_in(*before, *after) != Change::None) return std::nullopt;
    return after;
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
      const auto is_covered = [&](syntax::Span span) {
        return std::any_of(drift + 1, inner_end,
                           [&](const Drift& inner) { return holds(inner.after, span); });
      };
      if (!is_covered(drift->place) || !std::ranges::all_of(drift->added, is_covered))
        kept.push_back(*drift);
    }
    found_ = std::move(kept);
  }

  const Relatives& relatives_;
  const Context& context_;
  const Lineage lineage_;
  const Behaviour behaviour_;
  std::map<std::filesystem::path, Versions> changed_;
  std::map<std::pair<workspace::FilePtr, std::uint32_t>, std::optional<FunctionRef>> unchanged_;
  std::vector<Drift> found_;
};

}  // namespace

bool changes_behaviour(std::span<const Versions> changed) {
  return !edited_functions(Lineage(changed), Behaviour(changed)).empty();
}

std::vector<Drift> find_drift(std::span<const Versions> changed, const Relatives& relatives,
                              const Context& context) {
  return Finder(changed, relatives, context).run();
}

}  // namespace cognate::drift
