// The findings of `scan --audit`.
#pragma once

#include <string>

#include "analysis/drift/audit.h"
#include "cli/report/json.h"
#include "cli/report/scan.h"

namespace cognate::cli {

std::string audit_text(const clones::Scan& scan, const ScanDisplay& display);
Json audit_json(const std::vector<drift::Finding>& findings, std::size_t top);
std::string audit_sarif(const clones::Scan& scan, const ScanDisplay& display);

}  // namespace cognate::cli
