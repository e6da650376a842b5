#include "analysis/clones/copies/likeness.h"

#include <algorithm>
#include <boost/unordered/unordered_flat_map.hpp>
#include <iterator>

namespace cognate::clones {
namespace {

// How far the alignment may stray from the diagonal, in statements.
constexpr std::int64_t kBand = 96;
constexpr double kLeastAligned = 0.2;
// What a word costs, in tokens, when it is renamed throughout and when it is simply another.
constexpr double kRenamedCost = 0.7;
constexpr double kChangedCost = 1.2;
// An edited statement gets this much credit for the tokens that it keeps, if it keeps half.
constexpr double kEditedCredit = 0.85;
constexpr std::size_t kMostEdited = 48;

std::uint32_t gain(const Statement& left, const Statement& right) {
  if (left.shape != right.shape) return 0;
  return (left.weight + 1U) * (left.text == right.text ? 10 : left.gist == right.gist ? 9 : 6);
}

// Compares the words of statements that line up, and remembers what stood for what.
class WordTally {
 public:
  // The share of the statement that its words leave intact.
  double compare(const std::vector<Token>& left, const std::vector<Token>& right) {
    double cost = 0;
    for (std::size_t at = 0; at < std::min(left.size(), right.size()); ++at) {
      if (left[at].word != Word::None) cost += cost_of(left[at], right[at]);
    }
    return std::max(0.0, 1 - (cost / static_cast<double>(left.size())));
  }

  double same_words() const { return words_ == 0 ? 1 : same_words_ / words_; }
  double consistent() const { return variables_ == 0 ? 1 : consistent_ / variables_; }

 private:
  double cost_of(const Token& left, const Token& right) {
    const bool same = left.spelling == right.spelling;
    const bool consistent =
        left.word == Word::Literal ||
        (rightward_.try_emplace(left.identity, right.identity).first->second == right.identity &&
         leftward_.try_emplace(right.identity, left.identity).first->second == left.identity);
    if (left.word == Word::Variable && right.word == Word::Variable) {
      variables_ += 1;
      consistent_ += consistent || same ? 1 : 0;
      return consistent || same ? 0 : kRenamedCost;
    }
    words_ += 1;
    same_words_ += same ? 1 : 0;
    return same ? 0 : consistent ? kRenamedCost : kChangedCost;
  }

  boost::unordered_flat_map<std::uint32_t, std::uint32_t> rightward_;
  boost::unordered_flat_map<std::uint32_t, std::uint32_t> leftward_;
  double words_ = 0;
  double same_words_ = 0;
  double variables_ = 0;
  double consistent_ = 0;
};

// A statement that lines up with none, as a sorted bag of tokens.
struct Leftover {
  double weight = 0;
  std::vector<std::uint32_t> tokens;
};

std::vector<Leftover> leftovers(const Passage& passage, const std::vector<AlignedPair>& links,
                                std::uint32_t AlignedPair::* side) {
  std::vector<Leftover> found;
  std::vector<Token> tokens;
  auto link = links.begin();
  for (std::uint32_t at = 0; at < passage.size() && found.size() < kMostEdited; ++at) {
    if (link != links.end() && (*link).*side == at) {
      ++link;
      continue;
    }
    passage.outline->read_tokens(passage.begin + at, tokens);
    Leftover& leftover = found.emplace_back(passage[at].weight);
    std::ranges::transform(tokens, std::back_inserter(leftover.tokens), &Token::text);
    std::ranges::sort(leftover.tokens);
  }
  return found;
}

// The weight that edited and moved statements keep.
double edited_weight(const std::vector<Leftover>& left, std::vector<Leftover> right) {
  double total = 0;
  std::vector<std::uint32_t> shared;
  for (const Leftover& one : left) {
    double best = 0.5;
    auto partner = right.end();
    for (auto other = right.begin(); other != right.end(); ++other) {
      shared.clear();
      std::ranges::set_intersection(one.tokens, other->tokens, std::back_inserter(shared));
      const double kept = 2.0 * shared.size() / (one.tokens.size() + other->tokens.size());
      if (kept > best) {
        best = kept;
        partner = other;
      }
    }
    if (partner == right.end()) continue;
    total += kEditedCredit * best * (one.weight + partner->weight);
    right.erase(partner);
  }
  return total;
}

}  // namespace

std::vector<AlignedPair> align(const Passage& left, const Passage& right) {
  const auto gain_at = [&](auto one, auto other) { return gain(left[one], right[other]); };
  return Alignment(left.size(), right.size(), gain_at, kBand).pairs(Ties::Later);
}

Likeness likeness_of(const Passage& left, const Passage& right) {
  const std::vector<AlignedPair> links = align(left, right);
  const double total = std::max(left.weight() + right.weight(), 1U);
  const auto share_of = [&](AlignedPair link) {
    return (left[link.left].weight + right[link.right].weight) / total;
  };
  Likeness likeness;
  for (const AlignedPair link : links) likeness.same_shape += share_of(link);
  if (likeness.same_shape < kLeastAligned) return {};

  WordTally tally;
  std::vector<Token> left_tokens;
  std::vector<Token> right_tokens;
  for (const AlignedPair link : links) {
    left.outline->read_tokens(left.begin + link.left, left_tokens);
    right.outline->read_tokens(right.begin + link.right, right_tokens);
    const double intact = tally.compare(left_tokens, right_tokens);
    likeness.similarity += share_of(link) * intact;
    if (intact == 1) likeness.same_text += share_of(link);
  }
  likeness.similarity += edited_weight(leftovers(left, links, &AlignedPair::left),
                                       leftovers(right, links, &AlignedPair::right)) /
                         total;
  likeness.same_words = tally.same_words();
  likeness.consistent = tally.consistent();
  return likeness;
}

}  // namespace cognate::clones
