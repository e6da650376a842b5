// The distinct terms of some functions, numbered densely, so that each use of a term is hashed once
// and all later steps index arrays.
#pragma once

#include <boost/unordered/unordered_flat_map.hpp>
#include <cstdint>
#include <span>
#include <vector>

#include "analysis/twins/features/profile.h"

namespace cognate::clones {

class TermTable {
 public:
  using Number = std::uint32_t;
  static constexpr Number kUnknown = UINT32_MAX;

  explicit TermTable(const Profiles& functions);

  std::size_t size() const { return terms_.size(); }
  Term term(Number number) const { return terms_[number]; }
  std::uint32_t functions_with(Number number) const { return functions_with_[number]; }
  Number number_of(Term term) const;
  // For the function at that index, in the order of its terms.
  std::span<const Number> numbers_in(std::size_t function) const {
    return std::span(uses_).subspan(starts_[function], starts_[function + 1] - starts_[function]);
  }

 private:
  boost::unordered_flat_map<Term, Number> numbers_;
  std::vector<Term> terms_;
  std::vector<std::uint32_t> functions_with_;
  std::vector<Number> uses_;
  std::vector<std::size_t> starts_{0};
};

}  // namespace cognate::clones
