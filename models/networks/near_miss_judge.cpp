#include "models/files/near_miss_judge.h"

#include <algorithm>
#include <map>

#include "models/networks/tensors.h"
#include "models/networks/training_loop.h"
#include "support/error.h"

namespace cognate::models {
namespace {

namespace rnn = torch::nn::utils::rnn;

constexpr std::int64_t kClassifierWidth = 48;
constexpr std::size_t kLeastUsesPerToken = 20;

// Lists of row numbers, padded into one table.
struct Sequences {
  explicit Sequences(const std::vector<std::vector<std::int64_t>>& lists) {
    const auto longest = std::ranges::max(lists, {}, &std::vector<std::int64_t>::size).size();
    rows = torch::zeros({std::ssize(lists), static_cast<std::int64_t>(longest)}, torch::kLong);
    lengths = torch::empty({std::ssize(lists)}, torch::kLong);
    for (std::size_t at = 0; at < lists.size(); ++at) {
      std::ranges::copy(lists[at], rows.data_ptr<std::int64_t>() + (at * longest));
      lengths.data_ptr<std::int64_t>()[at] = std::ssize(lists[at]);
    }
  }

  torch::Tensor present() const { return torch::arange(rows.size(1)) < lengths.unsqueeze(1); }

  torch::Tensor rows;     // [lists, longest]
  torch::Tensor lengths;  // [lists]
};

// A Bi-LSTM whose outputs are averaged by attention.
class Reader : public torch::nn::Module {
 public:
  struct Reading {
    torch::Tensor vectors;    // [lists, 2 * hidden]
    torch::Tensor attention;  // [lists, longest]
  };

  Reader(std::int64_t input, std::int64_t hidden)
      : lstm_(register_module(
            "lstm", torch::nn::LSTM(torch::nn::LSTMOptions(input, hidden).bidirectional(true)))),
        key_(register_module("key", torch::nn::Linear(2 * hidden, hidden))),
        query_(register_module("query", torch::nn::Linear(hidden, 1))) {}

  // `table` has a vector for each row number.
  Reading read(const torch::Tensor& table, const Sequences& lists) {
    const auto order =
        rnn::pack_padded_sequence(lists.rows.to(table.device()), lists.lengths, true, false);
    const auto packed = [&](const torch::Tensor& data) {
      return rnn::PackedSequence(data, order.batch_sizes(), order.sorted_indices(),
                                 order.unsorted_indices());
    };
    const torch::Tensor states =  // [items, 2 * hidden]
        std::get<0>(lstm_->forward_with_packed_input(packed(table.index_select(0, order.data()))))
            .data();
    const torch::Tensor scores = query_(torch::tanh(key_(states))).squeeze(1);
    const torch::Tensor attention =
        std::get<0>(rnn::pad_packed_sequence(packed(scores), true, -1e9)).softmax(1);
    const torch::Tensor padded = std::get<0>(rnn::pad_packed_sequence(packed(states), true));
    return {torch::bmm(attention.unsqueeze(1), padded).squeeze(1), attention};
  }

 private:
  torch::nn::LSTM lstm_;
  torch::nn::Linear key_;
  torch::nn::Linear query_;
};

class JudgeNetwork : public torch::nn::Module {
 public:
  struct Output {
    torch::Tensor log_odds;   // [pairs]
    torch::Tensor attention;  // [statements]
  };

  // `vocabulary` is sorted.
  JudgeNetwork(const NearMissSettings& settings, std::vector<std::uint32_t> vocabulary)
      : settings_(settings),
        vocabulary_(std::move(vocabulary)),
        tokens_(register_parameter(
            "tokens", torch::randn({std::ssize(vocabulary_) + 1, settings.token_width}) * 0.3)),
        statement_reader_(register_module(
            "statement", std::make_shared<Reader>(settings.token_width, settings.hidden_width))),
        function_reader_(register_module(
            "function",
            std::make_shared<Reader>(2 * settings.hidden_width, settings.hidden_width))),
        mix_(register_module(
            "mix", torch::nn::Linear((4 * settings.hidden_width) + FunctionPairs::kEvidence,
                                     kClassifierWidth))),
        decide_(register_module("decide", torch::nn::Linear(kClassifierWidth, 1))) {}

