// What two functions, taken alone, say for and against being twins. The same whichever is first.
#pragma once

#include <array>

#include "analysis/twins/matching/candidate_index.h"

namespace cognate::clones {

inline constexpr std::size_t kEvidenceColumns = 44;
using Evidence = std::array<float, kEvidenceColumns>;

// Later rounds also compare the columns up to this one with those of rivals.
inline constexpr std::size_t kBodyColumn = 2;
inline constexpr std::size_t kSameNameColumn = 3;
inline constexpr std::size_t kNameLikenessColumn = 4;

Evidence evidence_for(const CandidateIndex& candidate_index, CandidateIndex::Id left_id,
                      CandidateIndex::Id right_id, float encoder_cosine);

}  // namespace cognate::clones
