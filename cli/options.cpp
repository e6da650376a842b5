#include "cli/options.h"

#include <fmt/format.h>
#include <tbb/global_control.h>
#include <tbb/info.h>

#include <cstdio>

#include "analysis/workspace/cache.h"
#include "cli/progress.h"
#include "cli/stage_times.h"
#include "models/files/library.h"
#include "report/skipped.h"
#include "report/terminal.h"
#include "support/error.h"
#include "support/text.h"

namespace cognate::cli {

void add_machine_options(CLI::App& app, SharedOptions& options) {
  app.add_option("-j,--jobs", options.jobs, "Threads to use (default: one per core)")
      ->check(CLI::Range(1, 4096));
  app.add_option_function<std::string>(
         "--device",
         [&options](const std::string& name) {
           if (name == "cpu") options.device = models::Device::Cpu;
           if (name == "cuda") options.device = models::Device::Cuda;
         },
         "Where the networks run")
      ->check(CLI::IsMember({"auto", "cpu", "cuda"}))
      ->default_str("auto");
}

std::shared_ptr<SharedOptions> add_shared_options(CLI::App& app,
                                                  std::vector<std::string> more_formats) {
  auto options = std::make_shared<SharedOptions>();
  more_formats.insert(more_formats.begin(), {"text", "json"});
  app.add_option("--format", options->format, "How to print the results")
      ->check(CLI::IsMember(more_formats))
      ->capture_default_str();
  add_machine_options(app, *options);
  app.add_flag("--no-cache", options->no_cache, "Neither read nor write the cache");
  app.add_option("--config", options->config,
                 "Settings to use instead of the nearest .cognate.toml")
      ->type_name("FILE");
  return options;
}

void add_model_options(CLI::App& app, generation::ModelChoice& choice) {
  auto* model = app.add_option("--model", choice.name,
                               "A pulled model, a checkpoint's folder, or the URL of an "
                               "OpenAI-compatible server, which is sent code")
                    ->type_name("NAME");
  app.add_option("--model-key-file", choice.key_file, "A file with the server's key")
      ->type_name("FILE")
      ->needs(model);
  app.add_option("--model-timeout", choice.timeout_seconds, "For each of the server's answers")
      ->type_name("SECONDS")
      ->check(between(0.01, 1e5))
      ->capture_default_str()
      ->needs(model);
}

std::vector<std::string> patterns_in(const std::string& list) {
  std::vector<std::string> patterns(1);
  char open = 0;
  for (std::size_t at = 0; at < list.size(); ++at) {
    const char letter = list[at];
    if (letter == ',' && open == '{') {
      throw Error(fmt::format("--exclude {}: braces are not expanded; list each pattern", list));
    }
    if (letter == ',' && open == 0) {
      patterns.emplace_back();
      continue;
    }
    if (open == 0 && (letter == '[' || letter == '{')) open = letter;
    if ((open == '[' && letter == ']') || (open == '{' && letter == '}')) open = 0;
    if (letter != ' ' || !patterns.back().empty()) patterns.back() += letter;
    if (letter == '\\' && at + 1 < list.size()) patterns.back() += list[++at];
  }
  return patterns;
}

CLI::Validator between(double least, double most) {
  const std::string range = fmt::format("from {} to {}", least, most);
  return {[=](const std::string& text) {
            const double value = std::strtod(text.c_str(), nullptr);
            return !text.empty() && value >= least && value <= most
                       ? ""
                       : text + " is not a number " + range;
          },
          range};
}

struct Session::State {
  explicit State(std::size_t jobs)
      : threads(tbb::global_control::max_allowed_parallelism,
                jobs > 0 ? jobs : tbb::info::default_concurrency()) {}

  tbb::global_control threads;
  StageTimes times;
  ProgressBar progress;
  std::optional<workspace::Cache> cache;
};

Session::Session(const SharedOptions& options)
    : state_(std::make_unique<State>(options.jobs)), projects_(options.config) {
  context_.device = options.device;
  // Someone who asks for a GPU should hear at once that there is none, even if no network will run.
  if (options.device == models::Device::Cuda)
    models::load_api<models::DeviceApi>().is_gpu(options.device);
  if (!options.no_cache) context_.cache = &state_->cache.emplace();
  context_.on_progress = [this](std::string_view stage, std::size_t done, std::size_t total) {
    state_->times.note(stage);
    state_->progress.show(stage, done, total);
  };
}

Session::~Session() = default;

void Session::warn(std::string_view line) const {
  state_->progress.erase();
  std::fprintf(stderr, "cognate: %s\n", report::printable(line).c_str());
}

void Session::warn_of(const std::vector<workspace::Skipped>& left_out, bool verbose) const {
  const std::string lines = report::skipped_text(left_out, verbose);
  for (const std::string_view line : split(lines, "\n")) warn(line);
}

void Session::print(std::string_view text) const {
  state_->progress.erase();
  if (std::fwrite(text.data(), 1, text.size(), stdout) != text.size() || std::fflush(stdout) != 0) {
    throw Error("cannot write the results to standard output");
  }
}

}  // namespace cognate::cli
