// How a twin's author lays code out and names things, and where a statement's lines are.
#pragma once

#include <optional>
#include <string>

#include "analysis/port/reading/links.h"

namespace cognate::port {

struct Style {
  // Of the links' twin.
  explicit Style(const Links& links);

  // A variable's name with the same words.
  std::string variable(std::string_view name) const;
  // The same for a function that is to stand beside `neighbour`.
  std::string function(std::string_view name, std::string_view neighbour) const;
  // Text with plain line ends and no margin, for a line that has this one.
  std::string placed(std::string_view text, std::string_view margin) const;
  std::string comment(std::string_view words) const;

  std::string indent = "    ";  // one level
  std::string line_end = "\n";
  std::string statement_end;
  std::string comment_start;
  char quote = '"';
  bool has_block_comments = false;
  bool has_braces_below = false;
  bool has_else_below = false;
  bool omits_braces = false;        // around a single statement
  bool has_short_ifs = false;       // a single statement shares the line of its `if`
  bool has_loose_equality = false;  // `==` where the language also has `===`
  bool has_whole_reals = false;     // it writes 2.0 for 2
  Casing casing = Casing::Humps;    // of variables
  std::string_view variable_mark;
};

std::string_view margin_at(const syntax::Source& source, std::uint32_t offset);
// With plain line ends, and without the margin of its first line on the others.
std::string without_margin(const syntax::Source& source, Span span);
std::string indented(std::string_view text, std::string_view margin);

// With the dot of Swift's `.name`, which begins before its node.
Span operand_span(const Definition& code, NodeId id);
// With its semicolon.
Span statement_span(const Definition& code, NodeId statement);
// Its lines with their ends, if it shares them with nothing but a comment.
std::optional<Span> lines_of(const Definition& code, NodeId statement);
bool has_braces(const Definition& code, NodeId block);
bool starts_line(const syntax::Source& source, std::uint32_t offset);
// The start of its first line, or of the comments, decorators and attributes above that.
std::uint32_t top_of(const syntax::Tree& tree, std::uint32_t offset);

struct Remarks {
  std::vector<Span> above;
  std::optional<Span> beside;
};
Remarks remarks_on(const Definition& code, NodeId statement);
std::vector<Span> comments_in(const Definition& code, Span span);
// Without its markers, a line at a time.
std::vector<std::string_view> comment_lines(const Definition& code, Span comment);

}  // namespace cognate::port
