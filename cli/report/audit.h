// The findings of `scan --audit`.
#pragma once

#include <string>

#include "analysis/drift/audit.h"
#include "cli/report/json.h"

namespace cognate::cli {

std::string audit_text(const std::vector<drift::Finding>& findings, std::size_t top);
Json audit_json(const std::vector<drift::Finding>& findings, std::size_t top);
std::string audit_sarif(const std::vector<drift::Finding>& findings, std::size_t top);

}  // namespace cognate::cli
