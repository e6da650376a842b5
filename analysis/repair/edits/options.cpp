#include "analysis/repair/edits/options.h"

#include <algorithm>
#include <bit>

#include "support/hash.h"

namespace cognate::repair {
namespace {

using models::Choices;
using Id = LexedFile::Id;
using Values = std::initializer_list<std::uint64_t>;

constexpr std::size_t kMostFollowers = 48;
constexpr std::array<std::size_t, 5> kMostPrecedents{70, 24, 30, 16, 16};  // by cue
constexpr std::size_t kMostRemoved = 30;
constexpr Measure kYes = 64;

struct Measures {
  // Of the lexeme that would come next: the one written, or the old one at the place.
  LineSite::Usage usage;
  LineSite::Following following;
  Measure all_after_one, all_after_two;
  Measure leads_old, leads_next;  // it comes before the old lexeme, or the one after that
  Measure was_added, was_removed, echoes_line, passed_elsewhere;
  Measure fewer_arguments, as_many_arguments, more_arguments;
  // Of a lexeme to write or, for a place, of the best that could be written there.
  Measure like_words, like_letters;
  std::array<Measure, std::tuple_size_v<Precedents::Cues>> precedents;
  // Of a place.
  Measure rival_replacement, rival_insertion, rival_opening, rival_after_two, rival_like_line;
  Measure distance, rest, line_length;
};
static_assert(sizeof(Measures) == Choices::kMeasures);

// Each value gets an id that depends on its position, too. A value of 0 gets none.
void add_ids(std::uint64_t kind, Values values, std::size_t count,
             std::vector<std::uint16_t>& ids) {
  const std::size_t end = ids.size() + count;
  std::uint64_t role = kind * count;
  for (const std::uint64_t value : values) {
    ++role;
    ids.push_back(value == 0 ? 0 : 1 + (hash_combine(role, value) % (Choices::kIds - 1)));
  }
  ids.resize(end);
}

std::uint64_t joined(Values values) {
  std::uint64_t hash = 0;
  for (const std::uint64_t value : values) hash = hash_combine(hash + 1, value);
  return hash;
}

std::uint64_t bounded(std::ptrdiff_t value, std::ptrdiff_t most) {
  return std::clamp(value, -most, most) + most + 1;
}

class Describer {
 public:
  Describer(const Draft& draft, LineSite& site, const Precedents& precedents,
            const Occasion& occasion, Choices& choices)
      : draft_(draft),
        site_(site),
        precedents_(precedents),
        occasion_(occasion),
        choices_(choices) {}

  std::vector<Option> describe() {
    describe_state();
    if (draft_.is_writing) {
      const LineSite::Followers followers = site_.followers_of(draft_.line, draft_.cursor);
      add_resumptions(followers);
      if (draft_.added.size() < Draft::kMostWritten) add_lexemes(followers);
    } else {
      add_places();
    }
    choices_.starts.push_back(
        static_cast<std::uint32_t>(choices_.measures.size() / Choices::kMeasures));
    return std::move(options_);
  }

 private:
  const LineSite::Look& old(std::size_t at) { return site_.look_of(site_.old_at(at)); }
  Id back(std::size_t steps) const {
    const Draft::Ids& line = draft_.line;
    return steps < line.size() ? line[line.size() - 1 - steps] : LexedFile::kLineEnd;
  }
  const LineSite::Look& written(std::size_t steps) { return site_.look_of(back(steps)); }

  int nesting_of(std::span<const Id> ids) const {
    int depth = 0;
    for (const Id id : ids) depth += site_.nesting_of(id);
    return depth;
  }
  // How many more brackets the new line has open than the old one has at a place.
  int owed_at(std::size_t place) const {
    return nesting_of(draft_.line) - nesting_of(site_.old().first(place));
  }
  std::uint64_t call_at(std::size_t place) {
    const std::optional<std::size_t> bracket = site_.bracket_at(place);
    return bracket ? joined({old(*bracket).key, old(*bracket - 1).key}) : 1;
  }

