// Checkpoints from the Hugging Face hub: their files, where they are kept, and fetching them.
#pragma once

#include <filesystem>
#include <set>
#include <string>
#include "analysis/context.h"

namespace cognate::generation {

inline constexpr const char* kConfig = "config.json";
inline constexpr const char* kTokenizer = "tokenizer.json";

// The names of a checkpoint's shards. Throws Error if its index is damaged.
std::set<std::string> weights_files(const std::filesystem::path& folder);

// Where pulled models are kept, as OWNER/NAME.
std::filesystem::path pulled_models_folder();
// For a folder, or the name of a pulled model. Throws Error if it is neither.
std::filesystem::path checkpoint_folder(const std::string& name);

// Downloads OWNER/NAME from $HF_ENDPOINT or huggingface.co, and returns its folder. It appears
// there only once it is whole and verified; what a failed download has fetched is kept for the
// next.
std::filesystem::path pull_model(const std::string& name, const Context& context);

}  // namespace cognate::generation
