// Solutions to programming problems that one author wrote in several languages.
#pragma once

#include "training/corpus.h"

namespace cognate::training {

// One family for each approach, with a port for each language. A family is named after its entry
// function, which every collection calls the same, so a problem falls in one fold throughout.
std::vector<Family> load_solutions(const Corpus& corpus, const Context& context);

struct Approach {
  std::string heading;  // empty unless it comes from an article
  Family family;
};

// The same families, each with its heading.
std::vector<Approach> load_approaches(const Corpus& corpus, const Context& context);

}  // namespace cognate::training
