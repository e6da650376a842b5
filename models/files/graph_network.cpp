#include "models/files/graph_network.h"

#include "models/files/example_file.h"

namespace cognate::models {
namespace {

constexpr auto kEachArray = [](auto& examples, auto visit) {
  visit("tokens", examples.tokens);
  visit("edges", examples.edges);
  visit("node_counts", examples.node_counts);
  visit("edge_counts", examples.edge_counts);
  visit("labels", examples.labels);
  visit("weights", examples.weights);
};

}  // namespace

void GraphExamples::add(const GraphExample& example) {
  for (const Graph::Tokens& node : example.graph->nodes)
    tokens.insert(tokens.end(), node.begin(), node.end());
  for (const auto& [from, to, type] : example.graph->edges)
    edges.insert(edges.end(), {from, to, static_cast<std::int32_t>(type)});
  node_counts.push_back(static_cast<std::int32_t>(example.graph->nodes.size()));
  edge_counts.push_back(static_cast<std::int32_t>(example.graph->edges.size()));
  labels.push_back(static_cast<std::int32_t>(example.label));
  weights.push_back(static_cast<float>(example.weight));
}

GraphTrainingSet GraphExamples::training_set(std::vector<Graph>& graphs) const {
  GraphTrainingSet training_set{std::stoll(metadata.at("classes"))};
  graphs.assign(labels.size(), {});
  std::size_t token = 0;
  std::size_t edge = 0;
  for (std::size_t index = 0; index < graphs.size(); ++index) {
    Graph& graph = graphs[index];
    graph.nodes.resize(node_counts.at(index));
    for (Graph::Tokens& node : graph.nodes) {
      for (std::uint32_t& slot : node) slot = tokens.at(token++);
    }
    for (std::int32_t count = 0; count < edge_counts.at(index); ++count, edge += 3) {
      graph.edges.push_back(
          {edges.at(edge), edges.at(edge + 1), static_cast<EdgeType>(edges.at(edge + 2))});
    }
    training_set.examples.push_back({&graph, labels[index], weights.at(index)});
  }
  return training_set;
}

GraphExamples GraphExamples::read(const std::filesystem::path& path) {
  return examples_in<GraphExamples>(TensorFile::read(path, kContent), kEachArray);
}

void GraphExamples::write(const std::filesystem::path& path) const {
  write_examples(*this, path, kEachArray);
}

}  // namespace cognate::models
