#include "analysis/drift/siblings.h"

#include <algorithm>
#include <map>
#include <set>

#include "analysis/syntax/words.h"

namespace cognate::drift {
namespace {

using workspace::FilePtr;
using workspace::FunctionRef;

// The texts of the definitions that are not inside another, by the words of their names.
using Definitions = std::map<std::string, std::string>;

template <typename Visit>
void for_each_outermost(const FilePtr& file, const Visit& visit) {
  const syntax::Tree& tree = file->tree;
  for (syntax::NodeId id = 1; id < tree.nodes.size();) {
    if (tree[id].kind == syntax::Kind::Class) {
      ++id;
      continue;
    }
    const FunctionRef code = FunctionRef::unnamed(file, id);
    const std::string_view name =
        tree[id].kind == syntax::Kind::Function ? tree.value(id) : code.name();
    if (!name.empty()) visit(syntax::plain_name(name), code);
    id = tree.end_of(id);
  }
}

Definitions definitions_in(const FilePtr& file) {
  Definitions found;
  for_each_outermost(file, [&](const std::string& name, const FunctionRef& code) {
    found[name] += file->tree.source.text(code.node().span);
  });
  return found;
}

std::string outermost_name(const FunctionRef& inner) {
  std::string found;
  for_each_outermost(inner.file, [&](const std::string& name, const FunctionRef& code) {
    if (code.node_id() <= inner.node_id()) found = name;
  });
  return found;
}

// A file of another language than some drift, in both versions.
struct Port {
  FilePtr file;
  Definitions before;
  Definitions after;

  bool has_changed(const std::string& name) const {
    return before.contains(name) && after.contains(name) && before.at(name) != after.at(name);
  }
};

std::vector<Port> other_ports(const std::vector<Drift>& found, std::span<const Versions> changed) {
  std::vector<Port> ports;
  for (const auto& [before, after] : changed) {
    const auto is_in_other_language = [&](const Drift& drift) {
      return !syntax::same_family(drift.after.tree().language, after->tree.language);
    };
    if (before && after && std::ranges::any_of(found, is_in_other_language))
      ports.push_back({after, definitions_in(before), definitions_in(after)});
  }
  return ports;
}

}  // namespace

std::vector<std::size_t> count_changed_ports(const std::vector<Drift>& found,
                                             std::span<const Versions> changed) {
  const std::vector<Port> ports = other_ports(found, changed);
  std::vector<std::size_t> counts;
  for (const Drift& drift : found) {
    std::vector<syntax::Language> families{drift.after.tree().language};
    const std::string name = ports.empty() ? "" : outermost_name(drift.after);
    for (const Port& port : ports) {
      const auto is_counted = [&](syntax::Language each) {
        return syntax::same_family(each, port.file->tree.language);
      };
      if (port.has_changed(name) && std::ranges::none_of(families, is_counted))
        families.push_back(port.file->tree.language);
    }
    counts.push_back(families.size());
  }
  return counts;
}

void set_aside_siblings(std::vector<Drift>& found, std::span<const Versions> changed,
                        std::vector<Note>* notes) {
  const std::vector<Port> ports = other_ports(found, changed);
  if (ports.empty()) return;
  // A copy that is stale in both ports was forgotten in both.
  std::set<std::pair<std::filesystem::path, std::string>> stale_copies;
  const auto is_copy = [](const Drift& drift, const Stale& stale) {
    return stale.function.file->path == drift.after.file->path;
  };
  for (const Drift& drift : found) {
    for (const Stale& stale : drift.stale) {
      if (is_copy(drift, stale))
        stale_copies.emplace(stale.function.file->path, outermost_name(stale.function));
    }
  }
  for (Drift& drift : found) {
    const std::string name = outermost_name(drift.after);
    const auto is_no_sibling = [&](const Stale& stale) {
      const std::string other = is_copy(drift, stale) ? outermost_name(stale.function) : name;
      return other == name || std::ranges::none_of(ports, [&](const Port& port) {
               return !syntax::same_family(port.file->tree.language, drift.after.tree().language) &&
                      port.has_changed(name) && port.after.contains(other) &&
                      !stale_copies.contains({port.file->path, other});
             });
    };
    const auto siblings = std::ranges::stable_partition(drift.stale, is_no_sibling);
    if (siblings.empty()) continue;
    Drift passed = drift;
    passed.stale.assign(siblings.begin(), siblings.end());
    drift.stale.erase(siblings.begin(), siblings.end());
    if (notes != nullptr) notes->push_back(Note::of(Note::Kind::Sibling, std::move(passed)));
  }
  std::erase_if(found, [](const Drift& drift) { return drift.stale.empty(); });
}

}  // namespace cognate::drift
