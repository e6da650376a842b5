// A shard in format 1. Every later release must open it whole: never write it anew.
#include <gmock/gmock.h>

#include "tests/support/program.h"

namespace cognate::tests {
namespace {

TEST(StoredFiles, AShardKeepsItsCodeAndItsOrigin) {
  const Outcome outcome = run_cognate(COGNATE_SOURCE_DIR "/tests/formats/fixtures",
                                      {"scan", "--shards", "shards-v1", "--format", "json"});
  const nlohmann::json scan = outcome.json();
  EXPECT_EQ(scan["repositories"].at(0)["repository"], "examples/shipping");
  EXPECT_EQ(scan["stats"]["files"], 5);
  EXPECT_THAT(scan["groups"].dump(),
              testing::HasSubstr(R"("name":"billable_weight","path":"python/rates.py")"));
}

}  // namespace
}  // namespace cognate::tests
