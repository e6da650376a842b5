// `cognate classify`: which algorithm each function implements.
#include "analysis/algorithms/techniques.h"
#include "cli/options.h"
#include "report/dot.h"
#include "report/labels.h"

namespace cognate::cli {
namespace {

using algorithms::Classifier;

struct ClassifyOptions {
  std::vector<std::string> targets{"."};
  std::vector<std::string> labels;
  std::filesystem::path model;
  std::string names = "auto";
  bool graph = false;
};

int run(const ClassifyOptions& options, const SharedOptions& shared) {
  const Session session(shared);
  std::optional<Classifier> own;
  if (!options.model.empty()) own.emplace(options.model, shared.device);
  std::vector<std::string> wanted;
  for (const std::string& words : options.labels) {
    std::ranges::copy(algorithms::labels_meant_by(
                          words, own ? own->classes().names : algorithms::technique_names()),
                      std::back_inserter(wanted));
  }
  engine::ProgramQuery query{.whole_files = own && own->classes().whole_files,
                             .clang_in_folders = options.names == "clang"};
  // Users' own models learn without Clang.
  query.clang_in_files = query.clang_in_folders || (options.names == "auto" && !query.whole_files);
  std::ranges::transform(options.targets, std::back_inserter(query.targets), engine::parse_target);
  engine::Programs programs = engine::read_programs(query, session.projects(), session.context());
  for (const std::string& warning : programs.warnings) session.warn(warning);
  session.warn_of(programs.left_out);
  if (options.graph) {
    for (const engine::Program& program : programs.all)
      session.print(report::dot_graph(program.place().name, program.file->tree, program.graph()));
    return kDone;
  }
  engine::classify(programs.all, own ? *own : Classifier::built_in(shared.device),
                   session.context());
  std::erase_if(programs.all, [&](const engine::Program& program) {
    const std::vector<algorithms::Label>& found = program.found.labels;
    return !wanted.empty() && (found.empty() || std::ranges::count(wanted, found[0].name) == 0);
  });
  session.print((shared.json() ? report::labels_json : report::labels_text)(programs));
  return kDone;
}

Action setup(CLI::App& app) {
  auto options = std::make_shared<ClassifyOptions>();
  app.add_option("TARGET", options->targets, "A function, a file or a folder")
      ->type_name("PATH[:LINE]")
      ->capture_default_str();
  app.add_option("--label", options->labels,
                 "List only the functions with this label; may be repeated")
      ->type_name("NAME")
      ->allow_extra_args(false);
  app.add_option("--model", options->model, "Weights from `train algorithms --data`")
      ->type_name("FILE");
  app.add_option("--names", options->names,
                 "What resolves names in C and C++; auto is Clang, except in folders")
      ->check(CLI::IsMember({"auto", "clang", "tree"}))
      ->capture_default_str();
  auto shared = add_shared_options(app);
  app.add_flag("--graph", options->graph, "Write the program graphs as DOT instead")
      ->excludes("--format", "--label");
  return [options, shared] { return run(*options, *shared); };
}

const Command kClassify("classify", "Tell which algorithm a function implements", setup);

}  // namespace
}  // namespace cognate::cli
