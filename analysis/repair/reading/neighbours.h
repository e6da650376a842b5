// Reading a whole large workspace would take longer than the search for a patch. So it reads only
// the file's namesakes, which may be its ports, and the files nearest to it.
#pragma once

#include <algorithm>
#include <filesystem>
#include <functional>
#include <vector>

#include "analysis/syntax/words.h"

namespace cognate::repair {

// `path_of` gives an item's absolute path. The file itself is left out.
template <typename Item, typename PathOf>
std::vector<Item> neighbours_among(const std::vector<Item>& items,
                                   const std::filesystem::path& file, PathOf path_of) {
  constexpr std::size_t kNeighbours = 60;
  const std::string stem = syntax::plain_name(file.stem().native());
  std::vector<std::pair<std::ptrdiff_t, std::size_t>> by_distance;
  for (std::size_t index = 0; index < items.size(); ++index) {
    const std::filesystem::path& path = std::invoke(path_of, items[index]);
    const std::filesystem::path way = path.lexically_relative(file);
    const bool namesake = syntax::plain_name(path.stem().native()) == stem;
    if (path != file)
      by_distance.emplace_back(namesake ? 0 : std::distance(way.begin(), way.end()), index);
  }
  std::ranges::sort(by_distance);
  std::vector<Item> nearest(std::min(kNeighbours, by_distance.size()));
  for (std::size_t at = 0; at < nearest.size(); ++at) nearest[at] = items[by_distance[at].second];
  return nearest;
}

}  // namespace cognate::repair
