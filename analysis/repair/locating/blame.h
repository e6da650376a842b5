// How likely each line of a project is to be what makes its tests fail, before any model reads it.
#pragma once

#include <string_view>
#include <vector>

#include "analysis/repair/locating/recent_changes.h"
#include "analysis/repair/locating/spectrum.h"

namespace cognate::repair {

struct BlamedLine {
  workspace::FilePtr file;
  std::uint32_t line = 0;
  double blame = 0;  // log-odds; the likeliest line has 0
};

struct Blame {
  std::vector<BlamedLine> lines;  // of functions, likeliest first
  std::vector<Patch> undos;       // of small recent changes to likely lines, likeliest first
};

// Those that are no tests, either by their path or because the command names them.
workspace::Files code_under_test(const ProjectFiles& project, std::string_view command);

// The evidence is where the output points, what the failing tests call and are named after, what
// they ran, and what changed lately. Only lines of `mendable` are blamed.
Blame blame_lines(const ProjectFiles& project, const workspace::Files& mendable,
                  std::string_view output, const Spectrum& spectrum,
                  std::vector<RecentChange> changes);

}  // namespace cognate::repair
