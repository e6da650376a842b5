#include "analysis/port/reading/namesakes.h"

#include <algorithm>

#include "analysis/syntax/characters.h"
#include "analysis/syntax/words.h"
#include "support/text.h"

namespace cognate::port {
namespace {

constexpr std::string_view kMarks = "_$@#?!";

char to_upper(char letter) {
  return syntax::is_lower(letter) ? static_cast<char>(letter - 'a' + 'A') : letter;
}

bool has_prefix(std::string_view name, std::string_view prefix) {
  return name.size() > prefix.size() + 1 && lower_case(name.substr(0, prefix.size())) == prefix &&
         (name[prefix.size()] == '_' ||
          (syntax::is_upper(name[prefix.size()]) && !is_capitals(name)));
}

// The `m_`, `k` and signs that a port puts before a name.
std::string_view lead_of(std::string_view name) {
  if (name.size() > 2 && name.starts_with("m_")) return name.substr(0, 2);
  if (name.size() > 1 && name[0] == 'k' && syntax::is_upper(name[1])) return name.substr(0, 1);
  return name.substr(0, name.find_first_not_of(kMarks));
}

std::string_view unmarked(std::string_view name) {
  return trim(name.substr(lead_of(name).size()), kMarks);
}

bool is_word_letter(char letter) {
  return syntax::is_letter(letter) || syntax::is_digit(letter) || letter == '_';
}

}  // namespace

bool is_capitals(std::string_view name) {
  return name.size() > 1 && std::ranges::none_of(name, syntax::is_lower) &&
         std::ranges::any_of(name, syntax::is_upper);
}

bool has_word(std::string_view text, std::string_view word) {
  for (std::size_t at = 0; !word.empty() && (at = text.find(word, at)) != std::string_view::npos;
       ++at) {
    const std::size_t end = at + word.size();
    if ((at == 0 || !is_word_letter(text[at - 1])) &&
        (end == text.size() || !is_word_letter(text[end])))
      return true;
  }
  return false;
}

std::string bare_name(std::string_view name) { return syntax::plain_name(unmarked(name)); }

std::string_view without_prefix(std::string_view name) {
  name = unmarked(name);
  const std::size_t end = name.find('_');
  return end == std::string_view::npos ? std::string_view() : name.substr(end + 1);
}

std::string core_name(std::string_view name) {
  name = unmarked(name);
  // Within one name, a port joins its words in one way, so the other way sets a module apart.
  if (const std::string_view rest = without_prefix(name);
      !rest.empty() && !is_capitals(name) && lower_case(name) != name && !contains(rest, "_") &&
      rest.size() > 4 && !is_capitals(rest) && syntax::words_in(name).size() > 1)
    name = rest;
  for (const std::string_view prefix : {"get", "is"}) {
    if (has_prefix(name, prefix)) return syntax::plain_name(name.substr(prefix.size()));
  }
  return syntax::plain_name(name);
}

std::string in_casing(std::string_view name, Casing casing) {
  name = unmarked(name);
  // A name that is so cased already keeps its acronyms, and its digits where they are.
  const bool has_humps = !contains(name, "_") && !is_capitals(name);
  if (casing == Casing::Humps && has_humps && !name.empty())
    return syntax::to_lower(name[0]) + std::string(name.substr(1));
  if (casing == Casing::Underscores && (is_capitals(name) || lower_case(name) == name))
    return lower_case(name);
  std::string text;
  for (const std::string_view word : syntax::words_in(name)) {
    std::string lower = lower_case(word);
    if (!text.empty() && casing == Casing::Humps) lower[0] = to_upper(lower[0]);
    const bool is_apart =
        casing == Casing::Underscores && !text.empty() && !syntax::is_digit(word[0]);
    text += (is_apart ? "_" : "") + lower;
  }
  return text;
}

std::string named_like(std::string_view name, std::string_view model) {
  const std::string_view lead = lead_of(model);
  const std::string_view words = unmarked(model);
  if (words.empty()) return std::string(name);
  const bool has_underscores = is_capitals(words) || contains(words, "_");
  std::string text = in_casing(name, has_underscores ? Casing::Underscores : Casing::Humps);
  if (text.empty()) return std::string(name);
  if (is_capitals(words)) std::ranges::transform(text, text.begin(), to_upper);
  if (syntax::is_upper(words[0])) text[0] = to_upper(text[0]);
  return std::string(lead) + text + (model.ends_with('_') && !lead.starts_with('_') ? "_" : "");
}

std::string named_by_analogy(std::string_view name, std::string_view own, std::string_view theirs) {
  const auto prefix_of = [](std::string_view longer, std::string_view shorter) {
    const std::string_view rest = without_prefix(longer);
    return !rest.empty() && bare_name(rest) == bare_name(shorter)
               ? longer.substr(0, rest.data() - longer.data())
               : std::string_view();
  };
  if (const std::string_view prefix = prefix_of(own, theirs); name.starts_with(prefix))
    name.remove_prefix(prefix.size());
  const std::string_view prefix = prefix_of(theirs, own);
  theirs.remove_prefix(prefix.size());
  // One word in each shows nothing about how words are joined.
  if (unmarked(own) == unmarked(theirs))
    return std::string(prefix) + std::string(lead_of(theirs)) + std::string(unmarked(name)) +
           (theirs.ends_with('_') ? "_" : "");
  return std::string(prefix) + named_like(name, theirs);
}

}  // namespace cognate::port
