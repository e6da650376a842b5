// Scripts and files with a mapped extension are followed as any other source is.
#include <gmock/gmock.h>

#include "tests/support/language_client.h"
#include "tests/support/program.h"
#include "tests/support/samples.h"

namespace cognate::tests {
namespace {

namespace fs = std::filesystem;
using testing::HasSubstr;

const std::string kScript = "#!/usr/bin/env python3\n" + kSettle;
const std::string kChanged = replaced(kScript, "/ 100", "/ 1000");

// The parameter ends the names of the files.
class OddlyNamed : public testing::TestWithParam<std::string> {
 protected:
  OddlyNamed() { commit_all(folder.path()); }

  static std::string name(const std::string& stem) { return stem + GetParam(); }
  Outcome cognate(std::vector<std::string> arguments) const {
    return run_cognate(folder.path(), std::move(arguments));
  }

  const Folder folder{{name("one"), kScript},
                      {name("two"), kScript},
                      {"Makefile", "all:\n"},
                      {".cognate.toml", "extensions = { '.bzl' = 'python' }\n"}};
};

TEST_P(OddlyNamed, DriftFollowsARename) {
  fs::remove(folder / name("one"));
  fs::remove(folder / "Makefile");
  folder.write(name("moved"), kChanged);
  const Outcome outcome = cognate({"drift"});
  EXPECT_EQ(outcome.status, 1);
  EXPECT_THAT(outcome.out, HasSubstr(name("two") + ":12"));
}

TEST_P(OddlyNamed, DriftReadsARangeThatTheDiskHasLeft) {
  folder.write(name("one"), kChanged);
  commit_all(folder.path());
  fs::remove(folder / name("one"));
  commit_all(folder.path());
  EXPECT_EQ(cognate({"drift", "--since", "HEAD~2..HEAD~1"}).status, 1);
}

TEST_P(OddlyNamed, ADebtFollowsARename) {
  folder.write(name("one"), kChanged);
  ASSERT_EQ(cognate({"drift", "--later"}).status, 0);
  fs::rename(folder / name("two"), folder / name("moved"));
  commit_all(folder.path());
  EXPECT_THAT(cognate({"drift"}).out, HasSubstr(name("moved") + ":2"));
}

TEST_P(OddlyNamed, CanBeNamedAsAPlace) {
  EXPECT_THAT(cognate({"similar", name("one") + ":3"}).out, HasSubstr(name("two")));
  EXPECT_EQ(cognate({"fix", name("one") + ":3"}).status, 0);
}

TEST_P(OddlyNamed, TheServerOpensAndWatchesThem) {
  LanguageClient client;
  client.initialize(folder.path());
  client.open(name("one"));
  client.await(name("one"), "clone", {"Exact copy (11 lines) of " + name("two") + ":2"});
  fs::remove(folder / name("two"));
  client.await(name("one"), "clone", {});
}

INSTANTIATE_TEST_SUITE_P(Files, OddlyNamed, testing::Values("", ".bzl"));

TEST(LanguageId, DecidesWhereTheNameDoesNot) {
  const Folder folder{{"a.py", kSettle}};
  LanguageClient client;
  client.initialize(folder.path());
  for (const auto& [name, language] : {std::pair("b.txt", "python"), std::pair("c.py", "ruby")}) {
    client.notify("textDocument/didOpen", {{"textDocument",
                                            {{"uri", client.uri(name)},
                                             {"version", 1},
                                             {"languageId", language},
                                             {"text", kSettle}}}});
    client.await(name, "clone", {"Exact copy (11 lines) of a.py:1"});
    client.notify("textDocument/didClose", client.document(name));
  }
}

}  // namespace
}  // namespace cognate::tests
