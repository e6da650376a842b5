#include "engine/twins.h"

#include <set>

#include "analysis/twins/constants.h"
#include "analysis/twins/pairings.h"
#include "analysis/twins/port_map.h"
#include "analysis/workspace/coverage.h"
#include "analysis/workspace/disk.h"
#include "engine/warm_index.h"
#include "support/error.h"

namespace cognate::engine {
namespace {

namespace fs = std::filesystem;
using workspace::FunctionRef;

// A port often lies in a folder of the project that it was ported from.
void leave_out(workspace::Workspace& outer, const std::filesystem::path& outer_root,
               const std::filesystem::path& inner_root) {
  const auto inner = workspace::normal_path(inner_root);
  if (!workspace::lies_within(inner, workspace::normal_path(outer_root))) return;
  std::erase_if(outer.files,
                [&](const auto& file) { return workspace::lies_within(file->path, inner); });
  std::erase_if(outer.skipped,
                [&](const auto& file) { return workspace::lies_within(file.path, inner); });
}

// Pairs constants and titled tests, in the light of the functions' pairs.
void add_definitions(clones::PortComparison& ports, const workspace::Files& left,
                     const workspace::Files& right) {
  std::vector<clones::TwinGroup> groups;
  groups.reserve(ports.pairs.size());
  for (const clones::TwinPair& pair : ports.pairs) groups.push_back({{pair.left, pair.right}});
  const clones::PortMap map(right, groups);
  using Key = std::pair<fs::path, std::uint32_t>;
  const auto key_of = [](const FunctionRef& each) {
    return Key(each.file->path, each.node().span.begin);
  };
  std::vector<clones::TwinPair> candidates;
  for (const workspace::FilePtr& file : left) {
    for (const auto& [definition, twins] : map.definition_twins_in(file)) {
      for (const auto& [twin, score] : twins) {
        // Two constructors are paired already.
        const auto is_in_function = [](const FunctionRef& each) {
          return each.tree().function_at_line(each.place().start_line) != syntax::kNone;
        };
        if (definition.kind() == workspace::DefinitionKind::Test ||
            clones::is_named_constant(definition) || !is_in_function(definition) ||
            !is_in_function(twin))
          candidates.push_back({definition, twin, score});
      }
    }
  }
  std::ranges::stable_sort(candidates, std::greater(), &clones::TwinPair::score);
  std::set<Key> paired;
  for (const clones::TwinPair& pair : ports.pairs)
    paired.insert({key_of(pair.left), key_of(pair.right)});
  for (const clones::TwinPair& pair : candidates) {
    if (paired.contains(key_of(pair.left)) || paired.contains(key_of(pair.right))) continue;
    paired.insert({key_of(pair.left), key_of(pair.right)});
    ports.pairs.push_back(pair);
  }
  std::ranges::stable_sort(ports.pairs, std::greater(), &clones::TwinPair::score);
  for (const auto& [files, unpaired] :
       {std::pair(&left, &ports.only_left), std::pair(&right, &ports.only_right)}) {
    for (const workspace::FilePtr& file : *files)
      std::ranges::copy_if(clones::constants_in(file), std::back_inserter(*unpaired),
                           clones::is_named_constant);
    std::erase_if(*unpaired,
                  [&](const FunctionRef& each) { return paired.contains(key_of(each)); });
    std::ranges::stable_sort(*unpaired, {}, key_of);
  }
}

FunctionRef load_side(const Target& target, const Context& context) {
  if (target.line) return load_function(target, context);
  const workspace::FilePtr file = workspace::load_file(target.path, context);
  const syntax::Tree& tree = file->tree;
  const FunctionRef first{file, 0};
  const bool is_alone = !tree.functions.empty() &&
                        tree.end_of(first.function().node) > tree.functions.back().node &&
                        first.node().size * 2 > tree.nodes.size();
  return is_alone ? first : clones::whole_file(*file);
}

std::vector<workspace::Skipped> misread_among(const FunctionRef& left, const FunctionRef& right) {
  std::vector<workspace::Skipped> misread;
  for (const FunctionRef* side : {&left, &right}) {
    auto part = side->function().has_error ? workspace::misread_part(*side->file) : std::nullopt;
    if (part) misread.push_back(std::move(*part));
  }
  return misread;
}

}  // namespace

clones::PortComparison pair_definitions(const workspace::Files& left, const workspace::Files& right,
                                        const Context& context) {
  clones::PortComparison ports = clones::pair_ports(left, right, context);
  add_definitions(ports, left, right);
  return ports;
}

PairedPorts pair_ports(const fs::path& left, const fs::path& right, const ProjectFinder& projects,
                       const Context& context) {
  workspace::Workspace one = projects.only({left}).load(context);
  workspace::Workspace other = projects.only({right}).load(context);
  if (fs::equivalent(left, right)) {
    throw Error("LEFT and RIGHT are the same; `cognate scan` finds the twins within one folder");
  }
  leave_out(one, left, right);
  leave_out(other, right, left);
  PairedPorts ports{pair_definitions(one.files, other.files, context), left, right, one};
  std::ranges::move(other.skipped, std::back_inserter(ports.both.skipped));
  std::ranges::move(other.files, std::back_inserter(ports.both.files));
  clones::Pairings(projects.settings_for(left), ports.both.files).apply(ports);
  return ports;
}

SimilarFunctions similar_to(FunctionRef function, const Project& project, std::size_t top,
                            const Context& context) {
  WarmIndex cold;
  return similar_to(std::move(function), project, top, cold, context);
}

SimilarFunctions similar_to(FunctionRef function, const Project& project, std::size_t top,
                            WarmIndex& index, const Context& context) {
  const workspace::Workspace searched = index.load(project.list(), context);
  // The function must be the workspace's own, or it would be found as its own best match.
  for (const workspace::FilePtr& file : searched.files) {
    std::error_code vanished;
    if (file->tree.source.text() == function.tree().source.text() &&
        std::filesystem::equivalent(file->path, function.file->path, vanished)) {
      function.file = file;
    }
  }
  return {index.similarity(searched.files, context).most_like(function, top, context),
          workspace::left_out_of(searched)};
}

ComparedFunctions compare(const Target& left, const Target& right, const ProjectFinder& projects,
                          const Context& context) {
  const FunctionRef one = load_side(left, context);
  const FunctionRef other = load_side(right, context);
  return {clones::compare(one, other, projects.settings_for(one.file->path).copies, context), one,
          other, misread_among(one, other)};
}

}  // namespace cognate::engine
