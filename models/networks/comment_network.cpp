#include "models/files/comment_network.h"

#include <algorithm>
#include <array>
#include <map>

#include "models/networks/sparse.h"
#include "models/networks/tensors.h"
#include "models/networks/training_loop.h"
#include "support/error.h"

namespace cognate::models {
namespace {

using torch::Tensor;
using Entries = std::vector<SparseMatrix::Entry>;
using Tree = std::vector<WordNode>;

constexpr std::int64_t kWord = 192;
constexpr std::int64_t kEncoder = 128;  // each way of the LSTM, and the Tree-LSTM
constexpr std::int64_t kMemory = 3 * kEncoder;
constexpr std::int64_t kDecoder = 256;
constexpr std::int32_t kStrangers = 128;  // rows that the words without one of their own share
constexpr std::int64_t kBatch = 128;
constexpr double kDropout = 0.2;
constexpr float kMasked = -1e4F;
// What sizes are rounded up to.
constexpr std::int64_t kTreeBlock = 16;
constexpr std::int64_t kSentenceBlock = 4;
constexpr std::int64_t kRowBlock = 64;

std::int32_t row_of(Token word) {
  return word < kKnownWords ? word : kKnownWords + (word % kStrangers);
}

// Hidden and cell state; undefined before the first word.
using State = std::array<Tensor, 2>;

// [batch, length, in] to [batch, length, out], from an empty state.
Tensor read_whole(const torch::nn::LSTM& layer, const Tensor& input) {
  std::vector<Tensor> weights = layer->all_weights();
  for (Tensor& weight : weights) weight = weight.to(input.dtype());
  const bool both_ways = layer->options.bidirectional();
  const Tensor empty = torch::zeros(
      {both_ways ? 2 : 1, input.size(0), layer->options.hidden_size()}, input.options());
  return std::get<0>(torch::lstm(input, {empty, empty}, weights, /*has_biases=*/true, 1, 0,
                                 layer->is_training(), both_ways, /*batch_first=*/true));
}

// One more word for each of several hypotheses: [1, hypotheses, in].
Tensor read_next(const torch::nn::LSTM& layer, const Tensor& input, State& state) {
  if (!state[0].defined()) state.fill(torch::zeros({input.size(1), kDecoder}, input.options()));
  const std::vector<Tensor> weights = layer->all_weights();
  std::tie(state[0], state[1]) =
      torch::lstm_cell(input[0], state, weights[0], weights[1], weights[2], weights[3]);
  return state[0].unsqueeze(0);
}

// What the encoders made of a batch of trees.
struct Memory {
  Tensor words;   // [batch, 1, nodes], and -1 where there is none
  Tensor absent;  // [batch, 1, nodes], to add to scores
  Tensor states;  // [batch, nodes, kMemory]
  std::vector<Tensor> by_encoder;
  Tensor gist;  // [batch, 1, kWord]
};

class Network : public torch::nn::Module {
 public:
  explicit Network(const CommentDesign& design) : design_(design) {}

  Memory encode(std::span<const Tree> trees) const {
    const std::int64_t batch = std::ssize(trees);
    const std::int64_t length =
        round_up(std::ssize(*std::ranges::max_element(trees, {}, &Tree::size)), kTreeBlock);
    Entries words, shapes;
    std::vector<Token> numbers(batch * length, -1);
    for (std::int32_t index = 0; index < batch; ++index) {
      auto at = static_cast<std::int32_t>(index * length);
      for (const WordNode& node : trees[index]) {
        if (!design_.published || node.kind < WordNode::kOwnerName) {
          words.push_back({at, row_of(numbers[at] = node.word), 1});
        }
        shapes.push_back({at, node.kind, 1});
        shapes.push_back({at++, WordNode::kKinds + node.place, 1});
      }
    }
    const Tensor nodes =  // [batch * length, kWord]
        (look_up(words, batch * length, words_) + look_up(shapes, batch * length, shapes_))
            .to(precision());

    const auto nothing = [&](std::int64_t width) {
      return torch::zeros({batch, length, width}, nodes.options());
    };
    Memory memory;
    memory.by_encoder = {
        design_.sequence_encoder ? read_whole(sequence_, nodes.view({batch, length, kWord}))
                                 : nothing(2 * kEncoder),
        design_.tree_encoder ? climb(trees, length, nodes).view({batch, length, kEncoder})
                             : nothing(kEncoder)};
    memory.states = torch::cat(memory.by_encoder, 2);
    memory.gist = through(gist_, memory.states.narrow(1, 0, 1));
    memory.words = view_of<Token>(numbers, nodes.device()).view({batch, 1, length}).clone();
    memory.absent = (memory.words < 0) * kMasked;
    return memory;
  }

