// Finds the declarations in a grammar's tree, by the `declarations` table of its synonyms.
#pragma once

#include <string_view>
#include <vector>

#include "analysis/syntax/declarations.h"
#include "analysis/syntax/synonyms.h"

struct TSTree;

namespace cognate::syntax {

// `masked` is `text` as the grammar saw it.
Declarations read_declarations(const TSTree* tree, const Synonyms& synonyms, std::string_view text,
                               std::string_view masked);

}  // namespace cognate::syntax
