#include "analysis/syntax/parsing/respelling.h"

#include <simdutf.h>

#include <algorithm>
#include <charconv>

#include "analysis/syntax/characters.h"
#include "analysis/syntax/parsing/macros.h"
#include "analysis/syntax/traits.h"

namespace cognate::syntax {
namespace {

void respell_unicode_escapes(std::string& text) {
  for (auto at = text.find('\\'); at != std::string::npos; at = text.find('\\', at + 2)) {
    const std::size_t digits = text.find_first_not_of('u', at + 1);
    if (digits == at + 1 || digits == std::string::npos || digits + 4 > text.size()) continue;
    char* const end = text.data() + digits + 4;
    unsigned code = 0;
    if (std::from_chars(text.data() + digits, end, code, 16).ptr != end) continue;
    const auto character = static_cast<char>(code);
    if (code >= 0x80 || is_word_character(character)) {
      text[at] = '_';
    } else if (code >= ' ' && character != '"' && character != '\'' && character != '\\') {
      std::fill(text.data() + at, end, ' ');
      text[at] = character;
    }
  }
}

}  // namespace

std::string respelled(std::string text, Language language) {
  if (!simdutf::validate_utf8(text.data(), text.size())) {
    std::ranges::replace_if(text, [](unsigned char byte) { return byte >= 0x80; }, 'x');
  }
  if (traits_of(language).hooks.unicode_escapes) respell_unicode_escapes(text);
  if (traits_of(language).hooks.macros) mask_disabled_code(text);
  return text;
}

}  // namespace cognate::syntax
