#include "analysis/syntax/parsing/function_reparser.h"

#include <fmt/format.h>
#include <gtest/gtest.h>

#include <random>

#include "analysis/syntax/parser.h"
#include "analysis/workspace/disk.h"

namespace cognate::syntax {
namespace {

std::string everything_in(const Tree& tree) {
  std::string text = tree.dump(0) + std::string(language_name(tree.language));
  for (const Node& node : tree.nodes)
    text += fmt::format("{} {} {}-{}\n", role_name(node.role), node.binding, node.span.begin,
                        node.span.end);
  for (const auto& [node, owner, parent, name, constructor, has_error] : tree.functions)
    text += fmt::format("{} {} {} {} {} {}\n", node, tree.text_of_symbol(owner), parent, name.begin,
                        constructor, has_error);
  for (const Span comment : tree.comments)
    text += fmt::format("{}-{}\n", comment.begin, comment.end);
  return text;
}

// Repeats, removes or changes one line near that one.
std::string edited(const Source& source, std::uint32_t near, std::mt19937& random) {
  const std::uint32_t line = near + (random() % 4);
  const Span span{source.line(line).begin, source.line(line + 1).begin};
  const std::string own(source.text(span));
  const std::array<std::string, 6> choices{own + own,
                                           "",
                                           "// note\n" + own,
                                           "total = " + std::to_string(random()) + ";\n" + own,
                                           "if (x) { y(1); }\n" + own,
                                           "broken(\n" + own};
  return std::string(source.text())
      .replace(span.begin, own.size(), choices[random() % choices.size()]);
}

TEST(FunctionReparser, GivesWhatAWholeParseDoesOrDeclines) {
  std::mt19937 random(21);
  for (const std::string ending : {"cpp", "java", "ts", "go", "rs", "cs"}) {
    const std::filesystem::path path = COGNATE_SOURCE_DIR "/tests/syntax/fixtures/sample." + ending;
    const Dialect dialect = dialect_of(path).value_or(Dialect());
    const std::string sample = workspace::read_bytes(path);
    const std::string padded = sample + "/*" + std::string(20'000, ' ') + "*/\n";
    int spliced = 0;
    for (int trial = 0; trial < 40; ++trial) {
      Tree whole = parse(padded, dialect);
      FunctionReparser reparser;
      reparser.remember(whole);
      const std::uint32_t near = 1 + (random() % (Source(sample).line_count() - 4));
      for (int edit = 0; edit < 3; ++edit) {
        whole = parse(edited(whole.source, near, random), dialect);
        if (const auto tree = reparser.reparse(whole.source.text())) {
          ASSERT_EQ(everything_in(*tree), everything_in(whole)) << ending << ":" << near;
          ++spliced;
        } else {
          reparser.remember(whole);
        }
      }
    }
    EXPECT_GT(spliced, 10) << ending;
  }
}

}  // namespace
}  // namespace cognate::syntax
