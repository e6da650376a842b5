// `cognate doctor`: whether each part that ships beside the program is there and works.
#include <fmt/format.h>

#include <set>

#include "analysis/algorithms/classifier.h"
#include "analysis/clang/compiler.h"
#include "analysis/repair/trials/sandbox.h"
#include "analysis/syntax/parser.h"
#include "analysis/weights.h"
#include "cli/options.h"
#include "models/files/library.h"
#include "report/json.h"
#include "report/terminal.h"
#include "support/error.h"

namespace cognate::cli {
namespace {

namespace fs = std::filesystem;

struct Check {
  std::string name;
  std::function<std::string()> run;  // says what it found, or throws
  bool is_needed = true;
};

// Those of this release, and any others beside them.
std::set<std::string> model_names() {
  std::set<std::string> names = {
#include "weights.inc"
  };
  std::error_code absent;
  for (const fs::path& path :
       fs::directory_iterator(models::weights_path("any").parent_path(), absent)) {
    if (path.extension() == ".safetensors") names.insert(path.stem());
  }
  return names;
}

std::string check_weights(const std::string& model) {
  built_in_weights(model);
  return models::weights_path(model);
}

std::string check_synonyms() {
  for (const syntax::Language language : syntax::all_languages()) syntax::parse("", {language});
  return report::counted(syntax::kLanguageCount, "language");
}

std::string check_networks() {
  const syntax::Tree tree =
      syntax::parse("def f(a):\n  while a[0] < a[1] + 1:\n    a[0] += f(a[2] * 2)\n",
                    *syntax::dialect_of("a.py"));
  constexpr auto kDevice = models::Device::Auto;
  algorithms::Classifier::built_in(kDevice).classify(tree, algorithms::GraphBuilder(tree).build(0));
  return fmt::format("loaded libtorch and ran a network on the {}",
                     models::load_api<models::DeviceApi>().is_gpu(kDevice) ? "GPU" : "CPU");
}

void compile(const std::string& name, std::string text) {
  // At the root, where no project's compile commands apply.
  compiler::Compiler clang("/" + name, std::move(text));
  if (!clang.errors().empty()) throw Error(clang.errors().front().message);
}

std::string check_sandbox() {
  const repair::Scratch project(fs::temp_directory_path());
  const repair::SandboxPlan plan({":", project.path()}, project.path() / "file", {});
  if (plan.isolation == repair::Isolation::Mounts) return "a mount namespace";
  return "Landlock, since this system denies " + plan.no_mounts;
}

std::vector<Check> checks() {
  std::vector<Check> all;
  for (const std::string& model : model_names()) {
    all.push_back({model + " weights", [model] { return check_weights(model); }});
  }
  all.push_back({"synonyms", check_synonyms});
  all.push_back({"networks", check_networks});
  all.push_back({"Clang and its headers", [] {
                   compile("a.c", "#include <stddef.h>\nsize_t size;\n");
                   return compiler::worker_path().string();
                 }});
  all.push_back({.name = "sandbox for tests", .run = check_sandbox, .is_needed = false});
  // They belong to the user's compiler, and only C and C++ code needs them.
  all.push_back({.name = "C and C++ libraries",
                 .run =
                     [] {
                       compile("a.cpp", "#include <stdio.h>\n#include <cstddef>\n");
                       return "their headers are found";
                     },
                 .is_needed = false});
  return all;
}

int run(const SharedOptions& shared) {
  const Session session(shared);
  int status = kDone;
  report::Json results = report::Json::array();
  std::string text;
  for (const Check& check : checks()) {
    std::string verdict = "ok";
    std::string detail;
    try {
      detail = check.run();
    } catch (const std::exception& error) {
      verdict = check.is_needed ? "failed" : "warning";
      detail = error.what();
      if (check.is_needed) status = kGateFailed;
    }
    results.push_back({{"name", check.name}, {"status", verdict}, {"detail", detail}});
    text +=
        report::printable(fmt::format("{:<9}{:<26}{}", verdict, check.name + " ", detail)) + "\n";
  }
  session.print(shared.json() ? report::json_text({{"checks", std::move(results)}}) : text);
  return status;
}

Action setup(CLI::App& app) {
  auto shared = std::make_shared<SharedOptions>(SharedOptions{.no_cache = true});
  app.add_option("--format", shared->format, "How to print the results")
      ->check(CLI::IsMember({"text", "json"}))
      ->capture_default_str();
  return [shared] { return run(*shared); };
}

const Command kDoctor("doctor", "Check that this installation works", setup);

}  // namespace
}  // namespace cognate::cli
