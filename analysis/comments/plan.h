// Which comments a request leaves to write or to mend. Finding out needs no network.
#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <vector>

#include <set>
#include "analysis/comments/reading/symbol_index.h"

namespace cognate::comments {

struct Request {
  workspace::FilePtr file;
  bool whole_file = false;
  std::vector<std::uint32_t> lines;  // each means the innermost function or class there
  // These narrow what `whole_file` means.
  bool only_api = true;  // new comments go on public definitions alone, and on no test
  bool only_mend = false;
  bool is_test = false;                           // by the file's path
  std::function<bool(const Subject&)> is_chosen;  // if set, the rest is not looked at
};

// Something in a comment that does not fit the code, and that only its author can mend.
struct Mismatch {
  workspace::Place target;
  std::string message;  // goes on from the target's name
};

struct Plan {
  std::vector<const Subject*> subjects;  // in source order; the documented ones are to be mended
  std::set<const Subject*> named;        // those that were asked for by line
  std::vector<std::string> notes;        // why something that was asked for is not among them
  std::vector<Mismatch> mismatches;
  std::size_t hidden = 0;      // definitions without a comment that are private or tests
  std::size_t help_texts = 0;  // definitions left without a comment, as it may be program output
  std::size_t unread = 0;      // comments whose tags could not all be compared with the signature
};

// Whether a header is being commented too, so that its declarations get their definitions'
// comments.
using IsRequested = std::function<bool(const workspace::FilePtr&)>;

// Throws Error for a line that lies in no function or class.
Plan plan_for(const Request& request, const SymbolIndex& project,
              const IsRequested& is_requested = {});

}  // namespace cognate::comments
