#include "training/algorithms/named_functions.h"

#include <algorithm>

#include "analysis/algorithms/clues.h"
#include "analysis/algorithms/techniques.h"
#include "analysis/syntax/words.h"
#include "support/text.h"

namespace cognate::training {
namespace {

using algorithms::kOrdinary;
using algorithms::Mention;
using algorithms::mentions_in;

constexpr std::size_t kSmallHelperNodes = 80;
// A file of this many functions is a miscellany, and what one of them does says nothing of the
// rest.
constexpr std::size_t kMiscellany = 30;
constexpr std::string_view kDrivers = "main test tests demo example benchmark driver";
constexpr std::string_view kChores =
    "print display show read input dump string str random generate";
// Algorithms lean on these, and they look alike in every library.
constexpr std::string_view kSteps =
    "is check verify shuffle copy reverse swap fill min max minimum maximum init initialize";
constexpr std::string_view kOperations =
    "insert add push put offer enqueue pop poll extract dequeue remove delete find search contains "
    "get query update build sum merge unite join root up down prefix starts";
// Their operations walk and swap as those of heaps and tries do, and have no label.
constexpr std::string_view kSearchTrees = "avl black rbtree splay treap btree bst skiplist";

bool has_word(std::string_view name, std::string_view words) {
  return std::ranges::any_of(syntax::words_in(name), [&](std::string_view word) {
    return is_one_of(lower_case(word), words);
  });
}

// The most specific of the names, else the last hint if that ends the text and is not shared.
std::size_t technique_in(std::string_view text, std::string_view telling_hints) {
  std::size_t found = SIZE_MAX;
  const std::vector<Mention> mentions = mentions_in(text);
  for (const Mention& mention : mentions) {
    if (mention.is_sure) found = std::min(found, mention.technique);
  }
  if (found != SIZE_MAX) return found;
  const bool tells = !mentions.empty() && mentions.back().is_last &&
                     is_one_of(lower_case(syntax::words_in(text).back()), telling_hints);
  return tells ? mentions.back().technique : kOrdinary;
}

std::size_t technique_of_place(std::string_view name) {
  return technique_in(name, "sort sorter hash heap queue dfs dp knapsack bound");
}

std::size_t technique_of_path(const std::filesystem::path& relative) {
  std::size_t found = technique_of_place(relative.stem().native());
  for (auto folder = relative.parent_path(); found == kOrdinary && !folder.empty();
       folder = folder.parent_path())
    found = technique_in(folder.filename().native(), "dp dfs");
  return found;
}

bool mentions_any(std::string_view text) {
  return std::ranges::any_of(mentions_in(text), &Mention::is_sure);
}

}  // namespace

std::size_t technique_named(std::string_view name) {
  return has_word(name, kDrivers) || has_word(name, kChores)
             ? kOrdinary
             : technique_in(name, "hash code function");
}

std::map<std::uint32_t, std::size_t> label_collected(const algorithms::GraphBuilder& builder,
                                                     const std::filesystem::path& relative) {
  const syntax::Tree& tree = builder.tree();
  const std::size_t of_file = technique_of_path(relative);
  const bool is_plain =
      !mentions_any(relative.native()) &&
      mentions_in((relative.parent_path().filename() / relative.stem()).native()).empty() &&
      (tree.functions.size() >= kMiscellany || !mentions_any(tree.source.text())) &&
      !has_word(relative.native(), "graph graphs tree trees search problems euler");
  const bool is_search_tree = has_word(relative.stem().native(), kSearchTrees);
  std::map<std::uint32_t, std::size_t> labels;
  std::pair<std::size_t, std::uint32_t> entry{0, syntax::kNone};  // it reaches the most code
  bool is_named = false;
  for (std::uint32_t index = 0; index < tree.functions.size(); ++index) {
    const syntax::Function& function = tree.functions[index];
    const std::string_view name = tree.value(function.node);
    const algorithms::ProgramGraph program = builder.build(index);
    const std::size_t size = program.tree_nodes.size();
    if (!program.repeats || (has_word(name, kDrivers) && tree.functions.size() > 1)) continue;
    const std::size_t of_class = technique_of_place(tree.text_of_symbol(function.owner));
    const std::size_t around = of_class != kOrdinary ? of_class : of_file;
    const bool is_structure = algorithms::techniques()[around].is_structure;
    const std::vector<Mention> mentions = mentions_in(name);
    const bool is_part = std::ranges::count(mentions, around, &Mention::technique) > 0 ||
                         (is_structure && has_word(name, kOperations));
    const bool is_chore =
        size < kSmallHelperNodes &&
        (has_word(name, kChores) || (has_word(name, kSteps) && !is_part && !is_structure));
    std::size_t own = technique_named(name);
    // Outside a collection, a bound is more often a number's.
    if (own == kOrdinary && !is_chore) own = technique_in(name, "bound");
    if (own != kOrdinary) {
      labels[index] = own;
      is_named |= own == of_file;
    } else if (around == kOrdinary) {
      if ((is_plain || (is_search_tree && has_word(name, kOperations))) &&
          !algorithms::clues_for(tree, program, {}).tell_of_any())
        labels[index] = kOrdinary;
    } else if (is_chore) {
      labels[index] = kOrdinary;
    } else if (is_part) {
      labels[index] = around;
    } else if (!is_structure && around == of_file) {
      entry = std::max(entry, {size, index});
    }
  }
  if (!is_named && entry.second != syntax::kNone) labels[entry.second] = of_file;
  return labels;
}

}  // namespace cognate::training
