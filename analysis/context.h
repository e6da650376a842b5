// What a long analysis needs from the shell that runs it. Analyses run on TBB's threads, which
// the shell limits; their results never depend on that limit.
#pragma once

#include <cstddef>
#include <exception>
#include <functional>
#include <stop_token>
#include <string_view>

#include "models/files/device.h"

namespace cognate {

namespace workspace {
class Cache;
}

// Thrown out of an analysis whose result is no longer wanted.
struct Cancelled : std::exception {};

struct Context {
  models::Device device = models::Device::Auto;
  // Called from any thread.
  std::function<void(std::string_view stage, std::size_t done, std::size_t total)> on_progress;
  std::stop_token stop;
  workspace::Cache* cache = nullptr;  // null when nothing is to be remembered

  // Reports progress, and throws Cancelled if a stop was requested.
  void advance(std::string_view stage, std::size_t done, std::size_t total) const {
    if (stop.stop_requested()) throw Cancelled();
    if (on_progress) on_progress(stage, done, total);
  }
};

}  // namespace cognate
