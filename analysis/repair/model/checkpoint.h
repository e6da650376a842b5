// A Llama or Qwen2 model as the Hugging Face hub stores it, and fetching one from there.
#pragma once

#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "analysis/context.h"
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

// Where pulled models are kept, as OWNER/NAME.
std::filesystem::path pulled_models_folder();
// Downloads OWNER/NAME from $HF_ENDPOINT or huggingface.co, and returns its folder. A failed
// download leaves nothing behind.
std::filesystem::path pull_model(const std::string& name, const Context& context);

}  // namespace cognate::repair
