#include "support/diff.h"

#include <gmock/gmock.h>

#include <random>

namespace cognate {
namespace {

using Items = std::vector<std::uint64_t>;

std::size_t longest_common(const Items& one, const Items& other) {
  std::vector table(one.size() + 1, std::vector<std::size_t>(other.size() + 1));
  for (std::size_t i = 0; i < one.size(); ++i) {
    for (std::size_t j = 0; j < other.size(); ++j) {
      table[i + 1][j + 1] =
          one[i] == other[j] ? table[i][j] + 1 : std::max(table[i][j + 1], table[i + 1][j]);
    }
  }
  return table.back().back();
}

TEST(Diff, IsAShortestScriptFromOneToTheOther) {
  std::mt19937 random(1);
  const auto some_items = [&] {
    Items items(random() % 12);
    for (std::uint64_t& item : items) item = random() % 3;
    return items;
  };
  for (int round = 0; round < 2000; ++round) {
    const Items before = some_items();
    const Items after = some_items();
    const std::vector<Hunk> hunks = diff(before, after);
    Items made = before;
    for (const Hunk& hunk : hunks) {
      const auto at = made.begin() + hunk.new_begin;
      made.insert(made.erase(at, at + (hunk.old_end - hunk.old_begin)),
                  after.begin() + hunk.new_begin, after.begin() + hunk.new_end);
    }
    ASSERT_EQ(made, after);
    ASSERT_EQ(before.size() - std::ranges::count(matches_of(hunks, before.size()), kUnmatched),
              longest_common(before, after));
  }
}

}  // namespace
}  // namespace cognate
