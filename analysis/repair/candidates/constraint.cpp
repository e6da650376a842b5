#include "analysis/repair/candidates/constraint.h"

#include <algorithm>

#include "analysis/repair/candidates/line_format.h"
#include "analysis/repair/model/notation.h"
#include "support/text.h"

namespace cognate::repair {
namespace {

// In lexemes. Three fixes in four change a line's length by no more than the first.
constexpr int kFreeChange = 5;
constexpr int kMostGrowth = 18;
constexpr int kUsualInsertion = 8;
constexpr float kCostPerLexeme = 0.3F;

bool has_word_starting(const NameSet& names, std::string_view prefix) {
  const auto next = names.lower_bound(prefix);
  return next != names.end() && next->starts_with(prefix);
}

}  // namespace

Constraint::Constraint(const Gap& gap, const Vocabulary& vocabulary, const Switches& switches)
    : gap_(gap), old_(gap.line()), vocabulary_(&vocabulary), switches_(switches) {
  const Listing& listing = *gap.listing;
  if (gap.inserts() || !listing.tree->functions[listing.lines[gap.anchor].function].has_error)
    brackets_ = unmatched_brackets(old_.lexemes);
}

Line Constraint::line_of(std::string_view text) const {
  text = text.substr(0, text.find_first_of("\r\n"));
  const std::size_t marks = std::min(text.find_first_not_of(Writer::kDepthMark), text.size());
  // The deepest mark stands for every depth from there on.
  const bool stated = marks > 0 && marks < Notation::kDepths;
  Line line{stated ? static_cast<int>(marks) - 1 : natural_depth(gap_),
            lexemes_of(text.substr(marks), gap_.listing->language())};
  return line.lexemes.empty() ? Line{} : line;
}

bool Constraint::allows_lexeme(std::string_view previous, std::string_view lexeme,
                               bool finished) const {
  const auto among = [&](const NameSet& names) {
    return finished ? names.contains(lexeme) : has_word_starting(names, lexeme);
  };
  switch (kind_of(lexeme)) {
    case LexemeKind::Word:
      return !switches_.identifier_constraint ||
             among(selects_member(previous, gap_.listing->language()) ? vocabulary_->members
                                                                      : vocabulary_->words);
    case LexemeKind::Number:
      return among(vocabulary_->literals) ||
             (lexeme.size() <= 3 &&
              lexeme.find_first_not_of("0123456789.") == std::string_view::npos);
    case LexemeKind::String:
      return among(vocabulary_->literals) ||
             (lexeme.size() <= 4 && (!finished || lexeme.back() == lexeme[0]));
    case LexemeKind::Symbol:
      break;
  }
  // No comments, and no marks within a line.
  const std::string_view mark = gap_.listing->traits().line_comment;
  const bool comment = mark != "//" ? lexeme == mark : previous == "/" && is_one_of(lexeme, "/ *");
  return !comment && lexeme[0] > ' ';
}

float Constraint::bias(std::string_view text, std::size_t fresh) const {
  const bool ends = text.find('\n') != std::string_view::npos;
  const Line line = line_of(text);
  const Lexemes& lexemes = line.lexemes;
  const int usual = gap_.inserts() ? kUsualInsertion : static_cast<int>(old_.lexemes.size());
  const int growth = static_cast<int>(lexemes.size()) - usual;
  if (ends) {
    if (!allows(line)) return models::kImpossible;
    const bool steered = switches_.length_control && !lexemes.empty();
    return steered ? -kCostPerLexeme * std::max(0, std::abs(growth) - kFreeChange) : 0;
  }
  if (fresh == 0 || (switches_.length_control && growth > kMostGrowth)) return models::kImpossible;
  if (lexemes.empty()) {
    const int marks = static_cast<int>(std::ranges::count(text, Writer::kDepthMark));
    const bool movable = gap_.listing->traits().indented_blocks;
    const bool natural =
        marks == 0 || marks - 1 == std::min(natural_depth(gap_), Notation::kDepths - 1);
    return text.size() == fresh && (natural || movable) ? 0 : models::kImpossible;
  }
  // A piece can finish the lexeme before it, and hold as many more as it has bytes.
  for (std::size_t at = lexemes.size() - std::min(lexemes.size(), fresh + 1); at < lexemes.size();
       ++at) {
    const bool finished = at + 1 < lexemes.size() || !text.ends_with(lexemes[at]);
    if (!allows_lexeme(at > 0 ? lexemes[at - 1] : "", lexemes[at], finished))
      return models::kImpossible;
  }
  const std::string open = unmatched_brackets(lexemes);
  const bool closes_too_much =
      brackets_ && !brackets_->starts_with(open.substr(0, open.find_last_of(")]}") + 1));
  return closes_too_much ? models::kImpossible : 0;
}

bool Constraint::allows(const Line& line) const {
  const Lexemes& lexemes = line.lexemes;
  for (std::size_t at = 0; at < lexemes.size(); ++at) {
    if (!allows_lexeme(at > 0 ? lexemes[at - 1] : "", lexemes[at], true)) return false;
  }
  return keeps_shape(line);
}

bool Constraint::tolerates(const Line& line) const {
  const Lexemes& lexemes = line.lexemes;
  for (std::size_t at = 0; at < lexemes.size(); ++at) {
    const std::string_view previous = at > 0 ? std::string_view(lexemes[at - 1]) : "";
    const bool is_label =
        is_one_of(previous, "( ,") && at + 1 < lexemes.size() && lexemes[at + 1] == "=";
    const bool is_free = kind_of(lexemes[at]) == LexemeKind::Word
                             ? is_label || selects_member(previous, gap_.listing->language())
                             : kind_of(lexemes[at]) != LexemeKind::Symbol;
    if (!is_free && !allows_lexeme(previous, lexemes[at], true)) return false;
  }
  return keeps_shape(line);
}

bool Constraint::keeps_shape(const Line& line) const {
  return line != old_ && (!brackets_ || unmatched_brackets(line.lexemes) == *brackets_) &&
         keeps_structure(gap_, line);
}

}  // namespace cognate::repair
