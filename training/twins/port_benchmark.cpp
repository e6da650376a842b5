#include "training/twins/port_benchmark.h"

#include <fmt/format.h>

#include "analysis/twins/matching/matching.h"
#include "analysis/twins/matching/term_overlap.h"
#include "support/hash.h"
#include "training/twins/labels.h"

namespace cognate::training {
namespace {

using clones::CandidateIndex;

constexpr float kLeastBaselineScore = 0.3F;
constexpr CandidateIndex::Id kUnpaired = UINT32_MAX;

bool is_drawn(std::uint64_t hash, double share) {
  return static_cast<double>(hash % 1000) < 1000 * share;
}

std::uint64_t file_hash(const workspace::FunctionRef& function) {
  return hash_text(function.file->path.filename().native());
}

// The functions of a port that the matcher gets to see.
struct Side {
  Side(const Port& port, const BenchmarkOptions& options, double renamed)
      : functions(port.functions()) {
    for (const workspace::FunctionRef& function : functions) {
      const std::uint64_t hash = hash_combine(file_hash(function), function.index);
      const bool is_removed = is_drawn(hash, options.removed);
      positions.push_back(is_removed ? kUnpaired
                                     : static_cast<CandidateIndex::Id>(profiles.size()));
      if (is_removed) continue;
      clones::Identity identity = clones::Identity::of(function);
      identity.with_comments = !options.hide_comments;
      if (options.hide_names || (is_drawn(file_hash(function), renamed) && !identity.constructor)) {
        identity.name = fmt::format("f{}", hash);
        identity.constructor = false;
      }
      profiles.push_back(clones::profile_of(function, identity));
    }
  }

  Functions functions;
  std::vector<CandidateIndex::Id> positions;  // of each function among the profiles
  std::vector<clones::Profile> profiles;
};

// Two ports, matched both ways.
struct Comparison {
  Comparison(const Port& left_port, const Port& right_port, const clones::TwinModels& models,
             const BenchmarkOptions& options, const Context& context)
      : left(left_port, options, 0),
        right(right_port, options, options.renamed),
        candidate_index({clones::addresses_of(left.profiles), clones::addresses_of(right.profiles)},
                        models.frequencies(), context) {
    clones::Embeddings embeddings;
    const double least = options.least_score > 0 ? options.least_score : clones::kLeastPairScore;
    by_matcher = partners(
        clones::match(candidate_index, models, {.least_score = least}, embeddings, context));

    std::vector<clones::Link> links;
    for (const clones::Proposal& proposal : clones::propose(candidate_index, {}, context)) {
      for (const auto& [one, other] : proposal) {
        links.push_back(
            {one, other,
             clones::Overlap(candidate_index, one, other).lexical() - kLeastBaselineScore});
      }
    }
    by_baseline = partners(clones::one_to_one(std::move(links), 0.5));
  }

  std::vector<CandidateIndex::Id> partners(const std::vector<clones::Link>& links) const {
    std::vector<CandidateIndex::Id> partner(candidate_index.size(), kUnpaired);
    for (const clones::Link& link : links) {
      partner[link.left] = link.right;
      partner[link.right] = link.left;
    }
    return partner;
  }

  std::uint32_t nodes(CandidateIndex::Id id) const {
    return candidate_index.profile(id).function.node().size;
  }

  std::string describe(CandidateIndex::Id id) const {
    if (id == kUnpaired) return "nothing";
    const workspace::FunctionRef& function = candidate_index.profile(id).function;
    return fmt::format("{}:{} {}.{}", function.file->path.filename().string(),
                       function.place().start_line, function.owner(), function.name());
  }

  Side left;
  Side right;
  CandidateIndex candidate_index;
  std::vector<CandidateIndex::Id> by_matcher;
  std::vector<CandidateIndex::Id> by_baseline;
};

void count(const std::vector<CandidateIndex::Id>& partner, CandidateIndex::Id left,
           CandidateIndex::Id right, Tally& tally) {
  if (partner[left] == right) {
    ++tally.right;
  } else if (partner[left] != kUnpaired || partner[right] != kUnpaired) {
    ++tally.wrong;
  }
}

}  // namespace

BenchmarkResult score_family(const Family& family, const clones::TwinModels& models,
                             const BenchmarkOptions& options, const Context& context) {
  BenchmarkResult result{family.name};
  for (std::size_t second = 1; second < family.ports.size(); ++second) {
    for (std::size_t first = 0; first < second; ++first) {
      const auto is_in_pair = [&](const std::string& name) {
        return name == family.ports[first].name || name == family.ports[second].name;
      };
      if (!options.with_ports.empty() && std::ranges::none_of(options.with_ports, is_in_pair))
        continue;
      const Comparison ports(family.ports[first], family.ports[second], models, options, context);
      for (const Label& label : label_twins(ports.left.functions, ports.right.functions)) {
        if (std::min(ports.left.functions[label.left].node().size,
                     ports.right.functions[label.right].node().size) < options.least_nodes)
          continue;
        if (options.renamed > 0 &&
            !is_drawn(file_hash(ports.right.functions[label.right]), options.renamed))
          continue;
        const CandidateIndex::Id left = ports.left.positions[label.left];
        CandidateIndex::Id right = ports.right.positions[label.right];
        if (right != kUnpaired) right += ports.candidate_index.side_start(1);
        if (left == kUnpaired || right == kUnpaired) {
          if (left == right) continue;
          ++result.orphans;
          if (ports.by_matcher[std::min(left, right)] != kUnpaired) ++result.orphans_paired;
          continue;
        }
        ++result.total;
        count(ports.by_matcher, left, right, result.matcher);
        count(ports.by_baseline, left, right, result.baseline);
        if (options.on_mistake && ports.by_matcher[left] != right) {
          options.on_mistake(fmt::format(
              "{} got {}; {} got {}", ports.describe(left), ports.describe(ports.by_matcher[left]),
              ports.describe(right), ports.describe(ports.by_matcher[right])));
        }
      }
    }
  }
  return result;
}

BenchmarkResult score_unrelated(const Family& left, const Family& right,
                                const clones::TwinModels& models, const BenchmarkOptions& options,
                                const Context& context) {
  const Comparison ports(left.ports.front(), right.ports.front(), models, options, context);
  BenchmarkResult result{left.name + ", " + right.name};
  for (CandidateIndex::Id id = 0; id < ports.candidate_index.size(); ++id) {
    if (ports.nodes(id) < options.least_nodes) continue;
    ++result.total;
    if (ports.by_baseline[id] != kUnpaired) ++result.baseline.wrong;
    if (ports.by_matcher[id] == kUnpaired) continue;
    ++result.matcher.wrong;
    if (options.on_mistake && id < ports.by_matcher[id]) {
      options.on_mistake(
          fmt::format("{} got {}", ports.describe(id), ports.describe(ports.by_matcher[id])));
    }
  }
  return result;
}

}  // namespace cognate::training
