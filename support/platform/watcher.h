// Notices changes in folders. Unlike libuv's watcher, it tells folders from files, and says when
// events were lost.
#pragma once

#include <filesystem>
#include <functional>
#include <string_view>

#include "support/platform/descriptor.h"

namespace cognate::platform {

class Watcher {
 public:
  enum class Outcome { Added, Unchanged, LimitReached };

  Watcher();

  // Watches the entries of one folder, not those below it. From one thread at a time.
  Outcome watch(const std::filesystem::path& folder);
  // A descriptor of the caller's own to read events from; negative if nothing can be watched.
  int events() const { return descriptor_.duplicate(); }
  // Whether these events may concern a folder, or a file whose name matters.
  static bool concern(std::string_view events,
                      const std::function<bool(std::string_view name)>& matters);

 private:
  Descriptor descriptor_;
  int newest_watch_ = 0;
};

}  // namespace cognate::platform
