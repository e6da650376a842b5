#include "lsp/scheduler/watcher.h"

#include <sys/inotify.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <utility>

#include "analysis/syntax/language.h"
#include "analysis/workspace/settings.h"

namespace cognate::lsp {
namespace {

constexpr std::uint32_t kEvents =
    IN_CLOSE_WRITE | IN_CREATE | IN_DELETE | IN_MOVE | IN_DELETE_SELF | IN_MOVE_SELF | IN_ONLYDIR;

bool matters(std::string_view name) {
  // git locks HEAD, or its reftable's list, for each commit, reset and checkout. A baseline may
  // have any name.
  return syntax::dialect_of(name) || name == workspace::kSettingsFile || name == ".gitignore" ||
         name == ".gitattributes" || name.starts_with("HEAD") || name == "tables.list" ||
         name.ends_with(".json");
}

bool any_matters(std::string_view events) {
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

}  // namespace

Watcher::Watcher() : descriptor_(inotify_init1(IN_CLOEXEC)) {}

Watcher::~Watcher() { close(descriptor_); }

Task Watcher::listen(Loop& loop, Callback on_change) const {
  if (descriptor_ < 0) return {};
  return loop.read(
      dup(descriptor_),
      [on_change = std::move(on_change)](std::string_view events) {
        if (any_matters(events)) on_change();
      },
      [] {});
}

Watcher::Outcome Watcher::watch(const std::filesystem::path& folder) {
  const int watch = inotify_add_watch(descriptor_, folder.c_str(), kEvents);
  if (descriptor_ < 0 || (watch < 0 && errno == ENOSPC)) return Outcome::LimitReached;
  if (watch <= newest_watch_) return Outcome::Unchanged;
  newest_watch_ = watch;
  return Outcome::Added;
}

FolderId id_of(const std::filesystem::path& folder) {
  struct stat status{};
  if (stat(folder.c_str(), &status) != 0 || !S_ISDIR(status.st_mode)) return {};
  return {status.st_dev, status.st_ino};
}

void leave_working_directory() {
  // No source lies under it, so messages name files by their whole paths.
  std::error_code ignored;
  std::filesystem::current_path("/proc", ignored);
}

}  // namespace cognate::lsp
