#include "analysis/algorithms/file_labels.h"

#include "analysis/weights.h"
#include "analysis/workspace/cache.h"
#include "analysis/workspace/packing.h"
#include "support/hash.h"

namespace cognate::algorithms {
namespace {

using syntax::Kind;

constexpr std::string_view kCacheKind = "algorithm";
// A file's first diagnostics wait for its labels.
constexpr std::size_t kMostJudged = 500;

// A nested function counts, since it is often there to recur.
bool repeats_itself(const syntax::Tree& tree, syntax::NodeId function) {
  for (syntax::NodeId id = function + 1; id < tree.end_of(function); ++id) {
    const Kind kind = tree[id].kind;
    if (kind == Kind::Loop || kind == Kind::ForEach || syntax::is_callable(kind)) return true;
    if (kind == Kind::Call && tree[id].symbol == tree[function].symbol) return true;
  }
  return false;
}

std::uint64_t key_of(const models::Graph& graph) {
  static const std::uint64_t weights =
      hash_text(built_in_weights(models::GraphNetworkApi::kContent).setting("checksum"));
  std::uint64_t key = hash_combine(weights, hash_text(workspace::pack(graph.nodes)));
  for (const auto& [from, to, type] : graph.edges) {
    key = hash_combine(
        key, (((from * kMaxGraphNodes) + to) * models::kEdgeTypes) + static_cast<int>(type));
  }
  return key;
}

std::optional<Label> label_of(const syntax::Tree& tree, const ProgramGraph& program,
                              const Clues& clues, std::uint64_t key, workspace::Cache* cache,
                              models::Device device) {
  std::string name;
  std::vector<float> probability;  // empty without a label
  if (const auto bytes = cache != nullptr ? cache->get(kCacheKind, key) : std::nullopt) {
    workspace::unpack(*bytes, name, probability);
  } else {
    const std::vector<Label> labels =
        Classifier::built_in(device).classify(tree, program, clues).labels;
    if (!labels.empty()) {
      name = labels.front().name;
      probability = {labels.front().probability};
    }
    if (cache != nullptr) cache->put(kCacheKind, key, workspace::pack(name, probability));
  }
  if (probability.empty()) return std::nullopt;
  return Label{name, probability.front()};
}

}  // namespace

FileLabels label_file(const workspace::File& file, const FileLabels& previous,
                      const Context& context) {
  const syntax::Tree& tree = file.tree;
  FileLabels labels;
  const GraphBuilder builder(tree);
  // What is typed along the way is not worth keeping.
  workspace::Cache* cache = previous.by_graph.empty() ? context.cache : nullptr;
  for (std::uint32_t index = 0, judged = 0; index < tree.functions.size() && judged < kMostJudged;
       ++index) {
    if (context.stop.stop_requested()) throw Cancelled();
    if (!repeats_itself(tree, tree.functions[index].node)) continue;
    const ProgramGraph program = builder.build(index);
    if (!may_be_algorithm(program)) continue;
    ++judged;
    const Clues clues = clues_for(tree, program, file.path);
    const std::uint64_t key = hash_combine(hash_combine(key_of(program.graph), clues.hash()),
                                           static_cast<std::uint64_t>(context.device));
    const auto known = previous.by_graph.find(key);
    const std::optional<Label>& label = labels.by_graph[key] =
        known != previous.by_graph.end()
            ? known->second
            : label_of(tree, program, clues, key, cache, context.device);
    if (label) labels.by_function.emplace(index, *label);
  }
  return labels;
}

}  // namespace cognate::algorithms
