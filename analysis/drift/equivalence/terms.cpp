#include "analysis/drift/equivalence/terms.h"

#include <algorithm>
#include <functional>

namespace cognate::drift {
namespace {

// About 20 ms, which an edit can wait for.
constexpr std::size_t kBudget = 400'000;
constexpr int kDeepestAssumption = 6;
constexpr std::uint64_t kChoice = 3;

}  // namespace

Terms::Terms() {
  for (const Term constant : {kNothing, kTrue, kFalse}) make(constant);
}

void Terms::spend() {
  if (++spent_ > kBudget) throw Undecided();
}

Term Terms::make(std::uint64_t label, std::vector<Term> operands) {
  spend();
  std::uint64_t hash = hash_combine(label, operands.size());
  Node node{label, {}, hash, 0};
  for (const Term operand : operands) {
    hash = hash_combine(hash, operand);
    node.shape = hash_combine(node.shape, nodes_[operand].shape);
    node.open_loops |= nodes_[operand].open_loops;
  }
  node.operands = std::move(operands);
  const auto [entry, is_new] = by_hash_.try_emplace(hash, nodes_.size());
  if (is_new) nodes_.push_back(std::move(node));
  return entry->second;
}

Term Terms::make_unordered(std::uint64_t label, Term one, Term other) {
  if (nodes_[other].shape < nodes_[one].shape) std::swap(one, other);
  return make(label, {one, other});
}

bool Terms::is_choice(Term term) const { return label_of(term) == kChoice; }

Term Terms::choose(Term condition, Term one, Term other) {
  spend();
  if (one == other || condition == kTrue) return one;
  if (condition == kFalse) return other;
  if (!is_choice(condition)) return choose_by_atom(condition, one, other);
  const std::vector<Term> parts = operands(condition);
  const Term if_so = choose(parts[1], one, other);
  return choose_by_atom(parts[0], if_so, choose(parts[2], one, other));
}

Term Terms::assuming(Term term, Term atom, bool holds, int depth) {
  if (!is_choice(term) || depth == kDeepestAssumption) return term;
  const std::vector<Term> parts = operands(term);
  if (parts[0] == atom) return parts[holds ? 1 : 2];
  const Term one = assuming(parts[1], atom, holds, depth + 1);
  const Term other = assuming(parts[2], atom, holds, depth + 1);
  return one == parts[1] && other == parts[2] ? term : choose_by_atom(parts[0], one, other);
}

bool Terms::have_same_form(Term one, Term other) const {
  const Node& left = nodes_[one];
  const Node& right = nodes_[other];
  if (left.label != right.label || left.operands.size() != right.operands.size()) return false;
  return !is_choice(one) || have_same_form(left.operands[0], right.operands[0]);
}

Term Terms::choose_by_atom(Term atom, Term one, Term other) {
  spend();
  if (one == other) return one;
  const std::uint64_t key = hash_combine(hash_combine(hash_combine(kChoice, atom), one), other);
  if (const auto known = choices_.find(key); known != choices_.end()) return known->second;
  one = assuming(one, atom, true, 0);
  other = assuming(other, atom, false, 0);
  Term chosen = one;
  if (!have_same_form(one, other)) {
    chosen = make(kChoice, {atom, one, other});
  } else if (one != other) {
    std::vector<Term> parts = operands(one);
    for (std::size_t at = 0; at < parts.size(); ++at)
      parts[at] = choose_by_atom(atom, parts[at], operand(other, at));
    chosen = make(label_of(one), std::move(parts));
  }
  return choices_[key] = chosen;
}

Term Terms::loop_variable(std::uint32_t depth, std::uint32_t variable) {
  if (depth >= 32) throw Undecided();
  const Term term = make(hash_combine(label("loop variable", depth), variable));
  nodes_[term].shape = depth;
  nodes_[term].open_loops = 1U << depth;
  return term;
}

Term Terms::close_loop(std::uint32_t depth, std::vector<Term> results,
                       const Recurrences& variables) {
  boost::unordered_flat_map<Term, Term> closed;
  std::vector<Term> used;
  const std::function<Term(Term)> close = [&](Term term) {
    if ((nodes_[term].open_loops & (1U << depth)) == 0) return term;
    if (const auto known = closed.find(term); known != closed.end()) return known->second;
    std::vector<Term> parts = operands(term);
    std::uint64_t own = label_of(term);
    if (parts.empty()) {
      own = hash_combine(label("bound", depth), used.size());
      used.push_back(term);
    }
    std::ranges::transform(parts, parts.begin(), close);
    const Term made = make(own, std::move(parts));
    return closed[term] = made;
  };
  std::ranges::transform(results, results.begin(), close);
  const std::uint64_t own = label("loop", results.size());
  // Closing one variable's recurrence may find more of them.
  for (std::size_t done = 0; done != used.size();) {
    const Recurrence& recurrence = variables.at(used[done++]);
    results.push_back(recurrence.first);
    results.push_back(close(recurrence.next));
  }
  return make(own, std::move(results));
}

}  // namespace cognate::drift
