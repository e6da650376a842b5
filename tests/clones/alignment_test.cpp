#include "support/alignment.h"

#include <gtest/gtest.h>

#include <string>

namespace cognate {
namespace {

TEST(Alignment, MeasuresCommonSubsequences) {
  const std::string left = "ABCBDAB";
  const std::string right = "BDCABA";
  const auto common = common_subsequences(left, right);
  EXPECT_EQ(common.total(7, 6), 4);
  EXPECT_EQ(common.total(3, 3), 2);
  EXPECT_EQ(common_subsequences(std::string(), right).total(0, 6), 0);
}

TEST(Alignment, BreaksTiesEitherWay) {
  const std::string left = "a";
  const std::string right = "aba";
  EXPECT_EQ(common_subsequences(left, right).pairs(Ties::Earlier).at(0).right, 0);
  EXPECT_EQ(common_subsequences(left, right).pairs(Ties::Later).at(0).right, 2);
}

TEST(Alignment, PairsOnlyWithinTheBand) {
  const auto shifted = [](auto left, auto right) { return right == left + 5 ? 1 : 0; };
  EXPECT_EQ(Alignment(100, 100, shifted, 5).pairs(Ties::Later).size(), 95);
  EXPECT_LT(Alignment(100, 100, shifted, 3).pairs(Ties::Later).size(), 5);
}

}  // namespace
}  // namespace cognate
