#include "training/repair/tuning_tasks.h"

#include <algorithm>

#include "analysis/repair/candidates/line_format.h"
#include "analysis/repair/patch.h"
#include "analysis/workspace/disk.h"
#include "analysis/workspace/loader.h"
#include "training/repair/breaking.h"
#include "training/repair/fix_commits.h"
#include "training/repair/tasks.h"

namespace cognate::training {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t kBrokenPerLanguage = 60;
constexpr std::size_t kLinesOfASolution = 40;
constexpr std::size_t kRealFixes = 600;
constexpr std::size_t kSeeded = 180;

std::optional<RepairTask> break_file(const workspace::File& file, std::size_t most_lines,
                                     const fs::path& folder, std::mt19937_64& random) {
  const repair::Listing listing(file.tree);
  if (listing.lines.size() < 6 || listing.lines.size() > most_lines) return std::nullopt;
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

std::vector<RepairTask> broken_solutions(workspace::Files files, const fs::path& folder,
                                         std::mt19937_64& random) {
  std::ranges::shuffle(files, random);
  std::map<std::string_view, std::size_t> wanted{
      {"python", kBrokenPerLanguage}, {"java", kBrokenPerLanguage}, {"cpp", kBrokenPerLanguage}};
  std::vector<RepairTask> tasks;
  for (const workspace::FilePtr& file : files) {
    if (wanted[language_name(file->tree.language)] == 0) continue;
    if (const auto task =
            break_file(*file, kLinesOfASolution, folder / std::to_string(tasks.size()), random)) {
      tasks.push_back(*task);
      --wanted[language_name(file->tree.language)];
    }
  }
  return tasks;
}

std::vector<RepairTask> seeded_bugs(std::span<const RepairTask> fixes, const fs::path& folder,
                                    std::mt19937_64& random, const Context& context) {
  std::vector<RepairTask> tasks;
  for (const RepairTask& fix : fixes) {
    if (tasks.size() == kSeeded) break;
    const fs::path path = fix.folder / fix.fixed;
    const auto loaded = workspace::load_entry({path, *syntax::dialect_of(path)}, context);
    const auto* file = std::get_if<workspace::FilePtr>(&loaded);
    if (file == nullptr) continue;
    if (const auto task =
            break_file(**file, SIZE_MAX, folder / std::to_string(tasks.size()), random))
      tasks.push_back(*task);
  }
  return tasks;
}

}  // namespace

void write_tuning_tasks(const Corpus& corpus, const RepairMaterial& material,
                        const Context& context) {
  const fs::path folder = corpus.folder() / "bugs";
  fs::remove_all(folder);
  fs::create_directories(folder);
  std::mt19937_64 random(1);
  write_tasks(folder / "broken.jsonl",
              broken_solutions(material.held_out, folder / "broken", random));

  std::vector<RepairTask> fixes;
  for (const Source* source : corpus.sources(Role::Train, Use::History)) {
    if (fs::exists(fixes_of(corpus, *source)))
      std::ranges::move(read_tasks(fixes_of(corpus, *source)), std::back_inserter(fixes));
  }
  std::ranges::shuffle(fixes, random);
  write_tasks(folder / "seeded.jsonl", seeded_bugs(fixes, folder / "seeded", random, context));
  fixes.resize(std::min(fixes.size(), kRealFixes));
  write_tasks(folder / "real.jsonl", fixes);
}

}  // namespace cognate::training
