// Where a line may stand, and how its lexemes are written out in the file's own style.
#pragma once

#include <string>
#include <string_view>

#include "analysis/repair/model/writer.h"

namespace cognate::repair {

// The depth of the line that is there, or the likeliest for a new one.
int natural_depth(const Gap& gap);
// Whether a new statement could run there at all.
bool takes_a_statement(const Gap& gap);
// Whether the blocks around the gap stay whole with this line in it.
bool keeps_structure(const Gap& gap, const Line& line);

std::string_view indentation_of(const Listing& listing, std::size_t index);
std::string indentation_for(const Gap& gap, int depth);
// Lexemes that the old line had keep their spacing, and the comments between them.
std::string spell(const Gap& gap, const Lexemes& lexemes);

}  // namespace cognate::repair
