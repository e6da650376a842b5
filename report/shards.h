// A shard that was written, and a scan of shards.
#pragma once

#include <string>

#include "engine/shard_scan.h"
#include "engine/shards.h"

namespace cognate::report {

std::string shard_text(const engine::WrittenShard& written);
std::string shard_json(const engine::WrittenShard& written);

// Both show the first `top` groups.
std::string shard_scan_text(const engine::ShardScan& scan, std::size_t top, bool verbose);
std::string shard_scan_json(const engine::ShardScan& scan, std::size_t top);

}  // namespace cognate::report
