// The findings of `scan --audit`.
#pragma once

#include <string>

#include "analysis/drift/differences/audit.h"
#include "report/annotations.h"
#include "report/json.h"
#include "report/scan.h"

namespace cognate::report {

std::string audit_text(const engine::Scan& scan, const ScanDisplay& display);
Json audit_json(const std::vector<drift::Finding>& findings, std::size_t top);
Annotations audit_annotations(const engine::Scan& scan, const ScanDisplay& display);

}  // namespace cognate::report
