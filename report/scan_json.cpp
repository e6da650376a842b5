#include "report/json.h"
#include "report/scan.h"

#include "analysis/workspace/coverage.h"
#include "report/audit.h"
#include "report/group.h"

namespace cognate::report {

std::string scan_json(const engine::Scan& scan, const ScanDisplay& display) {
  Json groups = Json::array();
  for (std::size_t index = 0; index < display.shown(scan); ++index) {
    groups.push_back(
        group_json(clones::ListedGroup::of(scan.groups[index], scan.is_among_tests(index)),
                   scan.is_new.empty() ? std::vector<bool>() : scan.is_new[index]));
  }
  Json document{{"groups", nullptr},
                {"skipped", skipped_json(scan.workspace.skipped)},
                {"unchecked", unchecked_json(workspace::left_out_of(scan.workspace))},
                {"stats",
                 {{"files", scan.workspace.files.size()},
                  {"lines", scan.lines()},
                  {"functions", scan.functions()},
                  {"duplicated_lines", scan.duplicated_lines()},
                  {"known_groups", scan.known.size()}}}};
  if (display.audit) document["audit"] = audit_json(*display.audit, display.top);
  // Last, as an ordered object copies all its values when it grows.
  document["groups"] = std::move(groups);
  return json_text(document);
}

}  // namespace cognate::report
