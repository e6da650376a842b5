#include "analysis/comments/describing/grounding.h"

#include <algorithm>

#include "analysis/syntax/characters.h"
#include "support/text.h"

namespace cognate::comments {
namespace {

using models::WordNode;

constexpr std::size_t kLeastWords = 3;
constexpr float kDoubtful = -1;

// Such as "retransmit" or "serialize", which no list has all of.
bool looks_like_verb(const std::string& word) {
  const bool has_prefix = word.size() > 5 && (word.starts_with("re") || word.starts_with("un")) &&
                          is_verb(word.substr(2));
  return is_verb(word) || has_prefix ||
         (word.size() > 7 &&
          (word.ends_with("ize") || word.ends_with("ify") || word.ends_with("iate")));
}

// C's names put the verb anywhere, and the module before it may look like one.
std::size_t place_of_verb(const Words& name, bool is_procedural) {
  const auto acts = [](const std::string& word) {
    return looks_like_verb(word) || !meanings_of(word).empty();
  };
  const std::size_t first = std::ranges::find_if(name, acts) - name.begin();
  if (first == name.size()) return SIZE_MAX;
  // As in `allowed_to_send` and `post_process`.
  if (first > 0 && is_preposition(name[first]) && is_adjective(name[first - 1])) return SIZE_MAX;
  if (name[first] == "post" && first + 1 < name.size() && is_verb(name[first + 1]) &&
      !is_listed(name[first + 1], "nouns_too"))
    return SIZE_MAX;
  if (name.size() > 1 && is_one_of(name.back(), "cb callback") &&
      !is_listed(name[first], "plain_verbs"))
    return name.size() - 1;
  if (!is_procedural || is_listed(name[first], "plain_verbs")) return first;
  const auto plain =
      std::ranges::find_if(name, [](const auto& word) { return is_listed(word, "plain_verbs"); });
  if (plain != name.end()) return plain - name.begin();
  return acts(name.back()) && !is_listed(name.back(), "nouns_too") ? name.size() - 1 : first;
}

}  // namespace

Grounding::Grounding(const WordTree& tree, bool has_result)
    : name_(tree.words_of_kind(WordNode::kOwnName)) {
  // C's names begin with their library's, which tells nothing.
  std::string library;
  if (traits_of(tree.language()).procedural && name_.size() > 2 && name_[0].size() <= 3 &&
      !is_verb(name_[0]) && !is_one_of(name_[0], "is has to on")) {
    library = name_[0];
    name_.erase(name_.begin());
  }
  add_verbs(tree, has_result);
  const auto is_named = [&](std::string_view words) {
    return std::ranges::any_of(name_,
                               [&](const std::string& word) { return is_one_of(word, words); });
  };
  if (is_named(" count size length len num ")) stems_.emplace("number", 0);
  if (is_named(word_list("questions"))) {
    for (const std::string_view word : split(word_list("claiming"), " "))
      stems_.emplace(stem_of(std::string(word)), 0);
  }
  for (std::size_t at = 0; at < tree.words.size(); ++at) {
    const std::string& word = tree.words[at];
    const std::uint8_t kind = tree.nodes[at].kind;
    // The network makes up relations between the words of a body.
    if (kind == static_cast<std::uint8_t>(syntax::Kind::Block)) break;
    if (kind == Hint::kUnshared) continue;
    if (kind == Hint::kShared) {
      hinted_.insert(word);
      continue;
    }
    // Text from elsewhere than the two names may be in another encoding, or cut within a letter.
    const bool is_fit = (is_harmless(word) || kind >= WordNode::kOwnerName) && word != library &&
                        std::ranges::all_of(word, syntax::is_word_character);
    const bool stands_alone = word.size() > 1 || kind >= WordNode::kOwnerName ||
                              kind == static_cast<std::uint8_t>(syntax::Kind::Parameter);
    // Outside the two names, these are never what a function is about.
    const bool is_plumbing =
        is_one_of(word, "void static virtual struct unsigned status declare char") &&
        kind < WordNode::kOwnerName;
    if (!is_fit || !stands_alone || is_plumbing) continue;
    stems_.emplace(stem_of(word), 0);
    stems_.emplace(stem_of(spelled_out(word)), 0);
  }
  // Or "init" would be said again after "initialize".
  if (verb_at_ != SIZE_MAX && verb_at_ > 0 && !is_one_of(name_[verb_at_], "cb callback")) {
    stems_.erase(stem_of(name_[verb_at_]));
    stems_.erase(stem_of(spelled_out(name_[verb_at_])));
  }
}

void Grounding::add_verbs(const WordTree& tree, bool has_result) {
  const bool is_procedural = traits_of(tree.language()).procedural;
  verb_at_ = place_of_verb(name_, is_procedural);
  const bool names_verb = verb_at_ != SIZE_MAX;
  if (names_verb) {
    const std::string& word = name_[verb_at_];
    if (looks_like_verb(word)) verbs_.emplace(word, verb_at_ == 0 || is_procedural ? 0 : kDoubtful);
    for (const std::string_view verb : meanings_of(word)) verbs_.emplace(verb, 0);
    names_action_ = (is_procedural && !is_listed(word, "nouns_too")) ||
                    (!is_procedural && verb_at_ == 0) || is_listed(word, "plain_verbs") ||
                    is_one_of(word, "cb callback");
  }
  const bool names_thing =
      has_result && !name_.empty() && (!names_verb || is_listed(name_[verb_at_], "nouns_too"));
  if (names_thing && !names_action_) {
    verbs_ = {{"return", 0}, {"get", 0}};
    verb_at_ = SIZE_MAX;
    return;
  }
  // After a verb, the result may be a mere status; but `size` and `lastUpdate` are nouns.
  const bool may_be_noun =
      !names_verb || (!is_procedural && (!looks_like_verb(name_[0]) || name_.size() == 1) &&
                      name_[0] != "pre" && name_[0] != "post");
  if (has_result && may_be_noun) verbs_.emplace("return", names_verb ? 2 * kDoubtful : 0);
  if (!has_result) verbs_.erase("return");
  if (names_verb || name_.empty()) return;
  const std::string& first = name_[0];
  const bool acts = !has_result || first.ends_with("ize") || first.ends_with("ify");
  if (acts && first.size() > 3 && !first.ends_with('s') && !first.ends_with("ing") &&
      !is_adjective(first) && !is_preposition(first) && (name_.size() == 1 || !is_procedural)) {
    verbs_.emplace(first, 0);
  }
  verbs_.emplace(has_result ? "get" : "handle", has_result ? 0 : kDoubtful);
}

float Grounding::support_for(const std::string& word, bool is_first) const {
  if (hinted_.contains(word) && (!is_first || (is_verb(word) && !is_one_of(word, "get return"))))
    return 0;
  if (is_first) return verbs_.contains(word) ? verbs_.at(word) : models::kImpossible;
  // It often has these the wrong way round.
  const bool needs_grounds = is_one_of(word, "into between") || is_listed(word, "claiming");
  if (word.empty() || (is_listed(word, "leading") && !needs_grounds)) return 0;
  if (const auto found = stems_.find(stem_of(word)); found != stems_.end()) return found->second;
  return is_listed(word, "neutral") ? kDoubtful / 2 : models::kImpossible;
}

bool Grounding::keeps_negations(const Words& sentence) const {
  const auto negates = [](const std::string& word) {
    return is_one_of(word, "no non not without never");
  };
  return std::ranges::any_of(name_, negates) == std::ranges::any_of(sentence, negates);
}

bool Grounding::keeps_phrases(const Words& sentence) const {
  Words stems;
  for (const std::string& word : sentence) {
    if (!is_one_of(word, "a an the this given specified")) stems.push_back(stem_of(word));
  }
  if (stems.empty()) return false;
  const auto place_of = [&](const std::string& word) {
    const auto found = std::find_if(stems.begin() + 1, stems.end(), [&](const std::string& stem) {
      return stem == stem_of(word) || stem == stem_of(spelled_out(word));
    });
    return found - stems.begin();
  };
  // The word before the verb, and those after it, are its object.
  for (std::size_t at = std::max<std::size_t>(verb_at_, 1) - 1; at < name_.size(); ++at) {
    if (at == verb_at_ || name_[at].size() < (at > verb_at_ ? 3 : 4) ||
        !meanings_of(name_[at]).empty() || is_listed(name_[at], "leading") ||
        is_one_of(name_[at], "per impl internal"))
      continue;
    if (place_of(name_[at]) == std::ssize(stems)) return false;
  }
  // `printFlags` prints the flags, not something to the flags.
  if (names_action_ && verb_at_ + 1 < name_.size() && !is_listed(name_[verb_at_], "questions") &&
      !is_preposition(name_[verb_at_]) && !is_preposition(name_[verb_at_ + 1])) {
    const auto object = stems.begin() + place_of(name_[verb_at_ + 1]);
    if (object != stems.end() && std::any_of(stems.begin() + 1, object, [](const auto& word) {
          return is_one_of(word, "to from into");
        }))
      return false;
  }
  for (std::size_t at = 0; at + 1 < name_.size(); ++at) {
    if (at == verb_at_ || at + 1 == verb_at_ || is_preposition(name_[at]) ||
        is_preposition(name_[at + 1]))
      continue;
    const std::ptrdiff_t left = place_of(name_[at]);
    const std::ptrdiff_t right = place_of(name_[at + 1]);
    if (left == std::ssize(stems) || right == std::ssize(stems)) continue;
    // `nodeText` may become "text of a node", and `numPoints` "number of points".
    const auto between = std::span(stems).subspan(std::min(left, right), std::abs(right - left));
    const auto links =
        std::ranges::count_if(between, [](const auto& word) { return is_listed(word, "leading"); });
    const bool by_of = links == 1 && std::ranges::count(between, "of") == 1;
    if (right < left ? !by_of : links > 0 && !by_of && !is_listed(name_[0], "questions"))
      return false;
  }
  return true;
}

std::size_t Grounding::omissions(const Words& sentence) const {
  return std::ranges::count_if(name_, [&](const std::string& word) {
    return std::ranges::count(sentence, stem_of(word), stem_of) +
                   std::ranges::count(sentence, spelled_out(word)) ==
               0 &&
           !!meanings_of(word).empty();
  });
}

bool may_follow(std::span<const std::string> written, const std::string& next) {
  if (next.empty()) return written.size() >= kLeastWords && !is_listed(written.back(), "leading");
  for (std::size_t at = 0; at < written.size(); ++at) {
    if (written[at] != next) continue;
    const bool same_pair = at > 0 && written[at - 1] == written.back();
    if (!is_listed(next, "leading") || same_pair || at + 1 == written.size()) return false;
  }
  return true;
}

}  // namespace cognate::comments
