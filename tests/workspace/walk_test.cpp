#include "analysis/workspace/walk.h"

#include <gmock/gmock.h>

#include <random>

#include "analysis/workspace/loader.h"
#include "support/error.h"
#include "support/text.h"
#include "tests/support/folder.h"
#include "tests/support/program.h"

namespace cognate::workspace {
namespace {

namespace fs = std::filesystem;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::ThrowsMessage;
using testing::UnorderedElementsAre;
using tests::Folder;

// Each file that is read, and each skipped path with its reason.
std::vector<std::string> loaded(const Folder& folder,
                                const std::vector<std::string>& roots = {"."}) {
  std::vector<fs::path> paths;
  paths.reserve(roots.size());
  for (const std::string& root : roots) paths.push_back(folder / root);
  const Workspace workspace = load(paths, find_settings(folder.path()), {});
  std::vector<std::string> names;
  const auto name = [&](const fs::path& path) {
    return path.lexically_relative(folder.path()).string();
  };
  std::ranges::transform(workspace.files, std::back_inserter(names), name, &File::path);
  for (const auto& [path, reason, cause] : workspace.skipped)
    names.push_back(name(path) + ": " + reason);
  return names;
}

TEST(Walk, HonoursGitignoreWithoutARepository) {
  const Folder folder{{".gitignore",
                       "\xEF\xBB\xBF"
                       "out/\r\n*.gen.py\r\n"},
                      {"lib/.gitignore", "!keep.gen.py\n"},
                      {"lib/keep.gen.py", ""},
                      {"lib/drop.gen.py", ""},
                      {"out/a.c", ""},
                      {"MAIN.PY", ""},
                      {"notes.md", ""}};
  EXPECT_THAT(loaded(folder),
              ElementsAre("MAIN.PY", "lib/keep.gen.py", "lib/drop.gen.py: ignored by .gitignore",
                          "out: ignored by .gitignore"));
  EXPECT_THAT(loaded(folder, {"lib"}),
              ElementsAre("lib/keep.gen.py", "lib/drop.gen.py: ignored by .gitignore"));
  EXPECT_THAT(loaded(folder, {"out", "lib/drop.gen.py"}),
              ElementsAre("lib/drop.gen.py", "out/a.c"));
}

TEST(Walk, IgnoresWhatGitIgnores) {
  std::mt19937 random(1);
  const auto pick = [&](std::vector<std::string> choices) {
    return choices[random() % choices.size()];
  };
  const Folder folder;
  tests::run(folder.path(), {"git", "init"});
  std::vector<fs::path> files;
  for (const std::string place : {"", "a/", "b/", "a/a/", "a/b/", "b/a/b/"}) {
    for (const char* name : {"x.c", "y.c", "x.py"}) files.push_back(folder.write(place + name, ""));
  }
  for (int round = 0; round < 40; ++round) {
    for (const char* file : {".gitignore", "a/.gitignore"}) {
      std::string rules;
      for (int rule = 0; rule < 3; ++rule) {
        rules += pick({"", "", "!"}) + pick({"", "/", "**/", "a/", "*/", "a/**/", "b/"}) +
                 pick({"a", "b/", "*.c", "x.*", "[!x].c", "?.py", "a/**", "b/*"}) +
                 pick({"\n", "  \n"});
      }
      folder.write(file, rules);
    }
    const std::string listed = tests::run(folder.path(), {"git", "ls-files", "--others",
                                                          "--exclude-standard", "*.c", "*.py"})
                                   .out;
    std::vector<fs::path> expected;
    for (const std::string_view line : split(listed, "\n")) expected.push_back(folder / line);
    const Settings settings = find_settings(folder.path());
    const Scope scope(folder.path(), settings);
    std::vector<fs::path> walked;
    for (const Entry& entry : walk({folder.path()}, settings).entries) walked.push_back(entry.path);
    ASSERT_THAT(walked, testing::UnorderedElementsAreArray(expected))
        << folder.read(".gitignore") << "a/:\n"
        << folder.read("a/.gitignore");
    for (const fs::path& file : files) {
      ASSERT_EQ(scope.entry_for(file).has_value(), std::ranges::count(walked, file) == 1);
    }
  }
}

TEST(Walk, MatchesAttributesAsGitDoes) {
  std::mt19937 random(1);
  const auto pick = [&](std::vector<std::string> choices) {
    return choices[random() % choices.size()];
  };
  const Folder folder;
  tests::run(folder.path(), {"git", "init"});
  std::vector<std::string> ask{"git", "check-attr", "-z", "linguist-vendored"};
  for (const std::string place : {"", "a/", "b/", "a/a/", "a/b c/"}) {
    for (const char* name : {"x.c", "y.py"}) folder.write(ask.emplace_back(place + name), "");
  }
  for (int round = 0; round < 60; ++round) {
    for (const char* file : {".gitattributes", "a/.gitattributes", ".git/info/attributes"}) {
      std::string rules = file[1] == 'g' ? "[attr]theirs linguist-vendored\n" : "";
      for (int rule = 0; rule < 2; ++rule) {
        rules += pick({"a", "a/", "a/*", "a/**", "*.c", "/x.c", "**/a/*.py", "*", "!y.py",
                       "\"b c/*\""}) +
                 pick({" theirs", " linguist-vendored", "\tlinguist-vendored=true",
                       " -linguist-vendored", " linguist-vendored=false", " !linguist-vendored",
                       " text"}) +
                 "\n";
      }
      folder.write(file, rules);
    }
    const std::string answer = tests::run(folder.path(), ask).out;
    const auto fields = split(answer, std::string_view("\0", 1));
    std::vector<fs::path> expected;
    for (std::size_t at = 0; at < fields.size(); at += 3) {
      if (!is_one_of(fields[at + 2], "set true")) expected.push_back(folder / fields[at]);
    }
    std::vector<fs::path> walked;
    for (const Entry& entry : walk({folder.path()}, find_settings(folder.path())).entries)
      walked.push_back(entry.path);
    ASSERT_THAT(walked, testing::UnorderedElementsAreArray(expected))
        << folder.read(".gitattributes") << "a/:\n"
        << folder.read("a/.gitattributes") << "info:\n"
        << folder.read(".git/info/attributes");
  }
}

TEST(Walk, SkipsWhatPeopleDidNotWrite) {
  std::string minified;
  while (minified.size() < 3000) minified += "a=f(b);";
  const Folder folder{
      {"node_modules/p/i.js", ""},
      {"vendor/lib/v.go", ""},
      {"env/pyvenv.cfg", ""},
      {"app.js", minified},
      {"x.min.js", ""},
      {"api_pb2.py", ""},
      {"t.go", "// Copyright\n\n// Code generated by stringer. DO NOT EDIT.\npackage t\n"},
      {"L.java", "// Generated from L.g4 by ANTLR 4.13\nclass L {}"},
      {".gitattributes", "made/** linguist-generated\n"},
      {"made/m.c", ""},
      {"film.ts", std::string("G\0\x11\0\0", 5)}};
  EXPECT_THAT(loaded(folder),
              UnorderedElementsAre("node_modules: vendored", "vendor: vendored", "env: vendored",
                                   "app.js: minified", "x.min.js: minified",
                                   "api_pb2.py: generated", "t.go: generated", "L.java: generated",
                                   "made/m.c: generated", "film.ts: binary"));
  EXPECT_THAT(loaded(folder, {"app.js", "t.go"}), ElementsAre("app.js", "t.go"));
}

TEST(Walk, KeepsHandWrittenCodeThatLooksOtherwise) {
  std::string table = "TABLE = [";
  while (table.size() < 9000) table += "(1, 2), ";
  const Folder folder{
      {"build/plan.py", ""},
      {"shop/vendor/Vendor.java", ""},
      {"external/api.go", ""},
      {"Visitor.java",
       "/** Defines the basic notion of a parse tree visitor. Generated\n * visitors implement it. "
       "*/"},
      {"fuzz.py",
       "# An input that once crashed the parser\ncase = 'a" + std::string(2, '\0') + "'\n"},
      {"table.py", table + "]\n"},
      {"gen.go", "package gen\n\nconst header = `\n// Code generated by gen. DO NOT EDIT.\n`\n"},
      {"lexer.py",
       "\"\"\"Checks the tokens that are\ngenerated by the lexer.\n\nGenerated names are "
       "unique.\"\"\"\n"}};
  EXPECT_THAT(loaded(folder),
              ElementsAre("Visitor.java", "build/plan.py", "external/api.go", "fuzz.py", "gen.go",
                          "lexer.py", "shop/vendor/Vendor.java", "table.py"));
}

TEST(Walk, FollowsTheSettings) {
  const Folder folder{
      {".cognate.toml",
       "exclude = ['old/']\ninclude = ['third_party/ours', 'g.py']\nlanguages = ['python']"},
      {"old/a.py", ""},
      {"third_party/ours/b.py", ""},
      {"third_party/theirs/c.py", ""},
      {"g.py", "# @generated"},
      {"d.go", ""}};
  EXPECT_THAT(loaded(folder),
              ElementsAre("g.py", "third_party/ours/b.py", "old: excluded by the settings",
                          "third_party/theirs: vendored"));
}

TEST(Walk, TakesHeadersForALanguageThatSharesThem) {
  const Folder folder{
      {".cognate.toml", "languages = ['c']"}, {"a.c", ""}, {"a.h", ""}, {"b.hpp", ""}};
  EXPECT_THAT(loaded(folder), ElementsAre("a.c", "a.h"));
}

TEST(Walk, ReadsEachFileOnceDespiteLinks) {
  const Folder folder{{"src/a.py", ""}};
  fs::create_directory_symlink("..", folder / "src/loop");
  fs::create_directory_symlink("src", folder / "view");
  fs::create_symlink("gone.py", folder / "src/dangling.py");
  EXPECT_THAT(loaded(folder), ElementsAre("src/a.py", "src/dangling.py: symbolic link",
                                          "src/loop: symbolic link", "view: symbolic link"));
  EXPECT_EQ(walk({folder / "src", folder / "view", folder / "src/a.py"}, {}).entries.size(), 1);
}

TEST(Walk, RefusesWhatItCannotRead) {
  const Folder folder{{"a.lua", ""}};
  EXPECT_THAT([&] { loaded(folder, {"missing"}); },
              ThrowsMessage<Error>(HasSubstr("missing: No such file")));
  EXPECT_THAT([&] { loaded(folder, {"a.lua"}); },
              ThrowsMessage<Error>(HasSubstr("a.lua: unknown language")));
}

TEST(Loader, ListsFilesThatVanishOrAreTooLarge) {
  const Folder folder{{"a.py", ""}, {"b.py", ""}, {"c.py", ""}};
  const Listing listing = walk({folder.path()}, {});
  fs::remove(folder / "a.py");
  fs::resize_file(folder / "b.py", std::size_t{1} << 30U);
  const Workspace workspace = load(listing, {});
  EXPECT_EQ(workspace.files.size(), 1);
  EXPECT_THAT(workspace.skipped,
              ElementsAre(testing::Field(&Skipped::reason, HasSubstr("unreadable")),
                          testing::Field(&Skipped::reason, HasSubstr("larger than"))));
}

}  // namespace
}  // namespace cognate::workspace
