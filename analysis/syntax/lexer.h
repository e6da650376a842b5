// Cuts code into lexemes without parsing it: names, literals and signs.
#pragma once

#include <cstdint>
#include <string_view>

#include "analysis/syntax/synonyms.h"

namespace cognate::syntax {

enum class LexemeKind : std::uint8_t { Word, Number, String, Symbol };

// `rest` starts with a lexeme. A string that is not closed runs to its end.
std::size_t lexeme_length(std::string_view rest, const Synonyms& language);
LexemeKind kind_of(std::string_view lexeme);

}  // namespace cognate::syntax
