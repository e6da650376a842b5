#include "analysis/drift/edit_summary.h"

#include <algorithm>

#include "analysis/drift/differences/alignment.h"
#include "support/text.h"

namespace cognate::drift {
namespace {

using syntax::kNone;
using syntax::Span;
using syntax::Token;
using syntax::Tokens;

std::vector<ClauseId> changed_clauses(const Sketch& own, const Sketch& other) {
  std::vector<ClauseId> changed;
  for (ClauseId clause = 0; clause < own.clauses.size(); ++clause) {
    const ClauseId counterpart = own.clauses[clause].counterpart;
    if (counterpart == kNone || own.hash(clause) != other.hash(counterpart))
      changed.push_back(clause);
  }
  return changed;
}

// The clause that starts last at or before the offset.
ClauseId clause_at(const Sketch& sketch, std::uint32_t offset) {
  ClauseId found = 0;
  for (ClauseId clause = 1; clause < sketch.clauses.size(); ++clause) {
    if (sketch.clauses[clause].span.begin <= offset) found = clause;
  }
  return found;
}

Span span_of(const Tokens& tokens, std::uint32_t begin, std::uint32_t end, Span whole) {
  if (begin < end) return {tokens[begin].span.begin, tokens[end - 1].span.end};
  const std::uint32_t next = begin < tokens.size() ? tokens[begin].span.begin : whole.end;
  return {next, next};
}

// Adds what to show of one side of a hunk. If that side is empty and the other is part of a line,
// it shows the token that the other's line goes on with.
void show(const Tokens& own, std::uint32_t begin, std::uint32_t end, const Tokens& other,
          std::uint32_t other_begin, std::uint32_t other_end, std::vector<Span>& shown) {
  if (begin < end) {
    shown.push_back({own[begin].span.begin, own[end - 1].span.end});
  } else if (begin > 0 && !other[other_begin].starts_line) {
    shown.push_back(own[begin - 1].span);
  } else if (begin < own.size() && other_end < other.size() && !other[other_end].starts_line) {
    shown.push_back(own[begin].span);
  }
}

// So that a variable which was renamed in passing makes no hunks.
void follow(const Renames& renames, Tokens& before, const Tokens& after) {
  for (const auto& [old_name, new_name] : renames) {
    const auto is_old = [&](const Token& token) {
      return token.is_variable && token.key == old_name;
    };
    if (old_name == new_name || std::ranges::any_of(after, is_old)) continue;
    for (Token& token : before) token.key = is_old(token) ? new_name : token.key;
  }
}

}  // namespace

Span line_at(const syntax::Source& source, std::uint32_t offset) {
  const std::string_view code = trim(source.text(source.line(source.line_of(offset))));
  if (code.empty()) return {offset, offset};
  const auto begin = static_cast<std::uint32_t>(code.data() - source.text().data());
  return {begin, begin + static_cast<std::uint32_t>(code.size())};
}

EditSummary::EditSummary(const workspace::FunctionRef& before, const workspace::FunctionRef& after)
    : versions_(before, after),
      strictness_(strictness_for(before, after)),
      old_clauses_(changed_clauses(versions_.left, versions_.right)),
      new_clauses_(changed_clauses(versions_.right, versions_.left)) {
  const bool is_misread = after.function().has_error && !before.function().has_error;
  shows_in_tree_ = !is_misread && (!old_clauses_.empty() || !new_clauses_.empty());
  find_hunks();
  if (!shows_in_tree_) {
    // Sketches overlook types, nesting and the order of operands.
    old_clauses_.clear();
    new_clauses_.clear();
    for (const Span span : old_spans_) touched_.push_back(clause_at(versions_.left, span.begin));
    if (touched_.empty()) touched_.push_back(0);
  }
  std::ranges::copy(old_clauses_, std::back_inserter(touched_));
  for (const ClauseId clause : new_clauses_)
    touched_.push_back(nearest_counterpart(versions_.right, clause, versions_.left));
  std::ranges::sort(touched_);
  touched_.erase(std::ranges::unique(touched_).begin(), touched_.end());
  // A new parameter matters less than what is done with it.
  if (touched_.size() > 1 && touched_.front() == 0) touched_.erase(touched_.begin());
}

void EditSummary::find_hunks() {
  const workspace::FunctionRef& before = versions_.left.function;
  const workspace::FunctionRef& after = versions_.right.function;
  const Renames renames = renames_between(before, after);
  // If no other token changed, a bracket or the indentation did.
  for (const bool layout : {strictness_.layout, true}) {
    if (!hunks_.empty()) break;
    strictness_.layout = layout;
    before_ = significant(tokens_of(before), strictness_);
    after_ = significant(tokens_of(after), strictness_);
    follow(renames, before_, after_);
    hunks_ = diff_tokens(before_, after_);
  }
  for (const auto [old_begin, old_end, new_begin, new_end] : hunks_) {
    old_spans_.push_back(span_of(before_, old_begin, old_end, before.node().span));
    new_spans_.push_back(span_of(after_, new_begin, new_end, after.node().span));
    show(before_, old_begin, old_end, after_, new_begin, new_end, removed_);
    show(after_, new_begin, new_end, before_, old_begin, old_end, added_);
  }
}

Span EditSummary::place() const {
  const Sketch& after = versions_.right;
  const syntax::Source& source = after.tree().source;
  if (!shows_in_tree_) {
    const Span whole = after.function.node().span;
    const std::vector<Span>& spans = added_.empty() ? new_spans_ : added_;
    return line_at(source, spans.empty() ? whole.begin : std::min(spans[0].begin, whole.end - 1));
  }
  const ClauseId clause =
      new_clauses_.empty()
          ? nearest_counterpart(versions_.left, old_clauses_.front(), after)
          : new_clauses_[new_clauses_.size() > 1 && new_clauses_.front() == 0 ? 1 : 0];
  // Of a statement that takes many lines, only the one that changed.
  const Span statement = after.clauses[clause].span;
  const auto inside = std::ranges::find_if(added_, [&](Span span) {
    return statement.begin <= span.begin && span.begin < statement.end;
  });
  if (statement.begin == statement.end) return line_at(source, statement.begin);
  const bool is_long = source.line_of(statement.begin) != source.last_line_of(statement);
  return is_long && inside != added_.end() ? line_at(source, inside->begin) : statement;
}

Span EditSummary::moved(std::uint32_t offset) const {
  const std::vector<std::uint32_t> matches = matches_of(hunks_, before_.size());
  const std::uint32_t token = token_at(before_, offset);
  return token < matches.size() && matches[token] != kUnmatched ? after_[matches[token]].span
                                                                : place();
}

bool EditSummary::applies_to(ClauseId clause, const SketchPair& relative) const {
  const ClauseId there = relative.left.clauses[clause].counterpart;
  if (there == kNone) return false;
  const ClauseId later = versions_.left.clauses[clause].counterpart;
  return std::ranges::all_of(versions_.left.clauses[clause].parts, [&](PartId part) {
    const bool stayed =
        later != kNone && std::ranges::binary_search(versions_.right.clauses[later].labels,
                                                     versions_.left.parts[part].label);
    return stayed || versions_.left.kind(part) == syntax::Kind::Local ||
           std::ranges::binary_search(relative.right.clauses[there].labels,
                                      relative.left.parts[part].label);
  });
}

bool EditSummary::catches_up(const SketchPair& earlier, const SketchPair& later) const {
  constexpr double kLeastAgreement = 0.6;
  if (!shows_in_tree_) return false;
  // Where the relative has nothing like the new code, a smaller distance is a coincidence.
  double agreement = 0;
  for (const ClauseId clause : new_clauses_) {
    const Clause& own = later.left.clauses[clause];
    if (own.counterpart != kNone) agreement += likeness(own, later.right.clauses[own.counterpart]);
  }
  return later.distance() < earlier.distance() &&
         agreement >= kLeastAgreement * static_cast<double>(new_clauses_.size());
}

}  // namespace cognate::drift
