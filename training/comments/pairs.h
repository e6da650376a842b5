// The documented functions of a corpus, each with the first sentence of its comment.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "analysis/comments/reading/symbol_index.h"
#include "training/corpus.h"

namespace cognate::training {

enum class CommentSplit : std::uint8_t { Train, Tune, Benchmark };

struct CommentPair {
  const comments::Subject* function;
  const comments::Subject* definition;  // may be null
  std::string sentence;
};

// Calls `visit` once for each repository. A function that is documented twice counts once.
void each_documented_library(
    const Corpus& corpus, CommentSplit split, const Context& context,
    const std::function<void(const Source&, const std::vector<CommentPair>&)>& visit);

}  // namespace cognate::training