  // For each of the words `said`, [batch, count], the scores of what comes next: of saying each
  // spoken word, then of copying each node's. `recur(layer, index, input)` runs a layer.
  template <typename Recur>
  Tensor decode(const Memory& memory, const Tokens& said, Recur recur) const {
    const std::int64_t batch = memory.states.size(0);
    const std::int64_t count = std::ssize(said) / batch;
    Entries rows;
    for (const Token word : said) {
      rows.push_back({static_cast<std::int32_t>(rows.size()), row_of(word), 1});
    }
    Tensor input =
        look_up(rows, batch * count, words_).to(precision()).view({batch, count, kWord}) +
        memory.gist;
    if (!design_.published) {
      // Where the last word stands in the code tells which one to copy next.
      const Tensor last = view_of<Token>(said, input.device()).view({batch, count, 1});
      const Tensor there = ((memory.words == last) & (last != kNoWord)).to(precision());
      const Tensor shares = there / there.sum(2, true).clamp_min(1);
      input = input + through(echo_, shares.bmm(memory.states));
    }
    const Tensor lower = recur(lower_, 0, drop(input));
    const std::vector<Tensor> queries =
        through(attend_, lower).split_with_sizes({2 * kEncoder, kEncoder}, 2);
    std::vector<Tensor> heard{lower};
    for (std::size_t encoder = 0; encoder < queries.size(); ++encoder) {
      const Tensor& states = memory.by_encoder[encoder];
      const Tensor scores = queries[encoder].bmm(states.transpose(1, 2)) + memory.absent;
      heard.push_back(scores.softmax(2).to(precision()).bmm(states));
    }
    const Tensor joined = through(join_, torch::cat(heard, 2)).tanh();
    const Tensor upper = drop(joined + recur(upper_, 1, joined));

    const Tensor says =
        torch::linear(through(say_, upper), words_.narrow(0, 0, kSpokenWords).to(precision()),
                      word_bias_.to(precision()));
    const Tensor copies = through(copy_, upper).bmm(memory.states.transpose(1, 2)) +
                          (memory.words <= (design_.published ? INT32_MAX : kNoWord)) * kMasked;
    return torch::cat({says.to(torch::kFloat), copies}, 2);
  }

 private:
  torch::ScalarType precision() const {
    return is_training() ? training_precision(words_.device()) : torch::kFloat;
  }
  Tensor drop(const Tensor& input) const { return torch::dropout(input, kDropout, is_training()); }
  static Tensor look_up(const Entries& entries, std::int64_t rows, const Tensor& table) {
    return SparseMatrix(entries, rows, table.size(0), table.options().requires_grad(false)) * table;
  }

