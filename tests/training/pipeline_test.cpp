// From a local repository to trained weights, through the commands that users run.
#include <gmock/gmock.h>

#include "models/files/library.h"
#include "models/files/tree_encoder.h"
#include "tests/support/folder.h"
#include "tests/support/ports.h"
#include "tests/support/program.h"
#include "training/manifest.h"

namespace cognate::tests {
namespace {

using testing::HasSubstr;

class Pipeline : public testing::Test {
 protected:
  // Twenty variants of one function, in two languages, for training; the same again as a benchmark.
  Pipeline() {
    std::string manifest;
    for (const std::string role : {"train", "benchmark"}) {
      const std::string repository = "repositories/owner/" + role;
      for (int index = 0; index < 20; ++index) {
        const std::string name = std::string(3, static_cast<char>('a' + index));
        const auto variant = [&](const std::string& text) {
          return with(with(with(text, "score", name), "marks", name + "s"), "250",
                      std::to_string(index + role.size() * 100));
        };
        folder.write(repository + "/java/" + name + ".java", variant(kScoreJava));
        folder.write(repository + "/python/" + name + ".py", variant(kScorePython));
      }
      folder.write(repository + "/python/tests/left_out.py", kScorePython);
      commit_all(folder / repository);
      manifest += "[[source]]\nrepository = 'owner/" + role +
                  "'\ncommit = 'HEAD'\nlicence = 'MIT'\nrole = '" + role +
                  "'\nuse = 'ports'\nfold = 1\nparts.java = ['java']\nparts.python = ['python']\n";
    }
    folder.write("manifest.toml", manifest);
    made = cognate({"corpus", "--manifest", "manifest.toml", "--repositories", "repositories"});
  }

  Outcome cognate(const std::vector<std::string>& arguments) const {
    return run_cognate(folder.path(), arguments);
  }

  const Folder folder;
  Outcome made;
};

TEST_F(Pipeline, MakesACorpusAndScoresOnIt) {
  EXPECT_THAT(made.out, HasSubstr("twins.safetensors")) << made.err;
  EXPECT_FALSE(std::filesystem::exists(folder / "corpus/sources/owner/train/python/tests"));
  EXPECT_THAT(cognate({"eval", "ports", "--min-nodes", "20"}).out,
              testing::ContainsRegex("owner/benchmark +20 +100.00 +0.00"));
  EXPECT_THAT(cognate({"eval", "drift", "--changes", "3"}).out, HasSubstr("3 of 3 twins named"));
  EXPECT_THAT(cognate({"eval", "ports", "--corpus", "nowhere"}).err,
              HasSubstr("nowhere is not a corpus"));
}

TEST_F(Pipeline, RefusesTwoEntriesThatWouldShareAFolder) {
  const std::string manifest = folder.read("manifest.toml");
  folder.write("twice.toml", manifest + with(manifest, "['python']", "['python/tests']"));
  EXPECT_THAT(cognate({"corpus", "--manifest=twice.toml", "--repositories=repositories"}).err,
              HasSubstr("lists owner/train twice"));
}

TEST_F(Pipeline, GivesNoThresholdToWeightsFromAnotherVersionOfTheTree) {
  auto file = models::TensorFile::read(models::weights_path("algorithms"), "algorithms");
  file.metadata["tree_version"] = "999";
  file.write(folder / "old");
  EXPECT_THAT(cognate({"train", "algorithms", "--trained=old", "--output=new"}).err,
              HasSubstr("old was trained on another version"));
}

TEST_F(Pipeline, TheEncoderLearns) {
  const auto examples = models::TreeExamples::read(folder / "corpus/twins.safetensors");
  const auto& api = models::load_api<models::TreeEncoderApi>();
  const auto loss_after = [&](std::int64_t steps) {
    double loss = 0;
    const auto file =
        api.train(examples, {.width = 16, .hidden_words = 0, .groups_per_batch = 12},
                  {.steps = steps, .learning_rate = 0.02, .on_progress = [&](const auto& progress) {
                     loss = progress.loss;
                   }});
    EXPECT_EQ(file.metadata.at("manifest_hash"), examples.metadata.at("manifest_hash"));
    return loss;
  };
  EXPECT_LT(loss_after(150), loss_after(2) / 2);

  folder.write("encoder.safetensors.checkpoint", "cut off");
  EXPECT_THAT(cognate({"train", "encoder", "--steps", "2", "-o", "encoder.safetensors"}).err,
              HasSubstr("encoder.safetensors.checkpoint is damaged"));
}

TEST(Manifest, TheBuiltInOneTrainsOnlyOnPermissiveCode) {
  for (const auto& source :
       training::Manifest::parse(std::string(training::Manifest::built_in()), "").sources) {
    EXPECT_EQ(source.commit.size(), 40);
    if (source.role == training::Role::Train)
      EXPECT_THAT(source.licence,
                  testing::MatchesRegex(
                      "MIT|ISC|CC0-1.0|Unlicense|Apache-2.0|BSD-.-Clause|BSL-1.0|Zlib|curl"));
  }
}

}  // namespace
}  // namespace cognate::tests
