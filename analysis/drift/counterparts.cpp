#include "analysis/drift/counterparts.h"

#include <algorithm>

#include "analysis/drift/units.h"
#include "analysis/syntax/neutral_nodes.h"
#include "analysis/syntax/words.h"
#include "analysis/twins/constants.h"
#include "analysis/twins/port_map.h"

namespace cognate::drift {
namespace {

using clones::Match;
using syntax::Kind;
using syntax::kNone;
using workspace::FunctionRef;

constexpr double kScoreByName = 0.6;
constexpr double kScoreByCode = 0.5;
// A shorter statement is met by chance.
constexpr std::size_t kLeastParts = 5;
constexpr std::size_t kMostCandidates = 6;
constexpr double kSameCode = 0.85;

bool is_namesake(const FunctionRef& own, const FunctionRef& other) {
  const bool same_class = syntax::name_hash(own.owner()) == syntax::name_hash(other.owner());
  if (own.function().constructor || other.function().constructor)
    return same_class && own.function().constructor == other.function().constructor;
  if (!same_class && !own.owner().empty() && !other.owner().empty()) return false;
  const auto bare = [](const FunctionRef& function) {
    const std::string name = syntax::plain_name(function.name());
    return name.substr(0, name.ends_with("async") ? name.size() - 5 : name.size());
  };
  // C puts a prefix where other languages have a class or a module.
  const auto has_prefix = [&](const FunctionRef& longer, const FunctionRef& shorter) {
    const std::vector<std::string_view> words = syntax::words_in(longer.name());
    const std::size_t count = syntax::words_in(shorter.name()).size();
    return syntax::traits_of(longer.tree().language).procedural && count > 1 &&
           count < words.size() &&
           syntax::name_hash(shorter.name()) ==
               syntax::symbol_hash({words.end() - static_cast<std::ptrdiff_t>(count), words.end()});
  };
  return syntax::name_hash(own.name()) == syntax::name_hash(other.name()) ||
         clones::name_key(own.name()) == clones::name_key(other.name()) ||
         bare(own) == bare(other) || has_prefix(own, other) || has_prefix(other, own);
}

bool credits(const FunctionRef& port, const FunctionRef& original) {
  const std::vector<std::string> names = clones::credits_of(port);
  return !names.empty() && names.back() == original.name();
}

// How well the function has the statements that the edit touched, from 0 to 1.
double presence(const EditSummary& edit, const FunctionRef& function, std::size_t least_parts = 0) {
  const SketchPair pair(edit.versions().left.function, function);
  double best = 0;
  for (const ClauseId clause : edit.touched()) {
    const Clause& own = pair.left.clauses[clause];
    if (clause == 0 || own.parts.size() < least_parts) continue;
    for (const Clause& other : std::span(pair.right.clauses).subspan(1))
      best = std::max(best, likeness(own, other));
  }
  return best;
}

// Those of the file's functions that use every field, function and number of a touched statement.
std::vector<FunctionRef> functions_like(const EditSummary& edit, const workspace::FilePtr& file) {
  const Sketch& own = edit.versions().left;
  const syntax::Tree& tree = file->tree;
  std::vector<std::uint64_t> keys(tree.symbols.size());
  for (std::uint32_t symbol = 0; symbol < keys.size(); ++symbol)
    keys[symbol] = syntax::name_hash(tree.text_of_symbol(symbol));
  std::vector<FunctionRef> found;
  for (const ClauseId clause :
       std::span(edit.touched()).first(std::min(kMostCandidates, edit.touched().size()))) {
    std::set<std::uint64_t> wanted;
    for (const PartId part : own.clauses[clause].parts) {
      const Kind kind = own.kind(part);
      if (kind != Kind::Local && (syntax::has_name(kind) || kind == Kind::Number))
        wanted.insert(syntax::name_hash(own.value(part)));
    }
    if (clause == 0 || wanted.size() < 2) continue;
    for (const FunctionRef& function : workspace::functions_in({file})) {
      std::set<std::uint64_t> missing = wanted;
      for (const syntax::Node& node : function.nodes()) missing.erase(keys[node.symbol]);
      if (missing.empty() && std::ranges::count(found, function) == 0) found.push_back(function);
    }
  }
  return found.size() <= kMostCandidates ? found : std::vector<FunctionRef>();
}

bool calls(const FunctionRef& caller, const FunctionRef& callee) {
  return std::ranges::any_of(caller.nodes(), [&](const syntax::Node& node) {
    return node.kind == Kind::Call && caller.tree().text_of_symbol(node.symbol) == callee.name();
  });
}

bool only_returns(const FunctionRef& function) {
  const syntax::Tree& tree = function.tree();
  const syntax::NodeId body = tree.child(function.node_id(), syntax::Role::Body);
  return body != kNone && tree[body].size > 1 && tree[body + 1].kind == Kind::Return &&
         tree.end_of(body + 1) == tree.end_of(body);
}

std::optional<Match> namesake_in(const EditSummary& edit, const workspace::FilePtr& file) {
  const FunctionRef& own = edit.versions().left.function;
  std::optional<Match> best;
  std::vector<FunctionRef> candidates = named_units_in(file);
  // One port's getter is another's constant.
  std::ranges::copy_if(
      clones::constants_in(file), std::back_inserter(candidates), [&](const FunctionRef& constant) {
        return constant.file == file && constant.node().kind == Kind::Assign && only_returns(own);
      });
  for (const FunctionRef& function : candidates) {
    if (!is_namesake(own, function) && !credits(function, own) && !credits(own, function)) continue;
    // Of overloads that are as good, the likest as a whole.
    const double score = presence(edit, function) +
                         (0.01 / static_cast<double>(1 + SketchPair(own, function).distance()));
    if (!best || score > best->score) best = {function, score};
  }
  return best;
}

// The one function that has the touched code: a helper of the twin, or one that inlines this one.
std::optional<FunctionRef> holder_in(const EditSummary& edit, const workspace::FilePtr& file,
                                     const Match* twin) {
  const FunctionRef& own = edit.versions().left.function;
  std::vector<FunctionRef> holders = functions_like(edit, file);
  std::erase_if(holders, [&](const FunctionRef& holder) {
    const std::vector<FunctionRef> neighbours = workspace::functions_in({own.file});
    // It may be the port of another function that has the same line.
    const bool is_another = std::ranges::any_of(neighbours, [&](const FunctionRef& neighbour) {
      return is_namesake(neighbour, holder) && neighbour != own &&
             (!calls(neighbour, own) || presence(edit, neighbour) >= kSameCode);
    });
    return is_another || (twin != nullptr && !calls(twin->function, holder)) ||
           presence(edit, holder, kLeastParts) < kSameCode;
  });
  return holders.size() == 1 ? std::optional(holders.front()) : std::nullopt;
}

}  // namespace

std::vector<Match> counterparts_of(const EditSummary& edit, std::vector<Match> twins,
                                   const workspace::Files& ported) {
  const auto twin_in = [&](const workspace::FilePtr& file) {
    return std::ranges::find(twins, file->tree.language,
                             [](const Match& twin) { return twin.function.tree().language; });
  };
  for (const workspace::FilePtr& file : ported) {
    const auto twin = twin_in(file);
    if (twin != twins.end() &&
        (twin->function.file != file || presence(edit, twin->function) >= kSameCode))
      continue;
    const auto namesake = namesake_in(edit, file);
    if (namesake && twin == twins.end())
      twins.push_back({namesake->function, kScoreByName});
    else if (namesake && namesake->score >= kSameCode)
      *twin = {namesake->function, kScoreByName};
  }
  for (const workspace::FilePtr& file : ported) {
    const auto twin = twin_in(file);
    if (twin != twins.end() && presence(edit, twin->function) >= kScoreByName) continue;
    const auto holder = holder_in(edit, file, twin != twins.end() ? &*twin : nullptr);
    if (holder && twin == twins.end())
      twins.push_back({*holder, kScoreByCode});
    else if (holder)
      twin->function = *holder;
  }
  return twins;
}

}  // namespace cognate::drift
