// Which lines the failing and the passing tests ran.
#pragma once

#include <map>
#include <optional>
#include <string_view>

#include "analysis/repair/locating/project_files.h"

namespace cognate::repair {

class Spectrum {
 public:
  // Adds an lcov, Cobertura or Go report, and returns whether it had a line of the project. Its
  // lines count for one run. Only in an lcov section that is named `cognate-failed` or
  // `cognate-passed` is a line's count that of the tests that ran it.
  bool add(std::string_view report, const ProjectFiles& files, bool passed = false);

  // The log-odds of a line, at most 0. Nothing if no report says anything of its language.
  std::optional<double> blame(const workspace::File& file, std::uint32_t line) const;

 private:
  struct Counts {
    std::uint32_t failed = 0;
    std::uint32_t passed = 0;
  };

  std::map<const workspace::File*, std::map<std::uint32_t, Counts>> lines_;
  std::uint32_t most_failed_ = 0;
};

}  // namespace cognate::repair
