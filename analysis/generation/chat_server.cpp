#include "analysis/generation/chat_server.h"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <algorithm>
#include <nlohmann/json.hpp>
#include "analysis/generation/http.h"
#include "analysis/workspace/disk.h"
#include "support/error.h"
#include "support/text.h"

namespace cognate::generation {
namespace {

using nlohmann::json;

constexpr std::size_t kMaxMessageBytes = 200;
constexpr std::size_t kMaxListed = 10;

std::string key_in(const std::filesystem::path& file) {
  if (file.empty()) return {};
  std::string key(trim(workspace::read_utf8(file)));
  if (key.empty() || !std::ranges::all_of(key, [](char c) { return c > ' ' && c <= '~'; }))
    throw Error(file.string() + " must hold the key and nothing else");
  return key;
}

class ChatServer : public TextModel {
 public:
  ChatServer(const ModelChoice& choice, const Context& context)
      : base_(choice.name.substr(0, choice.name.find('#'))),
        key_(key_in(choice.key_file)),
        timeout_(choice.timeout_seconds) {
    if (base_.size() < choice.name.size()) model_ = choice.name.substr(base_.size() + 1);
    const Address address = address_of(base_);
    if (address.has_credentials || contains(base_, "?"))
      throw Error(
          "a model's URL may have no password or query; put the key in a file, for "
          "--model-key-file");
    if (!key_.empty() && !address.is_encrypted && !address.is_loopback)
      throw Error("a key is sent only over https or to this machine, and not to " + base_);
    while (base_.ends_with('/')) base_.pop_back();
    if (base_.find('/', base_.find("//") + 2) == std::string::npos) base_ += "/v1";
    if (model_.empty()) model_ = only_model(context);
  }

  std::optional<std::string> answer(const Prompt& prompt, const Context& context) const override
      try {
    json messages = json::array();
    const auto add = [&](const char* role, const std::string& text) {
      messages.push_back({{"role", role}, {"content", valid_utf8(text)}});
    };
    add("system", prompt.instruction);
    for (const auto& [question, answer] : prompt.examples) {
      add("user", question);
      add("assistant", answer);
    }
    add("user", prompt.question);
    const json request{{"model", model_},
                       {"messages", messages},
                       {"temperature", 0},
                       {"max_tokens", prompt.max_tokens}};
    const json reply = ask("/chat/completions", request.dump(), context);
    if (reply.is_null()) return std::nullopt;
    const json& choice = reply.at("choices").at(0);
    const json& content = choice.at("message").at("content");
    if (choice.value("finish_reason", json()) == "length" || !content.is_string())
      return std::nullopt;
    return content.get<std::string>();
  } catch (const json::exception&) {
    refuse("its answer is no chat completion");
  }

 private:
  [[noreturn]] void refuse(std::string cause) const {
    // Some servers repeat the key that they reject.
    for (std::size_t at = 0; !key_.empty() && (at = cause.find(key_, at)) != std::string::npos;
         at += 3)
      cause.replace(at, key_.size(), "***");
    throw Error(fmt::format("the model at {} failed: {}", base_,
                            valid_utf8(cause.substr(0, kMaxMessageBytes))));
  }

  // Null if the question is too long for the model, which the next one need not be.
  json ask(const char* path, std::string body, const Context& context) const {
    const HttpResponse response = perform(
        {.url = base_ + path, .token = key_, .json = std::move(body), .timeout_seconds = timeout_},
        context);
    if (!response.failure.empty()) refuse(response.failure);
    if (response.succeeded()) return json::parse(response.body);
    if (contains(response.body, "exceed_context_size") ||
        contains(response.body, "context_length_exceeded"))
      return {};
    const json reply = json::parse(response.body, nullptr, false);
    const json::json_pointer message("/error/message");
    refuse(fmt::format("status {}{}", response.status,
                       reply.contains(message) && reply[message].is_string()
                           ? ", " + reply[message].get<std::string>()
                           : ""));
  }

  std::string only_model(const Context& context) const try {
    std::vector<std::string> names;
    const json reply = ask("/models", "", context);
    for (const json& model : reply.at("data")) names.push_back(model.at("id"));
    if (names.size() == 1) return names[0];
    names.resize(std::min(names.size(), kMaxListed));
    refuse(
        fmt::format("end the URL in #NAME to choose among its models: {}", fmt::join(names, ", ")));
  } catch (const json::exception&) {
    refuse("its answer is no list of models");
  }

  std::string base_;
  std::string key_;
  std::string model_;
  double timeout_;
};

}  // namespace

std::unique_ptr<TextModel> connect_to_server(const ModelChoice& choice, const Context& context) {
  return std::make_unique<ChatServer>(choice, context);
}

}  // namespace cognate::generation
