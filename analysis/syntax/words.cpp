#include "analysis/syntax/words.h"

#include <algorithm>

#include "analysis/syntax/characters.h"
#include "support/hash.h"

namespace cognate::syntax {
namespace {

constexpr std::size_t kUsualWords = 16;

std::string_view without_member_prefix(std::string_view name) {
  return name.size() > 2 && name.starts_with("m_") ? name.substr(2) : name;
}

}  // namespace

std::vector<std::string_view> words_in(std::string_view text) {
  text = without_member_prefix(text);
  std::vector<std::string_view> words;
  words.reserve(std::min<std::size_t>(text.size() / 2, kUsualWords));
  const auto continues = [&](std::size_t at) {
    if (is_digit(text[at - 1]) || !is_letter(text[at]))
      return is_digit(text[at - 1]) && is_digit(text[at]);
    if (!is_upper(text[at])) return true;
    // The last capital of "ATNState" starts the next word.
    return is_upper(text[at - 1]) && (at + 1 == text.size() || !is_lower(text[at + 1]));
  };
  for (std::size_t at = 0; at < text.size();) {
    const std::size_t begin = at++;
    if (!is_letter(text[begin]) && !is_digit(text[begin])) continue;
    while (at < text.size() && continues(at)) ++at;
    words.push_back(text.substr(begin, at - begin));
  }
  return words;
}

std::string plain_name(std::string_view name) {
  std::string plain;
  for (const char c : without_member_prefix(name)) {
    if (c != '_' && c != '$' && c != '#') plain += to_lower(c);
  }
  return plain;
}

std::uint64_t word_hash(std::string_view word) {
  if (word.size() > 3 && to_lower(word.back()) == 's' && to_lower(word[word.size() - 2]) != 's') {
    word.remove_suffix(1);
  }
  std::uint64_t hash = 0;
  for (const char c : word) hash = (hash * 131) + static_cast<unsigned char>(to_lower(c));
  return hash_combine(hash, word.size());
}

std::uint64_t symbol_hash(const std::vector<std::string_view>& words) {
  std::uint64_t hash = 0;
  for (const std::string_view& word : words) {
    const bool is_prefix =
        &word == words.data() && words.size() > 1 && (word == "get" || word == "Get");
    if (!is_prefix) hash = hash_combine(hash, word_hash(word));
  }
  return hash;
}

}  // namespace cognate::syntax
