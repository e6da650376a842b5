// Notices when source files, settings or git's HEAD change on disk. Editors cannot be relied on
// for that: Neovim on Linux watches nothing.
#pragma once

#include <filesystem>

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

}  // namespace cognate::lsp
