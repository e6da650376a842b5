#include "analysis/shards/ownership.h"

#include <algorithm>
#include <set>

#include "analysis/workspace/disk.h"
#include "support/text.h"

namespace cognate::shards {
namespace {

using workspace::Repository;

// What comes before the path may hold a password.
std::string path_in(std::string_view address) {
  address = trim(address, " /");
  if (address.ends_with(".git")) address.remove_suffix(4);
  const std::size_t scheme = address.find("://");
  const std::size_t start =
      scheme == std::string_view::npos ? address.find(':') : address.find('/', scheme + 3);
  if (start == std::string_view::npos || address.starts_with("file://")) return {};
  return std::string(trim(address.substr(start), ":/"));
}

std::vector<std::string> remote_paths(const Repository& repository,
                                      const std::string& name_pattern) {
  const std::string lines =
      workspace::GitCommand(repository.root())
          .attempt({"config", "--get-regexp", "^remote\\." + name_pattern + "\\.url$"})
          .out;
  std::vector<std::string> paths;
  for (const std::string_view line : split(lines, "\n")) {
    if (std::string path = path_in(line.substr(line.find(' ') + 1)); !path.empty())
      paths.push_back(std::move(path));
  }
  return paths;
}

bool is_object_id(std::string_view text) {
  return !text.empty() && text.find_first_not_of("0123456789abcdef") == std::string_view::npos;
}

}  // namespace

std::string origin_path(const Repository& repository) {
  const std::vector<std::string> paths = remote_paths(repository, "origin");
  return paths.empty() ? "" : paths.front();
}

std::vector<bool> are_of(const Repository& repository, std::span<const Shard> shards) {
  const auto outer = workspace::lies_within(repository.git_folder(), repository.root())
                         ? std::nullopt
                         : Repository::around(repository.root().parent_path());
  const bool is_submodule =
      outer && workspace::lies_within(repository.git_folder(), outer->git_folder());
  std::vector<bool> marks =
      is_submodule ? are_of(*outer, shards) : std::vector<bool>(shards.size());

  std::set<std::string> addresses;
  for (const std::string& path : remote_paths(repository, ".*")) addresses.insert(lower_case(path));
  std::vector<std::string> ids;
  for (const Shard& shard : shards)
    ids.push_back(is_object_id(shard.manifest().commit) ? shard.manifest().commit : "0");
  const auto commits = repository.read(ids);
  for (std::size_t at = 0; at < shards.size(); ++at)
    marks[at] = marks[at] || commits[at] || addresses.contains(shards[at].manifest().address);
  return marks;
}

}  // namespace cognate::shards
