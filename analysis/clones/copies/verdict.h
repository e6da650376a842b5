// The rules that say whether two passages are copies, or leave it to the network.
#pragma once

#include <cstdint>

#include "analysis/clones/copies/digest.h"
#include "analysis/clones/copies/likeness.h"
#include "analysis/workspace/settings.h"

namespace cognate::clones {

// A passage with what the rules need to know of it.
struct Specimen {
  Specimen() = default;
  explicit Specimen(const Passage& passage);

  Passage passage;
  Digest digest;
  std::uint32_t weight = 0;
  std::uint32_t nodes = 0;  // of its substance
  std::uint32_t statements = 0;
  bool has_logic = false;
};

enum class Ruling : std::uint8_t { Different, Doubtful, Copies };

struct Verdict {
  Ruling ruling = Ruling::Different;
  Likeness likeness;
};

// The substance that a passage needs. Runs need more than functions, having no name of their own.
std::uint32_t least_nodes(bool is_function, const workspace::CopySettings& settings);
bool is_substantial(const Specimen& specimen, const workspace::CopySettings& settings);

// Substantial specimens with equal keys are copies, with no need to compare them.
std::uint64_t copy_key(const Specimen& specimen, const workspace::CopySettings& settings);

// For code that is large enough.
Ruling rule_on_similarity(double similarity, const workspace::CopySettings& settings);

// Doubtful only for two functions, and only if the settings allow the network.
Verdict rule_on(const Specimen& left, const Specimen& right,
                const workspace::CopySettings& settings);

// A whole function that is repeated word for word is a copy even if it is a list of like calls or
// cases, so here its full size counts.
bool is_worth_a_verbatim_match(const Specimen& specimen, const workspace::CopySettings& settings);

}  // namespace cognate::clones
