// `classify` and `train algorithms --data`, as a user runs them.
#include <fmt/format.h>
#include <gmock/gmock.h>

#include "analysis/algorithms/clues.h"
#include "analysis/algorithms/program_graph.h"
#include "analysis/algorithms/techniques.h"
#include "analysis/syntax/parser.h"
#include "analysis/syntax/source.h"
#include "analysis/workspace/disk.h"
#include "tests/support/folder.h"
#include "tests/support/program.h"
#include "training/algorithms/headings.h"

namespace cognate::tests {
namespace {

using testing::HasSubstr;

const std::filesystem::path kFixtures = COGNATE_SOURCE_DIR "/tests/algorithms/fixtures";

// The comment above each function gives its label.
TEST(Classify, NamesTextbookFunctionsAndLeavesOrdinaryOnesAlone) {
  const auto results =
      run_cognate(kFixtures, {"classify", ".", "--format", "json"}).json()["results"];
  ASSERT_EQ(results.size(), 24U);
  int unnamed = 0;
  for (const auto& result : results) {
    const syntax::Source source(
        workspace::read_bytes(kFixtures / result["target"]["path"].get<std::string>()));
    const std::string comment(
        source.text(source.line(result["target"]["start_line"].get<int>() - 1)));
    if (!result["labels"].empty()) {
      EXPECT_THAT(comment, testing::EndsWith(result["labels"][0]["label"].get<std::string>()))
          << result;
      EXPECT_FALSE(result["lines"].empty());
    } else if (!comment.ends_with("ordinary")) {
      ++unnamed;
    }
  }
  EXPECT_LE(unnamed, 2);
}

constexpr const char* kNamed = R"(def gcd(a, b):
    while b != 0:
        a, b = b, a % b
    return a

def dijkstra(rows, out):
    """Dijkstra's algorithm."""
    for row in rows:
        out.write(row.name + ": " + row.title)
    out.close()

def sort_by_age(people):
    people.sort(key=lambda person: person.age)
    for person in people:
        print(person.name)

def quicksort(a):
    if len(a) <= 1:
        return a
    return quicksort([x for x in a[1:] if x < a[0]]) + a[:1] + quicksort([x for x in a[1:] if x >= a[0]])

def report(scores):
    for score in quicksort(scores):
        print(score)
)";

TEST(Classify, NeitherANameNorACallIsEnoughAndLabelsCanBeSought) {
  const Folder folder{{"a.py", kNamed}};
  const auto names = [&](std::vector<std::string> arguments) {
    arguments.insert(arguments.begin(), {"classify", "--format=json"});
    const auto report = run_cognate(folder.path(), arguments).json();
    std::vector<std::string> labelled;
    for (const auto& result : report["results"]) {
      if (!result["labels"].empty()) labelled.push_back(result["target"]["name"]);
    }
    return labelled;
  };
  EXPECT_THAT(names({}), testing::ElementsAre("gcd", "quicksort"));
  EXPECT_THAT(names({"--label", "GCD"}), testing::ElementsAre("gcd"));
  EXPECT_THAT(names({"--label", "quicksort", "a.py"}), testing::ElementsAre("quicksort"));
  EXPECT_THAT(run_cognate(folder.path(), {"classify", "--label", "magic"}).err,
              HasSubstr("there are: segment tree"));
}

constexpr const char* kGeneric = R"(template <class It, class T, class Less>
It lower_bound(It first, It last, const T& value, Less less) {
  auto count = std::distance(first, last);
  while (count > 0) {
    auto half = count >> 1;
    It middle = first;
    std::advance(middle, half);
    if (less(*middle, value)) {
      first = ++middle;
      count -= half + 1;
    } else {
      count = half;
    }
  }
  return first;
}

template <class It, class Less>
It largest(It first, It last, Less less) {
  It best = first;
  while (++first != last)
    if (less(*best, *first)) best = first;
  return best;
}

template <class Graph, class Vertex, class Queue, class Visitor, class Colors>
void breadth_first(const Graph& graph, Vertex start, Queue& queue, Visitor visitor, Colors colors) {
  if (!graph.has(start)) throw std::invalid_argument("no such vertex");
  put(colors, start, kGrey);
  queue.push(start);
  while (!queue.empty()) {
    Vertex from = queue.front();
    queue.pop();
    visitor.on_vertex(from, graph);
    for (const auto& edge : graph.edges_from(from)) {
      visitor.on_edge(edge, graph);
      if (get(colors, edge.head()) != kWhite) continue;
      put(colors, edge.head(), kGrey);
      queue.push(edge.head());
    }
    visitor.on_finish(from, graph);
  }
}
)";

