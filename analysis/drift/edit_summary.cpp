#include "analysis/drift/edit_summary.h"

#include <algorithm>

#include "analysis/drift/alignment.h"
#include "analysis/drift/behaviour.h"

namespace cognate::drift {
namespace {

using syntax::kNone;

std::vector<ClauseId> changed_clauses(const Sketch& own, const Sketch& other) {
  std::vector<ClauseId> changed;
  for (ClauseId clause = 0; clause < own.clauses.size(); ++clause) {
    const ClauseId counterpart = own.clauses[clause].counterpart;
    if (counterpart == kNone || own.hash(clause) != other.hash(counterpart))
      changed.push_back(clause);
  }
  return changed;
}

std::vector<syntax::Span> spans_of(const Sketch& sketch, const std::vector<ClauseId>& clauses) {
  std::vector<syntax::Span> spans(clauses.size());
  std::ranges::transform(clauses, spans.begin(),
                         [&](ClauseId clause) { return sketch.clauses[clause].span; });
  return spans;
}

// The last clause that starts at or before the node.
ClauseId clause_at(const Sketch& sketch, syntax::NodeId node) {
  ClauseId clause = 0;
  while (clause + 1 < sketch.clauses.size() && sketch.parts[sketch.root(clause + 1)].node <= node)
    ++clause;
  return clause;
}

}  // namespace

EditSummary::EditSummary(const workspace::FunctionRef& before, const workspace::FunctionRef& after)
    : versions_(before, after),
      removed_(changed_clauses(versions_.left, versions_.right)),
      added_(changed_clauses(versions_.right, versions_.left)) {
  if (removed_.empty() && added_.empty()) find_changed_nodes();
  touched_ = removed_;
  for (const ClauseId clause : added_)
    touched_.push_back(nearest_counterpart(versions_.right, clause, versions_.left));
  std::ranges::sort(touched_);
  touched_.erase(std::ranges::unique(touched_).begin(), touched_.end());
  // A new parameter matters less than what is done with it.
  if (touched_.size() > 1 && touched_.front() == 0) touched_.erase(touched_.begin());
}

// Sketches overlook types, nesting and the order of operands, so look at the trees themselves.
void EditSummary::find_changed_nodes() {
  const Sketch& before = versions_.left;
  const Sketch& after = versions_.right;
  const syntax::NodeId old_root = before.parts[0].node;
  const syntax::NodeId new_root = after.parts[0].node;
  const auto differs = [&](std::uint32_t offset) {
    const syntax::Node& one = before.tree()[old_root + offset];
    const syntax::Node& other = after.tree()[new_root + offset];
    return one.kind != other.kind ||
           is_respelled(before.tree(), old_root + offset, after.tree(), new_root + offset) ||
           (one.binding != 0 ? one.binding != other.binding
                             : before.tree().value_hash(old_root + offset) !=
                                   after.tree().value_hash(new_root + offset));
  };
  const std::uint32_t size = std::min(before.node(0).size, after.node(0).size);
  std::uint32_t offset = 1;
  while (offset < size && !differs(offset)) ++offset;
  if (offset == size) {
    // Only the nesting changed: take the innermost node whose extent did.
    const auto same_extent = [&] {
      return before.tree()[old_root + offset].size == after.tree()[new_root + offset].size;
    };
    for (--offset; offset > 0 && same_extent();) --offset;
  }
  removed_.push_back(clause_at(before, old_root + offset));
  added_.push_back(clause_at(after, new_root + offset));
}

std::vector<syntax::Span> EditSummary::removed() const {
  return spans_of(versions_.left, removed_);
}

std::vector<syntax::Span> EditSummary::added() const { return spans_of(versions_.right, added_); }

syntax::Span EditSummary::place() const {
  const ClauseId clause =
      added_.empty() ? nearest_counterpart(versions_.left, removed_.front(), versions_.right)
                     : added_[added_.size() > 1 && added_.front() == 0 ? 1 : 0];
  return versions_.right.clauses[clause].span;
}

bool EditSummary::applies_to(ClauseId clause, const SketchPair& relative) const {
  const ClauseId there = relative.left.clauses[clause].counterpart;
  if (there == kNone) return false;
  const ClauseId later = versions_.left.clauses[clause].counterpart;
  return std::ranges::all_of(versions_.left.clauses[clause].parts, [&](PartId part) {
    const bool stayed =
        later != kNone && std::ranges::binary_search(versions_.right.clauses[later].labels,
                                                     versions_.left.parts[part].label);
    return stayed || versions_.left.kind(part) == syntax::Kind::Local ||
           std::ranges::binary_search(relative.right.clauses[there].labels,
                                      relative.left.parts[part].label);
  });
}

bool EditSummary::catches_up(const SketchPair& earlier, const SketchPair& later) const {
  constexpr double kLeastAgreement = 0.6;
  // Where the relative has nothing like the new code, a smaller distance is a coincidence.
  double agreement = 0;
  for (const ClauseId clause : added_) {
    const Clause& own = later.left.clauses[clause];
    if (own.counterpart != kNone) agreement += likeness(own, later.right.clauses[own.counterpart]);
  }
  return later.distance() < earlier.distance() &&
         agreement >= kLeastAgreement * static_cast<double>(added_.size());
}

}  // namespace cognate::drift
