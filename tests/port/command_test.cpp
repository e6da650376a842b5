// `cognate port` and `cognate upstream`, run as a user would.
#include <gmock/gmock.h>

#include "tests/support/folder.h"
#include "tests/support/ports.h"
#include "tests/support/program.h"
#include "tests/support/tariff.h"

namespace cognate::tests {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

class PortCommand : public testing::Test {
 protected:
  void SetUp() override {
    commit_all(folder.path());
    folder.write("py/fee.py", with(kTariffPython, "> 50 and", "> 50 and zone < 8 and"));
  }
  Outcome port(std::vector<std::string> arguments) const {
    arguments.insert(arguments.begin(), "port");
    return run_cognate(folder.path(), std::move(arguments));
  }

  Folder folder{
      {"c/fee.c", kTariffC}, {"py/fee.py", kTariffPython}, {"js/fee.js", kTariffJavaScript}};
  const std::string ported_c = with(kTariffC, "> 50 &&", "> 50 && zone < 8 &&");
};

TEST_F(PortCommand, WritesOnlyWhenAskedAndOnlyOnce) {
  const nlohmann::json plan = port({"--format=json"}).json();
  ASSERT_EQ(plan["edits"].size(), 2U);
  EXPECT_EQ(plan["edits"][0]["replacement"],
            "        if (weight > 50 && zone < 8 && zone != 2) {\n");
  EXPECT_EQ(plan["edits"][0]["checked"], "compiled");
  EXPECT_EQ(plan["edits"][1]["checked"], "parsed");
  EXPECT_EQ(folder.read("c/fee.c"), kTariffC);
  EXPECT_EQ(port({"--write"}).status, 0);
  EXPECT_EQ(folder.read("c/fee.c"), ported_c);
  EXPECT_EQ(port({"--write"}).out, "Nothing to port.\n");
}

TEST_F(PortCommand, SaysWhyAFileIsOnlyParsed) {
  folder.write("c/fee.c", "#include \"absent.h\"\n" + kTariffC);
  const nlohmann::json edit = port({"--format=json"}).json()["edits"].at(0);
  EXPECT_EQ(edit["checked"], "parsed");
  EXPECT_THAT(edit["warning"].get<std::string>(), HasSubstr("absent.h"));
}

TEST_F(PortCommand, PrintsAPatchAndSarifFixes) {
  const nlohmann::json fixes = run_cognate(folder.path(), {"drift", "--format=sarif"})
                                   .json()["runs"][0]["results"][0]["fixes"];
  ASSERT_EQ(fixes.size(), 2U);
  EXPECT_EQ(fixes[0]["artifactChanges"][0]["replacements"][0]["deletedRegion"]["startLine"], 8);
  folder.write("port.patch", port({"--diff"}).out);
  EXPECT_EQ(run(folder.path(), {"git", "apply", "port.patch"}).status, 0);
  EXPECT_EQ(folder.read("c/fee.c"), ported_c);
}

TEST_F(PortCommand, LeavesWhatFailsTheTests) {
  const Outcome outcome =
      port({"--write", "--format=json", "--test", "! grep 'zone < 8' js/fee.js"});
  EXPECT_EQ(outcome.status, 1);
  EXPECT_EQ(outcome.json()["edits"][0]["checked"], "tested");
  EXPECT_THAT(outcome.json()["left"][0]["reason"].get<std::string>(), HasSubstr("the tests fail"));
  EXPECT_EQ(folder.read("c/fee.c"), ported_c);
  EXPECT_EQ(folder.read("js/fee.js"), kTariffJavaScript);
}

TEST_F(PortCommand, TakesAChangeThatTwoPortsHaveOnlyIfBothLeadToIt) {
  folder.write("py/fee.py", with(kTariffPython, "zone + 7", "zone // 2 + 7"));
  folder.write("c/fee.c", with(kTariffC, "zone + 7", "lookup(zone) + 7"));
  EXPECT_EQ(port({"--write"}).status, 1);
  EXPECT_EQ(folder.read("js/fee.js"), kTariffJavaScript);
  port({"--write", "py/fee.py"});
  EXPECT_THAT(folder.read("js/fee.js"), HasSubstr("Math.floor(zone / 2) + 7"));
}

TEST_F(PortCommand, ShowsADraftAndNeverWritesIt) {
  folder.write("py/fee.py", with(kTariffPython, "zone + 7", "lookup(zone)"));
  const Outcome outcome = port({"--write"});
  EXPECT_EQ(outcome.status, 1);
  EXPECT_THAT(outcome.out, HasSubstr("+ totalFee += <<? lookup(zone) ?>>;"));
  EXPECT_EQ(folder.read("js/fee.js"), kTariffJavaScript);
}

TEST_F(PortCommand, DraftsAFunctionThatIsNotPortedYet) {
  folder.write(
      "py/fee.py",
      kTariffPython +
          "\n\ndef express_fee(weight: int):\n    return parcel_fee(weight, 1) + rush(weight)\n");
  EXPECT_EQ(
      port({"py/fee.py:20", "--to", "js/fee.js"}).out,
      "function expressFee(weight) {\n  return parcelFee(weight, 1) + <<? rush(weight) ?>>;\n}\n");
}

class UpstreamCommand : public testing::Test {
 protected:
  void SetUp() override {
    commit_all(upstream.path());
    folder.write(".cognate.toml", "[upstream]\nfolder = '" + upstream.path().string() +
                                      "'\nrevision = '" + head() + "'  # by hand\n");
    change("> 50", "> 60");
    change("+ 7", "+ 8");
  }
  std::string head() const {
    return run(upstream.path(), {"git", "rev-parse", "HEAD"}).out.substr(0, 40);
  }
  void change(std::string_view from, std::string_view to) const {
    upstream.write("fee.js", with(upstream.read("fee.js"), from, to));
    commit_all(upstream.path());
  }
  Outcome cognate(std::vector<std::string> arguments) const {
    return run_cognate(folder.path(), std::move(arguments));
  }
  std::vector<std::string> states() const {
    const nlohmann::json report = cognate({"upstream", "--format=json"}).json();
    std::vector<std::string> found;
    for (const auto& commit : report["commits"]) {
      for (const auto& item : commit["items"]) found.push_back(item["state"]);
    }
    return found;
  }

