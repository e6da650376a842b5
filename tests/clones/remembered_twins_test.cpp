#include <gtest/gtest.h>

#include "tests/support/language_client.h"
#include "tests/support/program.h"

namespace cognate::tests {
namespace {

TEST(RememberedTwins, TheCacheNeverChangesAScan) {
  const Ports ports;
  const auto scan = [&] { return run_cognate(ports.path(), {"scan", "--format=json"}); };
  const auto uncached = [&] {
    return run_cognate(ports.path(), {"scan", "--format=json", "--no-cache"});
  };
  const Outcome cold = scan();
  EXPECT_EQ(cold.json()["groups"].size(), 2);
  EXPECT_EQ(scan().out, cold.out);
  EXPECT_EQ(uncached().out, cold.out);

  ports.write("go/ranges.go",
              ports.replaced("go/ranges.go", "func Find", "func A() {}\nfunc Find"));
  const Outcome changed = scan();
  EXPECT_NE(changed.out, cold.out);
  EXPECT_EQ(uncached().out, changed.out);
}

}  // namespace
}  // namespace cognate::tests
