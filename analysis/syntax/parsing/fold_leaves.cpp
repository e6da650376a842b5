#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <string>

#include "analysis/syntax/characters.h"
#include "analysis/syntax/parsing/folds.h"

namespace cognate::syntax {
namespace {

int base_of(std::string_view digits) {
  if (digits.size() < 2 || digits[0] != '0') return 10;
  if (digits[1] == 'x') return 16;
  if (digits[1] == 'b') return 2;
  return digits[1] == 'o' ? 8 : 10;
}

// The same text for 255, 0xFF, 255L and 255.0. Empty if it is out of range.
std::string number_by_value(std::string_view digits) {
  const char* end = digits.data() + digits.size();
  int base = base_of(digits);
  const char* begin = digits.data() + (base == 10 ? 0 : 2);
  if (base == 10 && digits.find_first_of(".e") != std::string_view::npos) {
    double real = 0;
    if (std::from_chars(begin, end, real).ec != std::errc()) return {};
    return fmt::format("{}", real);
  }
  if (base == 10 && digits.starts_with('0') && digits.find_first_of("89") == std::string::npos) {
    base = 8;
  }
  std::uint64_t whole = 0;
  if (std::from_chars(begin, end, whole, base).ec != std::errc()) return {};
  return fmt::format("{}", whole);
}

std::string_view without_quotes(std::string_view text) {
  const std::size_t open = text.find_first_of("\"'`");
  if (open > 4) return text;  // no quote, or none after a prefix such as `u8R`
  const char quote = text[open];
  text = text.substr(open, text.rfind(quote) + 1 - open);
  const std::size_t width = text.size() >= 6 && text.find_first_not_of(quote) >= 3 ? 3 : 1;
  return text.size() < 2 * width ? std::string_view()
                                 : text.substr(width, text.size() - (2 * width));
}

// Adds the names in "$name" that the grammar has left in the string's text.
void add_interpolated_names(Workbench& bench, Draft& string) {
  const std::string_view text = bench.source.text(string.span);
  const auto is_taken = [&](std::uint32_t offset) {
    return std::ranges::any_of(string.children, [&](const Draft* child) {
      return child->span.begin <= offset && offset < child->span.end;
    });
  };
  const char mark = bench.synonyms.interpolation_mark.front();
  for (std::uint32_t at = 0; at + 1 < text.size(); at += text[at] == '\\' ? 2 : 1) {
    const std::uint32_t begin = string.span.begin + at + 1;
    if (text[at] != mark || is_digit(text[at + 1]) || is_taken(begin)) continue;
    const std::string_view rest = text.substr(at + 1);
    const auto length = static_cast<std::uint32_t>(
        std::ranges::find_if_not(rest, is_word_character) - rest.begin());
    if (length == 0) continue;
    string.children.push_back(bench.make(Kind::Name, {begin, begin + length}));
    fold_name(bench, *string.children.back());
  }
  std::ranges::sort(string.children, {}, [](const Draft* child) { return child->span.begin; });
}

}  // namespace

void fold_name(Workbench& bench, Draft& node) {
  if (!node.value.empty()) return;
  node.value = bench.source.text(node.span);
  if (node.value == bench.receiver_name || bench.synonyms.self_names.contains(node.value)) {
    node.kind = Kind::Self;
  } else if (bench.synonyms.null_names.contains(node.value)) {
    node.kind = Kind::Null;
  } else if (const auto word = bench.synonyms.words.find(node.value);
             word != bench.synonyms.words.end()) {
    node.kind = word->second.kind;
    if (!word->second.value.empty()) node.value = word->second.value;
  }
  const std::string_view prefix = bench.synonyms.field_prefix;
  node.is_qualified = !prefix.empty() && node.value.starts_with(prefix);
}

void fold_number(Workbench& bench, Draft& node) {
  node.value = bench.source.text(node.span);
  if (node.value.size() == 1) return;
  std::string digits;
  for (const char c : node.value) {
    if (c != '_' && c != '\'' && c != '-' && c != '+') digits += to_lower(c);
    if (c == '-' && !digits.empty()) digits += c;
  }
  const std::string value = number_by_value(digits);
  if (!value.empty()) node.value = bench.keep(node.value.starts_with('-') ? "-" + value : value);
}

void fold_string(Workbench& bench, Draft& node) {
  if (!bench.synonyms.interpolation_mark.empty()) add_interpolated_names(bench, node);
  std::string text;
  std::uint32_t from = node.span.begin;
  for (const Draft* interpolated : node.children) {
    if (interpolated->span.begin >= from)
      text += bench.source.text({from, interpolated->span.begin});
    from = std::max(from, interpolated->span.end);
  }
  if (from < node.span.end) text += bench.source.text({from, node.span.end});

  // Line ends and the choice of quotes do not change a string.
  const std::string_view content = without_quotes(text);
  std::string value;
  for (std::size_t at = 0; at < content.size(); ++at) {
    const char next = at + 1 < content.size() ? content[at + 1] : '\0';
    if (content[at] == '\\' && next == '\\') {
      value += content[at++];
    } else if ((content[at] == '\\' && (next == '"' || next == '\'')) ||
               (content[at] == '\r' && next == '\n')) {
      ++at;
    }
    value += content[at] == '\r' ? '\n' : content[at];
  }
  node.value = bench.keep(value);
  node.clear_roles();
}

Draft* make_type(Workbench& bench, Span span) {
  std::string_view text = bench.source.text(span);
  if (std::ranges::any_of(text, is_space) || text.starts_with(':')) {
    std::string packed;
    bool gap = false;
    for (const char c : text) {
      if (packed.empty() && (c == ':' || c == '-' || c == '>')) continue;
      if (gap && is_word_character(c) && !packed.empty() && is_word_character(packed.back())) {
        packed += ' ';
      }
      gap = is_space(c);
      if (!gap) packed += c;
    }
    text = bench.keep(packed);
  }
  return bench.make(Kind::Type, span, text);
}

Draft* negated(Workbench& bench, Draft* operand) {
  if (operand->kind != Kind::Number) {
    return bench.make(Kind::Unary, operand->span, "-", {operand->as(Role::None)});
  }
  operand->value = operand->value.starts_with('-') ? operand->value.substr(1)
                                                   : bench.keep("-" + std::string(operand->value));
  return operand;
}

std::string_view bare_type(std::string_view type) {
  type = type.substr(0, type.find_first_of("<[("));
  while (!type.empty() && !is_word_character(type.back())) type.remove_suffix(1);
  std::size_t begin = type.size();
  while (begin > 0 && is_word_character(type[begin - 1])) --begin;
  return type.substr(begin);
}

}  // namespace cognate::syntax
