#include "training/repair/line_changes.h"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "analysis/parallel.h"
#include "analysis/repair/reading/lexed_file.h"
#include "analysis/syntax/words.h"
#include "analysis/workspace/disk.h"
#include "analysis/workspace/visibility.h"
#include "support/diff.h"
#include "support/hash.h"
#include "support/text.h"

namespace cognate::training {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(LineChange, commit, name, blob, fixed_blob, line, before, after,
                                   is_fix, is_alone)

namespace {

namespace fs = std::filesystem;

constexpr std::size_t kMaxBytes = 150'000;
// Of a small commit. A larger one's lines change for reasons that their file does not show.
constexpr std::size_t kMostFiles = 3;
constexpr std::size_t kMostGrowth = 300;  // of a file, in bytes
constexpr std::size_t kMostHunks = 6;     // in a file
constexpr std::size_t kCommitsAtOnce = 2000;

bool speaks_of_a_fix(const std::string& summary) {
  bool fix = false;
  for (const std::string_view written : syntax::words_in(summary)) {
    const std::string word = lower_case(written);
    if (is_one_of(word, "doc docs docstring javadoc comment comments test tests spelling"))
      return false;
    fix = fix || is_one_of(word,
                           "fix fixed fixes fixing bug bugfix wrong incorrect correct "
                           "crash overflow npe regression missing broken");
  }
  return fix;
}

// Others' code may be under another licence, and is often a copy of a benchmark.
bool is_vendored(const fs::path& relative) {
  return std::ranges::any_of(relative.parent_path(), [](const fs::path& folder) {
    return is_one_of(lower_case(trim(folder.native(), "_")),
                     "vendor vendored third_party third-party thirdparty 3rdparty extern external "
                     "externals external-deps extlibs deps dependencies contrib node_modules");
  });
}

std::vector<Hunk> changed_lines(const syntax::Source& before, const syntax::Source& after) {
  const auto hashes_of = [](const syntax::Source& source) {
    std::vector<std::uint64_t> hashes(source.line_count());
    for (std::uint32_t at = 0; at < hashes.size(); ++at)
      hashes[at] = hash_text(source.text(source.line(at + 1)));
    return hashes;
  };
  return diff(hashes_of(before), hashes_of(after));
}

repair::Lexemes without_strings(repair::Lexemes lexemes) {
  std::erase_if(lexemes, [](const std::string& lexeme) {
    return repair::kind_of(lexeme) == repair::LexemeKind::String;
  });
  return lexemes;
}

// `change` has what the commit and the file tell.
void add_changes(LineChange change, const syntax::Source& before, const syntax::Source& after,
                 std::vector<LineChange>& changes) {
  const std::vector<Hunk> hunks = changed_lines(before, after);
  if (hunks.size() > kMostHunks) return;
  change.is_alone = change.is_alone && hunks.size() == 1;
  std::optional<repair::LexedFile> file;
  for (const Hunk& hunk : hunks) {
    if (hunk.old_end != hunk.old_begin + 1 || hunk.new_end != hunk.new_begin + 1) continue;
    change.line = hunk.old_end;
    change.before = repair::code_in(before.text(before.line(hunk.old_end)), change.language());
    change.after = repair::code_in(after.text(after.line(hunk.new_end)), change.language());
    if (without_strings(change.before) == without_strings(change.after)) continue;
    if (!file) file.emplace(before, change.language());
    // A line within a block comment or a long string looks like code when it is read alone.
    const repair::LexedFile::Row* row = file->row_at(change.line);
    if (row != nullptr && file->lexemes_of(*row) == change.before) changes.push_back(change);
  }
}

void mine(std::span<const workspace::Commit> commits, const workspace::Repository& repository,
          std::vector<LineChange>& changes) {
  std::vector<LineChange> files;
  std::vector<std::string> ids;
  auto changed = repository.blobs_changed_in(commits);
  for (std::size_t at = 0; at < commits.size(); ++at) {
    std::erase_if(changed[at], [&](const workspace::ChangedBlob& blob) {
      const fs::path& path = blob.file.after.empty() ? blob.file.before : blob.file.after;
      return !syntax::dialect_of(path) ||
             workspace::is_test_or_example(path.lexically_relative(repository.root()));
    });
    if (changed[at].size() > kMostFiles) continue;
    for (const auto& [file, before, after] : changed[at]) {
      if (file.before != file.after ||
          is_vendored(file.after.lexically_relative(repository.root())))
        continue;
      files.push_back({.commit = commits[at].id,
                       .name = file.after.filename(),
                       .blob = before,
                       .fixed_blob = after,
                       .is_fix = speaks_of_a_fix(commits[at].summary),
                       .is_alone = changed[at].size() == 1});
      ids.insert(ids.end(), {after, before});
    }
  }
  const std::vector<std::size_t> sizes = repository.sizes_of(std::exchange(ids, {}));
  std::vector<LineChange> small;
  for (std::size_t at = 0; at < files.size(); ++at) {
    const auto [least, most] = std::minmax(sizes[2 * at], sizes[(2 * at) + 1]);
    if (least == 0 || most > kMaxBytes || most - least > kMostGrowth) continue;
    ids.insert(ids.end(), {files[at].fixed_blob, files[at].blob});
    small.push_back(std::move(files[at]));
  }
  std::vector<std::optional<std::string>> blobs = repository.read(ids);
  for (std::size_t at = 0; at < small.size(); ++at)
    add_changes(std::move(small[at]), syntax::Source(std::move(blobs[(2 * at) + 1]).value_or("")),
                syntax::Source(std::move(blobs[2 * at]).value_or("")), changes);
}

}  // namespace

std::vector<ChangeHistory> mine_line_changes(const Corpus& corpus, const fs::path& repositories,
                                             const Context& context) {
  std::vector<ChangeHistory> histories;
  for (const auto& [role, use] : {std::pair(Role::Benchmark, Use::Library),
                                  {Role::Train, Use::Library},
                                  {Role::Train, Use::History}}) {
    for (const Source* source : corpus.sources(role, use)) {
      if (auto repository = workspace::Repository::around(repositories / source->repository))
        histories.push_back({source, std::move(*repository)});
    }
  }
  for_each_index(histories.size(), "mining changes", context, [&](std::size_t index) {
    auto& [source, repository, changes] = histories[index];
    const fs::path list = corpus.folder() / "changes" / source->repository / source->commit;
    if (fs::exists(list)) {
      changes = nlohmann::json::from_msgpack(workspace::read_bytes(list));
      return;
    }
    const std::vector<workspace::Commit> commits = repository.history(source->commit);
    for (std::size_t at = 0; at < commits.size(); at += kCommitsAtOnce)
      mine(std::span(commits).subspan(at, std::min(kCommitsAtOnce, commits.size() - at)),
           repository, changes);
    std::string bytes;
    nlohmann::json::to_msgpack(changes, bytes);
    fs::create_directories(list.parent_path());
    workspace::write_atomically(list, bytes);
  });
  return histories;
}

}  // namespace cognate::training
