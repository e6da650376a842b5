// Text as names and single marks, whichever language or prose it is in.
#pragma once

#include <algorithm>
#include <string_view>
#include <vector>

#include "analysis/syntax/characters.h"

namespace cognate::comments {

using Tokens = std::vector<std::string_view>;

inline Tokens tokens_of(std::string_view text) {
  const auto is_in_name = [](char c) { return syntax::is_word_character(c) || c == '$'; };
  Tokens tokens;
  while (!text.empty()) {
    const std::size_t length =
        std::max<std::size_t>(std::ranges::find_if_not(text, is_in_name) - text.begin(), 1);
    if (!syntax::is_space(text[0])) tokens.push_back(text.substr(0, length));
    text.remove_prefix(length);
  }
  return tokens;
}

inline bool mentions(std::string_view text, std::string_view name) {
  return std::ranges::count(tokens_of(text), name) > 0;
}

}  // namespace cognate::comments
