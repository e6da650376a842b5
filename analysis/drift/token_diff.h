// Compares code on its tokens: two versions of a function, or a function and its copy.
#pragma once

#include <optional>
#include <set>
#include <utility>
#include <vector>

#include "analysis/syntax/tokens.h"
#include "analysis/workspace/file.h"
#include "support/diff.h"

namespace cognate::drift {

syntax::Tokens tokens_of(const workspace::FunctionRef& function);

// Which tokens count besides those that carry meaning.
struct Strictness {
  bool layout = false;
  bool type_hints = true;
};

// Layout counts where the tree cannot be trusted, and type hints unless some come or go.
Strictness strictness_for(const workspace::FunctionRef& before,
                          const workspace::FunctionRef& after);
syntax::Tokens significant(syntax::Tokens tokens, Strictness strictness = {});

// The keys of the function's name, its receiver's and each variable's, before and after.
using Renames = std::set<std::pair<std::uint64_t, std::uint64_t>>;
Renames renames_between(const workspace::FunctionRef& before, const workspace::FunctionRef& after);

// Whole lines are matched first, so that a hunk lies where a person would draw it.
std::vector<Hunk> diff_tokens(const syntax::Tokens& before, const syntax::Tokens& after);

// Which token of a copy stands for each token of the original, whatever their names and literals.
class Correspondence {
 public:
  Correspondence(const syntax::Tokens& original, const syntax::Tokens& copy);

  // kUnmatched if none does.
  std::uint32_t operator[](std::size_t token) const { return matches_[token]; }
  // Where the copy has the very tokens [begin, end), variables aside, between `context` tokens of
  // the same shape on either side. The range may be empty.
  std::optional<std::uint32_t> find(std::uint32_t begin, std::uint32_t end,
                                    std::uint32_t context) const;

 private:
  const syntax::Tokens& original_;
  const syntax::Tokens& copy_;
  std::vector<std::uint32_t> matches_;
};

inline bool is_same_but_for_variables(const syntax::Token& one, const syntax::Token& other) {
  return one.key == other.key || (one.is_variable && other.is_variable);
}

// The index of the first token that starts at or after the offset.
std::uint32_t token_at(const syntax::Tokens& tokens, std::uint32_t offset);

}  // namespace cognate::drift
