#include "training/near_misses/examples.h"

#include <algorithm>
#include <deque>
#include <map>

#include "analysis/clones/copies/function_copies.h"
#include "analysis/clones/copies/judge.h"
#include "analysis/parallel.h"
#include "training/near_misses/mutation.h"

namespace cognate::training {
namespace {

using clones::Likeness;
using clones::Passage;
using clones::Specimen;

// Somewhat wider than the range that the network is asked about.
constexpr double kLeastSimilarity = 0.5;
constexpr double kMostSimilarity = 0.9;
constexpr std::size_t kFunctionsPerProject = 3000;

struct Original {
  Specimen specimen;
  std::size_t project = 0;
};

bool is_held_out(std::size_t project) { return project % 4 == 3; }

bool shares_only_skeleton(const Likeness& likeness) {
  return likeness.same_shape <= 0.55 ||
         (likeness.similarity < 0.78 && likeness.same_shape < 0.8 && likeness.same_text < 0.4);
}

// Gathers the examples that start from one function.
class Maker {
 public:
  Maker(const Original& original, std::uint64_t seed) : original_(original), random_(seed) {}

  void add_mutants() {
    const Passage& own = original_.specimen.passage;
    const int most_edits = std::clamp(static_cast<int>(own.size()) / 4, 1, 6);
    for (int made = 0; made < 4; ++made) {
      const double renamed = made == 0 ? 1 : made == 1 ? 0.25 : 0;
      add_edited(own, {1 + static_cast<int>(random_() % most_edits), false, renamed}, true,
                 original_.project);
    }
    add_edited(own, {static_cast<int>(own.size()), true, random_() % 2 * 0.25}, false,
               original_.project);
  }

  void add_look_alike(const Original& other) {
    const Passage& passage = other.specimen.passage;
    const Likeness likeness = likeness_of(original_.specimen.passage, passage);
    // Within a project, close pairs may well be copies; between two, nearly equal ones may be.
    const bool unrelated = other.project != original_.project;
    if (passage.overlaps(original_.specimen.passage) || likeness.similarity < kLeastSimilarity ||
        (unrelated ? likeness.same_text > 0.6 : !shares_only_skeleton(likeness))) {
      return;
    }
    add(passage, false, other.project);
    add_edited(passage, {}, false, other.project);
  }

  models::NearMissExamples examples;

 private:
  void add_edited(const Passage& passage, const Mutation& mutation, bool is_copy,
                  std::size_t project) {
    const clones::Outline mutant(
        mutate({passage.outline->file(), passage[0].function}, mutation, random_).file);
    const Passage edited = Passage::of_function(mutant, 0);
    if (mutation.rewrite && likeness_of(passage, edited).same_shape > 0.55) return;
    add(edited, is_copy, project);
  }

  void add(const Passage& other, bool is_copy, std::size_t project) {
    const Likeness likeness = likeness_of(original_.specimen.passage, other);
    if (likeness.similarity < kLeastSimilarity || likeness.similarity > kMostSimilarity) return;
    clones::encode({original_.specimen.passage, other, likeness}, examples.pairs);
    examples.labels.push_back(is_copy ? 1 : 0);
    examples.held_out.push_back(is_held_out(original_.project) || is_held_out(project) ? 1 : 0);
  }

  const Original& original_;
  std::mt19937_64 random_;
};

// A sample of a project's distinct functions.
void add_originals(const workspace::Files& files, std::size_t project,
                   std::deque<clones::Outline>& outlines, std::vector<Original>& originals) {
  const workspace::CopySettings settings;
  std::map<std::uint64_t, Specimen> distinct;
  for (const auto& file : files) {
    for (const Passage& passage : searchable_functions(outlines.emplace_back(file), settings)) {
      const Specimen specimen(passage);
      if (is_substantial(specimen, settings) && specimen.has_logic)
        distinct.emplace(specimen.digest.renamed, specimen);
    }
  }
  std::size_t taken = 0;
  for (const auto& [hash, specimen] : distinct) {
    if (taken++ < kFunctionsPerProject) originals.push_back({specimen, project});
  }
}

clones::FeatureIndex index_of(const std::vector<Original>& originals, std::size_t project,
                              bool within) {
  std::vector<std::vector<clones::Feature>> features(originals.size());
  for (std::uint32_t at = 0; at < originals.size(); ++at) {
    if ((originals[at].project == project) == within)
      features[at] = features_of(originals[at].specimen.passage);
  }
  return clones::FeatureIndex(features);
}

}  // namespace

models::NearMissExamples make_near_miss_examples(const std::vector<workspace::Files>& projects,
                                                 const Context& context) {
  std::deque<clones::Outline> outlines;
  std::vector<Original> originals;
  for (std::size_t project = 0; project < projects.size(); ++project) {
    add_originals(projects[project], project, outlines, originals);
  }

  std::vector<models::NearMissExamples> parts(originals.size());
  for (std::size_t project = 0; project < projects.size(); ++project) {
    const std::array indexes = {index_of(originals, project, true),
                                index_of(originals, project, false)};
    const auto own = std::ranges::equal_range(originals, project, {}, &Original::project);
    for_each_index(own.size(), "Mutating", context, [&](std::size_t offset) {
      const std::size_t at = (own.begin() - originals.begin()) + offset;
      Maker maker(originals[at], at);
      maker.add_mutants();
      const auto features = features_of(originals[at].specimen.passage);
      for (const auto hit : indexes[0].search(features, 6))
        maker.add_look_alike(originals[hit.item]);
      for (const auto hit : indexes[1].search(features, 24))
        maker.add_look_alike(originals[hit.item]);
      parts[at] = std::move(maker.examples);
    });
  }

  models::NearMissExamples examples;
  for (const models::NearMissExamples& part : parts) {
    for (std::size_t pair = 0; pair < part.labels.size(); ++pair) {
      examples.pairs.append(part.pairs, pair);
      examples.labels.push_back(part.labels[pair]);
      examples.held_out.push_back(part.held_out[pair]);
    }
  }
  return examples;
}

models::NearMissExamples make_near_miss_examples(const Corpus& corpus, const Context& context) {
  std::vector<workspace::Files> projects;
  for (const Use use : {Use::Library, Use::Ports}) {
    for (const Family& family : corpus.families(Role::Train, use, context)) {
      workspace::Files& files = projects.emplace_back();
      for (const Port& port : family.ports)
        files.insert(files.end(), port.files.begin(), port.files.end());
    }
  }
  models::NearMissExamples examples = make_near_miss_examples(projects, context);
  examples.metadata = corpus.provenance();
  return examples;
}

}  // namespace cognate::training
