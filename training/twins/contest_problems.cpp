#include "training/twins/contest_problems.h"

#include <algorithm>
#include <map>
#include <unordered_set>

#include "analysis/twins/features/encoder_input.h"
#include "analysis/workspace/loader.h"
#include "support/hash.h"

namespace cognate::training {
namespace {

namespace fs = std::filesystem;
using syntax::Kind;
using syntax::NodeId;

// Marks the nodes of outermost functions that nothing reachable from the top level mentions.
std::vector<bool> unused_nodes(const syntax::Tree& tree) {
  std::multimap<std::string_view, NodeId> waiting;
  std::vector<bool> unused(tree.nodes.size());
  for (const syntax::Function& function : tree.functions) {
    const std::string_view name = tree.value(function.node);
    if (function.parent != syntax::kNone || name == "main" || name == "run") continue;
    waiting.emplace(function.constructor ? tree.text_of_symbol(function.owner) : name,
                    function.node);
    std::fill_n(unused.begin() + function.node, tree[function.node].size, true);
  }
  for (std::vector<NodeId> reached{0}; !reached.empty();) {
    const NodeId root = reached.back();
    reached.pop_back();
    for (NodeId id = root; id < tree.end_of(root); ++id) {
      if (unused[id] || tree[id].kind == Kind::Class) continue;
      while (const auto entry = waiting.extract(tree.value(id))) {
        std::fill_n(unused.begin() + entry.mapped(), tree[entry.mapped()].size, false);
        reached.push_back(entry.mapped());
      }
    }
  }
  return unused;
}

}  // namespace

Split split_by_name(std::string_view problem) {
  const std::uint64_t tenth = hash_text(problem) % 10;
  if (tenth > 1) return Split::Train;
  return tenth == 0 ? Split::Test : Split::Tune;
}

std::vector<workspace::Files> load_problems(const Corpus& corpus, Split split,
                                            const Context& context) {
  workspace::Listing listing;
  for (const Source* source : corpus.sources(Role::Benchmark, Use::Contests)) {
    const fs::path root = corpus.folder_of(*source);
    for (const fs::path& path : fs::recursive_directory_iterator(root)) {
      const auto dialect = syntax::dialect_of(path);
      if (dialect && language_name(dialect->language) != "csharp" &&
          split_by_name(path.parent_path().lexically_relative(root).generic_string()) == split) {
        listing.entries.push_back({path, *dialect, {.generated = false}});
      }
    }
  }
  std::ranges::sort(listing.entries, {}, &workspace::Entry::path);

  std::map<fs::path, workspace::Files> by_folder;
  std::unordered_set<std::uint64_t> seen;
  for (workspace::FilePtr& file : workspace::load(std::move(listing), context).files) {
    if (file->tree.nodes.size() > 1 && seen.insert(file->tree.fingerprint(0)).second) {
      by_folder[file->path.parent_path()].push_back(std::move(file));
    }
  }
  std::vector<workspace::Files> problems;
  for (auto& [folder, files] : by_folder) {
    if (files.size() > 1) problems.push_back(std::move(files));
  }
  return problems;
}

void append_program(const syntax::Tree& tree, models::Forest& forest) {
  const std::vector<bool> unused = unused_nodes(tree);
  const auto whole = syntax::neutral_nodes_of(tree, 0, tree.nodes.size());
  std::vector<syntax::NeutralNode> kept;
  std::vector<std::uint32_t> new_index(whole.size());
  for (std::size_t index = 0; index < whole.size() && kept.size() < clones::kMaxEncodedNodes;
       ++index) {
    if (unused[whole[index].id]) continue;
    new_index[index] = static_cast<std::uint32_t>(kept.size());
    kept.push_back({whole[index].id, new_index[whole[index].parent], whole[index].role});
  }
  clones::append_encoder_input(tree, kept, forest);
}

}  // namespace cognate::training