  const torch::Tensor& token_vectors() const { return tokens_; }

  // 0 for an unknown token.
  std::int64_t row_of(std::uint32_t token) const {
    const auto found = std::ranges::lower_bound(vocabulary_, token);
    return found != vocabulary_.end() && *found == token ? found - vocabulary_.begin() + 1 : 0;
  }

  Output forward(const FunctionPairs& pairs) {
    // Most statements recur, the more so as each pair is alike, so each distinct one is read once.
    std::map<std::vector<std::int64_t>, std::int64_t> numbers;
    std::vector<std::vector<std::int64_t>> statements;
    std::vector<std::vector<std::int64_t>> functions(2 * pairs.size());
    for (std::size_t function = 0; function < functions.size(); ++function) {
      for (auto at = pairs.function_starts[function]; at < pairs.function_starts[function + 1];
           ++at) {
        std::vector<std::int64_t> rows;
        for (auto token = pairs.statement_starts[at]; token < pairs.statement_starts[at + 1];
             ++token) {
          rows.push_back(row_of(pairs.tokens[token]));
        }
        const auto [entry, is_new] = numbers.try_emplace(rows, std::ssize(statements));
        if (is_new) statements.push_back(std::move(rows));
        functions[function].push_back(entry->second);
      }
    }
    const Sequences listed(functions);
    const auto [vectors, attention] = function_reader_->read(
        statement_reader_->read(tokens_, Sequences(statements)).vectors, listed);

    const auto sides = vectors.view({-1, 2, vectors.size(1)}).unbind(1);
    const torch::Tensor evidence =
        view_of<float>(pairs.evidence, tokens_.device()).view({sides[0].size(0), -1});
    const torch::Tensor joint = torch::cat(
        {(sides[0] - sides[1]).abs(), sides[0] * sides[1], evidence * (settings_.evidence ? 1 : 0)},
        1);
    return {decide_(torch::silu(mix_(joint))).squeeze(1),
            attention.detach().cpu().masked_select(listed.present())};
  }

  TensorFile to_file() const {
    TensorFile file(NearMissApi::kContent);
    file.put("vocabulary", vocabulary_);
    put_module(file, "", *this);
    file.metadata["token_width"] = std::to_string(settings_.token_width);
    file.metadata["hidden_width"] = std::to_string(settings_.hidden_width);
    file.metadata["evidence"] = settings_.evidence ? "1" : "0";
    file.metadata["pairs_per_batch"] = std::to_string(settings_.pairs_per_batch);
    return file;
  }

  static std::shared_ptr<JudgeNetwork> read(const TensorFile& file) {
    const NearMissSettings settings{static_cast<int>(file.integer("token_width", 1, 1024)),
                                    static_cast<int>(file.integer("hidden_width", 1, 1024)),
                                    file.integer("evidence", 0, 1) == 1};
    auto network = std::make_shared<JudgeNetwork>(settings, file.get<std::uint32_t>("vocabulary"));
    fill_module(file, "", *network);
    network->eval();
    return network;
  }

 private:
  NearMissSettings settings_;
  std::vector<std::uint32_t> vocabulary_;

  torch::Tensor tokens_;  // [vocabulary + 1, token width]
  std::shared_ptr<Reader> statement_reader_;
  std::shared_ptr<Reader> function_reader_;
  torch::nn::Linear mix_;
  torch::nn::Linear decide_;
};

class LoadedJudge : public NearMissJudge {
 public:
  LoadedJudge(const TensorFile& weights, Device device) : network_(JudgeNetwork::read(weights)) {
    network_->to(choose_device(device));
  }

