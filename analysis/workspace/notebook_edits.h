// Carries edits of a notebook's code over to its JSON. Outputs, metadata, other cells and the
// untouched lines of an edited cell keep their bytes.
#pragma once

#include "analysis/syntax/notebook.h"
#include "analysis/workspace/edit.h"

namespace cognate::workspace {

// Throws Error for an edit that spans two cells, or touches a magic or a shell command.
Edits edits_in_json(const syntax::Notebook& notebook, std::string_view json, const Edits& edits);

}  // namespace cognate::workspace
