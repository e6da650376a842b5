// `cmake --install`, and what `doctor` says of the result as its parts go missing.
#include <gmock/gmock.h>

#include "models/files/library.h"
#include "models/files/tensor_file.h"
#include "tests/support/folder.h"
#include "tests/support/program.h"

namespace cognate::tests {
namespace {

namespace fs = std::filesystem;
using testing::HasSubstr;

TEST(Doctor, PassesAMovedInstallationAndNamesWhatIsBroken) {
  const Folder folder;
  const fs::path build = fs::path(COGNATE_PROGRAM).parent_path().parent_path();
  const Outcome installed =
      run(folder.path(), {"cmake", "--install", build, "--prefix", folder / "first"});
  ASSERT_EQ(installed.status, 0) << installed.err;
  fs::rename(folder / "first", folder / "a é");
  const fs::path prefix = folder / "a é";
  const auto doctor = [&] { return run(folder.path(), {prefix / "bin/cognate", "doctor"}); };

  const Outcome whole = doctor();
  EXPECT_EQ(whole.status, 0) << whole.out;
  for (const fs::path& shipped : fs::directory_iterator(COGNATE_SOURCE_DIR "/models/weights")) {
    if (shipped.extension() != ".safetensors") continue;
    EXPECT_THAT(whole.out, HasSubstr(prefix / "share/cognate/weights" / shipped.filename()));
  }

  fs::resize_file(prefix / "share/cognate/weights/tree-encoder.safetensors", 1000);
  fs::remove(prefix / "share/cognate/weights/twin-matcher.safetensors");
  fs::remove(prefix / "lib/libcognate_models.so");
  fs::remove(prefix / "libexec/cognate-clang");
  const Outcome broken = doctor();
  EXPECT_EQ(broken.status, 1);
  for (const std::string line :
       {"failed +tree-encoder weights [^\n]*is damaged",
        "failed +twin-matcher weights +cannot read", "ok +synonyms",
        "failed +networks +cannot load", "failed +Clang[^\n]*cannot start"}) {
    EXPECT_THAT(broken.out, testing::ContainsRegex(line));
  }
}

TEST(Doctor, RefusesWeightsFromAnotherVersionOfTheTree) {
  const Folder folder;
  auto file = models::TensorFile::read(models::weights_path("algorithms"), "algorithms");
  file.metadata["tree_version"] = "999";
  file.write(folder / "algorithms.safetensors");
  EXPECT_THAT(run(folder.path(), {"COGNATE_WEIGHTS=.", COGNATE_PROGRAM, "doctor"}).out,
              testing::HasSubstr("algorithms.safetensors was trained on another version"));
}

}  // namespace
}  // namespace cognate::tests
