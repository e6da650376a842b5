// Joins links into groups, one function with all its ports.
#pragma once

#include <vector>

#include "analysis/twins/matching/link_context.h"
#include "analysis/twins/twins.h"

namespace cognate::clones {

// A scan is unasked-for advice, so it wants more than `twins` does.
inline constexpr double kLeastGroupScore = 0.7;

// `links` are best first. A group has one member on a side at most, and a single link cannot chain
// two groups whose other members disagree. Within files that have other twins, less will do.
std::vector<TwinGroup> group_links(const std::vector<Link>& links,
                                   const CandidateIndex& candidate_index);

// Whether a link is sure enough to report unasked, and joins bodies that are really alike. A
// method may have its namesake's job in a port, and do it quite differently.
bool is_worth_reporting(const Link& link);

}  // namespace cognate::clones
