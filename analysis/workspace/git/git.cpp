#include "analysis/workspace/git/git.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "analysis/workspace/disk.h"
#include "support/error.h"
#include "support/text.h"

namespace cognate::workspace {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view kNul("\0", 1);

bool is_regular(std::string_view mode) { return mode.starts_with("100"); }

// Each record is some fields, a tab and a path.
template <typename Describe>
TrackedFiles parse_files(std::string_view listing, std::size_t mode_field,
                         const Describe& describe) {
  TrackedFiles files;
  for (const std::string_view record : split(listing, kNul)) {
    const std::size_t tab = record.find('\t');
    const std::vector<std::string_view> fields = split(record.substr(0, tab), " ");
    TrackedFile file = describe(fields);
    file.is_submodule = fields[mode_field] == "160000";
    if (file.is_submodule || is_regular(fields[mode_field]))
      files.emplace_hint(files.end(), record.substr(tab + 1), std::move(file));
  }
  return files;
}

// Takes one answer of `cat-file --batch` off the front.
std::optional<std::string> take_blob(std::string_view& answers) {
  const std::string_view header = answers.substr(0, answers.find('\n'));
  answers.remove_prefix(std::min(header.size() + 1, answers.size()));
  const std::vector<std::string_view> fields = split(header, " ");
  if (fields.size() != 3) return std::nullopt;
  const std::size_t size = std::stoull(std::string(fields[2]));
  if (size >= answers.size()) return answers = {}, std::nullopt;
  std::string bytes(answers.substr(0, size));
  answers.remove_prefix(size + 1);
  return bytes;
}

}  // namespace

Repository::Repository(fs::path root, fs::path git_folder, Network network)
    : root_(std::move(root)), git_folder_(std::move(git_folder)), git_(root_) {
  git_.configure(network);
}

std::optional<Repository> Repository::around(const fs::path& path, Network network) {
  fs::path folder = fs::absolute(path);
  while (!fs::is_directory(folder) && folder.has_relative_path()) folder = folder.parent_path();
  folder = fs::canonical(folder);
  // A folder outside any repository needs no git.
  if (!nearest_holding(folder, ".git") && !fs::exists(folder / "HEAD")) return std::nullopt;
  const platform::Output found = GitCommand(folder).attempt(
      {"rev-parse", "--is-inside-work-tree", "--show-cdup", "--absolute-git-dir"});
  if (found.status != 0) {
    if (contains(found.err, "not a git repository (or any")) return std::nullopt;
    throw Error(fmt::format("cannot open the git repository at {}: {}", folder.string(),
                            git_complaint(found)));
  }
  const std::vector<std::string_view> lines = split(found.out, "\n");
  const fs::path git_folder = lines.back();
  if (lines.front() != "true") return Repository(git_folder, git_folder, network);
  return Repository(normal_path(lines.size() > 2 ? folder / lines[1] : folder), git_folder,
                    network);
}

Repository Repository::clone(const std::string& url, const fs::path& folder) {
  const platform::Output cloned =
      platform::run({{"git", "clone", "--quiet", "--bare", "--", url, folder.string()}});
  if (cloned.status != 0) throw Error("cannot clone " + url + ": " + git_complaint(cloned));
  return *around(folder);
}

std::string Repository::name_of(const fs::path& path) const {
  return (fs::weakly_canonical(path.parent_path()) / path.filename())
      .lexically_relative(root_)
      .generic_string();
}

std::optional<std::string> Repository::find(const std::string& revision) const {
  // In two steps, since a suffix would become part of the text in `:/text`.
  const auto verify = [&](const std::string& name) -> std::optional<std::string> {
    const auto found = git_.attempt({"rev-parse", "--verify", "--quiet", "--end-of-options", name});
    if (found.status != 0 || found.out.starts_with('^')) return std::nullopt;
    return std::string(trim(found.out));
  };
  const auto name = revision.starts_with(":/") ? verify(revision) : revision;
  return name ? verify(*name + "^{commit}") : std::nullopt;
}

