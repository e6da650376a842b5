// A Llama or Qwen2 model as the Hugging Face hub stores it.
#pragma once

#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "analysis/repair/model/tokenizer.h"
#include "models/files/language_model.h"

namespace cognate::repair {

struct Checkpoint {
  // Throws Error, naming the file, if one is missing, damaged or of another architecture.
  Checkpoint(const std::filesystem::path& folder, const models::LanguageModelApi::Running& running);

  models::LanguageModelShape shape;
  Tokenizer tokenizer;
  std::unique_ptr<models::LanguageModel> network;
};

}  // namespace cognate::repair
