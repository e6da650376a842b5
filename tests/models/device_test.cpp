// `--device cuda`, on the machine's GPU or else on a simulated one.
#include <fmt/format.h>
#include <gmock/gmock.h>

#include "models/files/device.h"
#include "models/files/library.h"
#include "tests/support/folder.h"
#include "tests/support/program.h"
#include "tests/support/samples.h"

namespace cognate::tests {
namespace {

using Arguments = std::vector<std::string>;
using testing::HasSubstr;

// The one that docs/install.md promises.
constexpr double kTolerance = 0.03;

const std::filesystem::path kSource = COGNATE_SOURCE_DIR;

bool has_gpu() { return models::load_api<models::DeviceApi>().is_gpu(models::Device::Auto); }

Outcome on_gpu(const std::filesystem::path& directory, Arguments arguments) {
  arguments.insert(arguments.begin(), COGNATE_PROGRAM);
  if (!has_gpu()) arguments.insert(arguments.begin(), "LD_PRELOAD=" SIMULATED_GPU);
  arguments.emplace_back("--device=cuda");
  return run(directory, arguments);
}

class Inference : public testing::TestWithParam<Arguments> {};

TEST_P(Inference, OnAGpuEqualsThatOnTheCpu) {
  Arguments arguments = GetParam();
  arguments.insert(arguments.end(), {"--format=json", "--no-cache"});
  const Outcome gpu = on_gpu(kSource, arguments);
  ASSERT_EQ(gpu.status, 0) << gpu.err;
  arguments.emplace_back("--device=cpu");
  const nlohmann::json expected = run_cognate(kSource, arguments).json().flatten();
  const nlohmann::json found = gpu.json().flatten();
  ASSERT_GT(expected.size(), 5);
  ASSERT_EQ(found.size(), expected.size());
  for (const auto& [key, value] : expected.items()) {
    if (value.is_number_float()) {
      EXPECT_NEAR(found.at(key), value, kTolerance) << key;
    } else {
      EXPECT_EQ(found.at(key), value) << key;
    }
  }
}

TEST_P(Inference, SaysSoWhenThereIsNoGpu) {
  Arguments arguments = GetParam();
  arguments.insert(arguments.begin(), {"CUDA_VISIBLE_DEVICES=", COGNATE_PROGRAM});
  arguments.emplace_back("--device=cuda");
  const Outcome outcome = run(kSource, arguments);
  EXPECT_EQ(outcome.status, 2);
  EXPECT_THAT(outcome.err, HasSubstr("finds no CUDA device"));
}

INSTANTIATE_TEST_SUITE_P(
    Device, Inference,
    testing::Values(Arguments{"scan", "examples/shipping"},
                    Arguments{"compare", "examples/shipping/python/reports.py:4",
                              "examples/shipping/python/reports.py:16"},
                    Arguments{"classify", "tests/algorithms/fixtures/textbook.py"},
                    Arguments{"doc", "examples/shipping/python/reports.py:4"},
                    Arguments{"fix", "examples/shipping/python/rates.py:20", "--top=2"}),
    [](const auto& info) { return info.param.front(); });

TEST(Device, EveryNetworkTrainsOnAGpu) {
  const Folder folder{{"manifest.toml", R"(
    [[source]]
    repository = 'owner/ports'
    commit = 'HEAD'
    licence = 'MIT'
    role = 'train'
    use = 'ports'
    parts.java = ['java']
    parts.go = ['go']
    [[source]]
    repository = 'owner/library'
    commit = 'HEAD'
    licence = 'MIT'
    role = 'train'
    use = 'library'
    parts.all = ['.']
  )"}};
  std::filesystem::create_directory(folder / "owner");
  for (const auto& [from, to] : {std::pair("examples/shipping", "owner/ports"),
                                 std::pair("analysis/workspace", "owner/library")}) {
    std::filesystem::copy(kSource / from, folder / to, std::filesystem::copy_options::recursive);
    commit_all(folder / to);
  }
  const Outcome made = run_cognate(folder.path(), {"corpus", "--manifest=manifest.toml",
                                                   "--repositories=.", "--repair-tokens=40000"});
  ASSERT_EQ(made.status, 0) << made.err;
  for (int number = 0; number < 5; ++number) {
    folder.write(fmt::format("classes/settle/{}.py", number),
                 replaced(kSettle, "100", std::to_string(number)));
    folder.write(fmt::format("classes/parse/{}.py", number),
                 replaced(kParse, "-1", std::to_string(number)));
  }
  for (Arguments arguments : std::vector<Arguments>{{"encoder"},
                                                    {"near-miss"},
                                                    {"algorithms", "--data=classes"},
                                                    {"comments"},
                                                    {"repair"}}) {
    arguments.insert(arguments.begin(), "train");
    arguments.insert(arguments.end(), {"--steps=2", "--output=weights"});
    const Outcome outcome = on_gpu(folder.path(), arguments);
    EXPECT_EQ(outcome.status, 0) << arguments[1] << ": " << outcome.err;
    EXPECT_THAT(outcome.err, HasSubstr("step 2")) << arguments[1];
  }
}

}  // namespace
}  // namespace cognate::tests
