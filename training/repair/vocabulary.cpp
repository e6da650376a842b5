#include "training/repair/vocabulary.h"

#include <algorithm>
#include <set>

#include "analysis/repair/model/notation.h"

namespace cognate::training {
namespace {

constexpr std::size_t kTokens = 2304;
constexpr std::size_t kMerges = 500;
constexpr std::size_t kWordsToMerge = 12000;

struct Word {
  std::string text;
  double weight;
  std::vector<std::string> pieces;
};

repair::Tokenizer::Merges learn_merges(std::vector<Word> words) {
  std::map<std::pair<std::string, std::string>, double> counts;
  const auto count = [&](const Word& word, double sign) {
    for (std::size_t at = 1; at < word.pieces.size(); ++at)
      counts[{word.pieces[at - 1], word.pieces[at]}] += sign * word.weight;
  };
  for (Word& word : words) {
    for (const char byte : word.text) word.pieces.emplace_back(1, byte);
    count(word, 1);
  }
  repair::Tokenizer::Merges merges;
  while (merges.size() < kMerges && !counts.empty()) {
    const auto best =
        std::ranges::max_element(counts, {}, [](const auto& pair) { return pair.second; });
    const auto [left, right] = merges.emplace_back(best->first);
    for (Word& word : words) {
      for (std::size_t at = 1; at < word.pieces.size(); ++at) {
        if (word.pieces[at - 1] != left || word.pieces[at] != right) continue;
        count(word, -1);
        word.pieces[at - 1] += right;
        word.pieces.erase(word.pieces.begin() + at);
        count(word, 1);
      }
    }
    std::erase_if(counts, [](const auto& pair) { return pair.second < 1e-9; });
  }
  return merges;
}

}  // namespace

std::string learn_tokenizer(const std::map<std::string, double>& lexeme_weights,
                            const std::vector<std::string>& specials) {
  std::vector<Word> words;
  for (const auto& [lexeme, weight] : lexeme_weights) {
    const bool message = repair::kind_of(lexeme) == repair::LexemeKind::String && lexeme.size() > 6;
    if (!message) words.push_back({" " + lexeme, weight});
  }
  std::ranges::stable_sort(words, std::greater(), &Word::weight);
  words.resize(std::min(words.size(), kWordsToMerge));

  // Pieces serve the words that are too rare to be whole.
  const std::size_t common = words.size() / 10;
  const auto merges = learn_merges({words.begin() + common, words.end()});
  std::set<std::string> known;
  for (const auto& [left, right] : merges) known.insert(left + right);
  std::vector<std::string> whole;
  for (const Word& word : words) {
    if (specials.size() + 256 + known.size() < kTokens && known.insert(word.text).second)
      whole.push_back(word.text);
  }
  return repair::Tokenizer::describe(specials, merges, whole);
}

}  // namespace cognate::training
