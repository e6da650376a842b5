#include "report/patches.h"

#include <fmt/format.h>

#include "analysis/workspace/coverage.h"
#include "analysis/workspace/disk.h"
#include "report/json.h"
#include "report/terminal.h"
#include "support/text.h"

namespace cognate::report {

std::string patches_json(const workspace::File& file, const std::vector<repair::Patch>& patches,
                         std::optional<std::size_t> applied) {
  std::vector<workspace::Skipped> unchecked;
  if (auto part = workspace::misread_part(file)) unchecked.push_back(std::move(*part));
  Json list = Json::array();
  for (const repair::Patch& patch : patches) {
    list.push_back({{"path", workspace::display_path(file.path)},
                    {"start_line", patch.start_line},
                    {"end_line", patch.end_line},
                    {"replacement", patch.replacement},
                    {"score", score_json(patch.score)},
                    {"tests", patch.tested ? "passed" : "not-run"},
                    {"compiled", patch.checked == repair::Checked::Compiled}});
  }
  return json_text({{"patches", std::move(list)},
                    {"applied", applied ? Json(*applied) : Json()},
                    {"unchecked", unchecked_json(unchecked)}});
}

std::string patches_text(const workspace::File& file, const std::vector<repair::Patch>& patches,
                         std::optional<std::size_t> applied) {
  const syntax::Source& source = file.tree.source;
  const std::string path = printable(workspace::display_path(file.path));
  std::string text;
  std::size_t rank = 0;
  for (const repair::Patch& patch : patches) {
    text += fmt::format(
        "{}  {}\n", styled(Style::Bold, fmt::format("{}. {}:{}", ++rank, path, patch.start_line)),
        styled(Style::Dim, fmt::format("{:.2f}, {}", patch.score, patch.status())));
    const auto show = [&](std::string_view lines, char sign, Style style) {
      for (const std::string_view line : split(lines, "\r\n"))
        text += styled(style, fmt::format("  {} {}", sign, printable(line))) + "\n";
    };
    if (patch.end_line < patch.start_line)
      show(source.text(source.line(patch.end_line)), ' ', Style::Dim);
    show(source.text(patch.edit_in(source).span), '-', Style::Red);
    show(patch.replacement, '+', Style::Green);
  }
  if (patches.empty()) return "No patches.\n";
  return applied ? text + fmt::format("\nApplied patch {} to {}.\n", *applied, path) : text;
}

}  // namespace cognate::report
