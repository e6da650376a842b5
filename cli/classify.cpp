// `cognate classify`: which algorithm each function implements.
#include <fmt/format.h>

#include "analysis/algorithms/classifier.h"
#include "analysis/algorithms/resolved_names.h"
#include "analysis/parallel.h"
#include "analysis/text.h"
#include "analysis/workspace/coverage.h"
#include "cli/options.h"
#include "cli/report/dot.h"
#include "cli/report/json.h"
#include "cli/report/place.h"
#include "cli/report/terminal.h"
#include "cli/target.h"
#include "models/files/error.h"

namespace cognate::cli {
namespace {

using algorithms::Classifier;
using algorithms::GraphBuilder;

// Most functions never reach the network.
constexpr std::size_t kFunctionsPerBatch = 16;

struct ClassifyOptions {
  std::vector<std::string> targets;
  std::filesystem::path model;
  std::string names = "auto";
  bool graph = false;
};

// A function, or a whole file.
struct Subject {
  workspace::FilePtr file;
  std::shared_ptr<const GraphBuilder> builder;
  std::uint32_t function = syntax::kNone;
  algorithms::Classification found;

  algorithms::ProgramGraph graph() const {
    return function == syntax::kNone ? builder->build_file() : builder->build(function);
  }
  workspace::Place place() const {
    if (function != syntax::kNone) return workspace::FunctionRef{file, function}.place();
    return {file->path, file->tree.language, "", 1, std::max(1U, file->tree.source.line_count())};
  }
};

std::shared_ptr<const GraphBuilder> builder_for(const workspace::File& file, bool asks_clang,
                                                const Session& session) {
  std::vector<compiler::Reference> references;
  try {
    if (asks_clang) references = algorithms::resolved_names(file, session.context());
  } catch (const Error& error) {
    session.warn(fmt::format("{}; names are resolved without it", error.what()));
  }
  return std::make_shared<const GraphBuilder>(file.tree, std::move(references));
}

void add_file(const workspace::FilePtr& file, const std::shared_ptr<const GraphBuilder>& builder,
              bool whole, std::vector<Subject>& subjects) {
  // A script has no function to speak for it.
  if (whole || file->tree.functions.empty()) return subjects.push_back({file, builder});
  for (std::uint32_t index = 0; index < file->tree.functions.size(); ++index) {
    subjects.push_back({file, builder, index});
  }
}

std::vector<Subject> subjects_of(const ClassifyOptions& options, bool whole_files,
                                 const Session& session, workspace::Workspace& read) {
  std::vector<Subject> subjects;
  // Clang takes a second or so for each file, and users' own models learn without it.
  const bool clang_in_folders = options.names == "clang";
  const bool clang_in_files = clang_in_folders || (options.names == "auto" && !whole_files);
  for (const std::string& argument : options.targets) {
    const Target target = parse_target(argument);
    std::error_code absent;
    if (target.line) {
      const auto [file, index] = load_function(target, session.context());
      subjects.push_back({file, builder_for(*file, clang_in_files, session), index});
      read.files.push_back(file);
    } else if (std::filesystem::is_directory(target.path, absent)) {
      const auto [files, skipped] = session.load(target.path);
      for (const workspace::FilePtr& file : files) {
        add_file(file, builder_for(*file, clang_in_folders, session), whole_files, subjects);
      }
      std::ranges::copy(files, std::back_inserter(read.files));
      std::ranges::copy(skipped, std::back_inserter(read.skipped));
    } else {
      const workspace::FilePtr file = workspace::load_file(target.path, session.context());
      add_file(file, builder_for(*file, clang_in_files, session), whole_files, subjects);
      read.files.push_back(file);
    }
  }
  return subjects;
}

std::string as_json(const std::vector<Subject>& subjects,
                    const std::vector<workspace::Skipped>& left_out) {
  Json results = Json::array();
  for (const Subject& subject : subjects) {
    Json labels = Json::array();
    for (const auto& [name, probability] : subject.found.labels) {
      labels.push_back({{"label", name}, {"probability", score_json(probability)}});
    }
    results.push_back({{"target", place_json(subject.place())},
                       {"labels", std::move(labels)},
                       {"lines", subject.found.lines}});
  }
  return json_text({{"results", std::move(results)}, {"unchecked", unchecked_json(left_out)}});
}

std::string as_text(const std::vector<Subject>& subjects) {
  std::string text;
  for (const Subject& subject : subjects) {
    if (subject.found.labels.empty()) continue;
    text += trim(describe(subject.place()));
    std::string_view separator = ": ";
    for (const auto& [name, probability] : subject.found.labels) {
      text += fmt::format("{}{} ({:.0f}%)", std::exchange(separator, ", "),
                          styled(Style::Bold, printable(name)), 100 * probability);
    }
    text += "\n";
    const syntax::Source& source = subject.file->tree.source;
    for (const std::uint32_t line : subject.found.lines) {
      constexpr std::size_t kMaxLineBytes = 160;
      text += fmt::format("{}  {}\n", styled(Style::Dim, fmt::format("{:>7}", line)),
                          printable(trim(source.text(source.line(line))).substr(0, kMaxLineBytes)));
    }
  }
  return text.empty() ? "No algorithm recognised.\n" : text;
}

int run(const ClassifyOptions& options, const SharedOptions& shared) {
  const Session session(shared);
  std::optional<Classifier> own;
  if (!options.model.empty()) own.emplace(options.model, shared.device);
  workspace::Workspace read;
  std::vector<Subject> subjects =
      subjects_of(options, own && own->classes().whole_files, session, read);
  const std::vector<workspace::Skipped> left_out = workspace::left_out_of(read);
  session.warn_of(left_out);
  if (options.graph) {
    for (const Subject& subject : subjects) {
      session.print(dot_graph(subject.place().name, subject.file->tree, subject.graph()));
    }
    return kDone;
  }
  const Classifier& classifier = own ? *own : Classifier::built_in(shared.device);
  for_each_batch(subjects.size(), kFunctionsPerBatch, "classifying", session.context(),
                 [&](std::size_t first, std::size_t count) {
                   const auto batch = std::span(subjects).subspan(first, count);
                   std::vector<algorithms::ProgramGraph> programs(count);
                   std::ranges::transform(batch, programs.begin(), &Subject::graph);
                   const auto verdicts = classifier.judge(programs);
                   for (std::size_t at = 0; at < count; ++at)
                     batch[at].found =
                         classifier.interpret(verdicts[at], batch[at].file->tree, programs[at]);
                 });
  session.print(shared.json() ? as_json(subjects, left_out) : as_text(subjects));
  return kDone;
}

Action setup(CLI::App& app) {
  auto options = std::make_shared<ClassifyOptions>();
  app.add_option("TARGET", options->targets, "A function, a file or a folder")
      ->type_name("PATH[:LINE]")
      ->required();
  app.add_option("--model", options->model, "Weights from `train algorithms --data`")
      ->type_name("FILE");
  app.add_option("--names", options->names,
                 "What resolves names in C and C++; auto is Clang, except in folders")
      ->check(CLI::IsMember({"auto", "clang", "tree"}))
      ->capture_default_str();
  auto shared = add_shared_options(app);
  app.add_flag("--graph", options->graph, "Write the program graphs as DOT instead")
      ->excludes("--format");
  return [options, shared] { return run(*options, *shared); };
}

const Command kClassify("classify", "Tell which algorithm a function implements", setup);

}  // namespace
}  // namespace cognate::cli
