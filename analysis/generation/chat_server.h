// A model behind OpenAI's chat interface, as Ollama and llama-server offer it.
#pragma once

#include "analysis/generation/text_model.h"

namespace cognate::generation {

// Throws Error if it cannot be reached, or if the key would travel unencrypted. No message has the
// key in it, and no redirect is followed.
std::unique_ptr<TextModel> connect_to_server(const ModelChoice& choice, const Context& context);

}  // namespace cognate::generation
