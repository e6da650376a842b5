// The examples that the built-in tree encoder learns from: twins in the training ports and in the
// solution collections, without repeats and without copies of benchmark functions.
#pragma once

#include "models/files/tree_encoder.h"
#include "training/corpus.h"

namespace cognate::training {

models::TreeExamples make_twin_examples(const Corpus& corpus, const Context& context);

}  // namespace cognate::training
