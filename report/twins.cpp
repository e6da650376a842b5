#include "report/twins.h"

#include <fmt/format.h>
#include "analysis/workspace/coverage.h"
#include "analysis/workspace/disk.h"
#include "report/coverage.h"
#include "report/differences.h"
#include "report/json.h"
#include "report/place.h"
#include "report/side_by_side.h"
#include "report/skipped.h"
#include "report/terminal.h"

namespace cognate::report {
namespace {

std::string unpaired_text(const std::vector<workspace::FunctionRef>& functions,
                          const std::string& root) {
  if (functions.empty()) return "";
  std::string text = styled(Style::Bold, "Only in " + root) + "\n";
  for (const workspace::FunctionRef& function : functions)
    text += "  " + describe(function.place()) + "\n";
  return text + "\n";
}

Json weights_json(const std::vector<clones::WeightedLine>& lines) {
  Json list = Json::array();
  for (const auto [line, weight] : lines)
    list.push_back({{"line", line}, {"weight", score_json(weight)}});
  return list;
}

}  // namespace

std::string ports_json(const engine::PairedPorts& ports, const engine::PortCoverage* coverage) {
  Json pairs = Json::array();
  for (const clones::TwinPair& pair : ports.pairs) {
    pairs.push_back({{"left", place_json(pair.left.place())},
                     {"right", place_json(pair.right.place())},
                     {"score", score_json(pair.score)},
                     {"differences", differences_json(pair.left, pair.right)}});
  }
  Json document = {{"pairs", std::move(pairs)},
                   {"only_left", places_json(ports.only_left)},
                   {"only_right", places_json(ports.only_right)},
                   {"skipped", skipped_json(ports.both.skipped)},
                   {"unchecked", unchecked_json(workspace::left_out_of(ports.both))}};
  if (coverage != nullptr) document["coverage"] = coverage_json(*coverage);
  return json_text(document);
}

std::string ports_text(const engine::PairedPorts& ports, bool verbose) {
  std::string text;
  for (const clones::TwinPair& pair : ports.pairs) {
    text += fmt::format("{:.2f}  {}\n      {}\n{}\n", pair.score, describe(pair.left.place()),
                        describe(pair.right.place()), differences_text(pair.left, pair.right));
  }
  const std::string left = printable(workspace::display_path(ports.left));
  const std::string right = printable(workspace::display_path(ports.right));
  return text + unpaired_text(ports.only_left, left) + unpaired_text(ports.only_right, right) +
         skipped_text(workspace::left_out_of(ports.both), verbose) +
         fmt::format("{}; {} only in {} and {} only in {}.\n", counted(ports.pairs.size(), "pair"),
                     counted(ports.only_left.size(), "definition"), left, ports.only_right.size(),
                     right);
}

std::string similar_json(const engine::SimilarFunctions& similar) {
  Json list = Json::array();
  for (const auto& [function, score] : similar.matches) {
    list.push_back({{"place", place_json(function.place())}, {"score", score_json(score)}});
  }
  return json_text({{"matches", std::move(list)}, {"unchecked", unchecked_json(similar.left_out)}});
}

std::string similar_text(const engine::SimilarFunctions& similar) {
  std::string text;
  for (const auto& [function, score] : similar.matches)
    text += fmt::format("{:.2f}  {}\n", score, describe(function.place()));
  return similar.matches.empty() ? "No similar functions.\n" : text;
}

std::string comparison_json(const engine::ComparedFunctions& comparison) {
  return json_text({{"score", score_json(comparison.score)},
                    {"clone", comparison.kind.has_value()},
                    {"kind", comparison.kind ? Json(kind_name(*comparison.kind)) : Json()},
                    {"differences", differences_json(comparison.left, comparison.right)},
                    {"left", place_json(comparison.left.place())},
                    {"right", place_json(comparison.right.place())},
                    {"left_weights", weights_json(comparison.left_lines)},
                    {"right_weights", weights_json(comparison.right_lines)},
                    {"unchecked", unchecked_json(comparison.misread)}});
}

std::string comparison_text(const engine::ComparedFunctions& comparison) {
  const std::string verdict =
      comparison.kind ? fmt::format("Clones: {}", kind_name(*comparison.kind)) : "Not clones";
  return fmt::format("{}\n{} (score {:.2f})\n{}",
                     side_by_side(comparison.left, comparison.right, comparison),
                     styled(Style::Bold, verdict), comparison.score,
                     comparison.kind ? differences_text(comparison.left, comparison.right) : "");
}

}  // namespace cognate::report
