// Comments that people wrote in KDoc, Swift's markup, YARD and PHPDoc are read as such.
#include <gmock/gmock.h>

#include "tests/support/folder.h"
#include "tests/support/ports.h"
#include "tests/support/program.h"

namespace cognate::tests {
namespace {

struct Sample {
  std::string file;
  std::string comment;
  std::string function;  // has a parameter `limit`
};

class Forms : public testing::TestWithParam<Sample> {};

TEST_P(Forms, ARightCommentStaysAndARenamedParameterIsFollowed) {
  const auto& [file, comment, function] = GetParam();
  const Folder folder{{file, comment + function}};
  commit_all(folder.path());
  EXPECT_EQ(run_cognate(folder.path(), {"doc", file, "--check"}).status, 0);

  const std::string renamed = with(function, "limit", "most");
  folder.write(file, comment + renamed);
  EXPECT_EQ(run_cognate(folder.path(), {"doc", file, "--check"}).status, 1);
  run_cognate(folder.path(), {"doc", file, "--write"});
  EXPECT_EQ(folder.read(file), with(comment, "limit", "most") + renamed);
}

INSTANTIATE_TEST_SUITE_P(
    Comments, Forms,
    testing::Values(Sample{"a.kt",
                           "/**\n * Cuts.\n *\n * @param T any type\n * @param items what to cut\n "
                           "* @param limit how many\n * @return the rest\n */\n",
                           "fun <T> cut(items: List<T>, limit: Int = 1): List<T> {\n    return "
                           "items.drop(limit)\n}\n"},
                    Sample{"a.swift",
                           "/// Cuts.\n///\n/// - Parameters:\n///   - items: What to cut.\n///   "
                           "- limit: How many.\n/// - Returns: The rest.\n",
                           "func cut(_ items: [Int], to limit: Int) -> [Int] {\n    return "
                           "items.dropFirst(limit)\n}\n"},
                    Sample{"a.rb",
                           "# Cuts.\n#\n# @param [Array<Integer>] items what to cut\n# @param "
                           "limit [Integer] how many\n# @return [Array] the rest\n",
                           "def cut(items, limit: 1)\n  items.drop(limit)\nend\n"},
                    Sample{"a.php",
                           "<?php\n/**\n * Cuts.\n *\n * @param array<int, string> $items what to "
                           "cut\n * @param int $limit how many\n * @return array the rest\n */\n",
                           "function cut(array $items, int $limit): array {\n    return "
                           "array_slice($items, $limit);\n}\n"}),
    [](const auto& test) { return test.param.file.substr(2); });

}  // namespace
}  // namespace cognate::tests
