// The example file that the comment network learns from.
#pragma once

#include "analysis/comments/describing/word_tree.h"
#include "models/files/comment_network.h"
#include "training/corpus.h"

namespace cognate::training {

// Without repeats, and without copies of benchmark functions.
models::CommentExamples make_comment_examples(const Corpus& corpus, const Context& context);

}  // namespace cognate::training
