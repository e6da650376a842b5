#include "analysis/algorithms/classifier.h"

#include <algorithm>
#include <functional>

#include "analysis/algorithms/techniques.h"
#include "analysis/weights.h"
#include "models/files/library.h"

namespace cognate::algorithms {
namespace {

using models::GraphNetworkApi;

constexpr std::size_t kLeastNodes = 14;
constexpr std::size_t kMaxLabels = 3;
constexpr float kLeastRunnerUp = 0.1F;
constexpr std::size_t kMaxLines = 4;

std::vector<std::uint32_t> telling_lines(const syntax::Tree& tree, const ProgramGraph& program,
                                         std::span<const float> support) {
  std::map<std::uint32_t, float> by_line;
  for (std::size_t node = 0; node < support.size(); ++node) {
    const syntax::Node& source_node = tree[program.tree_nodes[node]];
    // These start on lines that show nothing of what they hold.
    if (source_node.kind == syntax::Kind::Block || source_node.kind == syntax::Kind::Unit) continue;
    by_line[tree.source.line_of(source_node.span.begin)] += support[node];
  }
  std::vector<std::uint32_t> lines;
  for (const auto& [line, weight] : by_line) {
    if (weight > 0) lines.push_back(line);
  }
  std::ranges::stable_sort(lines, std::greater(),
                           [&](std::uint32_t line) { return by_line[line]; });
  lines.resize(std::min(lines.size(), kMaxLines));
  std::ranges::sort(lines);
  return lines;
}

}  // namespace

Classes Classes::read(const models::TensorFile& weights) {
  Classes classes{
      .threshold_percent = static_cast<int>(weights.integer("threshold_percent", 0, 100)),
      .whole_files = weights.integer("whole_files", 0, 1) == 1};
  const std::int64_t count = weights.integer("classes", 2, 100'000);
  for (std::int64_t index = 0; index < count; ++index) {
    classes.names.push_back(weights.setting("class." + std::to_string(index)));
  }
  return classes;
}

void Classes::write(models::Metadata& metadata) const {
  metadata["tree_version"] = std::to_string(syntax::kTreeVersion);
  metadata["threshold_percent"] = std::to_string(threshold_percent);
  metadata["whole_files"] = whole_files ? "1" : "0";
  metadata["classes"] = std::to_string(names.size());
  for (std::size_t index = 0; index < names.size(); ++index) {
    metadata["class." + std::to_string(index)] = names[index];
  }
}

bool may_be_algorithm(const ProgramGraph& program) {
  return program.repeats && program.tree_nodes.size() >= kLeastNodes;
}

Classifier::Classifier(const models::TensorFile& weights, models::Device device)
    : classes_(Classes::read(weights)),
      has_built_in_classes_(classes_.names == technique_names()),
      network_(
          models::load_api<GraphNetworkApi>().load(weights, std::ssize(classes_.names), device)) {}

Classifier::Classifier(const std::filesystem::path& weights, models::Device device)
    : Classifier(read_weights(weights, GraphNetworkApi::kContent), device) {}

const Classifier& Classifier::built_in(models::Device device) {
  // Never destroyed, as libtorch may be gone by then.
  static const Classifier& classifier =
      *new Classifier(built_in_weights(GraphNetworkApi::kContent), device);
  return classifier;
}

std::vector<models::GraphVerdict> Classifier::judge(std::span<const ProgramGraph> programs) const {
  models::GraphVerdict ordinary{std::vector<float>(classes_.names.size())};
  ordinary.probabilities.front() = 1;
  std::vector<models::GraphVerdict> verdicts(programs.size(), ordinary);
  std::vector<std::size_t> asked;
  std::vector<models::Graph> graphs;
  for (std::size_t index = 0; index < programs.size(); ++index) {
    const ProgramGraph& program = programs[index];
    if (program.graph.edges.empty() || (classes_.has_ordinary() && !may_be_algorithm(program)))
      continue;
    asked.push_back(index);
    graphs.push_back(program.graph);
  }
  std::vector<models::GraphVerdict> answers = network_->judge(graphs);
  for (std::size_t at = 0; at < asked.size(); ++at) verdicts[asked[at]] = std::move(answers[at]);
  return verdicts;
}

std::vector<float> Classifier::probabilities(const models::GraphVerdict& verdict,
                                             const Clues& clues) const {
  return has_built_in_classes_ ? weighed(verdict, clues) : verdict.probabilities;
}

Classification Classifier::interpret(const models::GraphVerdict& verdict, const syntax::Tree& tree,
                                     const ProgramGraph& program, const Clues& clues) const {
  if (verdict.support.empty()) return {};
  const std::vector<float> odds = probabilities(verdict, clues);
  const std::size_t first = std::ranges::max_element(odds) - odds.begin();
  const Label best{classes_.names[first], odds[first]};
  if (best.name.empty() || 100 * best.probability < classes_.threshold_percent) return {};
  const std::size_t nodes = program.tree_nodes.size();
  const auto support = std::span(verdict.support).subspan(first * nodes, nodes);
  std::vector<Label> labels;
  labels.reserve(odds.size());
  for (std::size_t index = 0; index < odds.size(); ++index)
    labels.push_back({classes_.names[index], odds[index]});
  std::ranges::stable_sort(labels, std::greater(), &Label::probability);
  std::erase_if(labels, [&](const Label& label) {
    return label.name.empty() || label.probability < std::min(kLeastRunnerUp, best.probability);
  });
  labels.resize(std::min(labels.size(), kMaxLabels));
  return {std::move(labels), telling_lines(tree, program, support)};
}

}  // namespace cognate::algorithms
