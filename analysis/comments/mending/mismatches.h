// Where a comment and its function's signature disagree. A tag that the signature does not bear
// out may still be right, so nothing here is reason enough to change one.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "analysis/comments/describing/function_descriptions.h"

namespace cognate::comments {

// `options` for `options.size` and `options[]`.
std::string_view root_name(const Tag& tag);

// The tags of parameters, type parameters and results that the signature lacks.
std::vector<const Tag*> stale_tags(const Subject& function, const Prose& prose);

// Whether the function may take an argument that its signature does not name: through `**kwargs`,
// `arguments`, a pattern, a macro or a decorator.
bool takes_unnamed(const Subject& function);
// Whether that may be what a stale tag is about, or a parameter that is curried or called `_`.
bool may_be_right(const Tag& stale, const Subject& function, const Prose& prose);

// These go on from the function's name.
std::string complaint_about(const Tag& stale);
// About exceptions that it documents and does not throw, and a Go comment's leading name.
Words other_complaints(const Function& function, const Prose& prose, const SymbolIndex& project);

}  // namespace cognate::comments
