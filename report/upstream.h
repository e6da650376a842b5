// The checklist of `upstream`.
#pragma once

#include <string>

#include "engine/upstream.h"
#include "report/annotations.h"

namespace cognate::report {

// Unless `verbose`, what is done or skipped is only counted.
std::string upstream_text(const engine::UpstreamReport& report, bool verbose);
std::string upstream_json(const engine::UpstreamReport& report);
// The open items: at their twins here, or else in the upstream.
Annotations upstream_annotations(const engine::UpstreamReport& report);

}  // namespace cognate::report
