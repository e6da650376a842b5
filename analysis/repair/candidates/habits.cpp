#include "analysis/repair/candidates/habits.h"

#include <algorithm>
#include <array>
#include <cmath>

#include "analysis/syntax/words.h"
#include "support/hash.h"
#include "support/multiset.h"

namespace cognate::repair {
namespace {

constexpr std::uint32_t kLineEnd = 0;
constexpr std::uint32_t kUnknown = UINT32_MAX;
constexpr double kSmoothing = 1.5;
// In lexemes.
constexpr std::size_t kMostRemoved = 4;
constexpr std::size_t kMostAdded = 10;
constexpr std::size_t kMostNeighbours = 5;
constexpr double kLeastAgreement = 2.9;
// These bound the work in a long file.
constexpr std::size_t kMostPlaces = 2000;
constexpr std::size_t kMostJudged = 300;

// Calls `visit` with the key of each run of one, two and three ids that ends at `last`.
template <typename Visit>
void each_run(std::span<const std::uint32_t> ids, std::size_t last, Visit visit) {
  std::uint64_t key = 0;
  for (std::size_t length = 0; length < 3 && length <= last; ++length) {
    key = hash_combine(key, std::uint64_t{ids[last - length]} + 1);
    visit(length, key);
    if (length > 0 && ids[last - length] == kLineEnd) return;
  }
}

void keep_best(std::vector<std::pair<double, Lexemes>>& lines, std::size_t count) {
  std::ranges::stable_sort(lines, std::greater(), [](const auto& line) { return line.first; });
  lines.resize(std::min(lines.size(), count));
}

}  // namespace

float likeness_of(std::string_view name, std::string_view other) {
  const auto words_of = [](std::string_view text) {
    Multiset words;
    for (const std::string_view word : syntax::words_in(text))
      words.push_back(syntax::word_hash(word));
    std::ranges::sort(words);
    return words;
  };
  if (may_be_misspelt(name, other) && name.size() > 4) return 1;
  const Multiset words = words_of(name);
  return words.empty() ? 0 : static_cast<float>(dice(words, words_of(other)));
}

Habits::Habits(const syntax::Tree& tree) : texts_(1), code_{kLineEnd}, places_{{0}} {
  const std::string code = code_of(tree);
  for (std::uint32_t number = 1; number <= tree.source.line_count(); ++number) {
    const syntax::Span span = tree.source.line(number);
    const Line line{0, lexemes_of(std::string_view(code).substr(span.begin, span.end - span.begin),
                                  tree.language)};
    if (line.lexemes.empty() || line.is_too_long()) continue;
    for (const std::string& lexeme : line.lexemes) {
      const auto [known, is_new] = ids_.try_emplace(lexeme, texts_.size());
      if (is_new) texts_.push_back(lexeme);
      code_.push_back(known->second);
    }
    code_.push_back(kLineEnd);
  }
  places_.resize(texts_.size());
  for (std::uint32_t at = 1; at < code_.size(); ++at) {
    places_[code_[at]].push_back(at);
    each_run(code_, at, [&](std::size_t /*length*/, std::uint64_t key) { ++counts_[key]; });
  }
}

Habits::Ids Habits::ids_of(const Lexemes& lexemes) const {
  Ids ids{kLineEnd};
  for (const std::string& lexeme : lexemes) {
    const auto known = ids_.find(lexeme);
    ids.push_back(known == ids_.end() ? kUnknown : known->second);
  }
  ids.push_back(kLineEnd);
  return ids;
}

Habits::Fit Habits::fit_of(const Lexemes& lexemes, const Lexemes& own) const {
  std::vector<std::uint64_t> own_runs;
  const Ids own_ids = ids_of(own);
  for (std::size_t at = 1; !own.empty() && at < own_ids.size(); ++at)
    each_run(own_ids, at,
             [&](std::size_t /*length*/, std::uint64_t key) { own_runs.push_back(key); });
  const auto count_of = [&](std::uint64_t key) {
    const auto known = counts_.find(key);
    return known == counts_.end()
               ? 0.0
               : std::max<double>(0, known->second - std::ranges::count(own_runs, key));
  };
  Fit fit;
  const Ids ids = ids_of(lexemes);
  std::array<double, 3> before{static_cast<double>(places_[kLineEnd].size())};
  for (std::size_t at = 1; at < ids.size(); ++at) {
    std::array<double, 3> counts{};
    double probability = 0;
    each_run(ids, at, [&](std::size_t length, std::uint64_t key) {
      counts[length] = count_of(key);
      probability =
          length == 0
              ? (counts[0] + 0.5) / static_cast<double>(code_.size() + texts_.size())
              : (counts[length] + (kSmoothing * probability)) / (before[length - 1] + kSmoothing);
    });
    fit.log_probability += static_cast<float>(std::log(probability));
    fit.strange_pairs += counts[1] == 0 ? 1 : 0;
    before = counts;
  }
  return fit;
}

std::vector<std::pair<double, Lexemes>> Habits::other_parts(const ListedLine& line) const {
  const Ids own = ids_of(line.lexemes);
  // How much agrees from two places on, in one direction. A rare lexeme says more than a bracket.
  const auto agreement = [&](std::size_t here, std::size_t there, int step) {
    double sum = 0;
    for (std::size_t count = 0; count < kMostNeighbours && here < own.size() &&
                                there < code_.size() && own[here] == code_[there];
         ++count, here += step, there += step) {
      sum += places_[own[here]].size() * 100 > code_.size() ? 0.5 : 1.2;
      if (own[here] == kLineEnd) break;
    }
    return sum;
  };
  std::map<std::tuple<std::size_t, std::size_t, Ids>, double> parts;
  for (std::size_t left = 0; left + 1 < own.size(); ++left) {
    if (own[left] == kUnknown) continue;
    const Ids& places = places_[own[left]];
    for (const std::size_t place : std::span(places).first(std::min(places.size(), kMostPlaces))) {
      // The part starts with the first difference.
      if (place + 1 == code_.size() || code_[place + 1] == own[left + 1]) continue;
      const double before = agreement(left, place, -1);
      for (std::size_t end = place + 1; end <= place + 1 + kMostAdded && end < code_.size();
           ++end) {
        for (std::size_t right = left + 1; right < std::min(own.size(), left + 2 + kMostRemoved);
             ++right) {
          const double after = agreement(right, end, 1);
          if (after == 0 || before + after < kLeastAgreement) continue;
          double& best = parts[{left, right - 1, Ids(&code_[place + 1], &code_[end])}];
          best = std::max(best, before + after - (0.5 * static_cast<double>(right - left)));
        }
        if (code_[end] == kLineEnd) break;
      }
    }
  }
  std::vector<std::pair<double, Lexemes>> lines;
  const std::string brackets = unmatched_brackets(line.lexemes);
  for (const auto& [part, score] : parts) {
    const auto& [first, last, ids] = part;
    Lexemes lexemes(line.lexemes.begin(), line.lexemes.begin() + first);
    for (const std::uint32_t id : ids) lexemes.push_back(texts_[id]);
    lexemes.insert(lexemes.end(), line.lexemes.begin() + last, line.lexemes.end());
    if (unmatched_brackets(lexemes) == brackets) lines.emplace_back(score, std::move(lexemes));
  }
  return lines;
}

std::vector<std::pair<double, Lexemes>> Habits::other_names(const ListedLine& line) const {
  std::vector<std::pair<double, Lexemes>> lines;
  for (const std::string& name : NameSet(line.lexemes.begin(), line.lexemes.end())) {
    if (kind_of(name) != LexemeKind::Word) continue;
    for (const std::string& other :
         std::span(texts_).subspan(1).first(std::min(texts_.size() - 1, kMostPlaces))) {
      const float likeness =
          kind_of(other) == LexemeKind::Word && other != name ? likeness_of(name, other) : 0;
      if (likeness == 0) continue;
      for (std::size_t at = 0; at < line.lexemes.size(); ++at) {
        if (line.lexemes[at] == name)
          lines.emplace_back(6 * likeness, line.lexemes).second[at] = other;
      }
      if (std::ranges::count(line.lexemes, name) > 1)
        std::ranges::replace(lines.emplace_back(6 * likeness, line.lexemes).second, name, other);
    }
  }
  return lines;
}

std::vector<Lexemes> Habits::analogies_of(const ListedLine& line, std::size_t count) const {
  std::vector<Lexemes> found;
  for (auto lines : {other_parts(line), other_names(line)}) {
    keep_best(lines, std::max(count, kMostJudged));
    // A shorter line is always likelier, so its gain counts for less than its neighbours do.
    for (auto& [score, lexemes] : lines)
      score += 0.2 * fit_of(lexemes, line.lexemes).log_probability;
    keep_best(lines, count);
    for (auto& [score, lexemes] : lines) found.push_back(std::move(lexemes));
  }
  return found;
}

}  // namespace cognate::repair
