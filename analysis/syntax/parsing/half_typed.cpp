#include "analysis/syntax/parsing/half_typed.h"

#include <tree_sitter/api.h>

#include <algorithm>
#include <vector>

namespace cognate::syntax {
namespace {

constexpr std::string_view kOpeners = "({[\"";
constexpr std::string_view kClosers = ")}]\"";

struct Token {
  char sign;
  std::uint32_t offset;
  std::uint32_t line_start;
};

// Most errors come from macros, which leave brackets in pairs.
bool looks_balanced(std::string_view text) {
  const auto count = [&](char sign) { return std::ranges::count(text, sign); };
  return count('(') == count(')') && count('{') == count('}') && count('[') == count(']') &&
         count('"') % 2 == 0;
}

// To the node after this one's children; false at the end of the tree.
bool goto_next(TSTreeCursor& cursor) {
  while (!ts_tree_cursor_goto_next_sibling(&cursor)) {
    if (!ts_tree_cursor_goto_parent(&cursor)) return false;
  }
  return true;
}

// From the grammar's own tokens, so that those in strings and comments do not count.
std::vector<Token> brackets_in(const TSTree* tree, std::string_view text) {
  std::vector<Token> tokens;
  TSTreeCursor cursor = ts_tree_cursor_new(ts_tree_root_node(tree));
  for (bool has_node = true; has_node;) {
    if (ts_tree_cursor_goto_first_child(&cursor)) continue;
    const TSNode leaf = ts_tree_cursor_current_node(&cursor);
    const std::uint32_t end = ts_node_end_byte(leaf);
    if (!ts_node_is_named(leaf) && end > ts_node_start_byte(leaf) &&
        end - ts_node_start_byte(leaf) <= 2) {
      const char sign = text[end - 1];
      if (kOpeners.find(sign) != std::string_view::npos ||
          kClosers.find(sign) != std::string_view::npos) {
        tokens.push_back({sign, end - 1, end - ts_node_end_point(leaf).column});
      }
    }
    has_node = goto_next(cursor);
  }
  ts_tree_cursor_delete(&cursor);
  return tokens;
}

}  // namespace

std::optional<Span> half_typed_line(const TSTree* tree, std::string_view text) {
  if (looks_balanced(text)) return std::nullopt;
  const auto indent_of = [&](const Token& token) {
    return text.find_first_not_of(" \t", token.line_start) - token.line_start;
  };
  const auto line_of = [&](const Token& token) {
    return Span{token.line_start,
                static_cast<std::uint32_t>(std::min(text.find('\n', token.offset), text.size()))};
  };

  struct Open {
    Token token;
    std::size_t indent;  // of the statement that it belongs to
  };
  std::vector<Open> open;
  Open latest{{0, 0, UINT32_MAX}, 0};
  for (const Token& token : brackets_in(tree, text)) {
    const bool in_string = !open.empty() && open.back().token.sign == '"';
    if (in_string && token.line_start != open.back().token.line_start)
      return line_of(open.back().token);
    if (token.line_start != latest.token.line_start) latest = {token, indent_of(token)};
    if (kOpeners.find(token.sign) != std::string_view::npos && !(in_string && token.sign == '"')) {
      open.push_back({token, latest.indent});
      continue;
    }
    if (open.empty()) return line_of(token);
    const Open last = open.back();
    const bool starts_line =
        latest.token.offset == token.offset && token.offset == token.line_start + latest.indent;
    if (kOpeners[kClosers.find(token.sign)] != last.token.sign ||
        (starts_line && token.sign == '}' && latest.indent < last.indent)) {
      return line_of(last.token);
    }
    // The `{` after a condition of several lines belongs with the first of them.
    latest.indent = std::min(latest.indent, last.indent);
    open.pop_back();
  }
  if (open.empty()) return std::nullopt;
  return line_of(open.back().token);
}

std::vector<TSNode> errors_in(const TSTree* tree) {
  std::vector<TSNode> errors;
  TSTreeCursor cursor = ts_tree_cursor_new(ts_tree_root_node(tree));
  for (bool has_node = true; has_node;) {
    const TSNode node = ts_tree_cursor_current_node(&cursor);
    if (ts_node_is_error(node) || ts_node_is_missing(node)) {
      errors.push_back(node);
    } else if (ts_node_has_error(node) && ts_tree_cursor_goto_first_child(&cursor)) {
      continue;
    }
    has_node = goto_next(cursor);
  }
  ts_tree_cursor_delete(&cursor);
  return errors;
}

bool has_spreading_error(const TSTree* tree) {
  constexpr std::uint32_t kStatementLines = 3;
  const std::vector<TSNode> errors = errors_in(tree);
  return !errors.empty() && ts_node_end_point(errors.back()).row >=
                                ts_node_start_point(errors.front()).row + kStatementLines;
}

}  // namespace cognate::syntax
