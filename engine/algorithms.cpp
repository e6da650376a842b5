#include "engine/algorithms.h"

#include <fmt/format.h>
#include "analysis/algorithms/resolved_names.h"
#include "analysis/parallel.h"
#include "analysis/workspace/coverage.h"
#include "support/error.h"

namespace cognate::engine {
namespace {

// Most functions never reach the network.
constexpr std::size_t kFunctionsPerBatch = 16;

std::shared_ptr<const algorithms::GraphBuilder> builder_for(const workspace::File& file,
                                                            bool asks_clang,
                                                            std::vector<std::string>& warnings,
                                                            const Context& context) {
  std::vector<compiler::Reference> references;
  try {
    if (asks_clang) references = algorithms::resolved_names(file, context);
  } catch (const Error& error) {
    warnings.push_back(fmt::format("{}; names are resolved without it", error.what()));
  }
  return std::make_shared<const algorithms::GraphBuilder>(file.tree, std::move(references));
}

}  // namespace

algorithms::ProgramGraph Program::graph() const {
  return function == syntax::kNone ? builder->build_file() : builder->build(function);
}

workspace::Place Program::place() const {
  if (function != syntax::kNone) return workspace::FunctionRef{file, function}.place();
  return {file->path, file->tree.language, "", 1, std::max(1U, file->tree.source.line_count())};
}

Programs read_programs(const ProgramQuery& query, const ProjectFinder& projects,
                       const Context& context) {
  Programs programs;
  workspace::Workspace read;
  for (const Target& target : query.targets) {
    const bool asks_clang = target.is_folder() ? query.clang_in_folders : query.clang_in_files;
    if (target.line) {
      const auto [file, index] = load_function(target, context);
      programs.all.push_back(
          {file, builder_for(*file, asks_clang, programs.warnings, context), index});
      read.files.push_back(file);
      continue;
    }
    const auto [files, skipped] = load_target(target, projects, context);
    for (const workspace::FilePtr& file : files) {
      const auto builder = builder_for(*file, asks_clang, programs.warnings, context);
      // A script has no function to speak for it.
      const std::size_t functions = query.whole_files ? 0 : file->tree.functions.size();
      if (functions == 0) programs.all.push_back({file, builder});
      for (std::uint32_t index = 0; index < functions; ++index)
        programs.all.push_back({file, builder, index});
    }
    std::ranges::copy(files, std::back_inserter(read.files));
    std::ranges::copy(skipped, std::back_inserter(read.skipped));
  }
  programs.left_out = workspace::left_out_of(read);
  return programs;
}

void classify(std::vector<Program>& programs, const algorithms::Classifier& classifier,
              const Context& context) {
  for_each_batch(programs.size(), kFunctionsPerBatch, "classifying", context,
                 [&](std::size_t first, std::size_t count) {
                   const auto batch = std::span(programs).subspan(first, count);
                   std::vector<algorithms::ProgramGraph> graphs(count);
                   std::ranges::transform(batch, graphs.begin(), &Program::graph);
                   const auto verdicts = classifier.judge(graphs);
                   for (std::size_t at = 0; at < count; ++at) {
                     if (verdicts[at].support.empty()) continue;
                     const workspace::File& file = *batch[at].file;
                     batch[at].found = classifier.interpret(
                         verdicts[at], file.tree, graphs[at],
                         algorithms::clues_for(file.tree, graphs[at], file.path));
                   }
                 });
}

}  // namespace cognate::engine
