// The pairs that the near-miss judge learns from, all of them alike enough to be in doubt.
//
// Copies are real functions with a few edits. The others are look-alikes that the index finds in
// unrelated projects, neighbours that share a skeleton but few statements, and rewrites. Half of
// those get an edit too, so that an edit's traces do not give the answer away.
#pragma once

#include <vector>

#include "analysis/context.h"
#include "models/files/near_miss_judge.h"
#include "training/corpus.h"

namespace cognate::training {

// Every fourth project is held out.
models::NearMissExamples make_near_miss_examples(const std::vector<workspace::Files>& projects,
                                                 const Context& context);
// From the corpus's training libraries and ports.
models::NearMissExamples make_near_miss_examples(const Corpus& corpus, const Context& context);

}  // namespace cognate::training
