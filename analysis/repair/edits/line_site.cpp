#include "analysis/repair/edits/line_site.h"

#include <algorithm>
#include <cmath>
#include <set>
#include <utility>

#include "analysis/syntax/characters.h"
#include "analysis/syntax/words.h"
#include "support/hash.h"
#include "support/text.h"

namespace cognate::repair {
namespace {

using Id = LexedFile::Id;
constexpr Id kLineEnd = LexedFile::kLineEnd;

constexpr std::size_t kMostPlaces = 1200;
constexpr std::size_t kLongestRun = 6;
constexpr std::size_t kLongestPart = 8;
constexpr std::size_t kNearRows = 12;
constexpr std::size_t kMostNearby = 90;
constexpr std::size_t kMostAlike = 24;
constexpr std::size_t kLongestCall = 80;

std::uint32_t small_hash(std::string_view text) {
  return static_cast<std::uint32_t>(hash_text(text));
}

void raise(Measure& measure, int value) {
  measure = std::max(measure, static_cast<Measure>(std::min(value, UINT8_MAX)));
}

std::string shape_of(std::string_view text) {
  if (kind_of(text) == LexemeKind::Number) return contains(text, ".") ? "<0.0>" : "<0>";
  if (kind_of(text) == LexemeKind::String) return text.size() <= 4 ? "<'a'>" : "<'aa'>";
  std::string shape = "<";
  if (text[0] == '_' || text.starts_with("m_")) shape += '_';
  if (syntax::is_upper(text[0])) shape += 'A';
  if (std::ranges::any_of(text, syntax::is_lower)) shape += 'a';
  return shape + (text.size() <= 2 ? "" : "*");
}

// The share of the letters that two texts have in common at their starts and ends.
double common_ends(std::string_view one, std::string_view other) {
  const auto same = [](char left, char right) {
    return syntax::to_lower(left) == syntax::to_lower(right);
  };
  const std::size_t shorter = std::min(one.size(), other.size());
  std::size_t start = 0;
  while (start < shorter && same(one[start], other[start])) ++start;
  std::size_t end = 0;
  while (start + end < shorter && same(one.rbegin()[end], other.rbegin()[end])) ++end;
  return 2.0 * static_cast<double>(start + end) / static_cast<double>(one.size() + other.size());
}

}  // namespace

Measure count_measure(std::size_t count) {
  return static_cast<Measure>(std::min(24 * std::log2(1.0F + static_cast<float>(count)), 255.0F));
}

Measure nearness(std::size_t distance) {
  return static_cast<Measure>(std::max(10, 140 - (count_measure(distance) / 2)));
}

Measure share_measure(double share) { return static_cast<Measure>(100 * std::min(share, 2.0)); }

LineSite::LineSite(const LexedFile& file, const LexedFile::Row& row, const Precedents& precedents)
    : file_(file), row_(row), index_(file.row_of[row.first]), precedents_(precedents) {
  compare_rows();
  find_rows_in_sight();
}

void LineSite::compare_rows() {
  std::vector<float> shared(file_.rows.size());
  float whole = 0.1F;
  for (const Id id : std::set(old().begin(), old().end())) {
    const float rarity = std::log(1 + (static_cast<float>(file_.rows.size()) /
                                       static_cast<float>(file_.places_of(id).size())));
    whole += rarity;
    std::size_t last = SIZE_MAX;
    for (const std::uint32_t place : places_near(id)) {
      if (std::exchange(last, file_.row_of[place]) != file_.row_of[place]) shared[last] += rarity;
    }
  }
  for (const float sum : shared) like_line_.push_back(share_measure(1.5 * sum / whole));
}

// By indentation, which holds in every language and in code that does not parse.
void LineSite::find_rows_in_sight() {
  sights_.resize(index_);
  std::uint32_t least = row_.indentation;
  for (std::size_t at = index_; at-- > 0;) {
    const LexedFile::Row& row = file_.rows[at];
    if (row.indentation > least || is_one_of(text_of(file_.code[row.first]), "{ # )")) continue;
    sights_[at] = row.indentation < least ? Sight::Header : Sight::Visible;
    least = row.indentation;
  }
}

std::span<const std::uint32_t> LineSite::places_near(Id id) const {
  const std::span<const std::uint32_t> places = file_.places_of(id);
  if (places.size() <= kMostPlaces) return places;
  const std::size_t middle = std::ranges::lower_bound(places, row_.first) - places.begin();
  return places.subspan(
      std::min(middle - std::min(middle, kMostPlaces / 2), places.size() - kMostPlaces),
      kMostPlaces);
}

Id LineSite::previous_opening() const {
  return index_ == 0 ? kLineEnd : file_.code[file_.rows[index_ - 1].first];
}

Id LineSite::id_of(std::string_view text) {
  if (const auto known = file_.ids.find(text); known != file_.ids.end()) return known->second;
  if (const auto known = foreign_ids_.find(text); known != foreign_ids_.end()) return known->second;
  const auto id = static_cast<Id>(file_.texts.size() + foreign_.size());
  return foreign_ids_[foreign_.emplace_back(text)] = id;
}

std::string_view LineSite::text_of(Id id) const {
  return id < file_.texts.size() ? file_.texts[id] : foreign_[id - file_.texts.size()];
}

int LineSite::nesting_of(Id id) const {
  const std::size_t bracket = std::string_view("([{)]}").find(text_of(id)[0]);
  if (bracket == std::string_view::npos) return 0;
  return bracket < 3 ? 1 : -1;
}

const LineSite::Look& LineSite::look_of(Id id) {
  const auto [known, is_new] = looks_.try_emplace(id);
  Look& look = known->second;
  if (!is_new) return look;
  const std::string_view text = text_of(id);
  const LexemeKind kind = kind_of(text);
  const bool is_common = precedents_.is_common(text);
  const bool is_fixed =
      kind == LexemeKind::Symbol ||
      (is_common &&
       std::ranges::count(syntax::synonyms_for({file_.language}).library.keywords, text) > 0);
  look.shape = small_hash(is_fixed ? text : shape_of(text));
  look.key = is_common ? small_hash(text) : look.shape;
  look.is_name = kind == LexemeKind::Word && !is_fixed;
  look.ends_value = !is_fixed || text == ")" || text == "]";
  if (!look.is_name) return look;
  for (const std::string_view word : syntax::words_in(text)) {
    look.words.push_back(syntax::word_hash(word));
    // A rare word would only let the network recognise its examples.
    look.last_word =
        precedents_.is_common(lower_case(word)) ? static_cast<std::uint32_t>(look.words.back()) : 1;
    if (look.words.size() == 1) look.first_word = look.last_word;
    look.word_sum += look.last_word;
  }
  std::ranges::sort(look.words);
  return look;
}

const LineSite::Standing& LineSite::standing_of(Id id) {
  const auto [known, is_new] = standings_.try_emplace(id);
  if (!is_new) return known->second;
  Usage& usage = known->second.usage;
  std::size_t count = 0;
  std::size_t near = 0;
  double called = 0;
  double selected = 0;
  std::uint32_t nearest_above = 0;
  for (const std::uint32_t place : places_near(id)) {
    if (is_own(place) || id == kLineEnd) continue;
    const std::size_t row = file_.row_of[place];
    const std::size_t distance = std::max(row, index_) - std::min(row, index_);
    near += distance <= kNearRows ? 1 : 0;
    called += text_of(file_.code[place + 1]) == "(" ? 1 : 0;
    selected += selects_member(text_of(file_.code[place - 1]), file_.language) ? 1 : 0;
    raise(usage.like_line, like_line_[row]);
    if (row > index_) {
      raise(usage.below, usage.last_use = nearness(distance));
    } else {
      nearest_above = place;
      usage.above = nearness(distance);
      if (count == 0) usage.first_use = usage.above;
      if (sights_[row] != Sight::Hidden) usage.in_sight = usage.above;
      if (sights_[row] == Sight::Header) usage.in_header = usage.above;
    }
    ++count;
  }
  usage.count = count_measure(count);
  usage.nearby = count_measure(near);
  usage.in_line = 2 * count_measure(std::min<std::size_t>(std::ranges::count(old(), id), 8));
  usage.called = share_measure(called / std::max<double>(count, 1));
  usage.selected = share_measure(selected / std::max<double>(count, 1));
  for (const Id other : old()) {
    if (other != id && !look_of(id).words.empty())
      raise(usage.shares_words, share_measure(dice(look_of(id).words, look_of(other).words)));
  }
  if (nearest_above != 0)
    known->second.neighbours =
        static_cast<std::uint32_t>(hash_combine(look_of(file_.code[nearest_above - 1]).shape,
                                                look_of(file_.code[nearest_above + 1]).shape));
  return known->second;
}

int LineSite::weight_of(Id id) const {
  return file_.places_of(id).size() * 100 > file_.code.size() ? 8 : 18;
}

int LineSite::agreement(std::size_t place, std::size_t at) const {
  int sum = 0;
  for (const std::size_t end = std::min(at + kLongestRun, old().size() + 1);
       at < end && place < file_.code.size() && file_.code[place] == old_at(at); ++at, ++place)
    sum += weight_of(old_at(at));
  return sum;
}

LineSite::Followers LineSite::followers_of(std::span<const Id> written, std::size_t cursor) const {
  const std::vector<Id>& code = file_.code;
  const auto back = [&](std::size_t steps) {
    return steps < written.size() ? written[written.size() - 1 - steps] : kLineEnd;
  };
  Followers followers;
  std::size_t after_one = 0;
  std::size_t after_two = 0;
  for (const std::uint32_t place : places_near(back(0))) {
    if (place + 1 == code.size() || is_own(place + 1)) continue;
    int run = 0;
    int loose_run = 0;
    std::size_t length = 0;
    for (std::size_t steps = 0;
         steps <= std::min({written.size(), kLongestPart, std::size_t{place}}); ++steps) {
      if (code[place - steps] != back(steps)) continue;
      loose_run += weight_of(back(steps));
      if (length != steps) continue;
      if (++length <= kLongestRun) run = loose_run;
    }
    Following& found = followers.by_id[code[place + 1]];
    ++after_one;
    after_two += length > 1 ? 1 : 0;
    // These two are plain counts until the end.
    raise(found.after_one, found.after_one + 1);
    if (length > 1) raise(found.after_two, found.after_two + 1);
    raise(found.run, run);
    raise(found.loose_run, loose_run);
    const std::size_t row = file_.row_of[place + 1];
    raise(found.nearness, nearness(std::max(row, index_) - std::min(row, index_)));
    raise(found.like_line, like_line_[row]);
    const auto agree = [&](Measure& measure, std::size_t from, std::size_t at) {
      if (const int after = agreement(from, at); after > 0) raise(measure, run + after);
    };
    agree(found.as_replacement, place + 2, cursor + 1);
    agree(found.as_insertion, place + 2, cursor);
    for (std::size_t from = place + 3; from < std::min(place + 3 + kLongestPart, code.size()) &&
                                       code[from - 2] != kLineEnd && code[from - 1] != kLineEnd;
         ++from) {
      agree(found.as_opening, from, cursor);
      agree(found.as_opening, from, cursor + 1);
    }
  }
  for (auto& [id, found] : followers.by_id) {
    found.after_one = count_measure(found.after_one);
    found.after_two = count_measure(found.after_two);
  }
  followers.after_one = count_measure(after_one);
  followers.after_two = count_measure(after_two);
  return followers;
}

const std::unordered_map<Id, int>& LineSite::leaders_of(std::size_t at) {
  const auto [known, is_new] = leaders_.try_emplace(at);
  if (!is_new) return known->second;
  for (const std::uint32_t place : places_near(old_at(at))) {
    if (place > 0 && !is_own(place)) ++known->second[file_.code[place - 1]];
  }
  return known->second;
}

LineSite::Likeness LineSite::likeness_of(Id old, Id other) {
  const std::string_view text = text_of(old);
  if (old == other || kind_of(text) != kind_of(text_of(other))) return {};
  Likeness likeness{.letters = share_measure(common_ends(text, text_of(other)))};
  const Multiset& words = look_of(old).words;
  const Multiset& others = look_of(other).words;
  const std::size_t shared = shared_count(words, others);
  if (shared == 0) return likeness;
  likeness.words = share_measure(dice(words, others));
  if (std::max(words.size(), others.size()) > shared + 1) return likeness;
  // The shared words cancel out.
  likeness.difference = 2 + look_of(other).word_sum - look_of(old).word_sum;
  return likeness;
}

const LineSite::Ids& LineSite::lexemes_like(Id id) {
  const auto [known, is_new] = alike_.try_emplace(id);
  Ids& alike = known->second;
  if (!is_new) return alike;
  const std::string_view text = text_of(id);
  if (text.size() < 10 && std::ranges::all_of(text, syntax::is_digit)) {
    const int number = std::stoi(std::string(text));
    for (const int other : {number - 1, number + 1, number / 2, number * 2}) {
      if (other >= 0) alike.push_back(id_of(std::to_string(other)));
    }
  }
  if (!look_of(id).is_name) return alike;
  std::vector<std::pair<int, Id>> ranked;
  for (Id other = 1; other < file_.texts.size(); ++other) {
    const Likeness likeness = likeness_of(id, other);
    if (likeness.words > 0 || likeness.letters >= 50)
      ranked.emplace_back(-likeness.words - likeness.letters, other);
  }
  std::ranges::sort(ranked);
  ranked.resize(std::min(ranked.size(), kMostAlike));
  for (const auto& [unlikeness, other] : ranked) alike.push_back(other);
  return alike;
}

const LineSite::Ids& LineSite::nearby() {
  if (nearby_) return *nearby_;
  Ids& found = nearby_.emplace();
  const auto add = [&](std::size_t row) {
    for (const Id id : file_.ids_of(file_.rows[row])) {
      if (found.size() < kMostNearby && kind_of(text_of(id)) != LexemeKind::Symbol &&
          std::ranges::find(found, id) == found.end())
        found.push_back(id);
    }
  };
  for (std::size_t row = index_; row-- > 0;) {
    if (sights_[row] == Sight::Header) add(row);
  }
  for (std::size_t distance = 1; distance <= 10 * kNearRows; ++distance) {
    const bool near = distance <= kNearRows;
    if (distance <= index_ && (near || sights_[index_ - distance] == Sight::Visible))
      add(index_ - distance);
    if (near && index_ + distance < file_.rows.size()) add(index_ + distance);
  }
  return found;
}

std::optional<std::size_t> LineSite::bracket_at(std::size_t at) const {
  for (int depth = 0; at-- > 0;) {
    depth += nesting_of(old_at(at));
    if (depth > 0) return at;
  }
  return std::nullopt;
}

std::size_t LineSite::count_arguments(std::size_t bracket, Ids& passed) const {
  const std::vector<Id>& code = file_.code;
  std::size_t commas = 0;
  int depth = 1;
  for (std::size_t at = bracket + 1; at < std::min(bracket + kLongestCall, code.size()); ++at) {
    depth += nesting_of(code[at]);
    if (depth == 0) return at == bracket + 1 ? 0 : commas + 1;
    commas += depth == 1 && text_of(code[at]) == "," ? 1 : 0;
    passed.push_back(code[at]);
  }
  return commas + 1;
}

const LineSite::Calls& LineSite::calls_around(std::size_t at) {
  const std::optional<std::size_t> bracket = bracket_at(at);
  const auto [known, is_new] = calls_.try_emplace(bracket);
  Calls& calls = known->second;
  if (!is_new || !bracket || *bracket == 0 || !look_of(old_at(*bracket - 1)).is_name) return calls;
  Ids passed;
  const std::size_t own = count_arguments(row_.first + *bracket, passed);
  passed.clear();
  std::map<int, std::size_t> by_order;
  for (const std::uint32_t place : places_near(old_at(*bracket - 1))) {
    if (is_own(place) || file_.code[place + 1] != old_at(*bracket)) continue;
    ++by_order[std::clamp(static_cast<int>(count_arguments(place + 1, passed) - own), -1, 1)];
  }
  for (const Id id : passed) ++calls.passed[id];
  calls.fewer = count_measure(by_order[-1]);
  calls.as_many = count_measure(by_order[0]);
  calls.more = count_measure(by_order[1]);
  return calls;
}

}  // namespace cognate::repair
