#include "engine/fixes.h"

#include <tbb/task_arena.h>

#include "analysis/repair/errors/error_search.h"
#include "analysis/repair/reading/neighbours.h"
#include "analysis/syntax/traits.h"
#include "analysis/workspace/coverage.h"
#include "analysis/workspace/disk.h"
#include "support/error.h"

namespace cognate::engine {
namespace {

constexpr std::size_t kMostTwins = 5;
constexpr double kLeastTwinScore = 0.5;

}  // namespace

namespace fs = std::filesystem;

workspace::Files neighbours_of(const workspace::File& file, const ProjectFinder& projects,
                               const Context& context) {
  Project project = projects.around(file.path);
  // Outside a project, the working directory or the file's folder might be a whole home.
  if (project_root(project.settings.root) != project.settings.root) {
    project.roots.clear();
    if (workspace::lies_within(file.path, fs::current_path()))
      project.roots = {file.path.parent_path()};
  }
  if (project.folders().empty()) return {};
  workspace::Listing listing = project.list();
  listing.entries = repair::neighbours_among(listing.entries, file.path, &workspace::Entry::path);
  return workspace::load(std::move(listing), context).files;
}

workspace::Files files_around(const fs::path& folder, const ProjectFinder& projects,
                              const Context& context) {
  // The tests run in a copy of the repository, or else of that folder.
  const fs::path root = workspace::nearest_holding(folder, ".git").value_or(folder);
  return projects.only({root}).load(context).files;
}

RepairJob BufferRepair::job() const {
  RepairJob job{.file = buffer->file(),
                .line = line,
                .model = {snapshot.settings.repair_model},
                .limits = {.environment = environment}};
  for (const auto& [path, other] : snapshot.open) {
    if (path != buffer->path()) job.unsaved[path] = other->source().text();
  }
  // The server's working directory need not be this editor's.
  if (job.model.is_server())
    throw Error("a server's URL goes in the setting model.url, which no workspace can set");
  if (!job.model.name.empty() && folder && fs::exists(*folder / job.model.name))
    job.model.name = *folder / job.model.name;
  if (job.model.name.empty()) job.model = snapshot.settings.server();
  if (snapshot.index != nullptr)
    job.neighbours =
        repair::neighbours_among(snapshot.index->files, buffer->path(), &workspace::File::path);
  if (run_tests && folder)
    job.tests = {.command = {snapshot.settings.test_command, *folder, environment},
                 .unsaved = job.unsaved};
  return job;
}

std::shared_ptr<const repair::RepairModel> PatchFinder::model_named(const std::string& name,
                                                                    models::Device device) {
  const std::scoped_lock lock(mutex_);
  if (model_ == nullptr || name != model_name_) {
    model_ = repair::load_model(name, device);
    model_name_ = name;
  }
  return model_;
}

RepairResults PatchFinder::search(const RepairJob& job, compiler::Compiler* clang,
                                  std::vector<repair::Patch> first, const Context& context) {
  if (job.file) repair::check_target(*job.file, job.line);
  // A server gives no probabilities to search by, so the built-in model still does that.
  const auto adviser = job.model.is_server() ? open_text_model(job.model, context) : nullptr;
  const auto model = model_named(adviser ? "" : job.model.name, context.device);
  repair::Request request{.file = job.file,
                          .line = job.line,
                          .workspace = job.neighbours,
                          .compiler = clang,
                          .adviser = adviser.get()};
  if (job.file) {
    std::erase_if(request.workspace,
                  [&](const workspace::FilePtr& other) { return other->path == job.file->path; });
    request.workspace.push_back(job.file);
  }
  request.twins_of = [&](const workspace::FunctionRef& function, const workspace::Files& files) {
    std::vector<workspace::FunctionRef> twins;
    for (const auto& match : clones::most_similar(function, files, kMostTwins, context)) {
      if (match.score >= kLeastTwinScore) twins.push_back(match.function);
    }
    return twins;
  };
  RepairResults results;
  // TBB's own threads may be busy with a workspace.
  tbb::task_arena().execute([&] {
    if (job.tests) {
      results = {repair::try_patches(request, *job.tests, *model, context, std::move(first))};
    } else {
      results.patches = repair::suggest(request, job.top, *model, context);
    }
  });
  return results;
}

RepairResults PatchFinder::find_patches(const RepairJob& job, const Context& context) {
  const workspace::FilePtr& file = job.file;
  if (job.line) workspace::require_line(*file, *job.line);
  std::optional<compiler::Compiler> clang;
  if (file && traits_of(file->tree.language).hooks.clang) {
    if (const std::scoped_lock lock(mutex_); compiled_path_ == file->path) clang.swap(compiler_);
    if (clang) {
      clang->update(file->tree.source.text(), job.unsaved);
    } else {
      clang.emplace(file->path, file->tree.source.text(), job.unsaved, job.limits);
    }
  }
  std::optional<repair::ErrorResults> mended;
  if (clang) mended = repair::mend_error(file, job.line, job.neighbours, *clang, context);
  RepairResults results;
  if (mended && !job.tests) {
    results.patches = std::move(mended->patches);
  } else {
    results = search(job, clang ? &*clang : nullptr,
                     mended ? mended->patches : std::vector<repair::Patch>(), context);
  }
  results.file = file;
  results.patches.resize(std::min(results.patches.size(), job.top));
  if (mended && results.errors.empty()) {
    for (const compiler::Problem& problem : mended->errors)
      results.errors.push_back({file->path, problem.line, problem.message});
  }
  if (clang) {
    results.compiler_warning = clang->warning();
    const std::scoped_lock lock(mutex_);
    compiled_path_ = file->path;
    compiler_.swap(clang);
  }
  return results;
}

}  // namespace cognate::engine
