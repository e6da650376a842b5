#include "training/algorithms/techniques.h"

#include <toml++/toml.h>
#include <algorithm>

#include "analysis/syntax/words.h"
#include "support/text.h"

namespace cognate::training {
namespace {

constexpr std::string_view kTechniques =
#include "techniques.inc"
    ;

const toml::array& techniques() {
  static const toml::table file = toml::parse(kTechniques);
  return *file["technique"].as_array();
}

std::string_view field(std::size_t technique, std::string_view key) {
  return toml::node_view(techniques()[technique])[key].value_or(std::string_view());
}

// " like this ", so that whole words can be searched for.
std::string spaced(std::string_view text) {
  std::string words = " ";
  for (const std::string_view word : syntax::words_in(text)) words += lower_case(word) + " ";
  return words;
}

bool mentions(const std::string& words, std::string_view phrases) {
  return std::ranges::any_of(split(phrases, "|"), [&](std::string_view phrase) {
    return contains(words, " " + std::string(phrase) + " ");
  });
}

}  // namespace

std::vector<std::string> technique_names() {
  std::vector<std::string> names(techniques().size());
  for (std::size_t index = 0; index < names.size(); ++index) names[index] = field(index, "name");
  return names;
}

std::vector<std::size_t> techniques_in_heading(std::string_view heading) {
  const std::string words = spaced(heading);
  if (mentions(words, "without|binary search tree|built in")) return {};
  std::vector<std::size_t> found;
  for (std::size_t index = kOrdinary + 1; index < techniques().size(); ++index) {
    if (mentions(words, field(index, "headings"))) found.push_back(index);
  }
  if (found.empty() && mentions(words, field(kOrdinary, "headings")) &&
      !mentions(words, "recursion|greedy")) {
    found.push_back(kOrdinary);
  }
  return found;
}

std::size_t technique_named(std::string_view name) {
  const std::string words = spaced(name);
  for (std::size_t index = kOrdinary + 1; index < techniques().size(); ++index) {
    if (mentions(words, field(index, "names"))) return index;
  }
  return kOrdinary;
}

}  // namespace cognate::training
