#include "analysis/comments/grounding.h"

#include <algorithm>
#include <array>

#include "analysis/syntax/characters.h"
#include "analysis/text.h"

namespace cognate::comments {
namespace {

using models::WordNode;

constexpr std::size_t kLeastWords = 3;
constexpr float kDoubtful = -1;

// What a word in a function's name says that it does.
constexpr auto kMeanings = std::to_array<std::pair<std::string_view, std::string_view>>({
    {" get ", "get return"},
    {" is has can should contains equals exists matches needs supports ",
     "return check test determine"},
    {" create make new build ", "create construct"},
    {" alloc ", "allocate"},
    {" to as ", "convert"},
    {" init setup ", "initialize"},
    {" on cb callback ", "handle"},
    {" del delete erase ", "delete remove"},
    {" calc calculate compute ", "calculate compute"},
    {" free destroy dealloc ", "free deallocate"},
    {" cmp ", "compare"},
    {" recv ", "receive"},
    {" exec ", "execute"},
    {" cleanup ", "clean"},
    {" shutdown ", "shut"},
});

// These need something after them.
constexpr std::string_view kLeadingWords =
    " , 's a an and any are as at be between by can for from given has have if in into is its"
    " of on or should specified than that the their this to using when whether which will with ";

// These claim nothing about what the code deals with.
constexpr std::string_view kNeutralWords =
    " all another associated available based contained containing contains converted copy"
    " corresponding created current currently data default element elements equal equivalent exists"
    " false first function helper information instance internal it method new number object objects"
    " one operator provided representation representing result returned returns same single "
    "specific"
    " down supplied them true two underlying up used value values ";

std::string stem_of(std::string word) {
  for (const std::string_view ending :
       {"ation", "ing", "ies", "ied", "ion", "ed", "es", "s", "e", "y"}) {
    if (word.size() >= ending.size() + 3 && word.ends_with(ending) && !word.ends_with("ss")) {
      word.resize(word.size() - ending.size());
      break;
    }
  }
  if (word.size() > 3 && word.back() == word[word.size() - 2]) word.pop_back();
  return word;
}

}  // namespace

Grounding::Grounding(const WordTree& tree, bool has_result)
    : name_(tree.words_of_kind(WordNode::kOwnName)) {
  // C's names begin with their library's, which tells nothing.
  std::string library;
  if (tree.language() == syntax::Language::C && name_.size() > 2 && name_[0].size() <= 3 &&
      !is_verb(name_[0]) && !is_among(name_[0], " is has to on ")) {
    library = name_[0];
    name_.erase(name_.begin());
  }
  add_verbs(tree, has_result);
  float support = 0;
  for (std::size_t at = 0; at < tree.words.size(); ++at) {
    const std::string& word = tree.words[at];
    const std::uint8_t kind = tree.nodes[at].kind;
    if (kind == static_cast<std::uint8_t>(syntax::Kind::Block)) support = kDoubtful;
    // Text from elsewhere than the two names may be in another encoding, or cut within a letter.
    const bool is_fit = (is_harmless(word) || kind >= WordNode::kOwnerName) && word != library &&
                        std::ranges::all_of(word, syntax::is_word_character);
    const bool stands_alone = word.size() > 1 || kind >= WordNode::kOwnerName ||
                              kind == static_cast<std::uint8_t>(syntax::Kind::Parameter);
    // Outside the two names, these are never what a function is about.
    const bool is_plumbing =
        is_among(word, " void static virtual struct unsigned status declare ") &&
        kind < WordNode::kOwnerName;
    if (!is_fit || !stands_alone || is_plumbing) continue;
    stems_.emplace(stem_of(word), support);
    stems_.emplace(stem_of(spelled_out(word)), support);
  }
}

void Grounding::add_verbs(const WordTree& tree, bool has_result) {
  for (const std::string& word : name_) {
    // Only C puts the verb anywhere.
    const bool leads = &word == name_.data() || tree.language() == syntax::Language::C;
    if (!leads && !verbs_.empty()) break;
    if (is_verb(word)) verbs_.emplace(word, leads ? 0 : kDoubtful);
    for (const auto& [words, verbs] : kMeanings) {
      if (!is_among(word, words)) continue;
      for (const std::string_view verb : split(verbs, " ")) verbs_.emplace(verb, 0);
    }
  }
  const bool names_verb = !verbs_.empty();
  if (has_result) verbs_.emplace("return", names_verb ? 2 * kDoubtful : 0);
  if (!has_result) verbs_.erase("return");
  if (names_verb || name_.empty()) return;
  const std::string& first = name_[0];
  const bool acts = !has_result || first.ends_with("ize") || first.ends_with("ify");
  if (acts && first.size() > 3 && !first.ends_with('s') && !first.ends_with("ing") &&
      !is_adjective(first) && !is_preposition(first) &&
      (name_.size() == 1 || tree.language() != syntax::Language::C)) {
    verbs_.emplace(first, 0);
  }
  verbs_.emplace(has_result ? "get" : "handle", has_result ? 0 : kDoubtful);
}

float Grounding::support_for(const std::string& word, bool is_first) const {
  if (is_first) return verbs_.contains(word) ? verbs_.at(word) : models::kImpossible;
  if (word.empty() || is_among(word, kLeadingWords)) return 0;
  if (const auto found = stems_.find(stem_of(word)); found != stems_.end()) return found->second;
  return is_among(word, kNeutralWords) ? kDoubtful / 2 : models::kImpossible;
}

bool Grounding::keeps_negations(const Words& sentence) const {
  const auto negates = [](const std::string& word) {
    return is_among(word, " no non not without never ");
  };
  return std::ranges::any_of(name_, negates) == std::ranges::any_of(sentence, negates);
}

std::size_t Grounding::omissions(const Words& sentence) const {
  return std::ranges::count_if(name_, [&](const std::string& word) {
    return std::ranges::count(sentence, stem_of(word), stem_of) +
                   std::ranges::count(sentence, spelled_out(word)) ==
               0 &&
           std::ranges::none_of(kMeanings,
                                [&](const auto& meaning) { return is_among(word, meaning.first); });
  });
}

bool may_follow(std::span<const std::string> written, const std::string& next) {
  if (next.empty())
    return written.size() >= kLeastWords && !is_among(written.back(), kLeadingWords);
  for (std::size_t at = 0; at < written.size(); ++at) {
    if (written[at] != next) continue;
    const bool same_pair = at > 0 && written[at - 1] == written.back();
    if (!is_among(next, kLeadingWords) || same_pair || at + 1 == written.size()) return false;
  }
  return true;
}

}  // namespace cognate::comments
