// A line from a model that can only be asked, and not searched. It is checked as any other is.
#pragma once

#include "analysis/generation/text_model.h"
#include "analysis/repair/reading/code_lines.h"

namespace cognate::repair {

// What should stand in place of the listed line; none if the answer is not one line.
std::vector<Line> advised_lines(const Listing& listing, std::size_t index,
                                std::string_view test_output, const generation::TextModel& model,
                                const Context& context);

}  // namespace cognate::repair
