// Which words a generated sentence may have. It opens with a verb that the function's name or
// result supports, names only what the signature or the nearest comment names, and neither repeats
// itself nor breaks off.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <unordered_map>

#include <unordered_set>
#include "analysis/comments/describing/word_tree.h"

namespace cognate::comments {

class Grounding {
 public:
  Grounding(const WordTree& tree, bool has_result);

  // What to add to the log-probability of a word, first or later: 0 for one of the signature, less
  // for a doubtful one, and kImpossible for one that nothing supports.
  float support_for(const std::string& word, bool is_first) const;
  // Whether the sentence denies something just if the name does.
  bool keeps_negations(const Words& sentence) const;
  // Whether the words of the name that it has still belong together as they do in the name.
  bool keeps_phrases(const Words& sentence) const;
  // How many words of the function's name the sentence leaves out.
  std::size_t omissions(const Words& sentence) const;

 private:
  void add_verbs(const WordTree& tree, bool has_result);

  Words name_;
  std::size_t verb_at_ = SIZE_MAX;
  bool names_action_ = false;

  std::unordered_map<std::string, float> verbs_;
  std::unordered_map<std::string, float> stems_;
  std::unordered_set<std::string> hinted_;
};

// Whether `next` keeps the sentence well-formed. An empty one ends it.
bool may_follow(std::span<const std::string> written, const std::string& next);

}  // namespace cognate::comments
