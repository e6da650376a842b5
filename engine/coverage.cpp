#include "engine/coverage.h"

#include <algorithm>
#include <map>
#include <set>

#include "analysis/workspace/disk.h"
#include "analysis/workspace/visibility.h"
#include "support/text.h"

namespace cognate::engine {
namespace {

using workspace::FunctionRef;

template <typename Part>
void most_missing_first(std::vector<Part>& parts) {
  std::ranges::stable_sort(parts, std::greater(), [](const Coverage& part) {
    return std::pair(part.api.total - part.api.ported, part.all.total - part.all.ported);
  });
}

bool passes(const FunctionRef& definition, const CoverageFilter& filter) {
  const std::string place = lower_case(workspace::display_path(definition.file->path) + "#" +
                                       std::string(definition.owner()));
  return definition.kind() != workspace::DefinitionKind::Test &&
         definition.function().parent == syntax::kNone &&
         (filter.texts.empty() || std::ranges::any_of(filter.texts, [&](const std::string& text) {
            return contains(place, lower_case(text));
          }));
}

}  // namespace

PortCoverage coverage_of(const PairedPorts& ports, const CoverageFilter& filter) {
  PortCoverage port;
  std::map<std::filesystem::path, std::pair<Coverage, std::map<std::string, ClassCoverage>>> files;
  std::set<std::pair<std::filesystem::path, std::uint32_t>> counted;
  const auto count = [&](const FunctionRef& definition, bool is_ported) {
    const bool is_public = workspace::is_public(definition);
    const std::filesystem::path within =
        definition.file->path.lexically_relative(workspace::normal_path(ports.left));
    if (!passes(definition, filter) || workspace::is_test_or_example(within) ||
        (filter.only_public && !is_public) ||
        !counted.emplace(definition.file->path, definition.node().span.begin).second)
      return;
    auto& [file, classes] = files[definition.file->path];
    ClassCoverage& owner = classes[std::string(definition.owner())];
    if (!is_ported) owner.missing.push_back(definition);
    for (Coverage* part : std::initializer_list<Coverage*>{&port, &file, &owner}) {
      for (Tally* tally : {&part->all, &part->api}) {
        if (tally == &part->api && !is_public) continue;
        ++tally->total;
        tally->ported += is_ported ? 1 : 0;
      }
    }
  };
  for (const clones::TwinPair& pair : ports.pairs) count(pair.left, true);
  for (const FunctionRef& definition : ports.only_left) count(definition, false);

  for (auto& [path, parts] : files) {
    FileCoverage& file = port.files.emplace_back(FileCoverage{parts.first, path});
    for (auto& [name, owner] : parts.second) {
      owner.name = name;
      std::ranges::stable_sort(owner.missing, std::greater(), [](const FunctionRef& each) {
        return std::pair(workspace::is_public(each), each.node().size);
      });
      file.classes.push_back(std::move(owner));
    }
    most_missing_first(file.classes);
  }
  most_missing_first(port.files);
  return port;
}

}  // namespace cognate::engine
