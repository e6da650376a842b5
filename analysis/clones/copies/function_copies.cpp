#include "analysis/clones/copies/function_copies.h"

#include <algorithm>
#include <boost/unordered/unordered_flat_map.hpp>
#include <numeric>
#include <set>

#include "analysis/clones/copies/judge.h"
#include "analysis/clones/copies/rejections.h"
#include "analysis/parallel.h"
#include "support/hash.h"

namespace cognate::clones {
namespace {

constexpr std::size_t kNearest = 6;
// Lighter statements, such as `return x`, say nothing on their own.
constexpr std::uint32_t kTellingWeight = 4;

struct Edge {
  Proposal pair;
  Verdict verdict;
};

// Functions joined into groups, each led by its earliest.
class Grouping {
 public:
  explicit Grouping(const Search& search) : search_(search) {
    for (const Outline* outline : search.outlines) {
      for (const Passage& passage : searchable_functions(*outline, search.settings)) {
        functions_.emplace_back().passage = passage;
      }
    }
    for_each_index(functions_.size(), "Hashing", search.context,
                   [&](std::size_t at) { functions_[at] = Specimen(functions_[at].passage); });
    leaders_.resize(functions_.size());
    std::iota(leaders_.begin(), leaders_.end(), 0);
    variants_.resize(functions_.size(), 1);
    similarity_.resize(functions_.size(), 1);
  }

  // Returns one function for each distinct text, since a near miss may be near only one of them.
  std::vector<std::uint32_t> join_equals() {
    boost::unordered_flat_map<std::uint64_t, std::uint32_t> by_key;
    boost::unordered_flat_map<std::uint64_t, std::uint32_t> by_text;
    std::vector<std::uint32_t> distinct;
    for (std::uint32_t at = 0; at < functions_.size(); ++at) {
      const Specimen& function = functions_[at];
      const bool substantial = is_substantial(function, search_.settings);
      if (substantial) {
        leaders_[at] = by_key.try_emplace(copy_key(function, search_.settings), at).first->second;
      } else if (is_worth_a_verbatim_match(function, search_.settings)) {
        leaders_[at] = by_key.try_emplace(function.digest.worded, at).first->second;
      }
      if (by_text.try_emplace(function.digest.worded, at).second || !substantial)
        distinct.push_back(at);
    }
    return distinct;
  }

  // Returns whether any groups were joined.
  bool join_near_misses(const std::vector<std::uint32_t>& chosen) {
    std::vector<Edge> edges = compare(chosen);
    std::ranges::stable_sort(edges, {},
                             [](const Edge& edge) { return -edge.verdict.likeness.similarity; });
    bool joined = false;
    for (const Edge& edge : edges) joined |= edge.verdict.ruling == Ruling::Copies && join(edge);

    std::erase_if(edges, [&](const Edge& edge) {
      return edge.verdict.ruling != Ruling::Doubtful || together(edge.pair);
    });
    std::vector<Case> cases;
    cases.reserve(edges.size());
    for (const auto& [pair, verdict] : edges) {
      const Specimen& left = functions_[pair.left];
      const Specimen& right = functions_[pair.right];
      cases.push_back({left.passage, right.passage, verdict.likeness,
                       hash_combine(left.digest.exact, right.digest.exact)});
    }
    const std::vector<bool> accepted = judge(cases, search_.context);
    for (std::size_t at = 0; at < edges.size(); ++at) joined |= accepted[at] && join(edges[at]);
    return joined;
  }

  std::vector<std::uint32_t> leaders_of_groups() {
    std::set<std::uint32_t> found;
    for (std::uint32_t at = 0; at < functions_.size(); ++at) {
      if (leader_of(at) != at) found.insert(leader_of(at));
    }
    return {found.begin(), found.end()};
  }

  std::vector<Repeat> repeats() {
    std::vector<Repeat> by_leader(functions_.size());
    for (std::uint32_t at = 0; at < functions_.size(); ++at) {
      Repeat& repeat = by_leader[leader_of(at)];
      const Passage& passage = functions_[at].passage;
      if (!repeat.members.empty() && repeat.members.back().overlaps(passage)) continue;
      repeat.members.push_back(passage);
      repeat.similarity = similarity_[leader_of(at)];
    }
    std::erase_if(by_leader, [&](const Repeat& repeat) {
      return repeat.members.size() < 2 || !search_.wants(repeat.members.front());
    });
    return by_leader;
  }

 private:
  std::uint32_t leader_of(std::uint32_t at) {
    while (leaders_[at] != at) at = leaders_[at] = leaders_[leaders_[at]];
    return at;
  }

  bool together(Proposal pair) { return leader_of(pair.left) == leader_of(pair.right); }

