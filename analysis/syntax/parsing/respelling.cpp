#include "analysis/syntax/parsing/respelling.h"

#define PCRE2_CODE_UNIT_WIDTH 8
#include <pcre2.h>
#include <simdutf.h>

#include <algorithm>
#include <charconv>
#include <map>
#include <memory>
#include <mutex>
#include <span>
#include <stdexcept>

#include "analysis/syntax/characters.h"
#include "analysis/syntax/lexer.h"
#include "analysis/syntax/parsing/macros.h"
#include "analysis/syntax/synonyms.h"
#include "support/text.h"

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

// Within brackets a line may be indented less than its statement, which ends a block for the
// grammar.
std::string with_dedented_lines_joined(const std::string& original, const Synonyms& language) {
  std::string text = original;
  int depth = 0;
  std::size_t indent = 0;  // of the statement
  for (std::size_t at = 0; at < text.size();) {
    const std::string_view rest = std::string_view(text).substr(at);
    if (rest.starts_with(language.line_comment)) {
      const std::size_t end = std::min(text.find('\n', at), text.size());
      if (depth > 0) std::fill(text.data() + at, text.data() + end, ' ');
      at = end;
    } else if (rest[0] == '\n') {
      const std::size_t width = rest.find_first_not_of(" \t", 1);
      if (depth <= 0) indent = width;
      if (width < indent && text[at - 1] != '\\') text[at] = ' ';
      ++at;
    } else {
      depth += (contains("([{", rest.substr(0, 1)) ? 1 : 0) -
               (contains(")]}", rest.substr(0, 1)) ? 1 : 0);
      at += lexeme_length(rest, language);
    }
  }
  return depth == 0 ? text : original;
}

const pcre2_code* compiled(std::string_view pattern) {
  static std::mutex mutex;
  // Never destroyed, as a worker may still be parsing at exit.
  static auto& known = *new std::map<std::string_view, pcre2_code*>();
  const std::scoped_lock lock(mutex);
  pcre2_code*& code = known[pattern];
  if (code != nullptr) return code;
  int error = 0;
  PCRE2_SIZE offset = 0;
  code = pcre2_compile(reinterpret_cast<PCRE2_SPTR>(pattern.data()), pattern.size(),
                       PCRE2_MULTILINE, &error, &offset, nullptr);
  if (code == nullptr) throw std::logic_error("synonyms/: bad pattern " + std::string(pattern));
  pcre2_jit_compile(code, PCRE2_JIT_COMPLETE);
  return code;
}

// Spaces fill what `put` leaves, and "_*" fills it with underscores.
void overwrite(std::span<char> place, std::string_view put) {
  if (put == "_*") {
    std::ranges::fill(place, '_');
    return;
  }
  std::ranges::replace_if(place, [](char c) { return c != '\n'; }, ' ');
  std::ranges::copy(put.substr(0, place.size()), place.begin());
}

void apply(const Respelling& respelling, std::string& text) {
  const pcre2_code* pattern = compiled(respelling.find);
  const std::unique_ptr<pcre2_match_data, void (*)(pcre2_match_data*)> match(
      pcre2_match_data_create_from_pattern(pattern, nullptr), pcre2_match_data_free);
  const PCRE2_SIZE* bounds = pcre2_get_ovector_pointer(match.get());
  for (PCRE2_SIZE at = 0; pcre2_match(pattern, reinterpret_cast<PCRE2_SPTR>(text.data()),
                                      text.size(), at, PCRE2_NOTEMPTY, match.get(), nullptr) > 0;
       at = bounds[1]) {
    for (std::size_t group = 1; group <= respelling.put.size(); ++group) {
      const PCRE2_SIZE begin = bounds[2 * group];
      if (begin == PCRE2_UNSET) continue;
      overwrite({text.data() + begin, bounds[(2 * group) + 1] - begin}, respelling.put[group - 1]);
    }
  }
}

}  // namespace

std::string with_hidden_code(std::string text, Language language) {
  for (const Respelling& respelling : synonyms_for({language}).respellings) {
    if (respelling.always) apply(respelling, text);
  }
  return text;
}

std::string respelled(std::string text, Language language) {
  if (!simdutf::validate_utf8(text.data(), text.size())) {
    std::ranges::replace_if(text, [](unsigned char byte) { return byte >= 0x80; }, 'x');
  }
  if (traits_of(language).hooks.unicode_escapes) respell_unicode_escapes(text);
  if (traits_of(language).hooks.macros) mask_awkward_branches(text);
  const Synonyms& synonyms = synonyms_for({language});
  if (synonyms.indented_blocks) text = with_dedented_lines_joined(text, synonyms);
  for (const Respelling& respelling : synonyms.respellings) {
    if (!respelling.always) apply(respelling, text);
  }
  return text;
}

}  // namespace cognate::syntax
