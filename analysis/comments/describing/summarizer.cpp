#include "analysis/comments/describing/summarizer.h"

#include <algorithm>
#include <cmath>
#include <optional>

#include "analysis/comments/describing/bleu.h"
#include "analysis/comments/describing/grounding.h"
#include "analysis/syntax/characters.h"
#include "analysis/syntax/words.h"
#include "models/files/library.h"
#include "support/text.h"

namespace cognate::comments {
namespace {

using models::CommentNetworkApi;
using models::Token;

constexpr std::size_t kBeamWidth = 10;
// A sentence's weight among the others: its log-probability, with this much for each word, less
// this much for each word of the function's name that it leaves out.
constexpr double kWordBonus = 0.5;
constexpr double kOmissionCost = 2;

struct Candidate {
  Words words;
  double weight = 0;
};

// The one that agrees most with the others, which is safer than the likeliest.
Words consensus_of(const std::vector<Candidate>& candidates) {
  const auto agreement = [&](const Candidate& candidate) {
    double sum = 0;
    for (const Candidate& other : candidates)
      sum += other.weight * smoothed_bleu(candidate.words, other.words);
    return sum;
  };
  const auto best = std::ranges::max_element(candidates, {}, agreement);
  return best == candidates.end() ? Words() : best->words;
}

}  // namespace

Summarizer::Summarizer(const models::TensorFile& weights, models::Device device)
    : takes_hints_(weights.metadata.contains("hints")),
      languages_(weights.metadata),
      spellings_(spelled(weights.get<std::uint8_t>("spellings"))) {
  if (2 * languages_.size() > models::WordNode::kPlaces)
    weights.refuse("it names too many languages");
  for (std::size_t number = 0; number < spellings_.size(); ++number) {
    numbers_.emplace(spellings_[number], number);
  }
  // A small corpus has fewer words than the network has room for.
  spellings_.resize(models::kKnownWords, "?");
  network_ = models::load_api<CommentNetworkApi>().load(weights, device);
}

const Summarizer& Summarizer::built_in(models::Device device) {
  // Never destroyed, as libtorch may be gone by then.
  static const Summarizer& summarizer =
      *new Summarizer(built_in_weights(CommentNetworkApi::kContent), device);
  return summarizer;
}

Words Summarizer::summarize(const WordTree& tree, bool has_result) const {
  std::vector<models::WordNode> nodes = tree.nodes_for(languages_);
  for (std::size_t at = 0; at < nodes.size(); ++at) {
    const auto known = numbers_.find(tree.words[at]);
    const auto first = std::ranges::find(tree.words, tree.words[at]) - tree.words.begin();
    nodes[at].word = known != numbers_.end() ? known->second : models::kKnownWords + first;
  }
  const auto word_of = [&](Token token) -> const std::string& {
    return token < models::kSpokenWords ? spellings_[token]
                                        : tree.words[token - models::kSpokenWords];
  };
  const auto words_in = [&](std::span<const Token> tokens) {
    Words words;
    for (const Token token : tokens) {
      if (token != models::kNoWord) words.push_back(word_of(token));
    }
    return words;
  };
  const Grounding grounding(tree, has_result);
  // Of later words; the search asks about most of them at every step.
  std::vector<std::optional<float>> supports(models::kSpokenWords + nodes.size());
  const auto bias = [&](std::span<const Token> written, Token next) {
    if (written.empty()) return grounding.support_for(word_of(next), true);
    std::optional<float>& support = supports[next];
    if (!support) support = grounding.support_for(word_of(next), false);
    const bool fits =
        *support != models::kImpossible && may_follow(words_in(written), word_of(next));
    return fits ? *support : models::kImpossible;
  };
  const models::Search search{kBeamWidth, models::kMaxSentenceWords + 1,
                              [](Token token) { return token == models::kNoWord; }, bias};

  std::vector<Candidate> candidates;
  for (const models::Hypothesis& hypothesis : beam_search(*network_->read(nodes), search)) {
    Words words = words_in(hypothesis.tokens);
    if (!grounding.keeps_negations(words) || !grounding.keeps_phrases(words)) continue;
    const double weight = std::exp(hypothesis.score + (kWordBonus * words.size()) -
                                   (kOmissionCost * grounding.omissions(words)));
    candidates.push_back({std::move(words), weight});
  }
  return consensus_of(candidates);
}

std::string worded(const Words& words, const Subject& function, Mood mood) {
  Words names{function.owner, function.result};
  for (const syntax::Parameter& parameter : function.parameters) names.push_back(parameter.type);
  std::erase_if(names, [](const std::string& name) {
    return plain_words(name).size() < 2 || !std::ranges::all_of(name, syntax::is_word_character);
  });
  const Words spellings = words_of(function.owner + " " + function.name);
  Words text;
  for (std::size_t at = 0; at < words.size(); ++at) {
    const auto name = std::ranges::find_if(names, [&](const std::string& each) {
      const Words parts = plain_words(each);
      return at > 0 && at + parts.size() <= words.size() &&
             std::equal(parts.begin(), parts.end(), &words[at]);
    });
    if (name != names.end()) {
      text.push_back(as_code(*name));
      at += plain_words(*name).size() - 1;
      continue;
    }
    // The digits of `md5` or `S3`.
    if (at > 1 && syntax::is_digit(words[at][0]) &&
        contains(lower_case(function.owner + function.name), words[at - 1] + words[at])) {
      text.back() += words[at];
      continue;
    }
    const auto spelling = std::ranges::find(spellings, words[at], lower_case);
    text.push_back(spelling == spellings.end() || at == 0 ? words[at] : *spelling);
    if (is_listed(words[at], "acronyms")) {
      for (char& c : text.back()) c += syntax::is_lower(c) ? 'A' - 'a' : 0;
    }
  }
  // The network cannot hear how a word that it copies begins or ends.
  for (std::size_t at = 0; at + 1 < text.size(); ++at) {
    // A parameter may be called `a`.
    if ((text[at] != "a" && text[at] != "an") || is_one_of(text[at + 1], "and or to ,")) continue;
    const std::string both = with_article(std::string(trim(text[at + 1], "`")));
    const auto end = std::find_if(text.begin() + at + 2, text.end(), [](const std::string& word) {
      return is_preposition(word) || is_one_of(word, ", 's is that which");
    });
    const std::string& noun = *(end - 1);
    const bool is_plural = noun.ends_with('s') && !noun.ends_with("ss") && !noun.ends_with("us");
    text[at] = is_plural ? "the" : both.substr(0, both.find(' '));
  }
  // The verb may be one that only the function's name knows.
  if (mood == Mood::Tells) text[0] = third_person(text[0]);
  return capitalised(sentence_from(std::move(text), Mood::Commands));
}

}  // namespace cognate::comments
