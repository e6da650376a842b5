#include "analysis/syntax/parsing/macros.h"

#include <algorithm>
#include <string_view>
#include <vector>

#include "analysis/syntax/characters.h"
#include "support/text.h"

namespace cognate::syntax {
namespace {

using Tokens = std::vector<std::string_view>;

constexpr std::string_view kWordsBeforeAType =
    "class const consteval constexpr constinit else enum explicit export extern friend inline "
    "register static struct thread_local typedef typename union virtual volatile";

std::size_t end_of_line(std::string_view text, std::size_t at) {
  for (at = text.find('\n', at); at != std::string_view::npos; at = text.find('\n', at + 1)) {
    if (text[at - (text[at - 1] == '\r' ? 2 : 1)] != '\\') return at;
  }
  return text.size();
}

std::size_t end_of_token(std::string_view text, std::size_t at) {
  const char first = text[at];
  const auto after = [&](std::string_view closing, std::size_t from) {
    const std::size_t found = text.find(closing, from);
    return found == std::string_view::npos ? text.size() : found + closing.size();
  };
  const char second = at + 1 < text.size() ? text[at + 1] : ' ';
  if (first == '#' || (first == '/' && second == '/')) return end_of_line(text, at + 1);
  if (first == '/' && second == '*') return after("*/", at + 2);
  if (first == ':' && second == ':') return at + 2;
  if (first == '"' && at > 0 && text[at - 1] == 'R') {
    const std::string_view delimiter = text.substr(at + 1, text.substr(at + 1, 17).find('('));
    if (delimiter.size() <= 16) return after(")" + std::string(delimiter) + '"', at);
  }
  std::size_t end = at + 1;
  if (first == '"' || first == '\'') {
    while (end < text.size() && text[end] != first && text[end] != '\n') {
      end += text[end] == '\\' ? 2 : 1;
    }
    return std::min(end + 1, text.size());
  }
  while (is_word_character(first) && end < text.size() &&
         (is_word_character(text[end]) || (is_digit(first) && text[end] == '\''))) {
    ++end;
  }
  return end;
}

// Without comments. A directive is one token.
Tokens tokens_of(std::string_view text) {
  constexpr std::size_t kUsualTokenBytes = 6;
  Tokens tokens;
  tokens.reserve(text.size() / kUsualTokenBytes);
  for (std::size_t at = 0; at < text.size();) {
    if (is_space(text[at])) {
      ++at;
      continue;
    }
    const std::string_view token = text.substr(at, end_of_token(text, at) - at);
    if (token.size() == 1 || token[0] != '/') tokens.push_back(token);
    at += token.size();
  }
  return tokens;
}

class Masker {
 public:
  explicit Masker(std::string& text) : text_(text), tokens_(tokens_of(text)) {}

  void mask_attribute_macros() {
    for (std::size_t index = 0; index < tokens_.size(); ++index) {
      if (!is_macro(at(index))) continue;
      const std::size_t next = at(index + 1) == "(" ? after_group(index + 1, "(", ")") : index + 1;
      const std::string_view before = at(index - 1);
      const bool marks_class =
          (before == "class" || before == "struct") && is_word(at(next)) && at(next) != "final" &&
          (at(next + 1) == "{" || at(next + 1) == ":" || at(next + 1) == "final");
      const bool ends_signature =
          (before == ")" || before == "const" || before == "override") && at(next) == "{";
      // With arguments, it may as well be a loop or a statement that lacks its semicolon.
      const bool marks_declaration =
          before != "struct" && next == index + 1 && starts_declaration(next);
      if (marks_class || ends_signature || marks_declaration || is_calling_convention(index)) {
        blank(index, next - 1);
      }
    }
  }

  // Keeps only the first branch of a condition that splits brackets or, if asked, any statement.
  void mask_split_branches(bool within_statements = false) {
    struct Condition {
      std::size_t start;
      int depth;
      std::size_t first_branch_end = 0;
      int depth_after_first = 0;
    };
    std::vector<Condition> open;
    int depth = 0;
    for (std::size_t index = 0; index < tokens_.size(); ++index) {
      const std::string_view token = tokens_[index];
      if (token == "{" || token == "(") ++depth;
      if (token == "}" || token == ")") --depth;
      if (token[0] != '#') continue;
      const std::string_view name = directive_in(token);
      if (name.starts_with("if")) open.push_back({index, depth});
      if (open.empty() || !(name.starts_with("el") || name.starts_with("endif"))) continue;
      Condition& condition = open.back();
      if (condition.first_branch_end == 0) {
        condition.first_branch_end = index;
        condition.depth_after_first = depth;
      }
      if (name.starts_with("el")) continue;
      depth = condition.depth_after_first;
      const bool holds_heads = at(condition.first_branch_end - 1) == ")" && at(index + 1) == "{";
      if (depth != condition.depth || holds_heads ||
          (within_statements && splits_statement(condition.start, index)) ||
          at(condition.start + 1) == "else" || at(condition.first_branch_end - 1) == "else") {
        blank(condition.start, condition.start);
        blank(condition.first_branch_end, index);
      }
      open.pop_back();
    }
  }

