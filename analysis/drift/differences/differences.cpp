#include "analysis/drift/differences/differences.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <map>

#include "analysis/drift/differences/alignment.h"
#include "analysis/drift/differences/benign.h"
#include "analysis/drift/differences/contrast.h"
#include "analysis/drift/differences/guards.h"
#include "analysis/syntax/literals.h"
#include "analysis/twins/constants.h"
#include "support/text.h"

namespace cognate::drift {
namespace {

using syntax::Kind;

constexpr std::size_t kMaxCodeLength = 70;
// Longer clauses are tables, and comparing every two of their parts would be quadratic.
constexpr std::size_t kMaxClauseParts = 200;
constexpr double kLeastLikeness = 0.45;

std::string one_line(const syntax::Tree& tree, syntax::Span span) {
  const std::string_view text = tree.source.text(span).substr(0, 20 * kMaxCodeLength);
  std::string line = fmt::format("{}", fmt::join(split(text, " \t\r\n"), " "));
  if (line.ends_with(';')) line.pop_back();
  if (line.size() > kMaxCodeLength) line = line.substr(0, kMaxCodeLength - 3) + "...";
  // A clause's head ends inside the parentheses around its condition.
  if (std::ranges::count(line, '(') == std::ranges::count(line, ')') + 1) line += ')';
  return valid_utf8(line);
}

std::vector<syntax::NodeId> literals_in(const workspace::FunctionRef& constant) {
  const syntax::Tree& tree = constant.tree();
  std::vector<syntax::NodeId> literals;
  for (syntax::NodeId id = constant.node_id(); id < tree.end_of(constant.node_id()); ++id) {
    if (tree[id].kind == Kind::Number || tree[id].kind == Kind::Boolean ||
        tree[id].kind == Kind::String || syntax::is_pattern(tree, id))
      literals.push_back(id);
  }
  return literals;
}

// One literal in two constants that are otherwise written alike.
std::vector<Difference> constant_differences(const workspace::FunctionRef& left,
                                             const workspace::FunctionRef& right) {
  const std::vector<syntax::NodeId> own = literals_in(left);
  const std::vector<syntax::NodeId> others = literals_in(right);
  const clones::Value one(left);
  const clones::Value other(right);
  if (left.node().kind == Kind::Class || right.node().kind == Kind::Class ||
      own.size() != others.size() || one.items.size() != other.items.size() ||
      one.likeness(other) == 1 || clones::have_one_value(left, right))
    return {};
  std::vector<Difference> found;
  for (std::size_t at = 0; at < own.size(); ++at) {
    const auto line_of = [](const syntax::Tree& tree, syntax::NodeId id) {
      return tree.source.line_of(tree[id].span.begin);
    };
    const auto code_of = [&](const syntax::Tree& tree, syntax::NodeId id) {
      return one_line(tree, tree.source.line(line_of(tree, id)));
    };
    if (clones::literal_item(left.tree(), own[at]) ==
        clones::literal_item(right.tree(), others[at]))
      continue;
    found.push_back({DifferenceKind::Constant, line_of(left.tree(), own[at]),
                     line_of(right.tree(), others[at]), code_of(left.tree(), own[at]),
                     code_of(right.tree(), others[at]), 0.8});
    // Ports number their enums, mark "none" and write their patterns as they like.
    const auto is_arbitrary = [](const syntax::Tree& tree, syntax::NodeId id) {
      return tree[id].kind != Kind::Number || is_one_of(tree.value(id), "0 -1");
    };
    found.back().benign =
        is_arbitrary(left.tree(), own[at]) || is_arbitrary(right.tree(), others[at]);
    found.back().benign |=
        are_one_bit_pattern(left.tree().value(own[at]), right.tree().value(others[at]));
    if (own.size() == 1)
      found.back().topic =
          hash_combine(hash_text(left.file->path.native()), hash_text(left.owner()));
  }
  return found.size() == 1 || 10 * found.size() <= own.size() ? found : std::vector<Difference>();
}

class Finder {
 public:
  Finder(const workspace::FunctionRef& left, const workspace::FunctionRef& right)
      : pair_(left, right) {
    double agreeing = 0;
    for (ClauseId clause = 0; clause < pair_.left.clauses.size(); ++clause) {
      ++surplus_[pair_.left.hash(clause)];
      const Clause& own = pair_.left.clauses[clause];
      if (own.counterpart != syntax::kNone)
        agreeing += likeness(own, pair_.right.clauses[own.counterpart]);
    }
    for (ClauseId clause = 0; clause < pair_.right.clauses.size(); ++clause)
      --surplus_[pair_.right.hash(clause)];
    agreement_ =
        2 * agreeing / static_cast<double>(pair_.left.clauses.size() + pair_.right.clauses.size());
  }

