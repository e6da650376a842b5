#include "training/algorithms/headings.h"

#include <algorithm>

#include "analysis/algorithms/techniques.h"
#include "analysis/syntax/words.h"
#include "support/text.h"

namespace cognate::training {

using algorithms::kOrdinary;
using algorithms::techniques;

std::vector<std::size_t> techniques_in_heading(std::string_view heading) {
  std::string words = " ";
  for (const std::string_view word : syntax::words_in(heading)) words += lower_case(word) + " ";
  const auto mentions = [&](const std::vector<std::string_view>& phrases) {
    return std::ranges::any_of(phrases, [&](std::string_view phrase) {
      return contains(words, " " + std::string(phrase) + " ");
    });
  };
  if (mentions({"without", "binary search tree", "built in"})) return {};
  std::vector<std::size_t> found;
  for (std::size_t index = kOrdinary + 1; index < techniques().size(); ++index) {
    if (mentions(techniques()[index].headings)) found.push_back(index);
  }
  if (found.empty() && mentions(techniques()[kOrdinary].headings) &&
      !mentions({"recursion", "greedy"}))
    found.push_back(kOrdinary);
  return found;
}

}  // namespace cognate::training
