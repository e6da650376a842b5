#include "training/algorithms/trainer.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <unordered_set>

#include "analysis/algorithms/techniques.h"
#include "analysis/workspace/disk.h"
#include "analysis/workspace/loader.h"
#include "models/files/library.h"
#include "support/error.h"
#include "support/text.h"
#include "training/algorithms/rewrites.h"

namespace cognate::training {
namespace {

namespace fs = std::filesystem;
using algorithms::technique_names;
using models::GraphNetworkApi;

// Of the examples drawn.
constexpr double kLibraryShare = 0.32;
constexpr double kCollectionShare = 0.4;
constexpr int kOnePaddedIn = 4;
constexpr std::size_t kMostPaddingNodes = 300;
constexpr int kLeastThreshold = 80;
constexpr int kMostThreshold = 95;
constexpr double kLeastPrecision = 0.9;
constexpr double kMostOrdinaryLabelled = 0.003;
constexpr std::size_t kLeastFiles = 5;

// Rare classes are drawn more often than their share, and the weights add up to `total`.
void add_examples(const std::vector<Sample>& samples, double total, bool only_algorithms,
                  models::GraphTrainingSet& training_set) {
  std::vector<models::GraphExample> examples;
  std::vector<double> counts(training_set.classes);
  for (const auto& [program, labels, split, emphasis, clues] : samples) {
    if (split != Split::Train || (only_algorithms && !algorithms::may_be_algorithm(program)))
      continue;
    examples.push_back({&program.graph, static_cast<std::int64_t>(labels.front()), emphasis});
    counts[labels.front()] += emphasis;
  }
  double sum = 0;
  for (auto& example : examples) sum += example.weight *= std::pow(counts[example.label], -0.35);
  for (auto& example : examples) example.weight *= total / sum;
  training_set.examples.insert(training_set.examples.end(), examples.begin(), examples.end());
}

std::vector<models::Graph> padding_among(const std::vector<Sample>& library) {
  std::vector<models::Graph> padding;
  for (const Sample& sample : library) {
    if (sample.split == Split::Train && sample.labels.front() == algorithms::kOrdinary &&
        sample.program.tree_nodes.size() <= kMostPaddingNodes)
      padding.push_back(sample.program.graph);
  }
  return padding;
}

void pad_some(std::vector<Sample>& samples, const std::vector<models::Graph>& padding) {
  std::mt19937_64 random(1);
  for (Sample& sample : samples) {
    if (sample.split != Split::Train || padding.empty() || random() % kOnePaddedIn != 0) continue;
    models::Graph& graph = sample.program.graph;
    graph = padded(std::move(graph), padding[random() % padding.size()]);
  }
}

int safe_threshold(const std::vector<Guess>& solutions, const std::vector<Guess>& ordinary,
                   std::size_t ordinary_functions) {
  for (int percent = kLeastThreshold; percent < kMostThreshold; ++percent) {
    const auto is_shown = [&](const Guess& guess) { return guess.is_shown(percent); };
    const auto right = std::ranges::count_if(
        solutions, [&](const Guess& guess) { return is_shown(guess) && guess.right; });
    if (right >= kLeastPrecision * std::ranges::count_if(solutions, is_shown) &&
        std::ranges::count_if(ordinary, is_shown) <= kMostOrdinaryLabelled * ordinary_functions) {
      return percent;
    }
  }
  return kMostThreshold;
}

std::vector<fs::path> class_folders_in(const fs::path& root) {
  if (!fs::is_directory(root)) throw Error(workspace::display_path(root) + " is not a folder");
  std::vector<fs::path> folders;
  for (const fs::path& path : fs::directory_iterator(root)) {
    if (fs::is_directory(path) && !path.filename().string().starts_with("."))
      folders.push_back(path);
  }
  if (folders.size() < 2) {
    throw Error(fmt::format("{} needs a folder for each of two classes or more, but has {}",
                            workspace::display_path(root),
                            folders.empty() ? "none" : "only " + folders[0].filename().string()));
  }
  std::ranges::sort(folders);
  return folders;
}

}  // namespace

TechniqueTrainer::TechniqueTrainer(const Corpus& corpus, const Context& context)
    : solutions_(solution_samples(corpus, context)),
      collections_(collection_samples(corpus, context)),
      library_(library_samples(corpus, Role::Train, context)),
      metadata_(corpus.provenance()) {
  algorithms::Classes{technique_names(), kMostThreshold}.write(metadata_);
  // Ordinary code is padded too, or length would speak for an algorithm.
  const std::vector<models::Graph> padding = padding_among(library_.samples);
  for (std::vector<Sample>* samples : {&solutions_, &collections_, &library_.samples})
    pad_some(*samples, padding);
}

// Empty without solutions, since libraries alone teach nothing.
models::GraphTrainingSet TechniqueTrainer::training_set() const {
  models::GraphTrainingSet training_set{std::ssize(technique_names())};
  add_examples(solutions_, 1 - kLibraryShare - kCollectionShare, true, training_set);
  if (training_set.examples.empty()) return training_set;
  add_examples(collections_, kCollectionShare, true, training_set);
  add_examples(library_.samples, kLibraryShare, true, training_set);
  return training_set;
}

models::GraphExamples TechniqueTrainer::examples() const {
  models::GraphExamples examples{metadata_};
  for (const models::GraphExample& example : training_set().examples) examples.add(example);
  return examples;
}

models::TensorFile TechniqueTrainer::train(const models::TrainingPlan& plan, bool published) const {
  models::GraphTrainingSet examples = training_set();
  examples.published = published;
  if (examples.examples.empty())
    throw Error("the corpus has no solutions that name their technique");
  models::TensorFile weights = models::load_api<GraphNetworkApi>().train(examples, plan);
  weights.metadata.insert(metadata_.begin(), metadata_.end());
  return weights;
}

void TechniqueTrainer::choose_threshold(models::TensorFile& weights, const Context& context) const {
  const algorithms::Classifier classifier(weights, context.device);
  algorithms::Classes classes = classifier.classes();
  if (classes.names != technique_names())
    throw Error("those weights have classes of their own, and need no threshold");
  classes.threshold_percent = safe_threshold(
      guess(classifier, solutions_, Split::Tune, context),
      guess(classifier, library_.samples, Split::Tune, context), library_.tune_functions);
  classes.write(weights.metadata);
}

ClassFolders ClassFolders::read(const fs::path& root, const Context& context) {
  ClassFolders data;
  std::unordered_set<std::uint64_t> seen;
  for (const fs::path& folder : class_folders_in(workspace::normal_path(root))) {
    auto [files, skipped] =
        workspace::load({folder}, {.root = folder, .skip = {.ignored = false}}, context);
    std::size_t count = 0;
    for (const workspace::FilePtr& file : files) {
      algorithms::ProgramGraph program = algorithms::GraphBuilder(file->tree).build_file();
      if (program.graph.edges.empty()) {
        skipped.push_back({file->path, "no code"});
      } else if (!seen.insert(file->tree.fingerprint(0)).second) {
        skipped.push_back({file->path, "repeats another example"});
      } else {
        constexpr std::array kSplits{Split::Train, Split::Tune, Split::Train, Split::Test,
                                     Split::Train};
        data.samples.push_back(
            {std::move(program), {data.names.size()}, kSplits[count++ % kSplits.size()]});
      }
    }
    if (count < kLeastFiles) {
      const std::string cause =
          skipped.empty() ? ""
                          : fmt::format(" ({}: {})", workspace::display_path(skipped[0].path),
                                        skipped[0].reason);
      throw Error(fmt::format("{}: a class needs {} different source files, and this has {}{}",
                              workspace::display_path(folder), kLeastFiles, count, cause));
    }
    data.names.push_back(valid_utf8(folder.filename().string()));
    data.skipped.insert(data.skipped.end(), skipped.begin(), skipped.end());
  }
  return data;
}

models::TensorFile ClassFolders::train(const models::TrainingPlan& plan, bool published) const {
  models::GraphTrainingSet training_set{.classes = std::ssize(names), .published = published};
  add_examples(samples, 1, false, training_set);
  for (const auto& [program, labels, split, emphasis, clues] : samples) {
    if (split == Split::Tune)
      training_set.watched.push_back({&program.graph, static_cast<std::int64_t>(labels.front())});
  }
  models::TensorFile weights = models::load_api<GraphNetworkApi>().train(training_set, plan);
  algorithms::Classes{.names = names, .whole_files = true}.write(weights.metadata);
  return weights;
}

}  // namespace cognate::training
