#include "report/coverage.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "analysis/workspace/coverage.h"
#include "analysis/workspace/disk.h"
#include "report/skipped.h"
#include "report/terminal.h"

namespace cognate::report {
namespace {

constexpr std::size_t kMostFiles = 30;
constexpr std::size_t kMostClasses = 6;
constexpr std::size_t kMostNames = 5;

Json counts_json(const engine::Coverage& part) {
  return {{"total", part.all.total},
          {"ported", part.all.ported},
          {"public_total", part.api.total},
          {"public_ported", part.api.ported}};
}

std::string counts_text(const engine::Coverage& part) {
  return fmt::format("{} of {} public, {} of {} in all", part.api.ported, part.api.total,
                     part.all.ported, part.all.total);
}

std::string missing_text(const engine::ClassCoverage& owner, std::size_t most) {
  std::vector<std::string> names;
  for (const workspace::FunctionRef& definition :
       std::span(owner.missing).first(std::min(most, owner.missing.size())))
    names.push_back(
        fmt::format("{}:{}", printable(definition.name()), definition.place().start_line));
  if (owner.missing.size() > most)
    names.push_back(fmt::format("and {} more", owner.missing.size() - most));
  return fmt::format("  {} lacks {}\n", owner.name.empty() ? "(no class)" : printable(owner.name),
                     fmt::join(names, ", "));
}

}  // namespace

Json coverage_json(const engine::PortCoverage& coverage) {
  Json port = counts_json(coverage);
  port["files"] = Json::array();
  for (const engine::FileCoverage& file : coverage.files) {
    Json entry = {{"path", workspace::display_path(file.path)}};
    entry.update(counts_json(file));
    for (const engine::ClassCoverage& owner : file.classes) {
      Json& added = entry["classes"].emplace_back(Json{{"name", owner.name}});
      added.update(counts_json(owner));
      added["missing"] = places_json(owner.missing);
    }
    port["files"].push_back(std::move(entry));
  }
  return port;
}

std::string coverage_text(const engine::PortCoverage& coverage, const engine::PairedPorts& ports,
                          bool verbose) {
  std::string text;
  std::size_t incomplete = 0;
  for (const engine::FileCoverage& file : coverage.files) {
    if (file.all.ported == file.all.total || (++incomplete > kMostFiles && !verbose)) continue;
    text +=
        fmt::format("{}  {}\n", styled(Style::Cyan, printable(workspace::display_path(file.path))),
                    counts_text(file));
    std::size_t classes = 0;
    for (const engine::ClassCoverage& owner : file.classes) {
      if (!owner.missing.empty() && (++classes <= kMostClasses || verbose))
        text += missing_text(owner, verbose ? SIZE_MAX : kMostNames);
    }
    if (classes > kMostClasses && !verbose)
      text += fmt::format("  and {} more\n", classes - kMostClasses);
  }
  if (incomplete > kMostFiles && !verbose)
    text += fmt::format("and {}; --verbose lists them\n",
                        counted(incomplete - kMostFiles, "more file"));
  return text + (text.empty() ? "" : "\n") +
         skipped_text(workspace::left_out_of(ports.both), verbose) +
         fmt::format("{} has {:.1f}% of the public API of {}: {}. Complete: {} of {}.\n",
                     printable(workspace::display_path(ports.right)), coverage.api.percent(),
                     printable(workspace::display_path(ports.left)), counts_text(coverage),
                     coverage.files.size() - incomplete, counted(coverage.files.size(), "file"));
}

}  // namespace cognate::report
