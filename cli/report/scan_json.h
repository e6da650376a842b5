// A scan as a JSON value, which the HTML report builds on.
#pragma once

#include "cli/report/json.h"
#include "cli/report/scan.h"

namespace cognate::cli {

Json scan_document(const clones::Scan& scan, const ScanDisplay& display);

}  // namespace cognate::cli
