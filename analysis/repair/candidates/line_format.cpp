#include "analysis/repair/candidates/line_format.h"

#include <algorithm>
#include <ranges>

#include "support/alignment.h"
#include "support/text.h"

namespace cognate::repair {
namespace {

using syntax::Language;

constexpr std::size_t kUnmatched = SIZE_MAX;

// The lines on either side of a gap, within its function.
struct Neighbours {
  explicit Neighbours(const Gap& gap) {
    const LineRange function = gap.listing->function_around(gap.anchor);
    if (gap.taken.first > function.first) before = &gap.listing->lines[gap.taken.first - 1];
    if (gap.taken.last < function.last) after = &gap.listing->lines[gap.taken.last];
  }

  const Line* before = nullptr;
  const Line* after = nullptr;
};

bool opens_block(const Line& line) { return is_one_of(line.lexemes.back(), "{ :"); }

// Such a line looks idle, having no `return`.
bool is_implicit_result(const Gap& gap) {
  const ListedLine& line = gap.listing->lines[gap.anchor];
  return line.lexemes[0] != "return" &&
         std::ranges::any_of(line.expressions, [&](const Expression& each) {
           return each.first == 0 && (*gap.listing->tree)[each.parent].kind == syntax::Kind::Return;
         });
}

// For each new lexeme, its place in the old line: the longest common subsequence.
std::vector<std::size_t> old_positions_of(const Lexemes& old, const Lexemes& fresh) {
  const auto old_backwards = std::views::reverse(old);
  const auto fresh_backwards = std::views::reverse(fresh);
  const auto endings = common_subsequences(old_backwards, fresh_backwards);
  const auto common = [&](std::size_t left, std::size_t right) {
    return endings.total(old.size() - left, fresh.size() - right);
  };
  std::vector<std::size_t> positions(fresh.size(), kUnmatched);
  for (std::size_t left = 0, right = 0; left < old.size() && right < fresh.size();) {
    // A lexeme that stands in for one of its kind inherits that one's place.
    const bool replaces = common(left, right) == common(left + 1, right + 1) &&
                          (kind_of(old[left]) == LexemeKind::Symbol) ==
                              (kind_of(fresh[right]) == LexemeKind::Symbol) &&
                          old.size() == fresh.size() &&
                          !is_one_of(old[left], "( ) [ ] , . ! not") &&
                          !is_one_of(fresh[right], "( ) [ ] , . ! not");
    if (old[left] == fresh[right] || replaces) {
      positions[right++] = left++;
    } else if (common(left + 1, right) >= common(left, right + 1)) {
      ++left;
    } else {
      ++right;
    }
  }
  return positions;
}

bool is_operand_end(std::string_view lexeme) {
  if (kind_of(lexeme) == LexemeKind::Symbol) return is_one_of(lexeme, ") ] }");
  return !is_one_of(
      lexeme,
      "return if elif else while for switch in and or not is yield case throw assert await");
}

bool wants_space(const Lexemes& lexemes, std::size_t at, Language language) {
  const std::string& left = lexemes[at - 1];
  const std::string& right = lexemes[at];
  const std::string open = unmatched_brackets(std::span(lexemes).first(at));
  const bool after_operand = at > 1 && is_operand_end(lexemes[at - 2]);
  if (is_one_of(right, ") ] , ;") || is_one_of(left, "( [ ! ~") || selects_member(left, language) ||
      selects_member(right, language))
    return false;
  if (is_one_of(left, "- + * & ++ -- **") && !after_operand) return false;
  if (is_one_of(right, "( [ ++ --")) return !is_operand_end(left);
  if (!traits_of(language).indented_blocks) return left != "{" || right != "}";
  const bool named_argument = open.ends_with('(') && (left == "=" || right == "=");
  return !named_argument && right != ":" && right != "}" && left != "{" &&
         (left != ":" || !open.ends_with('['));
}

}  // namespace

int natural_depth(const Gap& gap) {
  if (!gap.inserts()) return gap.line().depth;
  const auto [before, after] = Neighbours(gap);
  if (before == nullptr) return 0;
  if (opens_block(*before)) return before->depth + 1;
  if (after == nullptr) return before->depth;
  if (gap.listing->traits().indented_blocks) return gap.listing->lines[gap.anchor].depth;
  if (!gap.listing->traits().block_end.empty()) return std::max(after->depth, before->depth);
  return after->depth + (after->lexemes[0] == "}" ? 1 : 0);
}

bool takes_a_statement(const Gap& gap) {
  const auto [before, after] = Neighbours(gap);
  if (before == nullptr) return false;
  int open = 0;
  for (std::size_t at = gap.listing->function_around(gap.anchor).first; at < gap.taken.first;
       ++at) {
    for (const std::string& lexeme : gap.listing->lines[at].lexemes)
      open +=
          static_cast<int>(is_one_of(lexeme, "( [")) - static_cast<int>(is_one_of(lexeme, ") ]"));
  }
  const bool by_indentation = gap.listing->traits().indented_blocks;
  if (after == nullptr) return by_indentation;
  if (opens_block(*before)) return true;
  if (!gap.listing->traits().block_end.empty()) return open == 0 && before->lexemes.back() != ",";
  return after->depth <= before->depth && (open == 0 || before->lexemes.back() == ";") &&
         !is_one_of(before->lexemes.back(), ", \\") &&
         (by_indentation || !is_one_of(after->lexemes[0], "{ else catch"));
}

bool keeps_structure(const Gap& gap, const Line& line) {
  const Line old = gap.line();
  const auto [before, after] = Neighbours(gap);
  const bool by_indentation = gap.listing->traits().indented_blocks;
  const auto goes_on = [](const Line& each) {
    return !each.lexemes.empty() && each.lexemes.back() == "\\";
  };
  if (goes_on(line) != goes_on(old)) return false;
  if (line.lexemes.empty()) {
    const bool heads = after != nullptr && after->depth > old.depth;
    const bool alone = before != nullptr && before->depth < old.depth &&
                       before->lexemes.back() != "{" &&
                       (after == nullptr || after->depth < old.depth);
    return before != nullptr && !gap.inserts() && !heads && !alone && !is_implicit_result(gap) &&
           unmatched_brackets(old.lexemes).empty();
  }
  if (!gap.inserts() && line.depth == old.depth)
    return opens_block(line) == opens_block(old) || old.lexemes.back() != ":";
  if (before == nullptr) return false;
  const bool unreachable = is_one_of(before->lexemes[0], "return break continue throw raise") &&
                           before->depth == line.depth;
  const bool cuts_off = is_one_of(line.lexemes[0], "return break continue throw raise") &&
                        after != nullptr && after->depth == line.depth;
  if (unreachable || cuts_off || opens_block(line)) return false;
  if (!by_indentation) return line.depth == natural_depth(gap);
  const int deepest = before->depth + (opens_block(*before) ? 1 : 0);
  const int least =
      opens_block(*before) ? deepest
      : after == nullptr
          ? 1
          : after->depth + (is_one_of(after->lexemes[0], "else elif except finally") ? 1 : 0);
  return line.depth >= std::max(1, least) && line.depth <= deepest;
}

std::string_view indentation_of(const Listing& listing, std::size_t index) {
  const syntax::Source& source = listing.tree->source;
  const std::string_view text = source.text(source.line(listing.lines[index].number));
  return text.substr(0, text.find_first_not_of(" \t"));
}

std::string indentation_for(const Gap& gap, int depth) {
  const Listing& listing = *gap.listing;
  const LineRange function = listing.function_around(gap.anchor);
  // The nearest line of that depth: in the gap's own block if it has one.
  for (std::size_t at = gap.taken.last; at-- > function.first;) {
    if (listing.lines[at].depth < std::min(depth, natural_depth(gap))) break;
    if (listing.lines[at].depth == depth) return std::string(indentation_of(listing, at));
  }
  for (std::size_t at = gap.taken.last; at < function.last; ++at) {
    if (listing.lines[at].depth == depth) return std::string(indentation_of(listing, at));
  }
  const std::string outer(
      indentation_of(listing, std::max(gap.taken.first, function.first + 1) - 1));
  return outer + (outer.ends_with('\t') ? "\t" : "    ");
}

std::string spell(const Gap& gap, const Lexemes& lexemes) {
  const Listing& listing = *gap.listing;
  const ListedLine& model = listing.lines[gap.anchor];
  const std::vector<std::size_t> positions = old_positions_of(gap.line().lexemes, lexemes);
  std::string text;
  for (std::size_t at = 0; at < lexemes.size(); ++at) {
    if (at > 0) {
      const auto gap_before = [&](std::size_t old) {
        return listing.tree->source.text({model.spans[old - 1].end, model.spans[old].begin});
      };
      const std::size_t left = positions[at - 1];
      const std::size_t right = positions[at];
      std::string between = wants_space(lexemes, at, listing.language()) ? " " : "";
      // An old operator or bracket keeps its distance from a new operand.
      if (right != kUnmatched && right > 0 && kind_of(lexemes[at]) == LexemeKind::Symbol &&
          is_operand_end(lexemes[at - 1]) && is_operand_end(model.lexemes[right - 1]) &&
          trim(gap_before(right)).empty())
        between = gap_before(right);
      if (left != kUnmatched && left + 1 < model.lexemes.size() &&
          !is_operand_end(lexemes[at - 1]) && kind_of(lexemes[at - 1]) == LexemeKind::Symbol &&
          kind_of(lexemes[at]) != LexemeKind::Symbol &&
          kind_of(model.lexemes[left + 1]) != LexemeKind::Symbol &&
          trim(gap_before(left + 1)).empty())
        between = gap_before(left + 1);
      if (left != kUnmatched && right == left + 1) between = gap_before(right);
      // Two lexemes must not run together into a third.
      const std::string joined = lexemes[at - 1] + lexemes[at];
      if (between.empty() && lex(joined, listing.language())[0] != lexemes[at - 1]) between = " ";
      text += between;
    }
    text += lexemes[at];
  }
  return text;
}

}  // namespace cognate::repair
