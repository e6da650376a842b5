// Runs one function on symbolic values. Its members are defined in statements.cpp, expressions.cpp
// and calls.cpp. Throws Undecided for code that it cannot follow, such as a `goto`.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <unordered_set>

#include "analysis/drift/equivalence/equivalence.h"
#include "analysis/drift/equivalence/terms.h"
#include "analysis/drift/equivalence/variables.h"
#include "analysis/syntax/traits.h"

namespace cognate::drift {

// What holds for all the code that one version runs.
struct Comparison {
  Terms& terms;
  const Leniency& leniency;
  // Whether `a <= b` may be taken for `!(a > b)`, which it is not for NaN.
  bool orders_totally = false;
  // Whether `append(T(x))` may be taken for `emplace(x)`.
  bool constructs_in_place = false;
  // Whether a base class may be taken for `super`.
  bool respells_super = false;
  // If given, helpers and constants of other names are replaced by their code.
  std::optional<std::unordered_set<std::uint64_t>> not_inlined;
  workspace::Files other_files;
  std::uint32_t loop_depth = 0;
  int call_depth = 0;
  int region_depth = 0;
  std::map<Term, std::string> texts;
  std::map<Term, std::int64_t> integers;
};

// What is known at one point of the code, on all the paths that reach it.
struct State {
  Term exit = Terms::kNothing;  // how control left, if it has
  Term value = Terms::kNothing;
  Term world = Terms::kNothing;
  std::map<std::uint32_t, Term> variables;
  // Each operation that may fail, with the condition under which it was done.
  std::map<Term, Term> hazards;
  std::map<Term, std::uint32_t> allocations;  // how many of each have been made
};

class Evaluator {
 public:
  Evaluator(const workspace::FunctionRef& function, Comparison& comparison);

  // With unknown arguments.
  State run();

 private:
  using NodeId = syntax::NodeId;

  // What remains to be done after the present statement.
  struct Rest {
    enum class Then : std::uint8_t { Outer, LeaveSwitch, Repeat, Stop };

    NodeId next = 0;  // sibling statements, up to `end`
    NodeId end = 0;
    Then then = Then::Stop;
    const Rest* outer = nullptr;
    std::function<void(State&)> step;  // after the statements
    const Rest* jumps_to = nullptr;    // if `break` and `continue` pass over `outer`
  };

  // statements.cpp
  State call(NodeId callable, const std::vector<Term>& arguments, State state);
  State run(Rest rest, State state);
  State run_block(NodeId block, const Rest* rest, State state);
  State merge(Term condition, State one, State other);
  State branch(NodeId statement, const Rest* rest, State state);
  State run_cases(NodeId next, NodeId statement, Term subject, const Rest* rest, State state);
  Term matches(NodeId value, Term subject, State& state);
  State run_case(NodeId chosen, NodeId statement, const Rest* rest, State state);
  State jump(std::string_view how, const Rest* rest, State state);
  State resume_after(NodeId statement, Term exit, Term value, const Rest* rest, State state);
  State run_region(NodeId statement, const Rest* rest, State state);
  State run_loop(NodeId statement, const Rest* rest, State state);
  using Round = std::function<State(State)>;
  struct Counting {
    std::function<Term(State&)> condition;
    std::function<void(State&)> enter;  // before the body
    std::function<void(State&)> step;
  };
  void count_through(NodeId statement, State& state, Counting& counting);
  State repeat(NodeId statement, const Round& round, State state);
  Term evaluate_comprehension(NodeId id, State& state);
  State run_clauses(NodeId clause, NodeId comprehension, Term result, State state);
  void perform(NodeId statement, State& state);
  bool has_jump(NodeId statement) const;

  // expressions.cpp
  Term evaluate(NodeId id, State& state);
  std::vector<Term> evaluate_all(NodeId id, State& state);
  Term either(Term condition, const std::function<Term(State&)>& one,
              const std::function<Term(State&)>& other, State& state);
  Term read_variable(NodeId id, State& state);
  std::optional<Term> inline_constant(NodeId id, State& state);
  bool is_own_class(NodeId id) const;
  Term read(std::uint64_t place, std::vector<Term> address, const State& state);
  void write(std::uint64_t place, std::vector<Term> address, Term value, State& state);
  std::vector<Term> address_of(NodeId id, State& state);
  std::uint64_t place_of(NodeId id) const;
  Term element(Term sequence, Term index, State& state);
  Term length(Term sequence, State& state);
  void assign(NodeId target, Term value, State& state);
  Term update(NodeId target, const std::function<Term(Term)>& change, State& state);
  Term evaluate_assignment(NodeId id, State& state);
  Term evaluate_unary(NodeId id, State& state);
  Term evaluate_binary(NodeId id, State& state);
  Term operate(std::string_view sign, Term left, Term right, State& state);
  Term compare(std::string_view sign, Term left, Term right);
  Term evaluate_list(NodeId id, State& state);
  void risk(Term operation, State& state);
  Term allocate(Term contents, State& state);
  Term act(std::uint64_t what, std::vector<Term> operands, State& state);
  Term number(std::string_view value);
  std::uint64_t name_of(NodeId id) const;

  // calls.cpp
  Term evaluate_call(NodeId id, State& state);
  std::optional<workspace::FunctionRef> definition_of(NodeId id) const;
  std::optional<Term> inline_call(NodeId id, State& state);
  std::optional<Term> inherited_call(NodeId id, State& state);
  std::optional<Term> getter_call(NodeId id, State& state);
  std::optional<Term> library_call(NodeId id, State& state);
  void pass_by_reference(NodeId id, State& state);
  Term evaluate_closure(NodeId id, State& state);
  Term evaluate_string(NodeId id, State& state);
  std::optional<Term> formatted(NodeId pattern, std::vector<NodeId> arguments, State& state);
  Term text(const std::string& value);
  Term joined(const std::vector<Term>& parts);
  bool is_text(Term term) const;

  workspace::FunctionRef function_;
  const syntax::Tree& tree_;
  const syntax::Traits& language_;
  Comparison& comparison_;
  Terms& terms_;
  const Aliasing aliasing_;
  std::set<NodeId> messages_;  // those whose words do not count
};

}  // namespace cognate::drift
