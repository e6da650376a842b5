// What the judge of sentences learns from. Comments are removed from a repository, and all that is
// then proposed is compared with them. Each real sentence also stands against a corrupted one and
// against its neighbours'.
#pragma once

#include "analysis/comments/describing/summarizer.h"
#include "analysis/comments/learning/judge.h"
#include "models/files/training_plan.h"
#include "training/comments/pairs.h"

namespace cognate::training {

// Each with the `agreement` that it has, and a `truth` of 0 or 1. The network proposes only in
// repositories that it never saw.
std::vector<comments::Proposal> labelled_proposals(const Corpus& corpus, CommentSplit split,
                                                   const comments::Summarizer& summarizer,
                                                   std::size_t most, const Context& context);

models::TensorFile train_judge(const std::vector<comments::Proposal>& proposals,
                               const models::TrainingPlan& plan);

}  // namespace cognate::training
