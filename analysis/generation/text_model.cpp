#include "analysis/generation/text_model.h"

#include <tbb/global_control.h>
#include <mutex>
#include "analysis/generation/chat_server.h"
#include "analysis/generation/hub.h"
#include "analysis/repair/model/checkpoint.h"
#include "support/text.h"

namespace cognate::generation {
namespace {

using models::Token;

class LocalModel : public TextModel {
 public:
  LocalModel(const std::filesystem::path& folder, models::Device device)
      : model_(folder, {device, static_cast<int>(tbb::global_control::active_value(
                                    tbb::global_control::max_allowed_parallelism))}) {}

  std::optional<std::string> answer(const Prompt& prompt, const Context& context) const override {
    // It has threads of its own.
    const std::scoped_lock lock(mutex_);
    const models::Tokens tokens = tokens_of(prompt);
    models::Passage passage;
    models::Passage cue;
    passage.append(std::span(tokens).first(tokens.size() - 1), 0);
    cue.append(std::span(tokens).last(1), passage.next_position());
    const auto reading = model_.network->read(passage);
    const auto decoder = reading->decoder(cue);
    std::string text;
    std::span<const float> row = decoder->start();
    for (std::size_t count = 0; count < prompt.max_tokens; ++count) {
      if (context.stop.stop_requested()) throw Cancelled();
      const auto token = static_cast<Token>(std::ranges::max_element(row) - row.begin());
      const std::string_view piece = model_.tokenizer.text_of(token);
      text += piece;
      if (piece.empty() || contains(text, "\nQuestion:"))
        return valid_utf8(trim(text.substr(0, text.find("\nQuestion:")), "\n"));
      row = decoder->advance(std::array{0}, {&token, 1});
    }
    return std::nullopt;
  }

 private:
  // As a chat if the model knows ChatML's marks, else as a list of questions and answers.
  models::Tokens tokens_of(const Prompt& prompt) const {
    const repair::Tokenizer& tokenizer = model_.tokenizer;
    const auto start = tokenizer.special("<|im_start|>");
    const auto end = tokenizer.special("<|im_end|>");
    const bool chats = start && end;
    models::Tokens tokens;
    const auto add = [&](const std::string& text) {
      std::ranges::copy(tokenizer.encode(valid_utf8(text)), std::back_inserter(tokens));
    };
    const auto turn = [&](const char* role, const char* label, const std::string& text) {
      if (chats) tokens.push_back(*start);
      add((chats ? role : label) + text);
      if (text.empty()) return;
      if (chats) tokens.push_back(*end);
      add("\n");
    };
    turn("system\n", "", prompt.instruction);
    for (const auto& [question, answer] : prompt.examples) {
      turn("user\n", "Question:\n", question);
      turn("assistant\n", "Answer:\n", answer);
    }
    turn("user\n", "Question:\n", prompt.question);
    turn("assistant\n", "Answer:\n", "");
    return tokens;
  }

  repair::Checkpoint model_;
  mutable std::mutex mutex_;
};

}  // namespace

std::unique_ptr<TextModel> open_text_model(const ModelChoice& choice, const Context& context) {
  if (choice.name.empty()) return nullptr;
  if (choice.is_server()) return connect_to_server(choice, context);
  return std::make_unique<LocalModel>(checkpoint_folder(choice.name), context.device);
}

std::string_view code_in(std::string_view answer) {
  const std::size_t line_end = answer.find('\n', answer.find("```"));
  if (line_end == std::string_view::npos) return answer;
  answer.remove_prefix(line_end + 1);
  return answer.substr(0, answer.find("```"));
}

}  // namespace cognate::generation