  // A child-sum Tree-LSTM. All the nodes of one depth go together, the deepest first.
  Tensor climb(std::span<const Tree> trees, std::int64_t length, const Tensor& nodes) const {
    std::array<Entries, WordNode::kDepths> members, parents;
    for (std::size_t index = 0; index < trees.size(); ++index) {
      auto at = static_cast<std::int32_t>(index * length);
      for (const WordNode& node : trees[index]) {
        const auto row = static_cast<std::int32_t>(members[node.depth].size());
        members[node.depth].push_back({row, at++, 1});
        if (node.depth == 0) continue;
        parents[node.depth].push_back({members[node.depth - 1].back().row, row, 1});
      }
    }
    std::vector<std::int64_t> sizes;
    Entries gathered, scattered;
    std::int32_t rows = 0;
    for (const Entries& level : members) {
      if (level.empty()) break;
      for (const auto& [row, at, weight] : level) {
        gathered.push_back({rows + row, at, 1});
        scattered.push_back({at, rows + row, 1});
      }
      sizes.push_back(round_up(std::ssize(level), is_training() ? kRowBlock : 1));
      rows += static_cast<std::int32_t>(sizes.back());
    }
    const std::vector<Tensor> own =
        through(node_, look_up(gathered, rows, nodes)).split_with_sizes(sizes);

    std::vector<Tensor> states(sizes.size());
    Tensor cells;
    for (std::size_t depth = sizes.size(); depth-- > 0;) {
      Tensor gates = own[depth];  // input, output and proposal
      Tensor kept;
      if (cells.defined()) {
        const Entries& children = parents[depth + 1];
        const Tensor& below = states[depth + 1];
        gates = gates + through(children_, look_up(children, sizes[depth], below));
        kept = look_up(children, sizes[depth], through(forget_, below).sigmoid() * cells);
      }
      const std::vector<Tensor> gate = gates.sigmoid().chunk(3, 1);
      cells = gate[0] * (2 * gate[2] - 1);  // the tanh of half the proposal
      if (kept.defined()) cells = cells + kept;
      states[depth] = gate[1] * cells.tanh();
    }
    return look_up(scattered, nodes.size(0), torch::cat(states));
  }

  torch::nn::Linear linear(const char* name, std::int64_t in, std::int64_t out) {
    return register_module(name, torch::nn::Linear(in, out));
  }
  torch::nn::LSTM lstm(const char* name, std::int64_t in, std::int64_t out, bool both_ways) {
    return register_module(
        name, torch::nn::LSTM(torch::nn::LSTMOptions(in, out).bidirectional(both_ways)));
  }

  CommentDesign design_;
  Tensor words_ =
      register_parameter("words", 0.2 * torch::randn({kKnownWords + kStrangers, kWord}));
  Tensor shapes_ = register_parameter(
      "shapes", 0.2 * torch::randn({WordNode::kKinds + WordNode::kPlaces, kWord}));
  Tensor word_bias_ = register_parameter("word_bias", torch::zeros({kSpokenWords}));
  torch::nn::LSTM sequence_ = lstm("sequence", kWord, kEncoder, true);
  torch::nn::Linear node_ = linear("node", kWord, 3 * kEncoder);
  torch::nn::Linear children_ = linear("children", kEncoder, 3 * kEncoder);
  torch::nn::Linear forget_ = linear("forget", kEncoder, kEncoder);
  torch::nn::Linear gist_ = linear("gist", kMemory, kWord);
  torch::nn::Linear echo_ = linear("echo", kMemory, kWord);
  torch::nn::LSTM lower_ = lstm("lower", kWord, kDecoder, false);
  torch::nn::Linear attend_ = linear("attend", kDecoder, kMemory);
  torch::nn::Linear join_ = linear("join", kDecoder + kMemory, kDecoder);
  torch::nn::LSTM upper_ = lstm("upper", kDecoder, kDecoder, false);
  torch::nn::Linear say_ = linear("say", kDecoder, kWord);
  torch::nn::Linear copy_ = linear("copy", kDecoder, kMemory);
};

class Writer : public Decoder {
 public:
  Writer(const Network& network, Tree tree) : network_(network), tree_(std::move(tree)) {
    const Inference inference;
    memory_ = network.encode({&tree_, 1});
    // A word has one token, whether it is said or copied, and from whichever node.
    std::vector<std::int64_t> tokens(kSpokenWords + memory_.words.size(2));
    std::iota(tokens.begin(), tokens.end(), 0);
    for (std::size_t at = 0; at < tree_.size(); ++at) {
      const Token word = tree_[at].word;
      const auto first = std::ranges::find(tree_, word, &WordNode::word) - tree_.begin();
      tokens[kSpokenWords + at] = word < kSpokenWords ? word : kSpokenWords + first;
    }
    tokens_ = view_of<std::int64_t>(tokens, torch::kCPU).clone();
  }

  std::span<const float> start() override {
    const Inference inference;
    states_ = {};
    return after({kNoWord});
  }

