#include "analysis/workspace/settings.h"

#include <gmock/gmock.h>

#include "support/error.h"
#include "tests/support/folder.h"
#include "tests/support/snippet.h"

namespace cognate::workspace {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::ThrowsMessage;

TEST(Settings, ReadsEverySetting) {
  const Settings settings = parse_settings(R"(
exclude = ["docs/"]
include = "vendor/ours"
languages = ["cpp", "go"]
ports = ["../other/"]
baseline = "ci/accepted.json"
skip.generated = false
clones = { min_nodes = 50, min_statements = 5, min_similarity = 1, network = false }
diagnostics = { clone = "off", twin = "error" })",
                                           "/project/.cognate.toml");
  EXPECT_THAT(settings.exclude, ElementsAre("docs/"));
  EXPECT_THAT(settings.include, ElementsAre("vendor/ours"));
  EXPECT_THAT(settings.languages, ElementsAre(tests::language("cpp"), tests::language("go")));
  EXPECT_THAT(settings.ports, ElementsAre("/other"));
  EXPECT_EQ(settings.baseline, "/project/ci/accepted.json");
  EXPECT_FALSE(settings.skip.generated);
  EXPECT_TRUE(settings.skip.vendored);
  EXPECT_EQ(settings.copies, (CopySettings{50, 5, 1, false}));
  EXPECT_EQ(settings.diagnostics.clone, Severity::Off);
  EXPECT_EQ(settings.diagnostics.twin, Severity::Error);
  EXPECT_EQ(settings.diagnostics.drift, Severity::Warning);
}

TEST(Settings, NamesWhatIsWrong) {
  for (const auto& [text, message] : std::vector<std::pair<std::string, std::string>>{
           {"\nexclud = []", ".cognate.toml:2: `exclud` is not a setting"},
           {"exclude = [1]", "`exclude` must be a list of strings"},
           {"languages = ['cobol']", "cobol"},
           {"clones = 3", "`clones` must be a table"},
           {"clones.min_nodes = -4", "`clones.min_nodes` must be a whole number"},
           {"clones.min_nodes = 30.5", "`clones.min_nodes` must be a whole number"},
           {"clones.min_similarity = nan", "`clones.min_similarity`"},
           {"diagnostics.twin = 'loud'", "`diagnostics.twin`"},
           {"exclude = ['a'", ".cognate.toml:1:"}}) {
    EXPECT_THAT([&] { parse_settings(text, "/p/.cognate.toml"); },
                ThrowsMessage<Error>(HasSubstr(message)));
  }
}

TEST(Settings, ComeFromTheNearestFileHoweverItIsSaved) {
  std::string utf16 = "\xFF\xFE";
  for (const char letter : std::string("exclude = ['x']\r\n")) utf16 += {letter, '\0'};
  for (const std::string& bytes :
       {utf16, std::string("\xEF\xBB\xBF# caf\xE9\r\nexclude = ['x']\r\n")}) {
    const tests::Folder folder{
        {".cognate.toml", "exclude = ['outer']"}, {"a/.cognate.toml", bytes}, {"a/b/c.py", ""}};
    const Settings settings = find_settings(folder / "a/b/c.py");
    EXPECT_EQ(settings.root, folder / "a");
    EXPECT_THAT(settings.exclude, ElementsAre("x"));
  }
}

}  // namespace
}  // namespace cognate::workspace
