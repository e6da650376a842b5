// The pieces of JSON that the commands share.
#pragma once

#include <nlohmann/json.hpp>
#include <string>
#include <vector>

#include "analysis/workspace/file.h"
#include "analysis/workspace/walk.h"

namespace cognate::report {

using Json = nlohmann::ordered_json;

Json place_json(const workspace::Place& place);
Json places_json(const std::vector<workspace::FunctionRef>& functions);
Json skipped_json(const std::vector<workspace::Skipped>& skipped);
Json unchecked_json(const std::vector<workspace::Skipped>& left_out);
// To three decimals.
Json score_json(double score);

// Indented, with a final line end. Invalid UTF-8 becomes U+FFFD.
std::string json_text(const Json& value);

}  // namespace cognate::report
