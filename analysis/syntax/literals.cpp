#include "analysis/syntax/literals.h"

#include <simdutf.h>

#include <array>
#include <charconv>

#include "analysis/syntax/traits.h"
#include "support/text.h"

namespace cognate::syntax {
namespace {

constexpr std::string_view kEscapes = "ntr0\\\"'`/";
constexpr std::string_view kEscaped{"\n\t\r\0\\\"'`/", kEscapes.size()};

// Decodes `x41`, `u0041` or `u{41}` from the start of `rest`, if it is there.
bool take_code_point(std::string_view& rest, std::string& text) {
  const bool has_braces = rest.starts_with("u{");
  const std::size_t width = rest[0] == 'x' ? 2 : rest[0] == 'u' && !has_braces ? 4 : 8;
  if (!contains("xuU", rest.substr(0, 1))) return false;
  const std::string_view digits = rest.substr(has_braces ? 2 : 1, width);
  std::uint32_t number = 0;
  const auto [end, error] = std::from_chars(digits.begin(), digits.end(), number, 16);
  const char32_t code = number;
  std::array<char, 4> bytes{};
  const std::size_t size =
      error == std::errc() ? simdutf::convert_utf32_to_utf8(&code, 1, bytes.data()) : 0;
  text.append(bytes.data(), size);
  if (size > 0)
    rest.remove_prefix(
        std::min<std::size_t>(rest.size(), end - rest.data() + (has_braces ? 1 : 0)));
  return size > 0;
}

}  // namespace

bool is_pattern(const Tree& tree, NodeId id) {
  return tree[id].kind == Kind::Name && tree.value(id).starts_with('/');
}

std::string unescaped(std::string_view text) {
  std::string plain;
  while (!text.empty()) {
    const bool escapes = text[0] == '\\' && text.size() > 1;
    const char first = text[0];
    text.remove_prefix(1);
    if (const std::size_t known = escapes ? kEscapes.find(text[0]) : std::string_view::npos;
        known != std::string_view::npos) {
      plain += kEscaped[known];
      text.remove_prefix(1);
    } else if (!escapes || !take_code_point(text, plain)) {
      plain += first;
    }
  }
  return plain;
}

std::string string_value(const Tree& tree, NodeId id) {
  std::string_view value = tree.value(id);
  if (is_pattern(tree, id)) return std::string(value.substr(1, value.rfind('/') - 1));
  const std::string_view written = tree.source.text(tree[id].span);
  const std::string_view prefix =
      written.substr(0, std::min<std::size_t>(written.find_first_of("\"'`"), 4));
  const bool is_raw = prefix.find_first_of("rR@") != std::string_view::npos ||
                      (written.starts_with('`') && !traits_of(tree.language).alike_quotes);
  // C++ writes `R"tag(text)tag"`.
  if (const std::size_t open = value.find('('); prefix.ends_with('R') && open < value.size() / 2)
    value = value.substr(open + 1, value.size() - (2 * open) - 2);
  return is_raw ? std::string(value) : unescaped(value);
}

}  // namespace cognate::syntax
