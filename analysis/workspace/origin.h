// Where a file in a shard came from. Such a file is not on the disk, so its path spells its origin,
// below a folder that cannot exist.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

namespace cognate::workspace {

struct Origin {
  std::string repository;  // such as "acme/billing"
  std::string commit;
  std::string path;  // from its top; empty for the whole repository

  std::filesystem::path as_path() const;
  // Such as "acme/billing@0123456789ab:src/tax.go".
  std::string text() const;
};

// Nothing for a path on the disk.
std::optional<Origin> origin_of(const std::filesystem::path& path);

// Whether it can be a repository's name, and so also a path within a folder of shards.
bool is_repository_name(std::string_view name);

}  // namespace cognate::workspace
