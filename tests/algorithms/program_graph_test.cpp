// What a function's graph holds, and what it must not depend on.
#include "analysis/algorithms/program_graph.h"

#include <fmt/format.h>
#include <gmock/gmock.h>

#include <random>
#include <set>

#include "analysis/algorithms/resolved_names.h"
#include "tests/support/snippet.h"

namespace cognate::tests {
namespace {

using algorithms::GraphBuilder;
using algorithms::ProgramGraph;
using models::EdgeType;
using testing::Contains;

ProgramGraph graph_of(const workspace::FilePtr& file, std::string_view name) {
  return GraphBuilder(file->tree).build(function_named(file, name).index);
}

TEST(ProgramGraph, HasSevenKindsOfEdgeAndTheHelpersCalled) {
  const auto file = parse_snippet("a.py",
                                  "def double(n):\n  return n * 2\n"
                                  "def unused(q):\n  return q\n"
                                  "def entry(a):\n  b = a + 1\n  return double(b)\n");
  const ProgramGraph program = graph_of(file, "entry");
  std::map<EdgeType, std::set<std::string>> edges;
  for (const auto& [from, to, type] : program.graph.edges) {
    edges[type].insert(fmt::format("{}>{}", file->tree.value(program.tree_nodes[from]),
                                   file->tree.value(program.tree_nodes[to])));
  }
  EXPECT_THAT(edges[EdgeType::Syntax], Contains("=>b"));
  EXPECT_THAT(edges[EdgeType::Call], Contains("double>double"));
  EXPECT_THAT(edges[EdgeType::NextUse], testing::ElementsAre("a>a", "b>b", "n>n"));
  EXPECT_THAT(edges[EdgeType::ComputedFrom], testing::ElementsAre("a>b"));
  EXPECT_THAT(edges[EdgeType::Argument], testing::ElementsAre("b>"));
  EXPECT_THAT(edges[EdgeType::Return], testing::ElementsAre("*>double"));
  EXPECT_THAT(edges[EdgeType::Operand], Contains("+>a"));
  EXPECT_FALSE(program.repeats);
}

// The lines that the edges of one type join, in the graph of the file's last function.
std::set<std::pair<int, int>> lines_joined(const std::string& code, EdgeType wanted,
                                           bool by_clang) {
  const auto file = parse_snippet("a.cpp", code);
  const syntax::Tree& tree = file->tree;
  const GraphBuilder builder(
      tree, by_clang ? algorithms::resolved_names(*file, {}) : std::vector<compiler::Reference>());
  const ProgramGraph program = builder.build(tree.functions.size() - 1);
  const auto line = [&](int node) {
    return tree.source.line_of(tree[program.tree_nodes[node]].span.begin);
  };
  std::set<std::pair<int, int>> lines;
  for (const auto& [from, to, type] : program.graph.edges) {
    if (type == wanted) lines.emplace(line(from), line(to));
  }
  return lines;
}

TEST(ProgramGraph, ClangPicksTheOverloadAndTheReceiversMethod) {
  const std::string code =
      "int step(int a) { return a; }\n"
      "int step(const char* a) { return a[0] + a[1] + a[2]; }\n"
      "struct A { int run() { return 1; } }; struct B { int run(); };\n"
      "int B::run() { return 2; }\n"
      "int entry(B b) { return step(1) +\n b.run(); }\n";
  using Lines = std::set<std::pair<int, int>>;
  EXPECT_EQ(lines_joined(code, EdgeType::Call, true), (Lines{{5, 1}, {6, 4}}));
  EXPECT_EQ(lines_joined(code, EdgeType::Call, false), (Lines{{5, 2}, {6, 3}}));
}

TEST(ProgramGraph, ClangTellsShadowsApartUnlessTheFunctionIsBroken) {
  const std::string start = "int f(int a) {\n { int a = 1; }\n return a";
  using Lines = std::set<std::pair<int, int>>;
  EXPECT_EQ(lines_joined(start + "; }", EdgeType::NextUse, true), (Lines{{1, 3}}));
  EXPECT_EQ(lines_joined(start + " + lost; }", EdgeType::NextUse, true), (Lines{{1, 2}, {2, 3}}));
}

TEST(ProgramGraph, HidesTheNamesOfFunctions) {
  const auto tokens = [](std::string_view outer, std::string_view inner) {
    const auto file = parse_snippet(
        "a.js",
        fmt::format("function {0}(n) {{ const {1} = (k) => k ? {1}(k - 1) : 0; return {1}(n); }}",
                    outer, inner));
    const ProgramGraph program = graph_of(file, outer);
    EXPECT_TRUE(program.repeats);
    return program.graph.nodes;
  };
  EXPECT_EQ(tokens("dijkstra", "dfs"), tokens("f", "g"));
}

TEST(ProgramGraph, IsBoundedAndWellFormedForAnyCalls) {
  std::mt19937 random(8);
  for (int round = 0; round < 20; ++round) {
    const unsigned count = 1 + (random() % 120);
    std::string code;
    for (unsigned index = 0; index < count; ++index) {
      const auto first = random() % count;
      code += fmt::format("int f{}(int a) {{ int b = f{}(a, 1); return b + f{}(b); }}\n", index,
                          first, random() % count);
    }
    const ProgramGraph program = graph_of(parse_snippet("a.c", code), "f0");
    const auto nodes = std::ssize(program.graph.nodes);
    ASSERT_LE(program.graph.nodes.size(), algorithms::kMaxGraphNodes);
    ASSERT_EQ(std::set(program.tree_nodes.begin(), program.tree_nodes.end()).size(),
              program.graph.nodes.size());
    for (const auto& [from, to, type] : program.graph.edges) {
      ASSERT_TRUE(from >= 0 && from < nodes && to >= 0 && to < nodes) << code;
    }
  }
}

}  // namespace
}  // namespace cognate::tests
