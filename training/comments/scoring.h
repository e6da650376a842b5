// Scores first sentences against those that people wrote. Comments are removed from a repository,
// and each is asked for by its line. No twin is asked.
#pragma once

#include <array>
#include "analysis/comments/describing/summarizer.h"
#include "analysis/comments/learning/judge.h"
#include "training/comments/pairs.h"

namespace cognate::training {

// Retrieval is the unchanged sentence of the nearest function that still has a comment.
inline constexpr std::array<const char*, 3> kCommentMethods{"cognate", "template", "retrieval"};

struct ScoredSentence {
  workspace::Place place;
  std::string reference;
  comments::SummarySource source{};
  std::array<std::string, kCommentMethods.size()> sentences;
};

struct CommentTrial {
  const Corpus& corpus;
  CommentSplit split;
  const comments::Summarizer& summarizer;
  std::size_t divisor;  // one in this many comments is removed
  std::size_t most;     // from each repository, spread evenly
};

std::vector<ScoredSentence> sum_up_libraries(const CommentTrial& trial,
                                             const comments::Judge& judge, const Context& context);

}  // namespace cognate::training
