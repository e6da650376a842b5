// Two functions read side by side, so that what differs only in idiom looks the same: a getter
// and a field, `a < b` and `b > a`, a variable and its renamed self. Each is cut into clauses (a
// simple statement, or the head of a compound one), and the clauses are lined up in order.
#pragma once

#include <cstdint>
#include <vector>

#include "analysis/workspace/file.h"
#include "support/multiset.h"

namespace cognate::drift {

// An index into a sketch's parts, or into its clauses.
using PartId = std::uint32_t;
using ClauseId = std::uint32_t;

// The label of a variable whose name the other function does not have.
inline constexpr std::uint64_t kRenamedVariable = 1;

// A node of the function's neutral nodes.
struct Part {
  syntax::NodeId node = 0;
  PartId parent = 0;
  ClauseId clause = 0;
  syntax::Role role = syntax::Role::None;
  std::uint64_t label = 0;       // of itself
  std::uint64_t hash = 0;        // of itself and its operands
  std::vector<PartId> operands;  // its children within the clause; `a > b` has them as `b < a`
};

struct Clause {
  std::vector<PartId> parts;  // the first is its root
  Multiset labels;
  syntax::Span span;
  ClauseId counterpart = syntax::kNone;  // in the other sketch
};

class Sketch {
 public:
  workspace::FunctionRef function;
  std::vector<Part> parts;      // in pre-order
  std::vector<Clause> clauses;  // the first is the signature

  const syntax::Tree& tree() const { return function.tree(); }
  const syntax::Node& node(PartId part) const { return tree()[parts[part].node]; }
  syntax::Kind kind(PartId part) const { return node(part).kind; }
  std::string_view value(PartId part) const { return tree().value(parts[part].node); }
  std::string_view text(PartId part) const { return tree().source.text(node(part).span); }
  PartId root(ClauseId clause) const { return clauses[clause].parts.front(); }
  std::uint64_t hash(ClauseId clause) const { return parts[root(clause)].hash; }
  // `<` for `>`, whose operands are listed the other way round.
  std::string_view plain_operator(PartId part) const;
};

struct SketchPair {
  Sketch left;
  Sketch right;

  SketchPair(const workspace::FunctionRef& one, const workspace::FunctionRef& other);

  // How many labels, alone and under their parents, only one of the two has.
  std::size_t distance() const;
};

// From 0 to 1.
inline double likeness(const Clause& one, const Clause& other) {
  return dice(one.labels, other.labels);
}

}  // namespace cognate::drift
