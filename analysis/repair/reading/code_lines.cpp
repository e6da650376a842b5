#include "analysis/repair/reading/code_lines.h"

#include <algorithm>

#include "support/text.h"

namespace cognate::repair {
namespace {

using syntax::Kind;
using syntax::Language;
using syntax::NodeId;
using syntax::Span;
using syntax::Tree;

// From braces where blocks have them, since indentation may lie.
class Depths {
 public:
  explicit Depths(Language language)
      : by_indentation_(traits_of(language).indented_blocks ||
                        !traits_of(language).block_end.empty()) {}

  int next(const Lexemes& lexemes, std::uint32_t column) {
    if (by_indentation_) {
      while (!columns_.empty() && columns_.back() >= column) columns_.pop_back();
      columns_.push_back(column);
      return static_cast<int>(columns_.size()) - 1;
    }
    const int own = lexemes[0] == "}" ? -1 : static_cast<int>(continues_ && lexemes[0] != "{");
    const int depth = std::max(0, braces_ + own);
    braces_ +=
        static_cast<int>(std::ranges::count(lexemes, "{") - std::ranges::count(lexemes, "}"));
    const bool header = is_one_of(lexemes[0], "if for while else");
    const std::string& last = lexemes.back();
    continues_ = !is_one_of(last, "; { } :") &&
                 (header || (kind_of(last) == LexemeKind::Symbol && !is_one_of(last, ") ] ++ --")));
    return depth;
  }

