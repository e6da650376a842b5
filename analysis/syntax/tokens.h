// Code as it is written: every token, also those that the unified tree folds away or that the
// grammar could not read. Only comments and spacing are left out.
#pragma once

#include <cstdint>
#include <vector>

#include "analysis/syntax/lexer.h"
#include "analysis/syntax/tree.h"

namespace cognate::syntax {

struct Token {
  // What a token is needed for, if not for the code's meaning.
  enum class Use : std::uint8_t {
    Meaning,
    Layout,  // a formatter adds or drops it, and the tree shows all that it means
    Label,   // the function's name, or a modifier such as `public`
    Hint,    // part of a type that the language does not need
  };

  Span span;                // empty for the indentation of a line
  std::uint64_t key = 0;    // equal for tokens that differ only in style, as 'a' and "a" may
  std::uint64_t shape = 0;  // equal for all names, and for all literals
  LexemeKind kind = LexemeKind::Symbol;
  Use use = Use::Meaning;
  bool starts_line = false;
  bool is_member = false;    // it follows `.`, `->` or `::`
  bool is_variable = false;  // it names a local variable or a parameter

  bool is_keyword() const { return kind == LexemeKind::Word && shape == key; }
};

using Tokens = std::vector<Token>;

// The tokens in `span`. Nodes [first, last) tell where its strings, types and variables are.
Tokens tokens_in(const Tree& tree, Span span, NodeId first, NodeId last);

// A function's text, from its first decorator, attribute or template head.
Span definition_span(const Tree& tree, NodeId function);
Tokens definition_tokens(const Tree& tree, const Function& function);

}  // namespace cognate::syntax
