// What one passage amounts to: hashes that its copies share, and how much there is to it.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "analysis/clones/copies/statement_outline.h"

namespace cognate::clones {

struct Digest {
  std::uint64_t exact = 0;
  std::uint64_t worded = 0;   // the same when variables are renamed consistently
  std::uint64_t renamed = 0;  // the same when other names and literals change too
};

Digest digest_of(const Passage& passage);

// The size of some statements without what they repeat, so that a list of like calls, cases or
// assignments is small however long it is.
class Substance {
 public:
  void add(const Statement& statement);
  std::uint32_t nodes() const { return nodes_; }
  std::uint32_t statements() const { return statements_; }

 private:
  std::vector<std::uint32_t> recent_;  // gists
  std::uint32_t nodes_ = 0;
  std::uint32_t statements_ = 0;
};

Substance substance_of(const Passage& passage);

}  // namespace cognate::clones
