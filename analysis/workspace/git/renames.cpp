#include "analysis/workspace/git/renames.h"

#include <algorithm>
#include <map>
#include <tuple>
#include <unordered_map>

#include "support/text.h"

namespace cognate::workspace {
namespace {

using Lines = std::vector<std::string_view>;

// A line in more files than this, such as `}`, proposes none of them.
constexpr std::size_t kMostFilesPerLine = 32;

Lines lines_of(std::string_view text) {
  Lines lines = split(text, "\r\n");
  for (std::string_view& line : lines) line = trim(line);
  std::ranges::sort(lines);
  lines.erase(std::ranges::unique(lines).begin(), lines.end());
  return lines;
}

double likeness(const Lines& one, const Lines& other) {
  Lines shared;
  std::ranges::set_intersection(one, other, std::back_inserter(shared));
  return static_cast<double>(shared.size()) /
         static_cast<double>(std::max(one.size(), other.size()));
}

}  // namespace

std::vector<std::optional<std::size_t>> find_renames(const std::vector<std::string_view>& deleted,
                                                     const std::vector<std::string_view>& added) {
  std::vector<Lines> old_lines;
  std::unordered_map<std::string_view, std::vector<std::size_t>> holders;
  for (const std::string_view text : deleted) {
    for (const std::string_view line : old_lines.emplace_back(lines_of(text)))
      holders[line].push_back(old_lines.size() - 1);
  }
  std::vector<std::tuple<double, std::size_t, std::size_t>> ranked;
  for (std::size_t at = 0; at < added.size(); ++at) {
    const Lines lines = lines_of(added[at]);
    std::map<std::size_t, std::size_t> votes;
    std::size_t most_votes = 0;
    for (const std::string_view line : lines) {
      const auto found = holders.find(line);
      if (found == holders.end() || found->second.size() > kMostFilesPerLine) continue;
      for (const std::size_t holder : found->second)
        most_votes = std::max(most_votes, ++votes[holder]);
    }
    for (const auto [source, count] : votes) {
      const double alike = 2 * count > most_votes ? likeness(old_lines[source], lines) : 0;
      if (alike >= 0.5) ranked.emplace_back(-alike, at, source);
    }
  }
  std::ranges::sort(ranked);
  std::vector<std::optional<std::size_t>> sources(added.size());
  std::vector<bool> taken(deleted.size());
  for (const auto& [score, at, source] : ranked) {
    if (sources[at] || taken[source]) continue;
    sources[at] = source;
    taken[source] = true;
  }
  return sources;
}

}  // namespace cognate::workspace
