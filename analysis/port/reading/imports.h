// The statements with which a file names others. The unified tree leaves them out.
#pragma once

#include <string_view>
#include <vector>

#include "analysis/syntax/tree.h"

namespace cognate::port {

// Each from the start of its first line to the end of its last, in order.
std::vector<syntax::Span> imports_of(const syntax::Tree& tree);

}  // namespace cognate::port
