#include "training/repair/fix_commits.h"

#include <algorithm>

#include "analysis/parallel.h"
#include "analysis/repair/reading/lexemes.h"
#include "analysis/syntax/traits.h"
#include "analysis/syntax/words.h"
#include "analysis/workspace/disk.h"
#include "analysis/workspace/git/git.h"
#include "analysis/workspace/visibility.h"
#include "support/text.h"
#include "training/repair/tasks.h"

namespace cognate::training {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t kMaxBytes = 150'000;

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

// The only line that differs, if it differs in more than spacing, strings and comments.
std::optional<std::uint32_t> changed_line(const syntax::Source& before, const syntax::Source& after,
                                          syntax::Language language) {
  if (before.line_count() != after.line_count()) return std::nullopt;
  std::optional<std::uint32_t> changed;
  for (std::uint32_t line = 1; line <= before.line_count(); ++line) {
    if (before.text(before.line(line)) == after.text(after.line(line))) continue;
    if (changed) return std::nullopt;
    changed = line;
  }
  const auto code_in = [&](const syntax::Source& source) {
    std::string_view text = source.text(source.line(*changed));
    text = text.substr(0, text.find(traits_of(language).line_comment));
    repair::Lexemes lexemes = repair::lexemes_of(text, language);
    std::erase_if(lexemes, [](const std::string& lexeme) {
      return repair::kind_of(lexeme) == repair::LexemeKind::String;
    });
    return lexemes;
  };
  return changed && code_in(before) != code_in(after) ? changed : std::nullopt;
}

void mine(const Source& source, const workspace::Repository& repository, const fs::path& list) {
  std::vector<RepairTask> tasks;
  fs::create_directories(list.parent_path());
  for (const workspace::Commit& commit : repository.history(source.commit)) {
    if (!speaks_of_a_fix(commit.summary)) continue;
    std::vector<workspace::ChangedFile> changes = repository.changes_in(commit);
    std::erase_if(changes, [&](const workspace::ChangedFile& change) {
      const fs::path& path = change.after.empty() ? change.before : change.after;
      return !syntax::dialect_of(path) ||
             workspace::is_test_or_example(path.lexically_relative(repository.root()));
    });
    if (changes.size() != 1 || changes[0].before != changes[0].after) continue;
    const fs::path& path = changes[0].after;
    const auto before = repository.read(commit.parent, path);
    const auto after = repository.read(commit.id, path);
    if (!before || !after || before->size() > kMaxBytes) continue;
    const auto line = changed_line(syntax::Source(*before), syntax::Source(*after),
                                   syntax::dialect_of(path)->language);
    if (!line) continue;
    const RepairTask task{list.parent_path() / commit.id.substr(0, 12), path.filename(), *line,
                          fs::path("fixed") / path.filename()};
    fs::create_directories(task.folder / "fixed");
    workspace::write_atomically(task.folder / task.file, *before);
    workspace::write_atomically(task.folder / task.fixed, *after);
    tasks.push_back(task);
  }
  write_tasks(list, tasks);
}

}  // namespace

fs::path fixes_of(const Corpus& corpus, const Source& source) {
  return corpus.folder() / "fixes" / source.repository / "tasks.jsonl";
}

void mine_fixes(const Corpus& corpus, const fs::path& repositories, const Context& context) {
  std::vector<const Source*> sources = corpus.sources(Role::Train, Use::Library);
  std::ranges::copy(corpus.sources(Role::Benchmark, Use::Library), std::back_inserter(sources));
  for_each_index(sources.size(), "mining fixes", context, [&](std::size_t index) {
    const Source& source = *sources[index];
    if (fs::exists(fixes_of(corpus, source))) return;
    if (const auto repository = workspace::Repository::around(repositories / source.repository))
      mine(source, *repository, fixes_of(corpus, source));
  });
}

}  // namespace cognate::training