std::string Repository::resolve(const std::string& revision) const {
  if (auto id = find(revision)) return std::move(*id);
  if (!has_commits()) {
    throw Error(fmt::format("{} has no commits yet, so there is no revision '{}'", root_.string(),
                            revision));
  }
  if (git_.run({"rev-parse", "--is-shallow-repository"}).starts_with("true")) {
    throw Error(fmt::format("this shallow clone lacks the revision '{}'; fetch more of its history",
                            revision));
  }
  throw Error(fmt::format("unknown revision '{}'", revision));
}

std::string Repository::merge_base(const std::string& one, const std::string& other) const {
  const platform::Output found = git_.attempt({"merge-base", resolve(one), resolve(other)});
  if (found.status != 0) {
    throw Error(fmt::format(
        "'{}' and '{}' have no common ancestor; in a shallow clone, fetch more of their history",
        one, other));
  }
  return std::string(trim(found.out));
}

TrackedFiles Repository::files_at(const std::string& revision) const {
  return parse_files(git_.run({"ls-tree", "-r", "-z", "--end-of-options", revision}), 0,
                     [](const auto& fields) { return TrackedFile{std::string(fields[2])}; });
}

TrackedFiles Repository::staged_files() const {
  return parse_files(git_.run({"ls-files", "-v", "--stage", "-z"}), 1, [](const auto& fields) {
    return TrackedFile{.id = std::string(fields[3] == "0" ? fields[2] : ""),
                       .is_sparse = is_one_of(fields[0], "S s"),
                       .is_unwatched = fields[0] != "H"};
  });
}

std::vector<std::string> Repository::unstaged_paths() const {
  const std::string listing = git_.run({"diff-files", "--name-only", "--ignore-submodules", "-z"});
  const std::vector<std::string_view> paths = split(listing, kNul);
  return {paths.begin(), paths.end()};
}

std::vector<std::optional<std::string>> Repository::read(
    const std::vector<std::string>& ids) const {
  std::vector<std::optional<std::string>> blobs;
  // Git would run this same fetch once for each.
  if (!ids.empty() && is_partial() && git_.may_fetch()) {
    git_.attempt(
        {"fetch", "--quiet", "--no-tags", "--no-write-fetch-head", "--recurse-submodules=no",
         "--filter=blob:none", "--stdin", "--", git_.promisor()},
        fmt::format("{}\n", fmt::join(ids, "\n")));
  }
  // Git gives up at a blob that it cannot fetch, so it is asked again for those after it.
  while (blobs.size() < ids.size()) {
    const auto rest = std::span(ids).subspan(blobs.size());
    const platform::Output output =
        git_.attempt({"cat-file", "--batch"}, fmt::format("{}\n", fmt::join(rest, "\n")));
    for (std::string_view answers = output.out; !answers.empty();)
      blobs.push_back(take_blob(answers));
    if (blobs.size() < ids.size()) blobs.emplace_back();
  }
  return blobs;
}

std::vector<std::size_t> Repository::sizes_of(const std::vector<std::string>& ids) const {
  if (ids.empty()) return {};
  const std::string answers = git_.run({"cat-file", "--batch-check=%(objectsize)", "--buffer"},
                                       fmt::format("{}\n", fmt::join(ids, "\n")));
  std::vector<std::size_t> sizes;
  for (const std::string_view answer : split(answers, "\n"))
    sizes.push_back(contains(answer, " ") ? 0 : std::stoull(std::string(answer)));
  return sizes;
}

std::optional<std::string> Repository::read(const std::string& revision,
                                            const fs::path& path) const {
  platform::Output blob = git_.attempt({"cat-file", "blob", "--", revision + ":" + name_of(path)});
  if (blob.status != 0) return std::nullopt;
  return std::move(blob.out);
}

std::vector<Commit> Repository::history(const std::string& revision) const {
  return log({resolve(revision)});
}

