// A one-line progress bar on standard error. It stays hidden off a terminal and in short runs.
#pragma once

#include <chrono>
#include <cstddef>
#include <mutex>
#include <string_view>

namespace cognate::cli {

class ProgressBar {
 public:
  ProgressBar();
  ~ProgressBar() { erase(); }

  // Safe to call from many threads.
  void show(std::string_view stage, std::size_t done, std::size_t total);
  void erase();

 private:
  bool enabled_;
  bool visible_ = false;
  std::chrono::steady_clock::time_point next_draw_;
  std::mutex mutex_;
};

}  // namespace cognate::cli
