#include "analysis/drift/differences/guards.h"

#include <algorithm>
#include <unordered_set>

#include "support/text.h"

namespace cognate::drift {
namespace {

using syntax::Kind;
using syntax::kNone;

bool leaves_early(const Sketch& sketch, ClauseId clause) {
  if (sketch.kind(sketch.root(clause)) != Kind::If || clause + 2 >= sketch.clauses.size())
    return false;
  const syntax::NodeId end = sketch.tree().end_of(sketch.parts[sketch.root(clause)].node);
  const Kind exit = sketch.kind(sketch.root(clause + 1));
  return (exit == Kind::Return || exit == Kind::Throw || exit == Kind::Jump) &&
         sketch.parts[sketch.root(clause + 1)].node < end &&
         sketch.parts[sketch.root(clause + 2)].node >= end;
}

// Whether the test is about values that the other function has too, and is not made there.
bool tests_shared_values(const Sketch& own, ClauseId guard, const Sketch& other) {
  const std::vector<PartId>& parts = own.clauses[guard].parts;
  if (parts.size() < 3) return false;
  const auto other_has = [&](auto member, std::uint64_t value) {
    return std::ranges::find(other.parts, value, member) != other.parts.end();
  };
  return std::all_of(parts.begin() + 1, parts.end(), [&](PartId part) {
    const Kind kind = own.kind(part);
    if (kind == Kind::Binary)
      return own.value(part) != "is" && !other_has(&Part::hash, own.parts[part].hash);
    if (kind == Kind::Number || kind == Kind::String || own.value(part) == "length" ||
        own.value(part) == "empty")
      return true;
    const bool is_null_check =
        kind == Kind::Null || (kind == Kind::Unary && own.value(part) == "!");
    return !is_null_check && kind != Kind::Self && other_has(&Part::label, own.parts[part].label);
  });
}

}  // namespace

std::vector<ClauseId> missing_guards(const Sketch& own, const Sketch& other) {
  const auto is_alone = [&](ClauseId clause) { return own.clauses[clause].counterpart == kNone; };
  std::vector<ClauseId> guards;
  for (ClauseId clause = 1; clause < own.clauses.size(); ++clause) {
    if (!is_alone(clause) || !leaves_early(own, clause) || !is_alone(clause + 1)) continue;
    // The other function has nothing at this place that could do the same job.
    const ClauseId before = own.clauses[clause - 1].counterpart;
    const ClauseId after = own.clauses[clause + 2].counterpart;
    if (before != kNone && after == before + 1 && tests_shared_values(own, clause, other))
      guards.push_back(clause);
  }
  return guards;
}

std::vector<PartId> unmatched_cuts(const Sketch& own, const Sketch& other) {
  std::unordered_set<std::uint64_t> in_other;
  for (const Part& part : other.parts) in_other.insert(part.label);
  std::vector<PartId> cuts;
  for (PartId part = 0; part < own.parts.size(); ++part) {
    const PartId range = own.parts[part].parent;
    const PartId slice = own.parts[range].parent;
    const std::string_view bound = own.value(part);
    if (own.kind(part) == Kind::Number && !contains(own.text(range), "::") &&
        own.kind(range) == Kind::Range && own.kind(slice) == Kind::Index &&
        own.kind(own.parts[slice].parent) != Kind::Binary && bound != "0" && bound != "1" &&
        !bound.starts_with('-') && !in_other.contains(own.parts[part].label)) {
      cuts.push_back(slice);
    }
  }
  return cuts;
}

}  // namespace cognate::drift
