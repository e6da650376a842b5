#include "analysis/workspace/git/revisions.h"

#include <fmt/format.h>

#include <algorithm>

#include "analysis/workspace/disk.h"
#include "support/error.h"

namespace cognate::workspace {
namespace {

namespace fs = std::filesystem;

std::size_t dots_in(const std::string& since) {
  return since.starts_with(":/") ? std::string::npos : since.find("..");
}

RepositoryVersions over_range(const Repository& repository, const Range& range) {
  RepositoryVersions versions{repository, repository.staged_files()};
  const std::string& since = range.since;
  const std::size_t dots = dots_in(since);
  if (dots == std::string::npos) {
    if (range.staged) versions.after = versions.staged;
    const bool is_first_commit = range.staged && since == "HEAD" && !repository.has_commits();
    if (!is_first_commit) versions.before = repository.files_at(repository.resolve(since));
    return versions;
  }
  if (range.staged) throw Error(fmt::format("--staged takes one revision, not '{}'", since));
  const bool from_merge_base = since.compare(dots, 3, "...") == 0;
  const auto [first, last] = range.commits();
  versions.before = repository.files_at(from_merge_base ? repository.merge_base(first, last)
                                                        : repository.resolve(first));
  versions.after = repository.files_at(repository.resolve(last));
  return versions;
}

std::optional<RepositoryVersions> as_submodule(const Repository& repository,
                                               const RepositoryVersions& parent) {
  const std::string name =
      repository.root().lexically_relative(parent.repository.root()).generic_string();
  const auto recorded = [&](const TrackedFiles& files) {
    const auto link = files.find(name);
    return link != files.end() && link->second.is_submodule ? link->second.id : "";
  };
  if (recorded(parent.staged).empty() && recorded(parent.before).empty()) return std::nullopt;
  const auto files_at = [&](const std::string& commit) {
    if (commit.empty()) return TrackedFiles();
    if (!repository.find(commit)) {
      throw Error(fmt::format("the submodule {} lacks the commit {}; fetch more of its history",
                              display_path(repository.root()), commit));
    }
    return repository.files_at(commit);
  };
  RepositoryVersions versions{repository, repository.staged_files(),
                              files_at(recorded(parent.before))};
  if (parent.after) versions.after = files_at(recorded(*parent.after));
  return versions;
}

}  // namespace

std::pair<std::string, std::string> Range::commits() const {
  const std::size_t dots = dots_in(since);
  const auto or_head = [](const std::string& name) { return name.empty() ? "HEAD" : name; };
  if (dots == std::string::npos) return {since, "HEAD"};
  return {or_head(since.substr(0, dots)),
          or_head(since.substr(dots + (since.compare(dots, 3, "...") == 0 ? 3 : 2)))};
}

std::vector<RepositoryVersions> versions_in(const std::vector<fs::path>& roots,
                                            const std::vector<fs::path>& others, const Range& range,
                                            Network network) {
  std::vector<RepositoryVersions> found;
  const auto is_known = [&](const fs::path& top) {
    return std::ranges::any_of(found, [&](auto& each) { return each.repository.root() == top; });
  };
  // Each question to git costs a process, and a hook may name hundreds of files.
  const auto is_done = [&](const fs::path& path) {
    const auto top = nearest_holding(fs::canonical(path), ".git");
    return top && is_known(*top);
  };
  for (const fs::path& root : roots) {
    if (is_done(root)) continue;
    const auto repository = Repository::around(root, network);
    if (!repository) {
      throw Error(fmt::format("cannot compare with {}: {} is not in a git repository", range.since,
                              display_path(root)));
    }
    if (!is_known(repository->root())) found.push_back(over_range(*repository, range));
  }
  std::vector<fs::path> outer_first = others;
  std::ranges::sort(outer_first);
  for (const fs::path& folder : outer_first) {
    const auto repository = is_done(folder) ? std::nullopt : Repository::around(folder, network);
    if (!repository || is_known(repository->root())) continue;
    std::optional<RepositoryVersions> versions;
    for (const RepositoryVersions& parent : found) {
      if (!versions) versions = as_submodule(*repository, parent);
    }
    if (!versions && repository->has_commits()) versions = over_range(*repository, {});
    found.push_back(versions ? std::move(*versions)
                             : RepositoryVersions{.repository = *repository, .is_unborn = true});
  }
  std::ranges::stable_sort(found, {}, [](const auto& each) { return each.repository.root(); });
  return found;
}

}  // namespace cognate::workspace
