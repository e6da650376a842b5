// A scan as a JSON value, which the HTML report builds on.
#pragma once

#include "report/json.h"
#include "report/scan.h"

namespace cognate::report {

Json scan_document(const engine::Scan& scan, const ScanDisplay& display);

}  // namespace cognate::report