  void describe_state() {
    const std::size_t at = draft_.cursor;
    const auto fresh = static_cast<std::ptrdiff_t>(draft_.fresh);
    const std::uint64_t writing = draft_.is_writing ? 1 : 0;
    add_ids(0,
            {joined({writing, draft_.changes, bounded(fresh, 4)}),
             hash_text(language_name(site_.file().language)),
             joined({occasion_.is_fix ? 1U : 0U, occasion_.is_alone ? 1U : 0U}),
             bounded(owed_at(at), 2),
             joined({writing, draft_.added.size(), draft_.removed.empty() ? 1U : 0U}),

             old(at).key,
             old(at).shape,
             old(at + 1).key,
             old(at + 2).shape,
             old(at).last_word,

             written(0).key,
             written(0).shape,
             written(1).key,
             written(2).key,
             draft_.added.empty() ? 0 : site_.look_of(draft_.added.front()).key,

             old(0).key,
             old(site_.old().size() - 1).shape,
             call_at(at),
             joined({written(0).shape, old(at).shape, old(at + 1).shape}),
             site_.look_of(site_.previous_opening()).shape},
            Choices::kStateIds, choices_.state_ids);
  }

  void add(Option option, Values values, const Measures& measures) {
    options_.push_back(option);
    add_ids(10 + static_cast<std::uint64_t>(option.move.kind), values, Choices::kOptionIds,
            choices_.option_ids);
    const auto bytes = std::bit_cast<std::array<Measure, Choices::kMeasures>>(measures);
    choices_.measures.insert(choices_.measures.end(), bytes.begin(), bytes.end());
  }

  // Of `id` coming next, at that place of the old line.
  Measures measure(Id id, std::size_t place, const LineSite::Followers& followers) {
    const auto count_in = [id](const std::unordered_map<Id, int>& counts) {
      const auto found = counts.find(id);
      return found == counts.end() ? Measure{} : count_measure(found->second);
    };
    const auto holds = [id](const Draft::Ids& ids) {
      return std::ranges::find(ids, id) == ids.end() ? Measure{} : kYes;
    };
    const auto following = followers.by_id.find(id);
    const LineSite::Calls& calls = site_.calls_around(place);
    return {
        .usage = site_.standing_of(id).usage,
        .following = following == followers.by_id.end() ? LineSite::Following{} : following->second,
        .all_after_one = followers.after_one,
        .all_after_two = followers.after_two,
        .leads_old = count_in(site_.leaders_of(place)),
        .leads_next = count_in(site_.leaders_of(place + 1)),
        .was_added = holds(draft_.added),
        .was_removed = holds(draft_.removed),
        .passed_elsewhere = count_in(calls.passed),
        .fewer_arguments = calls.fewer,
        .as_many_arguments = calls.as_many,
        .more_arguments = calls.more,
        .line_length = count_measure(site_.old().size())};
  }

  // How much of `before` and then `id` the old line has, but for its place `skipped`.
  Measure echo_of(std::span<const Id> before, Id id, std::size_t skipped) const {
    std::size_t longest = 0;
    for (std::size_t at = 0; at < site_.old().size(); ++at) {
      if (site_.old()[at] != id || at == skipped) continue;
      std::size_t run = 0;
      while (run < std::min(at, before.size()) && site_.old()[at - 1 - run] == before.rbegin()[run])
        ++run;
      longest = std::max(longest, run + 1);
    }
    return 2 * count_measure(std::min<std::size_t>(longest, 12));
  }

  // Calls `visit` with each cue for a lexeme after `before`, and what other projects wrote on it.
  template <typename Visit>
  void each_precedent(std::span<const Id> before, std::size_t place, bool is_first, Visit visit) {
    const auto text = [&](std::size_t steps) {
      return site_.text_of(steps < before.size() ? before.rbegin()[steps] : LexedFile::kLineEnd);
    };
    const Precedents::Cues cues = Precedents::cues_of(site_.file().language, text(1), text(0),
                                                      site_.text_of(site_.old_at(place)), is_first);
    for (std::size_t cue = 0; cue < cues.size(); ++cue) visit(cue, precedents_.after(cues[cue]));
  }
  Measure weight_of(const Precedents::Entry& entry) const {
    const int projects = std::popcount(entry.projects & ~occasion_.own);
    return projects < Precedents::kLeastProjects ? 0 : count_measure(projects);
  }

