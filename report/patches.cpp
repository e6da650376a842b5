#include "report/patches.h"

#include <fmt/format.h>

#include "analysis/workspace/coverage.h"
#include "analysis/workspace/disk.h"
#include "report/json.h"
#include "report/terminal.h"
#include "support/text.h"

namespace cognate::report {
namespace {

Json list_json(const std::vector<repair::Patch>& patches) {
  Json list = Json::array();
  for (const repair::Patch& patch : patches) {
    list.push_back({{"path", workspace::display_path(patch.file->path)},
                    {"start_line", patch.start_line},
                    {"end_line", patch.end_line},
                    {"replacement", patch.replacement},
                    {"score", score_json(patch.score)},
                    {"tests", patch.tested ? "passed" : "not-run"},
                    {"compiled", patch.checked == repair::Checked::Compiled},
                    {"checked", patch.passed_check},
                    {"summary", patch.summary}});
  }
  return list;
}

std::string path_of(const std::filesystem::path& path) {
  return printable(workspace::display_path(path));
}

// Only the lines that differ, since a patch may change two that lie far apart.
std::string patch_text(const repair::Patch& patch, const std::string& mark) {
  const syntax::Source& source = patch.file->tree.source;
  std::string text = fmt::format(
      "{}  {}\n",
      styled(Style::Bold,
             fmt::format("{} {}:{}", mark, path_of(patch.file->path), patch.start_line)),
      styled(Style::Dim, fmt::format("{:.2f}, {}{}{}", patch.score, patch.status(),
                                     patch.summary.empty() ? "" : ". ", printable(patch.summary))));
  const auto show = [&](const syntax::Source& of, std::uint32_t first, std::uint32_t end, char sign,
                        Style style) {
    for (std::uint32_t line = first + 1; line <= end; ++line)
      text += styled(style, fmt::format("  {} {}", sign, printable(of.text(of.line(line))))) + "\n";
  };
  const syntax::Source patched(patch.applied_to(source));
  std::string_view gap;
  for (const Hunk& hunk : repair::line_hunks(source, patched)) {
    text += std::exchange(gap, "  ...\n");
    if (hunk.old_begin == hunk.old_end && hunk.old_begin > 0)
      show(source, hunk.old_begin - 1, hunk.old_begin, ' ', Style::Dim);
    show(source, hunk.old_begin, hunk.old_end, '-', Style::Red);
    show(patched, hunk.new_begin, hunk.new_end, '+', Style::Green);
  }
  return text;
}

}  // namespace

std::string patches_json(const engine::RepairResults& results, std::optional<std::size_t> applied) {
  std::vector<workspace::Skipped> unchecked;
  if (auto part = results.file ? workspace::misread_part(*results.file) : std::nullopt)
    unchecked.push_back(std::move(*part));
  Json errors = Json::array();
  for (const auto& [path, line, message] : results.errors)
    errors.push_back(
        {{"path", workspace::display_path(path)}, {"line", line}, {"message", message}});
  return json_text({{"patches", list_json(results.patches)},
                    {"untested", list_json(results.untested)},
                    {"errors", std::move(errors)},
                    {"applied", applied ? Json(*applied) : Json()},
                    {"unchecked", unchecked_json(unchecked)}});
}

std::string patches_text(const engine::RepairResults& results, std::optional<std::size_t> applied) {
  std::string text;
  for (const auto& [path, line, message] : results.errors) {
    text += fmt::format("{}:{}: {}{}\n", path_of(path), line,
                        styled(Style::Red, message.starts_with("error") ? "" : "error: "),
                        printable(message));
  }
  if (!text.empty()) text += "\n";
  std::size_t rank = 0;
  for (const repair::Patch& patch : results.patches)
    text += patch_text(patch, fmt::format("{}.", ++rank));
  if (results.patches.empty()) text += "No good patch.\n";
  if (!results.untested.empty()) text += "\nThe best that there was no time to test:\n";
  for (const repair::Patch& patch : results.untested) text += patch_text(patch, "-");
  if (applied)
    text += fmt::format("\nApplied patch {} to {}.\n", *applied,
                        path_of(results.patches[*applied - 1].file->path));
  return text;
}

}  // namespace cognate::report
