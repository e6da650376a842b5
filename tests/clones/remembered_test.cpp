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

TEST(RememberedCopies, FollowTheSettingsAndEachLanguagesFiles) {
  const Ports ports;
  ports.write("python/again.py", ports.replaced("python/ranges.py", "samples", "values"));
  const auto same_as_uncached = [&](const std::string& option) {
    const Outcome cached =
        run_cognate(ports.path(), {"scan", "--format=json", "--kind=copy", option});
    EXPECT_EQ(cached.out, run_cognate(ports.path(), {"scan", "--format=json", "--kind=copy", option,
                                                     "--no-cache"})
                              .out);
    return cached.json()["groups"].size();
  };
  EXPECT_EQ(same_as_uncached("--min-nodes=22"), 2);
  EXPECT_EQ(same_as_uncached("--min-nodes=500"), 0);
  ports.write("go/again.go", ports.replaced("go/ranges.go", "func Find", "func Seek"));
  EXPECT_EQ(same_as_uncached("--min-nodes=22"), 4);
  ports.write("python/again.py", "");
  EXPECT_EQ(same_as_uncached("--min-nodes=22"), 2);
}

}  // namespace
}  // namespace cognate::tests
