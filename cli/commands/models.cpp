// `cognate models`: the larger language models that `--model` can name.
#include <fmt/format.h>

#include <set>

#include "analysis/generation/hub.h"
#include "analysis/repair/model/checkpoint.h"
#include "cli/interrupt.h"
#include "cli/options.h"
#include "report/json.h"
#include "report/terminal.h"

namespace cognate::cli {
namespace {

namespace fs = std::filesystem;

Action setup_pull(CLI::App& app) {
  auto name = std::make_shared<std::string>();
  app.add_option("NAME", *name, "A Llama or Qwen2 model, as OWNER/NAME")->required();
  return [name] {
    const Session session({.no_cache = true});
    return run_interruptibly(session.context(), [&](const Context& context) {
      const fs::path folder = generation::pull_model(*name, context);
      session.print(fmt::format("Wrote {}\nUse it with `--model {}`.\n", folder.string(), *name));
      return kDone;
    });
  };
}

Action setup_list(CLI::App& /*app*/) {
  return [] {
    const fs::path root = generation::pulled_models_folder();
    std::set<std::string> names;
    std::error_code absent;
    for (const auto& owner : fs::directory_iterator(root, absent)) {
      for (const auto& model : fs::directory_iterator(owner, absent)) {
        if (model.is_directory()) names.insert(model.path().lexically_relative(root));
      }
    }
    for (const std::string& name : names) fmt::print("{}\n", report::printable(name));
    if (names.empty()) fmt::print(stderr, "No model has been pulled into {}.\n", root.string());
    return kDone;
  };
}

// For comparing a checkpoint with what another runtime makes of it.
Action setup_probe(CLI::App& app) {
  auto folder = std::make_shared<std::string>();
  auto text = std::make_shared<std::string>();
  app.add_option("FOLDER", *folder, "A checkpoint")->required();
  app.add_option("TEXT", *text)->required();
  return [folder, text] {
    const repair::Checkpoint model(*folder, {.exact = true});
    const models::Tokens tokens = model.tokenizer.encode(*text);
    // A third is the prompt, a third the cue, and the rest is decoded, to cover all three paths.
    const std::size_t third = tokens.size() / 3;
    if (third == 0) throw CLI::ValidationError("TEXT", "it must have at least three tokens");
    models::Passage prompt;
    models::Passage cue;
    prompt.append(std::span(tokens).first(third), 0);
    cue.append(std::span(tokens).subspan(third, third), prompt.next_position());
    const auto decoder = model.network->read(prompt)->decoder(cue);
    std::span<const float> row = decoder->start();
    for (const models::Token& token : std::span(tokens).subspan(2 * third))
      row = decoder->advance(std::array{0}, {&token, 1});
    fmt::print("{}\n", report::Json{{"tokens", tokens},
                                    {"log_probabilities", std::vector(row.begin(), row.end())}}
                           .dump());
    return kDone;
  };
}

const Command kModels("models", "Fetch and list larger models for `doc`, `fix` and `port`");
const Command kPull("models pull", "Download a model from the Hugging Face hub", setup_pull);
const Command kList("models list", "List the models that were pulled", setup_list);
const Command kProbe("models probe", "Print a text's tokens, and the next one's log-probabilities",
                     setup_probe);

}  // namespace
}  // namespace cognate::cli
