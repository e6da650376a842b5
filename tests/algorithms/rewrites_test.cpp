// The variants and labels that the built-in classifier learns from.
#include "training/algorithms/rewrites.h"

#include <gmock/gmock.h>

#include "analysis/algorithms/techniques.h"
#include "analysis/syntax/parser.h"
#include "training/algorithms/named_functions.h"

namespace cognate::tests {
namespace {

using testing::Contains;
using testing::HasSubstr;

syntax::Tree python(std::string text) {
  return syntax::parse(std::move(text), syntax::dialect_of("a.py").value());
}

TEST(Rewrites, GiveTheHabitsOfGenericCodeAndStillParse) {
  const syntax::Tree tree = python(R"(def f(a, i, n):
    while a[i] > a[n]:
        a[i] = n
        a[n] += 1
        n = i // 2
        i = n % i
)");
  std::mt19937_64 random(1);
  std::vector<std::string> texts;
  for (int count = 0; count < 60; ++count) {
    const auto variant = training::rewritten(tree, random);
    if (!variant) continue;
    EXPECT_EQ(variant->count_errors(), 0U);
    texts.emplace_back(variant->source.text());
  }
  for (const char* habit : {"less(a[n], a[i])", "compare(a[i], a[n]) > 0", "a.set(i, n)",
                            "get(a, i)", "(i >> 1)", "n.mod(i)", "a[n] = a[n] + (1)"})
    EXPECT_THAT(texts, Contains(HasSubstr(habit)));
  EXPECT_THAT(texts, testing::Each(testing::Not(HasSubstr(") += 1"))));
  EXPECT_FALSE(training::rewritten(python("def f():\n    return 1\n"), random));
}

TEST(Rewrites, PaddingHangsFromTheRoot) {
  const syntax::Tree tree = python("def f(a):\n    return a\ndef g(b):\n    print(b, b)\n");
  const algorithms::GraphBuilder builder(tree);
  const models::Graph own = builder.build(0).graph;
  const models::Graph padding = builder.build(1).graph;
  const models::Graph both = training::padded(own, padding);
  EXPECT_EQ(both.nodes.size(), own.nodes.size() + padding.nodes.size() - 1);
  ASSERT_EQ(both.edges.size(), own.edges.size() + padding.edges.size());
  EXPECT_EQ(both.edges[own.edges.size()].from, 0);
  for (std::size_t edge = 0; edge < padding.edges.size(); ++edge) {
    EXPECT_EQ(both.nodes.at(both.edges[own.edges.size() + edge].to),
              padding.nodes.at(padding.edges[edge].to));
  }
}

TEST(CollectedLabels, TeachAnAlgorithmsChoresAsOrdinary) {
  std::string text;
  for (const char* name : {"is_sorted", "shell_sort", "lower_bound"})
    text += "def " + std::string(name) + "(a):\n    for x in a:\n        a.use(x)\n";
  const syntax::Tree tree = python(text);
  const auto labels_at = [&](const char* path) {
    std::vector<std::string> names;
    for (const auto& [function, label] :
         training::label_collected(algorithms::GraphBuilder(tree), path))
      names.push_back(algorithms::techniques()[label].name);
    return names;
  };
  EXPECT_THAT(labels_at("shell_sort.py"), testing::ElementsAre("", "sorting", "binary search"));
  EXPECT_THAT(labels_at("other.py"), testing::ElementsAre("sorting", "binary search"));
}

TEST(CollectedLabels, TeachASearchTreesOperationsAsOrdinary) {
  const syntax::Tree tree =
      python("def insert(node):\n    while node:\n        node = node.left\n");
  const algorithms::GraphBuilder builder(tree);
  EXPECT_THAT(training::label_collected(builder, "avl_tree.py"),
              testing::ElementsAre(testing::Pair(0, algorithms::kOrdinary)));
  EXPECT_THAT(training::label_collected(builder, "suffix_tree.py"), testing::IsEmpty());
}

}  // namespace
}  // namespace cognate::tests