  Folder upstream{{"fee.js", kTariffJavaScript}};
  Folder folder{{"fee.py", kTariffPython}};
};

TEST_F(UpstreamCommand, CatchesUpAndAdvances) {
  EXPECT_THAT(states(), ElementsAre("ready", "ready"));
  EXPECT_EQ(cognate({"port", "--upstream", "--write"}).status, 0);
  EXPECT_EQ(folder.read("fee.py"), with(with(kTariffPython, "> 50", "> 60"), "+ 7", "+ 8"));
  EXPECT_THAT(folder.read(".cognate.toml"), HasSubstr("revision = '" + head() + "'  # by hand\n"));
  EXPECT_EQ(run(upstream.path(), {"git", "status", "--porcelain", "--ignored"}).out, "");
}

TEST_F(UpstreamCommand, SeesWhatWasPortedByHand) {
  folder.write("fee.py", with(with(kTariffPython, "> 50", "> 60"), "+ 7", "+ 8"));
  EXPECT_THAT(states(), ElementsAre("done", "done"));
  EXPECT_EQ(cognate({"upstream", "--advance"}).status, 0);
  EXPECT_THAT(folder.read(".cognate.toml"), HasSubstr(head()));
}

TEST_F(UpstreamCommand, ItemsAreTickedOffInAnyOrder) {
  change("-= zone", "-= lookup(zone)");
  const std::string hard = head();
  change("const BASE", "function stamp(code) {\n  return code.trim();\n}\n\nconst BASE");
  EXPECT_THAT(states(), ElementsAre("ready", "ready", "by-hand", "new"));
  EXPECT_EQ(cognate({"upstream", "--skip", head() + ":stamp", "--reason", "no stamps here"}).status,
            1);
  EXPECT_EQ(cognate({"upstream", "--done", hard + ":nothing"}).status, 2);
  EXPECT_THAT(states(), ElementsAre("ready", "ready", "by-hand", "skipped"));
  EXPECT_EQ(cognate({"port", "--upstream", "--write"}).status, 1);
  EXPECT_EQ(cognate({"upstream", "--done", hard.substr(0, 10)}).status, 0);
  EXPECT_EQ(cognate({"upstream"}).out, "The upstream has no new commits.\n");
}

TEST_F(UpstreamCommand, SaysWhatIsMissing) {
  EXPECT_THAT(cognate({"upstream", "--since", "v9"}).err, HasSubstr("unknown revision 'v9'"));
  folder.write(".cognate.toml", "");
  EXPECT_THAT(cognate({"upstream"}).err, HasSubstr("[upstream]"));
}

}  // namespace
}  // namespace cognate::tests
