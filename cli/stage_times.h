// Where a command's CPU time went, on standard error at its end, if $COGNATE_TIMINGS is set.
#pragma once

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

  // Charges the stage with this thread's time since it last reported. Any thread may call it.
  void note(std::string_view stage);

 private:
  bool enabled_;
  std::vector<std::pair<std::string, double>> stages_;
  std::mutex mutex_;
};

}  // namespace cognate::cli
