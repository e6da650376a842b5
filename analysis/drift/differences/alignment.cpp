#include "analysis/drift/differences/alignment.h"

#include <algorithm>

#include "support/alignment.h"

namespace cognate::drift {
namespace {

using syntax::Kind;

// Long functions are aligned only this far from the diagonal.
constexpr std::int64_t kReach = 300;
constexpr float kLeastLikeness = 0.3F;

Kind family_of(Kind kind) { return kind == Kind::ForEach ? Kind::Loop : kind; }

float gain(const Sketch& left, ClauseId one, const Sketch& right, ClauseId other) {
  if (left.hash(one) == right.hash(other)) return 1;
  const bool same_kind =
      family_of(left.kind(left.root(one))) == family_of(right.kind(right.root(other)));
  return (static_cast<float>(likeness(left.clauses[one], right.clauses[other])) *
          (same_kind ? 1.0F : 0.7F)) -
         kLeastLikeness;
}

}  // namespace

void align_clauses(Sketch& left, Sketch& right) {
  // The signatures come first, and always correspond.
  left.clauses[0].counterpart = right.clauses[0].counterpart = 0;
  const auto gain_at = [&](auto one, auto other) { return gain(left, one + 1, right, other + 1); };
  const Alignment alignment(left.clauses.size() - 1, right.clauses.size() - 1, gain_at, kReach);
  for (const auto [one, other] : alignment.pairs(Ties::Earlier)) {
    left.clauses[one + 1].counterpart = other + 1;
    right.clauses[other + 1].counterpart = one + 1;
  }
}

ClauseId nearest_counterpart(const Sketch& from, ClauseId clause, const Sketch& to) {
  ClauseId aligned = clause;
  while (from.clauses[aligned].counterpart == syntax::kNone) --aligned;
  const ClauseId counterpart = from.clauses[aligned].counterpart;
  return aligned == clause ? counterpart
                           : std::min<ClauseId>(counterpart + 1, to.clauses.size() - 1);
}

}  // namespace cognate::drift
