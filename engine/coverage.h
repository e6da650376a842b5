// How much of one port the other has, by file and class. Tests and examples are not counted.
#pragma once

#include <string>
#include <vector>

#include "engine/twins.h"

namespace cognate::engine {

struct Tally {
  std::size_t total = 0;
  std::size_t ported = 0;

  double percent() const {
    return total == 0 ? 100 : 100.0 * static_cast<double>(ported) / static_cast<double>(total);
  }
};

struct Coverage {
  Tally all;
  Tally api;  // the public ones
};

struct ClassCoverage : Coverage {
  std::string name;                             // empty for what is in no class
  std::vector<workspace::FunctionRef> missing;  // public ones first, and then the largest
};

struct FileCoverage : Coverage {
  std::filesystem::path path;
  std::vector<ClassCoverage> classes;
};

// Whatever lacks the most public definitions comes first.
struct PortCoverage : Coverage {
  std::vector<FileCoverage> files;
};

struct CoverageFilter {
  bool only_public = false;
  std::vector<std::string>
      texts;  // if any, the path or the class must hold one, in any letter case
};

// Of the left port, in the right.
PortCoverage coverage_of(const PairedPorts& ports, const CoverageFilter& filter);

}  // namespace cognate::engine
