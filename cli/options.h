// The options that every analysing command takes, and the session that they set up.
//
//   Action setup(CLI::App& app) {
//     auto options = add_shared_options(app);
//     return [options] { const Session session(*options); ... session.context() ... };
//   }
#pragma once

#include <cstddef>
#include <filesystem>
#include <memory>
#include <string>
#include <vector>

#include "analysis/context.h"
#include "analysis/generation/text_model.h"
#include "cli/command.h"
#include "engine/project.h"

namespace cognate::cli {

struct SharedOptions {
  std::string format = "text";
  std::size_t jobs = 0;  // 0 for every core
  models::Device device = models::Device::Auto;
  bool no_cache = false;
  std::filesystem::path config;

  bool json() const { return format == "json"; }
};

// Declares `--jobs` and `--device` alone, for commands that analyse no workspace.
void add_machine_options(CLI::App& app, SharedOptions& options);

// Declares `--format`, `--jobs`, `--device`, `--no-cache` and `--config`.
std::shared_ptr<SharedOptions> add_shared_options(CLI::App& app,
                                                  std::vector<std::string> more_formats = {});

// Declares `--model`, `--model-key-file` and `--model-timeout`.
void add_model_options(CLI::App& app, generation::ModelChoice& choice);

// A list separated by commas, as jscpd takes it. A comma after `\` or in `[]` is part of a pattern.
std::vector<std::string> patterns_in(const std::string& list);

// CLI11's own range lets "nan" through, and a gate would then always pass.
CLI::Validator between(double least, double most);

// While it lives, analyses keep to `--jobs` threads, and show progress if there is a terminal.
class Session {
 public:
  explicit Session(const SharedOptions& options);
  ~Session();

  const Context& context() const { return context_; }
  const engine::ProjectFinder& projects() const { return projects_; }
  // Erases the progress bar, and writes to standard output.
  void print(std::string_view text) const;
  // The same for one line on standard error.
  void warn(std::string_view line) const;
  void warn_of(const std::vector<workspace::Skipped>& left_out, bool verbose = false) const;

 private:
  struct State;
  std::unique_ptr<State> state_;
  engine::ProjectFinder projects_;
  Context context_;
};

}  // namespace cognate::cli
