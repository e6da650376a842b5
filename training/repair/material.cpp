#include "training/repair/material.h"

#include <algorithm>
#include <array>
#include <numeric>
#include <unordered_map>
#include <unordered_set>

#include "analysis/parallel.h"
#include "analysis/workspace/disk.h"
#include "analysis/workspace/loader.h"
#include "support/hash.h"
#include "training/repair/breaking.h"
#include "training/repair/fix_commits.h"
#include "training/repair/tasks.h"
#include "training/twins/solutions.h"

namespace cognate::training {
namespace {

using syntax::Language;

constexpr std::size_t kExcerptLexemes = 250;
// Small programs, then libraries; each in Python, Java, C or C++, and the other languages.
constexpr std::array<double, 8> kShares{0.28, 0.21, 0.17, 0.08, 0.08, 0.07, 0.06, 0.05};

std::size_t stratum_of(Language language, bool library) {
  constexpr std::array<std::string_view, 3> kFamilies{"python", "java", "c"};
  const std::size_t group =
      std::ranges::find(kFamilies, language_name(base_language(language))) - kFamilies.begin();
  return group + (library ? 4 : 0);
}

// Finds functions that share most of their shape with a benchmark's, in whatever language.
class LookAlikes {
 public:
  void add(const workspace::FunctionRef& function) {
    const auto shapes = shapes_of(function.tree(), function.function().node);
    for (const std::uint64_t shape : shapes) owners_[shape].push_back(sizes_.size());
    sizes_.push_back(shapes.size());
  }

  bool resembles_one(const syntax::Tree& tree, syntax::NodeId function) const {
    const auto shapes = shapes_of(tree, function);
    std::unordered_map<std::size_t, std::size_t> shared;
    for (const std::uint64_t shape : shapes) {
      const auto found = owners_.find(shape);
      if (found == owners_.end()) continue;
      for (const std::size_t owner : found->second) ++shared[owner];
    }
    return std::ranges::any_of(shared, [&](const auto& entry) {
      return 2.0 * entry.second >= kLeastOverlap * (sizes_[entry.first] + shapes.size());
    });
  }

 private:
  static constexpr std::size_t kRun = 4;
  static constexpr double kLeastOverlap = 0.6;

  // Runs of nodes, without names and types.
  static std::unordered_set<std::uint64_t> shapes_of(const syntax::Tree& tree,
                                                     syntax::NodeId function) {
    using syntax::Kind;
    std::vector<std::uint64_t> nodes;
    for (syntax::NodeId id = function; id < tree.end_of(function); ++id) {
      const Kind kind = tree[id].kind;
      const bool valued = kind == Kind::Binary || kind == Kind::Assign || kind == Kind::Number;
      if (kind != Kind::Type)
        nodes.push_back(
            hash_combine(static_cast<std::uint64_t>(kind), valued ? tree.value_hash(id) : 0));
    }
    std::unordered_set<std::uint64_t> shapes;
    for (std::size_t at = 0; at + kRun <= nodes.size(); ++at)
      shapes.insert(std::accumulate(&nodes[at], &nodes[at] + kRun, std::uint64_t{0}, hash_combine));
    return shapes;
  }

