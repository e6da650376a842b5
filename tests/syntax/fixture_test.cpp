// One fixture and one reviewed snapshot for each language. Set COGNATE_UPDATE_SNAPSHOTS to write
// the snapshots anew, and read the difference.
#include <gtest/gtest.h>

#include <cstdlib>
#include <random>

#include "analysis/syntax/neutral_nodes.h"
#include "analysis/syntax/parser.h"
#include "analysis/syntax/traits.h"
#include "analysis/workspace/disk.h"
#include "tests/support/ports.h"

namespace cognate::syntax {
namespace {

using tests::with;

std::string snapshot_of(const Tree& tree) {
  std::string text;
  for (const Function& function : tree.functions) {
    text += std::to_string(tree.source.line_of(function.name.begin)) + " " +
            std::string(tree.text_of_symbol(function.owner)) +
            (function.constructor ? " constructor " : " ") + (function.has_error ? "broken " : "") +
            tree.dump(function.node) + "\n";
  }
  return text;
}

class Fixture : public testing::TestWithParam<std::string> {
 protected:
  const std::string path =
      std::string(COGNATE_SOURCE_DIR "/tests/syntax/fixtures/sample.") + GetParam();
  const Dialect dialect = dialect_of(path).value();
  const std::string text = workspace::read_bytes(path);
  const Tree tree = parse(text, dialect);

  // Cuts a piece out, or copies one in from elsewhere in the file.
  std::string damaged(std::string source, std::mt19937& random) const {
    const std::size_t at = random() % (source.size() + 1);
    return source.replace(
        at, random() % 12,
        random() % 2 == 0 ? "" : text.substr(random() % text.size(), random() % 12));
  }
};

TEST_P(Fixture, MatchesItsSnapshot) {
  if (std::getenv("COGNATE_UPDATE_SNAPSHOTS") != nullptr)
    workspace::write_atomically(path + ".tree", snapshot_of(tree));
  EXPECT_EQ(snapshot_of(tree), workspace::read_bytes(path + ".tree"));
}

TEST_P(Fixture, WritesTheSameLoopAsEveryOtherLanguage) {
  std::string words;
  for (const NeutralNode& node : neutral_nodes_of(tree, tree.functions.at(0).node, 100)) {
    if (node.id == tree.functions[0].node) continue;
    words += std::string(tree.value(node.id).empty() ? kind_name(tree[node.id].kind)
                                                     : tree.value(node.id)) +
             " ";
  }
  EXPECT_EQ(with(words + "$", "$", ""),
            "parameter values parameter n block = sum 0 foreach i < 0 n block if > index values i "
            "0 block += sum index values i return sum ");
}

TEST_P(Fixture, ReadsTheSameHoweverItWasSaved) {
  std::string utf16 = "\xFF\xFE";
  for (const char c : text) utf16.append({c, '\0'});
  for (const std::string& bytes :
       {with(text, "\n", "\r\n"), with(text, "\n", "\r"), "\xEF\xBB\xBF" + text, utf16,
        with(text, "\n",
             " " + std::string(traits_of(dialect.language).line_comment) + " caf\xE9\n")}) {
    EXPECT_EQ(snapshot_of(parse(decode(bytes), dialect)), snapshot_of(tree));
  }
}

TEST_P(Fixture, FingerprintIgnoresLocalNamesButNotLogic) {
  const auto fingerprint = [&](const std::string& source) {
    const Tree other = parse(source, dialect);
    return other.fingerprint(other.functions.at(0).node);
  };
  EXPECT_EQ(fingerprint(with(text, "sum", "running")), fingerprint(text));
  EXPECT_NE(fingerprint(with(text, "> 0", ">= 0")), fingerprint(text));
  EXPECT_NE(fingerprint(with(text, "sum += ", "n += ")), fingerprint(text));
}

TEST_P(Fixture, KeepsTheOtherFunctionsWhileOneIsHalfTyped) {
  const std::uint32_t line = tree.source.line_of(tree[tree.functions[0].node].span.end - 1) - 1;
  for (const char* typed : {"        if (x) {\n", "        call(a,\n", "        x = \"open\n"}) {
    const Tree broken =
        parse(std::string(text).insert(tree.source.line(line).begin, typed), dialect);
    const Function& last = broken.functions.at(broken.functions.size() - 1);
    EXPECT_EQ(broken.dump(last.node), tree.dump(tree.functions.back().node)) << typed;
    EXPECT_FALSE(last.has_error) << typed;
  }
}

TEST_P(Fixture, DamagedTextGivesAWellFormedTree) {
  std::mt19937 random(7);
  std::string source = text;
  for (int round = 0; round < 150; ++round) {
    source = damaged(round % 10 == 0 ? text : source, random);
    const Tree other = parse(source, dialect);
    ASSERT_EQ(other[0].size, other.nodes.size());
    for (NodeId id = 0; id < other.nodes.size(); ++id) {
      ASSERT_LE(other[id].span.begin, other[id].span.end) << source;
      ASSERT_LE(other[id].span.end, source.size()) << source;
      for (const NodeId child : other.children(id))
        ASSERT_LE(other.end_of(child), other.end_of(id));
    }
    for (const Function& function : other.functions)
      ASSERT_NE(other.child(function.node, Role::Body), kNone) << source;
  }
}

TEST_P(Fixture, IncrementalParsingEqualsAFreshParse) {
  std::mt19937 random(11);
  IncrementalParser parser(dialect);
  for (int round = 0; round < 60; ++round) {
    const std::string source = round % 2 == 0 ? text : damaged(text, random);
    ASSERT_EQ(parser.parse(source).dump(0), parse(source, dialect).dump(0)) << source;
  }
}

// The extension of each sample.
std::set<std::string> sample_extensions() {
  std::set<std::string> extensions;
  for (const std::filesystem::path& file :
       std::filesystem::directory_iterator(COGNATE_SOURCE_DIR "/tests/syntax/fixtures")) {
    if (file.stem() == "sample") extensions.insert(file.extension().string().substr(1));
  }
  return extensions;
}

INSTANTIATE_TEST_SUITE_P(Languages, Fixture, testing::ValuesIn(sample_extensions()),
                         [](const auto& extension) { return extension.param; });

}  // namespace
}  // namespace cognate::syntax
