// What people wrote when they changed lines in other projects, by what stood around it. This gives
// the edit network lexemes that the file at hand lacks.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "analysis/repair/reading/lexemes.h"

namespace cognate::repair {

// A bit for each project that was learned from.
using Projects = std::uint64_t;

class Precedents {
 public:
  struct Entry {
    std::uint32_t cue;
    std::uint32_t lexeme;  // into the lexicon
    Projects projects;
  };
  // One project's habit is no precedent.
  static constexpr int kLeastProjects = 2;

  // The circumstances of a lexeme being written: its language alone, the old lexeme at its place,
  // the one or two before it, and the last of those with the old one.
  using Cues = std::array<std::uint32_t, 5>;
  static Cues cues_of(syntax::Language language, std::string_view second_last,
                      std::string_view last, std::string_view old, bool is_first);

  Precedents() = default;
  Precedents(Lexemes lexemes, std::vector<Entry> entries);
  // Nothing if the bytes are not those of `bytes()`.
  static std::optional<Precedents> parse(std::span<const std::uint8_t> bytes);
  std::vector<std::uint8_t> bytes() const;

  // Whether many projects have it.
  bool is_common(std::string_view lexeme) const;
  // Those of most projects first.
  std::span<const Entry> after(std::uint32_t cue) const;
  const std::string& text_of(const Entry& entry) const { return lexicon_[entry.lexeme]; }

 private:
  Lexemes lexicon_;  // sorted
  std::vector<Entry> entries_;
};

}  // namespace cognate::repair
