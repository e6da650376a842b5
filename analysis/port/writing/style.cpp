#include "analysis/port/writing/style.h"

#include <algorithm>

#include "analysis/syntax/characters.h"
#include "analysis/syntax/words.h"
#include "support/text.h"

namespace cognate::port {
namespace {

// Votes on each habit, over the whole file.
struct Habits {
  int braces_below = 0;
  int else_below = 0;
  int no_braces = 0;
  int single_quotes = 0;
  int short_ifs = 0;
  int loose_equality = 0;

  void count_branch(const Definition& code, NodeId branch) {
    const syntax::Tree& tree = code.tree();
    const NodeId body = tree.child(branch, Role::Body);
    if (body == kNone) return;
    const Span span = code.span(body);
    const bool is_braced = tree.source.text(span).starts_with('{');
    if (is_braced) braces_below += starts_line(tree.source, span.begin) ? 1 : -1;
    if (children_of(tree, body).size() == 1) {
      no_braces += is_braced ? -1 : 1;
      if (tree.child(branch, Role::Else) == kNone && tree[branch].role != Role::Else)
        short_ifs += tree.source.line_of(tree[branch].span.begin) ==
                             tree.source.last_line_of(tree[branch].span)
                         ? 1
                         : -1;
    }
    if (is_braced && tree.child(branch, Role::Else) != kNone)
      else_below += tree.source.text().compare(span.end, 2, " e") == 0 ? -1 : 1;
  }
};

Casing casing_in(const Links& links) {
  const syntax::Tree& tree = links.twin.tree();
  int underscores = 0;
  int humps = 0;
  for (NodeId id = 0; id < tree.nodes.size(); ++id) {
    if (tree[id].kind != Kind::Local || tree[id].role != Role::Declared) continue;
    const std::string_view name = trim(tree.value(id), "_$");
    // The twin's own function counts for more.
    const int weight = links.twin.holds(links.twin.root(), id) ? 5 : 1;
    if (contains(name, "_"))
      underscores += weight;
    else if (!is_capitals(name) && name.size() > 2 && lower_case(name) != name)
      humps += weight;
  }
  const auto squashed = std::ranges::count_if(links.variables(), [](const auto& pair) {
    return pair.first != pair.second && syntax::words_in(pair.first).size() > 1 &&
           syntax::plain_name(pair.first) == pair.second;
  });
  if (squashed > 1 && squashed * 5 > std::max(underscores, humps)) return Casing::Squashed;
  const bool is_usual = links.twin.phrases().has("underscored_names");
  return underscores > humps || (underscores == humps && is_usual) ? Casing::Underscores
                                                                   : Casing::Humps;
}

}  // namespace

bool starts_line(const syntax::Source& source, std::uint32_t offset) {
  return source.line(source.line_of(offset)).begin + margin_at(source, offset).size() == offset;
}

std::uint32_t top_of(const syntax::Tree& tree, std::uint32_t offset) {
  const syntax::Source& source = tree.source;
  std::uint32_t line = source.line_of(offset);
  for (; line > 1; --line) {
    const Span span = source.line(line - 1);
    const std::string_view above = trim(source.text(span));
    const std::uint32_t start = span.begin + margin_at(source, span.begin).size();
    const bool is_in_comment = std::ranges::any_of(
        tree.comments, [&](Span comment) { return comment.begin <= start && start < comment.end; });
    if (!is_in_comment && !above.starts_with('@') && !above.starts_with('[') &&
        !above.starts_with("#[") && !above.starts_with("template"))
      break;
  }
  return source.line(line).begin;
}

Style::Style(const Links& links)
    : statement_end(links.twin.phrases()["end"]),
      comment_start(links.twin.traits().line_comment),
      casing(casing_in(links)),
      variable_mark(links.twin.phrases()["variable_mark"]) {
  const Definition& code = links.twin;
  const syntax::Tree& tree = code.tree();
  Habits habits;
  for (NodeId id = 0; id < tree.nodes.size(); ++id) {
    if (tree[id].kind == Kind::If) habits.count_branch(code, id);
    if (tree[id].kind == Kind::String)
      habits.single_quotes += code.text(id).starts_with('\'') ? 1 : -1;
    if (code.is_operation(id, "== !=") && code.kind(id) == Kind::Binary &&
        code.kind(code.tree().end_of(id) - 1) != Kind::Null)
      habits.loose_equality +=
          contains(code.text(id), "===") || contains(code.text(id), "!==") ? -1 : 1;
    has_whole_reals |= tree[id].kind == Kind::Number && code.text(id).ends_with(".0");
  }
  has_braces_below = habits.braces_below > 0;
  has_else_below = has_braces_below || habits.else_below > 0;
  omits_braces = habits.no_braces > 0 && code.phrases().has("optional_braces");
  has_loose_equality = habits.loose_equality > 0;
  has_short_ifs = habits.short_ifs > 0;
  const bool is_usual = habits.single_quotes == 0 && code.phrases()["template"].starts_with('\'');
  if (code.traits().alike_quotes && (habits.single_quotes > 0 || is_usual)) quote = '\'';
  const std::uint32_t first = tree.source.line_of(code.span(code.root()).begin);
  const Span end{tree.source.line(first).end, tree.source.line(first + 1).begin};
  if (end.begin < end.end) line_end = tree.source.text(end);
  const auto ends_statement = [](std::string_view line) { return trim(line).ends_with(';'); };
  if (code.traits().optional_semicolons &&
      std::ranges::none_of(split(code.text(code.root()), "\r\n"), ends_statement))
    statement_end.clear();
  has_block_comments = comment_start == "//" && !tree.comments.empty() &&
                       std::ranges::none_of(tree.comments, [&](Span each) {
                         return tree.source.text(each).starts_with("//");
                       });
  const NodeId body = tree.child(code.root(), Role::Body);
  if (body == kNone || tree[body].size == 1) return;
  const std::string_view outer = margin_at(tree.source, code.span(code.root()).begin);
  const std::string_view inner =
      margin_at(tree.source, code.span(code.children(body).back()).begin);
  if (inner.size() > outer.size()) indent = inner.substr(outer.size());
}

std::string Style::variable(std::string_view name) const {
  name = trim(name, "$");
  return std::string(variable_mark) +
         (name.size() == 1 || is_capitals(name) ? std::string(name) : in_casing(name, casing));
}

std::string Style::function(std::string_view name, std::string_view neighbour) const {
  neighbour = trim(neighbour, "_");
  return lower_case(neighbour) == neighbour && !contains(neighbour, "_")
             ? in_casing(name, casing == Casing::Humps ? casing : Casing::Underscores)
             : named_like(name, neighbour);
}

std::string Style::placed(std::string_view text, std::string_view margin) const {
  std::string lines;
  for (std::size_t at = 0; at < text.size(); ++at) {
    if (text[at] != '\n') {
      lines += text[at];
    } else {
      lines += line_end + std::string(text.substr(at + 1).starts_with('\n') ? "" : margin);
    }
  }
  return lines;
}

std::string Style::comment(std::string_view words) const {
  return has_block_comments ? "/* " + std::string(words) + " */"
                            : comment_start + " " + std::string(words);
}

std::string_view margin_at(const syntax::Source& source, std::uint32_t offset) {
  const std::string_view line = source.text(source.line(source.line_of(offset)));
  return line.substr(0, line.find_first_not_of(" \t"));
}

std::string without_margin(const syntax::Source& source, Span span) {
  const std::string_view margin = margin_at(source, span.begin);
  std::string text;
  for (std::string_view rest = source.text(span); !rest.empty();) {
    const char letter = rest.front() == '\r' ? '\n' : rest.front();
    rest.remove_prefix(rest.starts_with("\r\n") ? 2 : 1);
    text += letter;
    if (letter == '\n' && rest.starts_with(margin)) rest.remove_prefix(margin.size());
  }
  return text;
}

std::string indented(std::string_view text, std::string_view margin) {
  std::string lines;
  for (const char letter : text) {
    if (letter != '\n' && (lines.empty() || lines.back() == '\n')) lines += margin;
    lines += letter;
  }
  return lines;
}

Span operand_span(const Definition& code, NodeId id) {
  Span span = code.span(id);
  const std::string_view lead = code.source().text({0, span.begin});
  if (lead.ends_with('.') && !lead.ends_with("..")) --span.begin;
  return span;
}

Span statement_span(const Definition& code, NodeId statement) {
  Span span = code.span(statement);
  const std::string& text = code.source().text();
  const std::size_t next = text.find_first_not_of(" \t?", span.end);
  if (next != std::string::npos && text[next] == ';') span.end = next + 1;
  return span;
}

std::optional<Span> lines_of(const Definition& code, NodeId statement) {
  const syntax::Source& source = code.source();
  const Span span = statement_span(code, statement);
  const std::uint32_t last = source.last_line_of(span);
  const std::string_view rest =
      trim(source.text({std::min(span.end, source.line(last).end), source.line(last).end}));
  const bool ends_line = rest.empty() || rest.starts_with(code.traits().line_comment) ||
                         (rest.starts_with("/*") && rest.ends_with("*/"));
  const std::string_view lead =
      trim(source.text({source.line(source.line_of(span.begin)).begin, span.begin}));
  if (!(lead.empty() || lead == "try") || !(ends_line || rest == ",")) return std::nullopt;
  return Span{source.line(source.line_of(span.begin)).begin, source.line(last + 1).begin};
}

bool has_braces(const Definition& code, NodeId block) {
  return !code.traits().indented_blocks && code.text(block).starts_with('{') &&
         (code.size(block) == 1 || code.span(block + 1).begin > code.span(block).begin);
}

std::vector<Span> comments_in(const Definition& code, Span span) {
  std::vector<Span> found;
  std::ranges::copy_if(code.tree().comments, std::back_inserter(found), [&](Span comment) {
    return span.begin <= comment.begin && comment.begin < span.end;
  });
  return found;
}

Remarks remarks_on(const Definition& code, NodeId statement) {
  const syntax::Source& source = code.source();
  const Span span = statement_span(code, statement);
  Remarks remarks;
  std::uint32_t top = source.line_of(span.begin);
  const std::vector<Span> earlier = comments_in(code, {code.span(code.root()).begin, span.begin});
  for (auto comment = earlier.rbegin(); comment != earlier.rend(); ++comment) {
    const bool is_docstring =
        source.text(*comment).ends_with("\"\"\"") || source.text(*comment).ends_with("'''");
    const bool precedes_code =
        !trim(source.text({comment->end,
                           std::max(comment->end, source.line(source.last_line_of(*comment)).end)}))
             .empty();
    if (is_docstring || precedes_code || !starts_line(source, span.begin) ||
        source.last_line_of(*comment) + 1 != top || !starts_line(source, comment->begin))
      break;
    top = source.line_of(comment->begin);
    remarks.above.insert(remarks.above.begin(), *comment);
  }
  const std::vector<Span> later =
      comments_in(code, {span.end, source.line(source.last_line_of(span)).end});
  if (!later.empty()) remarks.beside = later.front();
  return remarks;
}

std::vector<std::string_view> comment_lines(const Definition& code, Span comment) {
  std::vector<std::string_view> lines;
  for (const std::string_view line : split(code.source().text(comment), "\r\n")) {
    // A final backslash would continue the comment in some languages.
    if (const std::string_view words = trim(line, " \t/*#\\"); !words.empty())
      lines.push_back(words);
  }
  return lines;
}

}  // namespace cognate::port
