// The built-in classes, and the phrases by which authors name them. See techniques.toml.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

namespace cognate::algorithms {

inline constexpr std::size_t kOrdinary = 0;

struct Technique {
  std::string name;  // empty for ordinary code
  std::vector<std::size_t> resembles;
  std::vector<std::string_view> headings;
  std::vector<std::string_view> calls;
  bool is_structure = false;
};

// By class.
const std::vector<Technique>& techniques();
std::vector<std::string> technique_names();

struct Mention {
  std::size_t technique = kOrdinary;
  bool is_sure = false;  // a name rather than a hint
  bool is_last = false;  // it ends the text, as the noun of a name does
};

// In a name, a path or prose, in order.
std::vector<Mention> mentions_in(std::string_view text);

// The labels that a user's words ask for: those that hold the words, or else the built-in one that
// they name, as "quicksort" does. Throws Error, listing the labels, if there is none.
std::vector<std::string> labels_meant_by(std::string_view words,
                                         const std::vector<std::string>& labels);

}  // namespace cognate::algorithms