TEST(Classify, SeesThroughIteratorsComparatorsAndVisitors) {
  const Folder folder{{"a.hpp", kGeneric}};
  const std::string out = run_cognate(folder.path(), {"classify", "."}).out;
  EXPECT_THAT(out, HasSubstr("lower_bound: binary search"));
  EXPECT_THAT(out, HasSubstr("breadth_first: breadth-first search"));
  EXPECT_THAT(out, testing::Not(HasSubstr("largest")));
}

TEST(Classify, AFunctionWithoutALoopLeavesTheLabelToItsHelper) {
  const Folder folder{{"a.py", R"(def slot(keys, key):
    low, high = 0, len(keys)
    while low < high:
        middle = (low + high) // 2
        if keys[middle] < key:
            low = middle + 1
        else:
            high = middle
    return low

def add(keys, key):
    keys.insert(slot(keys, key), key)

def binary_search(keys, key):
    return keys[slot(keys, key)] == key
)"}};
  const std::string out = run_cognate(folder.path(), {"classify", "a.py"}).out;
  EXPECT_THAT(out, HasSubstr("slot: binary search"));
  EXPECT_THAT(out, HasSubstr("binary_search: binary search"));
  EXPECT_THAT(out, testing::Not(HasSubstr("add: binary search")));
}

TEST(Classify, PrintingAStructureIsNotImplementingIt) {
  const Folder folder{
      {"a.py",
       "def print_heap(heap):\n    for i in range(len(heap)):\n        print(i, heap[i])\n"}};
  const auto report = run_cognate(folder.path(), {"classify", "a.py:1", "--format=json"}).json();
  EXPECT_TRUE(report["results"].at(0)["labels"].empty()) << report;
}

TEST(Clues, AFunctionsOwnNameOverrulesItsFiles) {
  const syntax::Tree tree = syntax::parse("def heapify(a):\n  pass\ndef step(a):\n  pass\n",
                                          syntax::dialect_of("a.py").value());
  const auto mentioned = [&](std::uint32_t function) {
    const algorithms::Clues clues =
        algorithms::clues_for(tree, algorithms::GraphBuilder(tree).build(function), "heap_sort.py");
    std::vector<std::string> names;
    for (std::size_t index = 0; index < clues.log_odds.size(); ++index) {
      if (clues.log_odds[index] > 0) names.push_back(algorithms::techniques()[index].name);
    }
    return names;
  };
  EXPECT_THAT(mentioned(0), testing::ElementsAre("heap"));
  EXPECT_THAT(mentioned(1), testing::ElementsAre("sorting"));
}

TEST(Classify, ForEachIsALoopWhateverItIsHanded) {
  const syntax::Tree tree = syntax::parse("function f(xs, visit) { xs.forEach(visit); }",
                                          syntax::dialect_of("a.js").value());
  EXPECT_TRUE(algorithms::GraphBuilder(tree).build(0).repeats);
}

TEST(Classify, ACallToAnOverloadIsNoRecursion) {
  const syntax::Tree tree = syntax::parse(R"(class A {
    Point snap(Point p) { return p; }
    Line snap(Line other) { return new Line(snap(other.a), snap(other.b)); }
    void sort(long[] a, int n) { if (n > 0) sort(a, n - 1); }
    void sort(int[] a, int n) { if (n > 0) sort(a, n - 1); }
  })",
                                          syntax::dialect_of("A.java").value());
  const algorithms::GraphBuilder builder(tree);
  EXPECT_FALSE(builder.build(1).repeats);
  EXPECT_EQ(builder.build(2).tree_nodes.size(), builder.build(3).tree_nodes.size());
  EXPECT_TRUE(builder.build(3).repeats);
}

TEST(Mentions, TakeTheLongestPhraseHoweverItIsSpelt) {
  const auto names = [](std::string_view text) {
    std::vector<std::string> found;
    for (const algorithms::Mention& mention : algorithms::mentions_in(text))
      found.push_back(algorithms::techniques()[mention.technique].name);
    return found;
  };
  EXPECT_THAT(names("heapSort, heap_sort and A* on A*b"),
              testing::ElementsAre("sorting", "sorting", "A* search"));
  EXPECT_THAT(names("BinarySearchTree in a HashMap"), testing::IsEmpty());
  for (const algorithms::Technique& technique : algorithms::techniques())
    EXPECT_THAT(technique.resembles, testing::Each(testing::Lt(algorithms::techniques().size())));
}

