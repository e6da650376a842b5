#include "engine/twin_names.h"

#include "analysis/port/reading/dictionary.h"

namespace cognate::engine {

std::map<std::string, std::string> twin_names(const workspace::FunctionRef& before,
                                              const workspace::FunctionRef& after,
                                              const workspace::FunctionRef& twin,
                                              const workspace::Files& files) {
  const port::Codebase originals(after.file, *twin.file, files);
  const port::Codebase twins(twin.file, *after.file, files);
  const port::Links links(before, twin, &originals, &twins);
  std::map<std::string, std::string> names{{std::string(before.name()), std::string(twin.name())}};
  for (const auto& [own, theirs] : links.variables()) names.emplace(own, theirs);
  for (syntax::NodeId id = after.node_id(); id < after.node_id() + after.node().size; ++id) {
    const std::string name(after.tree().value(id));
    if (name.empty() || names.contains(name)) continue;
    const std::vector<port::Symbol>& declared = originals.declarations_of(name);
    if (declared.empty() || declared.front().name() != name) continue;
    const std::vector<port::Symbol> theirs = port::counterparts_of(declared.front(), links);
    if (!theirs.empty()) names.emplace(name, theirs.front().name());
  }
  std::erase_if(names, [](const auto& pair) {
    return pair.first.empty() || pair.second.empty() || pair.first == pair.second;
  });
  return names;
}

}  // namespace cognate::engine
