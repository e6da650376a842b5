// A function's first sentence, from the comment network.
#pragma once

#include <filesystem>
#include <memory>
#include <string>
#include <unordered_map>

#include "analysis/comments/describing/word_tree.h"

namespace cognate::comments {

// Any thread may ask.
class Summarizer {
 public:
  // Throws Error, naming the file, if it cannot be used.
  Summarizer(const models::TensorFile& weights, models::Device device);
  // The first call settles the device.
  static const Summarizer& built_in(models::Device device);

  // Lower-case words that `Grounding` allows, the verb without its ending. Empty if the network
  // finds no such sentence.
  Words summarize(const WordTree& tree, bool has_result) const;

  // Whether it learned to read the nearest comment, which earlier weights did not.
  bool takes_hints() const { return takes_hints_; }

 private:
  bool takes_hints_;
  ModelLanguages languages_;
  Words spellings_;
  std::unordered_map<std::string, models::Token> numbers_;
  std::unique_ptr<models::CommentNetwork> network_;
};

// The words as a sentence about the function, with its acronyms and class names spelled as there.
std::string worded(const Words& words, const Subject& function, Mood mood);

}  // namespace cognate::comments
