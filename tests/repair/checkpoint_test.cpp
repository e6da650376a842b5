// Training the language model, and running it as a hub's checkpoint.
#include "analysis/repair/model/checkpoint.h"

#include <gmock/gmock.h>

#include <bit>

#include <atomic>
#include "models/files/library.h"
#include "support/text.h"
#include "tests/support/folder.h"
#include "tests/support/http_server.h"
#include "tests/support/program.h"

namespace cognate::tests {
namespace {

using models::LanguageExamples;
using testing::HasSubstr;

constexpr std::string_view kTrainingText = "return total;\n";

// A tiny model that has learned one line, in OWNER/NAME/resolve/main as a hub serves it.
void publish(const Folder& hub) {
  const std::string json = repair::Tokenizer::describe({}, {}, {});
  const models::LanguageModelShape shape{256, 1, 32, 32, 2, 2, 16};
  LanguageExamples examples{.metadata = {{"config", shape.json()}}};
  for (const std::uint8_t stage : {0, 1}) {
    std::uint32_t position = 0;
    for (const std::uint32_t token : repair::Tokenizer::parse(json, "").encode(kTrainingText))
      examples.slots.push_back(
          std::bit_cast<std::uint32_t>(LanguageExamples::Slot{token, position++, 0, 1}));
    examples.ends.push_back(examples.slots.size());
    examples.stages.push_back(stage);
  }
  hub.write("tiny/model/resolve/main/tokenizer.json", json);
  const auto folder = hub.write("tiny/model/resolve/main/config.json", shape.json()).parent_path();
  models::load_api<models::LanguageModelApi>()
      .train(examples, 0.5, {.steps = 80, .learning_rate = 0.02})
      .write(folder / "model.safetensors");
}

Outcome with_hub(const Folder& hub, std::vector<std::string> arguments) {
  arguments.insert(arguments.begin(),
                   {"env", "HF_ENDPOINT=file://" + hub.path().string(),
                    "XDG_CACHE_HOME=" + (hub / "cache").string(), COGNATE_PROGRAM});
  return run(hub / "work", arguments);
}

TEST(Checkpoint, DecodesWhatItLearnedHoweverTheTextIsSplit) {
  const Folder hub;
  publish(hub);
  const repair::Checkpoint model(hub / "tiny/model/resolve/main", {.exact = true});
  const models::Tokens tokens = model.tokenizer.encode(kTrainingText);
  std::vector<float> last;
  for (const std::size_t split : {0, 3, 9}) {
    models::Passage prompt;
    models::Passage cue;
    prompt.append(std::span(tokens).first(split), 0);
    cue.append(std::span(tokens).subspan(split, 2), prompt.next_position());
    const auto decoder = model.network->read(prompt)->decoder(cue);
    const auto best =
        models::beam_search(*decoder, {3, 20, [&](auto token) { return token == tokens.back(); }});
    EXPECT_THAT(best.at(0).tokens, testing::ElementsAreArray(std::span(tokens).subspan(split + 2)));

    std::span<const float> row = decoder->start();
    for (std::size_t at = split + 2; at + 1 < tokens.size(); ++at)
      row = decoder->advance(std::array{0}, {&tokens[at], 1});
    if (!last.empty()) EXPECT_THAT(row, testing::Pointwise(testing::FloatNear(1e-3), last));
    last.assign(row.begin(), row.end());
  }
}

TEST(Checkpoint, IsPulledThroughBrokenConnectionsAndVerified) {
  const Folder hub{{"work/a", ""}, {"cache/huggingface/token", "mine\n"}};
  publish(hub);
  const std::string weights = hub.read("tiny/model/resolve/main/model.safetensors");
  const std::string checksum =
      run(hub.path(), {"sha256sum", "tiny/model/resolve/main/model.safetensors"}).out.substr(0, 64);
  std::atomic<int> transfers = 0;
  std::atomic<bool> corrupts = true;
  const HttpServer server([&](const HttpServer::Request& request) -> std::string {
    const std::string path(split(request.head, " ")[1].substr(1));
    if (!contains(request.head, "Bearer mine")) return http_reply(401, "");
    if (!std::filesystem::exists(hub / path)) return http_reply(404, "");
    if (!path.ends_with("safetensors")) return http_reply(200, hub.read(path));
    if (request.head.starts_with("HEAD"))
      return http_reply(200, "", "ETag: \"" + checksum + "\"\r\n");
    if (corrupts) return http_reply(200, weights + "x");
    if (++transfers == 1) return http_reply(200, weights).substr(0, weights.size() / 2);
    const std::size_t from = std::stoul(request.head.substr(request.head.find("bytes=") + 6));
    if (transfers == 2) return http_reply(503, "busy");
    return http_reply(206, weights.substr(from),
                      "Content-Range: bytes " + std::to_string(from) + "-" +
                          std::to_string(weights.size() - 1) + "/*\r\n");
  });
  const auto pull = [&] {
    return run(hub / "work",
               {"env", "-u", "HF_TOKEN", "-u", "HF_HOME", "-u", "HF_TOKEN_PATH",
                "HF_ENDPOINT=" + server.url(), "XDG_CACHE_HOME=" + (hub / "cache").string(),
                COGNATE_PROGRAM, "models", "pull", "tiny/model"});
  };
  EXPECT_THAT(pull().err, HasSubstr("does not match its checksum"));
  EXPECT_EQ(with_hub(hub, {"models", "list"}).out, "");
  corrupts = false;
  for (int time = 0; time < 2; ++time) {
    EXPECT_EQ(pull().status, 0);
    EXPECT_EQ(transfers, 3);
    EXPECT_TRUE(hub.read("cache/cognate/models/tiny/model/model.safetensors") == weights);
  }
}

TEST(Checkpoint, IsPulledListedUsedAndRefusedByNameWhenDamaged) {
  const Folder hub{{"work/a.c", "int f(int total) {\n  return -total;\n}\n"},
                   {"other/model/resolve/main/config.json", R"({"model_type": "bert"})"}};
  publish(hub);
  EXPECT_EQ(with_hub(hub, {"models", "pull", "tiny/model"}).status, 0);
  EXPECT_THAT(with_hub(hub, {"models", "pull", "other/model"}).err,
              HasSubstr("'bert' is not supported"));
  EXPECT_THAT(with_hub(hub, {"models", "pull", "no/model"}).err, HasSubstr("cannot download"));
  EXPECT_THAT(with_hub(hub, {"models", "pull", "../model"}).err, HasSubstr("not a model's name"));
  EXPECT_EQ(with_hub(hub, {"models", "list"}).out, "tiny/model\n");
  EXPECT_THAT(with_hub(hub, {"fix", "a.c:2", "--model=tiny/model", "--top=2"}).out,
              HasSubstr("2. a.c:"));

  const std::string weights = "cache/cognate/models/tiny/model/model.safetensors";
  hub.write(weights, hub.read(weights).substr(0, 9000));
  EXPECT_THAT(with_hub(hub, {"fix", "a.c:2", "--model=tiny/model"}).err,
              HasSubstr("model.safetensors is damaged"));
}

}  // namespace
}  // namespace cognate::tests
