// Which algorithm each of some functions or files implements.
#pragma once

#include <memory>
#include <string>
#include <vector>
#include "analysis/algorithms/classifier.h"
#include "engine/target.h"

namespace cognate::engine {

// A function, or a whole file.
struct Program {
  workspace::FilePtr file;
  std::shared_ptr<const algorithms::GraphBuilder> builder;
  std::uint32_t function = syntax::kNone;
  algorithms::Classification found;

  algorithms::ProgramGraph graph() const;
  workspace::Place place() const;
};

struct Programs {
  std::vector<Program> all;
  std::vector<workspace::Skipped> left_out;
  std::vector<std::string> warnings;
};

struct ProgramQuery {
  std::vector<Target> targets;
  bool whole_files = false;
  // Whether Clang resolves the names of C and C++, which takes a second or so for each file.
  bool clang_in_files = true;
  bool clang_in_folders = false;
};

Programs read_programs(const ProgramQuery& query, const ProjectFinder& projects,
                       const Context& context);
// Fills in `found`.
void classify(std::vector<Program>& programs, const algorithms::Classifier& classifier,
              const Context& context);

}  // namespace cognate::engine
