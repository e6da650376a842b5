#include "analysis/comments/learning/judge.h"

#include <algorithm>
#include <cmath>
#include "analysis/weights.h"
#include "models/files/library.h"

namespace cognate::comments {
namespace {

constexpr float kLeastTruth = 0.6F;
// For a sentence of another function, and for one that is retold for another name.
constexpr float kLeastTruthOfBorrowed = 0.65F;
constexpr float kLeastTruthOfRetold = 0.75F;

float probability_of(float log_odds) { return 1 / (1 + std::exp(-log_odds)); }

}  // namespace

bool Proposal::passes() const {
  const auto has = [&](Clue clue) { return evidence.of(clue) > 0; };
  // The author said it of the very field that is read or set.
  if (has(Clue::ByField)) return true;
  if (truth < kLeastTruth || is_misplaced || has(Clue::Unshared) || has(Clue::Unaccounted) ||
      has(Clue::Loose))
    return false;
  if (!has(Clue::ByPrecedent)) return true;
  const bool is_retold = has(Clue::Swaps) && !has(Clue::SameName) && !has(Clue::OfConstructor) &&
                         evidence.of(Clue::Likeness) < kLeastLikeness;
  if (truth < (is_retold ? kLeastTruthOfRetold : kLeastTruthOfBorrowed)) return false;
  // A plain comment is often a remark, or the title of a section.
  if (has(Clue::IsAside) && !has(Clue::HasVerb)) return false;
  // "Of two values" does not survive the loss of one.
  if (has(Clue::Swaps) && !has(Clue::SameName) && !has(Clue::SameArity) && !has(Clue::OfParameter))
    return false;
  // A word that is swapped for one of another name must stand for the same kind of thing.
  if (has(Clue::Swaps) && !has(Clue::SameName) && !has(Clue::SameResult) &&
      !has(Clue::OfConstructor) && !has(Clue::OfParameter) && !has(Clue::OfThrown))
    return false;
  // Short bodies are alike in any two classes.
  const bool is_alike = has(Clue::SameBody) || (has(Clue::SameOwner) && has(Clue::SameArity) &&
                                                evidence.of(Clue::Likeness) >= kLeastLikeness);
  if (!has(Clue::NameOverlap) && !has(Clue::OfConstructor) && !has(Clue::OfParameter) &&
      !has(Clue::OfThrown) && !is_alike)
    return false;
  if (!has(Clue::Unfounded))
    return has(Clue::SameOwner) || has(Clue::SameName) || !has(Clue::OfParameter);
  // A word that its own code lacks may be true of the donor alone. It holds here if the two are one
  // function, or if it is what this class says of such functions whatever their names.
  const bool is_near = has(Clue::SameOwner) && has(Clue::SameFile);
  // Or it may describe what the donor alone is given, as "a scalar" does a `float`.
  if (is_given_otherwise && !has(Clue::Delegates) && !has(Clue::Overrides) &&
      !has(Clue::OfParameter) && !has(Clue::OfThrown))
    return false;
  const bool is_overload = is_near && has(Clue::SameName) &&
                           ((has(Clue::ParameterOverlap) && has(Clue::Delegates)) || is_alike);
  // If the names differ in a word of the sentence, its other words may hang on that one.
  const bool is_copy = has(Clue::SameBody) && evidence.of(Clue::ParameterOverlap) == 1 &&
                       has(Clue::SameResult) &&
                       (has(Clue::SameName) || (is_near && !has(Clue::Swaps)));
  const bool is_custom = is_confirmed && (is_near || has(Clue::OfThrown));
  return has(Clue::Overrides) || is_overload || is_copy || is_custom || has(Clue::ByCallee);
}

Judge::Judge(const models::TensorFile& weights)
    : agreement_(
          models::load_api<models::ScorerApi>().load(weights, kAgreement, Evidence().size())),
      truth_(models::load_api<models::ScorerApi>().load(weights, kTruth, Evidence().size())) {}

const Judge& Judge::built_in() {
  // Never destroyed, as libtorch may be gone by then.
  static const Judge& judge = *new Judge(built_in_weights(kContent));
  return judge;
}

void Judge::weigh(std::vector<Proposal>& proposals) const {
  std::vector<float> rows;
  for (const Proposal& proposal : proposals)
    rows.insert(rows.end(), proposal.evidence.begin(), proposal.evidence.end());
  std::vector<float> agreements(proposals.size());
  std::vector<float> truths(proposals.size());
  agreement_->score(rows, agreements);
  truth_->score(rows, truths);
  for (std::size_t index = 0; index < proposals.size(); ++index) {
    proposals[index].agreement = probability_of(agreements[index]);
    proposals[index].truth = probability_of(truths[index]);
  }
  std::ranges::stable_sort(proposals, std::greater(), &Proposal::agreement);
}

}  // namespace cognate::comments
