#include "analysis/drift/assessment.h"

#include <algorithm>

#include "analysis/drift/differences/alignment.h"
#include "analysis/drift/differences/differences.h"
#include "analysis/drift/left_behind.h"
#include "analysis/drift/messages.h"
#include "analysis/syntax/neutral_nodes.h"

namespace cognate::drift {
namespace {

using syntax::kNone;
using syntax::Span;
using Verdict = Assessment::Verdict;

// Ports differ in idiom, so a little in common shows that a change was carried over.
constexpr double kFollowedInFunction = 0.15;
constexpr double kFollowedInFile = 0.25;
constexpr double kSameStatement = 0.8;
constexpr double kLikeStatement = 0.7;
constexpr double kRelatedStatement = 0.4;
constexpr std::size_t kSmallRun = 2;
constexpr double kLooseAgreement = 0.25;

double likeness_to_counterpart(const SketchPair& pair, ClauseId clause) {
  const Clause& own = pair.left.clauses[clause];
  return own.counterpart == kNone ? 0 : likeness(own, pair.right.clauses[own.counterpart]);
}

double mean_likeness(const SketchPair& pair, const std::vector<ClauseId>& clauses) {
  double sum = 0;
  for (const ClauseId clause : clauses) sum += likeness_to_counterpart(pair, clause);
  return sum / static_cast<double>(std::max<std::size_t>(clauses.size(), 1));
}

double agreement_of(const SketchPair& pair) {
  double sum = 0;
  for (ClauseId clause = 0; clause < pair.left.clauses.size(); ++clause)
    sum += likeness_to_counterpart(pair, clause);
  return 2 * sum / static_cast<double>(pair.left.clauses.size() + pair.right.clauses.size());
}

Multiset statements_of(const Sketch& sketch) {
  Multiset hashes;
  for (ClauseId clause = 0; clause < sketch.clauses.size(); ++clause)
    hashes.push_back(sketch.hash(clause));
  std::ranges::sort(hashes);
  return hashes;
}

Multiset delta_of(const std::vector<Run>& runs) {
  Multiset delta;
  for (const Run& run : runs) std::ranges::copy(run.delta, std::back_inserter(delta));
  std::ranges::sort(delta);
  return delta;
}

bool covers(const Multiset& delta, const Run& run, double share) {
  return !run.delta.empty() && static_cast<double>(shared_count(run.delta, delta)) >=
                                   share * static_cast<double>(run.delta.size());
}

// A run's features, but for variables, which ports name as they like.
struct Balance {
  int lost = 0;
  int still_there = 0;  // of those, in the relative
  int gained = 0;
  int already_there = 0;
  bool only_moves = true;  // another run gains what this one loses, and the other way round

  bool keeps_much() const { return 3 * still_there >= lost; }
  bool lacks_some() const { return already_there < gained; }
};

class Assessor {
 public:
  Assessor(const EditSummary& edit, const Lineage::Step& relative, bool has_changed,
           const Multiset& file_delta)
      : before_(edit.versions().left),
        after_(edit.versions().right),
        earlier_(before_.function, relative.before),
        later_(after_.function, relative.after),
        now_(before_.function, relative.after),
        old_(before_),
        new_(after_),
        theirs_(later_.right),
        has_changed_(has_changed),
        is_loose_(agreement_of(earlier_) < kLooseAgreement),
        only_reorders_(statements_of(before_) == statements_of(after_)),
        file_delta_(file_delta),
        features_{old_.all(), new_.all(), theirs_.all()} {
    if (!has_changed) return;
    const SketchPair versions(relative.before, relative.after);
    const std::vector<Run> own_runs = runs_in(versions);
    own_delta_ = delta_of(own_runs);
    for (const Run& run : own_runs) {
      if (run.after.empty())
        own_changes_.push_back(
            nearest_counterpart(versions.left, run.before.front(), versions.right));
      std::ranges::copy_if(run.after, std::back_inserter(own_changes_), [&](ClauseId clause) {
        return clause != 0 && !only_reports(versions.right.tree(),
                                            versions.right.parts[versions.right.root(clause)].node);
      });
    }
  }

