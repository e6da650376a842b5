// Scores the matcher on port families, by the twins that their names reveal, and on libraries that
// have nothing to do with each other. A TF-IDF matcher runs beside it.
#pragma once

#include <functional>

#include "analysis/twins/twin_models.h"
#include "training/corpus.h"

namespace cognate::training {

struct BenchmarkOptions {
  bool hide_names = true;  // of definitions only; calls keep theirs
  bool hide_comments = false;
  std::vector<std::string> with_ports;  // only pairs that have one of these; empty for all
  double removed = 0;  // the share of each port's functions to leave out, as if not yet ported
  // The share of one port's files whose functions are all renamed. Only those are then counted.
  double renamed = 0;
  std::uint32_t least_nodes = 40;
  double least_score = 0;  // 0 for that of `twins`
  // Told of each labelled twin that the matcher missed, and of what either half was given instead.
  std::function<void(const std::string&)> on_mistake;
};

struct Tally {
  std::size_t right = 0;
  std::size_t wrong = 0;
};

struct BenchmarkResult {
  std::string name;
  std::size_t total = 0;
  Tally matcher;
  Tally baseline;
  std::size_t orphans = 0;  // functions whose labelled twin was left out
  std::size_t orphans_paired = 0;
};

// Over every two ports: `total` labelled twins, paired rightly or with something else.
BenchmarkResult score_family(const Family& family, const clones::TwinModels& models,
                             const BenchmarkOptions& options, const Context& context);

// `total` functions in the two, of which `wrong` got a twin.
BenchmarkResult score_unrelated(const Family& left, const Family& right,
                                const clones::TwinModels& models, const BenchmarkOptions& options,
                                const Context& context);

}  // namespace cognate::training
