#include "analysis/workspace/git.h"

#include <fmt/format.h>
#include <git2.h>

#include "models/files/error.h"

namespace cognate::workspace {
namespace {

namespace fs = std::filesystem;

template <typename T, void (*Free)(T*)>
using Owned = std::unique_ptr<T, std::integral_constant<decltype(Free), Free>>;
using Object = Owned<git_object, git_object_free>;

void check(int status, std::string_view action) {
  if (status < 0) throw Error(fmt::format("cannot {}: {}", action, git_error_last()->message));
}

void start_library() {
  static const int started = git_libgit2_init();
  check(started, "start libgit2");
}

bool is_regular(unsigned mode) {
  return mode == GIT_FILEMODE_BLOB || mode == GIT_FILEMODE_BLOB_EXECUTABLE;
}

std::vector<ChangedFile> files_in(const git_diff* diff, const fs::path& root) {
  const auto path_of = [&](const git_diff_file& file) {
    return is_regular(file.mode) ? root / file.path : fs::path();
  };
  std::vector<ChangedFile> changes;
  for (std::size_t index = 0; index < git_diff_num_deltas(diff); ++index) {
    const git_diff_delta& delta = *git_diff_get_delta(diff, index);
    ChangedFile change{path_of(delta.old_file), path_of(delta.new_file)};
    if (!change.before.empty() || !change.after.empty()) changes.push_back(std::move(change));
  }
  return changes;
}

}  // namespace

struct Repository::State {
  explicit State(git_repository* opened) : repository(opened) {
    const char* work_tree = git_repository_workdir(opened);
    root = fs::path(work_tree != nullptr ? work_tree : git_repository_path(opened)).parent_path();
  }

  Object find(const std::string& revision, git_object_t type) const {
    git_object* named = nullptr;
    if (git_revparse_single(&named, repository.get(), revision.c_str()) < 0) {
      if (git_repository_head_unborn(repository.get()) == 1) {
        throw Error(fmt::format("{} has no commits yet, so there is no revision '{}'",
                                root.string(), revision));
      }
      if (git_repository_is_shallow(repository.get()) == 1) {
        throw Error(fmt::format(
            "this shallow clone lacks the revision '{}'; fetch more of its history", revision));
      }
      throw Error(fmt::format("unknown revision '{}'", revision));
    }
    const Object owner(named);
    git_object* peeled = nullptr;
    check(git_object_peel(&peeled, named, type), fmt::format("use '{}' as a revision", revision));
    return Object(peeled);
  }

  Owned<git_tree, git_tree_free> tree_of(const std::string& revision) const {
    return Owned<git_tree, git_tree_free>(
        reinterpret_cast<git_tree*>(find(revision, GIT_OBJECT_TREE).release()));
  }

