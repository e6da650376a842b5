#include "analysis/workspace/coverage.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>

#include "analysis/workspace/disk.h"
#include "support/error.h"

namespace cognate::workspace {
namespace {

namespace fs = std::filesystem;

// The ports that the path lies in.
std::vector<bool> ports_around(const fs::path& path, const Settings& settings) {
  std::vector<bool> around;
  around.reserve(settings.ports.size());
  for (const fs::path& port : settings.ports) around.push_back(lies_within(path, port));
  return around;
}

[[noreturn]] void refuse(const std::string& problem, const std::vector<Skipped>& skipped) {
  std::string why = unknown_languages_in(skipped);
  if (why.empty() && !skipped.empty())
    why = fmt::format("{} is skipped ({})", display_path(skipped[0].path), skipped[0].reason);
  throw Error(why.empty() ? problem : problem + "; " + why);
}

}  // namespace

std::optional<Skipped> misread_part(const File& file) {
  const syntax::Tree& tree = file.tree;
  const auto error = std::ranges::find(tree.nodes, syntax::Kind::Error, &syntax::Node::kind);
  const auto function = std::ranges::find(tree.functions, true, &syntax::Function::has_error);
  if (error == tree.nodes.end() && function == tree.functions.end()) return std::nullopt;
  const syntax::Span span = error != tree.nodes.end() ? error->span : function->name;
  return Skipped{file.path,
                 fmt::format("read only in part: unknown or broken syntax at or after line {}",
                             tree.source.line_of(span.begin)),
                 Skipped::Cause::Partly};
}

std::vector<Skipped> left_out_of(const Workspace& workspace) {
  std::vector<Skipped> all = workspace.skipped;
  for (const FilePtr& file : workspace.files) {
    if (auto part = misread_part(*file)) all.push_back(std::move(*part));
  }
  std::ranges::stable_sort(all, {}, &Skipped::path);
  return all;
}

std::string unknown_languages_in(const std::vector<Skipped>& left_out) {
  std::map<std::string, std::size_t> counts;
  std::size_t total = 0;
  for (const Skipped& file : left_out) {
    if (file.cause != Skipped::Cause::Language) continue;
    const std::size_t colon = file.reason.find(": ");
    ++counts[colon == std::string::npos ? "unknown languages" : file.reason.substr(colon + 2)];
    ++total;
  }
  if (total == 0) return {};
  std::vector<std::pair<std::string, std::size_t>> ranked(counts.begin(), counts.end());
  std::ranges::stable_sort(ranked, std::greater(), [](const auto& each) { return each.second; });
  std::string names = ranked[0].first;
  if (ranked.size() > 2) names += ", " + ranked[1].first;
  if (ranked.size() > 1)
    names += " and " +
             (ranked.size() > 3 ? fmt::format("{} more", ranked.size() - 2) : ranked.back().first);
  return total == 1 ? fmt::format("1 file in {} was not read", names)
                    : fmt::format("{} files in {} were not read", total, names);
}

void require_ports(const std::vector<fs::path>& ports) {
  for (const fs::path& port : ports) {
    if (!fs::exists(port))
      throw Error("the setting `ports` names " + display_path(port) + ", which does not exist");
  }
}

void require_line(const File& file, std::uint32_t line) {
  const std::uint32_t lines = file.tree.source.line_count();
  if (line > lines)
    throw Error(
        fmt::format("{} has no line {}; it ends at line {}", display_path(file.path), line, lines));
}

void require_source(const Workspace& workspace, const Settings& settings) {
  const auto has_source = [&](const auto& holds) {
    return std::ranges::any_of(workspace.files, holds, &File::path);
  };
  for (const fs::path& port : settings.ports) {
    const auto holds = [&](const fs::path& path) { return lies_within(path, port); };
    if (has_source(holds)) continue;
    std::vector<Skipped> skipped;
    std::ranges::copy_if(workspace.skipped, std::back_inserter(skipped), holds, &Skipped::path);
    refuse("the setting `ports` names " + display_path(port) + ", where no source file was read",
           skipped);
  }
  const auto is_own = [&](const fs::path& path) {
    return lies_within(path, settings.root) ||
           std::ranges::count(ports_around(path, settings), true) == 0;
  };
  if (!has_source(is_own))
    refuse("no source file was read, so nothing was checked", workspace.skipped);
}

Workspace sample(Listing listing, const Settings& settings, const Context& context) {
  Workspace workspace{.skipped = std::move(listing.skipped)};
  std::set<std::vector<bool>> sampled;
  for (const Entry& entry : listing.entries) {
    std::vector<bool> place = ports_around(entry.path, settings);
    if (sampled.contains(place)) continue;
    Loaded loaded = load_entry(entry, context);
    if (std::holds_alternative<FilePtr>(loaded)) sampled.insert(std::move(place));
    workspace.add(std::move(loaded));
  }
  return workspace;
}

}  // namespace cognate::workspace
