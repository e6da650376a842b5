#include "analysis/drift/differences/alignment.h"

#include <algorithm>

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
  const auto link = [&](std::int64_t one, std::int64_t other) {
    left.clauses[one].counterpart = static_cast<ClauseId>(other);
    right.clauses[other].counterpart = static_cast<ClauseId>(one);
  };
  link(0, 0);

  // Row i and column j stand for the clauses up to i and j; the signatures are row and column 0.
  const auto rows = std::ssize(left.clauses);
  const auto columns = std::ssize(right.clauses);
  const std::int64_t width = std::min(columns, (2 * kReach) + 1);
  const auto first_column = [&](std::int64_t row) {
    return std::clamp<std::int64_t>(((row + 1) * columns / rows) - kReach, 0, columns - width);
  };
  std::vector<float> totals(rows * width);
  const auto total = [&](std::int64_t row, std::int64_t column) {
    const std::int64_t offset = column - first_column(row);
    return offset < 0 ? 0 : totals[(row * width) + std::min(offset, width - 1)];
  };
  for (std::int64_t row = 1; row < rows; ++row) {
    const std::int64_t first = first_column(row);
    for (std::int64_t column = std::max<std::int64_t>(first, 1); column < first + width; ++column) {
      totals[(row * width) + column - first] =
          std::max({total(row - 1, column), total(row, column - 1),
                    total(row - 1, column - 1) + gain(left, row, right, column)});
    }
  }
  for (std::int64_t row = rows - 1, column = columns - 1; row > 0 && column > 0;) {
    if (total(row, column) == total(row - 1, column)) {
      --row;
    } else if (total(row, column) == total(row, column - 1)) {
      --column;
    } else {
      link(row--, column--);
    }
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
