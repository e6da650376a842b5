#include "models/files/language_model.h"

#include <algorithm>
#include <bit>
#include <nlohmann/json.hpp>

#include "models/files/example_file.h"
#include "models/files/whole_number.h"
#include "support/error.h"

namespace cognate::models {
namespace {

constexpr auto kEachArray = [](auto& examples, auto visit) {
  visit("slots", examples.slots);
  visit("ends", examples.ends);
  visit("stages", examples.stages);
};

}  // namespace

LanguageModelShape LanguageModelShape::parse(std::string_view json, const std::string& origin) try {
  const auto config = nlohmann::json::parse(json);
  const auto unsupported = [&](const std::string& what) {
    return Error(origin + ": " + what + " is not supported; Cognate runs Llama and Qwen2 models");
  };
  const auto given = [&](const char* key) {
    return config.contains(key) && !config[key].is_null();
  };
  const auto size = [&](const char* key, std::int64_t otherwise = 0) {
    const std::int64_t value =
        given(key) ? static_cast<std::int64_t>(whole_number(config[key])) : otherwise;
    if (value < 1 || value > (1 << 20)) throw Error(origin + ": " + key + " is out of range");
    return value;
  };
  const std::string type = config.value("model_type", "");
  if (type != "llama" && type != "qwen2") throw unsupported("the model type '" + type + "'");
  if (config.value("hidden_act", "silu") != "silu") throw unsupported("this hidden_act");
  for (const char* key : {"attention_bias", "mlp_bias", "use_sliding_window"}) {
    if (config.value(key, false)) throw unsupported(key);
  }
  const nlohmann::json& rope = given("rope_parameters") ? config["rope_parameters"] : config;
  if (given("rope_scaling") || rope.value("rope_type", "default") != "default")
    throw unsupported("rope_scaling");
  if (given("quantization_config")) throw unsupported("a quantised model");

  LanguageModelShape shape{size("vocab_size"), size("num_hidden_layers"), size("hidden_size"),
                           size("intermediate_size"), size("num_attention_heads")};
  shape.key_heads = size("num_key_value_heads", shape.heads);
  shape.head_width = size("head_dim", shape.width / shape.heads);
  shape.rope_base = rope.value("rope_theta", shape.rope_base);
  shape.norm_epsilon = config.value("rms_norm_eps", 1e-6);
  shape.attention_bias = type == "qwen2";
  shape.tied_embeddings = config.value("tie_word_embeddings", false);
  if (shape.heads % shape.key_heads != 0 || shape.head_width % 2 != 0)
    throw Error(origin + ": its numbers of heads do not fit together");
  return shape;
} catch (const nlohmann::json::exception&) {
  throw Error(origin + " is not a model's config.json");
}

std::string LanguageModelShape::json() const {
  return nlohmann::json{{"model_type", attention_bias ? "qwen2" : "llama"},
                        {"vocab_size", vocabulary},
                        {"num_hidden_layers", layers},
                        {"hidden_size", width},
                        {"intermediate_size", hidden},
                        {"num_attention_heads", heads},
                        {"num_key_value_heads", key_heads},
                        {"head_dim", head_width},
                        {"rope_theta", rope_base},
                        {"rms_norm_eps", norm_epsilon},
                        {"tie_word_embeddings", tied_embeddings}}
      .dump();
}

void Passage::append(std::span<const Token> more, std::int32_t first_position) {
  for (const Token token : more) {
    tokens.push_back(token);
    positions.push_back(first_position++);
  }
}

LanguageExamples LanguageExamples::read(const std::filesystem::path& path) {
  const TensorFile file = TensorFile::read(path, kContent);
  auto examples = examples_in<LanguageExamples>(file, kEachArray);
  const auto shape = LanguageModelShape::parse(file.setting("config"), path.string());
  const bool known = std::ranges::all_of(examples.slots, [&](std::uint32_t slot) {
    return std::bit_cast<Slot>(slot).token < shape.vocabulary;
  });
  if (!known || examples.ends.empty() || examples.ends.size() != examples.stages.size() ||
      !std::ranges::is_sorted(examples.ends) || examples.ends.back() != examples.slots.size()) {
    file.refuse("its arrays do not fit together");
  }
  return examples;
}

void LanguageExamples::write(const std::filesystem::path& path) const {
  write_examples(*this, path, kEachArray);
}

}  // namespace cognate::models