  void mask_disabled_branches() {
    std::size_t start = 0;
    int depth = 0;  // of conditions, from the `#if 0` on
    for (std::size_t index = 0; index < tokens_.size(); ++index) {
      if (tokens_[index][0] != '#') continue;
      const std::string_view name = directive_in(tokens_[index]);
      if (depth == 0) {
        start = index;
        depth = trim(name.substr(0, name.find('/'))) == "if 0" ? 1 : 0;
      } else if (name.starts_with("if")) {
        ++depth;
      } else if (name.starts_with("endif") || (depth == 1 && name.starts_with("el"))) {
        if (--depth == 0 && index > start + 1) blank(start + 1, index - 1);
      }
    }
  }

 private:
  static std::string_view directive_in(std::string_view token) {
    return token.substr(std::min(token.find_first_not_of("# \t"), token.size()));
  }
  static bool is_word(std::string_view token) {
    return !token.empty() && is_word_character(token[0]) && !is_digit(token[0]);
  }
  static bool is_macro(std::string_view token) {
    return token.size() >= 3 && is_word(token) && std::ranges::none_of(token, is_lower);
  }

  std::string_view at(std::size_t index) const {
    return index < tokens_.size() ? tokens_[index] : std::string_view();
  }

  bool splits_statement(std::size_t start, std::size_t end) const {
    const auto is_open_before = [&](std::size_t index) {
      while (at(index - 1).starts_with('#')) --index;
      return index > 0 && !is_one_of(at(index - 1), "; { } :");
    };
    // A branch with a block may hold whole functions.
    return (is_open_before(start) || is_open_before(end)) &&
           std::find(&tokens_[start], &tokens_[end], "{") == &tokens_[end];
  }

  // Looks only a short way ahead, so that the pass stays linear.
  std::size_t after_group(std::size_t index, std::string_view open, std::string_view close) const {
    int depth = 0;
    for (std::size_t end = index; end < index + 40; ++end) {
      if (at(end) == open) ++depth;
      if (at(end) == close && --depth == 0) return end + 1;
    }
    return index;
  }

  // Whether this is a macro between a function's result and its name, as in `int WINAPI f(`.
  bool is_calling_convention(std::size_t index) const {
    const std::string_view macro = at(index);
    const std::size_t name = at(index + 2) == "::" ? index + 3 : index + 1;
    if (!is_macro(macro) || !is_word(at(name)) || is_macro(at(name)) || at(name + 1) != "(")
      return false;
    const std::string_view before = at(index - 1);
    if (before == "*" || before == "&") return true;
    // Only the names tell `BOOL WINAPI f(` from `EXPORT BOOL f(`.
    if (is_macro(before)) {
      return contains(macro, "CALL") || macro.ends_with("API") || macro.ends_with("APIENTRY");
    }
    return is_word(before) && before[0] != '_' && !is_one_of(before, kWordsBeforeAType);
  }

  // Whether a type and then a name follow, which leaves no part for a word before them.
  bool starts_declaration(std::size_t index) const {
    while (at(index) == "const") ++index;
    const std::string_view first = at(index);
    if (!is_word(first) || first == "operator" || first == "return" || first == "else" ||
        first == "new" || is_calling_convention(index))
      return false;
    for (++index; at(index) == "::" || at(index) == "<";) {
      const std::size_t next = at(index) == "<" ? after_group(index, "<", ">") : index + 2;
      if (next == index || at(index + 1) == "operator") return false;
      index = next;
    }
    while (at(index) == "*" || at(index) == "&") ++index;
    return is_word(at(index)) && (!is_macro(at(index)) || is_calling_convention(index));
  }

  void blank(std::size_t first, std::size_t last) {
    const auto begin = text_.begin() + (tokens_[first].data() - text_.data());
    const auto end = text_.begin() + (tokens_[last].data() + tokens_[last].size() - text_.data());
    std::replace_if(begin, end, [](char c) { return c != '\n'; }, ' ');
  }

  std::string& text_;
  Tokens tokens_;  // views of `text_`
};

}  // namespace

void mask_preprocessor(std::string& text, bool attribute_macros) {
  if (!attribute_macros && text.find("#if") == std::string::npos) return;
  Masker masker(text);
  masker.mask_split_branches();
  if (attribute_macros) masker.mask_attribute_macros();
}

void mask_awkward_branches(std::string& text) {
  if (contains(text, "if 0")) Masker(text).mask_disabled_branches();
  if (contains(text, "#if")) Masker(text).mask_split_branches(/*within_statements=*/true);
}

}  // namespace cognate::syntax
