// Lines up two sequences, in order, for the greatest total gain (Needleman and Wunsch, 1970).
// Within a band around the diagonal, the time is linear in their length.
#pragma once

#include <algorithm>
#include <cstdint>
#include <type_traits>
#include <vector>

namespace cognate {

struct AlignedPair {
  std::uint32_t left = 0;
  std::uint32_t right = 0;
};

// Which of two equally good partners an item gets.
enum class Ties : std::uint8_t { Earlier, Later };

// `gain(left, right)` takes two indices. Items are never paired for a gain of zero or less.
template <typename Gain>
class Alignment {
 public:
  using Score = std::invoke_result_t<Gain, std::int64_t, std::int64_t>;

  Alignment(std::int64_t rows, std::int64_t columns, Gain gain, std::int64_t band = INT32_MAX)
      : rows_(rows),
        columns_(columns),
        band_(band),
        width_(std::min(columns + 1, (2 * band) + 1)),
        gain_(gain),
        cells_((rows + 1) * width_) {
    for (std::int64_t row = 1; row <= rows; ++row) {
      const std::int64_t first = first_column(row);
      const std::int64_t first_above = first_column(row - 1);
      const auto above = [&](std::int64_t column) { return cell(row - 1, column - first_above); };
      Score best = 0;
      for (auto column = std::max<std::int64_t>(first, 1); column < first + width_; ++column) {
        best = std::max({best, above(column), above(column - 1) + gain(row - 1, column - 1)});
        cells_[(row * width_) + column - first] = best;
      }
    }
  }

  // For the first `row` items on the left and the first `column` on the right.
  Score total(std::int64_t row, std::int64_t column) const {
    return row == 0 ? 0 : cell(row, column - first_column(row));
  }

  std::vector<AlignedPair> pairs(Ties ties) const {
    std::vector<AlignedPair> found;
    for (std::uint32_t row = rows_, column = columns_; row > 0 && column > 0;) {
      const Score here = total(row, column);
      const Score step = ties == Ties::Later ? gain_(row - 1, column - 1) : 0;
      const bool skips_left = here == total(row - 1, column);
      if (ties == Ties::Later ? step > 0 && here == total(row - 1, column - 1) + step
                              : !skips_left && here != total(row, column - 1)) {
        found.push_back({--row, --column});
      } else {
        --(skips_left ? row : column);
      }
    }
    std::ranges::reverse(found);
    return found;
  }

 private:
  Score cell(std::int64_t row, std::int64_t offset) const {
    return offset < 0 ? 0 : cells_[(row * width_) + std::min(offset, width_ - 1)];
  }
  std::int64_t first_column(std::int64_t row) const {
    return std::clamp<std::int64_t>((row * columns_ / rows_) - band_, 0, columns_ + 1 - width_);
  }

  std::int64_t rows_;
  std::int64_t columns_;
  std::int64_t band_;
  std::int64_t width_;
  Gain gain_;
  std::vector<Score> cells_;
};

// Its totals are the lengths of the longest common subsequences. The items must outlive it.
template <typename Items>
auto common_subsequences(const Items& left, const Items& right) {
  return Alignment(left.size(), right.size(),
                   [&](auto one, auto other) { return left[one] == right[other] ? 1 : 0; });
}

}  // namespace cognate
