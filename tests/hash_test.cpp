#include "support/hash.h"

#include <gtest/gtest.h>

namespace cognate {

// Weights and baselines store these hashes, so they must never change.
TEST(Hash, IsStable) { EXPECT_EQ(hash_text(""), 0x2D06800538D394C2ULL); }

TEST(Hash, DependsOnOrder) {
  EXPECT_NE(hash_combine(hash_combine(0, 1), 2), hash_combine(hash_combine(0, 2), 1));
}

}  // namespace cognate
