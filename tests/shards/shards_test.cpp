// `index`, and `similar`, `drift` and `scan` over shards, as a user runs them.
#include <gmock/gmock.h>

#include <random>

#include "analysis/shards/shard.h"
#include "analysis/workspace/disk.h"
#include "support/error.h"
#include "tests/support/folder.h"
#include "tests/support/ports.h"
#include "tests/support/program.h"

namespace cognate::tests {
namespace {

namespace fs = std::filesystem;
using nlohmann::json;
using testing::AllOf;
using testing::ContainsRegex;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;
using testing::UnorderedElementsAre;

std::vector<std::string> repositories_of(const json& places) {
  std::vector<std::string> names;
  for (const json& place : places) names.push_back(place.value("repository", ""));
  return names;
}

class Shards : public testing::Test {
 protected:
  void SetUp() override {
    add("alpha", "src/Grader.java", kScoreJava);
    add("beta", "grader.py", kScorePython);
    add("gamma", "grader.go", kScoreGo);
  }

  void add(const std::string& repository, const std::string& name, const std::string& code) {
    folder.write(repository + "/" + name, code);
    commit_all(folder / repository);
    const Outcome outcome = cognate({"index", repository, "--shards", "shards"});
    ASSERT_EQ(outcome.status, 0) << outcome.err;
  }

  Outcome cognate(std::vector<std::string> arguments, const std::string& in = "") const {
    return run_cognate(folder / in, std::move(arguments));
  }

  json scan(std::vector<std::string> more = {}) const {
    more.insert(more.begin(), {"scan", "--shards", "shards", "--format", "json"});
    return cognate(more).json();
  }

