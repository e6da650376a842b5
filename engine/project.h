// Which files a feature reads: some roots, the ports that their settings name, and those settings.
#pragma once

#include <filesystem>
#include <optional>
#include <vector>
#include "analysis/workspace/git/changes.h"
#include "analysis/workspace/loader.h"

namespace cognate::engine {

using Paths = std::vector<std::filesystem::path>;

struct Project {
  workspace::Settings settings;
  Paths roots;
  Paths ports;

  Paths folders() const;
  // These throw Error if a root or a port does not exist.
  workspace::Listing list() const;
  workspace::Workspace load(const Context& context) const;
  workspace::Changes changes(const workspace::Range& range) const;
};

// Finds the project of a path, under the settings that govern it or those that the user named.
class ProjectFinder {
 public:
  explicit ProjectFinder(std::filesystem::path settings_file = {})
      : settings_file_(std::move(settings_file)) {}

  workspace::Settings settings_for(const std::filesystem::path& path) const;
  // Just these files and folders, or else the working directory.
  Project only(Paths paths) const;
  Project with_ports(Paths paths) const;
  // All of the project that holds the path, with its ports.
  Project around(const std::filesystem::path& path) const;

 private:
  std::filesystem::path settings_file_;
};

// The nearest folder at or above this one that has settings, or else a repository.
std::optional<std::filesystem::path> project_root(const std::filesystem::path& folder);

}  // namespace cognate::engine
