// The four reports of a scan.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>

#include "analysis/drift/differences/audit.h"
#include "engine/port_overview.h"
#include "engine/scan.h"
#include "report/annotations.h"

namespace cognate::report {

struct ScanDisplay {
  std::size_t top = SIZE_MAX;
  bool verbose = false;
  std::optional<std::vector<drift::Finding>> audit;

  std::size_t shown(const engine::Scan& scan) const { return std::min(top, scan.groups.size()); }
};

std::string scan_text(const engine::Scan& scan, const ScanDisplay& display);
std::string scan_json(const engine::Scan& scan, const ScanDisplay& display);
Annotations scan_annotations(const engine::Scan& scan, const ScanDisplay& display);
// One page that needs nothing else.
std::string scan_html(const engine::Scan& scan, const ScanDisplay& display,
                      const engine::PortOverview& overview);

}  // namespace cognate::report
