#include "analysis/twins/twins.h"

#include <gmock/gmock.h>

#include "analysis/workspace/disk.h"
#include "tests/support/ports.h"
#include "tests/support/snippet.h"

namespace cognate::clones {
namespace {

using namespace tests;

const std::string kWrapPython = R"(def wrap(words, width):
    lines = [""]
    for word in words:
        if len(lines[-1]) + len(word) > width:
            lines.append(word)
        else:
            lines[-1] += " " + word
    return "\n".join(lines)
)";

workspace::FunctionRef only(std::string_view name, const std::string& text) {
  return {parse_snippet(name, text), 0};
}

TEST(TwinScore, HoldsForTwoLoneFunctionsWhateverTheyAreCalled) {
  const auto python = only("b.py", with(with(kScorePython, "score", "tally"), "Grader", "Exam"));
  for (const auto& port : {only("a.java", kScoreJava), only("a.go", kScoreGo),
                           only("a.rs", kScoreRust), only("a.ts", kScoreTypeScript)}) {
    EXPECT_GT(twin_score(port, python, {}), 0.7) << port.file->path;
    EXPECT_EQ(twin_score(port, python, {}), twin_score(python, port, {}));
    EXPECT_LT(twin_score(port, only("a.py", kWrapPython), {}), 0.1);
  }
}

TEST(TwinScore, ASharedNameIsNotEnough) {
  EXPECT_LT(
      twin_score(only("a.java", kScoreJava), only("b.py", with(kWrapPython, "wrap", "score")), {}),
      0.5);
}

TEST(PairPorts, PairsAccessorsToo) {
  const auto ports = pair_ports(
      {parse_snippet("Grader.java", with(kScoreJava, "  int score",
                                         "  boolean isStrict() { return strict; }\n  int score"))},
      {parse_snippet(
          "grader.py",
          kScorePython + "    def is_strict(self):\n        return self.strict\n" + kWrapPython)},
      {});
  EXPECT_EQ(ports.pairs.size(), 2);
  EXPECT_THAT(ports.only_left, testing::IsEmpty());
  EXPECT_EQ(ports.only_right.at(0).name(), "wrap");
}

TEST(TwinIndex, GroupsAllPortsWithoutTrivialFunctions) {
  const TwinIndex index(
      {parse_snippet("Grader.java", with(kScoreJava, "  int score",
                                         "  boolean isStrict() { return strict; }\n  int score")),
       parse_snippet("grader.go", kScoreGo), parse_snippet("python2/grader.py", kScorePython),
       parse_snippet(
           "python3/grader.py",
           kScorePython + "    def is_strict(self):\n        return self.strict\n" + kWrapPython)},
      {});
  ASSERT_EQ(index.groups().size(), 1);
  EXPECT_EQ(index.groups()[0].members.size(), 4) << "two ports in one language do not compete";
}

TEST(TwinIndex, KeepsAFileWhoseFunctionsAreAllRenamed) {
  const auto port = [](const std::string& name) {
    return workspace::read_bytes(COGNATE_SOURCE_DIR "/tests/snapshots/fixtures/library/" + name);
  };
  const auto java = parse_snippet("Inventory.java", port("java/Inventory.java"));
  std::string kotlin = port("kotlin/Inventory.kt");
  const auto count_groups = [&] {
    return TwinIndex({java, parse_snippet("Inventory.kt", kotlin)}, {}).groups().size();
  };
  ASSERT_EQ(count_groups(), 5);
  for (const auto& [from, to] : {std::pair("addUnits", "stow"), std::pair("orderTotal", "bill"),
                                 std::pair("findItem", "locate"), std::pair("checkDigit", "parity"),
                                 std::pair("formatLabel", "caption")})
    kotlin = with(kotlin, from, to);
  EXPECT_EQ(count_groups(), 5);
}

TEST(TwinIndex, MatchesAnEditedOrNewFileAgainstTheWorkspace) {
  const TwinIndex index({parse_snippet("Grader.java", kScoreJava)}, {});
  const auto found = index.twins_of(
      parse_snippet("grader.py", kWrapPython + with(kScorePython, "250", "300")), {});
  ASSERT_EQ(found.size(), 1);
  EXPECT_EQ(found[0].function.name(), "score");
  EXPECT_EQ(found[0].twins.at(0).function.file->path.filename(), "Grader.java");
}

}  // namespace
}  // namespace cognate::clones