  std::vector<Difference> run() {
    for (ClauseId clause = 1; clause < pair_.left.clauses.size(); ++clause) compare_clause(clause);
    add_one_sided(pair_.left, pair_.right, false);
    add_one_sided(pair_.right, pair_.left, true);
    std::ranges::stable_sort(found_, {}, &Difference::left_line);
    return std::move(found_);
  }

 private:
  // A part that is a whole clause, or that was made up by a fold, is shown by its clause's head.
  static syntax::Span shown(const Sketch& sketch, PartId part) {
    const ClauseId clause = sketch.parts[part].clause;
    const bool is_head = part == sketch.root(clause) || sketch.kind(part) == Kind::Range;
    return is_head ? sketch.clauses[clause].span : sketch.node(part).span;
  }

  static Difference make(DifferenceKind kind, const Sketch& left, syntax::Span one,
                         const Sketch& right, syntax::Span other, double confidence) {
    return {kind,
            left.tree().source.line_of(one.begin),
            right.tree().source.line_of(other.begin),
            one_line(left.tree(), one),
            one_line(right.tree(), other),
            confidence};
  }

  void compare_clause(ClauseId clause) {
    const Sketch& left = pair_.left;
    const Sketch& right = pair_.right;
    const ClauseId other = left.clauses[clause].counterpart;
    // A clause that the other function has elsewhere was moved, not changed.
    if (other == syntax::kNone || surplus_[left.hash(clause)] <= 0 ||
        surplus_[right.hash(other)] >= 0)
      return;
    const std::vector<PartId>& own_parts = left.clauses[clause].parts;
    const std::vector<PartId>& other_parts = right.clauses[other].parts;
    const double alike = likeness(left.clauses[clause], right.clauses[other]);
    if (alike < kLeastLikeness || std::max(own_parts.size(), other_parts.size()) > kMaxClauseParts)
      return;

    std::vector<PartId> open = other_parts;
    std::erase_if(open, [&](PartId part) {
      return count_in(left, clause, right.parts[part].hash) >=
             count_in(right, other, right.parts[part].hash);
    });
    for (const PartId one : own_parts) {
      if (count_in(right, other, left.parts[one].hash) >=
          count_in(left, clause, left.parts[one].hash))
        continue;
      for (auto two = open.begin(); two != open.end(); ++two) {
        const auto kind = contrast(pair_, one, *two);
        if (!kind) continue;
        found_.push_back(make(*kind, left, shown(left, one), right, shown(right, *two),
                              agreement_ * alike * alike * context_of(clause)));
        // Calls of one function whose ports order their parameters differently all disagree alike.
        found_.back().topic = *kind == DifferenceKind::ArgumentOrder
                                  ? left.parts[one].label
                                  : left.parts[one].hash ^ right.parts[*two].hash;
        found_.back().benign =
            *kind != DifferenceKind::Operator && left.parts[one].label == right.parts[*two].label &&
            (is_benign_value(left, one, right, *two) || is_benign_value(right, *two, left, one));
        // Two variables that only one side has each need not be the same variable.
        const auto is_stranger = [&](PartId part) {
          return left.parts[part].label == kRenamedVariable;
        };
        if (own_parts.size() <= 4 && std::ranges::any_of(own_parts, is_stranger))
          found_.back().confidence /= 3;
        open.erase(two);
        break;
      }
    }
  }

