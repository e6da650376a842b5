#include "analysis/workspace/git/attributes.h"

#include <ranges>

#include "support/text.h"

namespace cognate::workspace {
namespace {

constexpr std::array<std::string_view, 2> kNames{"linguist-generated", "linguist-vendored"};
constexpr std::string_view kMacro = "[attr]";

// Takes the pattern, which may be in quotes, off the front of the line.
std::string_view take_pattern(std::string_view& line) {
  const bool quoted = line.starts_with('"') && line.find('"', 1) != std::string_view::npos;
  const std::string_view pattern =
      quoted ? line.substr(1, line.find('"', 1) - 1) : line.substr(0, line.find_first_of(" \t"));
  line.remove_prefix(pattern.size() + (quoted ? 2 : 0));
  return pattern;
}

}  // namespace

Attributes::Attributes(std::string_view text, const Attributes* top) {
  if (top != nullptr) macros_ = top->macros_;
  // A macro holds above its definition too.
  for (const bool macros : {true, false}) {
    for (std::string_view line : split(text, "\r\n")) {
      line = trim(line);
      const std::string_view pattern = take_pattern(line);
      if (pattern.starts_with(kMacro) != macros || pattern.starts_with('!')) continue;
      const States states = states_in(line);
      if (macros && top == nullptr) {
        macros_[std::string(pattern.substr(kMacro.size()))] = states;
      } else if (!macros && states != States()) {
        lines_.push_back({Patterns({std::string(pattern)}), states});
      }
    }
  }
}

Attributes::States Attributes::states_in(std::string_view words) const {
  States states;
  for (const std::string_view word : split(words, " \t")) {
    const State state = word.starts_with('!')                               ? State::Unspecified
                        : word.starts_with('-') || word.ends_with("=false") ? State::Unset
                                                                            : State::Set;
    const auto macro = macros_.find(word);
    for (std::size_t mark = 0; mark < kNames.size(); ++mark) {
      if (trim(word.substr(0, word.find('=')), "!-") == kNames[mark]) states[mark] = state;
      if (macro != macros_.end() && macro->second[mark]) states[mark] = macro->second[mark];
    }
  }
  return states;
}

std::optional<Attributes::State> Attributes::state_of(std::string_view file, Mark mark) const {
  for (const Line& line : std::views::reverse(lines_)) {
    const std::optional<State> state = line.states[static_cast<std::size_t>(mark)];
    if (state && line.pattern.verdict(file, false) == true) return state;
  }
  return std::nullopt;
}

}  // namespace cognate::workspace
