#include "training/near_misses/mutation.h"

#include <algorithm>
#include <map>

#include "support/hash.h"

namespace cognate::training {
namespace {

using syntax::Kind;
using syntax::kNone;
using syntax::Node;
using syntax::NodeId;
using syntax::Role;
using Nodes = std::vector<Node>;

constexpr std::uint32_t kLargestGraft = 28;

// A random statement or operand of at most `largest` nodes in [begin, end), or kNone.
NodeId pick(const Nodes& nodes, NodeId begin, NodeId end, bool statement, std::uint32_t largest,
            std::mt19937_64& random) {
  std::vector<NodeId> choices;
  for (NodeId parent = begin; parent < end; ++parent) {
    const Kind kind = nodes[parent].kind;
    const bool holds_operands = kind == Kind::Call || kind == Kind::Binary ||
                                kind == Kind::Return || kind == Kind::Assign || kind == Kind::If;
    if (statement ? kind != Kind::Block : !holds_operands) continue;
    for (NodeId child = parent + 1; child < parent + nodes[parent].size;
         child += nodes[child].size) {
      const Node& node = nodes[child];
      const bool is_operand = is_expression(node.kind) && node.kind != Kind::Type &&
                              node.role != Role::Declared && node.role != Role::Target;
      if (node.size <= largest && (statement || is_operand)) choices.push_back(child);
    }
  }
  return choices.empty() ? kNone : choices[random() % choices.size()];
}

class Mutator {
 public:
  Mutator(const workspace::FunctionRef& function, std::mt19937_64& random)
      : tree_(function.tree()),
        origin_(function.function().node),
        nodes_(subtree(tree_.nodes, origin_)),
        random_(random) {}

  void edit(bool rewrite) {
    const int choice = rewrite ? 0 : static_cast<int>(random_() % 7);
    const bool of_statement = choice < 6;
    const std::uint32_t largest = std::max<std::uint32_t>(6, nodes_.size() / (rewrite ? 2 : 3));
    const NodeId at = pick(nodes_, 0, nodes_.size(), of_statement, largest, random_);
    if (at == kNone) return;
    Nodes own = subtree(nodes_, at);
    Nodes graft =
        donation(of_statement, rewrite ? kLargestGraft : std::min(kLargestGraft, 2 * largest));
    if (choice == 1 || choice == 2) {  // add
      graft.insert(choice == 1 ? graft.end() : graft.begin(), own.begin(), own.end());
    } else if (choice == 3) {  // remove
      graft.clear();
    } else if (choice == 4) {  // move
      replace(at, {});
      const NodeId before = pick(nodes_, 0, nodes_.size(), true, kNone, random_);
      if (before == kNone) return;
      std::ranges::copy(subtree(nodes_, before), std::back_inserter(own));
      return replace(before, own);
    } else if (choice == 5) {  // guard
      graft = guarded(own);
    } else if (graft.empty()) {
      return;
    } else {
      graft.front().role = own.front().role;
    }
    replace(at, graft);
  }

  workspace::FunctionRef finish(double renamed_share) {
    auto file = std::make_shared<workspace::File>();
    syntax::Tree& tree = file->tree;
    tree.language = tree_.language;
    tree.nodes = {{.kind = Kind::Unit, .size = nodes_.front().size + 1}};
    tree.symbols = {tree_.symbols.front()};
    std::map<std::pair<std::uint32_t, bool>, std::uint32_t> numbers = {{{0, false}, 0},
                                                                       {{0, true}, 0}};
    for (Node node : nodes_) {
      const bool is_word = node.kind >= Kind::Call && node.kind <= Kind::String;
      const auto [entry, is_new] = numbers.try_emplace({node.symbol, is_word}, tree.symbols.size());
      if (is_new) {
        const auto begin = static_cast<std::uint32_t>(tree.symbol_text.size());
        tree.symbol_text += tree_.text_of_symbol(node.symbol);
        if (is_word && std::bernoulli_distribution(renamed_share)(random_)) tree.symbol_text += "'";
        tree.symbols.push_back({{begin, static_cast<std::uint32_t>(tree.symbol_text.size())},
                                hash_text(std::string_view(tree.symbol_text).substr(begin))});
      }
      node.symbol = entry->second;
      if (node.kind == Kind::Function)
        tree.functions.push_back({.node = static_cast<NodeId>(tree.nodes.size())});
      tree.nodes.push_back(node);
    }
    return {std::move(file), 0};
  }

 private:
  static Nodes subtree(const Nodes& nodes, NodeId root) {
    return {nodes.begin() + root, nodes.begin() + root + nodes[root].size};
  }

  // From elsewhere in the file, or from the function itself if it is alone there.
  Nodes donation(bool statement, std::uint32_t largest) {
    for (int attempt = 0; attempt < 8; ++attempt) {
      const NodeId donor = tree_.functions[random_() % tree_.functions.size()].node;
      if (donor == origin_ && attempt < 4) continue;
      const NodeId root =
          pick(tree_.nodes, donor, tree_.end_of(donor), statement, largest, random_);
      if (root != kNone) return subtree(tree_.nodes, root);
    }
    return {};
  }

  Nodes guarded(const Nodes& statement) {
    Nodes nodes = donation(false, 8);
    if (nodes.empty()) return statement;
    nodes.front().role = Role::Condition;
    nodes.push_back({.kind = Kind::Block, .role = Role::Body, .size = statement.front().size + 1});
    nodes.insert(nodes.end(), statement.begin(), statement.end());
    nodes.insert(nodes.begin(),
                 {.kind = Kind::If, .size = static_cast<std::uint32_t>(nodes.size() + 1)});
    return nodes;
  }

  void replace(NodeId at, const Nodes& with) {
    const std::uint32_t removed = nodes_[at].size;
    for (NodeId above = 0; above < at; ++above) {
      if (above + nodes_[above].size > at) nodes_[above].size += with.size() - removed;
    }
    nodes_.insert(nodes_.erase(nodes_.begin() + at, nodes_.begin() + at + removed), with.begin(),
                  with.end());
  }

  const syntax::Tree& tree_;
  NodeId origin_;
  Nodes nodes_;
  std::mt19937_64& random_;
};

}  // namespace

workspace::FunctionRef mutate(const workspace::FunctionRef& function, const Mutation& mutation,
                              std::mt19937_64& random) {
  Mutator mutator(function, random);
  for (int done = 0; done < mutation.edits; ++done) mutator.edit(mutation.rewrite);
  return mutator.finish(mutation.renamed_share);
}

}  // namespace cognate::training
