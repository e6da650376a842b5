#include "analysis/port/writing/literals.h"

#include <algorithm>
#include <cmath>
#include <cstdlib>

#include "analysis/port/declined.h"
#include "analysis/port/reading/types.h"
#include "analysis/syntax/characters.h"
#include "analysis/syntax/literals.h"
#include "support/text.h"

namespace cognate::port {
namespace {

// These start a placeholder in the strings of some languages.
constexpr std::string_view kPlaceholders = "{}%$";

// Where a number's suffix starts.
std::size_t digits_end(std::string_view number) {
  const bool is_hex = contains(lower_case(number), "0x");
  return std::min(number.size(), number.find_first_of(is_hex ? "uUlLin" : "uUlLinfFdDmM"));
}

struct Quoting {
  char quote = '"';
  bool is_raw = false;
};

Quoting quoting_of(Literal literal) {
  const std::string_view text = literal.code.text(literal.id);
  if (syntax::is_pattern(literal.code.tree(), literal.id)) return {'/', true};
  const std::size_t open = text.find_first_of("\"'`");
  if (open == std::string_view::npos)
    decline("the string {} has no plain quotes", literal.code.quoted(literal.id));
  return {text[open], text.substr(0, open).find_first_of("rR@") != std::string_view::npos ||
                          (text[open] == '`' && !literal.code.traits().alike_quotes)};
}

std::string escaped(std::string_view value, Quoting quoting) {
  constexpr std::string_view kControls = "\n\t\r";
  std::string text;
  for (const char letter : value) {
    const std::size_t control = kControls.find(letter);
    const bool needs_escape = control != std::string_view::npos || letter == quoting.quote;
    if ((letter < ' ' && control == std::string_view::npos) || letter > '~' ||
        (quoting.is_raw && needs_escape && !(letter == quoting.quote && text.ends_with('\\'))))
      decline("the new text has a character that languages write in different ways");
    if (!quoting.is_raw && (needs_escape || letter == '\\')) text += '\\';
    text += control == std::string_view::npos ? letter : "ntr"[control];
  }
  return text;
}

// An escape that was not decoded, such as `\f`, cannot be told from a backslash and a letter.
void check_escapes(Literal literal, std::string_view added) {
  const std::string_view text = literal.code.text(literal.id);
  for (std::size_t at = 0;
       contains(added, "\\") && !quoting_of(literal).is_raw && at + 1 < text.size(); ++at) {
    if (text[at] != '\\') continue;
    ++at;
    if (!contains("ntr\\\"'", text.substr(at, 1)))
      decline("the new text has an escape that languages read in different ways");
  }
}

}  // namespace

double number_in(const Definition& code, NodeId number) {
  return code.kind(number) == Kind::Number
             ? std::strtod(std::string(code.value(number)).c_str(), nullptr)
             : 0;
}

std::string new_number(const Definition& code, NodeId number) {
  std::string text(code.text(number).substr(0, digits_end(code.text(number))));
  std::erase_if(text, [](char letter) { return contains("_' ", {&letter, 1}); });
  const std::string_view digits = trim(text, "+-");
  const bool is_real = type_of(code, number).sort == Sort::Real;
  // Octal and binary notations differ.
  if (digits.empty() ||
      (!is_real && digits.size() > 1 && digits[0] == '0' && syntax::to_lower(digits[1]) != 'x'))
    return std::string(code.value(number));
  if (digits.starts_with('.')) text.insert(text.find('.'), "0");
  if (text.ends_with('.')) text += '0';
  if (text.starts_with('+')) text.erase(0, 1);
  return is_real && text.find_first_of(".eE") == std::string::npos ? text + ".0" : text;
}

std::string number_like(const Definition& code, NodeId number, const Definition& twin,
                        NodeId model) {
  std::string text = new_number(code, number);
  const std::string_view old = twin.text(model);
  if (old.empty()) decline("the twin leaves the number that changed unwritten");
  const bool is_real = type_of(code, number).sort == Sort::Real;
  const bool wants_real = type_of(twin, model).sort == Sort::Real;
  if (is_real && !wants_real) {
    if (number_in(code, number) == std::floor(number_in(code, number)))
      return std::string(code.value(number)) + std::string(old.substr(digits_end(old)));
    if (!twin.traits().dynamic_types)
      decline("the twin has a whole number where the new one has a fraction");
  }
  if (wants_real && !is_real)
    text = std::string(code.value(number)) + (contains(old, ".") ? ".0" : "");
  return text + std::string(old.substr(digits_end(old)));
}

std::string quoted_words(std::string_view words, const Definition& twin, char quote) {
  std::string text;
  for (const char letter : escaped(words, {quote})) {
    if (contains(twin.phrases()["escaped_letters"], {&letter, 1}) &&
        !(quote == '\'' && twin.phrases().has("plain_single_quotes")))
      text += '\\';
    text += letter;
  }
  return text;
}

std::string new_string(const Definition& code, NodeId string, const Definition& twin, char quote) {
  const std::string value = syntax::string_value(code.tree(), string);
  const Kind holder = code.kind(code.parent(string));
  const bool may_be_format =
      (holder == Kind::Call && code.children(code.parent(string)).size() > 1) ||
      code.is_operation(code.parent(string), "%") || holder == Kind::Throw;
  if (code.size(string) > 1 || code.kind(string) != Kind::String ||
      code.text(string).starts_with(':') ||
      (contains(value, "$") && contains(code.phrases()["escaped_letters"], "$")) ||
      (may_be_format && value.find_first_of(kPlaceholders) != std::string::npos))
    decline("{} may have placeholders, which differ between languages", code.quoted(string));
  check_escapes({code, string}, value);
  if (type_of(code, string).sort == Sort::Character && twin.phrases().has("character_types"))
    quote = '\'';
  if (twin.phrases().has("plain_single_quotes") &&
      value.find_first_of("\n\t\r") != std::string::npos)
    quote = '"';
  return quote + quoted_words(value, twin, quote) + quote;
}

std::vector<Piece> pieces_of(const Definition& code, NodeId text) {
  if (code.is_operation(text, "+") && type_of(code, text).sort == Sort::Text) {
    std::vector<Piece> found;
    for (const NodeId part : code.children(text)) {
      std::vector<Piece> own = pieces_of(code, part);
      if (own.empty()) own.push_back({{}, part});
      found.insert(found.end(), own.begin(), own.end());
    }
    return found;
  }
  if (code.kind(text) != Kind::String) return {};
  if (code.size(text) == 1) {
    new_string(code, text, code, '"');
    return {{syntax::string_value(code.tree(), text)}};
  }
  const std::string_view all = code.text(text);
  const std::size_t open = all.find_first_of("\"'`");
  if (quoting_of({code, text}).is_raw || all.substr(open + 1).starts_with(all[open]))
    decline("{} is a kind of string that differs between languages", code.quoted(text));
  std::vector<Piece> found;
  std::uint32_t from = code.span(text).begin + open + 1;
  const auto add_words = [&](std::string_view words) {
    if (words.find_first_of("{}$") != std::string_view::npos)
      decline("{} has placeholders that differ between languages", code.quoted(text));
    found.push_back({syntax::unescaped(words)});
  };
  for (const NodeId part : code.children(text)) {
    std::string_view words = code.source().text({from, code.span(part).begin});
    const bool is_enclosed = words.ends_with('{') || words.ends_with("\\(");
    if (is_enclosed) words.remove_suffix(words.ends_with("\\(") || words.ends_with("#{") ? 2 : 1);
    add_words(words.substr(0, words.size() - (words.ends_with('$') ? 1 : 0)));
    found.push_back({{}, part});
    from = code.span(part).end + (is_enclosed ? 1 : 0);
    if (is_enclosed && !contains("})", code.source().text({from - 1, from})))
      decline("{} formats a value in its language's own way", code.quoted(text));
  }
  add_words(code.source().text({from, code.span(text).end - 1}));
  return found;
}

std::string edited_string(Literal before, Literal after, Literal twin, std::size_t context) {
  constexpr std::size_t kMostContext = 24;
  const std::string was = syntax::string_value(before.code.tree(), before.id);
  const std::string is = syntax::string_value(after.code.tree(), after.id);
  const auto flags = [](Literal literal) {
    const std::string_view text = literal.code.text(literal.id);
    return text.substr(text.rfind(quoting_of(literal).quote) + 1);
  };
  if (flags(before) != flags(after)) decline("the flags of a pattern changed");
  const std::size_t start = std::ranges::mismatch(was, is).in1 - was.begin();
  std::size_t tail = 0;
  while (tail < std::min(was.size(), is.size()) - start &&
         was[was.size() - tail - 1] == is[is.size() - tail - 1])
    ++tail;
  const std::string removed = was.substr(start, was.size() - tail - start);
  const std::string added = is.substr(start, is.size() - tail - start);
  check_escapes(after, added);
  const Quoting quoting = quoting_of(twin);
  const bool is_whole = syntax::string_value(twin.code.tree(), twin.id) == was;
  const bool is_pattern = quoting.is_raw || quoting_of(after).is_raw;
  const std::string_view signs = is_whole &&
                                         was.find_first_of(kPlaceholders) == std::string::npos &&
                                         !twin.code.phrases().has("escaped_letters")
                                     ? "{}$"
                                     : kPlaceholders;
  if ((!is_pattern && (added + removed).find_first_of(signs) != std::string::npos) ||
      contains(added, "?<") || contains(added, "?P") || contains(added, "\\p"))
    decline("the edit of {} has placeholders or groups, which differ between languages",
            after.code.quoted(after.id));
  if (type_of(twin.code, twin.id).sort == Sort::Character && is.size() != 1)
    decline("the twin has a character there");

  std::string text(twin.code.text(twin.id));
  const std::size_t open = text.find(quoting.quote) + 1;
  const std::size_t close = text.rfind(quoting.quote);
  if (is_whole && text.substr(open, close - open) == escaped(was, quoting))
    return text.replace(open, close - open, escaped(is, quoting));
  // The twin's string differs elsewhere, so the edit is placed by the text around it.
  for (std::size_t reach = kMostContext; reach >= context; reach /= 2) {
    const std::size_t lead = std::min(start, reach);
    const std::string left = escaped(was.substr(start - lead, lead), quoting);
    const std::string old = escaped(removed, quoting);
    const std::string sought = left + old + escaped(was.substr(was.size() - tail, reach), quoting);
    const std::size_t at = text.find(sought, open);
    const bool keeps_ends = (start > 0 || at == open) && (tail > 0 || at + sought.size() == close);
    if (at < close && at == text.rfind(sought) && keeps_ends)
      return text.replace(at + left.size(), old.size(), escaped(added, quoting));
  }
  decline("the twin's text {} differs where the edit is", twin.code.quoted(twin.id));
}

}  // namespace cognate::port
