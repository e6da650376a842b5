#include "analysis/clones/copies/verdict.h"

#include <algorithm>

#include "analysis/clones/copies/embedded_text.h"

namespace cognate::clones {
namespace {

using workspace::CopySettings;

constexpr double kSureSimilarity = 0.88;
// Where a plain threshold takes the network's place.
constexpr double kPlainSimilarity = 0.78;

// How much longer a run of calls must be than code with logic.
constexpr double kCallsFactor = 1.5;
// Code is a table if it weighs this many times more with its repeats than without.
constexpr std::uint32_t kLeastRowsOfTable = 6;

// Short code often has the same shape by chance, so the less two passages share, the longer they
// must be.
double size_factor(double same_words, double similarity) {
  return 1 + (1.4 * (1 - same_words)) + (3.5 * std::max(0.0, kSureSimilarity - similarity));
}

// Runs of calls count only for what they repeat word for word. If words are all that differs, they
// are rows of a table, unless they are long and nearly the same.
bool calls_repeat(const Likeness& likeness, std::uint32_t statements) {
  const bool only_words_differ = likeness.same_shape > 0.999;
  const double needed = !only_words_differ ? 0.7 : statements >= 12 ? 0.85 : 0.999;
  return likeness.same_text >= needed && likeness.same_words >= 0.85;
}

}  // namespace

Specimen::Specimen(const Passage& passage)
    : passage(passage),
      digest(digest_of(passage)),
      weight(passage.weight()),
      has_logic(passage.has_logic()) {
  const Substance substance = substance_of(passage);
  nodes = substance.nodes();
  statements =
      substance.statements() - (passage.is_function() && substance.statements() > 0 ? 1 : 0);
}

std::uint32_t least_nodes(bool is_function, const CopySettings& settings) {
  return is_function ? settings.min_nodes : settings.min_nodes * 5 / 3;
}

bool is_substantial(const Specimen& specimen, const CopySettings& settings) {
  const bool is_function = specimen.passage.is_function();
  return specimen.nodes >=
             least_nodes(is_function, settings) * (specimen.has_logic ? 1 : kCallsFactor) &&
         specimen.statements >= settings.min_statements + (is_function ? 0 : 1);
}

bool is_worth_a_verbatim_match(const Specimen& specimen, const CopySettings& settings) {
  const syntax::Tree& tree = specimen.passage.outline->tree();
  const syntax::Node& function = tree[specimen.passage[0].node];
  // Code that only stores its parameters is boilerplate, however long.
  const bool does_something =
      specimen.has_logic || std::ranges::count(std::span(&function, function.size),
                                               syntax::Kind::Call, &syntax::Node::kind) > 1;
  // Such as a switch of like cases, or one call with many different literals.
  const bool is_table = specimen.nodes * kLeastRowsOfTable < specimen.weight;
  return does_something && !is_table && specimen.weight >= settings.min_nodes &&
         specimen.statements >= settings.min_statements;
}

std::uint64_t copy_key(const Specimen& specimen, const CopySettings& settings) {
  const double enough = least_nodes(specimen.passage.is_function(), settings) * size_factor(0, 1);
  return specimen.has_logic && specimen.nodes >= enough && !is_mostly_text(specimen.passage)
             ? specimen.digest.renamed
             : specimen.digest.worded;
}

Ruling rule_on_similarity(double similarity, const CopySettings& settings) {
  if (similarity < settings.min_similarity) return Ruling::Different;
  if (similarity >= kSureSimilarity) return Ruling::Copies;
  if (settings.network) return Ruling::Doubtful;
  return similarity >= kPlainSimilarity ? Ruling::Copies : Ruling::Different;
}

Verdict rule_on(const Specimen& left, const Specimen& right, const CopySettings& settings) {
  const Specimen& larger = left.nodes >= right.nodes ? left : right;
  const double lighter = std::min(left.weight, right.weight);
  if (left.passage.overlaps(right.passage) || !is_substantial(larger, settings) ||
      2 * lighter < settings.min_similarity * (left.weight + right.weight)) {
    return {};
  }
  const Likeness likeness = likeness_of(left.passage, right.passage);
  const bool renamed = left.digest.renamed == right.digest.renamed;
  const double similarity = renamed ? 1 : likeness.similarity;
  const bool is_function = larger.passage.is_function();
  const bool only_calls = !left.has_logic && !right.has_logic;
  if ((only_calls && !calls_repeat(likeness, larger.statements)) ||
      larger.nodes <
          least_nodes(is_function, settings) * size_factor(likeness.same_words, similarity)) {
    return {Ruling::Different, likeness};
  }
  if (similarity >= settings.min_similarity && is_mostly_text(larger.passage) &&
      text_similarity(left.passage, right.passage) < settings.min_similarity) {
    return {Ruling::Different, likeness};
  }
  CopySettings applied = settings;
  applied.network = settings.network && is_function;
  return {rule_on_similarity(similarity, applied), likeness};
}

}  // namespace cognate::clones
