#include "analysis/workspace/patterns.h"

#include <algorithm>

#include "support/platform/files.h"
#include "support/text.h"

namespace cognate::workspace {
namespace {

using Parts = std::vector<std::string>;

Parts parts_of(std::string_view path) {
  Parts parts;
  for (const std::string_view part : split(path, "/")) {
    if (part != ".") parts.emplace_back(part);
  }
  return parts;
}

// Only the latest `**` ever needs to take more, so this never backtracks further.
bool parts_match(const Parts& pattern, const Parts& path) {
  std::size_t at = 0;
  std::size_t after_stars = 0;
  std::size_t retry = 0;
  for (std::size_t next = 0; next < path.size();) {
    if (at < pattern.size() && pattern[at] == "**") {
      after_stars = ++at;
      retry = next;
    } else if (at < pattern.size() && platform::matches_glob(pattern[at], path[next])) {
      ++at;
      ++next;
    } else if (after_stars > 0) {
      at = after_stars;
      next = ++retry;
    } else {
      return false;
    }
  }
  return at == pattern.size();
}

}  // namespace

Patterns::Patterns(const std::vector<std::string>& lines) {
  for (const std::string& line : lines) add(line);
}

void Patterns::add(std::string_view line) {
  while (line.ends_with(' ') && !line.ends_with("\\ ")) line.remove_suffix(1);
  if (line.starts_with('#')) return;
  Pattern pattern{.negated = line.starts_with('!'), .folders_only = line.ends_with('/')};
  if (pattern.negated) line.remove_prefix(1);
  if (line.ends_with('/')) line.remove_suffix(1);
  pattern.anchored = line.find('/') != std::string_view::npos;
  pattern.parts = parts_of(line);
  if (!pattern.parts.empty()) patterns_.push_back(std::move(pattern));
}

std::optional<bool> Patterns::verdict(std::string_view path, bool is_folder) const {
  if (empty()) return std::nullopt;
  const Parts parts = parts_of(path);
  if (parts.empty()) return std::nullopt;
  for (auto pattern = patterns_.rbegin(); pattern != patterns_.rend(); ++pattern) {
    if (pattern->folders_only && !is_folder) continue;
    if (pattern->anchored ? parts_match(pattern->parts, parts)
                          : platform::matches_glob(pattern->parts.front(), parts.back())) {
      return !pattern->negated;
    }
  }
  return std::nullopt;
}

bool Patterns::reaches_below(std::string_view folder) const {
  const Parts parts = parts_of(folder);
  return std::ranges::any_of(patterns_, [&](const Pattern& pattern) {
    if (!pattern.anchored || pattern.negated) return false;
    for (std::size_t at = 0; at < pattern.parts.size(); ++at) {
      if (at == parts.size() || pattern.parts[at] == "**") return true;
      if (!platform::matches_glob(pattern.parts[at], parts[at])) return false;
    }
    return false;
  });
}

}  // namespace cognate::workspace