  const Folder folder;
};

TEST_F(Shards, SimilarNamesRepositoryCommitAndPlaceWhereverTheShardsLie) {
  const std::string commit = run(folder / "beta", {"git", "rev-parse", "HEAD"}).out.substr(0, 40);
  fs::rename(folder / "shards", folder / "moved");
  fs::remove_all(folder / "beta");
  std::vector<std::string> command{"similar", "src/Grader.java:3", "--shards", "../moved"};
  EXPECT_THAT(cognate(command, "alpha").out,
              AllOf(HasSubstr("beta@" + commit.substr(0, 12) + ":grader.py:2 score"),
                    Not(HasSubstr("alpha@"))));
  command.insert(command.end(), {"--format", "json"});
  const json matches = cognate(command, "alpha").json()["matches"];
  ASSERT_EQ(matches.size(), 2);
  const json place = matches[matches[0]["place"]["repository"] == "beta" ? 0 : 1]["place"];
  EXPECT_EQ(place["commit"], commit);
  EXPECT_EQ(place["path"], "grader.py");
}

TEST_F(Shards, DriftNamesTwinsAndCopiesElsewhereButNotTheProjectsOwnPast) {
  add("delta", "Marks.java", kScoreJava);
  folder.write("alpha/src/Grader.java", with(kScoreJava, "250", "275"));
  EXPECT_EQ(cognate({"drift"}, "alpha").status, 0);
  const Outcome outcome = cognate({"drift", "--shards", "../shards", "--format", "json"}, "alpha");
  EXPECT_EQ(outcome.status, 1);
  EXPECT_THAT(repositories_of(outcome.json()["drift"].at(0)["stale"]),
              UnorderedElementsAre("beta", "delta", "gamma"));
}

TEST_F(Shards, KnowTheirRepositoryUnderAnyNameAndPastTheirCommit) {
  run(folder.path(), {"git", "clone", "alpha", "fork"});
  folder.write("fork/notes.txt", "later\n");
  commit_all(folder / "fork");
  folder.write("fork/src/Grader.java", with(kScoreJava, "250", "275"));
  const Outcome outcome = cognate({"drift", "--shards", "../shards"}, "fork");
  EXPECT_THAT(outcome.out, AllOf(HasSubstr("own shard): alpha@"),
                                 HasSubstr("left 2 twins behind. Port the change.")));
}

TEST_F(Shards, OneIsNotOverwrittenByAnotherRepositoryOfItsName) {
  folder.write("team/beta/marks.py", kScorePython);
  commit_all(folder / "team/beta");
  const std::string before = folder.read("shards/beta.shard");
  EXPECT_THAT(cognate({"index", "team/beta", "--shards", "shards"}).err,
              HasSubstr("seems to hold another repository"));
  EXPECT_EQ(folder.read("shards/beta.shard"), before);
}

TEST_F(Shards, AreFoundThroughLinksOnce) {
  const json expected = scan();
  fs::create_directory(folder / "elsewhere");
  fs::rename(folder / "shards/beta.shard", folder / "elsewhere/beta.shard");
  fs::create_directory_symlink(folder / "elsewhere", folder / "shards/linked");
  fs::create_directory_symlink(folder / "shards", folder / "elsewhere/back");
  EXPECT_EQ(scan(), expected);
}

TEST_F(Shards, FindASmallFunctionByItsNameAndSayThatDriftIsUnsure) {
  add("alpha", "tidy.js", "function tidy(text) { return text.trim() + '!'; }\n");
  add("beta", "tidy.py", "def tidy(text):\n    return text.strip() + '!'\n");
  EXPECT_THAT(cognate({"similar", "tidy.js:1", "--shards", "../shards", "--top", "1"}, "alpha").out,
              HasSubstr(":tidy.py:1"));
  folder.write("alpha/tidy.js", "function tidy(text) { return text.trim() + '?'; }\n");
  EXPECT_THAT(cognate({"drift", "--shards", "../shards"}, "alpha").out,
              HasSubstr("in shards: tidy.js:1"));
}

TEST_F(Shards, DriftFollowsAConstant) {
  add("alpha", "src/Limits.java", "class Limits { static final int MAX_RETRY_MILLIS = 86413; }\n");
  add("beta", "limits.py", "MAX_RETRY_MILLIS = 86413\n");
  folder.write("alpha/src/Limits.java",
               "class Limits { static final int MAX_RETRY_MILLIS = 90000; }\n");
  EXPECT_THAT(cognate({"drift", "--shards", "../shards"}, "alpha").out, HasSubstr(":limits.py:1"));
}

TEST_F(Shards, EachRepositoryIsItsOwnSide) {
  for (const std::string name : {"j1", "j2", "j3", "j4"}) add(name, "Grader.java", kScoreJava);
  const json groups = scan({"--kind", "cross-language"})["groups"];
  ASSERT_EQ(groups.size(), 1);
  EXPECT_THAT(repositories_of(groups[0]["members"]),
              ElementsAre("alpha", "beta", "gamma", "j1", "j2", "j3", "j4"));
}

TEST_F(Shards, ScanMergesCopiesWithinAndAcrossRepositories) {
  add("beta", "other.py", kScorePython);
  EXPECT_TRUE(scan({"--kind", "copy", "--across-folders"})["groups"].empty());
  add("zeta", "marks.py", kScorePython);
  const json groups = scan({"--kind", "copy", "--across-folders"})["groups"];
  ASSERT_EQ(groups.size(), 1);
  EXPECT_THAT(repositories_of(groups[0]["members"]), ElementsAre("beta", "beta", "zeta"));
}

TEST_F(Shards, StepsGiveTheSameGroupsAndFollowAChangedShard) {
  const json stages = scan({"--list-steps"})["stages"];
  for (const json& stage : stages) {
    for (const json& step : stage)
      ASSERT_EQ(cognate({"scan", "--shards", "shards", "--work", "work", "--step", step}).status,
                0);
  }
  EXPECT_EQ(scan({"--work", "work"}), scan());
  add("gamma", "grader.rs", kScoreRust);
  folder.write("work/search/beta.blocks", "cut short");
  EXPECT_EQ(scan({"--work", "work"}), scan());
  EXPECT_EQ(scan()["groups"].at(0)["members"].size(), 4);
}

TEST_F(Shards, HoldTheCommitAndNothingElseInTheWorkTree) {
  const std::string before = folder.read("shards/beta.shard");
  folder.write("beta/grader.py", "def other(): pass\n");
  folder.write("beta/untracked.py", kScorePython);
  folder.write("beta/nested/inner.py", kScorePython);
  commit_all(folder / "beta/nested");
  EXPECT_THAT(cognate({"index", "beta", "--shards", "shards"}).out, HasSubstr("already holds"));
  cognate({"index", "beta", "--shards", "again"});
  EXPECT_EQ(folder.read("again/beta.shard"), before);
}

TEST_F(Shards, AreNamedAfterTheOriginWithoutItsPassword) {
  run(folder / "beta",
      {"git", "remote", "add", "origin", "https://me:secret@example.com/acme/team/marks.git"});
  EXPECT_THAT(cognate({"index", "beta", "--shards", "named"}).out,
              HasSubstr("named/acme/team/marks.shard now holds acme/team/marks@"));
  for (const std::string name : {"../up", "a@b", "/top", "a//b"})
    EXPECT_THAT(cognate({"index", "beta", "--shards", "named", "--name", name}).err,
                HasSubstr("cannot name a shard"));
}

TEST_F(Shards, CountWhatWasNotIndexed) {
  add("beta", "tool.lua", "print(1)\n");
  EXPECT_THAT(scan()["unchecked"].dump(), ContainsRegex("beta@[0-9a-f]+:tool.lua"));
  EXPECT_THAT(cognate({"similar", "src/Grader.java:3", "--shards", "../shards"}, "alpha").err,
              HasSubstr("Indexed only in part: beta@"));
}

TEST_F(Shards, ADamagedOneIsRefusedByNameAndIndexMendsIt) {
  const std::string whole = folder.read("shards/beta.shard");
  std::mt19937 random(21);
  for (int trial = 0; trial < 200; ++trial) {
    std::string bytes = whole;
    const std::size_t at = random() % bytes.size();
    trial % 4 == 0 ? bytes.resize(at) : void(bytes[at] ^= static_cast<char>(1U << (random() % 8)));
    const fs::path path = folder.write("shards/beta.shard", bytes);
    const auto read_all = [&] {
      const shards::Shard shard(path);
      shard.blocks().read_run(0, shard.blocks().size());
    };
    ASSERT_THAT(read_all, testing::ThrowsMessage<Error>(HasSubstr("beta.shard is damaged"))) << at;
  }
  const Outcome outcome = cognate({"scan", "--shards", "shards"});
  EXPECT_EQ(outcome.status, 2);
  EXPECT_THAT(outcome.err, HasSubstr("shards/beta.shard is damaged"));
  cognate({"index", "beta", "--shards", "shards"});
  EXPECT_EQ(folder.read("shards/beta.shard"), whole);
}

TEST_F(Shards, OneWithAnotherReleasesKeysGivesTheSameGroups) {
  const json expected = scan();
  const shards::Shard current(folder / "shards/beta.shard");
  std::vector<std::string> blocks = current.blocks().read_run(0, current.blocks().size());
  json manifest = json::from_cbor(blocks.front());
  manifest["tree_version"] = 0;
  blocks.front().clear();
  json::to_cbor(manifest, blocks.front());
  blocks.back().clear();
  shards::write_blocks(folder / "shards/beta.shard", blocks);
  EXPECT_EQ(scan(), expected);
  EXPECT_EQ(expected["groups"].at(0)["members"].size(), 3);
}

TEST_F(Shards, NothingToSearchIsAnError) {
  fs::create_directory(folder / "empty");
  EXPECT_THAT(cognate({"scan", "--shards", "empty"}).err, HasSubstr("holds no shard"));
  fs::copy(folder / "shards/alpha.shard", folder / "empty");
  EXPECT_THAT(cognate({"drift", "--shards", "../empty"}, "alpha").err,
              HasSubstr("no shard of another repository"));
  fs::copy(folder / "shards/alpha.shard", folder / "shards/again.shard");
  EXPECT_THAT(cognate({"scan", "--shards", "shards"}).err, HasSubstr("are both of alpha"));
}

}  // namespace
}  // namespace cognate::tests