  std::unordered_map<std::uint64_t, std::vector<std::size_t>> owners_;
  std::vector<std::size_t> sizes_;
};

workspace::Files files_of(const std::vector<Family>& families) {
  workspace::Files files;
  for (const Family& family : families) {
    for (const Port& port : family.ports)
      files.insert(files.end(), port.files.begin(), port.files.end());
  }
  return files;
}

// Short functions share an excerpt, and a long one is cut into several.
void cut(const repair::Listing& listing, const std::vector<repair::LineRange>& functions,
         std::vector<Excerpt>& excerpts) {
  Excerpt open{&listing};
  std::size_t used = 0;
  const auto close = [&] {
    const auto breakable = [&](std::size_t index) { return is_breakable(listing, index); };
    if (std::ranges::count_if(open.lines, breakable) >= 2) excerpts.push_back(open);
    open.lines.clear();
    used = 0;
  };
  for (const auto [first, last] : functions) {
    std::size_t size = 0;
    for (std::size_t index = first; index < last; ++index)
      size += listing.lines[index].lexemes.size() + 1;
    if (used + size > kExcerptLexemes) close();
    const std::size_t limit = (size / ((size / (kExcerptLexemes + 50)) + 1)) + 20;
    for (std::size_t index = first; index < last; ++index) {
      const std::size_t length = listing.lines[index].lexemes.size() + 1;
      if (length > repair::kMaxLineLexemes) continue;
      if (size > limit && used + length > limit) {
        close();
        if (listing.lines[first].lexemes.size() < 40 && index > first) open.lines = {first};
      }
      open.lines.push_back(index);
      used += length;
    }
  }
  close();
}

}  // namespace

const repair::Listing& RepairMaterial::list(workspace::FilePtr file) {
  return listings_.emplace_back(files_.emplace_back(std::move(file))->tree);
}

RepairMaterial::RepairMaterial(const Corpus& corpus, const Context& context) {
  LookAlikes benchmarks;
  for (const auto& function : workspace::functions_in(
           files_of(corpus.families(Role::Benchmark, Use::Collection, context)))) {
    if (function.function().parent == syntax::kNone) benchmarks.add(function);
  }
  for (const double share : kShares) strata.push_back({share});

  std::unordered_set<std::uint64_t> seen;
  const auto add = [&](const workspace::Files& files, bool library) {
    for (const workspace::FilePtr& file : files) {
      const syntax::Tree& tree = file->tree;
      const repair::Listing& listing = list(file);
      std::vector<repair::LineRange> kept;
      for (std::size_t index = 0; index < listing.lines.size();) {
        const syntax::Function& function = tree.functions[listing.lines[index].function];
        const repair::LineRange lines = listing.function_around(index);
        index = lines.last;
        const auto identity = hash_combine(tree.fingerprint(function.node),
                                           static_cast<std::uint64_t>(tree.language));
        if (function.has_error || !seen.insert(identity).second) continue;
        if (benchmarks.resembles_one(tree, function.node)) {
          ++look_alikes;
        } else {
          kept.push_back(lines);
        }
      }
      cut(listing, kept, strata[stratum_of(tree.language, library)].excerpts);
    }
  };
  std::vector<Family> solutions = load_solutions(corpus, context);
  const auto aside = std::ranges::stable_partition(
      solutions, [](const Family& family) { return family.fold != 1; });
  held_out = files_of({aside.begin(), aside.end()});
  add(files_of({solutions.begin(), aside.begin()}), false);
  add(files_of(corpus.families(Role::Train, Use::Collection, context)), false);
  add(files_of(corpus.families(Role::Train, Use::Library, context)), true);
  add_fixes(corpus, context);
}

void RepairMaterial::add_fixes(const Corpus& corpus, const Context& context) {
  std::vector<RepairTask> tasks;
  for (const Source* source : corpus.sources(Role::Train, Use::Library)) {
    if (!std::filesystem::exists(fixes_of(corpus, *source))) continue;
    std::ranges::move(read_tasks(fixes_of(corpus, *source)), std::back_inserter(tasks));
  }
  std::vector<workspace::Loaded> loaded(tasks.size());
  for_each_index(tasks.size(), "parsing fixes", context, [&](std::size_t index) {
    const auto path = tasks[index].folder / tasks[index].fixed;
    loaded[index] = workspace::load_entry({path, *syntax::dialect_of(path)}, context);
  });
  for (std::size_t at = 0; at < tasks.size(); ++at) {
    const auto* file = std::get_if<workspace::FilePtr>(&loaded[at]);
    if (file == nullptr) continue;
    const RepairTask& task = tasks[at];
    const repair::Listing& listing = list(*file);
    const std::size_t index = listing.index_of(task.line);
    if (index == listing.lines.size() || listing.lines[index].number != task.line ||
        !is_breakable(listing, index))
      continue;
    const syntax::Source before(workspace::read_bytes(task.folder / task.file));
    const repair::Line broken{
        listing.lines[index].depth,
        repair::lexemes_of(before.text(before.line(task.line)), listing.language())};
    if (repair::edit_distance(broken.lexemes, listing.lines[index].lexemes) <= 10)
      fixes.push_back(
          {{&listing, listing.context_of(index, kExcerptLexemes * 2 / 3)}, index, broken});
  }
}

}  // namespace cognate::training
