#include "training/repair/benchmark.h"

#include <algorithm>

#include "analysis/repair/candidates/line_format.h"
#include "analysis/repair/reading/lexed_file.h"
#include "analysis/workspace/disk.h"
#include "analysis/workspace/loader.h"
#include "support/error.h"
#include "support/hash.h"

namespace cognate::training {
namespace {

// A file's lexemes, and its indentation where that makes blocks.
repair::Lexemes code_of(const syntax::Source& source, syntax::Language language) {
  const repair::LexedFile file(source, language);
  repair::Lexemes code;
  for (const repair::LexedFile::Row& row : file.rows) {
    if (traits_of(language).indented_blocks) code.emplace_back(row.indentation, ' ');
    std::ranges::move(file.lexemes_of(row), std::back_inserter(code));
  }
  return code;
}

std::uint64_t sum_of_lexemes(std::string_view text, syntax::Language language) {
  const syntax::Source source{std::string(text)};
  const repair::LexedFile file(source, language);
  std::uint64_t sum = 0;
  for (const repair::LexedFile::Id id : file.code)
    sum += id == repair::LexedFile::kLineEnd ? 0 : hash_text(file.texts[id]);
  return sum;
}

// Tells whether a patch gives the code of the reference.
auto reference_test(const RepairTask& task, const workspace::FilePtr& file) {
  const syntax::Language language = file->tree.language;
  const syntax::Source fixed(syntax::decode(workspace::read_bytes(task.folder / task.fixed)));
  // Reading every patched version of a large file would take longer than the search.
  const std::uint64_t change =
      sum_of_lexemes(fixed.text(), language) - sum_of_lexemes(file->tree.source.text(), language);
  return [=, reference = code_of(fixed, language)](const repair::Patch& patch) {
    const syntax::Source& source = file->tree.source;
    return sum_of_lexemes(patch.replacement, language) -
                   sum_of_lexemes(source.text(patch.edit_in(source).span), language) ==
               change &&
           code_of(syntax::Source(patch.applied_to(source)), language) == reference;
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

}  // namespace cognate::training
