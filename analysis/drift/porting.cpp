#include "analysis/drift/porting.h"

#include <algorithm>
#include <map>

#include "analysis/drift/edit_summary.h"
#include "analysis/drift/translation.h"
#include "analysis/syntax/parser.h"

namespace cognate::drift {
namespace {

using syntax::Kind;
using syntax::kNone;

struct Replacement {
  PartId before;
  PartId after;
};

// The smallest expression that holds the whole edit, if the edit lies in one statement.
std::optional<Replacement> replacement_in(const EditSummary& edit) {
  const auto& [before, after] = edit.versions();
  if (edit.touched().size() != 1 || edit.removed().size() != 1 || edit.added().size() != 1)
    return std::nullopt;
  const ClauseId clause = edit.touched().front();
  const ClauseId later = before.clauses[clause].counterpart;
  if (clause == 0 || later == kNone || before.hash(clause) == after.hash(later))
    return std::nullopt;

  for (Replacement found{before.root(clause), after.root(later)};;) {
    const Part& one = before.parts[found.before];
    const Part& other = after.parts[found.after];
    if (one.label != other.label || before.value(found.before) != after.value(found.after) ||
        one.operands.size() != other.operands.size())
      return found;
    std::vector<Replacement> differing;
    for (std::size_t at = 0; at < one.operands.size(); ++at) {
      if (before.parts[one.operands[at]].hash != after.parts[other.operands[at]].hash)
        differing.push_back({one.operands[at], other.operands[at]});
    }
    if (differing.size() != 1) return found;
    found = differing.front();
  }
}

// The twin's part that stands for `part`. The expression around it must agree too, so that the
// twin computes the same thing at that place.
std::optional<PartId> counterpart_of(PartId part, const SketchPair& pair) {
  const auto& [own, twin] = pair;
  const ClauseId clause = own.clauses[own.parts[part].clause].counterpart;
  if (clause == kNone) return std::nullopt;
  const PartId whole = own.parts[part].operands.empty() ? own.parts[part].parent : part;
  std::vector<PartId> found;
  std::ranges::copy_if(twin.clauses[clause].parts, std::back_inserter(found), [&](PartId other) {
    const PartId around = whole == part ? other : twin.parts[other].parent;
    return twin.parts[other].hash == own.parts[part].hash &&
           twin.parts[around].hash == own.parts[whole].hash;
  });
  const auto same_here =
      std::ranges::count(own.clauses[own.parts[part].clause].parts, own.parts[whole].hash,
                         [&](PartId other) { return own.parts[other].hash; });
  if (found.size() != 1 || same_here != 1) return std::nullopt;
  return found.front();
}

std::size_t count_errors(const syntax::Tree& tree) {
  return std::ranges::count(tree.nodes, Kind::Error, &syntax::Node::kind) +
         std::ranges::count(tree.functions, true, &syntax::Function::has_error);
}

// A variable that is out of scope would parse as a name that the function did not have.
bool uses_only_known_names(const workspace::FunctionRef& edited,
                           const workspace::FunctionRef& original) {
  const auto nodes_of = [](const workspace::FunctionRef& function) {
    return std::span(&function.node(), function.node().size);
  };
  return std::ranges::all_of(nodes_of(edited), [&](const syntax::Node& node) {
    return node.kind != Kind::Name ||
           std::ranges::any_of(nodes_of(original), [&](const syntax::Node& known) {
             return known.kind == Kind::Name &&
                    original.tree().source.text(known.span) == edited.tree().source.text(node.span);
           });
  });
}

// Go refuses to compile a variable that is never used.
std::size_t count_unused_variables(const workspace::FunctionRef& function) {
  std::map<std::uint16_t, int> uses;
  for (const syntax::Node& node : std::span(&function.node(), function.node().size)) {
    if (node.binding != 0)
      uses[node.binding] +=
          node.role == syntax::Role::Declared || node.role == syntax::Role::Target ? 0 : 1;
  }
  return std::ranges::count(uses, 0, [](const auto& entry) { return entry.second; });
}

bool makes_the_same_change(const Edit& edit, const Drift& drift, const Stale& stale,
                           PartId changed) {
  const workspace::File& file = *stale.function.file;
  const auto dialect = syntax::dialect_of(file.path);
  std::string text = file.tree.source.text();
  text.replace(edit.span.begin, edit.span.end - edit.span.begin, edit.text);
  if (!dialect || text.size() > syntax::kMaxSourceBytes) return false;
  const auto edited_file =
      std::make_shared<const workspace::File>(file.path, syntax::parse(std::move(text), *dialect));
  if (edited_file->tree.functions.size() != file.tree.functions.size() ||
      count_errors(edited_file->tree) > count_errors(file.tree))
    return false;

  const workspace::FunctionRef edited{edited_file, stale.function.index};
  if (!uses_only_known_names(edited, stale.function)) return false;
  if (file.tree.language == syntax::Language::Go &&
      count_unused_variables(edited) > count_unused_variables(stale.function))
    return false;
  // Precedence may have regrouped the expression, so the one around it must agree as it did.
  const SketchPair was(drift.before, stale.function);
  const SketchPair is(drift.after, edited);
  return counterpart_of(changed, is).has_value() && is.distance() <= was.distance();
}

}  // namespace

std::optional<Edit> port_change(const Drift& drift, const Stale& stale) {
  if (stale.function.function().has_error || drift.after.function().has_error) return std::nullopt;
  const EditSummary summary(drift.before, drift.after);
  const auto replacement = replacement_in(summary);
  if (!replacement) return std::nullopt;
  const SketchPair earlier(drift.before, stale.function);
  const auto target = counterpart_of(replacement->before, earlier);
  if (!target) return std::nullopt;
  auto edit = translate({summary.versions(), replacement->before, replacement->after,
                         SketchPair(drift.after, stale.function), *target});
  if (!edit || !makes_the_same_change(*edit, drift, stale, replacement->after)) return std::nullopt;
  return edit;
}

}  // namespace cognate::drift
