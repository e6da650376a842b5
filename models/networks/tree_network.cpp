#include "models/networks/tree_network.h"

#include "models/networks/pooling.h"
#include "models/networks/tensors.h"

namespace cognate::models {
namespace {

constexpr std::int32_t kSharedRows = 1024;

// A convolution's window: the node, then its children weighted toward the left and the right.
constexpr std::int32_t kTop = 0;
constexpr std::int32_t kLeft = 1;
constexpr std::int32_t kRight = 2;
constexpr std::int32_t kWindow = 3;

std::vector<SparseMatrix::Entry> mean_entries(const Forest& trees) {
  std::vector<SparseMatrix::Entry> entries;
  entries.reserve(trees.to_parent.size());
  for (std::size_t tree = 0; tree < trees.size(); ++tree) {
    const float share = 1.0F / static_cast<float>(trees.starts[tree + 1] - trees.starts[tree]);
    for (std::uint32_t node = trees.starts[tree]; node < trees.starts[tree + 1]; ++node) {
      entries.push_back({static_cast<std::int32_t>(tree), static_cast<std::int32_t>(node), share});
    }
  }
  return entries;
}

}  // namespace

TreeNetwork::TreeNetwork(const TreeEncoderSettings& settings, std::vector<std::uint32_t> vocabulary)
    : settings_(settings), vocabulary_(std::move(vocabulary)) {
  std::int32_t row = kSharedRows;
  for (const std::uint32_t token : vocabulary_) rows_[token] = row++;
  tokens_ = register_parameter("tokens", torch::empty({row, settings.width}));
  for (int layer = 0; layer < settings.layers; ++layer) {
    convolutions_.push_back(
        register_module("convolution" + std::to_string(layer),
                        torch::nn::Linear(kWindow * settings.width, settings.width)));
  }
  output_ = register_module("output", torch::nn::Linear(2 * settings.width, settings.output_width));
}

std::unique_ptr<TreeNetwork> TreeNetwork::read(const TensorFile& weights) {
  const auto integer = [&](std::string_view key, int least, int most) {
    return static_cast<int>(weights.integer(key, least, most));
  };
  const TreeEncoderSettings settings{
      .width = integer("width", 1, 1024),
      .layers = integer("layers", 1, 8),
      .output_width = integer("output_width", 1, 1024),
      .variable_links = integer("variable_links", 0, 1) == 1,
      .mean_pooling = integer("mean_pooling", 0, 1) == 1,
      .shared_tokens = integer("shared_tokens", 0, 1) == 1,
      .hidden_words = integer("hidden_words_percent", 0, 100) / 100.0};
  auto network = std::make_unique<TreeNetwork>(settings, weights.get<std::uint32_t>("vocabulary"));
  fill_module(weights, "", *network);
  network->eval();
  return network;
}

TensorFile TreeNetwork::to_file() const {
  TensorFile file(TreeEncoderApi::kContent);
  file.put("vocabulary", vocabulary_);
  put_module(file, "", *this, torch::kHalf);
  const auto note = [&](const char* key, auto value) {
    file.metadata[key] = std::to_string(value);
  };
  note("width", settings_.width);
  note("layers", settings_.layers);
  note("output_width", settings_.output_width);
  note("variable_links", settings_.variable_links);
  note("mean_pooling", settings_.mean_pooling);
  note("shared_tokens", settings_.shared_tokens);
  note("contrastive", settings_.contrastive);
  note("hidden_words_percent", std::lround(settings_.hidden_words * 100));
  note("temperature", settings_.temperature);
  note("dropout", settings_.dropout);
  note("groups_per_batch", settings_.groups_per_batch);
  note("trees_per_group", settings_.trees_per_group);
  note("held_out_fold", settings_.held_out_fold);
  return file;
}

std::uint32_t TreeNetwork::seen_token(const TreeEncoderSettings& settings, std::uint32_t token,
                                      std::size_t slot, std::uint32_t language) {
  if (slot >= Forest::kFirstWord) return settings.hidden_words < 1 ? token : 0;
  return settings.shared_tokens || token == 0 ? token : token + (0x9E3779B9U * (language + 1));
}

std::vector<SparseMatrix::Entry> TreeNetwork::token_entries(
    const Forest& trees, const std::vector<std::uint32_t>& languages) const {
  std::vector<SparseMatrix::Entry> entries;
  entries.reserve(trees.tokens.size() / 2);
  for (std::size_t tree = 0; tree < trees.size(); ++tree) {
    const std::uint32_t language = languages.empty() ? 0 : languages[tree];
    for (std::uint32_t node = trees.starts[tree]; node < trees.starts[tree + 1]; ++node) {
      for (std::size_t slot = 0; slot < Forest::kTokensPerNode; ++slot) {
        const std::uint32_t token = seen_token(
            settings_, trees.tokens[(node * Forest::kTokensPerNode) + slot], slot, language);
        if (token == 0) continue;
        const auto known = rows_.find(token);
        const auto row = known != rows_.end()
                             ? known->second
                             : static_cast<std::int32_t>((token >> 8U) % kSharedRows);
        entries.push_back({static_cast<std::int32_t>(node), row, 1.0F});
      }
    }
  }
  return entries;
}

std::vector<SparseMatrix::Entry> TreeNetwork::window_entries(const Forest& trees) const {
  const auto count = static_cast<std::int32_t>(trees.to_parent.size());
  const auto parent_of = [&](std::int32_t node) {
    return node - static_cast<std::int32_t>(trees.to_parent[node]);
  };
  std::vector<float> children(count);
  for (std::int32_t node = 0; node < count; ++node) {
    if (parent_of(node) != node) ++children[parent_of(node)];
  }

  std::vector<SparseMatrix::Entry> entries;
  entries.reserve(static_cast<std::size_t>(count) * 4);
  std::vector<float> placed(count);
  for (std::int32_t node = 0; node < count; ++node) {
    entries.push_back({(node * kWindow) + kTop, node, 1.0F});
    const std::int32_t parent = parent_of(node);
    if (parent == node) continue;
    const float siblings = children[parent];
    const float right = siblings == 1 ? 0.5F : placed[parent]++ / (siblings - 1);
    // Long blocks would otherwise drown their parent.
    const float scale = std::min(1.0F, 2 / siblings);
    if (right < 1) entries.push_back({(parent * kWindow) + kLeft, node, (1 - right) * scale});
    if (right > 0) entries.push_back({(parent * kWindow) + kRight, node, right * scale});

    // A variable has no children, so its window holds the neighbouring uses instead.
    if (settings_.variable_links && trees.to_previous_use[node] != 0) {
      const std::int32_t previous = node - static_cast<std::int32_t>(trees.to_previous_use[node]);
      entries.push_back({(node * kWindow) + kLeft, parent_of(previous), 1.0F});
      entries.push_back({(previous * kWindow) + kRight, parent, 1.0F});
    }
  }
  return entries;
}

torch::Tensor TreeNetwork::forward(const Forest& trees, const std::vector<std::uint32_t>& languages,
                                   torch::ScalarType precision) const {
  // Each new shape of a bfloat16 product compiles a kernel, so pad with rows that nothing reads.
  const std::int64_t step = precision == torch::kFloat ? 1 : is_training() ? 1024 : 256;
  const auto nodes = round_up(std::ssize(trees.to_parent), step);
  const auto options = tokens_.options().dtype(precision);
  const SparseMatrix lookup(token_entries(trees, languages), nodes, tokens_.size(0),
                            tokens_.options());
  const SparseMatrix windows(window_entries(trees), nodes * kWindow, nodes, options);
  const SparseMatrix mean(mean_entries(trees), static_cast<std::int64_t>(trees.size()), nodes,
                          options);

  torch::Tensor states = (lookup * tokens_).to(precision);  // [nodes, width]
  for (const torch::nn::Linear& convolution : convolutions_) {
    const torch::Tensor window = (windows * states).view({nodes, -1});  // [nodes, 3 * width]
    states = states + through(convolution, window).relu_();
  }

  const auto normalised = [&](const torch::Tensor& pooled) {
    return torch::layer_norm(pooled.to(torch::kFloat), {settings_.width});
  };
  const torch::Tensor greatest = normalised(max_pool(states, trees.starts));  // [trees, width]
  const torch::Tensor average =
      settings_.mean_pooling ? normalised(mean * states) : torch::zeros_like(greatest);
  const torch::Tensor pooled =
      torch::dropout(torch::cat({greatest, average}, 1), settings_.dropout, is_training());
  const torch::Tensor vectors = torch::linear(pooled, output_->weight, output_->bias);
  return vectors / vectors.norm(2, 1, /*keepdim=*/true).clamp_min(1e-6);
}

}  // namespace cognate::models
