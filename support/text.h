// Small operations on text. Letter case and white space are those of ASCII.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace cognate {

std::string lower_case(std::string_view text);
std::string_view trim(std::string_view text, std::string_view characters = " \t\r\n");
// The pieces between any of the separators, without empty ones.
std::vector<std::string_view> split(std::string_view text, std::string_view separators);

inline bool contains(std::string_view text, std::string_view part) {
  return text.find(part) != std::string_view::npos;
}

// Whether `word` is among the space-separated `words`.
bool is_one_of(std::string_view word, std::string_view words);

// With U+FFFD for each byte that is not UTF-8.
std::string valid_utf8(std::string_view text);

}  // namespace cognate
