// The example file that the comment network learns from.
#pragma once

#include "analysis/comments/describing/word_tree.h"
#include "models/files/comment_network.h"
#include "training/corpus.h"

namespace cognate::training {

// Without repeats, and without copies of benchmark functions.
models::CommentExamples make_comment_examples(const Corpus& corpus, const Context& context);

// The fifth of the examples that the published experiment tests on, drawn by function.
bool is_in_random_fifth(std::size_t example);

// An example file's words, spelled out again.
class ExampleReader {
 public:
  explicit ExampleReader(const models::CommentExamples& examples);

  comments::WordTree tree(std::size_t example) const;
  std::string sentence(std::size_t example, comments::Mood mood) const;

 private:
  const models::CommentExamples& examples_;
  ModelLanguages languages_;
  comments::Words spellings_;
};

}  // namespace cognate::training