  Owned<git_repository, git_repository_free> repository;
  fs::path root;
};

Repository::Repository(std::unique_ptr<State> state) : state_(std::move(state)) {}
Repository::Repository(Repository&&) noexcept = default;
Repository& Repository::operator=(Repository&&) noexcept = default;
Repository::~Repository() = default;

std::optional<Repository> Repository::around(const fs::path& path) {
  start_library();
  fs::path folder = fs::absolute(path);
  while (!fs::is_directory(folder) && folder.has_relative_path()) folder = folder.parent_path();
  git_repository* opened = nullptr;
  const int status =
      git_repository_open_ext(&opened, folder.c_str(), GIT_REPOSITORY_OPEN_CROSS_FS, nullptr);
  if (status == GIT_ENOTFOUND) return std::nullopt;
  check(status, "open the git repository at " + folder.string());
  return Repository(std::make_unique<State>(opened));
}

Repository Repository::clone(const std::string& url, const fs::path& folder) {
  start_library();
  git_clone_options options = GIT_CLONE_OPTIONS_INIT;
  options.bare = 1;
  options.fetch_opts.proxy_opts.type = GIT_PROXY_AUTO;
  git_repository* opened = nullptr;
  check(git_clone(&opened, url.c_str(), folder.c_str(), &options), "clone " + url);
  return Repository(std::make_unique<State>(opened));
}

const fs::path& Repository::root() const { return state_->root; }

fs::path Repository::git_folder() const { return git_repository_path(state_->repository.get()); }

bool Repository::has_commits() const {
  return git_repository_head_unborn(state_->repository.get()) == 0;
}

std::string Repository::resolve(const std::string& revision) const {
  return git_oid_tostr_s(git_object_id(state_->find(revision, GIT_OBJECT_COMMIT).get()));
}

std::vector<fs::path> Repository::files_at(const std::string& revision) const {
  std::vector<fs::path> files;
  const auto collect = [](const char* folder, const git_tree_entry* entry, void* payload) {
    if (is_regular(git_tree_entry_filemode(entry))) {
      static_cast<std::vector<fs::path>*>(payload)->push_back(fs::path(folder) /
                                                              git_tree_entry_name(entry));
    }
    return 0;
  };
  check(git_tree_walk(state_->tree_of(revision).get(), GIT_TREEWALK_PRE, collect, &files),
        fmt::format("list the files of '{}'", revision));
  for (fs::path& file : files) file = root() / file;
  return files;
}

std::optional<std::string> Repository::read(const std::string& revision,
                                            const fs::path& path) const {
  const auto tree = state_->tree_of(revision);
  git_object* found = nullptr;
  if (git_object_lookup_bypath(&found, reinterpret_cast<const git_object*>(tree.get()),
                               path.lexically_relative(root()).generic_string().c_str(),
                               GIT_OBJECT_BLOB) < 0) {
    return std::nullopt;
  }
  const Object owner(found);
  const auto* blob = reinterpret_cast<const git_blob*>(found);
  return std::string(static_cast<const char*>(git_blob_rawcontent(blob)), git_blob_rawsize(blob));
}

std::vector<ChangedFile> Repository::changes_since(const std::string& revision) const {
  git_diff_options options = GIT_DIFF_OPTIONS_INIT;
  options.flags = GIT_DIFF_INCLUDE_UNTRACKED | GIT_DIFF_RECURSE_UNTRACKED_DIRS |
                  GIT_DIFF_IGNORE_SUBMODULES | GIT_DIFF_IGNORE_FILEMODE;
  git_diff* made = nullptr;
  check(git_diff_tree_to_workdir_with_index(&made, state_->repository.get(),
                                            state_->tree_of(revision).get(), &options),
        fmt::format("compare the working tree with '{}'", revision));
  const Owned<git_diff, git_diff_free> diff(made);
  git_diff_find_options renames = GIT_DIFF_FIND_OPTIONS_INIT;
  renames.flags = GIT_DIFF_FIND_RENAMES | GIT_DIFF_FIND_FOR_UNTRACKED;
  check(git_diff_find_similar(made, &renames), "follow renamed files");

  return files_in(made, root());
}

std::vector<Commit> Repository::history(const std::string& revision) const {
  git_revwalk* made = nullptr;
  check(git_revwalk_new(&made, state_->repository.get()), "walk the history");
  const Owned<git_revwalk, git_revwalk_free> walk(made);
  git_revwalk_sorting(made, GIT_SORT_TIME);
  check(git_revwalk_push(made, git_object_id(state_->find(revision, GIT_OBJECT_COMMIT).get())),
        "walk the history");
  std::vector<Commit> commits;
  for (git_oid id; git_revwalk_next(&id, made) == 0;) {
    git_commit* found = nullptr;
    check(git_commit_lookup(&found, state_->repository.get(), &id), "read a commit");
    const Owned<git_commit, git_commit_free> commit(found);
    if (git_commit_parentcount(found) != 1) continue;
    const char* summary = git_commit_summary(found);
    commits.push_back({git_oid_tostr_s(&id), git_oid_tostr_s(git_commit_parent_id(found, 0)),
                       git_commit_author(found)->when.time, summary != nullptr ? summary : ""});
  }
  return commits;
}

std::vector<ChangedFile> Repository::changes_in(const Commit& commit) const {
  git_diff* made = nullptr;
  check(git_diff_tree_to_tree(&made, state_->repository.get(), state_->tree_of(commit.parent).get(),
                              state_->tree_of(commit.id).get(), nullptr),
        "read the commit " + commit.id);
  const Owned<git_diff, git_diff_free> diff(made);
  return files_in(made, root());
}

}  // namespace cognate::workspace
