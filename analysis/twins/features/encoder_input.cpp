#include "analysis/twins/features/encoder_input.h"

#include <array>
#include <boost/unordered/unordered_flat_map.hpp>

#include "analysis/syntax/words.h"
#include "support/hash.h"

namespace cognate::clones {
namespace {

using models::Forest;
using syntax::Kind;

std::uint32_t token(std::uint64_t space, std::uint64_t value) {
  return static_cast<std::uint32_t>(hash_combine(space, value)) | 1U;
}

}  // namespace

void append_encoder_input(const syntax::Tree& tree, const std::vector<syntax::NeutralNode>& neutral,
                          Forest& forest) {
  boost::unordered_flat_map<std::uint32_t, std::uint32_t> last_uses;
  for (std::uint32_t index = 0; index < neutral.size(); ++index) {
    const auto [id, parent, role] = neutral[index];
    const syntax::Node& node = tree[id];
    std::array<std::uint32_t, Forest::kTokensPerNode> tokens{};
    tokens[0] = token(static_cast<std::uint64_t>(node.kind) + 16, static_cast<std::uint64_t>(role));

    const bool is_variable = node.kind == Kind::Local || node.kind == Kind::Name;
    const bool is_shared = !syntax::has_name(node.kind) ||
                           (node.kind == Kind::Call && syntax::is_library_call(tree.value(id)));
    if (is_shared && node.symbol != 0) tokens[1] = token(1, tree.value_hash(id));
    if (index != 0 && (syntax::has_name(node.kind) || node.kind == Kind::String)) {
      const auto words = syntax::words_in(tree.value(id).substr(0, 64));
      // A name's last words say most.
      for (std::size_t slot = Forest::kFirstWord, left = words.size();
           slot < tokens.size() && left > 0; ++slot) {
        tokens[slot] = token(2, syntax::word_hash(words[--left]));
      }
    }

    std::uint32_t to_previous_use = 0;
    if (is_variable) {
      const auto [last, is_first] = last_uses.try_emplace(node.symbol, index);
      if (!is_first) to_previous_use = index - std::exchange(last->second, index);
    }
    forest.tokens.insert(forest.tokens.end(), tokens.begin(), tokens.end());
    forest.to_parent.push_back(index - parent);
    forest.to_previous_use.push_back(to_previous_use);
  }
  forest.starts.push_back(static_cast<std::uint32_t>(forest.to_parent.size()));
}

}  // namespace cognate::clones
