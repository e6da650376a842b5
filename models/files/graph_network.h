// A gated graph attention network (GGANN) that sorts program graphs into classes.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <memory>
#include <span>
#include <vector>

#include "models/files/tensor_file.h"
#include "models/files/training_plan.h"

namespace cognate::models {

enum class EdgeType : std::uint8_t {
  Syntax,        // parent to child
  Call,          // call to the function called
  NextUse,       // a variable's use to its next
  ComputedFrom,  // a variable to the one assigned from it
  Argument,      // argument to parameter
  Return,        // returned value to call
  Operand,       // operator to operand
};
inline constexpr std::int32_t kEdgeTypes = 7;

struct Graph {
  // Tokens are hashes, and 0 is none. Those from `kFirstWord` on are words that an author chose.
  using Tokens = std::array<std::uint32_t, 8>;
  static constexpr std::size_t kFirstWord = 6;

  struct Edge {
    std::int32_t from;
    std::int32_t to;
    EdgeType type;
  };

  std::vector<Tokens> nodes;
  std::vector<Edge> edges;
};

struct GraphExample {
  const Graph* graph;
  std::int64_t label;
  double weight = 1;  // how often it is drawn, relatively
};

struct GraphTrainingSet {
  std::int64_t classes = 0;
  std::vector<GraphExample> examples;
  // If there are any, training stops once their loss stops falling, and keeps the best weights.
  std::vector<GraphExample> watched;
  // The paper's network: four rounds and a gated sum, with no shortcut from a node's tokens and no
  // max-pooling.
  bool published = false;
};

// A training set as a file, for a trainer that cannot parse code.
struct GraphExamples {
  static constexpr const char* kContent = "algorithm-examples";

  Metadata metadata;                  // with "classes", and copied into the weights
  std::vector<std::uint32_t> tokens;  // those of each node
  std::vector<std::int32_t> edges;    // from, to and type of each
  // By example.
  std::vector<std::int32_t> node_counts, edge_counts, labels;
  std::vector<float> weights;

  void add(const GraphExample& example);
  // Its examples point into `graphs`, which this fills.
  GraphTrainingSet training_set(std::vector<Graph>& graphs) const;

  static GraphExamples read(const std::filesystem::path& path);
  void write(const std::filesystem::path& path) const;
};

struct GraphVerdict {
  std::vector<float> probabilities;  // by class
  std::vector<float> support;        // by class, then node: what it adds to the class's score
};

class GraphNetwork {
 public:
  virtual ~GraphNetwork() = default;
  // Runs on the calling thread alone, and many threads may call it.
  virtual std::vector<GraphVerdict> judge(std::span<const Graph> graphs) const = 0;
};

struct GraphNetworkApi {
  static constexpr const char* kSymbol = "cognate_graph_network";
  static constexpr const char* kContent = "algorithms";

  std::unique_ptr<GraphNetwork> (*load)(const TensorFile& weights, std::int64_t classes,
                                        Device device);
  TensorFile (*train)(const GraphTrainingSet& training_set, const TrainingPlan& plan);
};

}  // namespace cognate::models
