#include "analysis/drift/left_behind.h"

#include <algorithm>
#include <ranges>

#include "analysis/drift/differences/alignment.h"

namespace cognate::drift {
namespace {

using syntax::Span;

constexpr std::uint32_t kContextTokens = 2;

syntax::Tokens tokens_of(const clones::Fragment& fragment, Strictness strictness) {
  return significant(fragment.is_function() ? drift::tokens_of({fragment.file, fragment.function})
                                            : syntax::tokens_in(fragment.tree(), fragment.span(),
                                                                fragment.begin, fragment.end),
                     strictness);
}

Span counterpart_span(const SketchPair& pair, ClauseId clause) {
  return pair.right.clauses[nearest_counterpart(pair.left, clause, pair.right)].span;
}

// Of a twin's statement that takes many lines, the one with the expression around the edit.
Span narrowed(Span statement, const EditSummary& edit, const SketchPair& pair, ClauseId clause) {
  const auto& [own, twin] = pair;
  const syntax::Source& source = twin.tree().source;
  const ClauseId there = own.clauses[clause].counterpart;
  if (there == syntax::kNone || source.line_of(statement.begin) >= source.last_line_of(statement))
    return statement;
  for (const PartId part : std::views::reverse(own.clauses[clause].parts)) {
    const Span span = own.node(part).span;
    const auto is_inside = [&](Span hunk) {
      return span.begin <= hunk.begin && hunk.end <= span.end;
    };
    if (own.parts[part].operands.empty() || std::ranges::none_of(edit.old_spans(), is_inside))
      continue;
    for (const PartId other : twin.clauses[there].parts) {
      if (twin.parts[other].hash == own.parts[part].hash)
        return line_at(source, twin.node(other).span.begin);
    }
    break;
  }
  return statement;
}

}  // namespace

Span spot_in_twin(const EditSummary& edit, const SketchPair& pair) {
  const auto shared = std::ranges::find_if(edit.touched(), [&](ClauseId clause) {
    return pair.left.clauses[clause].counterpart != syntax::kNone;
  });
  const ClauseId clause = shared != edit.touched().end() ? *shared : edit.touched().front();
  return narrowed(counterpart_span(pair, clause), edit, pair, clause);
}

CopiedEdit::CopiedEdit(const EditSummary& edit, clones::Fragment copied)
    : edit_(edit), copied_(std::move(copied)), tokens_(tokens_of(copied_, edit.strictness())) {
  const Span span = copied_.span();
  for (const Span hunk : edit.old_spans()) {
    const bool is_inside = hunk.begin == hunk.end ? span.begin < hunk.begin && hunk.begin < span.end
                                                  : span.begin < hunk.end && hunk.begin < span.end;
    if (is_inside || copied_.is_function())
      hunks_.emplace_back(token_at(tokens_, hunk.begin), token_at(tokens_, hunk.end));
  }
  // A line that is to change says more than one that new code is to stand beside.
  std::ranges::stable_partition(hunks_, [&](const auto& hunk) {
    return hunk.first < hunk.second ||
           (hunk.first < tokens_.size() && !tokens_[hunk.first].starts_line);
  });
}

bool CopiedEdit::touches_fragment() const {
  const Sketch& before = edit_.versions().left;
  return !hunks_.empty() || std::ranges::any_of(edit_.touched(), [&](ClauseId clause) {
    const syntax::NodeId node = before.parts[before.root(clause)].node;
    return copied_.begin <= node && node < copied_.end;
  });
}

std::optional<std::uint32_t> CopiedEdit::offset_in(const clones::Fragment& member) const {
  if (hunks_.empty()) return std::nullopt;
  const syntax::Tokens tokens = tokens_of(member, edit_.strictness());
  const Correspondence correspondence(tokens_, tokens);
  for (const auto& [begin, end] : hunks_) {
    const auto found = correspondence.find(begin, end, kContextTokens);
    if (!found) continue;
    // What is added at the end of a line belongs to that line.
    const bool appends =
        begin == end && *found > 0 && (*found == tokens.size() || !edit_.removed().empty());
    return tokens[appends ? *found - 1 : *found].span.begin;
  }
  return std::nullopt;
}

std::optional<Span> CopiedEdit::spot_in(const workspace::FunctionRef& copy,
                                        std::optional<std::uint32_t> offset) const {
  if (edit_.shows_in_tree()) {
    const SketchPair pair(edit_.versions().left.function, copy);
    if (edit_.catches_up(pair, SketchPair(edit_.versions().right.function, copy)))
      return std::nullopt;
    for (const ClauseId clause : edit_.touched()) {
      const syntax::NodeId node = pair.left.parts[pair.left.root(clause)].node;
      if (node < copied_.begin || node >= copied_.end || !edit_.applies_to(clause, pair)) continue;
      const Span span = counterpart_span(pair, clause);
      const syntax::Source& source = copy.tree().source;
      if (!offset || source.line_of(span.begin) == source.last_line_of(span)) return span;
    }
  }
  if (!offset) return std::nullopt;
  return line_at(copy.tree().source, *offset);
}

}  // namespace cognate::drift
