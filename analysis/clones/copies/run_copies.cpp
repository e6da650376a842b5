#include "analysis/clones/copies/run_copies.h"

#include <algorithm>
#include <boost/unordered/unordered_flat_map.hpp>
#include <span>
#include <tuple>
#include <utility>

#include "analysis/clones/copies/verdict.h"
#include "analysis/parallel.h"
#include "support/hash.h"

namespace cognate::clones {
namespace {

constexpr std::uint32_t kLongestSeed = 24;
constexpr std::int64_t kLongestGap = 3;
// After a gap, at least this much has to agree again.
constexpr std::uint32_t kWeightAfterGap = 10;

bool continues(const Statement& run, const Statement& next) {
  return next.in_runs && next.function == run.function;
}

// The places of one seed, which grow in step. Unlike a finished passage, a place may begin and
// end at different depths.
class Growth {
 public:
  Growth(std::vector<Passage> places, bool by_text)
      : places_(std::move(places)), key_(by_text ? &Statement::text : &Statement::gist) {
    for (const bool forward : {true, false}) {
      forward_ = forward;
      while (step() || leap()) {
      }
    }
  }

  const std::vector<Passage>& places() const { return places_; }

 private:
  // The statement so far beyond the growing edge, unless it belongs to other code or another place.
  const Statement* beyond(std::size_t place, std::int64_t distance) const {
    const Passage& own = places_[place];
    const auto& all = own.outline->statements();
    const std::int64_t at = forward_ ? own.end + distance : own.begin - 1 - distance;
    if (at < 0 || at >= std::ssize(all) || !continues(own[0], all[at])) return nullptr;
    const std::size_t next = forward_ ? place + 1 : place - 1;
    if (next < places_.size() && places_[next].outline == own.outline &&
        (forward_ ? at >= places_[next].begin : at < places_[next].end)) {
      return nullptr;
    }
    return &all[at];
  }

  bool agree(const Statement* left, const Statement* right) const {
    return left != nullptr && right != nullptr && left->*key_ == right->*key_;
  }

  void extend(std::size_t place, std::int64_t count) {
    if (forward_) {
      places_[place].end += count;
    } else {
      places_[place].begin -= count;
    }
  }

  bool step() {
    for (std::size_t place = 1; place < places_.size(); ++place) {
      if (!agree(beyond(0, 0), beyond(place, 0))) return false;
    }
    for (std::size_t place = 0; place < places_.size(); ++place) extend(place, 1);
    return true;
  }

  // Whether, past these gaps, a place agrees with the first for longer than the gaps weigh.
  bool resumes(std::int64_t first_gap, std::size_t place, std::int64_t gap) const {
    std::int64_t owed = kWeightAfterGap;
    for (const auto& [which, count] :
         {std::pair(std::size_t{0}, first_gap), std::pair(place, gap)}) {
      std::int64_t skipped = 0;
      for (std::int64_t distance = 0; distance < count; ++distance) {
        const Statement* statement = beyond(which, distance);
        if (statement == nullptr) return false;
        skipped += statement->weight;
      }
      owed = std::max(owed, skipped);
    }
    for (std::int64_t distance = 0; owed > 0; ++distance) {
      const Statement* statement = beyond(0, first_gap + distance);
      if (!agree(statement, beyond(place, gap + distance))) return false;
      owed -= std::max<int>(statement->weight, 1);
    }
    return true;
  }

  bool leap() {
    for (std::int64_t first_gap = 0; first_gap <= kLongestGap; ++first_gap) {
      std::vector<std::int64_t> gaps = {first_gap};
      while (gaps.size() < places_.size()) {
        std::int64_t gap = 0;
        while (gap <= kLongestGap && !resumes(first_gap, gaps.size(), gap)) ++gap;
        if (gap > kLongestGap) break;
        gaps.push_back(gap);
      }
      if (gaps.size() < places_.size()) continue;
      for (std::size_t place = 0; place < places_.size(); ++place) extend(place, gaps[place] + 1);
      return true;
    }
    return false;
  }

  std::vector<Passage> places_;
  std::uint32_t Statement::* key_;
  bool forward_ = true;
};

// The heaviest run of whole statements of one block in a place. Its last may stick out a little.
Passage whole_statements(const Passage& place) {
  const auto& all = place.outline->statements();
  Passage best{place.outline};
  Passage run = best;
  std::uint32_t best_weight = 0;
  std::uint32_t run_weight = 0;
  for (std::uint32_t at = place.begin; at < place.end;) {
    const Statement& statement = all[at];
    const syntax::Node& node = place.outline->tree()[statement.node];
    const bool is_clause = node.kind == syntax::Kind::Catch || node.role == syntax::Role::Else;
    if (is_clause || (statement.end - at) * 3 > (place.end - at) * 4) {
      ++at;
      continue;
    }
    if (run.size() == 0 || run.end != at || run[0].block != statement.block) {
      run.begin = at;
      run_weight = 0;
    }
    run.end = statement.end;
    run_weight += Passage{place.outline, at, statement.end}.weight();
    if (run_weight > best_weight) std::tie(best, best_weight) = std::pair(run, run_weight);
    at = statement.end;
  }
  return best;
}

struct Occurrence {
  Seed seed;
  std::uint32_t outline = 0;

