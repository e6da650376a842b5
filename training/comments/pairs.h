// The documented functions of a corpus, each with the first sentence of its comment.
#pragma once

#include <functional>
#include <string>
#include "analysis/comments/reading/symbol_index.h"
#include "training/corpus.h"

namespace cognate::training {

enum class CommentSplit : std::uint8_t { Train, Tune, Benchmark };

struct CommentPair {
  const comments::Subject* function;
  const comments::Subject* definition;  // may be null
  std::string sentence;
};

// One repository. A function that is documented twice counts once.
struct Library {
  const comments::SymbolIndex& project;
  std::vector<CommentPair> functions;
  std::vector<CommentPair> classes;
};

void each_documented_library(const Corpus& corpus, CommentSplit split, const Context& context,
                             const std::function<void(const Library&)>& visit);

// A copy of a library from which the comments of one in `divisor` definitions, drawn by a hash,
// were removed; for 1, every comment. Offsets stay as they were.
class Stripped {
 public:
  Stripped(const Library& library, std::size_t divisor, const Context& context);

  const comments::SymbolIndex& project() const { return *project_; }
  // The definition as it is here, or null if it still has a comment.
  const comments::Subject* bare(const CommentPair& pair) const;

 private:
  std::map<workspace::FilePtr, workspace::FilePtr> copies_;
  std::optional<comments::SymbolIndex> project_;
};

}  // namespace cognate::training
