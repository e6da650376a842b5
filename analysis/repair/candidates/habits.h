// How a file usually writes things. A line that departs from them is suspect, and what stands in a
// like place elsewhere is a candidate: one more condition or item, a sibling method, another name.
#pragma once

#include <unordered_map>
#include <vector>

#include "analysis/repair/reading/code_lines.h"

namespace cognate::repair {

class Habits {
 public:
  explicit Habits(const syntax::Tree& tree);

  struct Fit {
    float log_probability = 0;  // under the file's trigrams
    float strange_pairs = 0;    // of neighbouring lexemes, that the file does not have
  };
  // `own` is a line of the file that does not count, or empty.
  Fit fit_of(const Lexemes& lexemes, const Lexemes& own) const;
  // The line with a part as the file has it between the same neighbours, or with a name for a
  // similar one. At most `count` of each, those that fit best.
  std::vector<Lexemes> analogies_of(const ListedLine& line, std::size_t count) const;

 private:
  using Ids = std::vector<std::uint32_t>;

  // Between marks for the ends of a line.
  Ids ids_of(const Lexemes& lexemes) const;
  std::vector<std::pair<double, Lexemes>> other_parts(const ListedLine& line) const;
  std::vector<std::pair<double, Lexemes>> other_names(const ListedLine& line) const;

  Lexemes texts_;  // by id
  std::unordered_map<std::string, std::uint32_t> ids_;
  Ids code_;
  std::vector<Ids> places_;                        // in `code_`, by id
  std::unordered_map<std::uint64_t, int> counts_;  // of runs of up to three
};

// The share of their words that two names have in common, from 0 to 1.
float likeness_of(std::string_view name, std::string_view other);

}  // namespace cognate::repair
