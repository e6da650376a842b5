// What makes the beam search aware of code: a piece is allowed only if it continues a name in
// scope or a literal nearby, brackets must come out as they were, and the end is steered toward the
// old line's length.
#pragma once

#include <optional>
#include <string_view>

#include "analysis/repair/model/writer.h"

namespace cognate::repair {

// Each is a prefix tree, kept as a sorted set.
struct Vocabulary {
  NameSet words;
  NameSet members;
  NameSet literals;
};

// Parts of the search that can be switched off, to measure what each adds.
struct Switches {
  bool identifier_constraint = true;
  bool length_control = true;
  bool beam = true;
  bool tree_edits = true;
  bool edit_network = true;
};

class Constraint {
 public:
  // The vocabulary must outlive it.
  Constraint(const Gap& gap, const Vocabulary& vocabulary, const Switches& switches);

  // The line that a writer's text stands for.
  Line line_of(std::string_view text) const;
  // For text that may be unfinished, of which the last `fresh` bytes have not been judged yet.
  float bias(std::string_view text, std::size_t fresh) const;
  // For a whole line, from wherever it came.
  bool allows(const Line& line) const;
  // The same, but with any member, named argument and literal, which no scope lists in full.
  bool tolerates(const Line& line) const;

 private:
  bool keeps_shape(const Line& line) const;
  bool allows_lexeme(std::string_view previous, std::string_view lexeme, bool finished) const;

  Gap gap_;
  Line old_;
  std::optional<std::string> brackets_;  // none where a syntax error may be the bug
  const Vocabulary* vocabulary_;
  Switches switches_;
};

}  // namespace cognate::repair