 private:
  bool by_indentation_;
  std::vector<std::uint32_t> columns_;
  int braces_ = 0;
  bool continues_ = false;
};

void place_node(const Tree& tree, NodeId id, NodeId parent, ListedLine& line) {
  const syntax::Node& node = tree[id];
  const auto begin = std::ranges::lower_bound(line.spans, node.span.begin, {}, &Span::begin);
  const auto end = std::ranges::upper_bound(line.spans, node.span.end, {}, &Span::end);
  if (begin >= end) return;
  const std::size_t first = begin - line.spans.begin();
  const std::size_t last = end - line.spans.begin();
  const bool pattern = node.role == syntax::Role::Declared ||
                       (tree[parent].role == syntax::Role::Declared && node.kind == Kind::Local);
  if (node.kind == Kind::Type || (pattern && !traits_of(tree.language).assignment_declares)) {
    std::fill(line.fixed.begin() + first, line.fixed.begin() + last, true);
    return;
  }
  const bool whole = begin->begin == node.span.begin && (end - 1)->end == node.span.end;
  const bool repeated = std::ranges::any_of(line.expressions, [&](const Expression& known) {
    return known.first == first && known.last == last;
  });
  // A folded counting loop and a comprehension's clauses are not values.
  const bool value = node.kind != Kind::Range || traits_of(tree.language).slices;
  if (whole && value && !repeated && !pattern && syntax::is_expression(node.kind) &&
      unmatched_brackets(std::span(line.lexemes).subspan(first, last - first)).empty()) {
    line.expressions.push_back({id, parent, first, last});
  }
}

// In lexemes, where a very long name or number, which the model must spell out, counts as several.
std::size_t cost_of(const Line& line) {
  constexpr std::size_t kLongLexeme = 32;
  constexpr std::size_t kBytesPerLexeme = 4;
  std::size_t cost = 0;
  for (const std::string& lexeme : line.lexemes) {
    const bool spelled = lexeme.size() > kLongLexeme && kind_of(lexeme) != LexemeKind::String;
    cost += spelled ? lexeme.size() / kBytesPerLexeme : 1;
  }
  return cost;
}

}  // namespace

std::string code_of(const Tree& tree) {
  std::string code = tree.source.text();
  const auto blank = [&](Span span) {
    std::fill(code.begin() + span.begin, code.begin() + std::max(span.begin, span.end), ' ');
  };
  for (const Span comment : tree.comments) blank(comment);
  for (const syntax::Node& node : tree.nodes) {
    if (node.kind != Kind::String) continue;
    blank({tree.source.line(tree.source.line_of(node.span.begin)).end, node.span.end});
  }
  return code;
}

bool Line::is_too_long() const {
  std::size_t bytes = 0;
  for (const std::string& lexeme : lexemes) bytes += lexeme.size();
  return lexemes.size() > kMaxLineLexemes || bytes > kMaxLineBytes;
}

Listing::Listing(const Tree& source_tree) : tree(&source_tree) {
  const syntax::Source& source = tree->source;
  const std::string code = code_of(*tree);
  std::vector<std::uint32_t> owners(source.line_count() + 2, syntax::kNone);
  for (std::uint32_t index = 0; index < tree->functions.size(); ++index) {
    if (tree->functions[index].parent != syntax::kNone) continue;
    const Span span = (*tree)[tree->functions[index].node].span;
    std::fill(&owners[source.line_of(span.begin)], &owners[source.last_line_of(span) + 1], index);
  }

  Depths depths(language());
  for (std::uint32_t number = 1; number <= source.line_count(); ++number) {
    const Span span = source.line(number);
    ListedLine line{{}, number, owners[number]};
    for (const std::string_view lexeme :
         lex(std::string_view(code).substr(span.begin, span.end - span.begin), language())) {
      if (kind_of(lexeme) == LexemeKind::Word) {
        const bool member =
            !line.lexemes.empty() && selects_member(line.lexemes.back(), language());
        (member ? members : words).emplace(lexeme);
        ++uses[std::string(lexeme)];
      }
      const auto begin = static_cast<std::uint32_t>(lexeme.data() - code.data());
      line.lexemes.emplace_back(lexeme);
      line.spans.push_back({begin, begin + static_cast<std::uint32_t>(lexeme.size())});
    }
    if (line.lexemes.empty() || line.function == syntax::kNone) continue;
    if (lines.empty() || lines.back().function != line.function) depths = Depths(language());
    line.depth = depths.next(line.lexemes, line.spans[0].begin - span.begin);
    line.fixed.resize(line.lexemes.size());
    lines.push_back(std::move(line));
  }

  for (NodeId parent = 0; parent < tree->nodes.size(); ++parent) {
    for (const NodeId id : tree->children(parent)) {
      const std::uint32_t number = source.line_of((*tree)[id].span.begin);
      const std::size_t index = index_of(number);
      if (index < lines.size() && lines[index].number == number &&
          lines[index].lexemes.size() <= kMaxLineLexemes) {
        place_node(*tree, id, parent, lines[index]);
      }
    }
  }
}

std::size_t Listing::index_of(std::uint32_t number) const {
  return std::ranges::lower_bound(lines, number, {}, &ListedLine::number) - lines.begin();
}

LineRange Listing::function_around(std::size_t index) const {
  const auto found =
      std::ranges::equal_range(lines, lines[index].function, {}, &ListedLine::function);
  return {static_cast<std::size_t>(found.begin() - lines.begin()),
          static_cast<std::size_t>(found.end() - lines.begin())};
}

std::vector<std::size_t> Listing::context_of(std::size_t index, std::size_t lexemes) const {
  LineRange taken{index, index + 1};
  std::size_t used = lines[index].lexemes.size();
  const auto take = [&](LineRange more) {
    std::size_t size = 0;
    for (std::size_t at = more.first; at < more.last; ++at) size += cost_of(lines[at]) + 1;
    if (used + size > lexemes) return false;
    used += size;
    taken = {std::min(taken.first, more.first), std::max(taken.last, more.last)};
    return true;
  };
  const LineRange function = function_around(index);
  const auto take_earlier = [&] {
    return taken.first > function.first && take({taken.first - 1, taken.first});
  };
  for (bool grew = true; grew;) {
    grew = take_earlier();
    grew = take_earlier() || grew;
    grew = (taken.last < function.last && take({taken.last, taken.last + 1})) || grew;
  }
  for (bool grew = taken.first == function.first && taken.last == function.last; grew;) {
    grew = taken.first > 0 && take(function_around(taken.first - 1));
    grew = (taken.last < lines.size() && take(function_around(taken.last))) || grew;
  }
  std::vector<std::size_t> indices;
  // The signature names the parameters.
  if (taken.first > function.first && lines[function.first].lexemes.size() <= kMaxLineLexemes)
    indices.push_back(function.first);
  for (std::size_t at = taken.first; at < taken.last; ++at) indices.push_back(at);
  return indices;
}

}  // namespace cognate::repair