  const SketchPair& earlier() const { return earlier_; }
  const SketchPair& later() const { return later_; }

  // The relative made some of this very edit, and nothing else. These are the statements it left.
  std::vector<Run> left_out_of(const std::vector<Run>& runs) const {
    const Multiset whole = delta_of(runs);
    if (own_delta_.empty() || !std::ranges::includes(whole, own_delta_)) return {};
    Multiset rest;
    std::ranges::set_difference(whole, own_delta_, std::back_inserter(rest));
    std::vector<Run> left;
    const auto add = [&](std::vector<ClauseId> gone, std::vector<ClauseId> come) {
      Multiset delta = delta_between(old_.of(gone, true), new_.of(come, true));
      Run alone{std::move(gone), std::move(come), std::move(delta)};
      if (covers(rest, alone, 1)) left.push_back(std::move(alone));
    };
    for (const Run& run : runs) {
      for (const ClauseId clause : run.before) {
        if (before_.clauses[clause].counterpart == kNone) add({clause}, {});
      }
      for (const ClauseId clause : run.after) {
        if (after_.clauses[clause].counterpart == kNone) add({}, {clause});
      }
    }
    return left;
  }

  Verdict verdict_on(const Run& run, bool is_only_run) const {
    const bool changed_there = has_changed_near(run);
    const bool is_rewrite = changed_there && run.before.size() > kSmallRun;
    if (has_changed_ && !is_rewrite && keeps_replaced_statement(run)) return Verdict::Behind;
    if (changed_there) return uses_other_variable(run) ? Verdict::Behind : Verdict::UpToDate;
    if (covers(own_delta_, run, kFollowedInFunction) || (has_changed_ && run.delta.empty()))
      return Verdict::UpToDate;
    if (is_only_run && !has_changed_ && changes_only_values(run) && !has_values_of(run) &&
        !covers(file_delta_, run, 1))
      return Verdict::Behind;
    const Balance balance = balance_of(run);
    const bool has_new_code =
        balance.gained > 0 && !balance.lacks_some() && balance.still_there == 0;
    if (has_new_code) return Verdict::UpToDate;
    if (std::ranges::any_of(run.before,
                            [&](ClauseId clause) { return is_shared(earlier_, clause); }) &&
        (balance.still_there > 0 || balance.lost == 0))
      return Verdict::Behind;
    if (covers(file_delta_, run, kFollowedInFile)) return Verdict::UpToDate;
    const double had = mean_likeness(earlier_, run.before);
    if (has_changed_ && (run.before.empty() ? mean_likeness(later_, run.after) >= kRelatedStatement
                                            : had < kSameStatement))
      return Verdict::UpToDate;
    if (run.before == std::vector<ClauseId>{0} && run.after == run.before)
      return is_only_run && !balance.only_moves ? Verdict::Behind : Verdict::Unshared;
    if (is_loose_ && std::max(had, mean_likeness(later_, run.after)) < kRelatedStatement &&
        !run.before.empty())
      return Verdict::Unshared;
    if (balance.only_moves)
      return (is_only_run && had >= kLikeStatement) || (only_reorders_ && had >= kRelatedStatement)
                 ? Verdict::Behind
                 : Verdict::Unshared;
    if (balance.lost == 0) return balance.lacks_some() ? Verdict::Behind : Verdict::UpToDate;
    if (balance.keeps_much())
      return balance.lacks_some() || balance.gained == 0 || balance.still_there == balance.lost
                 ? Verdict::Behind
                 : Verdict::UpToDate;
    if (balance.gained == 0) return Verdict::UpToDate;
    return had >= kLikeStatement && balance.already_there == 0 ? Verdict::Behind
                                                               : Verdict::Unshared;
  }

  Span spot_for(const Run& run) const {
    const auto kept =
        std::ranges::find_if(run.before, [&](ClauseId clause) { return is_kept(clause); });
    if (kept != run.before.end())
      return now_.right.clauses[now_.left.clauses[*kept].counterpart].span;
    return later_.right.clauses[clause_for(run)].span;
  }

