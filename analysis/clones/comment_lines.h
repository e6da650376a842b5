// The lines that count when a copy or a project is measured: all but those of comments alone.
#pragma once

#include <cstdint>
#include <vector>

#include "analysis/syntax/tree.h"

namespace cognate::clones {

// The lines within the span that hold nothing but a comment, in order.
std::vector<std::uint32_t> comment_lines(const syntax::Tree& tree, syntax::Span span);
std::size_t count_code_lines(const syntax::Tree& tree);
std::uint32_t count_code_lines(const syntax::Tree& tree, syntax::Span span);

}  // namespace cognate::clones
