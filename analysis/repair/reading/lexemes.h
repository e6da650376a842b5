// A line as its lexemes: names, literals and symbols, without spacing. Edits, the model and the
// search all work on these, so that a project's formatting changes no suggestion.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "analysis/syntax/lexer.h"

namespace cognate::repair {

using Lexemes = std::vector<std::string>;

using syntax::kind_of;
using syntax::LexemeKind;

// Views of one line that has no comment. A string that is not closed runs to the end.
std::vector<std::string_view> lex(std::string_view line, syntax::Language language);
Lexemes lexemes_of(std::string_view line, syntax::Language language);

// Whether the next word is a member: `.`, `->`, `::` or `?.`.
bool selects_member(std::string_view lexeme, syntax::Language language);
// The brackets that are left unmatched, in order; empty when all of them pair up.
std::string unmatched_brackets(std::span<const std::string> lexemes);
// How many lexemes must be inserted, deleted or replaced.
std::size_t edit_distance(const Lexemes& from, const Lexemes& to);
// Whether a slip of the hand could give `written` for another word.
bool may_be_misspelt(std::string_view written, std::string_view meant);

}  // namespace cognate::repair
