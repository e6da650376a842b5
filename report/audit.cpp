#include "report/audit.h"

#include <fmt/format.h>

#include <span>

#include "analysis/workspace/coverage.h"
#include "report/annotations.h"
#include "report/place.h"
#include "report/skipped.h"
#include "report/terminal.h"
#include "support/hash.h"

namespace cognate::report {
namespace {

std::span<const drift::Finding> best(const std::vector<drift::Finding>& findings, std::size_t top) {
  return std::span(findings).first(std::min(top, findings.size()));
}

workspace::Place at_line(const workspace::FunctionRef& function, std::uint32_t line) {
  workspace::Place place = function.place();
  place.start_line = place.end_line = line;
  return place;
}

std::string code_or_gap(const std::string& code) { return code.empty() ? "(no such check)" : code; }

std::string heading(const drift::Finding& finding) {
  const std::string_view kind = drift::kind_name(finding.first().kind);
  return fmt::format("{}: {} against {}", kind, counted(finding.allies + 1, "port"),
                     finding.against.size());
}

}  // namespace

std::string audit_text(const engine::Scan& scan, const ScanDisplay& display) {
  std::string text;
  for (const drift::Finding& finding : best(*display.audit, display.top)) {
    text += fmt::format("{}\n  {}\n      {}\n", styled(Style::Bold, heading(finding)),
                        describe(at_line(finding.suspect, finding.first().left_line)),
                        styled(Style::Yellow, printable(code_or_gap(finding.first().left_code))));
    for (const auto& [twin, difference] : finding.against) {
      text += fmt::format("  {}\n      {}\n", describe(at_line(twin, difference.right_line)),
                          printable(code_or_gap(difference.right_code)));
    }
    if (finding.began)
      text += fmt::format("  since {:.10}, which changed one side: {}\n", finding.began->id,
                          printable(finding.began->summary));
    text += "\n";
  }
  return text + skipped_text(workspace::left_out_of(scan.workspace), display.verbose) +
         fmt::format("{} between twins.\n", counted(display.audit->size(), "difference"));
}

Json audit_json(const std::vector<drift::Finding>& findings, std::size_t top) {
  Json list = Json::array();
  for (const drift::Finding& finding : best(findings, top)) {
    Json against = Json::array();
    for (const auto& [twin, difference] : finding.against) {
      against.push_back({{"place", place_json(twin.place())},
                         {"line", difference.right_line},
                         {"code", difference.right_code},
                         {"message", difference.message()}});
    }
    list.push_back({{"kind", drift::kind_name(finding.first().kind)},
                    {"score", score_json(finding.score)},
                    {"place", place_json(finding.suspect.place())},
                    {"line", finding.first().left_line},
                    {"code", finding.first().left_code},
                    {"against", std::move(against)},
                    {"began", finding.began ? Json{{"id", finding.began->id},
                                                   {"subject", finding.began->summary}}
                                            : Json()}});
  }
  return list;
}

Annotations audit_annotations(const engine::Scan& scan, const ScanDisplay& display) {
  std::vector<Annotation> results;
  for (const drift::Finding& finding : best(*display.audit, display.top)) {
    Annotation& result =
        results.emplace_back(Annotation{"audit", finding.first().message() + " in",
                                        at_line(finding.suspect, finding.first().left_line)});
    result.fingerprint =
        hash_combine(finding.suspect.tree().fingerprint(finding.suspect.function().node),
                     hash_text(finding.first().message()));
    for (const auto& [twin, difference] : finding.against)
      result.related.push_back(at_line(twin, difference.right_line));
  }
  return {{{"audit", "Twins differ in meaning", "note", "Check which of them is right."}},
          std::move(results),
          workspace::left_out_of(scan.workspace)};
}

}  // namespace cognate::report
