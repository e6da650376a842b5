// The functions of one search, on their sides, with an inverted index that proposes candidates.
// A side is a port or a language: twins are sought between sides, never within one.
#pragma once

#include <boost/unordered/unordered_flat_map.hpp>
#include <cstdint>
#include <span>
#include <vector>

#include "analysis/clones/twins/rarity.h"
#include "analysis/context.h"

namespace cognate::clones {

class Roster {
 public:
  // An index into the roster. Each side's functions keep their order, and follow the side before.
  using Id = std::uint32_t;

  struct Candidate {
    Id id;
    float score;  // from the rarer terms alone
  };

  Roster(const std::vector<Profiles>& sides, const Rarity& rarity, const Context& context);
  // For sides that are the whole workspace.
  Roster(const std::vector<Profiles>& sides, const TermFrequencies& everywhere,
         const Context& context)
      : Roster(sides, Rarity(everywhere, sides), context) {}

  Id size() const { return static_cast<Id>(members_.size()); }
  std::size_t side_count() const { return side_starts_.size() - 1; }
  Id side_start(std::size_t side) const { return side_starts_[side]; }
  std::size_t side_of(Id id) const { return sides_[id]; }
  const WeightedProfile& operator[](Id id) const { return members_[id]; }
  const Profile& profile(Id id) const { return *members_[id].profile; }

  // The best few on each side but `own_side`, by side and then best first. None on a side whose
  // best scores below `least_best`. The work is bounded, however large the roster.
  std::vector<Candidate> candidates(const WeightedProfile& query, std::size_t own_side,
                                    std::size_t per_side, float least_best = 0) const;

 private:
  struct Posting {
    Id id;
    float weight;
  };
  struct Range {
    std::uint32_t begin = 0;
    std::uint32_t end = 0;
  };
  struct ChannelIndex {
    boost::unordered_flat_map<Term, Range> ranges;
    std::vector<Posting> postings;  // by term, then by id
  };
  struct List {
    std::span<const Posting> postings;
    float weight;
  };

  void index_channel(std::size_t channel);
  std::vector<List> lists_for(const WeightedProfile& query, std::size_t own_side) const;

  std::vector<WeightedProfile> members_;
  std::vector<Id> side_starts_{0};
  std::vector<std::uint8_t> sides_;
  std::array<ChannelIndex, kChannelCount> channels_;
};

}  // namespace cognate::clones
