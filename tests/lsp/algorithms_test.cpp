// An algorithm's label as an editor sees it.
#include <gmock/gmock.h>

#include "tests/support/language_client.h"

namespace cognate::tests {
namespace {

TEST(ServerAlgorithms, AreNamedInHoverAndLensUntilTheCodeChanges) {
  const std::string code = Ports().read("python/ranges.py");
  const Folder folder{{"a.py", code}};
  LanguageClient client;
  client.initialize(folder.path());
  client.open("a.py");
  const auto lenses = [&] {
    return client.request("textDocument/codeLens", client.document("a.py")).at("result");
  };
  ASSERT_FALSE(lenses().empty());
  EXPECT_EQ(lenses()[0]["command"]["title"], "Algorithm: binary search");
  Json params = client.document("a.py");
  params["position"] = range_in(code, "find_insert_slot")["start"];
  EXPECT_THAT(client.request("textDocument/hover", params)["result"]["contents"]["value"]
                  .get<std::string>(),
              testing::StartsWith("Algorithm: binary search ("));

  client.set_text("a.py", "def find_insert_slot(keys, key):\n    return keys.index(key)\n");
  EXPECT_THAT(lenses(), testing::IsEmpty());
}

}  // namespace
}  // namespace cognate::tests
