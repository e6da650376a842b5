// Breaks a correct line, as a programmer might have.
#pragma once

#include <optional>
#include <random>

#include "analysis/repair/reading/code_lines.h"

namespace cognate::training {

// Whether the line does something: it is no signature, brace or directive.
bool is_breakable(const repair::Listing& listing, std::size_t index);

// Nothing if no edit applies to the line.
std::optional<repair::Line> break_line(const repair::Listing& listing, std::size_t index,
                                       std::mt19937_64& random);

}  // namespace cognate::training
