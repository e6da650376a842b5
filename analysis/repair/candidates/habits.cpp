#include "analysis/repair/candidates/habits.h"

#include <algorithm>
#include <array>
#include <cmath>

#include "analysis/syntax/words.h"
#include "support/hash.h"
#include "support/multiset.h"

namespace cognate::repair {
namespace {

constexpr std::uint32_t kLineEnd = LexedFile::kLineEnd;
constexpr std::uint32_t kUnknown = UINT32_MAX;
constexpr double kSmoothing = 1.5;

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

Habits::Habits(const syntax::Source& source, syntax::Language language) : file_(source, language) {
  for (std::size_t at = 1; at < file_.code.size(); ++at)
    each_run(file_.code, at, [&](std::size_t /*length*/, std::uint64_t key) { ++counts_[key]; });
}

Habits::Ids Habits::ids_of(const Lexemes& lexemes) const {
  Ids ids{kLineEnd};
  for (const std::string& lexeme : lexemes) {
    const auto known = file_.ids.find(lexeme);
    ids.push_back(known == file_.ids.end() ? kUnknown : known->second);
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
  std::array<double, 3> before{static_cast<double>(file_.rows.size())};
  for (std::size_t at = 1; at < ids.size(); ++at) {
    std::array<double, 3> counts{};
    double probability = 0;
    each_run(ids, at, [&](std::size_t length, std::uint64_t key) {
      counts[length] = count_of(key);
      probability =
          length == 0
              ? (counts[0] + 0.5) / static_cast<double>(file_.code.size() + file_.texts.size())
              : (counts[length] + (kSmoothing * probability)) / (before[length - 1] + kSmoothing);
    });
    fit.log_probability += static_cast<float>(std::log(probability));
    fit.strange_pairs += counts[1] == 0 ? 1 : 0;
    before = counts;
  }
  return fit;
}

}  // namespace cognate::repair
