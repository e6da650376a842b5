#include "analysis/drift/lineage.h"

#include <algorithm>
#include <array>
#include <unordered_map>

#include "analysis/drift/units.h"
#include "support/hash.h"
#include "support/multiset.h"

namespace cognate::drift {
namespace {

using workspace::FunctionRef;

// Functions that changed both name and body are compared pairwise, up to this many pairs.
constexpr std::size_t kMaxComparisons = 40000;
constexpr double kLeastLikeness = 0.7;

struct Entry {
  FunctionRef function;
  std::uint64_t file;
  std::uint64_t name;  // with its class
  std::uint64_t body;
  std::uint64_t signature;
  std::optional<std::size_t> partner;
};

Entry entry_of(const FunctionRef& function, std::uint64_t file) {
  const syntax::Tree& tree = function.tree();
  const syntax::NodeId node = function.node_id();
  std::uint64_t signature = 0;
  for (const syntax::NodeId child : tree.children(node)) {
    if (tree[child].kind == syntax::Kind::Parameter)
      signature = hash_combine(signature, tree.fingerprint(child));
  }
  const std::uint64_t name = function.is_named()
                                 ? hash_combine(hash_text(function.owner()), tree.value_hash(node))
                                 : label_of(function);
  return {function, file, hash_combine(name, static_cast<std::uint64_t>(tree.language)),
          tree.fingerprint(node), signature};
}

void add_entries(const workspace::FilePtr& file, std::uint64_t number, bool named,
                 std::vector<Entry>& entries) {
  if (!file) return;
  for (const FunctionRef& function :
       named ? workspace::functions_in({file}) : unnamed_units_in(file))
    entries.push_back(entry_of(function, number));
}

// Pairs the unpaired functions whose keys are equal, in order; with `unique`, only if no other
// function has that key.
template <typename KeyOf>
void pair_by(std::vector<Entry>& before, std::vector<Entry>& after, bool unique, KeyOf key_of) {
  std::unordered_map<std::uint64_t, std::array<std::vector<std::size_t>, 2>> buckets;
  for (const int side : {0, 1}) {
    const std::vector<Entry>& entries = side == 0 ? before : after;
    for (std::size_t index = 0; index < entries.size(); ++index) {
      if (!entries[index].partner) buckets[key_of(entries[index])][side].push_back(index);
    }
  }
  for (const auto& [key, sides] : buckets) {
    if (unique && (sides[0].size() != 1 || sides[1].size() != 1)) continue;
    for (std::size_t at = 0; at < std::min(sides[0].size(), sides[1].size()); ++at) {
      before[sides[0][at]].partner = sides[1][at];
      after[sides[1][at]].partner = sides[0][at];
    }
  }
}

std::vector<std::uint64_t> tokens_of(const FunctionRef& function) {
  const syntax::Tree& tree = function.tree();
  std::vector<std::uint64_t> tokens;
  const syntax::NodeId root = function.node_id();
  for (syntax::NodeId id = root + (root + 1 < tree.end_of(root) ? 1 : 0); id < tree.end_of(root);
       ++id) {
    tokens.push_back(hash_combine(static_cast<std::uint64_t>(tree[id].kind), tree.value_hash(id)));
  }
  std::ranges::sort(tokens);
  return tokens;
}

void pair_by_likeness(std::vector<Entry>& before, std::vector<Entry>& after) {
  const auto unpaired = [](const std::vector<Entry>& entries) {
    std::vector<std::pair<std::size_t, std::vector<std::uint64_t>>> found;
    for (std::size_t index = 0; index < entries.size(); ++index) {
      if (!entries[index].partner) found.emplace_back(index, tokens_of(entries[index].function));
    }
    return found;
  };
  const auto earlier = unpaired(before);
  const auto later = unpaired(after);
  if (earlier.size() * later.size() > kMaxComparisons) return;
  std::vector<std::tuple<double, std::size_t, std::size_t>> ranked;
  for (const auto& [one, own_tokens] : earlier) {
    for (const auto& [other, other_tokens] : later) {
      const double alike =
          dice(own_tokens, other_tokens) + (before[one].name == after[other].name ? 0.2 : 0);
      const bool same_language =
          before[one].function.tree().language == after[other].function.tree().language;
      if (same_language && alike >= kLeastLikeness) ranked.emplace_back(-alike, one, other);
    }
  }
  std::ranges::sort(ranked);
  for (const auto& [score, one, other] : ranked) {
    if (before[one].partner || after[other].partner) continue;
    before[one].partner = other;
    after[other].partner = one;
  }
}

// With the number of each one's earlier file.
std::vector<std::pair<std::uint64_t, Lineage::Step>> follow_units(std::span<const Versions> files,
                                                                  bool named) {
  std::vector<Entry> before;
  std::vector<Entry> after;
  for (std::size_t number = 0; number < files.size(); ++number) {
    add_entries(files[number].before, number, named, before);
    add_entries(files[number].after, number, named, after);
  }
  const auto in_place = [](const Entry& entry) { return hash_combine(entry.file, entry.name); };
  pair_by(before, after, false, [&](const Entry& entry) {
    const FunctionRef& function = entry.function;
    return hash_combine(in_place(entry),
                        hash_text(function.tree().source.text(function.node().span)));
  });
  pair_by(before, after, false,
          [&](const Entry& entry) { return hash_combine(in_place(entry), entry.body); });
  pair_by(before, after, false,
          [&](const Entry& entry) { return hash_combine(entry.name, entry.body); });
  pair_by(before, after, false,
          [&](const Entry& entry) { return hash_combine(in_place(entry), entry.signature); });
  pair_by(before, after, true, in_place);
  pair_by(before, after, false, [](const Entry& entry) {
    return hash_combine(entry.body, static_cast<std::uint64_t>(entry.function.tree().language));
  });
  pair_by_likeness(before, after);

  std::vector<std::pair<std::uint64_t, Lineage::Step>> steps;
  for (const Entry& entry : before) {
    if (entry.partner)
      steps.push_back({entry.file, {entry.function, after[*entry.partner].function}});
  }
  return steps;
}

}  // namespace

Lineage::Lineage(std::span<const Versions> files, Follow follow) {
  auto steps = follow_units(files, true);
  if (follow == Follow::AllUnits)
    std::ranges::move(follow_units(files, false), std::back_inserter(steps));
  std::ranges::stable_sort(steps, {}, [](const auto& each) {
    return std::pair(each.first, each.second.before.node_id());
  });
  for (auto& [file, step] : steps) {
    by_before_[{step.before.file.get(), step.before.index}] = steps_.size();
    steps_.push_back(std::move(step));
  }
}

std::optional<FunctionRef> Lineage::after(const FunctionRef& before) const {
  const auto found = by_before_.find({before.file.get(), before.index});
  if (found == by_before_.end()) return std::nullopt;
  return steps_[found->second].after;
}

std::optional<FunctionRef> counterpart(const FunctionRef& function,
                                       const workspace::FilePtr& version) {
  if (version == function.file) return function;
  const auto follow = function.is_named() ? Lineage::Follow::Functions : Lineage::Follow::AllUnits;
  return Lineage(std::array{Versions{function.file, version}}, follow).after(function);
}

}  // namespace cognate::drift
