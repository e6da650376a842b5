// A whole file as its lexemes. Code that does not compile may have no sound tree, but it has these.
#pragma once

#include <string_view>
#include <vector>

#include "analysis/syntax/tree.h"

namespace cognate::repair {

// An index out of range, on either side, gives an empty text.
class Tokens {
 public:
  // The tree must outlive it.
  explicit Tokens(const syntax::Tree& tree);

  std::size_t size() const { return spans_.size(); }
  std::string_view operator[](std::size_t index) const { return source_->text(span(index)); }
  syntax::Span span(std::size_t index) const;
  bool is_word(std::size_t index) const;
  // The first that ends after the offset.
  std::size_t at(std::uint32_t offset) const;
  // The bracket that pairs with this one, or `size()`.
  std::size_t partner(std::size_t bracket) const;
  // The first of the statement, declaration or parameter that holds this one.
  std::size_t clause_start(std::size_t index) const;

 private:
  const syntax::Source* source_;
  std::vector<syntax::Span> spans_;
};

}  // namespace cognate::repair
