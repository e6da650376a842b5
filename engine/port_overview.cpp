#include "engine/port_overview.h"

#include <tbb/parallel_for_each.h>

#include <algorithm>
#include <map>

#include "analysis/twins/port_map.h"
#include "analysis/workspace/disk.h"
#include "analysis/workspace/visibility.h"
#include "engine/drift.h"
#include "engine/port.h"

namespace cognate::engine {
namespace {

namespace fs = std::filesystem;
using syntax::Language;
using workspace::Files;

// A few stray twins, as in a code generator, must not widen a port to the whole project.
constexpr double kShareWithinPort = 0.9;
// Of the functions of the smaller side, which makes it a port.
constexpr double kLeastShareOfTwins = 0.1;

// With fewer twins, a small folder does not stand for its language.
constexpr std::size_t kLeastTwinsInFolder = 20;

// The deepest that holds nearly all of the files.
fs::path folder_of_most(const Files& files) {
  std::map<fs::path, std::size_t> counts;
  for (const workspace::FilePtr& file : files) {
    for (fs::path folder = file->path; folder.has_relative_path();)
      ++counts[folder = folder.parent_path()];
  }
  fs::path deepest;
  for (const auto& [folder, count] : counts) {
    if (static_cast<double>(count) >= kShareWithinPort * static_cast<double>(files.size()))
      deepest = folder;
  }
  return deepest;
}

Files in_language(Language language, Files files) {
  std::erase_if(files,
                [&](const workspace::FilePtr& file) { return file->tree.language != language; });
  return files;
}

Files port_in(const fs::path& folder, Language language, const Files& all) {
  Files files = in_language(language, all);
  std::erase_if(files, [&](const workspace::FilePtr& file) {
    return !workspace::lies_within(file->path, folder) ||
           workspace::is_test_or_example(file->path.lexically_relative(folder));
  });
  return files;
}

bool are_ports(std::size_t twins, const Files& left, const Files& right) {
  const std::size_t smaller =
      std::min(workspace::functions_in(left).size(), workspace::functions_in(right).size());
  return static_cast<double>(twins) >= kLeastShareOfTwins * static_cast<double>(smaller);
}

// For each two languages, the file of the first's member in each group that has both.
using TwinFiles = std::map<std::pair<Language, Language>, Files>;

TwinFiles twin_files(const Scan& found, const fs::path& root) {
  TwinFiles files;
  for (const clones::CloneGroup& group : found.all_twins()) {
    std::map<Language, workspace::FilePtr> members;
    for (const clones::Fragment& member : group.members) {
      if (!workspace::is_test_or_example(member.file->path.lexically_relative(root)))
        members.emplace(member.tree().language, member.file);
    }
    for (const auto& [language, file] : members) {
      for (const auto& other : members) files[{language, other.first}].push_back(file);
    }
  }
  return files;
}

void pair_up(LanguagePorts& ports, std::size_t twins, const Files& files,
             const clones::Pairings& pairings, const Context& context) {
  PairedPorts& paired = ports.paired;
  const Files left = port_in(paired.left, ports.left_language, files);
  const Files right = port_in(paired.right, ports.right_language, files);
  if (!are_ports(twins, left, right)) return;
  if (twins < kLeastTwinsInFolder && !are_ports(twins, in_language(ports.left_language, files),
                                                in_language(ports.right_language, files)))
    return;
  paired = {pair_definitions(left, right, context), paired.left, paired.right};
  pairings.apply(paired);
  ports.left_in_right = coverage_of(paired, {});
  PairedPorts back{{paired.pairs, paired.only_right, paired.only_left}, paired.right, paired.left};
  for (clones::TwinPair& pair : back.pairs) std::swap(pair.left, pair.right);
  ports.right_in_left = coverage_of(back, {});
}

std::vector<LanguagePorts> ports_in(const Scan& found, const workspace::Settings& settings,
                                    const Context& context) {
  const TwinFiles twins = twin_files(found, settings.root);
  std::vector<LanguagePorts> ports;
  for (const auto& [languages, files] : twins) {
    const auto [left, right] = languages;
    if (left < right && !syntax::same_family(left, right))
      ports.push_back(
          {left, right, {{}, folder_of_most(files), folder_of_most(twins.at({right, left}))}});
  }
  const clones::Pairings pairings(settings, found.workspace.files);
  Context quiet = context;
  quiet.on_progress = {};
  tbb::parallel_for_each(ports, [&](LanguagePorts& each) {
    pair_up(each, twins.at({each.left_language, each.right_language}).size(), found.workspace.files,
            pairings, quiet);
  });
  std::erase_if(ports, [](const LanguagePorts& each) { return each.paired.pairs.empty(); });
  return ports;
}

}  // namespace

PortOverview port_overview(const ScanRequest& request, const Scan& found, const Context& context) {
  const workspace::Settings& settings = request.project.settings;
  PortOverview overview{.ports = ports_in(found, settings, context),
                        .intended = drift::Intended(settings.baseline)};
  if (request.change && !found.workspace.files.empty()) {
    const DriftReport report = drift_since(*request.change, {}, request.project, context);
    for (const drift::Drift& drift : report.found) {
      for (const drift::Stale& stale : drift.stale) {
        const port::Ported ported = ported_alone(drift, stale, report.files);
        overview.unported.push_back(
            {drift.after,
             stale.function,
             false,
             ported.reason,
             ported.all_edits(),
             {drift.after.tree().source.line_of(drift.place.begin), stale.line()}});
      }
    }
  }
  for (const drift::Note& debt : drift::Debts(settings.baseline).unpaid(found.workspace.files))
    overview.unported.push_back({debt.changed, debt.others.front(), true, debt.reason});
  return overview;
}

std::vector<CoverageInLanguage> coverage_of(const Buffer& buffer, const Snapshot& snapshot,
                                            const Context& context) {
  const workspace::FilePtr file = buffer.file();
  const Root* root = snapshot.index->root_of(file->path, buffer.source().text(), buffer.dialect());
  if (root == nullptr) return {};
  std::map<Language, Files> ports;
  for (const workspace::FilePtr& port : snapshot.index->twins->ports().ports_of(*file))
    ports[port->tree.language].push_back(snapshot.present(port));
  std::vector<CoverageInLanguage> result;
  for (const auto& [language, files] : ports) {
    PairedPorts paired{pair_definitions({file}, files, context), file->path};
    root->pairings.apply(paired);
    const PortCoverage coverage = coverage_of(paired, {});
    CoverageInLanguage& each = result.emplace_back(language, coverage.all);
    for (const FileCoverage& only : coverage.files) {
      for (const ClassCoverage& owner : only.classes)
        std::ranges::copy(owner.missing, std::back_inserter(each.missing));
    }
    std::ranges::sort(each.missing, {},
                      [](const workspace::FunctionRef& one) { return one.node().span.begin; });
  }
  return result;
}

}  // namespace cognate::engine
