#include "analysis/twins/features/term_table.h"

namespace cognate::clones {
namespace {

constexpr std::size_t kUsualUsesOfTerm = 12;

}  // namespace

TermTable::TermTable(const Profiles& functions) {
  for (const Profile* function : functions)
    starts_.push_back(starts_.back() + function->terms.size());
  uses_.reserve(starts_.back());
  numbers_.reserve(starts_.back() / kUsualUsesOfTerm);
  for (const Profile* function : functions) {
    for (const Term term : function->terms)
      uses_.push_back(numbers_.try_emplace(term, numbers_.size()).first->second);
  }
  terms_.resize(numbers_.size());
  for (const auto [term, number] : numbers_) terms_[number] = term;
  functions_with_.resize(size());
  for (const Number number : uses_) ++functions_with_[number];
}

TermTable::Number TermTable::number_of(Term term) const {
  const auto found = numbers_.find(term);
  return found == numbers_.end() ? kUnknown : found->second;
}

}  // namespace cognate::clones
