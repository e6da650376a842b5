// The four reports of a scan.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>

#include "analysis/clones/scan.h"
#include "analysis/drift/audit.h"

namespace cognate::cli {

struct ScanDisplay {
  std::size_t top = SIZE_MAX;
  bool verbose = false;
  std::optional<std::vector<drift::Finding>> audit;

  std::size_t shown(const clones::Scan& scan) const { return std::min(top, scan.groups.size()); }
};

std::string scan_text(const clones::Scan& scan, const ScanDisplay& display);
std::string scan_json(const clones::Scan& scan, const ScanDisplay& display);
std::string scan_sarif(const clones::Scan& scan, const ScanDisplay& display);
// One page that needs nothing else.
std::string scan_html(const clones::Scan& scan, const ScanDisplay& display);

}  // namespace cognate::cli
