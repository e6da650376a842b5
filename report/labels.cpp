#include "report/labels.h"

#include <fmt/format.h>
#include "report/json.h"
#include "report/place.h"
#include "report/terminal.h"
#include "support/text.h"

namespace cognate::report {

std::string labels_json(const engine::Programs& programs) {
  Json results = Json::array();
  for (const engine::Program& program : programs.all) {
    Json labels = Json::array();
    for (const auto& [name, probability] : program.found.labels) {
      labels.push_back({{"label", name}, {"probability", score_json(probability)}});
    }
    results.push_back({{"target", place_json(program.place())},
                       {"labels", std::move(labels)},
                       {"lines", program.found.lines}});
  }
  return json_text(
      {{"results", std::move(results)}, {"unchecked", unchecked_json(programs.left_out)}});
}

std::string labels_text(const engine::Programs& programs) {
  std::string text;
  for (const engine::Program& program : programs.all) {
    if (program.found.labels.empty()) continue;
    text += trim(describe(program.place()));
    std::string_view separator = ": ";
    for (const auto& [name, probability] : program.found.labels) {
      text += fmt::format("{}{} ({:.0f}%)", std::exchange(separator, ", "),
                          styled(Style::Bold, printable(name)), 100 * probability);
    }
    text += "\n";
    const syntax::Source& source = program.file->tree.source;
    for (const std::uint32_t line : program.found.lines) {
      constexpr std::size_t kMaxLineBytes = 160;
      text += fmt::format("{}  {}\n", styled(Style::Dim, fmt::format("{:>7}", line)),
                          printable(trim(source.text(source.line(line))).substr(0, kMaxLineBytes)));
    }
  }
  return text.empty() ? "No algorithm recognised.\n" : text;
}

}  // namespace cognate::report
