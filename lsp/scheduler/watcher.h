// Notices when source files, settings or git's HEAD change on disk. Editors cannot be relied on
// for that: Neovim on Linux watches nothing.
#pragma once

#include <cstdint>
#include <filesystem>
#include <utility>

#include "lsp/transport/loop.h"

namespace cognate::lsp {

class Watcher {
 public:
  enum class Outcome { Added, Unchanged, LimitReached };

  Watcher();
  Watcher(const Watcher&) = delete;
  ~Watcher();

  Task listen(Loop& loop, Callback on_change) const;
  // Watches the entries of one folder, not those below it. From one thread at a time.
  Outcome watch(const std::filesystem::path& folder);

 private:
  int descriptor_;
  int newest_watch_ = 0;
};

// Which folder is at a path; zeros for none. No watch reports that one has taken another's place.
using FolderId = std::pair<std::uint64_t, std::uint64_t>;
FolderId id_of(const std::filesystem::path& folder);

// For one that cannot be deleted. Once the working directory is gone, naming any file fails.
void leave_working_directory();

}  // namespace cognate::lsp
