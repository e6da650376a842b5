#include "training/repair/benchmark.h"

#include <algorithm>

#include "analysis/repair/candidates/line_format.h"
#include "analysis/syntax/characters.h"
#include "analysis/syntax/parser.h"
#include "analysis/workspace/disk.h"
#include "analysis/workspace/loader.h"
#include "support/error.h"
#include "training/repair/breaking.h"
#include "training/repair/fix_commits.h"

namespace cognate::training {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t kBrokenPerLanguage = 200;
constexpr std::size_t kSmallFile = 4000;

// The code of a file's functions. Layout counts only where indentation makes blocks.
repair::Lexemes code_of(std::string text, const fs::path& path) {
  const syntax::Tree tree = syntax::parse(std::move(text), *syntax::dialect_of(path));
  repair::Lexemes code;
  for (const repair::ListedLine& line : repair::Listing(tree).lines) {
    if (traits_of(tree.language).indented_blocks) code.emplace_back(line.depth, '\t');
    code.insert(code.end(), line.lexemes.begin(), line.lexemes.end());
  }
  return code;
}

std::optional<RepairTask> break_file(const workspace::File& file, const fs::path& folder,
                                     std::mt19937_64& random) {
  const repair::Listing listing(file.tree);
  if (listing.lines.size() < 6 || listing.lines.size() > 40) return std::nullopt;
  const std::size_t index = random() % listing.lines.size();
  if (!is_breakable(listing, index)) return std::nullopt;
  const repair::Gap gap{&listing, index, {index, index + 1}};
  const bool left_out = random() % 5 == 0 && listing.lines[index].lexemes.size() < 16 &&
                        repair::keeps_structure(gap, {});
  const auto line = left_out ? repair::Line{} : break_line(listing, index, random);
  if (!line) return std::nullopt;
  const fs::path name = "program" + file.path.extension().string();
  RepairTask task{folder, name, listing.lines[left_out ? index - 1 : index].number, "fixed" / name};
  fs::create_directories(folder / "fixed");
  workspace::write_atomically(folder / task.fixed, file.tree.source.text());
  workspace::write_atomically(folder / name,
                              repair::patch_for(gap, *line).applied_to(file.tree.source));
  return task;
}

// Tells whether a patch gives the code of the reference.
auto reference_test(const RepairTask& task, const workspace::FilePtr& file) {
  const syntax::Source fixed(syntax::decode(workspace::read_bytes(task.folder / task.fixed)));
  const repair::Lexemes reference = code_of(fixed.text(), file->path);
  // Parsing every patched version of a large file would take longer than the search.
  const auto squeezed = [](std::string text) {
    std::erase_if(text, syntax::is_space);
    return text;
  };
  const std::string whole = squeezed(fixed.text());
  return [=](const repair::Patch& patch) {
    const std::string text = patch.applied_to(file->tree.source);
    return (text.size() < kSmallFile || squeezed(text) == whole) &&
           code_of(text, file->path) == reference;
  };
}

}  // namespace

RepairScore score_repair(const RepairTask& task, const RepairTrial& trial,
                         const repair::RepairModel& model, const Context& context) try {
  const workspace::FilePtr file = workspace::load_file(task.folder / task.file, context);
  repair::Request request{.file = file, .workspace = {file}, .switches = trial.switches};
  if (trial.line_given) request.line = task.line;
  std::optional<compiler::Compiler> clang;
  if (traits_of(file->tree.language).hooks.clang)
    request.compiler = &clang.emplace(file->path, file->tree.source.text());

  RepairScore score;
  if (trial.test_budget) {
    auto results = repair::try_patches(
        std::move(request), {{task.test, task.folder}, *trial.test_budget}, model, context);
    score = {.patches = std::move(results.patches),
             .tried = results.tried,
             .refusal = results.passed_already ? "the tests already pass" : ""};
  } else {
    score.patches = repair::suggest(std::move(request), trial.top, model, context);
  }
  const auto right = std::ranges::find_if(score.patches, reference_test(task, file));
  if (right != score.patches.end()) score.rank = right - score.patches.begin() + 1;
  return score;
} catch (const Error& error) {
  return {.refusal = error.what()};
}

RankedBug ranked_candidates(const RepairTask& task, const repair::RepairModel& model,
                            const Context& context) try {
  const workspace::FilePtr file = workspace::load_file(task.folder / task.file, context);
  const auto is_reference = reference_test(task, file);
  repair::PatchSearch search({.file = file, .line = task.line, .workspace = {file}}, model,
                             context);
  search.widen();
  RankedBug bug;
  for (const auto& [gap, line, features, score, second] : search.candidates()) {
    if (!second) bug.push_back({features, score, is_reference(repair::patch_for(gap, line))});
  }
  return bug;
} catch (const Error&) {
  return {};
}

void write_tuning_tasks(const Corpus& corpus, const RepairMaterial& material) {
  const fs::path folder = corpus.folder() / "bugs";
  fs::remove_all(folder);
  fs::create_directories(folder);
  std::mt19937_64 random(1);
  workspace::Files files = material.held_out;
  std::ranges::shuffle(files, random);
  std::map<std::string_view, std::size_t> wanted{
      {"python", kBrokenPerLanguage}, {"java", kBrokenPerLanguage}, {"cpp", kBrokenPerLanguage}};
  std::vector<RepairTask> tasks;
  for (const workspace::FilePtr& file : files) {
    if (wanted[language_name(file->tree.language)] == 0) continue;
    if (const auto task = break_file(*file, folder / std::to_string(tasks.size()), random)) {
      tasks.push_back(*task);
      --wanted[language_name(file->tree.language)];
    }
  }
  write_tasks(folder / "broken.jsonl", tasks);

  tasks.clear();
  for (const Source* source : corpus.sources(Role::Train, Use::Library)) {
    if (!fs::exists(fixes_of(corpus, *source))) continue;
    std::ranges::copy_if(read_tasks(fixes_of(corpus, *source)), std::back_inserter(tasks),
                         [](const RepairTask& task) { return is_held_out_fix(task.folder); });
  }
  write_tasks(folder / "real.jsonl", tasks);
}

}  // namespace cognate::training
