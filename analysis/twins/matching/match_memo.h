// Matches a workspace again, repeating only the steps that a change has reached: the search for a
// function's partners, and the rounds between two sides. Each step is remembered under a hash of
// all that it reads, so the result is that of `match`, whatever the memo holds.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "analysis/twins/matching/matching.h"

namespace cognate::clones {

class MatchMemo {
 public:
  // Fills an empty memo. `earlier` is empty, or was filled with the same models and options. Of a
  // link's evidence, only the body's likeness is kept.
  std::vector<Link> match(const CandidateIndex& candidate_index, const TwinModels& models,
                          const MatchOptions& options, const MatchMemo& earlier,
                          const Context& context);

  const Embeddings& embeddings() const { return embeddings_; }

  // As a cache entry, and back.
  std::string packed() const;
  static MatchMemo unpacked(std::string_view bytes);

 private:
  class Hashes;
  // Functions are known by their hashes, as an edit shifts their ids.
  struct Search {
    std::uint64_t function;
    std::uint64_t lists;  // a hash of the postings within its reach
    std::uint32_t reach;
    std::uint32_t partners_end;
  };
  struct Pair {
    std::uint64_t proposal;
    std::uint32_t link;  // its index in the proposal
    float log_odds;
    float body;
  };

  std::vector<Partners> find_partners(const Hashes& hashes, const MatchOptions& options,
                                      const MatchMemo& earlier, const Context& context);

  std::vector<Search> searches_;
  std::vector<std::uint64_t> partners_;
  std::vector<std::uint64_t> proposals_;  // sorted
  std::vector<Pair> pairs_;               // by proposal, and then best first
  Embeddings embeddings_;
};

}  // namespace cognate::clones
