#include "analysis/comments/reading/verbatim_blocks.h"

#include <algorithm>
#include <array>
#include <string>
#include <utility>

#include "support/text.h"

namespace cognate::comments {
namespace {

struct Delimiters {
  std::string_view open;
  std::string_view close;
};

constexpr auto kDelimiters = std::to_array<Delimiters>({
    {"```", "```"},
    {"<pre>", "</pre>"},
    {"<pre ", "</pre>"},
    {"<code>", "</code>"},
    {"<code ", "</code>"},
    {"<![cdata[", "]]>"},
    {"<!--", "-->"},
    {"@code", "endcode"},
    {"\\code", "endcode"},
    {"@verbatim", "endverbatim"},
    {"\\verbatim", "endverbatim"},
});

}  // namespace

bool Examples::hold(std::string_view line, std::uint32_t column) {
  if (docstring_ && !is_unclosed() && hold_indented(line, column)) return true;
  const bool is_inside = is_unclosed();
  // In a docstring, a row of tildes underlines a title.
  if (!docstring_ && line.starts_with("~~~") && !is_inside) {
    closer_ = "~~~";
  } else {
    follow_markup(lower_case(line));
  }
  return is_inside;
}

bool Examples::hold_indented(std::string_view line, std::uint32_t column) {
  if (literal_column_ && (line.empty() || column > *literal_column_)) return true;
  literal_column_.reset();
  in_doctest_ = !line.empty() && (in_doctest_ || line.starts_with(">>>"));
  if (line.ends_with("::") || line.starts_with(".. ")) literal_column_ = column;
  return in_doctest_;
}

void Examples::follow_markup(std::string_view line) {
  while (!line.empty()) {
    std::size_t length = 1;
    if (!closer_.empty()) {
      if (line.starts_with(closer_)) length = std::exchange(closer_, {}).size();
    } else if (braces_ > 0) {
      braces_ += line[0] == '{' ? 1 : line[0] == '}' ? -1 : 0;
    } else if (line.starts_with("{@")) {
      braces_ = 1;
    } else if (const auto* found = std::ranges::find_if(
                   kDelimiters, [&](const auto& each) { return line.starts_with(each.open); });
               found != kDelimiters.end()) {
      closer_ = found->close;
      length = found->open.size();
    }
    line.remove_prefix(length);
  }
}

}  // namespace cognate::comments
