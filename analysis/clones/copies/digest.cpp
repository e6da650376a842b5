#include "analysis/clones/copies/digest.h"

#include <algorithm>
#include <boost/unordered/unordered_flat_map.hpp>

#include "support/hash.h"

namespace cognate::clones {

Digest digest_of(const Passage& passage) {
  const std::uint64_t family = passage.outline->family();
  Digest digest{family, family, family};
  boost::unordered_flat_map<std::uint32_t, std::uint32_t> variables;
  boost::unordered_flat_map<std::uint32_t, std::uint32_t> names;
  const auto number_in = [](auto& seen, std::uint32_t identity) {
    return seen.try_emplace(identity, seen.size() + 1).first->second;
  };
  std::vector<Token> tokens;
  for (std::uint32_t at = passage.begin; at < passage.end; ++at) {
    const std::uint64_t nested = passage.outline->statements()[at].end - at;
    passage.outline->read_tokens(at, tokens);
    for (const Token& token : tokens) {
      const std::uint64_t shape = (nested << 32U) | token.shape;
      const bool is_variable = token.word == Word::Variable;
      const bool is_name = is_variable || token.word == Word::Name;
      digest.exact = hash_combine(hash_combine(digest.exact, shape), token.spelling);
      digest.worded =
          hash_combine(hash_combine(digest.worded, shape),
                       is_variable ? number_in(variables, token.identity) : token.spelling);
      // Types, callees and literals may change freely; what holds a value must do so consistently.
      const bool is_type = passage.outline->tree()[token.node].kind == syntax::Kind::Type;
      digest.renamed = hash_combine(hash_combine(digest.renamed, shape),
                                    is_name && !is_type ? number_in(names, token.identity) : 0);
    }
  }
  return digest;
}

void Substance::add(const Statement& statement) {
  constexpr std::size_t kMemory = 64;

  if (statement.weight == 0) return;
  ++statements_;
  // Past its allowance, a statement counts half, then not at all.
  const auto repeats = std::ranges::count(recent_, statement.gist) - statement.repeats;
  if (repeats > 1) return;
  nodes_ += repeats == 1 ? statement.weight / 2 : statement.weight;
  if (recent_.size() == kMemory) recent_.erase(recent_.begin());
  recent_.push_back(statement.gist);
}

Substance substance_of(const Passage& passage) {
  Substance substance;
  for (const Statement& statement : passage.statements()) substance.add(statement);
  return substance;
}

}  // namespace cognate::clones