  Judgement judge(const FunctionPairs& pairs) const override {
    if (pairs.size() == 0) return {};
    const Inference inference;
    const auto [log_odds, attention] = network_->forward(pairs);
    return {values_of(log_odds.sigmoid()), values_of(attention)};
  }

 private:
  std::shared_ptr<JudgeNetwork> network_;
};

std::vector<std::uint32_t> choose_vocabulary(const FunctionPairs& pairs) {
  std::map<std::uint32_t, std::size_t> uses;
  for (const std::uint32_t token : pairs.tokens) ++uses[token];
  std::vector<std::uint32_t> vocabulary;
  for (const auto& [token, count] : uses) {
    if (count >= kLeastUsesPerToken) vocabulary.push_back(token);
  }
  return vocabulary;
}

// Skip-gram: each token's vector learns to predict its neighbours. The vocabulary is so small that
// every step can fit the whole table of neighbours.
void pretrain_tokens(JudgeNetwork& network, const FunctionPairs& pairs) {
  const std::int64_t size = network.token_vectors().size(0);
  const torch::Tensor counts = torch::full({size, size}, 0.01);
  auto count = counts.accessor<float, 2>();
  for (std::size_t at = 2; at < pairs.tokens.size(); ++at) {
    const std::int64_t row = network.row_of(pairs.tokens[at]);
    for (const std::size_t back : {1, 2}) {
      const std::int64_t neighbour = network.row_of(pairs.tokens[at - back]);
      count[row][neighbour] += 1;
      count[neighbour][row] += 1;
    }
  }
  const torch::Tensor targets = counts / counts.sum(1, true);
  torch::nn::Module skip_gram;
  const torch::Tensor vectors = skip_gram.register_parameter("tokens", network.token_vectors());
  const torch::Tensor contexts =
      skip_gram.register_parameter("contexts", torch::randn_like(vectors) * 0.1);
  run_training(skip_gram, {.steps = 300, .learning_rate = 0.02}, [&](std::mt19937_64&) {
    return -(targets * vectors.mm(contexts.t()).log_softmax(1)).sum(1).mean();
  });
}

TensorFile train(const NearMissExamples& examples, const NearMissSettings& settings,
                 const TrainingPlan& plan) {
  std::array<std::vector<std::size_t>, 2> by_label;
  for (std::size_t at = 0; at < examples.labels.size(); ++at) {
    if (examples.held_out[at] == 0) by_label[examples.labels[at] > 0.5F ? 1 : 0].push_back(at);
  }
  if (by_label[0].empty() || by_label[1].empty()) {
    throw Error("the examples must hold both copies and look-alikes to train on");
  }
  const torch::Device device = start_training(plan);
  JudgeNetwork network(settings, choose_vocabulary(examples.pairs));
  pretrain_tokens(network, examples.pairs);
  network.to(device);
  Metadata notes = run_training(network, plan, [&](std::mt19937_64& random) {
    FunctionPairs batch;
    std::vector<float> labels;
    for (int drawn = 0; drawn < settings.pairs_per_batch; ++drawn) {
      const std::vector<std::size_t>& pool = by_label[drawn % 2];
      batch.append(examples.pairs, pool[random() % pool.size()]);
      labels.push_back(static_cast<float>(drawn % 2));
    }
    return torch::binary_cross_entropy_with_logits(network.forward(batch).log_odds,
                                                   view_of<float>(labels, device).clone());
  });

  TensorFile file = network.to_file();
  file.metadata.merge(notes);
  file.metadata.insert(examples.metadata.begin(), examples.metadata.end());
  return file;
}

std::unique_ptr<NearMissJudge> load(const TensorFile& weights, Device device) {
  const Inference inference;
  return std::make_unique<LoadedJudge>(weights, device);
}

}  // namespace

extern "C" const NearMissApi cognate_near_miss_judge{load, train};

}  // namespace cognate::models