std::vector<Commit> Repository::commits_with_trailer(
    const std::pair<std::string, std::string>& range, std::string_view key) const {
  std::vector<Commit> commits =
      log({"--reverse", resolve(range.first) + ".." + resolve(range.second)},
          fmt::format("%(trailers:key={},valueonly,unfold,separator=%x20)", key));
  std::erase_if(commits, [](const Commit& commit) { return trim(commit.summary).empty(); });
  return commits;
}

std::optional<Commit> Repository::blame(const fs::path& file, std::uint32_t line) const {
  const std::string found =
      git_.attempt({"blame", "--porcelain", "--no-textconv", "--ignore-revs-file=", "-w",
                    fmt::format("-L{0},{0}", line), "HEAD", "--", name_of(file)})
          .out;
  if (found.empty()) return std::nullopt;
  const std::vector<Commit> commits = log({"--no-walk", found.substr(0, found.find(' '))});
  return commits.empty() ? std::nullopt : std::optional(commits.front());
}

std::vector<Commit> Repository::log(std::vector<std::string> arguments,
                                    std::string_view summary) const {
  arguments.insert(arguments.begin(), {"rev-list", "--min-parents=1", "--max-parents=1",
                                       fmt::format("--format=%P %at {}", summary)});
  const std::string log = git_.run(arguments);
  const std::vector<std::string_view> lines = split(log, "\n");
  std::vector<Commit> commits;
  for (std::size_t at = 0; at + 1 < lines.size(); at += 2) {
    const std::string_view facts = lines[at + 1];
    const std::size_t time = facts.find(' ') + 1;
    commits.push_back({std::string(split(lines[at], " ").back()),
                       std::string(facts.substr(0, time - 1)),
                       std::strtoll(&facts[time], nullptr, 10),
                       std::string(facts.substr(facts.find(' ', time) + 1))});
  }
  return commits;
}

std::vector<std::string> Repository::commits_of(const fs::path& file, std::size_t most) const {
  const platform::Output log =
      git_.attempt({"rev-list", fmt::format("--max-count={}", most), "HEAD", "--", name_of(file)});
  const std::vector<std::string_view> ids = split(log.out, "\n");
  return {ids.begin(), ids.end()};
}

std::vector<ChangedFile> Repository::changes_in(const Commit& commit) const {
  std::vector<std::vector<ChangedBlob>> blobs = blobs_changed_in({&commit, 1});
  std::vector<ChangedFile> changes;
  for (ChangedBlob& blob : blobs.front()) changes.push_back(std::move(blob.file));
  return changes;
}

std::vector<std::vector<ChangedBlob>> Repository::blobs_changed_in(
    std::span<const Commit> commits) const {
  std::string input;
  for (const Commit& commit : commits) input += fmt::format("{} {}\n", commit.id, commit.parent);
  const std::string listing = git_.run({"diff-tree", "--stdin", "--always", "-r", "-z"}, input);
  const std::vector<std::string_view> records = split(listing, kNul);
  std::vector<std::vector<ChangedBlob>> changes;
  // A commit's id, then for each file its modes and blobs after a colon, and its path.
  for (std::size_t at = 0; at < records.size(); ++at) {
    if (!records[at].starts_with(':')) {
      changes.emplace_back();
      continue;
    }
    const std::vector<std::string_view> fields = split(records[at++], ": ");
    const auto path_if = [&](std::string_view mode) {
      return is_regular(mode) ? root_ / records[at] : fs::path();
    };
    if (is_regular(fields[0]) || is_regular(fields[1]))
      changes.back().push_back({{path_if(fields[0]), path_if(fields[1])},
                                std::string(fields[2]),
                                std::string(fields[3])});
  }
  if (changes.size() != commits.size())
    throw Error("cannot read the changes of " + commits.front().id + " or of a commit near it");
  return changes;
}

}  // namespace cognate::workspace