 private:
  ClauseId clause_for(const Run& run) const {
    const ClauseId here = run.after.empty()
                              ? nearest_counterpart(before_, run.before.front(), after_)
                              : run.after.front();
    return nearest_counterpart(later_.left, here, later_.right);
  }

  // An edit at the same place is taken for the same edit, in the port's own idiom.
  bool has_changed_near(const Run& run) const {
    const ClauseId first = clause_for(run);
    return std::ranges::any_of(own_changes_, [&](ClauseId clause) {
      return first <= clause + 1 && clause <= first + run.after.size();
    });
  }

  bool is_kept(ClauseId clause) const {
    const ClauseId later = before_.clauses[clause].counterpart;
    if (later == kNone || !is_shared(now_, clause)) return false;
    const Run alone{
        {clause}, {later}, delta_between(old_.of({clause}, false), new_.of({later}, false))};
    return !alone.delta.empty() && !covers(own_delta_, alone, kSameStatement) &&
           !balance_of(alone).only_moves;
  }

  Balance balance_of(const Run& run) const {
    Balance balance;
    const auto counts_of = [&](std::uint64_t feature) {
      std::array<std::size_t, 3> counts{};
      std::ranges::transform(features_, counts.begin(), [&](const Multiset& all) {
        return std::ranges::equal_range(all, feature).size();
      });
      return counts;
    };
    for (const std::uint64_t feature :
         delta_between(old_.of(run.before, false), new_.of(run.after, false))) {
      const bool is_lost = std::ranges::binary_search(features_[0], ~feature);
      const auto [before, after, relative] = counts_of(is_lost ? ~feature : feature);
      ++(is_lost ? balance.lost : balance.gained);
      if (is_lost && relative > after) ++balance.still_there;
      if (!is_lost && relative > before) ++balance.already_there;
      if (is_lost ? before > after : after > before) balance.only_moves = false;
    }
    return balance;
  }

  static bool is_shared(const SketchPair& pair, ClauseId clause) {
    const Clause& own = pair.left.clauses[clause];
    return clause != 0 && own.counterpart != kNone && own.parts.size() > 2 &&
           pair.left.hash(clause) == pair.right.hash(own.counterpart);
  }

  // It gained the same statement, but on another of the variables that the two have in common.
  bool uses_other_variable(const Run& run) const {
    const auto variables_in = [](const Sketch& sketch, ClauseId clause) {
      Multiset labels;
      for (const PartId part : sketch.clauses[clause].parts) {
        if (sketch.kind(part) == syntax::Kind::Local) labels.push_back(sketch.parts[part].label);
      }
      std::ranges::sort(labels);
      return labels;
    };
    return std::ranges::any_of(run.after, [&](ClauseId clause) {
      const ClauseId there = later_.left.clauses[clause].counterpart;
      if (after_.clauses[clause].counterpart != kNone ||
          std::ranges::count(own_changes_, there) == 0)
        return false;
      const Multiset ours = variables_in(later_.left, clause);
      const Multiset theirs = variables_in(later_.right, there);
      return ours != theirs && ours.size() == theirs.size() &&
             !std::ranges::binary_search(ours, kRenamedVariable) &&
             !std::ranges::binary_search(theirs, kRenamedVariable) &&
             new_.of({clause}, false) == theirs_.of({there}, false);
    });
  }

  // Though it may have followed the statements around that one.
  bool keeps_replaced_statement(const Run& run) const {
    return std::ranges::any_of(run.before, [&](ClauseId clause) { return is_kept(clause); });
  }

  // An operator or a literal in one statement: the mark of a fix, however the port is written.
  bool changes_only_values(const Run& run) const {
    if (run.before.size() != 1 || run.after.size() != 1) return false;
    const auto names_in = [](const Sketch& sketch, ClauseId clause) {
      Multiset names;
      for (const PartId part : sketch.clauses[clause].parts) {
        if (syntax::has_name(sketch.kind(part)) || sketch.kind(part) == syntax::Kind::Null)
          names.push_back(sketch.parts[part].label);
      }
      return names;
    };
    return run.delta.size() <= 2 &&
           delta_between(names_in(before_, run.before[0]), names_in(after_, run.after[0])).empty();
  }

