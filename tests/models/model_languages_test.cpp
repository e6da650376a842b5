// Weights go on working when the program gains languages and the tree gains kinds.
#include <gmock/gmock.h>

#include "analysis/algorithms/classifier.h"
#include "analysis/comments/describing/summarizer.h"
#include "analysis/weights.h"
#include "analysis/workspace/disk.h"
#include "models/files/library.h"
#include "tests/support/folder.h"
#include "tests/support/program.h"
#include "tests/support/snippet.h"

namespace cognate::tests {
namespace {

using testing::HasSubstr;

ModelLanguages model_of(const std::string& names) {
  return ModelLanguages(models::Metadata{{"languages", names}});
}

TEST(ModelLanguages, AFileWithoutNamesHasTheFirstNine) {
  const ModelLanguages known{models::Metadata()};
  std::size_t slot = 0;
  for (const char* name :
       {"c", "cpp", "csharp", "go", "java", "javascript", "python", "rust", "typescript"}) {
    EXPECT_EQ(known.slot_of(language(name)), slot++);
  }
  EXPECT_EQ(known.size(), slot);
}

TEST(ModelLanguages, AreFoundByNameBesideOnesThatThisReleaseLacks) {
  const ModelLanguages known = model_of("cobol rust c");
  EXPECT_EQ(known.size(), 3);
  EXPECT_EQ(known.slot_of(language("rust")), 1);
  EXPECT_EQ(known.slot_of(language("c")), 2);
}

TEST(ModelLanguages, AnUnseenOneIsTakenForWhatItResemblesElseItsFamilyElseTheFirst) {
  const ModelLanguages known = model_of("python cpp java javascript");
  EXPECT_EQ(known.slot_of(language("csharp")), 2);
  EXPECT_EQ(known.slot_of(language("typescript")), 3);
  EXPECT_EQ(known.slot_of(language("c")), 1);
  EXPECT_EQ(known.slot_of(language("go")), 0);
}

TEST(ModelLanguages, TrainingRecordsOnlyThoseItSaw) {
  models::Metadata metadata;
  const auto known = ModelLanguages::record({language("rust"), language("go")}, metadata);
  EXPECT_EQ(metadata.at("languages"), "go rust");
  EXPECT_EQ(known.slot_of(language("rust")), 1);
}

// The built-in weights, with other names for their languages.
models::TensorFile renamed(const std::string& model, const std::string& names) {
  auto file = models::TensorFile::read(models::weights_path(model), model);
  file.metadata["languages"] = names;
  return file;
}

TEST(ModelLanguages, RepairFollowsTheNamesInItsWeights) {
  const Folder folder;
  folder.write("a.py",
               "def largest(xs):\n    best = xs[0]\n    for x in xs:\n        if x < best:\n"
               "            best = x\n    return best\n");
  const auto patches = [&](const std::string& names) {
    renamed("repair", names).write(folder / "model");
    const Outcome outcome =
        run_cognate(folder.path(), {"fix", "a.py:4", "--model=model", "--format=json"});
    return outcome.out + outcome.err;
  };
  const std::string usual = run_cognate(folder.path(), {"fix", "a.py:4", "--format=json"}).out;
  EXPECT_THAT(usual, HasSubstr("x > best"));
  EXPECT_EQ(patches("a b c d e f python h i"), usual);
  const std::string as_first = patches("python b c d e f g h i");
  EXPECT_NE(as_first, usual);
  EXPECT_EQ(patches("a b c d e f g h i"), as_first);
  EXPECT_THAT(patches("a b c d e f python h i j"), HasSubstr("its tokenizer does not fit"));
  EXPECT_THAT(patches("python"), HasSubstr("its tokenizer does not fit"));
}

TEST(ModelLanguages, TheCommentNetworkFollowsTheNamesInItsWeights) {
  const auto outline = comments::outline_of(parse_snippet("a.java", R"(class Cache {
    void clear() { entries.clear(); }
    int size() { return count; }
    void close() { stream.close(); }
    Entry findEntry(String key) { return entries.get(key); }
    boolean isFull() { return count >= limit; }
    void addListener(Listener listener) { listeners.add(listener); }
    void parse(String text) { tree = parser.read(text); }
    int compare(Node left, Node right) { return left.key - right.key; }
    Buffer createBuffer(int size) { return new Buffer(size); }
    boolean hasKey(String key) { return entries.contains(key); }
    void write(Stream out, Entry entry) { out.put(entry); }
  })"));
  const auto sentences = [&](const std::string& names) {
    const comments::Summarizer summarizer(renamed("comments", names), models::Device::Cpu);
    std::vector<comments::Words> written;
    for (const comments::Subject& method : std::span(outline).subspan(1)) {
      written.push_back(summarizer.summarize(word_tree_of(method, &method, comments::Mood::Tells),
                                             method.result != "void"));
    }
    return written;
  };
  const auto usual = sentences("c cpp csharp go java javascript python rust typescript");
  EXPECT_EQ(sentences("a b c d csharp"), usual);
  EXPECT_NE(sentences("java"), usual);
}

TEST(TreeKinds, KeepTheNumbersThatStoredFilesHold) {
  std::string names;
  for (std::uint8_t kind = 0; kind < 40; ++kind)
    names.append(kind_name(static_cast<syntax::Kind>(kind))).append(" ");
  for (std::uint8_t role = 0; role < 11; ++role)
    names.append(role_name(static_cast<syntax::Role>(role))).append(" ");
  EXPECT_EQ(
      names,
      "unit class function lambda parameter block if loop foreach range switch case try catch "
      "finally return jump throw declare assign binary unary conditional call new member index "
      "cast list pair type name local self number string boolean null other error "
      "none declared target value condition body else init step receiver callee ");
}

TEST(TreeKinds, AnOwnModelFromAnEarlierTreeReadsAKindThatItNeverSaw) {
  const Folder folder;
  auto file = models::TensorFile::read(
      COGNATE_SOURCE_DIR "/tests/formats/fixtures/v1/own-classes.safetensors", "algorithms");
  file.metadata["tree_version"] = std::to_string(syntax::kTreeVersion - 1);
  file.write(folder / "earlier");
  const algorithms::Classifier classifier(folder / "earlier", models::Device::Cpu);
  syntax::Tree tree =
      parse_snippet("a.py", workspace::read_bytes(COGNATE_SOURCE_DIR
                                                  "/tests/formats/fixtures/v1/unseen/recursion.py"))
          ->tree;
  std::ranges::find(tree.nodes, syntax::Kind::Number, &syntax::Node::kind)->kind =
      static_cast<syntax::Kind>(syntax::kKindCount);
  EXPECT_EQ(classifier.classify(tree, algorithms::GraphBuilder(tree).build(0)).labels.at(0).name,
            "recursion");
}

}  // namespace
}  // namespace cognate::tests
