#include "training/algorithms/experiment.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <unordered_set>
#include <utility>

#include "analysis/algorithms/program_graph.h"
#include "analysis/syntax/traits.h"
#include "analysis/workspace/loader.h"
#include "models/files/library.h"
#include "models/files/usual_plans.h"
#include "support/error.h"
#include "support/hash.h"

namespace cognate::training {
namespace {

namespace fs = std::filesystem;
using models::Contender;
using models::EdgeType;

// The C and C++ files of each problem, most first.
std::vector<workspace::Listing> list_problems(const Corpus& corpus) {
  std::map<fs::path, workspace::Listing> by_folder;
  for (const Source* source : corpus.sources(Role::Benchmark, Use::Contests)) {
    for (const fs::path& path : fs::recursive_directory_iterator(corpus.folder_of(*source))) {
      const auto dialect = syntax::dialect_of(path);
      if (!dialect || !traits_of(dialect->language).hooks.clang) continue;
      by_folder[path.parent_path()].entries.push_back({path, *dialect, {.generated = false}});
    }
  }
  std::vector<workspace::Listing> problems;
  for (auto& [folder, listing] : by_folder) {
    std::ranges::sort(listing.entries, {}, &workspace::Entry::path);
    problems.push_back(std::move(listing));
  }
  std::ranges::stable_sort(problems, std::greater(),
                           [](const workspace::Listing& one) { return one.entries.size(); });
  return problems;
}

// From `main`, which leaves out the unused functions of an author's template.
models::Graph graph_of(const syntax::Tree& tree) {
  const algorithms::GraphBuilder builder(tree);
  for (std::uint32_t index = 0; index < tree.functions.size(); ++index) {
    if (tree.value(tree.functions[index].node) == "main") return builder.build(index).graph;
  }
  return builder.build_file().graph;
}

models::Graph without(models::Graph graph, std::optional<EdgeType> removed) {
  if (removed == EdgeType::Operand) {
    // An operand is still its operator's child.
    for (models::Graph::Edge& edge : graph.edges) {
      if (edge.type == EdgeType::Operand) edge.type = EdgeType::Syntax;
    }
  }
  std::erase_if(graph.edges, [&](const models::Graph::Edge& edge) { return edge.type == removed; });
  return graph;
}

}  // namespace

std::vector<Entrant> entrants() {
  const double encoder_rate = models::kEncoderPlan.learning_rate;
  return {{"graph network"},
          {"as published", Contender::Published},
          {"without attention", Contender::WithoutAttention},
          {"tree convolution", Contender::TreeConvolution, encoder_rate},
          {"TF-IDF", Contender::TfIdf, encoder_rate},
          {.name = "no syntax edges", .removed = EdgeType::Syntax},
          {.name = "no call edges", .removed = EdgeType::Call},
          {.name = "no next-use edges", .removed = EdgeType::NextUse},
          {.name = "no computed-from edges", .removed = EdgeType::ComputedFrom},
          {.name = "no argument edges", .removed = EdgeType::Argument},
          {.name = "no return edges", .removed = EdgeType::Return},
          {.name = "no operand edges", .removed = EdgeType::Operand}};
}

Experiment::Experiment(const Corpus& corpus, std::size_t problems, bool tune,
                       const Context& context) {
  std::unordered_set<std::uint64_t> seen;
  std::size_t taken = 0;
  for (workspace::Listing& listing : list_problems(corpus)) {
    std::map<std::uint64_t, models::Graph> shuffled;
    for (const workspace::FilePtr& file : workspace::load(std::move(listing), context).files) {
      models::Graph graph = graph_of(file->tree);
      if (graph.edges.empty() || !seen.insert(file->tree.fingerprint(0)).second) continue;
      shuffled[hash_text(file->tree.source.text())] = std::move(graph);
    }
    if (shuffled.size() < kRounds) continue;
    for (auto& [hash, graph] : shuffled) {
      programs_.push_back({std::move(graph), static_cast<std::int64_t>(taken),
                           static_cast<int>(programs_.size() % kRounds)});
    }
    if (++taken < problems) continue;
    if (!std::exchange(tune, false)) return;
    programs_.clear();
    taken = 0;
  }
  throw Error(fmt::format("the corpus has {} contest problems with {} C or C++ solutions, not {}",
                          taken, kRounds, problems));
}

Experiment::Score Experiment::run(const Entrant& entrant, int round,
                                  const models::TrainingPlan& plan) const {
  std::vector<models::Graph> graphs;
  graphs.reserve(programs_.size());
  models::GraphTrainingSet training_set{programs_.back().problem + 1};
  std::vector<models::GraphExample> tests;
  for (const Program& program : programs_) {
    graphs.push_back(without(program.graph, entrant.removed));
    const int part = (program.part + round) % kRounds;
    auto& examples = part > 1 ? training_set.examples : part == 1 ? training_set.watched : tests;
    examples.push_back({&graphs.back(), program.problem});
  }
  return {models::load_api<models::GraphRivalsApi>().trial(entrant.contender, training_set, tests,
                                                           plan),
          tests.size()};
}

}  // namespace cognate::training
