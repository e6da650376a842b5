#include "analysis/repair/candidates/ranking.h"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "support/text.h"

namespace cognate::repair {
namespace {

// Not fitted: the tuning bugs have no twins or typos. It puts a targeted edit ahead of a mere
// guess.
constexpr double kTargeted = 6;

constexpr float kLeastLogProbability = -25;
constexpr float kLeastEditing = -14;
constexpr float kMostGain = 15;

float flag(bool holds) { return holds ? 1 : 0; }

bool is_bare_word(const Lexemes& lexemes, std::size_t at, syntax::Language language) {
  return kind_of(lexemes[at]) == LexemeKind::Word &&
         (at == 0 || !selects_member(lexemes[at - 1], language)) &&
         (at + 1 == lexemes.size() || lexemes[at + 1] != "(");
}

bool is_pointless(const Lexemes& lexemes) {
  for (std::size_t at = 0; at + 2 < lexemes.size(); ++at) {
    const bool alone =
        (at == 0 || !is_one_of(lexemes[at - 1], ". -> * / % + -")) &&
        (at + 3 == lexemes.size() || is_one_of(lexemes[at + 3], ") ] ; : , ? && || and or"));
    if (alone && lexemes[at] == lexemes[at + 2] &&
        is_one_of(lexemes[at + 1], "= - / % == != < > <= >= && || and or"))
      return true;
    if (alone && lexemes[at] == lexemes[at + 2] && at > 0 && lexemes[at - 1] == "?" &&
        lexemes[at + 1] == ":")
      return true;
    if (alone && lexemes[at + 2] == "0" && is_one_of(lexemes[at + 1], "+ - * / % += -="))
      return true;
    if (alone && lexemes[at + 2] == "1" && is_one_of(lexemes[at + 1], "* / // % *= /="))
      return true;
  }
  return false;
}

}  // namespace

Ranking::Ranking(const Gap& gap, const RankingWeights& weights, const Habits& habits)
    : weights_(weights),
      gap_(gap),
      old_(gap.line()),
      habits_(habits),
      old_fit_(habits.fit_of(old_.lexemes, old_.lexemes)) {
  const Listing& listing = *gap.listing;
  const LineRange function = listing.function_around(gap.anchor);
  const syntax::Tree& tree = *listing.tree;
  const syntax::NodeId root = tree.functions[listing.lines[gap.anchor].function].node;
  for (syntax::NodeId id = root; id < tree.end_of(root); ++id) {
    if (tree[id].kind == syntax::Kind::Local) uses_[tree.value(id)] = 0;
  }
  for (std::size_t index = function.first; index < function.last; ++index) {
    const Lexemes& lexemes = listing.lines[index].lexemes;
    lines_[lexemes] |= index + 1 == gap.taken.first || index == gap.taken.last;
    for (std::size_t at = 0; at < lexemes.size(); ++at) {
      const auto local = uses_.find(lexemes[at]);
      if (local != uses_.end() && is_bare_word(lexemes, at, listing.language())) ++local->second;
    }
  }
}

Features Ranking::change_to(const Line& line) const {
  Features change{.pointless = flag(is_pointless(line.lexemes)) -
                               flag(is_pointless(old_.lexemes) && !line.lexemes.empty())};
  if (const auto found = lines_.find(line.lexemes);
      found != lines_.end() && line.lexemes != old_.lexemes) {
    change.repeats = flag(!gap_.inserts() && !line.lexemes.empty());
    change.doubles = flag(found->second);
  }
  Lexemes names = old_.lexemes;
  names.insert(names.end(), line.lexemes.begin(), line.lexemes.end());
  for (const std::string& name : names) {
    const auto local = uses_.find(name);
    if (local == uses_.end()) continue;
    const int uses = local->second;
    const auto after =
        uses + std::ranges::count(line.lexemes, name) - std::ranges::count(old_.lexemes, name);
    if (uses == 1 && after > 1) change.revives = 1;
    if (uses > 1 && after == 1) change.orphans = 1;
  }
  return change;
}

void Ranking::describe_replacement(const Lexemes& fresh, Features& features) const {
  const Habits::Fit fit = habits_.fit_of(fresh, old_.lexemes);
  features.habit_gain =
      std::clamp(fit.log_probability - old_fit_.log_probability, -kMostGain, kMostGain);
  features.strange_added = std::clamp<float>(fit.strange_pairs - old_fit_.strange_pairs, 0, 3);
  features.strange_removed = std::clamp<float>(old_fit_.strange_pairs - fit.strange_pairs, 0, 3);

  const auto without = [](Lexemes all, const Lexemes& taken) {
    for (const std::string& lexeme : taken) {
      if (const auto found = std::ranges::find(all, lexeme); found != all.end()) all.erase(found);
    }
    return all;
  };
  const auto names_in = [](const Lexemes& lexemes) {
    return std::ranges::count(lexemes, LexemeKind::Word,
                              [](const std::string& lexeme) { return kind_of(lexeme); });
  };
  const Lexemes removed = without(old_.lexemes, fresh);
  const Lexemes added = without(fresh, old_.lexemes);
  features.only_adds = flag(removed.empty() && !added.empty());
  features.lost_names = std::clamp<float>(names_in(removed) - names_in(added), 0, 3);
  if (removed.size() != 1 || added.size() != 1 || kind_of(removed[0]) != kind_of(added[0])) return;
  features.one_number = flag(kind_of(added[0]) == LexemeKind::Number);
  features.one_sign = flag(kind_of(added[0]) == LexemeKind::Symbol);
  if (kind_of(added[0]) != LexemeKind::Word) return;
  features.one_name = 1;
  features.like_name = likeness_of(removed[0], added[0]);
  features.near_name = flag(std::ranges::any_of(
      lines_, [&](const auto& line) { return std::ranges::count(line.first, added[0]) > 0; }));
}

Features Ranking::features_of(const Line& line, const Evidence& evidence,
                              const Evidence& old) const {
  Features features = change_to(line);
  const auto bounded = [](float log_probability) {
    return std::max(log_probability, kLeastLogProbability);
  };
  if (gap_.inserts()) {
    features.inserts = 1;
    features.inserted_filling = bounded(evidence.filling);
    // A hub model cannot say that nothing is missing.
    if (old.filling != models::kImpossible) features.nothing_missing = bounded(old.filling);
    return features;
  }
  features.mending = bounded(evidence.mending);
  if (evidence.filling != models::kImpossible && old.filling != models::kImpossible)
    features.filling_gain = std::clamp(evidence.filling - old.filling, -kMostGain, kMostGain);
  const float editing = std::max(evidence.editing, kLeastEditing);
  features.editing = editing - kLeastEditing;
  features.unedited = flag(evidence.editing == models::kImpossible);
  features.either = std::log(std::exp(features.mending) + std::exp(editing));
  features.foreign = flag(evidence.foreign);
  features.deletes = flag(line.lexemes.empty());
  if (line.lexemes.empty()) return features;
  if (evidence.edit) features.edit[static_cast<std::size_t>(*evidence.edit)] = 1;
  features.log_distance = std::log(std::max<float>(1, edit_distance(old_.lexemes, line.lexemes)));
  features.grows = flag(line.lexemes.size() > old_.lexemes.size());
  features.shrinks = flag(line.lexemes.size() < old_.lexemes.size());
  features.analogy = flag(evidence.analogy);
  describe_replacement(line.lexemes, features);
  return features;
}

double Ranking::score(const Features& features, bool targeted) const {
  return std::inner_product(weights_.begin(), weights_.end(), values_of(features).begin(),
                            targeted ? kTargeted : 0.0);
}

}  // namespace cognate::repair
