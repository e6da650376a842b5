// The contest programs of a corpus, in C, C++, Java and Python, by problem and without repeats.
#pragma once

#include "models/files/tree_encoder.h"
#include "training/corpus.h"

namespace cognate::training {

enum class Split : std::uint8_t { Train, Tune, Test };

// A tenth of all problems to test on, and a tenth to tune on.
Split split_by_name(std::string_view problem);

std::vector<workspace::Files> load_problems(const Corpus& corpus, Split split,
                                            const Context& context);

// A whole program as the encoder reads it, without the functions of its template that it never
// uses.
void append_program(const syntax::Tree& tree, models::Forest& forest);

}  // namespace cognate::training
