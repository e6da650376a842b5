// From the commits of local repositories to the edit network.
#include <fmt/format.h>
#include <gmock/gmock.h>

#include "analysis/repair/edits/edit_model.h"
#include "tests/support/folder.h"
#include "tests/support/program.h"
#include "training/repair/tasks.h"

namespace cognate::tests {
namespace {

using testing::HasSubstr;

class Histories : public testing::Test {
 protected:
  void commit(const std::string& project, const std::string& file, const std::string& text,
              const std::string& message) const {
    folder.write(project + "/" + file, text);
    commit_all(folder / project);
    run(folder / project, {"git", "-c", "user.name=Test", "-c", "user.email=test@example.com",
                           "commit", "--amend", "--message=" + message});
  }
  void list(const std::string& project, int fold) {
    manifest += fmt::format(
        "[[source]]\nrepository = '{}'\ncommit = 'HEAD'\nlicence = 'MIT'\nrole = 'train'\n"
        "use = 'history'\nfold = {}\n",
        project, fold);
  }
  Outcome make_corpus() const {
    folder.write("manifest.toml", manifest);
    return run_cognate(folder.path(),
                       {"corpus", "--manifest=manifest.toml", "--repositories=.", "--only=edits"});
  }

  const Folder folder;
  std::string manifest;
};

TEST_F(Histories, AFixIsOneLineOfTheProjectsOwnCode) {
  const auto code = [](const char* remark, const char* sign, const char* message) {
    return fmt::format("/*\n * {}\n */\nint f(int a) {{\n  log(\"{}\");\n  return a {} 1;\n}}\n",
                       remark, message, sign);
  };
  commit("o/p", "deps/b.c", code("Adds", "-", "one"), "Start");
  commit("o/p", "a.c", code("Adds", "-", "one"), "Go on");
  commit("o/p", "a.c", code("Sums", "-", "one"), "Fix a word");
  commit("o/p", "a.c", code("Sums", "-", "two"), "Fix a message");
  commit("o/p", "deps/b.c", code("Adds", "+", "one"), "Fix the copy");
  commit("o/p", "a.c", code("Sums", "*", "two"), "Try a product");
  commit("o/p", "a.c", code("Sums", "+", "two"), "Fix the sign");
  list("o/p", 1);
  ASSERT_EQ(make_corpus().status, 0);
  const auto tasks = training::read_tasks(folder / "corpus/fixes/o/p/tasks.jsonl");
  ASSERT_EQ(tasks.size(), 1);
  EXPECT_EQ(tasks[0].line, 6);
  EXPECT_EQ(folder.read((tasks[0].folder / tasks[0].file).string()), code("Sums", "*", "two"));
}

TEST_F(Histories, TheNetworkLearnsWhatProjectsKeepChanging) {
  const auto code = [](const std::string& name, const char* call) {
    return fmt::format("def f({0}):\n    return {0}{1}\n", name, call);
  };
  for (const std::string name : {"a", "b", "c", "d", "e", "f", "g"}) {
    commit("o/" + name, "a.py", code(name, ""), "Start");
    commit("o/" + name, "a.py", code(name, ".frob()"), "Fix it");
    list("o/" + name, name == "g" ? 1 : 0);
  }
  EXPECT_THAT(make_corpus().out, HasSubstr("in 6 changed lines"));
  const Outcome trained =
      run_cognate(folder.path(), {"train", "edits", "--steps=100", "--jobs=1", "--output=weights"});
  ASSERT_EQ(trained.status, 0) << trained.err;

  const syntax::Source source(code("other", ""));
  const auto edits = repair::EditModel(folder / "weights")
                         .edits_of({source, *syntax::language_named("python")}, 2, 16);
  const repair::Lexemes wanted{"return", "other", ".", "frob", "(", ")"};
  EXPECT_THAT(edits, testing::Contains(testing::Pair(wanted, testing::Gt(std::log(0.5)))));
}

}  // namespace
}  // namespace cognate::tests