  // Whether the relative's own statement has what came, and not what went.
  bool has_values_of(const Run& run) const {
    const ClauseId there = later_.left.clauses[run.after[0]].counterpart;
    if (there == kNone || run.delta.empty()) return false;
    return covers(delta_between(old_.of(run.before, true), theirs_.of({there}, true)), run, 1);
  }

  const Sketch& before_;
  const Sketch& after_;
  const SketchPair earlier_;
  const SketchPair later_;
  const SketchPair now_;  // the earlier version, and the relative as it is
  const ClauseFeatures old_;
  const ClauseFeatures new_;
  const ClauseFeatures theirs_;  // of the relative as it is
  const bool has_changed_;
  const bool is_loose_;
  const bool only_reorders_;
  const Multiset& file_delta_;
  const std::array<Multiset, 3> features_;  // before, after, and of the relative now
  Multiset own_delta_;
  std::vector<ClauseId> own_changes_;  // in the relative as it is now
};

// The two agreed on a line before, and now differ in one value or operator there.
std::optional<Span> new_difference(const EditSummary& edit, const Lineage::Step& relative) {
  const workspace::FunctionRef& after = edit.versions().right.function;
  const syntax::Source& source = after.tree().source;
  const std::vector<Difference> earlier =
      differences(edit.versions().left.function, relative.before);
  for (const Difference& difference : differences(after, relative.after)) {
    const auto is_on_line = [&](Span span) {
      return source.line_of(span.begin) <= difference.left_line &&
             difference.left_line <= source.last_line_of(span);
    };
    const auto is_same = [&](const Difference& old) { return old.kind == difference.kind; };
    // In new code, ports differ in idiom as much as they do anywhere.
    const bool replaces_little = std::ranges::any_of(edit.added(), [&](Span span) {
      return is_on_line(span) && source.line_of(span.begin) == source.last_line_of(span) &&
             span.end - span.begin <
                 line_at(source, span.begin).end - line_at(source, span.begin).begin;
    });
    if (difference.benign || difference.kind == DifferenceKind::Guard || !replaces_little ||
        std::ranges::any_of(earlier, is_same))
      continue;
    const syntax::Source& there = relative.after.tree().source;
    return line_at(there, there.line(difference.right_line).begin);
  }
  return std::nullopt;
}

}  // namespace

Assessment assess(const EditSummary& edit, const Lineage::Step& relative, bool has_changed,
                  const Multiset& file_delta) {
  if (!edit.shows_in_tree() || (has_changed && relative.after.function().has_error))
    return has_changed
               ? Assessment{}
               : Assessment{
                     Verdict::Behind,
                     spot_in_twin(edit, SketchPair(edit.versions().left.function, relative.after))};
  const Assessor assessor(edit, relative, has_changed, file_delta);
  if (!has_changed && edit.catches_up(assessor.earlier(), assessor.later())) return {};
  const std::vector<Run> runs = runs_in(edit.versions());
  Assessment worst;
  for (const Run& run : runs) {
    const Verdict verdict = assessor.verdict_on(run, runs.size() == 1);
    if (verdict > worst.verdict) worst = {verdict, assessor.spot_for(run)};
  }
  if (!has_changed)
    return {worst.verdict, relative.before == relative.after && runs.size() == 1
                               ? spot_in_twin(edit, assessor.earlier())
                               : worst.spot};
  if (worst.verdict == Verdict::Behind) return worst;
  if (const std::vector<Run> left = assessor.left_out_of(runs); !left.empty()) {
    const Multiset nothing;
    const Assessor as_it_is(edit, {relative.after, relative.after}, false, nothing);
    for (const Run& run : left) {
      if (!covers(file_delta, run, 1) && as_it_is.verdict_on(run, false) == Verdict::Behind)
        return {Verdict::Behind, as_it_is.spot_for(run)};
    }
  }
  const auto spot = new_difference(edit, relative);
  return spot ? Assessment{Verdict::Behind, *spot} : Assessment{};
}

}  // namespace cognate::drift
