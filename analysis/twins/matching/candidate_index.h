// The functions of one search, on their sides, with an inverted index that proposes candidates.
// A side is a port or a language: twins are sought between sides, never within one.
#pragma once

#include <bit>
#include <cstdint>
#include <span>
#include <vector>

#include "analysis/context.h"
#include "analysis/twins/features/idf.h"
#include "analysis/twins/features/term_table.h"

namespace cognate::clones {

class CandidateIndex {
 public:
  // An index into the candidate index. Each side's functions keep their order, and follow the side
  // before.
  using Id = std::uint32_t;

  struct Candidate {
    Id id;
    float score;  // from the rarer terms alone
  };

  struct Found {
    std::vector<Candidate> candidates;
    std::uint32_t reach = 0;  // no term that more functions have played a part
  };

  // For sides that are the whole workspace.
  CandidateIndex(const std::vector<Profiles>& sides, const TermFrequencies& everywhere,
                 const Context& context)
      : CandidateIndex(sides, everywhere, nullptr, context) {}
  // For a few functions, whose terms weigh what they do in `whole`, which outlives this.
  CandidateIndex(const std::vector<Profiles>& sides, const CandidateIndex& whole,
                 const Context& context)
      : CandidateIndex(sides, *whole.everywhere_, &whole, context) {}

  Id size() const { return static_cast<Id>(members_.size()); }
  std::size_t side_count() const { return side_starts_.size() - 1; }
  Id side_start(std::size_t side) const { return side_starts_[side]; }
  std::size_t side_of(Id id) const { return sides_[id]; }
  const WeightedProfile& operator[](Id id) const { return members_[id]; }
  const Profile& profile(Id id) const { return *members_[id].profile; }
  const TermTable& vocabulary() const { return vocabulary_; }

  // As the inverted index holds it: coarse, so that a slight change in a term's rarity changes few.
  static float posted(float weight) {
    constexpr std::uint32_t kDropped = (1U << 19U) - 1;
    return std::bit_cast<float>((std::bit_cast<std::uint32_t>(weight) & ~kDropped) |
                                (kDropped / 2));
  }

  // The best few on each other side, by side and then best first. None on a side whose best scores
  // below `least_best`. The work is bounded, however large the candidate index.
  Found candidates(Id id, std::size_t per_side, float least_best) const;
  // The same on every side, for a function from elsewhere.
  std::vector<Candidate> candidates(const Profile& stranger, std::size_t per_side) const;

 private:
  struct Posting {
    Id id;
    float weight;
  };
  // Of one term's postings. Empty if they are too many for any query.
  struct Range {
    std::uint32_t begin = 0;
    std::uint16_t size = 0;
    std::uint16_t first_side = 0;
    std::uint16_t last_side = 0;
  };
  struct List {
    std::span<const Posting> postings;
    float weight;
  };

  CandidateIndex(const std::vector<Profiles>& sides, const TermFrequencies& everywhere,
                 const CandidateIndex* whole, const Context& context);

  float idf_of(Term term, TermTable::Number number) const;
  void index_terms();
  std::vector<List> lists_for(const WeightedProfile& query,
                              std::span<const TermTable::Number> numbers, std::size_t own_side,
                              std::uint32_t& reach) const;
  std::vector<Candidate> best_in(const std::vector<List>& lists, std::size_t per_side,
                                 float least_best) const;

  const TermFrequencies* everywhere_;
  const CandidateIndex* whole_;
  TermTable vocabulary_;
  std::vector<WeightedProfile> members_;
  std::vector<Id> side_starts_{0};
  std::vector<std::uint16_t> sides_;
  std::vector<Range> ranges_;      // by the term's number
  std::vector<Posting> postings_;  // by term, then by id
};

}  // namespace cognate::clones
