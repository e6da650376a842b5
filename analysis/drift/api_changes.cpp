#include "analysis/drift/api_changes.h"

#include <algorithm>
#include <set>

#include "analysis/twins/constants.h"
#include "analysis/twins/port_map.h"
#include "analysis/workspace/visibility.h"

namespace cognate::drift {
namespace {

using workspace::FilePtr;
using workspace::FunctionRef;

std::uint64_t key_of(const FunctionRef& function) {
  return function.function().constructor ? 0 : clones::name_key(function.name());
}

// Overloads come and go without a note.
std::vector<Note> unported_changes(std::span<const Versions> changed) {
  std::set<std::pair<const workspace::File*, std::uint32_t>> followed;
  const Lineage lineage(changed);
  for (const auto& [before, after] : lineage.steps())
    followed.insert({{before.file.get(), before.index}, {after.file.get(), after.index}});
  std::vector<Note> notes;
  const auto add = [&](const FilePtr& file, const FilePtr& other, Note::Kind kind) {
    std::set<std::pair<std::string_view, std::string_view>> kept;
    for (const FunctionRef& function : workspace::functions_in({other}))
      kept.emplace(function.owner(), function.name());
    for (const FunctionRef& function : workspace::functions_in({file})) {
      if (!followed.contains({file.get(), function.index}) &&
          !kept.contains({function.owner(), function.name()}) &&
          function.kind() == workspace::DefinitionKind::Function && workspace::is_public(function))
        notes.push_back({kind, function});
    }
  };
  for (const Versions& file : changed) {
    if (!file.before || !file.after || workspace::is_test_or_example(file.after->path.filename()) ||
        file.after->tree.count_errors() > file.before->tree.count_errors())
      continue;
    add(file.after, file.before, Note::Kind::Added);
    add(file.before, file.after, Note::Kind::Deleted);
  }
  return notes;
}

}  // namespace

bool changes_api(std::span<const Versions> changed) { return !unported_changes(changed).empty(); }

std::vector<Note> api_changes(std::span<const Versions> changed, const Relatives& relatives) {
  std::vector<Note> notes = unported_changes(changed);
  for (Note& note : notes) {
    if (relatives.pairings != nullptr && relatives.pairings->is_not_ported(note.changed)) continue;
    const std::uint64_t owner = clones::name_key(note.changed.owner());
    std::map<syntax::Language, std::vector<FunctionRef>> classes;
    for (FilePtr port : relatives.twins->ports().ports_of(*note.changed.file)) {
      for (const Versions& file : changed)
        port = file.before == port && file.after ? file.after : port;
      for (const FunctionRef& function : workspace::functions_in({port})) {
        if (owner == 0 || clones::name_key(function.owner()) == owner)
          classes[port->tree.language].push_back(function);
      }
    }
    for (const auto& [language, methods] : classes) {
      const auto namesake = std::ranges::find(methods, key_of(note.changed), key_of);
      if (note.kind == Note::Kind::Added && namesake == methods.end())
        note.others.push_back(methods.back());
      if (note.kind == Note::Kind::Deleted && namesake != methods.end())
        note.others.push_back(*namesake);
    }
  }
  std::erase_if(notes, [](const Note& note) { return note.others.empty(); });
  return notes;
}

}  // namespace cognate::drift
