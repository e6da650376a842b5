#include "report/json.h"
#include "report/scan.h"

#include "analysis/workspace/coverage.h"
#include "report/audit.h"

namespace cognate::report {

std::string scan_json(const engine::Scan& scan, const ScanDisplay& display) {
  Json groups = Json::array();
  for (std::size_t index = 0; index < display.shown(scan); ++index) {
    const clones::CloneGroup& group = scan.groups[index];
    Json members = Json::array();
    Json new_members = Json::array();
    for (std::size_t at = 0; at < group.members.size(); ++at) {
      members.push_back(place_json(group.members[at].place()));
      if (!scan.is_new.empty() && scan.is_new[index][at]) new_members.push_back(at);
    }
    groups.push_back({{"kind", kind_name(group.kind)},
                      {"score", score_json(group.score)},
                      {"members", std::move(members)}});
    if (!scan.is_new.empty()) groups.back()["new_members"] = std::move(new_members);
    if (scan.is_among_tests(index)) groups.back()["tests"] = true;
  }
  Json document{{"groups", std::move(groups)},
                {"skipped", skipped_json(scan.workspace.skipped)},
                {"unchecked", unchecked_json(workspace::left_out_of(scan.workspace))},
                {"stats",
                 {{"files", scan.workspace.files.size()},
                  {"lines", scan.lines()},
                  {"functions", scan.functions()},
                  {"duplicated_lines", scan.duplicated_lines()},
                  {"known_groups", scan.known_groups}}}};
  if (display.audit) document["audit"] = audit_json(*display.audit, display.top);
  return json_text(document);
}

}  // namespace cognate::report
