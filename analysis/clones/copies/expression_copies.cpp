#include "analysis/clones/copies/expression_copies.h"

#include <algorithm>
#include <boost/unordered/unordered_flat_map.hpp>
#include <boost/unordered/unordered_flat_set.hpp>

#include "support/hash.h"

namespace cognate::clones {
namespace {

using syntax::Kind;
using syntax::NodeId;

// A table is long too, but its rows are alike.
constexpr std::size_t kLeastShapes = 8;
constexpr std::size_t kLeastSteps = 8;
constexpr std::size_t kMostParts = 8;

std::uint32_t least_size(const workspace::CopySettings& settings) {
  return settings.min_nodes * 3 / 2;
}

bool is_long(const Outline& outline, std::uint32_t at, const workspace::CopySettings& settings) {
  const Statement& statement = outline.statements()[at];
  const syntax::Tree& tree = outline.tree();
  const std::uint32_t least = least_size(settings);
  if (!statement.in_runs || statement.weight == 0 || tree[statement.node].size < least)
    return false;
  std::vector<Token> tokens;
  outline.read_tokens(at, tokens);
  boost::unordered_flat_set<std::uint32_t> shapes;
  std::size_t steps = 0;
  for (const Token& token : tokens) {
    shapes.insert(token.shape);
    const Kind kind = tree[token.node].kind;
    steps += kind == Kind::Call || kind == Kind::Binary || kind == Kind::Other ? 1 : 0;
  }
  return tokens.size() >= least && shapes.size() >= kLeastShapes && steps >= kLeastSteps;
}

// The same when variables are renamed consistently.
std::uint64_t hash_of(const Outline& outline, NodeId root) {
  const syntax::Tree& tree = outline.tree();
  boost::unordered_flat_map<std::uint16_t, std::uint64_t> variables;
  std::uint64_t hash = outline.family();
  for (NodeId id = root; id < tree.end_of(root); ++id) {
    const syntax::Node& node = tree[id];
    const std::uint64_t word =
        node.binding == 0 ? tree.value_hash(id)
                          : variables.try_emplace(node.binding, variables.size()).first->second;
    hash = hash_combine(hash_combine(hash, word),
                        (std::uint64_t{node.size} << 8U) | static_cast<std::uint64_t>(node.kind));
  }
  return hash;
}

// The statement's node, and then each expression in it that is still most of it.
std::vector<NodeId> main_parts(const syntax::Tree& tree, NodeId statement,
                               const workspace::CopySettings& settings) {
  const double least =
      std::max<double>(least_size(settings), settings.min_similarity * tree[statement].size);
  std::vector<NodeId> parts{statement};
  for (std::size_t at = 0; at < parts.size() && at < kMostParts; ++at) {
    for (const NodeId child : tree.children(parts[at])) {
      if (tree[child].size >= least && is_expression(tree[child].kind) &&
          tree[child].kind != Kind::Lambda && tree[child].kind != Kind::List)
        parts.push_back(child);
    }
  }
  return parts;
}

Passage widened(const Passage& statement) {
  if (statement[0].function == syntax::kNone) return statement;
  const Passage function = Passage::of_function(*statement.outline, statement[0].function);
  return function.size() == statement.size() + 1 ? function : statement;
}

}  // namespace

std::vector<Repeat> repeated_expressions(const Search& search) {
  std::vector<Repeat> repeats;
  boost::unordered_flat_map<std::uint64_t, std::size_t> by_hash;
  for (const Outline* outline : search.outlines) {
    const syntax::Tree& tree = outline->tree();
    for (std::uint32_t at = 0; at < outline->statements().size(); ++at) {
      if (!is_long(*outline, at, search.settings)) continue;
      const Statement& statement = outline->statements()[at];
      for (const NodeId part : main_parts(tree, statement.node, search.settings)) {
        const auto [entry, is_new] = by_hash.try_emplace(hash_of(*outline, part), repeats.size());
        Repeat& repeat = is_new ? repeats.emplace_back() : repeats[entry->second];
        repeat.members.push_back({outline, at, statement.end});
        repeat.similarity =
            std::min(repeat.similarity, 1.0 * tree[part].size / tree[statement.node].size);
      }
    }
  }
  std::erase_if(repeats, [](const Repeat& repeat) { return repeat.members.size() < 2; });
  for (Repeat& repeat : repeats) {
    if (std::ranges::all_of(repeat.members, &Passage::is_function, widened))
      std::ranges::transform(repeat.members, repeat.members.begin(), widened);
  }
  return repeats;
}

}  // namespace cognate::clones
