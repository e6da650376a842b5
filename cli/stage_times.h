// Where a command's CPU time went, on standard error at its end, if $COGNATE_TIMINGS is set.
#pragma once

#include <ctime>
#include <mutex>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace cognate::cli {

class StageTimes {
 public:
  StageTimes();
  ~StageTimes();

  // Charges the stage with the time since any stage last reported. Safe to call from many threads.
  void note(std::string_view stage);

 private:
  bool enabled_;
  std::clock_t noted_ = 0;
  std::vector<std::pair<std::string, std::clock_t>> stages_;
  std::mutex mutex_;
};

}  // namespace cognate::cli
