#include "engine/nearby_files.h"

#include <algorithm>

namespace cognate::engine {

workspace::Files files_nearest(const std::filesystem::path& path, workspace::Files files,
                               std::size_t most) {
  const std::string& own = path.native();
  std::ranges::stable_sort(files, std::greater(), [&](const workspace::FilePtr& file) {
    return std::ranges::mismatch(own, file->path.native()).in1 - own.begin();
  });
  files.resize(std::min(files.size(), most));
  return files;
}

}  // namespace cognate::engine