  std::span<const float> advance(std::span<const std::int32_t> parents,
                                 std::span<const Token> tokens) override {
    const Inference inference;
    for (State& state : states_) {
      for (Tensor& half : state) half = half.index_select(0, view_of(parents, half.device()));
    }
    Tokens words;
    for (const Token token : tokens) {
      const auto node = static_cast<std::size_t>(token - kSpokenWords);
      words.push_back(token < kSpokenWords ? token : tree_.at(node).word);
    }
    return after(words);
  }

 private:
  std::span<const float> after(const Tokens& words) {
    const Tensor shares = network_
                              .decode(memory_, words,
                                      [&](const auto& layer, int index, const Tensor& input) {
                                        return read_next(layer, input, states_.at(index));
                                      })[0]
                              .softmax(1)
                              .cpu();
    next_ = torch::zeros_like(shares)
                .scatter_add_(1, tokens_.expand_as(shares), shares)
                .narrow(1, 0, kSpokenWords + std::ssize(tree_))
                .log()
                .contiguous();
    return {next_.const_data_ptr<float>(), static_cast<std::size_t>(next_.numel())};
  }

  const Network& network_;
  Tree tree_;
  Memory memory_;
  Tensor tokens_;
  std::array<State, 2> states_;
  Tensor next_;
};

struct Loaded : CommentNetwork {
  explicit Loaded(const CommentDesign& design) : network(design) {}
  std::unique_ptr<Decoder> read(std::span<const WordNode> tree) const override {
    return std::make_unique<Writer>(network, Tree(tree.begin(), tree.end()));
  }

  Network network;
};

// Examples of about one size, which a batch can hold with little padding.
struct Shelf {
  std::int64_t sentence_length = 0;
  std::vector<std::size_t> examples;
  std::discrete_distribution<std::size_t> draw;
  double weight = 0;
};

std::vector<Shelf> shelve(const CommentExamples& examples) {
  std::map<std::pair<std::int64_t, std::int64_t>, std::vector<std::size_t>> by_size;
  for (std::size_t index = 0; index < examples.size(); ++index) {
    if (examples.weights[index] <= 0) continue;
    by_size[{round_up(std::ssize(examples.tree(index)), kTreeBlock),
             round_up(std::ssize(examples.sentence(index)) + 1, kSentenceBlock)}]
        .push_back(index);
  }
  std::vector<Shelf> shelves;
  for (auto& [size, members] : by_size) {
    std::vector<double> weights;
    for (const std::size_t index : members) weights.push_back(examples.weights[index]);
    shelves.push_back({size.second,
                       std::move(members),
                       {weights.begin(), weights.end()},
                       std::reduce(weights.begin(), weights.end())});
  }
  return shelves;
}

struct Batch {
  std::vector<Tree> trees;
  Tokens said;      // [trees, length]: the word before each
  Tokens expected;  // the same shape, and -1 past the end