  void add_places() {
    if (draft_.changes > 0) add({{Move::Kind::Finish}}, {bounded(owed_at(draft_.cursor), 2)}, {});
    if (draft_.changes == Draft::kMostChanges) return;
    Draft::Ids before = draft_.line;
    int depth = 0;
    int least_depth = 0;
    for (std::size_t at = draft_.cursor; at <= site_.old().size(); ++at) {
      if (at > draft_.cursor || draft_.changes == 0)
        add_place(at, before,
                  joined({bounded(owed_at(draft_.cursor), 1), bounded(depth, 2),
                          bounded(least_depth, 2), std::min<std::size_t>(draft_.changes, 1)}));
      before.push_back(site_.old_at(at));
      depth += site_.nesting_of(site_.old_at(at));
      least_depth = std::min(least_depth, depth);
    }
  }

  void add_place(std::size_t at, std::span<const Id> before, std::uint64_t nesting) {
    const Id id = site_.old_at(at);
    const LineSite::Followers followers = site_.followers_of(before, at);
    Measures measures = measure(id, at, followers);
    const auto raise = [](Measure& measure, Measure value) { measure = std::max(measure, value); };
    for (const auto& [rival, found] : followers.by_id) {
      if (rival == id) continue;
      raise(measures.rival_replacement, found.as_replacement);
      raise(measures.rival_insertion, found.as_insertion);
      raise(measures.rival_opening, found.as_opening);
      raise(measures.rival_after_two, found.after_two);
      if (found.after_two > 0) raise(measures.rival_like_line, found.like_line);
    }
    for (const Id other : site_.lexemes_like(id)) {
      const LineSite::Likeness likeness = site_.likeness_of(id, other);
      raise(measures.like_words, likeness.words);
      raise(measures.like_letters, likeness.letters);
    }
    each_precedent(before, at, true, [&](std::size_t cue, auto entries) {
      for (const Precedents::Entry& entry : entries.first(std::min<std::size_t>(entries.size(), 4)))
        raise(measures.precedents[cue], weight_of(entry));
    });
    measures.echoes_line = echo_of(before, id, at);
    measures.distance = count_measure(at - draft_.cursor);
    measures.rest = count_measure(site_.old().size() - at);
    add({{Move::Kind::Go, static_cast<std::uint32_t>(at)}},
        {old(at).key, old(at).shape, old(at - 1).key, old(at + 1).key, old(at - 2).key,
         joined({old(at - 1).shape, old(at).shape, old(at + 1).shape}),
         joined({old(at - 1).shape, old(at).key}), joined({old(at + 1).shape, old(at + 2).shape}),
         call_at(at), old(at).last_word, site_.standing_of(id).neighbours, nesting},
        measures);
  }

  void add_resumptions(const LineSite::Followers& followers) {
    const std::size_t first = draft_.cursor;
    const std::size_t size = site_.old().size();
    for (std::size_t at = first + (draft_.fresh == 0 ? 1 : 0);
         at <= std::min(size, first + kMostRemoved); ++at) {
      Measures measures = measure(site_.old_at(at), at, followers);
      measures.distance = count_measure(at - first);
      measures.rest = count_measure(size - at);
      if (at > first && draft_.fresh > 0) {
        const LineSite::Likeness likeness = site_.likeness_of(site_.old_at(at - 1), back(0));
        measures.like_words = likeness.words;
        measures.like_letters = likeness.letters;
      }
      const auto removed = static_cast<std::ptrdiff_t>(at - first);
      add({{Move::Kind::Resume, static_cast<std::uint32_t>(at)}, removed > 6 && owed_at(at) != 0},
          {old(at).key, joined({written(0).shape, old(at).shape}),
           joined({bounded(removed, 5), bounded(static_cast<std::ptrdiff_t>(draft_.fresh), 4)}),
           bounded(owed_at(at), 2), joined({old(at - 1).shape, old(at).shape}),
           removed == 0 ? 0 : old(at - 1).key, old(at + 1).shape,
           joined({old(first).shape, bounded(removed, 3)}),
           bounded(nesting_of(site_.old().subspan(first, at - first)), 2),
           joined({written(0).shape, old(at - 1).shape, bounded(removed, 1)})},
          measures);
    }
  }

