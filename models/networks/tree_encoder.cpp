// Loading and training the tree encoder.
#include "models/files/tree_encoder.h"

#include <algorithm>
#include <numeric>

#include "models/networks/tensors.h"
#include "models/networks/training_loop.h"
#include "models/networks/tree_network.h"
#include "support/error.h"

namespace cognate::models {
namespace {

// Groups are drawn in runs, so that each meets its look-alike neighbours as negatives.
constexpr int kGroupsPerRun = 6;
constexpr std::uint32_t kLeastGroupsPerToken = 4;

class LoadedEncoder : public TreeEncoder {
 public:
  LoadedEncoder(const TensorFile& weights, torch::Device device)
      : network_(TreeNetwork::read(weights)), precision_(training_precision(device)) {
    network_->to(device);
  }

  std::size_t width() const override { return network_->settings().output_width; }

  std::vector<float> embed(const Forest& trees,
                           const std::vector<std::uint32_t>& languages) const override {
    if (trees.size() == 0) return {};
    const Inference inference;
    return values_of(network_->forward(trees, languages, precision_));
  }

 private:
  std::unique_ptr<TreeNetwork> network_;
  torch::ScalarType precision_;
};

// The tokens that occur in the most groups.
std::vector<std::uint32_t> choose_vocabulary(const TreeExamples& examples,
                                             const std::vector<std::uint32_t>& groups,
                                             const TreeEncoderSettings& settings) {
  struct Count {
    std::uint32_t groups = 0;
    std::uint32_t last_group = UINT32_MAX;
  };
  std::unordered_map<std::uint32_t, Count> counts;
  const Forest& trees = examples.trees;
  for (const std::uint32_t group : groups) {
    for (auto tree = examples.group_starts[group]; tree < examples.group_starts[group + 1];
         ++tree) {
      for (std::size_t at = trees.starts[tree] * Forest::kTokensPerNode;
           at < trees.starts[tree + 1] * Forest::kTokensPerNode; ++at) {
        const std::uint32_t token = TreeNetwork::seen_token(
            settings, trees.tokens[at], at % Forest::kTokensPerNode, examples.languages[tree]);
        if (token == 0) continue;
        Count& count = counts[token];
        if (std::exchange(count.last_group, group) != group) ++count.groups;
      }
    }
  }
  std::vector<std::pair<std::uint32_t, std::uint32_t>> ranked;
  for (const auto& [token, count] : counts) {
    if (count.groups >= kLeastGroupsPerToken) ranked.emplace_back(count.groups, token);
  }
  std::ranges::sort(ranked, std::greater());
  ranked.resize(std::min<std::size_t>(ranked.size(), settings.vocabulary));
  std::vector<std::uint32_t> vocabulary(ranked.size());
  std::ranges::transform(ranked, vocabulary.begin(),
                         [](const auto& entry) { return entry.second; });
  return vocabulary;
}

struct Batch {
  Forest trees;
  std::vector<std::uint32_t> languages;
  std::vector<std::int64_t> groups;
  std::vector<std::int64_t> topics;
};

// Hides each word throughout the last tree, or not at all, as a port that renames it would.
void hide_words(Forest& trees, double share, std::uint64_t salt) {
  const auto limit = static_cast<std::uint64_t>(share * 0x1p32);
  for (std::size_t at = trees.starts[trees.size() - 1] * Forest::kTokensPerNode;
       at < trees.tokens.size(); ++at) {
    if (at % Forest::kTokensPerNode >= Forest::kFirstWord &&
        (trees.tokens[at] * (salt | 1U)) >> 32U < limit) {
      trees.tokens[at] = 0;
    }
  }
}

Batch draw_batch(const TreeExamples& examples, const std::vector<std::uint32_t>& groups,
                 const TreeEncoderSettings& settings, std::mt19937_64& random) {
  Batch batch;
  std::size_t position = 0;
  for (int drawn = 0; drawn < settings.groups_per_batch; ++drawn) {
    position = (drawn % kGroupsPerRun == 0 ? random() : position + 1) % groups.size();
    const std::uint32_t group = groups[position];
    std::vector<std::uint32_t> members(examples.group_starts[group + 1] -
                                       examples.group_starts[group]);
    std::iota(members.begin(), members.end(), examples.group_starts[group]);
    std::ranges::shuffle(members, random);
    members.resize(std::min<std::size_t>(members.size(), settings.trees_per_group));
    for (const std::uint32_t tree : members) {
      batch.trees.append(examples.trees, tree);
      hide_words(batch.trees, settings.hidden_words, random());
      batch.languages.push_back(examples.languages[tree]);
      batch.groups.push_back(group);
      batch.topics.push_back(examples.topics[group]);
    }
  }
  return batch;
}

torch::Tensor equal_pairs(const std::vector<std::int64_t>& labels, torch::Device device) {
  const torch::Tensor column = view_of<std::int64_t>(labels, device);
  return column.unsqueeze(0) == column.unsqueeze(1);
}

torch::Tensor batch_loss(const torch::Tensor& vectors, const Batch& batch,
                         const TreeEncoderSettings& settings) {
  const torch::Device device = vectors.device();
  const torch::Tensor cosines = vectors.mm(vectors.t());
  const torch::Tensor positive = equal_pairs(batch.groups, device).fill_diagonal_(false);
  const torch::Tensor related = equal_pairs(batch.topics, device);
  if (!settings.contrastive) {
    // As many negative pairs as positive ones, each judged on its own.
    const torch::Tensor negative = positive.roll(vectors.size(0) / 2, 1) & ~related;
    const torch::Tensor logits = (cosines - 0.5) * 10;
    return ((torch::softplus(-logits) * positive).sum() +
            (torch::softplus(logits) * negative).sum()) /
           (2 * positive.sum()).clamp_min(1);
  }
  // N-pair: each positive pair against all the negatives of its anchor.
  const torch::Tensor logits = cosines / settings.temperature;
  const torch::Tensor negatives = logits.masked_fill(related, -1e4).logsumexp(1, /*keepdim=*/true);
  return (torch::softplus(negatives - logits) * positive).sum() / positive.sum().clamp_min(1);
}

TensorFile train(const TreeExamples& examples, const TreeEncoderSettings& settings,
                 const TrainingPlan& plan) {
  std::vector<std::uint32_t> groups;
  for (std::uint32_t group = 0; group < examples.folds.size(); ++group) {
    if (settings.held_out_fold == 0 || examples.folds[group] != settings.held_out_fold)
      groups.push_back(group);
  }
  if (groups.size() < 2) throw Error("the examples hold fewer than two groups to train on");

  const torch::Device device = start_training(plan);
  TreeNetwork network(settings, choose_vocabulary(examples, groups, settings));
  torch::nn::init::normal_(network.named_parameters()["tokens"], 0, 0.15);
  network.to(device);
  Metadata notes = run_training(network, plan, [&](std::mt19937_64& random) {
    const Batch batch = draw_batch(examples, groups, settings, random);
    return batch_loss(network.forward(batch.trees, batch.languages, training_precision(device)),
                      batch, settings);
  });

  TensorFile file = network.to_file();
  file.metadata.merge(notes);
  file.metadata.insert(examples.metadata.begin(), examples.metadata.end());
  return file;
}

std::unique_ptr<TreeEncoder> load(const TensorFile& weights, Device device) {
  const Inference inference;
  return std::make_unique<LoadedEncoder>(weights, choose_device(device));
}

}  // namespace

extern "C" const TreeEncoderApi cognate_tree_encoder{load, train};

}  // namespace cognate::models