  std::vector<Edge> compare(const std::vector<std::uint32_t>& chosen) {
    std::vector<const Specimen*> specimens;
    std::size_t queries = 0;
    for (const std::uint32_t at : chosen) {
      specimens.push_back(&functions_[at]);
      queries += search_.wants(functions_[at].passage) ? 1 : 0;
    }
    std::vector<Edge> edges;
    for (const auto [left, right] : propose_pairs(specimens, queries, search_.context)) {
      const Proposal pair{chosen[left], chosen[right]};
      if (!together(pair)) edges.push_back({pair});
    }
    Rejections* rejections = search_.rejections;
    const auto key_of = [&](Proposal pair) {
      return Rejections::key_of(functions_[pair.left].passage, functions_[pair.right].passage);
    };
    for_each_index(edges.size(), "Comparing", search_.context, [&](std::size_t at) {
      auto& [pair, verdict] = edges[at];
      if (rejections == nullptr || !rejections->had(key_of(pair)))
        verdict = rule_on(functions_[pair.left], functions_[pair.right], search_.settings);
    });
    for (const auto& [pair, verdict] : edges) {
      if (rejections != nullptr && verdict.ruling == Ruling::Different)
        rejections->add(key_of(pair));
    }
    std::erase_if(edges, [](const Edge& edge) { return edge.verdict.ruling == Ruling::Different; });
    return edges;
  }

  bool join(const Edge& edge) {
    if (together(edge.pair)) return false;
    const std::uint32_t first = std::min(leader_of(edge.pair.left), leader_of(edge.pair.right));
    const std::uint32_t second = std::max(leader_of(edge.pair.left), leader_of(edge.pair.right));
    // A chain of steps must not tie together functions that are not alike. The closer a lone
    // function is to one member, the less it need be like the leader.
    const double similarity = edge.verdict.likeness.similarity;
    const double least = search_.settings.min_similarity;
    const bool is_lone = std::min(variants_[first], variants_[second]) == 1;
    const double bar = is_lone ? least - (1.2 * (similarity - least)) : least;
    if (variants_[first] + variants_[second] > 2 &&
        likeness_of(functions_[first].passage, functions_[second].passage).similarity < bar) {
      return false;
    }
    leaders_[second] = first;
    variants_[first] += variants_[second];
    similarity_[first] = std::min({similarity_[first], similarity_[second], similarity});
    return true;
  }

  const Search& search_;
  std::vector<Specimen> functions_;
  std::vector<std::uint32_t> leaders_;
  // For a leader: how many sets of equals its group has, and the weakest link between them.
  std::vector<std::uint32_t> variants_;
  std::vector<double> similarity_;
};

}  // namespace

std::vector<Passage> searchable_functions(const Outline& outline,
                                          const workspace::CopySettings& settings) {
  std::vector<Passage> functions;
  for (std::uint32_t index = 0; index < outline.tree().functions.size(); ++index) {
    const Passage passage = Passage::of_function(outline, index);
    if (passage.size() >= settings.min_statements &&
        passage.weight() * 5 >= settings.min_nodes * 3) {
      functions.push_back(passage);
    }
  }
  return functions;
}

std::vector<Feature> features_of(const Passage& function) {
  std::vector<Feature> features;
  const auto add = [&](std::uint64_t value, std::uint32_t weight) {
    features.push_back(
        {static_cast<std::uint32_t>(hash_combine(function.outline->family(), value)), weight});
  };
  const Statement* previous = nullptr;
  for (const Statement& statement : function.statements()) {
    if (statement.text != statement.gist) add(statement.text, statement.weight);
    if (statement.weight >= kTellingWeight) add(statement.gist, statement.weight);
    if (statement.weight >= 2 * kTellingWeight) add(statement.shape, statement.weight);
    if (previous != nullptr) {
      add(hash_combine(previous->shape, statement.shape),
          (previous->weight + statement.weight) / 2);
    }
    previous = &statement;
  }
  std::ranges::sort(features, {},
                    [](Feature feature) { return std::pair(feature.hash, feature.weight); });
  features.erase(std::ranges::unique(features, {}, &Feature::hash).begin(), features.end());
  return features;
}

std::vector<Proposal> propose_pairs(const std::vector<const Specimen*>& specimens,
                                    std::size_t queries, const Context& context) {
  std::vector<std::vector<Feature>> all_features(specimens.size());
  for_each_index(specimens.size(), "Hashing", context,
                 [&](std::size_t at) { all_features[at] = features_of(specimens[at]->passage); });
  const FeatureIndex index(all_features);

  std::vector<Proposal> pairs(queries * kNearest);
  for_each_index(queries, "Searching", context, [&](std::size_t query) {
    const auto self = static_cast<std::uint32_t>(query);
    const std::vector<Feature>& features = all_features[self];
    const std::uint32_t weight = specimens[self]->weight;
    float whole = 0;
    for (const Feature feature : features) whole += static_cast<float>(feature.weight);
    std::size_t kept = 0;
    for (const auto [other, score] : index.search(features, 3 * kNearest)) {
      const auto [lighter, heavier] = std::minmax(weight, specimens[other]->weight);
      if (other == self || heavier > 3 * lighter) continue;
      if (kept == kNearest || score < whole * 0.03F) break;
      pairs[(query * kNearest) + kept++] = {std::min(self, other), std::max(self, other)};
    }
  });
  std::erase(pairs, Proposal{});
  std::ranges::sort(pairs);
  pairs.erase(std::ranges::unique(pairs).begin(), pairs.end());
  return pairs;
}

std::vector<Repeat> repeated_functions(const Search& search) {
  Grouping grouping(search);
  grouping.join_near_misses(grouping.join_equals());
  // A function meets only its nearest few, so a large family takes more rounds to gather.
  for (int round = 0; round < 3; ++round) {
    if (!grouping.join_near_misses(grouping.leaders_of_groups())) break;
  }
  return grouping.repeats();
}

}  // namespace cognate::clones
