#include "analysis/repair/candidates/ranking.h"

#include <algorithm>
#include <array>
#include <cmath>

#include "support/text.h"

namespace cognate::repair {
namespace {

constexpr double kMending = 0.61;
constexpr double kFillingGain = 0.13;
constexpr double kLogDistance = -1.29;
constexpr double kGrows = 1.24;
constexpr double kShrinks = 0.39;
constexpr double kDeletes = -0.43;
constexpr double kRepeats = 0.25;
constexpr std::array<double, kEditKinds> kEdits{1.42, 1.19,  0.79, 1.52, -0.12, 3.18,
                                                1.34, -0.64, 1.02, 1.0,  1.4,   0.21};

constexpr double kInserts = -0.7;
constexpr double kInsertedFilling = 1.1;
constexpr double kNothingMissing = -0.3;

constexpr double kRevives = 1.56;
constexpr double kOrphans = -1.12;
constexpr double kDoubles = -1.05;
constexpr double kPointless = -0.54;

// Not fitted: the tuning bugs have no twins or typos. It puts a targeted edit ahead of a mere
// guess.
constexpr double kTargeted = 6;

constexpr float kLeastLogProbability = -25;
constexpr float kMostGain = 15;

bool is_bare_word(const Lexemes& lexemes, std::size_t at, syntax::Language language) {
  return kind_of(lexemes[at]) == LexemeKind::Word &&
         (at == 0 || !selects_member(lexemes[at - 1], language)) &&
         (at + 1 == lexemes.size() || lexemes[at + 1] != "(");
}

bool is_pointless(const Lexemes& lexemes) {
  for (std::size_t at = 0; at + 2 < lexemes.size(); ++at) {
    const bool alone =
        (at == 0 || !is_one_of(lexemes[at - 1], ". -> * / % + -")) &&
        (at + 3 == lexemes.size() || is_one_of(lexemes[at + 3], ") ] ; : , && || and or"));
    if (alone && lexemes[at] == lexemes[at + 2] &&
        is_one_of(lexemes[at + 1], "= - / % == != < > <= >= && || and or"))
      return true;
    if (alone && lexemes[at + 2] == "0" && is_one_of(lexemes[at + 1], "+ - * / % += -="))
      return true;
    if (alone && lexemes[at + 2] == "1" && is_one_of(lexemes[at + 1], "* / // % *= /="))
      return true;
  }
  return false;
}

}  // namespace

Ranking::Ranking(const Gap& gap) : gap_(gap), old_(gap.line()) {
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

Ranking::Change Ranking::change_to(const Line& line) const {
  Change change{.pointless = is_pointless(line.lexemes) && !is_pointless(old_.lexemes)};
  if (const auto found = lines_.find(line.lexemes);
      found != lines_.end() && line.lexemes != old_.lexemes) {
    change.repeats = true;
    change.doubles = found->second;
  }
  Lexemes names = old_.lexemes;
  names.insert(names.end(), line.lexemes.begin(), line.lexemes.end());
  for (const std::string& name : names) {
    const auto local = uses_.find(name);
    if (local == uses_.end()) continue;
    const int uses = local->second;
    const auto after =
        uses + std::ranges::count(line.lexemes, name) - std::ranges::count(old_.lexemes, name);
    change.revives = change.revives || (uses == 1 && after > 1);
    change.orphans = change.orphans || (uses > 1 && after == 1);
  }
  return change;
}

double Ranking::score(const Line& line, const Evidence& evidence, const Evidence& old) const {
  const Change change = change_to(line);
  const auto when = [](bool holds, double weight) { return holds ? weight : 0; };
  double score = when(change.revives, kRevives) + when(change.orphans, kOrphans) +
                 when(change.doubles, kDoubles) + when(change.pointless, kPointless) +
                 when(evidence.targeted, kTargeted);
  const auto bounded = [](float log_probability) {
    return std::max(log_probability, kLeastLogProbability);
  };
  const std::size_t length = line.lexemes.size();
  if (gap_.inserts()) {
    // A hub model cannot say that nothing is missing.
    return score + kInserts + (kInsertedFilling * bounded(evidence.filling)) +
           when(old.filling != models::kImpossible, kNothingMissing * bounded(old.filling));
  }
  score += kMending * bounded(evidence.mending);
  if (evidence.filling != models::kImpossible && old.filling != models::kImpossible)
    score += kFillingGain * std::clamp(evidence.filling - old.filling, -kMostGain, kMostGain);
  if (length == 0) return score + kDeletes;
  if (evidence.edit) score += kEdits[static_cast<std::size_t>(*evidence.edit)];
  return score +
         (kLogDistance *
          std::log(std::max<std::size_t>(1, edit_distance(old_.lexemes, line.lexemes)))) +
         when(length > old_.lexemes.size(), kGrows) + when(length < old_.lexemes.size(), kShrinks) +
         when(change.repeats, kRepeats);
}

}  // namespace cognate::repair
