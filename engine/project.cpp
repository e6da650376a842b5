#include "engine/project.h"

#include "analysis/workspace/coverage.h"
#include "analysis/workspace/disk.h"

namespace cognate::engine {

namespace fs = std::filesystem;

Paths Project::folders() const {
  workspace::require_ports(ports);
  Paths all = roots;
  all.insert(all.end(), ports.begin(), ports.end());
  return all;
}

workspace::Listing Project::list() const { return workspace::walk(folders(), settings); }

workspace::Workspace Project::load(const Context& context) const {
  return workspace::load(list(), context);
}

workspace::Changes Project::changes(const workspace::Range& range) const {
  workspace::require_ports(ports);
  return workspace::find_changes({roots, ports, range}, settings);
}

workspace::Settings ProjectFinder::settings_for(const fs::path& path) const {
  return settings_file_.empty() ? workspace::find_settings(path)
                                : workspace::read_settings(settings_file_);
}

Project ProjectFinder::only(Paths paths) const {
  if (paths.empty()) paths.emplace_back(".");
  return {settings_for(paths.front()), paths};
}

Project ProjectFinder::with_ports(Paths paths) const {
  Project project = only(std::move(paths));
  project.ports = project.settings.ports;
  return project;
}

Project ProjectFinder::around(const fs::path& path) const {
  Project project = with_ports({path});
  project.roots = {project.settings.root};
  return project;
}

std::optional<fs::path> project_root(const fs::path& folder) {
  const auto with_settings = workspace::nearest_holding(folder, workspace::kSettingsFile);
  return with_settings ? with_settings : workspace::nearest_holding(folder, ".git");
}

}  // namespace cognate::engine
