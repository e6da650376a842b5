#include "report/drift.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "analysis/port/porting.h"
#include "report/json.h"
#include "report/place.h"
#include "report/sarif.h"
#include "report/skipped.h"
#include "report/terminal.h"
#include "support/hash.h"
#include "support/text.h"

namespace cognate::report {
namespace {

constexpr std::size_t kMostLines = 8;
constexpr std::size_t kMostStale = 12;
constexpr std::size_t kMostReparsedBytes = 4'000'000;  // each suggestion parses its file again
constexpr std::size_t kLongestLine = 160;

std::set<std::uint32_t> lines_of(const syntax::Source& source,
                                 const std::vector<syntax::Span>& spans) {
  std::set<std::uint32_t> lines;
  for (const syntax::Span span : spans) {
    for (std::uint32_t line = source.line_of(span.begin); line <= source.last_line_of(span); ++line)
      lines.insert(line);
  }
  return lines;
}

std::string code(std::string_view line) { return printable(trim(line).substr(0, kLongestLine)); }

std::string change_text(char sign, Style style, const syntax::Source& source,
                        const std::vector<syntax::Span>& spans) {
  const std::set<std::uint32_t> lines = lines_of(source, spans);
  std::string text;
  std::size_t shown = 0;
  for (const std::uint32_t line : lines) {
    if (shown++ == kMostLines)
      return text + fmt::format("    {} and {} more\n", sign, lines.size() - kMostLines);
    text += "    " +
            styled(style, fmt::format("{} {}", sign, code(source.text(source.line(line))))) + "\n";
  }
  return text;
}

// The stale twin's lines that the same change would write, if it maps cleanly.
std::string suggestion_text(const drift::Drift& drift, const drift::Stale& stale) {
  const auto edit = drift::port_change(drift, stale);
  if (!edit) return {};
  const syntax::Source& source = stale.function.tree().source;
  const syntax::Span lines{source.line(source.line_of(edit->span.begin)).begin,
                           source.line(source.line_of(edit->span.end)).end};
  const std::string edited = fmt::format("{}{}{}", source.text({lines.begin, edit->span.begin}),
                                         edit->text, source.text({edit->span.end, lines.end}));
  const std::vector<std::string_view> old_lines = split(source.text(lines), "\r\n");
  std::string text;
  std::size_t shown = 0;
  for (const std::string_view line : split(edited, "\r\n")) {
    if (std::ranges::count(old_lines, line) == 0 && shown++ < kMostLines)
      text += "    " + styled(Style::Dim, "> " + code(line)) + "\n";
  }
  return text;
}

workspace::Place narrowed(const workspace::FunctionRef& function, syntax::Span span) {
  workspace::Place place = function.place();
  place.start_line = function.tree().source.line_of(span.begin);
  place.end_line = function.tree().source.last_line_of(span);
  return place;
}

}  // namespace

std::string drift_text(const engine::DriftReport& report, bool verbose) {
  const std::vector<drift::Drift>& found = report.found;
  const std::size_t most_stale = verbose ? SIZE_MAX : kMostStale;
  std::string text;
  std::size_t left_behind = 0;
  std::size_t reparsed = 0;
  for (const drift::Drift& drift : found) {
    text +=
        fmt::format("{} changed\n{}{}  but not in\n", describe(narrowed(drift.after, drift.place)),
                    change_text('-', Style::Red, drift.before.tree().source, drift.removed),
                    change_text('+', Style::Green, drift.after.tree().source, drift.added));
    for (const drift::Stale& stale :
         std::span(drift.stale).first(std::min(most_stale, drift.stale.size()))) {
      const syntax::Source& source = stale.function.tree().source;
      text += fmt::format("  {}\n      {}\n", describe(narrowed(stale.function, stale.matching)),
                          code(source.text(source.line(stale.line()))));
      if (reparsed > kMostReparsedBytes) continue;
      reparsed += source.text().size();
      text += suggestion_text(drift, stale);
    }
    if (drift.stale.size() > most_stale)
      text += fmt::format("  and {} more\n", drift.stale.size() - kMostStale);
    text += "\n";
    left_behind += drift.stale.size();
  }
  text += skipped_text(unchecked_among(report.left_out), verbose);
  if (found.empty())
    return text +
           (report.unread_changes.empty() ? "No drift.\n" : "Not every change could be judged.\n");
  return text + fmt::format("{} left {} behind. If that is intended, run again with --accept.\n",
                            counted(found.size(), "changed function"),
                            counted(left_behind, "twin"));
}

std::string drift_json(const engine::DriftReport& report) {
  Json list = Json::array();
  for (const drift::Drift& drift : report.found) {
    Json stale_places = Json::array();
    Json matching_lines = Json::array();
    for (const drift::Stale& stale : drift.stale) {
      stale_places.push_back(place_json(stale.function.place()));
      matching_lines.push_back(stale.line());
    }
    list.push_back(
        {{"changed", place_json(drift.after.place())},
         {"stale", std::move(stale_places)},
         {"changed_lines", lines_of(drift.after.tree().source,
                                    drift.added.empty() ? std::vector{drift.place} : drift.added)},
         {"matching_lines", std::move(matching_lines)}});
  }
  return json_text({{"drift", std::move(list)}, {"unchecked", unchecked_json(report.left_out)}});
}

std::string drift_sarif(const engine::DriftReport& report) {
  std::vector<SarifResult> results;
  for (const drift::Drift& drift : report.found) {
    const auto fingerprint = [](const workspace::FunctionRef& function) {
      return function.tree().fingerprint(function.function().node);
    };
    SarifResult& result = results.emplace_back(
        SarifResult{"drift", "Changed here, but not in", narrowed(drift.after, drift.place)});
    result.fingerprint = hash_combine(fingerprint(drift.before), fingerprint(drift.after));
    for (const drift::Stale& stale : drift.stale)
      result.related.push_back(narrowed(stale.function, stale.matching));
  }
  return sarif_text({{"drift", "A change reached one function, but not its twins", "warning"}},
                    results, report.left_out);
}

}  // namespace cognate::report
