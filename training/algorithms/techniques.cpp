#include "training/algorithms/techniques.h"

#include <algorithm>
#include <array>

#include "analysis/syntax/words.h"
#include "support/text.h"

namespace cognate::training {
namespace {

// Phrases are whole words in lower case, between bars.
struct Technique {
  std::string_view name;
  std::string_view headings;
  std::string_view names;  // no `dfs`, which authors call any recursive helper
};

// From the most specific to the least.
constexpr auto kTechniques = std::to_array<Technique>({
    {"",
     "brute force|iteration|simulation|math|hash map|hash set|hash table|array|string|"
     "freq table|frequency count|linear search|linked list",
     ""},
    {"segment tree", "segment tree", "segment tree"},
    {"Fenwick tree", "fenwick|binary indexed tree", "fenwick|binary indexed tree"},
    {"trie", "trie|prefix tree", "trie"},
    {"union-find", "union find|disjoint set|dsu|kruskal",
     "union find|disjoint set|dsu|uf|find set"},
    {"Dijkstra's algorithm", "dijkstra", "dijkstra"},
    {"shortest paths", "bellman|floyd warshall|shortest path faster|spfa",
     "bellman|floyd warshall"},
    {"topological sort", "topological|kahn", "topological|topo sort|topology"},
    {"string matching", "kmp|z function|z algorithm", "kmp|z function|lps"},
    {"quickselect", "quick select|quickselect", "quick select|nth element"},
    {"merge sort", "merge sort", "merge sort"},
    {"sieve of Eratosthenes", "sieve", "sieve"},
    {"fast exponentiation", "exponentiation", "mod pow|powmod|pow mod|matrix expo"},
    {"monotonic stack", "mono stack|monotonic stack|decreasing stack|increasing stack", ""},
    {"backtracking", "backtracking", "backtrack|backtracking"},
    {"dynamic programming", "dynamic programming|dp|memoization|kadane", "memoization"},
    {"binary search", "binary search|lower bound|upper bound",
     "binary search|bisect|lower bound|upper bound|first greater"},
    {"heap", "heap|heaps|priority queue|prim", "heapify|sift"},
    {"breadth-first search", "breadth first|bfs|level order", "bfs|breadth first"},
    {"depth-first search", "depth first|dfs|inorder|postorder|pre order|post order",
     "iter dfs|depth first|inorder|preorder|postorder"},
    {"sliding window", "sliding window|mono deque|monotonic deque", ""},
    {"two pointers", "two pointers|three pointers|slow pointers", ""},
    {"prefix sums", "prefix sum|suffix sums|suffix sum|prefix count|prefix suffix", ""},
    {"counting sort", "counting sort|bucket sort|radix sort", "counting sort"},
    {"bit manipulation", "bit manipulation|bitmask|bitmasks|bit mask|bitwise", ""},
    {"stack", "stack|stacks", ""},
    {"sorting", "sort|sorting",
     "quick sort|heap sort|insertion sort|shell sort|bubble sort|selection sort"},
});

// " like this ", so that whole words can be searched for.
std::string spaced(std::string_view text) {
  std::string words = " ";
  for (const std::string_view word : syntax::words_in(text)) words += lower_case(word) + " ";
  return words;
}

bool mentions(const std::string& words, std::string_view phrases) {
  return std::ranges::any_of(split(phrases, "|"), [&](std::string_view phrase) {
    return contains(words, " " + std::string(phrase) + " ");
  });
}

}  // namespace

std::vector<std::string> technique_names() {
  std::vector<std::string> names;
  names.reserve(kTechniques.size());
  for (const Technique& technique : kTechniques) names.emplace_back(technique.name);
  return names;
}

std::vector<std::size_t> techniques_in_heading(std::string_view heading) {
  const std::string words = spaced(heading);
  if (mentions(words, "without|binary search tree|built in")) return {};
  std::vector<std::size_t> found;
  for (std::size_t index = kOrdinary + 1; index < kTechniques.size(); ++index) {
    if (mentions(words, kTechniques[index].headings)) found.push_back(index);
  }
  if (found.empty() && mentions(words, kTechniques[kOrdinary].headings) &&
      !mentions(words, "recursion|greedy")) {
    found.push_back(kOrdinary);
  }
  return found;
}

std::size_t technique_named(std::string_view name) {
  const std::string words = spaced(name);
  for (std::size_t index = kOrdinary + 1; index < kTechniques.size(); ++index) {
    if (mentions(words, kTechniques[index].names)) return index;
  }
  return kOrdinary;
}

}  // namespace cognate::training
