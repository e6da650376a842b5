// Questions about given functions and ports: which pair up, what resembles one, and how two
// compare.
#pragma once

#include <vector>
#include "analysis/clones/compare.h"
#include "analysis/twins/twins.h"
#include "engine/target.h"

namespace cognate::engine {

struct PairedPorts : clones::PortComparison {
  std::filesystem::path left;
  std::filesystem::path right;
  workspace::Workspace both;
};

// Their functions, constants and tests, before the settings have their say.
clones::PortComparison pair_definitions(const workspace::Files& left, const workspace::Files& right,
                                        const Context& context);

// Each is a folder or a file, and one may lie within the other.
PairedPorts pair_ports(const std::filesystem::path& left, const std::filesystem::path& right,
                       const ProjectFinder& projects, const Context& context);

struct SimilarFunctions {
  std::vector<clones::Match> matches;
  std::vector<workspace::Skipped> left_out;
};

SimilarFunctions similar_to(workspace::FunctionRef function, const Project& project,
                            std::size_t top, const Context& context);

struct ComparedFunctions : clones::Comparison {
  workspace::FunctionRef left;
  workspace::FunctionRef right;
  std::vector<workspace::Skipped> misread;
};

// A target without a line is its file's function, if that holds nearly all its code, else the file.
ComparedFunctions compare(const Target& left, const Target& right, const ProjectFinder& projects,
                          const Context& context);

}  // namespace cognate::engine
