#include "cli/stage_times.h"

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <ctime>

#include "support/platform/own_process.h"

namespace cognate::cli {

StageTimes::StageTimes() : enabled_(std::getenv("COGNATE_TIMINGS") != nullptr) {}

StageTimes::~StageTimes() {
  if (!enabled_) return;
  double rest = static_cast<double>(std::clock()) / CLOCKS_PER_SEC;
  for (const auto& stage : stages_) rest -= stage.second;
  stages_.emplace_back("The rest", rest);
  for (const auto& [stage, seconds] : stages_)
    std::fprintf(stderr, "cognate: %.2f CPU seconds: %s\n", seconds, stage.c_str());
}

void StageTimes::note(std::string_view stage) {
  if (!enabled_) return;
  const std::scoped_lock lock(mutex_);
  auto entry = std::ranges::find(stages_, stage, &decltype(stages_)::value_type::first);
  if (entry == stages_.end()) entry = stages_.emplace(entry, stage, 0);
  thread_local double noted = 0;
  const double now = platform::thread_cpu_seconds();
  entry->second += now - std::exchange(noted, now);
}

}  // namespace cognate::cli
