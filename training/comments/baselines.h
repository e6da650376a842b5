// What the comment network has to beat.
#pragma once

#include <string>
#include <unordered_map>
#include <vector>

#include "training/comments/examples.h"

namespace cognate::training {

// "Returns the NAME of this CLASS", without the name's `get`.
std::string sentence_by_template(const comments::WordTree& function);

// The sentence of the example in the same language that is nearest by TF-IDF over the words that
// the network reads.
class Retriever {
 public:
  // Examples that weigh nothing are left out. The examples must outlive it.
  explicit Retriever(const models::CommentExamples& examples);

  std::string sentence_for(const comments::WordTree& function) const;

 private:
  struct Posting {
    std::uint32_t example;
    float weight;
  };

  ExampleReader reader_;
  std::vector<float> norms_;
  std::unordered_map<std::string, std::vector<Posting>> postings_;  // by language and word
  std::vector<float> sizes_;                                        // by language
};

}  // namespace cognate::training
