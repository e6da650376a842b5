#include "analysis/algorithms/clues.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <numeric>
#include <utility>

#include "analysis/algorithms/techniques.h"
#include "analysis/syntax/words.h"
#include "support/hash.h"
#include "support/text.h"

namespace cognate::algorithms {
namespace {

using syntax::Kind;

// The log-odds that a name and a hint give, in each place.
struct Worth {
  float name;
  float hint;
};
constexpr Worth kOwnName{5, 3};
constexpr Worth kClassName{3, 2};
constexpr Worth kFileName{2, 1.5};
constexpr Worth kComment{3, 0};
constexpr float kMostLogOdds = 7;
// Below this probability the code has nothing to show.
constexpr float kLeastShown = 0.003F;
// What the code shows of a similar class counts for this much.
constexpr float kResemblance = 0.1F;
constexpr std::size_t kMaxCommentBytes = 4000;

std::vector<float> worth_of(std::string_view text, Worth worth) {
  std::vector<float> log_odds(techniques().size());
  for (const Mention& mention : mentions_in(text)) {
    float& known = log_odds[mention.technique];
    known = std::max(known, mention.is_sure ? worth.name : worth.hint);
  }
  return log_odds;
}

// `print_heap` and `test_hash` name what they are about, and not what they do.
bool only_reports(std::string_view name) {
  const std::vector<std::string_view> words = syntax::words_in(name);
  return !words.empty() && is_one_of(lower_case(words[0]), "print dump show display test assert");
}

// Those inside it, and those between it and the function before.
std::string comments_of(const syntax::Tree& tree, syntax::NodeId root) {
  const syntax::Span span = tree[root].span;
  const auto own = std::ranges::lower_bound(tree.functions, root, {}, &syntax::Function::node);
  std::uint32_t begin = 0;
  if (own != tree.functions.begin())
    begin = std::min(span.begin, tree[std::prev(own)->node].span.end);
  std::string text;
  for (auto comment = std::ranges::lower_bound(tree.comments, begin, {}, &syntax::Span::begin);
       comment != tree.comments.end() && comment->begin < span.end &&
       text.size() < kMaxCommentBytes;
       ++comment)
    text.append(tree.source.text(*comment).substr(0, kMaxCommentBytes)) += '\n';
  return text;
}

// Whether most of what speaks for a class lies in the functions that it calls.
bool rests_on_helpers(const models::GraphVerdict& verdict, std::size_t technique,
                      std::size_t own_nodes) {
  const std::size_t nodes = verdict.support.size() / verdict.probabilities.size();
  float balance = 0;
  for (std::size_t node = 0; node < nodes; ++node)
    balance +=
        std::max(verdict.support[(technique * nodes) + node], 0.0F) * (node < own_nodes ? -1 : 1);
  return balance > 0;
}

bool is_helpers_work(const models::GraphVerdict& verdict, std::size_t technique,
                     const Clues& clues) {
  return (clues.only_calls && clues.log_odds[technique] == 0) ||
         (clues.left_to_helper[technique] && rests_on_helpers(verdict, technique, clues.own_nodes));
}

}  // namespace

bool Clues::tell_of_any() const {
  return std::ranges::any_of(log_odds, [](float each) { return each > 0; }) ||
         std::ranges::count(left_to_helper, true) > 0;
}

std::uint64_t Clues::hash() const {
  auto hash = static_cast<std::uint64_t>(only_calls);
  for (std::size_t index = 0; index < log_odds.size(); ++index) {
    hash = hash_combine(hash, std::bit_cast<std::uint32_t>(log_odds[index]));
    hash = hash_combine(hash, static_cast<std::uint64_t>(left_to_helper[index]));
  }
  return hash;
}

Clues clues_for(const syntax::Tree& tree, const ProgramGraph& program,
                const std::filesystem::path& path) {
  if (program.tree_nodes.empty()) return {};
  const syntax::NodeId root = program.tree_nodes.front();
  const auto function = std::ranges::lower_bound(tree.functions, root, {}, &syntax::Function::node);
  const bool is_function = function != tree.functions.end() && function->node == root;
  const std::vector<float> by_name = worth_of(tree.value(root), kOwnName);
  const std::vector<float> by_class =
      worth_of(is_function ? tree.text_of_symbol(function->owner) : "", kClassName);
  const std::vector<float> by_file = worth_of(path.stem().native(), kFileName);
  const std::vector<float> by_comment = worth_of(comments_of(tree, root), kComment);

  // A program's `main` only drives what it calls.
  const bool drives = syntax::plain_name(tree.value(root)) == "main";
  const bool recurs =
      std::ranges::any_of(program.graph.edges, [&](const models::Graph::Edge& edge) {
        return edge.type == models::EdgeType::Call && edge.to == 0;
      });
  // What its own name says is not for its surroundings to dispute: `heapify` in `heap_sort.c`.
  const bool is_named = std::ranges::max(by_name) == kOwnName.name;
  Clues clues{{}, std::vector(by_name.size(), drives), !program.repeats_itself && !recurs};
  const bool reports = only_reports(tree.value(root));
  for (std::size_t index = 0; index < by_name.size(); ++index) {
    // A file is often named after its class, which is one clue and not two.
    const float around = std::max(by_class[index], by_file[index]) + by_comment[index];
    clues.log_odds.push_back(reports || (is_named && by_name[index] == 0)
                                 ? 0
                                 : std::min(kMostLogOdds, by_name[index] + around));
  }
  for (const syntax::NodeId id : program.tree_nodes) {
    const bool is_own = root <= id && id < tree.end_of(root);
    clues.own_nodes += is_own ? 1 : 0;
    if (tree[id].kind != Kind::Function || is_own) continue;
    for (const auto& [technique, is_sure, is_last] : mentions_in(tree.value(id))) {
      const bool is_operation = techniques()[technique].is_structure && by_class[technique] > 0;
      if ((is_sure || is_last) && by_name[technique] == 0 && !is_operation && !recurs)
        clues.left_to_helper[technique] = true;
    }
  }
  return clues;
}

std::vector<float> weighed(const models::GraphVerdict& verdict, const Clues& clues) {
  const std::vector<float>& by_code = verdict.probabilities;
  std::vector<float> probabilities = by_code;
  for (std::size_t index = 0; index < clues.log_odds.size(); ++index) {
    if (clues.log_odds[index] == 0) continue;
    float shown = by_code[index];
    for (const std::size_t other : techniques()[index].resembles)
      shown += kResemblance * by_code[other];
    if (shown >= kLeastShown) probabilities[index] = shown * std::exp(clues.log_odds[index]);
  }
  const std::size_t first = std::ranges::max_element(probabilities) - probabilities.begin();
  if (first != kOrdinary && !clues.log_odds.empty() && is_helpers_work(verdict, first, clues))
    probabilities[kOrdinary] += std::exchange(probabilities[first], 0);
  const float total = std::reduce(probabilities.begin(), probabilities.end());
  for (float& probability : probabilities) probability /= total;
  return probabilities;
}

}  // namespace cognate::algorithms
