// What a language's formatter asks of the lines around a new comment, so that code which satisfies
// `gofmt` or `ruff format` still does.
#pragma once

#include "analysis/comments/reading/outline.h"

namespace cognate::comments {

// Each is about a comment at the subject's `comment_line`.
bool needs_blank_above(const Subject& subject);
bool needs_blank_below(const Subject& subject);
// Whether it would part lines whose columns the formatter has aligned, and would align anew.
bool breaks_alignment(const Subject& subject);

}  // namespace cognate::comments