TEST(Classify, ShowsTheLinesThatDecided) {
  const Outcome outcome = run_cognate(kFixtures, {"classify", "textbook.c:5"});
  EXPECT_THAT(outcome.out, testing::StartsWith("textbook.c:2 position: binary search ("));
  EXPECT_THAT(outcome.out, HasSubstr("5  int mid = lo + (hi - lo) / 2;\n"));
}

TEST(Classify, GoesOnWithoutClang) {
  const Outcome outcome = run(kFixtures, {"env", "COGNATE_CLANG_WORKER=/no/worker", COGNATE_PROGRAM,
                                          "classify", "textbook.c:5"});
  EXPECT_THAT(outcome.out, HasSubstr("binary search"));
  EXPECT_THAT(outcome.err, HasSubstr("cannot start /no/worker"));
}

TEST(Classify, KeepsStringsAsTextInDot) {
  const Folder folder{{"a.py", "def f():\n  return '\"];&'\n"}};
  EXPECT_THAT(run_cognate(folder.path(), {"classify", "a.py", "--graph"}).out,
              HasSubstr(R"([label="2: string \"];&amp;"];)"));
}

TEST(Classify, NamesWhatIsWrongWithItsInput) {
  const Folder folder{{"a.py", "x = 1\n"}, {"empty.py", ""}, {"model", "no weights"}};
  EXPECT_EQ(run_cognate(folder.path(), {"classify", "empty.py"}).out, "No algorithm recognised.\n");
  for (const auto& [argument, cause] :
       {std::pair("a.py:1", "no function at this line"), std::pair("b.py", "b.py"),
        std::pair("--model=model", "model")}) {
    const Outcome outcome = run_cognate(folder.path(), {"classify", "a.py", argument});
    EXPECT_EQ(outcome.status, 2);
    EXPECT_THAT(outcome.err, HasSubstr(cause));
  }
}

std::string looping(int number) {
  return fmt::format("def f(n):\n  s = {}\n  for i in range(n):\n    s += i\n  return s\n", number);
}
std::string recurring(int number) {
  return fmt::format("def f(n):\n  if n == 0:\n    return {}\n  return n + f(n - 1)\n", number);
}

TEST(OwnClasses, AreLearnedFromFoldersOnceEachHasEnoughFiles) {
  const Folder folder{{"new.py", recurring(99)}};
  const auto train = [&] {
    return run_cognate(folder.path(),
                       {"train", "algorithms", "--data", "data", "-o", "own", "--jobs", "1"});
  };
  EXPECT_THAT(train().err, HasSubstr("data is not a folder"));
  for (int number = 0; number < 5; ++number)
    folder.write(fmt::format("data/loop/{}.py", number), looping(number));
  EXPECT_THAT(train().err, HasSubstr("has only loop"));
  folder.write("data/recursion/binary.py", std::string(64, '\0'));
  EXPECT_THAT(train().err, HasSubstr("data/recursion: a class needs 5"));
  for (int number = 0; number < 5; ++number)
    folder.write(fmt::format("data/recursion/{}.py", number), recurring(number));

  const Outcome trained = train();
  EXPECT_THAT(trained.out, HasSubstr("    1    0  1 loop\n    0    1  2 recursion\n"));
  EXPECT_THAT(trained.err, HasSubstr("binary.py"));
  EXPECT_THAT(trained.err, testing::Not(HasSubstr("step 6000"))) << "it should stop early";
  EXPECT_THAT(run_cognate(folder.path(), {"classify", "new.py", "--model", "own"}).out,
              testing::StartsWith("new.py:1: recursion ("));

  run_cognate(folder.path(), {"train", "algorithms", "--data", "data", "-o", "published",
                              "--published", "--steps", "100", "--jobs", "1"});
  EXPECT_LT(std::filesystem::file_size(folder / "published"),
            std::filesystem::file_size(folder / "own"));
  EXPECT_THAT(run_cognate(folder.path(), {"classify", "new.py", "--model", "published"}).out,
              testing::StartsWith("new.py:1: recursion ("));
}

TEST(Headings, NameTheMostSpecificTechniqueFirst) {
  const auto names = [](std::string_view heading) {
    std::vector<std::string> found;
    for (const std::size_t index : training::techniques_in_heading(heading))
      found.push_back(algorithms::technique_names()[index]);
    return found;
  };
  EXPECT_THAT(names("2. Sorting + Min-Heap"), testing::ElementsAre("heap", "sorting"));
  EXPECT_THAT(names("1. Brute Force"), testing::ElementsAre(""));
  EXPECT_THAT(names("3. Binary Search Tree"), testing::IsEmpty());
}

}  // namespace
}  // namespace cognate::tests