  // Other projects have other words, so some of the code's are made strangers, to be copied.
  void add(Tree tree, std::span<const Token> sentence, std::int64_t length, std::uint64_t salt) {
    const auto disguised = [&](Token word) {
      constexpr Token kCommonest = 200;
      const std::uint64_t chance = word * salt;
      const bool hides = word >= kCommonest && chance >> 61U == 0;
      // Keeps different words apart, and changes which row each gets.
      const auto row = static_cast<Token>((chance >> 32U) % kStrangers);
      return hides || word >= kKnownWords ? kKnownWords + (word * kStrangers) + row : word;
    };
    Token last = kNoWord;
    for (std::int64_t at = 0; at < length; ++at) {
      Token word = at < std::ssize(sentence) ? sentence[at] : kNoWord;
      if (std::ranges::find(tree, word, &WordNode::word) != tree.end()) {
        word = disguised(word);
      } else if (word >= kSpokenWords) {
        word = kUnknownWord;
      }
      said.push_back(std::exchange(last, word));
      expected.push_back(at <= std::ssize(sentence) ? word : -1);
    }
    for (WordNode& node : tree) node.word = disguised(node.word);
    trees.push_back(std::move(tree));
  }
};

// A word counts as right whether it is said or copied.
Tensor loss_of(const Network& network, const Batch& batch, const CommentDesign& design) {
  const Memory memory = network.encode(batch.trees);
  const Tensor scores = network.decode(
      memory, batch.said,
      [](const auto& layer, int, const Tensor& input) { return read_whole(layer, input); });
  const Tensor expected =
      view_of<Token>(batch.expected, scores.device()).view({kBatch, -1, 1}).to(torch::kLong);
  const Tensor is_spoken = expected < kSpokenWords;
  const Tensor nodes = torch::arange(kSpokenWords, scores.size(2), expected.options());
  const Tensor ways = torch::cat({torch::where(is_spoken, expected.clamp_min(0), kUnknownWord),
                                  nodes.expand({kBatch, expected.size(1), -1})},
                                 2);
  const Tensor is_right = torch::cat(
      {design.published ? torch::ones_like(is_spoken) : is_spoken, memory.words == expected}, 2);
  const Tensor right = (scores.log_softmax(2).gather(2, ways) + ~is_right * kMasked).logsumexp(2);
  // Every word weighs the same, on whichever shelf its sentence stands.
  constexpr double kUsualLength = 10;
  return -(right * (expected.squeeze(2) >= 0)).sum() / (kBatch * kUsualLength);
}

TensorFile train(const CommentExamples& examples, const CommentDesign& design,
                 const TrainingPlan& plan) {
  std::vector<Shelf> shelves = shelve(examples);
  if (shelves.empty()) throw Error("there is no documented function to learn from");
  std::vector<double> weights;
  weights.reserve(shelves.size());
  for (const Shelf& shelf : shelves) weights.push_back(shelf.weight);
  std::discrete_distribution<std::size_t> draw(weights.begin(), weights.end());

  const torch::Device device = start_training(plan);
  Network network(design);
  network.to(device);
  std::vector<Tensor> matrices;
  for (const auto& entry : network.named_parameters()) {
    if (entry.key().find(".weight") != std::string::npos) matrices.push_back(entry.value());
  }
  Metadata notes = run_training(network, plan, matrices, [&](const TrainingProgress& progress) {
    std::mt19937_64 random((plan.seed << 32U) + progress.step);
    Shelf& shelf = shelves[draw(random)];
    Batch batch;
    while (std::ssize(batch.trees) < kBatch) {
      const std::size_t index = shelf.examples[shelf.draw(random)];
      batch.add(examples.tree(index), examples.sentence(index), shelf.sentence_length,
                random() | 1U);
    }
    const Tensor loss = loss_of(network, batch, design);
    loss.backward();
    torch::nn::utils::clip_grad_norm_(network.parameters(), 2);
    return loss.detach().requires_grad_();
  });

  TensorFile file(CommentNetworkApi::kContent);
  put_module(file, "", network, torch::kHalf);
  auto end = examples.spellings.begin();
  for (Token word = 0; word < kKnownWords && end != examples.spellings.end(); ++end) {
    word += *end == '\n' ? 1 : 0;
  }
  file.put("spellings", std::vector(examples.spellings.begin(), end));
  file.metadata.merge(notes);
  file.metadata.insert(examples.metadata.begin(), examples.metadata.end());
  file.metadata["sequence_encoder"] = design.sequence_encoder ? "1" : "0";
  file.metadata["tree_encoder"] = design.tree_encoder ? "1" : "0";
  file.metadata["published"] = design.published ? "1" : "0";
  return file;
}

std::unique_ptr<CommentNetwork> load(const TensorFile& weights, Device device) {
  const Inference inference;
  const auto is_set = [&](std::string_view key) { return weights.integer(key, 0, 1) == 1; };
  auto loaded = std::make_unique<Loaded>(
      CommentDesign{is_set("sequence_encoder"), is_set("tree_encoder"), is_set("published")});
  fill_module(weights, "", loaded->network);
  loaded->network.to(choose_device(device));
  loaded->network.eval();
  return loaded;
}

}  // namespace

extern "C" const CommentNetworkApi cognate_comment_network{load, train};

}  // namespace cognate::models
