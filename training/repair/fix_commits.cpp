#include "training/repair/fix_commits.h"

#include "analysis/workspace/disk.h"
#include "training/repair/tasks.h"

namespace cognate::training {

namespace fs = std::filesystem;

fs::path fixes_of(const Corpus& corpus, const Source& source) {
  return corpus.folder() / "fixes" / source.repository / "tasks.jsonl";
}

void write_fixes(const Corpus& corpus, std::span<const ChangeHistory> histories) {
  for (const auto& [source, repository, changes] : histories) {
    const fs::path list = fixes_of(corpus, *source);
    if (fs::exists(list) || (source->use == Use::History && source->fold == 0)) continue;
    std::vector<RepairTask> tasks;
    std::vector<std::string> ids;
    for (const LineChange& change : changes) {
      if (!change.is_fix || !change.is_alone) continue;
      tasks.push_back({list.parent_path() / change.commit.substr(0, 12), change.name, change.line,
                       fs::path("fixed") / change.name});
      ids.insert(ids.end(), {change.blob, change.fixed_blob});
    }
    const std::vector<std::optional<std::string>> blobs = repository.read(ids);
    fs::create_directories(list.parent_path());
    for (std::size_t at = 0; at < tasks.size(); ++at) {
      const RepairTask& task = tasks[at];
      fs::create_directories(task.folder / "fixed");
      workspace::write_atomically(task.folder / task.file, blobs[2 * at].value_or(""));
      workspace::write_atomically(task.folder / task.fixed, blobs[(2 * at) + 1].value_or(""));
    }
    write_tasks(list, tasks);
  }
}

}  // namespace cognate::training
