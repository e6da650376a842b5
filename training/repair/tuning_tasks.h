// Lists of bugs that no network has seen, to fit the ranking on.
#pragma once

#include "training/repair/material.h"

namespace cognate::training {

// Writes to the corpus's `bugs`: real.jsonl, fixes from the histories that are kept for tuning;
// seeded.jsonl, other files of theirs with a line broken or left out; and broken.jsonl, the same
// done to held-out solutions.
void write_tuning_tasks(const Corpus& corpus, const RepairMaterial& material,
                        const Context& context);

}  // namespace cognate::training
