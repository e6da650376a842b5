// One group of clones, for people and as JSON.
#pragma once

#include <string>
#include <vector>

#include "analysis/clones/listed_group.h"
#include "report/json.h"

namespace cognate::report {

// `is_new` is empty, or has a mark for each member.
std::string group_text(const clones::ListedGroup& group, bool verbose,
                       const std::vector<bool>& is_new = {});
Json group_json(const clones::ListedGroup& group, const std::vector<bool>& is_new = {});

}  // namespace cognate::report
