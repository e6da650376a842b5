#include "support/text.h"

#include <simdutf.h>

#include <algorithm>

namespace cognate {

std::string lower_case(std::string_view text) {
  std::string lower(text);
  for (char& letter : lower) {
    if (letter >= 'A' && letter <= 'Z') letter += 'a' - 'A';
  }
  return lower;
}

std::string_view trim(std::string_view text, std::string_view characters) {
  text.remove_prefix(std::min(text.find_first_not_of(characters), text.size()));
  return text.substr(0, text.find_last_not_of(characters) + 1);
}

std::vector<std::string_view> split(std::string_view text, std::string_view separators) {
  std::vector<std::string_view> pieces;
  for (std::size_t begin = 0; begin < text.size();) {
    // The member of that name makes a library call for each character.
    const std::size_t end =
        std::ranges::find_first_of(text.substr(begin), separators) - text.begin();
    if (end > begin) pieces.push_back(text.substr(begin, end - begin));
    begin = end + 1;
  }
  return pieces;
}

bool is_one_of(std::string_view word, std::string_view words) {
  if (contains(word, " ")) return false;
  for (std::size_t at = words.find(word); at != std::string_view::npos && !word.empty();
       at = words.find(word, at + 1)) {
    const std::size_t end = at + word.size();
    if ((at == 0 || words[at - 1] == ' ') && (end == words.size() || words[end] == ' '))
      return true;
  }
  return false;
}

std::string valid_utf8(std::string_view text) {
  std::string valid;
  while (true) {
    const simdutf::result checked = simdutf::validate_utf8_with_errors(text.data(), text.size());
    if (checked.error == simdutf::SUCCESS) return valid.append(text);
    valid.append(text.substr(0, checked.count)).append("\uFFFD");
    text.remove_prefix(checked.count + 1);
  }
}

}  // namespace cognate
