// An edit of a line as a run of moves from left to right: go to a place, write lexemes, and resume
// the old line there or further on; then go to another place, or finish.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "analysis/repair/reading/lexed_file.h"

namespace cognate::repair {

struct Move {
  enum class Kind : std::uint8_t { Go, Write, Resume, Finish };

  Kind kind;
  std::uint32_t value = 0;  // a place in the old line, or the id of the lexeme to write

  bool operator==(const Move&) const = default;
};

struct Draft {
  using Ids = std::vector<LexedFile::Id>;

  static constexpr std::size_t kMostChanges = 4;
  static constexpr std::size_t kMostWritten = 14;

  Draft after(Move move, std::span<const LexedFile::Id> old) const;

  Ids line;                // the new one, so far
  std::size_t cursor = 0;  // in the old one
  Ids added;
  Ids removed;
  std::size_t changes = 0;  // places gone to
  std::size_t fresh = 0;    // lexemes written at the last of them
  bool is_writing = false;
  bool is_finished = false;
};

// Those of the shortest edit. None if a draft cannot hold it.
std::vector<Move> moves_between(std::span<const LexedFile::Id> old,
                                std::span<const LexedFile::Id> fresh);

}  // namespace cognate::repair
