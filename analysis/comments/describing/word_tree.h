// A function as the comment network reads it: its names, its signature and the beginning of its
// body, as a tree with at most one word at each node.
#pragma once

#include <string>
#include <vector>

#include "analysis/comments/describing/english.h"
#include "analysis/comments/reading/outline.h"
#include "analysis/weights.h"
#include "models/files/comment_network.h"

namespace cognate::comments {

// The sentence of the project's nearest comment.
struct Hint {
  // The kinds of its nodes: a word that holds here too, and one that rests on the other's code.
  static constexpr std::uint8_t kShared = 44;
  static constexpr std::uint8_t kUnshared = 45;

  Words words;
  float similarity = 0;
  std::vector<bool> is_shared;  // by word
};

struct WordTree {
  std::vector<models::WordNode> nodes;  // their words are not numbered yet
  Words words;                          // by node; empty for none

  // The root tells the network which language and mood to write for.
  syntax::Language language() const { return static_cast<syntax::Language>(nodes[0].place / 2); }
  Mood mood() const { return static_cast<Mood>(nodes[0].place % 2); }
  void set_mood(Mood mood);
  // With the language as that model numbers it.
  std::vector<models::WordNode> nodes_for(const ModelLanguages& languages) const;
  void set_language(syntax::Language language);
  // The words of the nodes of one kind, such as `WordNode::kOwnName`.
  Words words_of_kind(std::uint8_t kind) const;
};

// `definition` may be null.
WordTree word_tree_of(const Subject& function, const Subject* definition, Mood mood,
                      const Hint& hint = {});

// A sentence as the network learns it: plain words, commas and `'s`, its first verb without an
// ending. Empty for one that is no plain sentence.
Words training_words(std::string_view sentence);
// The other way, without capital or full stop.
std::string sentence_from(Words words, Mood mood);

// The words of an example file or of weights, by number.
Words spelled(const std::vector<std::uint8_t>& spellings);

}  // namespace cognate::comments
