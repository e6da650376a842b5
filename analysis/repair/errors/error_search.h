// Patches for an error of Clang's. They come from what the error says, not from a model, and each
// is compiled. There may be none.
#pragma once

#include <optional>
#include <vector>

#include "analysis/clang/compiler.h"
#include "analysis/context.h"
#include "analysis/repair/patch.h"

namespace cognate::repair {

struct ErrorResults {
  std::vector<compiler::Problem> errors;  // of the line that the patches are for
  std::vector<Patch> patches;             // best first; their scores add up to less than 1
};

// For the error at that line or just after it. Without a line it is for the first error, and the
// best patch goes on to later ones while it is sure of them. Nothing if there is no such error, or
// if it may only come from a header that was not found. `compiler` is open on the file's text.
std::optional<ErrorResults> mend_error(const workspace::FilePtr& file,
                                       std::optional<std::uint32_t> line,
                                       const workspace::Files& neighbours,
                                       compiler::Compiler& compiler, const Context& context);

}  // namespace cognate::repair
