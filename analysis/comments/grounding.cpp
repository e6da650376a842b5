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
constexpr std::string_view kQuestions =
    " is has can should contains equals exists matches needs supports ";

// What a word in a function's name says that it does.
constexpr auto kMeanings = std::to_array<std::pair<std::string_view, std::string_view>>({
    {" get getitem getattr ", "get return"},
    {" setitem setattr ", "set"},
    {kQuestions, "return check test determine"},
    {" create make new build ", "create construct"},
    {" alloc ", "allocate"},
    {" to as ", "convert"},
    {" init setup ", "initialize"},
    {" on cb callback ", "handle"},
    {" del delete delitem erase ", "delete remove"},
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
    " all associated corresponding current data down element instance new object provided"
    " representation result supplied underlying up value values ";

// These open a claim, for which only a name that asks a question gives grounds.
constexpr std::string_view kClaimingWords =
    " are be can false has have if is should that true when whether which will ";

// Such as "retransmit" or "serialize", which no list has all of.
bool looks_like_verb(const std::string& word) {
  const bool has_prefix = word.size() > 5 && (word.starts_with("re") || word.starts_with("un")) &&
                          is_verb(word.substr(2));
  return is_verb(word) || has_prefix ||
         (word.size() > 7 &&
          (word.ends_with("ize") || word.ends_with("ify") || word.ends_with("iate")));
}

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
  const auto is_named = [&](std::string_view words) {
    return std::ranges::any_of(name_,
                               [&](const std::string& word) { return is_among(word, words); });
  };
  if (is_named(" count size length len num ")) stems_.emplace("number", 0);
  if (is_named(kQuestions)) {
    for (const std::string_view word : split(kClaimingWords, " "))
      stems_.emplace(stem_of(std::string(word)), 0);
  }
  for (std::size_t at = 0; at < tree.words.size(); ++at) {
    const std::string& word = tree.words[at];
    const std::uint8_t kind = tree.nodes[at].kind;
    // The network makes up relations between the words of a body.
    if (kind == static_cast<std::uint8_t>(syntax::Kind::Block)) break;
    // Text from elsewhere than the two names may be in another encoding, or cut within a letter.
    const bool is_fit = (is_harmless(word) || kind >= WordNode::kOwnerName) && word != library &&
                        std::ranges::all_of(word, syntax::is_word_character);
    const bool stands_alone = word.size() > 1 || kind >= WordNode::kOwnerName ||
                              kind == static_cast<std::uint8_t>(syntax::Kind::Parameter);
    // Outside the two names, these are never what a function is about.
    const bool is_plumbing =
        is_among(word, " void static virtual struct unsigned status declare char ") &&
        kind < WordNode::kOwnerName;
    if (!is_fit || !stands_alone || is_plumbing) continue;
    stems_.emplace(stem_of(word), 0);
    stems_.emplace(stem_of(spelled_out(word)), 0);
  }
}

void Grounding::add_verbs(const WordTree& tree, bool has_result) {
  for (const std::string& word : name_) {
    // C's names put the verb anywhere, and the module before it may look like one.
    const bool is_first = &word == name_.data();
    const bool is_c = tree.language() == syntax::Language::C;
    const bool is_module = is_c && name_.size() == 2 && is_first &&
                           (is_verb(name_[1]) || is_among(name_[1], " init dealloc del ")) &&
                           !is_among(word, " get set is has do ");
    if (!verbs_.empty()) break;
    if (is_module) continue;
    if (looks_like_verb(word)) verbs_.emplace(word, is_first || is_c ? 0 : kDoubtful);
    for (const auto& [words, verbs] : kMeanings) {
      if (!is_among(word, words)) continue;
      for (const std::string_view verb : split(verbs, " ")) verbs_.emplace(verb, 0);
    }
  }
  const bool names_verb = !verbs_.empty();
  // After a verb, the result may be a mere status; but `size` and `lastUpdate` are nouns.
  const bool may_be_noun = !names_verb || (tree.language() != syntax::Language::C &&
                                           (!looks_like_verb(name_[0]) || name_.size() == 1) &&
                                           name_[0] != "pre" && name_[0] != "post");
  if (has_result && may_be_noun) verbs_.emplace("return", names_verb ? 2 * kDoubtful : 0);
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
  // It often has "into" the wrong way round.
  const bool needs_grounds = word == "into" || is_among(word, kClaimingWords);
  if (word.empty() || (is_among(word, kLeadingWords) && !needs_grounds)) return 0;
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
