#include "support/diff.h"

#include <algorithm>

namespace cognate {
namespace {

using Items = std::span<const std::uint64_t>;

constexpr int kMostEdits = 3000;

// How far along `before` each diagonal gets with each number of edits.
class Frontiers {
 public:
  int at(int edits, int diagonal) const {
    return reach_[(edits * (edits + 1) / 2) + ((diagonal + edits) / 2)];
  }
  bool inserts(int edits, int diagonal) const {
    return diagonal == -edits ||
           (diagonal != edits && at(edits - 1, diagonal - 1) < at(edits - 1, diagonal + 1));
  }
  void add(int reach) { reach_.push_back(reach); }

 private:
  std::vector<int> reach_;
};

std::vector<Hunk> trace_back(const Frontiers& frontiers, int edits, int diagonal) {
  std::vector<Hunk> hunks;
  for (; edits > 0; --edits) {
    const bool inserts = frontiers.inserts(edits, diagonal);
    diagonal += inserts ? 1 : -1;
    const std::uint32_t x = frontiers.at(edits - 1, diagonal);
    const std::uint32_t y = x - diagonal;
    Hunk step{x, x + (inserts ? 0 : 1), y, y + (inserts ? 1 : 0)};
    if (!hunks.empty() && hunks.back().old_begin == step.old_end) {
      hunks.back() = {x, hunks.back().old_end, y, hunks.back().new_end};
    } else {
      hunks.push_back(step);
    }
  }
  std::ranges::reverse(hunks);
  return hunks;
}

std::vector<Hunk> search(Items before, Items after) {
  const auto old_size = static_cast<int>(before.size());
  const auto new_size = static_cast<int>(after.size());
  Frontiers frontiers;
  for (int edits = 0; edits <= kMostEdits; ++edits) {
    for (int diagonal = -edits; diagonal <= edits; diagonal += 2) {
      int x = 0;
      if (edits > 0) {
        x = frontiers.inserts(edits, diagonal) ? frontiers.at(edits - 1, diagonal + 1)
                                               : frontiers.at(edits - 1, diagonal - 1) + 1;
      }
      while (x < old_size && x - diagonal < new_size && before[x] == after[x - diagonal]) ++x;
      frontiers.add(x);
      if (x == old_size && x - diagonal == new_size) return trace_back(frontiers, edits, diagonal);
    }
  }
  return {{0, static_cast<std::uint32_t>(old_size), 0, static_cast<std::uint32_t>(new_size)}};
}

}  // namespace

std::vector<Hunk> diff(Items before, Items after) {
  const auto start =
      static_cast<std::uint32_t>(std::ranges::mismatch(before, after).in1 - before.begin());
  const auto [old_end, new_end] =
      std::mismatch(before.rbegin(), before.rend() - start, after.rbegin(), after.rend() - start);
  std::vector<Hunk> hunks =
      search({before.begin() + start, old_end.base()}, {after.begin() + start, new_end.base()});
  for (Hunk& hunk : hunks) {
    hunk = {hunk.old_begin + start, hunk.old_end + start, hunk.new_begin + start,
            hunk.new_end + start};
  }
  return hunks;
}

std::vector<std::uint32_t> matches_of(const std::vector<Hunk>& hunks, std::size_t size) {
  std::vector<std::uint32_t> matches;
  std::uint32_t next = 0;
  for (const Hunk& hunk : hunks) {
    while (matches.size() < hunk.old_begin) matches.push_back(next++);
    matches.resize(hunk.old_end, kUnmatched);
    next = hunk.new_end;
  }
  while (matches.size() < size) matches.push_back(next++);
  return matches;
}

}  // namespace cognate
