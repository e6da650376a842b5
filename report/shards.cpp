#include "report/shards.h"

#include <fmt/format.h>

#include "analysis/workspace/disk.h"
#include "report/group.h"
#include "report/skipped.h"
#include "report/terminal.h"

namespace cognate::report {
namespace {

using shards::Manifest;

Json counts_json(const Manifest& manifest) {
  return {{"files", manifest.files}, {"lines", manifest.lines}, {"functions", manifest.functions}};
}

std::string counts_text(const Manifest& manifest) {
  return fmt::format("{}, {} and {}", counted(manifest.files, "file"),
                     counted(manifest.lines, "line"), counted(manifest.functions, "function"));
}

Json manifest_json(const Manifest& manifest) {
  return {{"repository", manifest.repository},
          {"commit", manifest.commit},
          {"stats", counts_json(manifest)}};
}

Manifest total_of(const engine::ShardScan& scan) {
  Manifest total;
  for (const Manifest& each : scan.repositories) {
    total.files += each.files;
    total.lines += each.lines;
    total.functions += each.functions;
  }
  return total;
}

std::span<const clones::ListedGroup> shown(const engine::ShardScan& scan, std::size_t top) {
  return std::span(scan.groups).first(std::min(top, scan.groups.size()));
}

}  // namespace

std::string shard_text(const engine::WrittenShard& written) {
  const shards::Shard& shard = written.shard;
  return skipped_text(shard.unchecked(), false) +
         printable(fmt::format("{} {} {}: {}.", workspace::display_path(shard.blocks().path()),
                               written.was_current ? "already holds" : "now holds",
                               workspace::display_path(shard.path_of("")),
                               counts_text(shard.manifest()))) +
         "\n";
}

std::string shard_json(const engine::WrittenShard& written) {
  Json json = manifest_json(written.shard.manifest());
  json.update({{"shard", workspace::display_path(written.shard.blocks().path())},
               {"written", !written.was_current},
               {"unchecked", unchecked_json(written.shard.unchecked())}});
  return json_text(json);
}

std::string shard_scan_text(const engine::ShardScan& scan, std::size_t top, bool verbose) {
  const auto is_of_twins = [](const clones::ListedGroup& group) {
    return group.kind == clones::CloneKind::CrossLanguage;
  };
  std::string text;
  for (const bool twins : {false, true}) {
    for (const clones::ListedGroup& group : shown(scan, top)) {
      if (is_of_twins(group) == twins) text += group_text(group, verbose);
    }
  }
  const std::size_t twins = std::ranges::count_if(scan.groups, is_of_twins);
  return text + skipped_text(scan.unchecked, verbose) +
         fmt::format("{} of copies and {} of twins in {}: {}.\n",
                     counted(scan.groups.size() - twins, "group"), counted(twins, "group"),
                     counted(scan.repositories.size(), "shard"), counts_text(total_of(scan)));
}

std::string shard_scan_json(const engine::ShardScan& scan, std::size_t top) {
  Json repositories = Json::array();
  for (const Manifest& manifest : scan.repositories)
    repositories.push_back(manifest_json(manifest));
  Json document{{"groups", Json::array()},
                {"repositories", std::move(repositories)},
                {"unchecked", unchecked_json(scan.unchecked)},
                {"stats", counts_json(total_of(scan))}};
  for (const clones::ListedGroup& group : shown(scan, top))
    document["groups"].push_back(group_json(group));
  return json_text(document);
}

}  // namespace cognate::report
