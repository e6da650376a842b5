#include "cli/stage_times.h"

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <ctime>

namespace cognate::cli {
namespace {

double cpu_seconds(clockid_t clock) {
  timespec time{};
  clock_gettime(clock, &time);
  return static_cast<double>(time.tv_sec) + (static_cast<double>(time.tv_nsec) / 1e9);
}

}  // namespace

StageTimes::StageTimes() : enabled_(std::getenv("COGNATE_TIMINGS") != nullptr) {}

StageTimes::~StageTimes() {
  if (!enabled_) return;
  double rest = cpu_seconds(CLOCK_PROCESS_CPUTIME_ID);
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
  const double now = cpu_seconds(CLOCK_THREAD_CPUTIME_ID);
  entry->second += now - std::exchange(noted, now);
}

}  // namespace cognate::cli
