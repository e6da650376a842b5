// The edit network's examples: the choices that lead from each mined line to its replacement.
#pragma once

#include "models/files/choice_network.h"
#include "training/repair/line_changes.h"

namespace cognate::training {

// From the histories that are for training, without repeats and without any change that a benchmark
// or a tuning history has too. Its metadata has the number of `changes`.
models::ChoiceExamples make_edit_examples(std::span<const ChangeHistory> histories,
                                          const Context& context);

}  // namespace cognate::training
