#include "analysis/port/reading/dictionary.h"

#include <algorithm>

namespace cognate::port {
namespace {

// Of other functions, for one question.
constexpr std::size_t kMostPairs = 8;

void add_examples(const Links& links, Kind kind, std::string_view value,
                  std::vector<Example>& found) {
  const Definition& code = links.original;
  for (NodeId id = code.root() + 1; id < code.end(); ++id) {
    if (code.kind(id) == kind && code.value(id) == value && links[id] != kNone)
      found.push_back({&links, id, links[id]});
  }
}

}  // namespace

std::optional<workspace::FunctionRef> namesake_in(const workspace::FilePtr& file,
                                                  std::string_view owner, std::string_view name) {
  std::vector<workspace::FunctionRef> found = workspace::functions_in({file});
  std::erase_if(found, [&](const auto& function) { return !are_namesakes(function.name(), name); });
  if (found.size() > 1)
    std::erase_if(found,
                  [&](const auto& function) { return !are_namesakes(function.owner(), owner); });
  return found.size() == 1 ? std::optional(found.front()) : std::nullopt;
}

Dictionary::Dictionary(const Links& nearest) : nearest_(nearest) {}

const Links* Dictionary::links_of(std::uint32_t function) {
  const auto [entry, is_new] = pairs_.try_emplace(function);
  if (is_new) {
    const workspace::FunctionRef own{nearest_.original.ref().file, function};
    const auto twin = namesake_in(nearest_.twin.ref().file, own.owner(), own.name());
    if (twin && own != nearest_.original.ref() && !own.function().has_error &&
        !twin->function().has_error)
      entry->second = std::make_unique<Links>(own, *twin);
  }
  return entry->second.get();
}

const std::vector<Example>& Dictionary::examples_of(Kind kind, std::string_view value) {
  const auto [entry, is_new] = examples_.try_emplace({kind, value});
  std::vector<Example>& found = entry->second;
  if (!is_new) return found;
  add_examples(nearest_, kind, value, found);
  const syntax::Tree& tree = nearest_.original.tree();
  std::vector<std::uint32_t> users;
  for (const workspace::FunctionRef& function :
       workspace::functions_in({nearest_.original.ref().file})) {
    if (std::ranges::any_of(function.nodes(), [&](const syntax::Node& node) {
          return node.kind == kind && tree.text_of_symbol(node.symbol) == value;
        }))
      users.push_back(function.index);
  }
  std::ranges::stable_sort(users, {}, [&](std::uint32_t function) {
    return std::abs(std::int64_t{tree.functions[function].node} - nearest_.original.root());
  });
  for (const std::uint32_t function : std::span(users).first(std::min(kMostPairs, users.size()))) {
    if (const Links* links = links_of(function)) add_examples(*links, kind, value, found);
  }
  return found;
}

}  // namespace cognate::port
