// How a file usually writes things. A line that departs from them is suspect.
#pragma once

#include <unordered_map>
#include <vector>

#include "analysis/repair/reading/lexed_file.h"

namespace cognate::repair {

class Habits {
 public:
  // The source must outlive it.
  Habits(const syntax::Source& source, syntax::Language language);

  const LexedFile& file() const { return file_; }

  struct Fit {
    float log_probability = 0;  // under the file's trigrams
    float strange_pairs = 0;    // of neighbouring lexemes, that the file does not have
  };
  // `own` is a line of the file that does not count, or empty.
  Fit fit_of(const Lexemes& lexemes, const Lexemes& own) const;

 private:
  using Ids = std::vector<LexedFile::Id>;

  // Between marks for the ends of a line.
  Ids ids_of(const Lexemes& lexemes) const;

  LexedFile file_;
  std::unordered_map<std::uint64_t, int> counts_;  // of runs of up to three
};

// The share of their words that two names have in common, from 0 to 1.
float likeness_of(std::string_view name, std::string_view other);

}  // namespace cognate::repair
