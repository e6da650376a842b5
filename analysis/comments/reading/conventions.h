// What a language's table in synonyms/documenting.toml says.
#pragma once

#include <string_view>
#include "analysis/syntax/language.h"

namespace cognate::comments {

// Words between spaces; empty for a language that the table lacks.
std::string_view convention(std::string_view table, syntax::Language language);

// In a table of pairs, the word after `first`; else nothing.
std::string_view partner_in(std::string_view table, syntax::Language language,
                            std::string_view first);

}  // namespace cognate::comments
