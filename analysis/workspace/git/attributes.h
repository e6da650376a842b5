// Linguist's marks in one `.gitattributes` file. As in git, a pattern speaks only of the files
// that it matches itself, never of those in a folder that it matches.
#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "analysis/workspace/patterns.h"

namespace cognate::workspace {

class Attributes {
 public:
  enum class Mark : std::uint8_t { Generated, Vendored };
  enum class State : std::uint8_t { Set, Unset, Unspecified };

  Attributes() = default;
  // `top` is the file at the top of the repository, whose macros hold everywhere; it may be null.
  Attributes(std::string_view text, const Attributes* top);

  // Nothing if no line speaks of that mark. `file` is relative to this file's folder.
  std::optional<State> state_of(std::string_view file, Mark mark) const;

 private:
  using States = std::array<std::optional<State>, 2>;  // by mark
  struct Line {
    Patterns pattern;
    States states;
  };

  States states_in(std::string_view words) const;

  std::vector<Line> lines_;
  std::map<std::string, States, std::less<>> macros_;
};

}  // namespace cognate::workspace
