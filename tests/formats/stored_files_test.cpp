// Files that release cb2e24c wrote. Every later release must open them whole: never write them
// anew.
#include <gmock/gmock.h>

#include "analysis/workspace/settings.h"
#include "tests/support/folder.h"
#include "tests/support/ports.h"
#include "tests/support/program.h"
#include "tests/support/snippet.h"

namespace cognate::tests {
namespace {

namespace fs = std::filesystem;
using testing::ElementsAre;

const fs::path kStored = fs::path(COGNATE_SOURCE_DIR) / "tests/formats/fixtures/v1";

TEST(StoredFiles, SettingsKeepEveryValue) {
  using workspace::Severity;
  const workspace::Settings settings = workspace::find_settings(kStored / "before");
  EXPECT_THAT(settings.exclude, ElementsAre("scratch/", "*_mock.go"));
  EXPECT_THAT(settings.include, ElementsAre("third_party/ours"));
  EXPECT_THAT(settings.languages, ElementsAre(tests::language("go"), tests::language("java"),
                                              tests::language("python")));
  EXPECT_THAT(settings.ports, ElementsAre(kStored / "before/go"));
  EXPECT_EQ(settings.baseline, kStored / "before/accepted.json");
  EXPECT_THAT(settings.skip, testing::FieldsAre(false, false, false, false));
  EXPECT_THAT(settings.copies, testing::FieldsAre(20, 2, 0.7, false));
  EXPECT_THAT(settings.diagnostics,
              testing::FieldsAre(Severity::Warning, Severity::Off, Severity::Error));
}

class StoredBaseline : public testing::Test {
 protected:
  StoredBaseline() {
    constexpr auto kOver = fs::copy_options::recursive | fs::copy_options::overwrite_existing;
    fs::copy(kStored / "before", folder.path(), kOver);
    commit_all(folder.path());
    fs::copy(kStored / "after", folder.path(), kOver);
  }

  const Folder folder;
};

TEST_F(StoredBaseline, KnowsItsClonesEvenAfterAMove) {
  fs::rename(folder / "python/reports.py", folder / "python/moved.py");
  const Outcome known = run_cognate(folder.path(), {"scan", "--fail-on=new", "--format=json"});
  EXPECT_EQ(known.status, 0) << known.out;
  EXPECT_EQ(known.json()["stats"]["known_groups"], 4);
  folder.write("python/again.py", folder.read("python/moved.py"));
  EXPECT_EQ(run_cognate(folder.path(), {"scan", "--fail-on=new"}).status, 1);
}

TEST_F(StoredBaseline, KeepsItsIntendedDifferencesThroughAnUpdate) {
  EXPECT_EQ(run_cognate(folder.path(), {"drift"}).status, 0);
  EXPECT_EQ(run_cognate(folder.path(), {"scan", "--update-baseline"}).status, 0);
  EXPECT_EQ(run_cognate(folder.path(), {"drift"}).status, 0);
  folder.write("java/Rates.java", with(folder.read("java/Rates.java"), "1.25", "1.35"));
  EXPECT_EQ(run_cognate(folder.path(), {"drift"}).status, 1);
}

TEST(StoredFiles, AModelOfOwnClassesStillTellsThemApart) {
  const Outcome outcome =
      run_cognate(kStored, {"classify", "unseen", "--model=own-classes.safetensors"});
  EXPECT_THAT(outcome.out, testing::HasSubstr("loop.py:1: loop ("));
  EXPECT_THAT(outcome.out, testing::HasSubstr("recursion.py:1: recursion ("));
}

}  // namespace
}  // namespace cognate::tests
