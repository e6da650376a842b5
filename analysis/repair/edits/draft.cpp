#include "analysis/repair/edits/draft.h"

#include "support/diff.h"

namespace cognate::repair {

Draft Draft::after(Move move, std::span<const LexedFile::Id> old) const {
  Draft next = *this;
  const auto pass_to = [&](std::size_t place, Ids& taker) {
    taker.insert(taker.end(), old.begin() + cursor, old.begin() + place);
    next.cursor = place;
  };
  switch (move.kind) {
    case Move::Kind::Go:
      pass_to(move.value, next.line);
      ++next.changes;
      next.fresh = 0;
      next.is_writing = true;
      break;
    case Move::Kind::Write:
      next.line.push_back(move.value);
      next.added.push_back(move.value);
      ++next.fresh;
      break;
    case Move::Kind::Resume:
      pass_to(move.value, next.removed);
      next.is_writing = false;
      break;
    case Move::Kind::Finish:
      pass_to(old.size(), next.line);
      next.is_finished = true;
      break;
  }
  return next;
}

std::vector<Move> moves_between(std::span<const LexedFile::Id> old,
                                std::span<const LexedFile::Id> fresh) {
  const std::vector<Hunk> hunks = diff(std::vector<std::uint64_t>(old.begin(), old.end()),
                                       std::vector<std::uint64_t>(fresh.begin(), fresh.end()));
  std::vector<Move> moves;
  std::size_t written = 0;
  for (const Hunk& hunk : hunks) {
    moves.push_back({Move::Kind::Go, hunk.old_begin});
    for (std::uint32_t at = hunk.new_begin; at < hunk.new_end; ++at, ++written)
      moves.push_back({Move::Kind::Write, fresh[at]});
    moves.push_back({Move::Kind::Resume, hunk.old_end});
  }
  if (hunks.empty() || hunks.size() > Draft::kMostChanges || written > Draft::kMostWritten)
    return {};
  moves.push_back({Move::Kind::Finish});
  return moves;
}

}  // namespace cognate::repair