  // Where the statements beside it differ too, they may well make up for it.
  double context_of(ClauseId clause) const {
    double agreeing = 1;
    for (const ClauseId near : {clause - 1, clause + 1}) {
      if (near == 0 || near == pair_.left.clauses.size()) continue;
      const ClauseId there = pair_.left.clauses[near].counterpart;
      agreeing *= there == syntax::kNone                             ? 0.4
                  : pair_.left.hash(near) == pair_.right.hash(there) ? 1
                                                                     : 0.7;
    }
    return agreeing;
  }

  static std::ptrdiff_t count_in(const Sketch& sketch, ClauseId clause, std::uint64_t hash) {
    return std::ranges::count(sketch.clauses[clause].parts, hash,
                              [&](PartId part) { return sketch.parts[part].hash; });
  }

  void add_one_sided(const Sketch& own, const Sketch& other, bool is_right) {
    const auto add = [&](DifferenceKind kind, syntax::Span span, ClauseId clause,
                         double confidence) {
      Difference difference =
          make(kind, own, span, other, other.clauses[nearest_counterpart(own, clause, other)].span,
               confidence);
      if (kind == DifferenceKind::Guard) difference.right_code.clear();
      difference.benign = kind == DifferenceKind::Guard && is_benign_guard(own, clause, other);
      found_.push_back(is_right ? difference.reversed() : difference);
    };
    for (const ClauseId guard : missing_guards(own, other)) {
      add(DifferenceKind::Guard, own.clauses[guard].span, guard, 0.7 * agreement_);
    }
    for (const PartId cut : unmatched_cuts(own, other)) {
      const bool is_aligned = own.clauses[own.parts[cut].clause].counterpart != syntax::kNone;
      add(DifferenceKind::Bound, own.node(cut).span, own.parts[cut].clause,
          is_aligned ? 0.7 : 0.7 * agreement_ * agreement_);
    }
  }

  const SketchPair pair_;
  std::map<std::uint64_t, int> surplus_;  // of each clause, on the left over the right
  double agreement_ = 0;
  std::vector<Difference> found_;
};

}  // namespace

std::string_view kind_name(DifferenceKind kind) {
  constexpr std::array<std::string_view, 5> kNames{"operator", "constant", "bound", "missing guard",
                                                   "argument order"};
  return kNames[static_cast<std::size_t>(kind)];
}

std::string Difference::message() const {
  if (kind != DifferenceKind::Guard)
    return fmt::format("{}: `{}` against `{}`", kind_name(kind), left_code, right_code);
  return fmt::format("{}: `{}` is only on the {}", kind_name(kind), left_code + right_code,
                     left_code.empty() ? "right" : "left");
}

Difference Difference::reversed() const {
  return {kind, right_line, left_line, right_code, left_code, confidence, topic, benign};
}

std::vector<Difference> differences(const workspace::FunctionRef& left,
                                    const workspace::FunctionRef& right) {
  if (left.kind() == workspace::DefinitionKind::Constant &&
      right.kind() == workspace::DefinitionKind::Constant)
    return constant_differences(left, right);
  return Finder(left, right).run();
}

bool had_line_of(const workspace::FunctionRef& own, const workspace::FunctionRef& twin,
                 std::uint32_t line) {
  const SketchPair pair(own, twin);
  const syntax::Source& source = twin.tree().source;
  return std::ranges::any_of(pair.right.clauses, [&](const Clause& clause) {
    return source.line_of(clause.span.begin) <= line && line <= source.last_line_of(clause.span) &&
           clause.counterpart != syntax::kNone &&
           likeness(clause, pair.left.clauses[clause.counterpart]) >= 0.8;
  });
}

}  // namespace cognate::drift
