#include "cli/progress.h"

#include <fmt/format.h>

#include <algorithm>

#include "support/platform/own_process.h"

namespace cognate::cli {

using namespace std::chrono_literals;
using Clock = std::chrono::steady_clock;

ProgressBar::ProgressBar()
    : enabled_(platform::is_terminal(stderr)), next_draw_(Clock::now() + 200ms) {}

void ProgressBar::show(std::string_view stage, std::size_t done, std::size_t total) {
  if (!enabled_) return;
  const std::unique_lock lock(mutex_, std::try_to_lock);
  if (!lock || Clock::now() < next_draw_) return;
  constexpr std::size_t kWidth = 24;
  const std::size_t filled = std::min(kWidth, done * kWidth / std::max<std::size_t>(total, 1));
  fmt::print(stderr, "\r{} [{:=<{}}{:<{}}] {}/{}\x1b[K", stage, "", filled, "", kWidth - filled,
             done, total);
  visible_ = true;
  next_draw_ = Clock::now() + 80ms;
}

void ProgressBar::erase() {
  const std::scoped_lock lock(mutex_);
  if (visible_) fmt::print(stderr, "\r\x1b[K");
  visible_ = false;
}

}  // namespace cognate::cli
