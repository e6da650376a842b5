#include "analysis/drift/lineage.h"

#include <algorithm>
#include <array>
#include <unordered_map>

#include "analysis/drift/multiset.h"
#include "analysis/hash.h"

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

void add_entries(const workspace::FilePtr& file, std::uint64_t number,
                 std::vector<Entry>& entries) {
  if (!file) return;
  const syntax::Tree& tree = file->tree;
  for (const FunctionRef& function : workspace::functions_in({file})) {
    const syntax::NodeId node = function.function().node;
    std::uint64_t signature = 0;
    for (const syntax::NodeId child : tree.children(node)) {
      if (tree[child].kind == syntax::Kind::Parameter)
        signature = hash_combine(signature, tree.fingerprint(child));
    }
    const std::uint64_t name =
        hash_combine(hash_combine(hash_text(function.owner()), tree.value_hash(node)),
                     static_cast<std::uint64_t>(tree.language));
    entries.push_back({function, number, name, tree.fingerprint(node), signature});
  }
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
  for (syntax::NodeId id = function.function().node + 1; id < tree.end_of(function.function().node);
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

}  // namespace

Lineage::Lineage(std::span<const Versions> files) {
  std::vector<Entry> before;
  std::vector<Entry> after;
  for (std::size_t number = 0; number < files.size(); ++number) {
    add_entries(files[number].before, number, before);
    add_entries(files[number].after, number, after);
  }
  const auto in_place = [](const Entry& entry) { return hash_combine(entry.file, entry.name); };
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

  for (const Entry& entry : before) {
    if (!entry.partner) continue;
    by_before_[{entry.function.file.get(), entry.function.index}] = steps_.size();
    steps_.push_back({entry.function, after[*entry.partner].function});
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
  return Lineage(std::array{Versions{function.file, version}}).after(function);
}

}  // namespace cognate::drift
