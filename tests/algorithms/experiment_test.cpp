// `eval graphs`, on a small corpus whose problems any of the classifiers can tell apart.
#include <fmt/format.h>
#include <gmock/gmock.h>

#include "tests/support/folder.h"
#include "tests/support/program.h"

namespace cognate::tests {
namespace {

TEST(EvalGraphs, TrainsEveryEntrantAndTestsOnAFifth) {
  const Folder folder{
      {"corpus/manifest.toml",
       "[[source]]\nrepository = 'owner/contests'\ncommit = 'HEAD'\nlicence = 'MIT'\n"
       "role = 'benchmark'\nuse = 'contests'\nparts.all = ['.']\n"}};
  for (int index = 0; index < 10; ++index) {
    const auto solve = [&](std::string_view problem, std::string_view body) {
      folder.write(fmt::format("corpus/sources/owner/contests/{}/{}.c", problem, index),
                   fmt::format("int main() {{ int n = {}; {} }}\n", 100 + index, body));
    };
    solve("halve", "while (n > 1) n /= 2; return n;");
    solve("parity", "if (n % 2 == 0) puts(\"even\"); else puts(\"odd\");");
  }
  const Outcome outcome = run_cognate(folder.path(), {"eval", "graphs", "--problems=2",
                                                      "--rounds=1", "--steps=30", "--format=json"});
  ASSERT_EQ(outcome.status, 0) << outcome.err;
  const auto results = outcome.json()["results"];
  EXPECT_EQ(results.size(), 12U);
  for (const auto& result : results) {
    EXPECT_EQ(result["tested"], 4) << result;
    EXPECT_EQ(result["right"], 4) << result;
  }
  EXPECT_THAT(run_cognate(folder.path(), {"eval", "graphs"}).err,
              testing::HasSubstr("has 2 contest problems"));
}

}  // namespace
}  // namespace cognate::tests
