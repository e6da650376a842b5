// The repair model's examples. Pre-training reads code and fills in hidden lines. Fine-tuning does
// the same, and also mends broken versions of the hidden lines.
#pragma once

#include "models/files/language_model.h"
#include "training/repair/material.h"

namespace cognate::training {

models::LanguageExamples make_repair_examples(const RepairMaterial& material, std::size_t tokens,
                                              const Context& context);

}  // namespace cognate::training
