#include "analysis/repair/candidates/two_lines.h"

#include <algorithm>

#include "support/text.h"

namespace cognate::repair {
namespace {

constexpr std::size_t kEditsRepeated = 8;
constexpr std::size_t kReach = 15;  // in lines
// Log-odds. Few fixes change two lines, so none of these was fitted.
constexpr double kRepeatCost = 2.5;
constexpr double kSwapScore = -6;

// The nearest other line with the lexemes that the candidate changes and one beside them.
std::optional<std::pair<Gap, Line>> same_edit_nearby(const Candidate& candidate) {
  const Listing& listing = *candidate.gap.listing;
  const std::size_t own = candidate.gap.anchor;
  const Lexemes& old = listing.lines[own].lexemes;
  const Lexemes& fresh = candidate.line.lexemes;
  std::size_t head = std::ranges::mismatch(old, fresh).in1 - old.begin();
  std::size_t tail = std::min<std::size_t>(
      std::mismatch(old.rbegin(), old.rend(), fresh.rbegin(), fresh.rend()).first - old.rbegin(),
      std::min(old.size(), fresh.size()) - head);
  if (head == 0 || tail == 0) return std::nullopt;
  --head;
  if (head + 1 + tail == old.size()) --tail;
  const auto pattern = std::span(old).subspan(head, old.size() - head - tail);
  const LineRange function = listing.function_around(own);
  for (std::size_t step = 2; step < 2 * kReach; ++step) {
    const std::size_t other = step % 2 == 0 ? own + (step / 2) : own - (step / 2);
    if (other <= function.first || other >= function.last || listing.lines[other].is_too_long())
      continue;
    Line line(listing.lines[other]);
    const auto found = std::ranges::search(line.lexemes, pattern);
    if (found.empty()) continue;
    line.lexemes.insert(line.lexemes.erase(found.begin(), found.end()), fresh.begin() + head,
                        fresh.end() - tail);
    return std::pair(Gap{&listing, other, {other, other + 1}}, std::move(line));
  }
  return std::nullopt;
}

bool is_whole_statement(const Listing& listing, std::size_t index) {
  const ListedLine& line = listing.lines[index];
  return line.depth > 0 && !line.is_too_long() && unmatched_brackets(line.lexemes).empty() &&
         !is_one_of(line.lexemes.back(), ": ,") &&
         !is_one_of(line.lexemes[0], "if for while else return break continue throw raise");
}

}  // namespace

void add_two_line_candidates(const Gap& gap, std::vector<Candidate>& candidates) {
  if (gap.inserts()) return;
  std::ranges::stable_sort(candidates, std::greater(), &Candidate::score);
  for (std::size_t at = 0, best = std::min(candidates.size(), kEditsRepeated); at < best; ++at) {
    Candidate both = candidates[at];
    both.second = same_edit_nearby(both);
    both.score -= kRepeatCost;
    if (both.second) candidates.push_back(std::move(both));
  }
  const Listing& listing = *gap.listing;
  const std::size_t next = gap.anchor + 1;
  if (next < listing.function_around(gap.anchor).last &&
      listing.lines[next].depth == gap.line().depth &&
      listing.lines[next].lexemes != gap.line().lexemes &&
      is_whole_statement(listing, gap.anchor) && is_whole_statement(listing, next))
    candidates.push_back({.gap = gap,
                          .line = Line(listing.lines[next]),
                          .score = kSwapScore,
                          .second = std::pair(Gap{&listing, next, {next, next + 1}}, gap.line())});
}

Patch patch_for(const Candidate& candidate) {
  Patch first = patch_for(candidate.gap, candidate.line);
  if (!candidate.second) return first;
  const syntax::Source& source = candidate.gap.listing->tree->source;
  Patch second = patch_for(candidate.second->first, candidate.second->second);
  if (second.start_line < first.start_line) std::swap(first, second);
  Patch both = patch_to(source, workspace::edited_text(source.text(), {first.edit_in(source),
                                                                       second.edit_in(source)}));
  both.summary = "Change lines " + std::to_string(first.start_line) + " and " +
                 std::to_string(second.start_line);
  return both;
}

}  // namespace cognate::repair
