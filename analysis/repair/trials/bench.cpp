#include "analysis/repair/trials/bench.h"

#include "analysis/workspace/disk.h"

namespace cognate::repair {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view kNonsense = ")]} this is not code ({[\n";

std::string saved_at(const fs::path& path) {
  return fs::exists(path) ? workspace::read_bytes(path) : "";
}

// A notebook is only ever read from the disk.
std::string bytes_with(const workspace::File& file, const workspace::Edits& edits) {
  if (file.tree.dialect.container == syntax::Container::Notebook)
    return workspace::edited_bytes(file, edits);
  return syntax::encode_like(saved_at(file.path),
                             workspace::edited_text(file.tree.source.text(), edits));
}

}  // namespace

Bench::Bench(const TestPlan& plan, const SandboxPlan& sandbox_plan, const std::stop_token& stop)
    : sandbox_(sandbox_plan, stop) {
  for (const auto& [path, text] : plan.unsaved) {
    if (!workspace::lies_within(fs::weakly_canonical(path), sandbox_plan.root)) continue;
    const std::string saved = saved_at(path);
    // A file that is written is built again.
    if (const std::string bytes = syntax::encode_like(saved, text); bytes != saved)
      sandbox_.write(path, bytes);
  }
}

void Bench::put(const Patch& patch) { put(patch.file, {patch.edit_in(patch.file->tree.source)}); }

void Bench::put(const workspace::FilePtr& file, const workspace::Edits& edits) {
  write(file, bytes_with(*file, edits));
}

void Bench::put_nonsense(const workspace::FilePtr& file) {
  write(file, syntax::encode_like(saved_at(file->path), kNonsense));
}

void Bench::write(const workspace::FilePtr& file, const std::string& bytes) {
  if (patched_ && patched_ != file) sandbox_.write(patched_->path, bytes_with(*patched_, {}));
  patched_ = file;
  written_.insert(fs::weakly_canonical(file->path));
  sandbox_.write(file->path, bytes);
}

std::set<fs::path> Bench::changed_files() const {
  std::set<fs::path> files = sandbox_.changed_files();
  for (const fs::path& path : written_) files.erase(path);
  return files;
}

}  // namespace cognate::repair
