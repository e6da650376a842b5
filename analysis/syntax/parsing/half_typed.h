// A bracket or string that is still open makes a grammar misread the rest of the file. This finds
// the line that opened it, from the indentation of what follows, so that it can be set aside.
// Some grammars lose as much to any broken line.
#pragma once

#include <tree_sitter/api.h>

#include <optional>
#include <string_view>
#include <vector>

#include "analysis/syntax/source.h"

namespace cognate::syntax {

// `tree` is the grammar's reading of `text`, and has errors.
std::optional<Span> half_typed_line(const TSTree* tree, std::string_view text);
// Whether the errors reach over more lines than one broken statement explains.
bool has_spreading_error(const TSTree* tree);

// The tree's errors and missing tokens, in order, without those within others.
std::vector<TSNode> errors_in(const TSTree* tree);

}  // namespace cognate::syntax
