// What a project needs to start using Cognate. Nothing that exists is ever replaced.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "engine/scan.h"

namespace cognate::engine {

struct Setup {
  struct Port {
    syntax::Language language;
    std::filesystem::path folder;  // the deepest that holds most of its twins
    std::size_t twins = 0;
  };
  struct NewFile {
    std::filesystem::path path;
    std::string text;
    bool is_program = false;
  };

  std::vector<Port> ports;
  std::vector<NewFile> files;
  std::filesystem::path baseline_file;
  clones::Baseline baseline;  // empty if none is to be written
  std::vector<std::string> notes;
};

// For the project around the working directory.
Setup plan_setup(const Context& context);
void write_setup(const Setup& setup);

}  // namespace cognate::engine
