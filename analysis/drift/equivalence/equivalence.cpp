#include "analysis/drift/equivalence/equivalence.h"

#include <algorithm>

#include "analysis/drift/equivalence/evaluator.h"
#include "support/text.h"

namespace cognate::drift {
namespace {

using syntax::Kind;
using workspace::FunctionRef;
using Names = std::unordered_set<std::uint64_t>;

// Terms are followed by recursion.
constexpr std::uint32_t kMostNodes = 4000;
constexpr std::size_t kMostFiles = 50;

Names names_in(const FunctionRef& function) {
  Names names;
  for (const syntax::Node& node : function.nodes()) {
    if (node.kind == Kind::Call || node.kind == Kind::Name || node.kind == Kind::Member)
      names.insert(function.tree().symbols[node.symbol].hash);
  }
  return names;
}

std::vector<Kind> control_of(const FunctionRef& function) {
  std::vector<Kind> kinds;
  for (const syntax::Node& node : function.nodes()) {
    if (node.kind <= Kind::Assign || node.kind == Kind::Conditional) kinds.push_back(node.kind);
  }
  return kinds;
}

std::size_t count_emplacements(const FunctionRef& function) {
  return std::ranges::count_if(function.nodes(), [&](const syntax::Node& node) {
    return node.kind == Kind::Call && contains(function.tree().source.text(node.span), "emplace");
  });
}

std::size_t size_of_supers(const FunctionRef& function) {
  std::size_t size = 0;
  for (const syntax::Node& node : function.nodes())
    size += function.tree().text_of_symbol(node.symbol) == "super" ? node.size : 0;
  return size;
}

}  // namespace

bool are_equivalent(const FunctionRef& before, const FunctionRef& after,
                    std::span<const Versions> changed, const Leniency& leniency) {
  if (std::max(before.node().size, after.node().size) > kMostNodes ||
      !syntax::is_callable(before.node().kind))
    return false;
  Terms terms;
  const auto outcome_of = [&](const FunctionRef& function, std::optional<Names> not_inlined) {
    // Where nothing else was rearranged, `!(a > b)` for `a <= b` is meant to catch NaN.
    Comparison comparison{terms,
                          leniency,
                          control_of(before) != control_of(after),
                          count_emplacements(before) != count_emplacements(after),
                          size_of_supers(before) != size_of_supers(after),
                          std::move(not_inlined)};
    for (const Versions& file : changed.first(std::min(changed.size(), kMostFiles))) {
      const workspace::FilePtr& version = &function == &before ? file.before : file.after;
      if (version && version->path != function.file->path &&
          syntax::same_family(version->tree.language, function.tree().language))
        comparison.other_files.push_back(version);
    }
    State end = Evaluator(function, comparison).run();
    // A constructor gives its object, whether or not it says so.
    if (before.function().constructor != after.function().constructor &&
        end.exit == terms.make(label("return")))
      end.value = Terms::kNothing;
    return std::tuple(end.exit, end.value, end.world, std::move(end.hazards));
  };
  try {
    if (outcome_of(before, {}) == outcome_of(after, {})) return true;
    const Names earlier = names_in(before);
    const Names later = names_in(after);
    return earlier != later && outcome_of(before, later) == outcome_of(after, earlier);
  } catch (const Undecided&) {
    return false;
  }
}

}  // namespace cognate::drift