  void add_lexemes(const LineSite::Followers& followers) {
    const std::size_t at = draft_.cursor;
    const Id old_id = site_.old_at(at);
    struct Offer {
      bool is_long_shot = true;
      decltype(Measures::precedents) precedents{};
    };
    std::map<Id, Offer> offers;
    std::vector<std::pair<int, Id>> ranked;
    ranked.reserve(followers.by_id.size());
    for (const auto& [id, found] : followers.by_id)
      ranked.emplace_back(-(2 * found.run) - found.as_replacement - found.as_insertion -
                              found.as_opening - found.after_one - found.nearness - found.like_line,
                          id);
    std::ranges::sort(ranked);
    for (std::size_t rank = 0; rank < std::min(ranked.size(), kMostFollowers); ++rank)
      offers[ranked[rank].second].is_long_shot = rank >= 5;
    for (const Id id : site_.old()) offers[id];
    if (!written(0).ends_value || (draft_.fresh == 0 && old(at).ends_value)) {
      for (const Id id : site_.nearby()) offers[id];
      for (std::size_t rank = 0; const Id id : site_.lexemes_like(old_id))
        offers[id].is_long_shot &= rank++ >= 4;
      for (const auto& [id, count] : site_.calls_around(at).passed) offers[id];
    }
    each_precedent(draft_.line, at, draft_.fresh == 0, [&](std::size_t cue, auto entries) {
      std::size_t rank = 0;
      for (const Precedents::Entry& entry :
           entries.first(std::min(entries.size(), kMostPrecedents[cue]))) {
        if (weight_of(entry) == 0) continue;
        Offer& offer = offers[site_.id_of(precedents_.text_of(entry))];
        offer.precedents[cue] = weight_of(entry);
        offer.is_long_shot &= cue == 0 || rank++ >= 3;
      }
    });
    offers.erase(LexedFile::kLineEnd);

    for (const auto& [id, offer] : offers) {
      Measures measures = measure(id, at, followers);
      const LineSite::Likeness likeness = site_.likeness_of(old_id, id);
      measures.like_words = likeness.words;
      measures.like_letters = likeness.letters;
      measures.precedents = offer.precedents;
      measures.echoes_line = echo_of(draft_.line, id, SIZE_MAX);
      const LineSite::Look& look = site_.look_of(id);
      const auto rest = site_.old().subspan(at);
      const auto ahead = std::ranges::find(rest, id);
      const std::uint64_t is_first = draft_.fresh == 0 ? 1 : 0;
      add({{Move::Kind::Write, id}, offer.is_long_shot},
          {look.key, look.shape, look.last_word, look.first_word, site_.standing_of(id).neighbours,
           likeness.difference, joined({look.shape, written(0).shape}),
           joined({look.shape, old(at).shape, is_first}),
           ahead == rest.end() ? 0 : bounded(ahead - rest.begin(), 5),
           joined({is_first,
                   site_.standing_of(id).neighbours == site_.standing_of(old_id).neighbours ? 1U
                                                                                            : 0U}),
           offer.precedents[1] > 0 ? joined({look.key, old(at).key, is_first}) : 0},
          measures);
    }
  }

  const Draft& draft_;
  LineSite& site_;
  const Precedents& precedents_;
  const Occasion& occasion_;
  Choices& choices_;
  std::vector<Option> options_;
};

}  // namespace

std::vector<Option> describe_choice(const Draft& draft, LineSite& site,
                                    const Precedents& precedents, const Occasion& occasion,
                                    Choices& choices) {
  return Describer(draft, site, precedents, occasion, choices).describe();
}

}  // namespace cognate::repair
