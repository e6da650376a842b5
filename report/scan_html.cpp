#include <fmt/format.h>

#include "analysis/clones/comment_lines.h"
#include "analysis/workspace/disk.h"
#include "report/scan_json.h"

namespace cognate::report {
namespace {

#include "page.inc"  // kPageHtml, kPageCss and kPageJs, from page/

// Bounds on the code that the page carries.
constexpr std::size_t kMostMembersWithCode = 24;
constexpr std::uint32_t kMostLines = 400;
constexpr std::size_t kLongestLine = 400;

Json code_of(const clones::Fragment& member) {
  const syntax::Source& source = member.tree().source;
  const workspace::Place place = member.place();
  Json lines = Json::array();
  for (std::uint32_t line = place.start_line; line <= place.end_line && lines.size() < kMostLines;
       ++line) {
    lines.push_back(source.text(source.line(line)).substr(0, kLongestLine));
  }
  return lines;
}

// With no `<`, nothing in the data can end the element that holds it.
std::string embeddable(const Json& data) {
  std::string text;
  for (const char letter : data.dump(-1, ' ', false, Json::error_handler_t::replace)) {
    if (letter == '<') {
      text += "\\u003c";
    } else {
      text += letter;
    }
  }
  return text;
}

}  // namespace

std::string scan_html(const engine::Scan& scan, const ScanDisplay& display) {
  Json data = scan_document(scan, display);
  for (std::size_t index = 0; index < display.shown(scan); ++index) {
    const auto& members = scan.groups[index].members;
    for (std::size_t at = 0; at < std::min(members.size(), kMostMembersWithCode); ++at) {
      data["groups"][index]["members"][at]["code"] = code_of(members[at]);
    }
  }
  const std::vector<std::size_t> duplicated = scan.duplicated_lines_by_file();
  data["files"] = Json::array();
  for (std::size_t at = 0; at < duplicated.size(); ++at) {
    const workspace::File& file = *scan.workspace.files[at];
    data["files"].push_back({{"path", workspace::display_path(file.path)},
                             {"lines", clones::count_code_lines(file.tree)},
                             {"duplicated", duplicated[at]}});
    data["languages"][language_name(file.tree.language)] = language_title(file.tree.language);
  }
  return fmt::format(fmt::runtime(kPageHtml), fmt::arg("style", kPageCss),
                     fmt::arg("script", kPageJs), fmt::arg("data", embeddable(data)));
}

}  // namespace cognate::report
