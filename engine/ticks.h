// How far a port has caught up with its upstream: the items that were ticked off by hand, in
// `.cognate-upstream`, and the revision in the settings. Errors name the file.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "analysis/workspace/settings.h"

namespace cognate::engine {

class Ticks {
 public:
  explicit Ticks(const std::filesystem::path& root);

  // An item is a commit's id or the start of it, and may be followed by `:NAME`.
  static bool names(std::string_view item, std::string_view commit, std::string_view name);

  // Why the item is skipped; empty if it was ticked off as done.
  std::optional<std::string> find(std::string_view commit, std::string_view name) const;
  void add(const std::string& item, const std::string& reason);

 private:
  std::filesystem::path file_;
  std::string text_;  // an item to a line, and after a tab its reason
};

// Changes `upstream.revision`, and no other byte, in `config` or else in the project's own settings
// file.
void record_revision(const workspace::Settings& settings, const std::filesystem::path& config,
                     std::string_view revision);

}  // namespace cognate::engine
