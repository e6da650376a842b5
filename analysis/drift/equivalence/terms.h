// Symbolic values, stored once each, so that equal ones have the same number. A term has no
// effects: whatever acts takes the state of the world as an operand, and gives the next.
#pragma once

#include <boost/unordered/unordered_flat_map.hpp>
#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "support/hash.h"

namespace cognate::drift {

using Term = std::uint32_t;

// Thrown where code is too large, or of a kind that terms cannot describe.
struct Undecided {};

inline std::uint64_t label(std::string_view what, std::uint64_t detail = 0) {
  return hash_combine(hash_text(what), detail);
}

class Terms {
 public:
  static constexpr Term kNothing = 0;
  static constexpr Term kTrue = 1;
  static constexpr Term kFalse = 2;

  Terms();

  Term make(std::uint64_t label, std::vector<Term> operands = {});
  // For two operands whose order does not matter.
  Term make_unordered(std::uint64_t label, Term one, Term other);
  std::uint64_t label_of(Term term) const { return nodes_[term].label; }
  Term operand(Term term, std::size_t index) const { return nodes_[term].operands[index]; }
  std::vector<Term> operands(Term term) const { return nodes_[term].operands; }

  // `one` if the condition holds, else `other`. What the two share is moved outside the choice, so
  // that it does not matter whether code branches early or late.
  Term choose(Term condition, Term one, Term other);
  Term truth(Term value) { return choose(value, kTrue, kFalse); }
  Term negation(Term value) { return choose(value, kFalse, kTrue); }

  // A variable's value at the start of some round of a loop that is nested `depth` deep.
  Term loop_variable(std::uint32_t depth, std::uint32_t variable);
  struct Recurrence {
    Term first;
    Term next;
  };
  using Recurrences = boost::unordered_flat_map<Term, Recurrence>;  // by loop variable
  // What `results` are in a loop's last round. Only the variables that they depend on count, and
  // those by their order of use.
  Term close_loop(std::uint32_t depth, std::vector<Term> results, const Recurrences& variables);

  // Throws Undecided once too much work has been done.
  void spend();

 private:
  struct Node {
    std::uint64_t label;
    std::vector<Term> operands;
    std::uint64_t shape;       // a hash that is blind to which loop variable is which
    std::uint32_t open_loops;  // a bit for each depth whose variables it uses
  };

  bool is_choice(Term term) const;
  Term assuming(Term term, Term atom, bool holds, int depth);
  Term choose_by_atom(Term atom, Term one, Term other);
  bool have_same_form(Term one, Term other) const;

  std::vector<Node> nodes_;
  boost::unordered_flat_map<std::uint64_t, Term> by_hash_;
  boost::unordered_flat_map<std::uint64_t, Term> choices_;
  std::size_t spent_ = 0;
};

}  // namespace cognate::drift
