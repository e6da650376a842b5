// Which comments a request leaves to write or to mend. Finding out needs no network.
#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <vector>

#include "analysis/comments/project.h"

namespace cognate::comments {

struct Request {
  workspace::FilePtr file;
  bool whole_file = false;
  std::vector<std::uint32_t> lines;  // each means the innermost function or class there
};

struct Chores {
  std::vector<const Subject*> subjects;  // in source order; the documented ones are to be mended
  std::vector<std::string> notes;        // why something that was asked for is not among them
};

// Whether a header is being commented too, so that its declarations get their definitions'
// comments.
using IsRequested = std::function<bool(const workspace::FilePtr&)>;

// Throws Error for a line that lies in no function or class.
Chores chores_for(const Request& request, const Project& project,
                  const IsRequested& is_requested = {});

}  // namespace cognate::comments
