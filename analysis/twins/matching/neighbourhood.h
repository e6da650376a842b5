// Where each function stands within its own side: its class, file and folder, and the functions
// that it calls and is called by.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "analysis/twins/matching/candidate_index.h"

namespace cognate::clones {

class Neighbourhood {
 public:
  enum Unit : std::uint8_t { Class, File, Folder, kUnitCount };

  explicit Neighbourhood(const CandidateIndex& candidate_index);

  std::uint32_t unit_of(CandidateIndex::Id id, std::size_t unit) const {
    return places_[id].units[unit];
  }
  std::uint32_t functions_in(std::uint32_t unit) const { return unit_sizes_[unit]; }
  const std::vector<CandidateIndex::Id>& callees(CandidateIndex::Id id) const {
    return places_[id].callees;
  }
  const std::vector<CandidateIndex::Id>& callers(CandidateIndex::Id id) const {
    return places_[id].callers;
  }
  CandidateIndex::Id size() const { return static_cast<CandidateIndex::Id>(places_.size()); }

 private:
  struct Place {
    std::array<std::uint32_t, kUnitCount> units{};
    std::vector<CandidateIndex::Id> callees;
    std::vector<CandidateIndex::Id> callers;
  };

  void link_calls(const CandidateIndex& candidate_index, std::size_t side);

  std::vector<Place> places_;
  std::vector<std::uint32_t> unit_sizes_;
};

}  // namespace cognate::clones
