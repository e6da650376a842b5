// Every function of a workspace, ready for one search after another. Immutable.
#pragma once

#include <memory>
#include <vector>

#include "analysis/twins/twins.h"

namespace cognate::clones {

class SimilarityIndex {
 public:
  // What `previous` worked out about the same files is reused.
  SimilarityIndex(const workspace::Files& files, const Context& context,
                  const SimilarityIndex* previous = nullptr);

  const workspace::Files& files() const;
  // Best first, without the function itself.
  std::vector<Match> most_like(const workspace::FunctionRef& function, std::size_t top,
                               const Context& context) const;

 private:
  struct State;
  std::shared_ptr<const State> state_;
};

}  // namespace cognate::clones
