#include "support/platform/watcher.h"

#include <sys/inotify.h>

#include <cerrno>

namespace cognate::platform {

Watcher::Watcher() : descriptor_(inotify_init1(IN_CLOEXEC)) {}

Watcher::Outcome Watcher::watch(const std::filesystem::path& folder) {
  constexpr std::uint32_t kEvents =
      IN_CLOSE_WRITE | IN_CREATE | IN_DELETE | IN_MOVE | IN_DELETE_SELF | IN_MOVE_SELF | IN_ONLYDIR;
  const int watch = inotify_add_watch(descriptor_.number(), folder.c_str(), kEvents);
  if (descriptor_.number() < 0 || (watch < 0 && errno == ENOSPC)) return Outcome::LimitReached;
  if (watch <= newest_watch_) return Outcome::Unchanged;
  newest_watch_ = watch;
  return Outcome::Added;
}

bool Watcher::concern(std::string_view events,
                      const std::function<bool(std::string_view name)>& matters) {
  while (!events.empty()) {
    inotify_event event{};
    events.remove_prefix(events.copy(reinterpret_cast<char*>(&event), sizeof(event)));
    const std::string_view padded_name = events.substr(0, event.len);
    events.remove_prefix(event.len);
    if ((event.mask & (IN_ISDIR | IN_DELETE_SELF | IN_MOVE_SELF | IN_Q_OVERFLOW)) != 0 ||
        matters(padded_name.substr(0, padded_name.find('\0')))) {
      return true;
    }
  }
  return false;
}

}  // namespace cognate::platform
