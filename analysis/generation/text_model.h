// The stronger model that a user may name for `doc`, `fix` and `port`: a hub checkpoint, or a
// server with OpenAI's chat interface. What it answers is a proposal, for the caller to check.
#pragma once

#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <vector>
#include "analysis/context.h"

namespace cognate::generation {

// From the user's own flags or editor settings, never from a repository.
struct ModelChoice {
  // A pulled model, a checkpoint's folder, or a URL, which may end in `#` and the server's name for
  // its model. Empty for none.
  std::string name;
  std::filesystem::path key_file;
  double timeout_seconds = 120;  // for each answer of a server

  bool is_server() const { return name.starts_with("http://") || name.starts_with("https://"); }
};

struct Prompt {
  struct Example {
    std::string question;
    std::string answer;
  };

  std::string instruction;
  std::vector<Example> examples;
  std::string question;
  std::size_t max_tokens = 128;
};

// Any thread may ask.
class TextModel {
 public:
  virtual ~TextModel() = default;
  // Nothing if the answer was cut off. Throws Error if a server fails or is too slow.
  virtual std::optional<std::string> answer(const Prompt& prompt, const Context& context) const = 0;
};

// Null for an empty name. Throws Error if there is no such model.
std::unique_ptr<TextModel> open_text_model(const ModelChoice& choice, const Context& context);

// The lines within an answer's first fence of backticks, or else all of it.
std::string_view code_in(std::string_view answer);

}  // namespace cognate::generation
