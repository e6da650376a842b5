// A sentence about one definition, retold for a like one. The two are aligned by name, class,
// signature and body; what differs is swapped in the sentence, and a word that only the first
// one's code bears out is marked.
#pragma once

#include "analysis/comments/describing/conditions.h"
#include "analysis/comments/learning/code_words.h"

namespace cognate::comments {

// For each of the donor's parameters, its name here: the same one, else the one in its place, else
// none.
Renaming pair_parameters(const Subject& donor, const Subject& own);

struct Retelling {
  std::string text;
  std::string shortened;  // without the clauses from the first unshared word on; may be empty
  int swaps = 0;
  bool is_loose = false;  // it may hold, but the alignment does not show that
  int unshared = 0;       // words that rest on code which only the donor has
};

class Adapter {
 public:
  // The second two must outlive it.
  Adapter(const Subject& donor, const Subject* donors_body, const Subject& own,
          const CodeWords& own_words);

  Retelling retell(std::string_view text) const;

  const CodeWords& donor() const { return donor_; }
  const Renaming& parameters() const { return parameters_; }
  // The share of the two bodies' tokens that are aligned, but for parameters' names.
  float likeness() const { return likeness_; }
  // Words of the name that the donor's lacks, or the other way round, and that retelling `text`
  // neither says nor takes out.
  int unaccounted(std::string_view text, std::string_view retold) const;

 private:
  struct Swap {
    Words from;
    Words to;
  };

  void align_names(std::string_view from, std::string_view to, bool is_own_name);
  void align_bodies();
  const Swap* swap_at(std::span<const std::string_view> pieces, bool is_first) const;
  std::string identifier_for(std::string_view name) const;
  bool is_unshared(std::string_view piece, bool is_identifier) const;

  const Subject& own_;
  const CodeWords& words_;
  std::string home_;  // the donor's folder and file
  CodeWords donor_;
  Renaming parameters_;
  Renaming names_;
  std::vector<Swap> swaps_;     // the surest first
  CodeWords::Roots contested_;  // of the longer names that differ between the two bodies
  float likeness_ = 0;
};

}  // namespace cognate::comments
