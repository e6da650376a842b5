// `cognate scan --shards`: the whole scan, or one of its steps for a cluster's driver.
#pragma once

#include <filesystem>
#include <optional>
#include <string>

#include "cli/options.h"
#include "report/scan.h"

namespace cognate::cli {

struct ShardScanOptions {
  std::optional<std::filesystem::path> folder;
  std::optional<std::filesystem::path> work;
  bool list_steps = false;
  std::optional<std::string> step;
};

// After the options of `scan` that do not go with them.
void add_shard_scan_options(CLI::App& app, ShardScanOptions& options);

int scan_shards(const ShardScanOptions& options, const engine::ScanRequest& usual,
                const report::ScanDisplay& display, const SharedOptions& shared,
                const Session& session);

}  // namespace cognate::cli
