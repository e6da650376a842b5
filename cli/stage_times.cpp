#include "cli/stage_times.h"

#include <algorithm>
#include <cstdio>
#include <cstdlib>

namespace cognate::cli {

StageTimes::StageTimes() : enabled_(std::getenv("COGNATE_TIMINGS") != nullptr) {}

StageTimes::~StageTimes() {
  note("The rest");
  for (const auto& [stage, ticks] : stages_) {
    std::fprintf(stderr, "cognate: %.2f CPU seconds: %s\n",
                 static_cast<double>(ticks) / CLOCKS_PER_SEC, stage.c_str());
  }
}

void StageTimes::note(std::string_view stage) {
  if (!enabled_) return;
  const std::scoped_lock lock(mutex_);
  auto entry = std::ranges::find(stages_, stage, &decltype(stages_)::value_type::first);
  if (entry == stages_.end()) entry = stages_.emplace(entry, stage, 0);
  const std::clock_t now = std::clock();
  entry->second += now - std::exchange(noted_, now);
}

}  // namespace cognate::cli
