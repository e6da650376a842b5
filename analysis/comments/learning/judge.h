// Weighs a proposed sentence. It learned from people's comments which proposals agree with what the
// author wrote, and how a real sentence differs from a corrupted or mismatched one.
#pragma once

#include <array>
#include <memory>
#include <span>
#include "analysis/comments/describing/description.h"
#include "models/files/scorer.h"

namespace cognate::comments {

// The weights fix their order.
enum class Clue : std::uint8_t {
  ByRule,
  ByName,
  ByNetwork,
  ByField,
  ByPrecedent,
  ByCallee,
  ByStranger,
  OfParameter,
  OfResult,
  OfThrown,
  OfClass,
  OfConstructor,
  HasBody,
  // Of the donor, beside the definition.
  Similarity,
  BestSimilarity,
  SameName,
  SameOwner,
  SameFile,
  Overrides,
  Delegates,
  NameOverlap,
  ParameterOverlap,
  SameArity,
  SameResult,
  SameSlot,
  Likeness,
  SameBody,
  IsAside,
  // Of the retelling.
  Swaps,
  Loose,
  Unshared,
  Shortened,
  Unaccounted,
  // Of the sentence.
  Length,
  InSignature,
  InCode,
  News,
  Unfounded,
  OfNeighbours,
  NameCovered,
  ParametersCovered,
  HasVerb,
  VerbFits,
  Denies,
  Consensus,
  Echoes,
  Count
};

// From here on, two bodies do one thing.
inline constexpr float kLeastLikeness = 0.8F;

struct Evidence : std::array<float, static_cast<std::size_t>(Clue::Count)> {
  void set(Clue clue, auto value) {
    (*this)[static_cast<std::size_t>(clue)] = static_cast<float>(value);
  }
  float of(Clue clue) const { return (*this)[static_cast<std::size_t>(clue)]; }
};

struct Proposal {
  SummarySource source = SummarySource::Rule;
  std::string text;  // without a full stop
  std::vector<std::string> details;
  Evidence evidence{};
  float agreement = 0;  // the BLEU-4 to expect of it, from 0 to 1
  float truth = 0;      // how likely it is that the author's comment bears out each of its words
  // Of a borrowed one. The scorers do not read these.
  std::string donor;                // the name of the definition that it was said of
  std::string original;             // as it was said there
  bool is_misplaced = false;        // the two differ in a way that no retelling mends
  bool is_given_otherwise = false;  // the types of their parameters differ
  bool is_confirmed = false;        // donors of two names, retold, give the same words

  // Whether it may be written with nobody asking for it by its line.
  bool passes() const;
};

// Any thread may ask.
class Judge {
 public:
  static constexpr const char* kContent = "comment-judge";
  static constexpr const char* kAgreement = "agreement.";
  static constexpr const char* kTruth = "truth.";

  explicit Judge(const models::TensorFile& weights);
  static const Judge& built_in();

  // Scores them, and puts the one that should agree most first.
  void weigh(std::vector<Proposal>& proposals) const;

 private:
  std::unique_ptr<models::Scorer> agreement_;
  std::unique_ptr<models::Scorer> truth_;
};

}  // namespace cognate::comments
