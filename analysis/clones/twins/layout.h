// Where each function stands within its own side: its class, file and folder, and the functions
// that it calls and is called by.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "analysis/clones/twins/roster.h"

namespace cognate::clones {

class Layout {
 public:
  enum Unit : std::uint8_t { Class, File, Folder, kUnitCount };

  explicit Layout(const Roster& roster);

  std::uint32_t unit_of(Roster::Id id, std::size_t unit) const { return places_[id].units[unit]; }
  std::uint32_t functions_in(std::uint32_t unit) const { return unit_sizes_[unit]; }
  const std::vector<Roster::Id>& callees(Roster::Id id) const { return places_[id].callees; }
  const std::vector<Roster::Id>& callers(Roster::Id id) const { return places_[id].callers; }
  Roster::Id size() const { return static_cast<Roster::Id>(places_.size()); }

 private:
  struct Place {
    std::array<std::uint32_t, kUnitCount> units{};
    std::vector<Roster::Id> callees;
    std::vector<Roster::Id> callers;
  };

  void link_calls(const Roster& roster, std::size_t side);

  std::vector<Place> places_;
  std::vector<std::uint32_t> unit_sizes_;
};

}  // namespace cognate::clones