  auto position() const { return std::tuple(outline, seed.begin, seed.size); }
};

// The seeds that occur more than once, ordered by their first occurrence.
std::vector<std::span<const Occurrence>> shared_seeds(std::vector<Occurrence>& occurrences) {
  std::ranges::sort(occurrences, {}, [](const Occurrence& occurrence) {
    return std::pair(occurrence.seed.hash, occurrence.position());
  });
  std::vector<std::span<const Occurrence>> shared;
  for (auto first = occurrences.begin(); first != occurrences.end();) {
    const auto last = std::find_if(first, occurrences.end(), [&](const Occurrence& occurrence) {
      return occurrence.seed.hash != first->seed.hash;
    });
    if (last - first > 1) shared.emplace_back(first, last);
    first = last;
  }
  std::ranges::sort(shared, {}, [](const auto& seed) { return seed.front().position(); });
  return shared;
}

}  // namespace

std::vector<Seed> seeds_of(const Outline& outline, const workspace::CopySettings& settings) {
  // The short seed fits on one side of a difference; the long one is shared with fewer strangers.
  const std::uint32_t longer = std::min(least_nodes(false, settings), 60U);
  const auto& all = outline.statements();
  std::vector<Seed> seeds;
  for (std::uint32_t begin = 0; begin < all.size(); ++begin) {
    if (all[begin].weight == 0) continue;
    Substance substance;
    std::uint64_t gist = outline.family();
    std::uint64_t text = ~gist;
    std::uint32_t logic = 0;
    std::uint32_t wanted = longer / 2;
    for (std::uint32_t at = begin;
         at < all.size() && at - begin < kLongestSeed && continues(all[begin], all[at]); ++at) {
      substance.add(all[at]);
      gist = hash_combine(gist, all[at].gist);
      text = hash_combine(text, all[at].text);
      logic += all[at].logic;
      if (substance.nodes() < wanted) continue;
      const bool by_text = logic < kSomeLogic;
      seeds.push_back({static_cast<std::uint32_t>(by_text ? text : gist), begin,
                       static_cast<std::uint8_t>(at + 1 - begin), by_text});
      if (substance.nodes() >= longer) break;
      wanted = longer;
    }
  }
  return seeds;
}

std::vector<Repeat> likely_runs(const Search& search) {
  std::vector<std::vector<Seed>> seeds(search.outlines.size());
  for_each_index(seeds.size(), "Hashing", search.context, [&](std::size_t at) {
    seeds[at] = seeds_of(*search.outlines[at], search.settings);
  });
  std::vector<Occurrence> occurrences;
  for (std::uint32_t at = 0; at < seeds.size(); ++at) {
    for (const Seed seed : std::exchange(seeds[at], {})) occurrences.push_back({seed, at});
  }

  std::vector<Repeat> likely;
  // The later seeds of a run lie at the same offsets from each other; this is how far it grew.
  boost::unordered_flat_map<std::uint64_t, std::uint32_t> grown_to;
  const auto shared = shared_seeds(occurrences);
  for (std::size_t done = 0; done < shared.size(); ++done) {
    search.context.advance("Finding runs", done, shared.size());
    const Seed first = shared[done].front().seed;
    std::vector<Passage> places;
    std::uint64_t offsets = first.by_text ? 1 : 0;
    for (const auto& [seed, outline] : shared[done]) {
      const Passage place{search.outlines[outline], seed.begin, seed.begin + seed.size};
      if (!places.empty() && places.back().overlaps(place)) continue;
      places.push_back(place);
      offsets = hash_combine(hash_combine(offsets, outline), seed.begin - first.begin);
    }
    if (places.size() < 2 || !search.wants(places.front())) continue;
    std::uint32_t& reached = grown_to[offsets];
    if (first.begin < reached) continue;
    const Growth growth(std::move(places), first.by_text);
    reached = growth.places().front().end;

    Repeat repeat;
    for (const Passage& place : growth.places()) {
      const Passage run = whole_statements(place);
      const bool apart = repeat.members.empty() || !repeat.members.back().overlaps(run);
      if (apart && run.weight() * 4 >= least_nodes(false, search.settings) * 3)
        repeat.members.push_back(run);
    }
    if (repeat.members.size() > 1) likely.push_back(std::move(repeat));
  }
  return likely;
}

std::vector<Repeat> confirm_runs(const Repeat& likely, const workspace::CopySettings& settings) {
  constexpr std::size_t kMostComparisons = 4;
  std::vector<Repeat> repeats;
  std::vector<Specimen> leaders;
  boost::unordered_flat_map<std::uint64_t, std::size_t> by_key;
  for (const Passage& run : likely.members) {
    const Specimen specimen(run);
    const auto [entry, is_new] = by_key.try_emplace(copy_key(specimen, settings), repeats.size());
    std::size_t& home = entry->second;
    for (std::size_t at = 0; is_new && at < std::min(leaders.size(), kMostComparisons); ++at) {
      const Verdict verdict = rule_on(leaders[at], specimen, settings);
      if (verdict.ruling != Ruling::Copies) continue;
      home = at;
      repeats[at].similarity = std::min(repeats[at].similarity, verdict.likeness.similarity);
      if (specimen.nodes > leaders[at].nodes && !is_substantial(leaders[at], settings))
        leaders[at] = specimen;
      break;
    }
    if (home == repeats.size()) {
      repeats.emplace_back();
      leaders.push_back(specimen);
    }
    repeats[home].members.push_back(run);
  }
  std::vector<Repeat> confirmed;
  for (std::size_t at = 0; at < repeats.size(); ++at) {
    if (repeats[at].members.size() > 1 && is_substantial(leaders[at], settings)) {
      confirmed.push_back(std::move(repeats[at]));
    }
  }
  return confirmed;
}

}  // namespace cognate::clones
