// Finds the lines of a comment that are shown as they stand: fenced code, `<pre>`, `{@code}`,
// doctests and literal blocks. A tag in one of those is no tag.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

namespace cognate::comments {

class Examples {
 public:
  explicit Examples(bool docstring) : docstring_(docstring) {}

  // Takes each line in turn, without the comment's marks. One that opens an example is outside it.
  bool hold(std::string_view line, std::uint32_t column);
  bool is_unclosed() const { return !closer_.empty() || braces_ > 0; }

 private:
  bool hold_indented(std::string_view line, std::uint32_t column);
  void follow_markup(std::string_view line);

  bool docstring_;
  std::string_view closer_;
  int braces_ = 0;
  bool in_doctest_ = false;
  std::optional<std::uint32_t> literal_column_;  // of the line that opened a literal block
};

}  // namespace cognate::comments
