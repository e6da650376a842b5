#include "lsp/scheduler/workshop.h"

#include <tbb/task_arena.h>

#include "analysis/repair/neighbours.h"

namespace cognate::lsp {
namespace {

constexpr std::size_t kShownPatches = 10;

}  // namespace

std::shared_ptr<const repair::RepairModel> Workshop::model_named(const std::string& name,
                                                                 models::Device device) {
  const std::scoped_lock lock(mutex_);
  if (model_ == nullptr || name != model_name_) {
    model_ = repair::load_model(name, device);
    model_name_ = name;
  }
  return model_;
}

repair::TestResults Workshop::find_patches(const RepairJob& job, const Context& context) {
  const workspace::FilePtr file = job.buffer->file();
  repair::check_target(*file, job.line);
  compiler::Buffers others;
  for (const auto& [path, buffer] : job.snapshot.open) {
    if (path != file->path) others[path] = buffer->source().text();
  }

  std::optional<compiler::Compiler> clang;
  if (syntax::same_family(file->tree.language, syntax::Language::C)) {
    if (const std::scoped_lock lock(mutex_); compiled_path_ == file->path) clang.swap(compiler_);
    if (clang) {
      clang->update(file->tree.source.text(), others);
    } else {
      clang.emplace(file->path, file->tree.source.text(), others,
                    compiler::Limits{.environment = job.environment});
    }
  }
  std::string model_name = job.snapshot.settings.repair_model;
  // The server's working directory need not be this editor's.
  if (!model_name.empty() && job.folder && std::filesystem::exists(*job.folder / model_name))
    model_name = *job.folder / model_name;
  const auto model = model_named(model_name, context.device);

  repair::Request request{.file = file, .line = job.line, .compiler = clang ? &*clang : nullptr};
  if (const IndexPtr& index = job.snapshot.index) {
    request.workspace = repair::neighbours_among(index->files, file->path, &workspace::File::path);
    request.twins_of = [&](const workspace::FunctionRef& function) {
      std::vector<workspace::FunctionRef> twins;
      for (const auto& found : index->twins->every_twin_of(file, {function.index}, context)) {
        for (const clones::Match& twin : found.twins) twins.push_back(twin.function);
      }
      return twins;
    };
  }
  request.workspace.push_back(file);

  repair::TestResults results;
  // TBB's own threads may be busy with a workspace.
  tbb::task_arena().execute([&] {
    if (job.run_tests) {
      const repair::TestPlan plan{
          .command = {job.snapshot.settings.test_command, *job.folder, job.environment},
          .unsaved = others};
      results = repair::try_patches(request, plan, *model, context);
    } else {
      results.patches = repair::suggest(request, kShownPatches, *model, context);
    }
  });
  if (clang) {
    if (results.remark.empty()) results.remark = clang->warning();
    const std::scoped_lock lock(mutex_);
    compiled_path_ = file->path;
    compiler_.swap(clang);
  }
  return results;
}

}  // namespace cognate::lsp
