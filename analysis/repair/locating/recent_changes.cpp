#include "analysis/repair/locating/recent_changes.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <set>

#include "analysis/workspace/git/git.h"
#include "support/error.h"

namespace cognate::repair {
namespace {

constexpr int kCommits = 8;
// A larger commit is an import or a new format, and says nothing.
constexpr std::size_t kMostFiles = 40;
constexpr double kLatestBlame = 8;
constexpr double kLossPerCommit = 0.7;

class ChangeReader {
 public:
  std::vector<RecentChange> changes;

  // Adds the hunks by which the files now differ from these texts, unless a later change has them.
  void read(const workspace::Files& files, const std::vector<std::optional<std::string>>& texts,
            int age, const std::string& what) {
    const std::size_t first = changes.size();
    double lines = 0;
    for (std::size_t index = 0; index < files.size(); ++index) {
      if (!texts[index] || files[index]->tree.dialect.container == syntax::Container::Notebook)
        continue;
      const syntax::Source old(syntax::decode(*texts[index]));
      const syntax::Source& now = files[index]->tree.source;
      for (const Hunk& hunk : line_hunks(old, now)) {
        // Lines that changed side by side may have changed for different reasons.
        const std::uint32_t size = hunk.new_end - hunk.new_begin;
        for (std::uint32_t at = 0; size > 1 && size == hunk.old_end - hunk.old_begin && at < size;
             ++at)
          add(files[index], old,
              {hunk.old_begin + at, hunk.old_begin + at + 1, hunk.new_begin + at,
               hunk.new_begin + at + 1},
              what);
        if (add(files[index], old, hunk, what)) lines += std::max(size, 1U);
      }
    }
    for (RecentChange& change : std::span(changes).subspan(first))
      change.blame =
          std::max(0.5, kLatestBlame - (kLossPerCommit * age) - std::log(std::max(lines, 1.0)));
  }

 private:
  bool add(const workspace::FilePtr& file, const syntax::Source& old, const Hunk& hunk,
           const std::string& what) {
    if (!seen_.emplace(file.get(), hunk.new_begin, hunk.new_end).second) return false;
    Patch undo{hunk.new_begin + 1, hunk.new_end};
    const std::string end = line_end_in(file->tree.source);
    for (std::uint32_t line = hunk.old_begin + 1; line <= hunk.old_end; ++line)
      undo.replacement.append(old.text(old.line(line))) += end;
    undo.file = file;
    undo.summary = "Undo " + what;
    changes.push_back({std::move(undo)});
    return true;
  }

  std::set<std::tuple<const workspace::File*, std::uint32_t, std::uint32_t>> seen_;
};

}  // namespace

std::vector<RecentChange> recent_changes(const workspace::Files& files,
                                         const std::filesystem::path& folder,
                                         const Context& context) {
  ChangeReader reader;
  try {
    const auto repository = workspace::Repository::around(folder);
    if (!repository) return {};
    std::map<std::string, workspace::FilePtr> by_name;
    for (const workspace::FilePtr& file : files)
      by_name[std::filesystem::weakly_canonical(file->path)
                  .lexically_relative(repository->root())
                  .generic_string()] = file;
    workspace::TrackedFiles later = repository->staged_files();
    for (const std::string& name : repository->unstaged_paths()) later[name] = {};
    std::string what = "an uncommitted change";
    for (int age = 0; age <= kCommits; ++age) {
      context.advance("reading the history", age, kCommits + 1);
      const auto commit = repository->find(fmt::format("HEAD~{}", age));
      if (!commit) break;
      workspace::TrackedFiles earlier = repository->files_at(*commit);
      workspace::Files changed;
      std::vector<std::string> ids;
      for (const auto& [name, file] : by_name) {
        const auto tracked = earlier.find(name);
        if (tracked == earlier.end() || tracked->second.id == later[name].id) continue;
        changed.push_back(file);
        ids.push_back(tracked->second.id);
      }
      if (!ids.empty() && ids.size() <= kMostFiles)
        reader.read(changed, repository->read(ids), age, what);
      later = std::move(earlier);
      what = fmt::format("a change of commit {:.7}", *commit);
    }
  } catch (const Error&) {
    // The other evidence still stands.
    return std::move(reader.changes);
  }
  return std::move(reader.changes);
}

}  // namespace cognate::repair
