// Scores first sentences against those that people wrote. No twin is asked and no other comment
// is read, not even for its mood.
#pragma once

#include <array>
#include <string>
#include <vector>

#include "analysis/comments/describing/summarizer.h"
#include "training/comments/pairs.h"

namespace cognate::training {

inline constexpr std::array<const char*, 3> kCommentMethods{"cognate", "template", "retrieval"};

struct ScoredSentence {
  workspace::Place place;  // has only a language in the random split
  std::string reference;
  bool by_rule = false;
  // In the order of kCommentMethods.
  std::array<std::string, kCommentMethods.size()> sentences;
};

struct CommentTrial {
  const Corpus& corpus;
  const comments::Summarizer& summarizer;
  std::size_t most;  // from each repository, or from the random fifth, spread evenly
};

std::vector<ScoredSentence> sum_up_libraries(const CommentTrial& trial, CommentSplit split,
                                             const Context& context);
// The network alone, on the Java examples that `train comments --random-split` keeps aside.
std::vector<ScoredSentence> sum_up_random_fifth(const CommentTrial& trial, const Context& context);

}  // namespace cognate::training
