#include "analysis/port/reading/dictionary.h"

#include <algorithm>
#include <set>

#include "analysis/port/reading/calls.h"

namespace cognate::port {
namespace {

using workspace::FunctionRef;

// Of other functions, for one question.
constexpr std::size_t kMostPairs = 8;
constexpr std::size_t kMostTries = 40;
constexpr std::size_t kMostNodes = 3000;

void add_examples(const Links& links, Kind kind, std::string_view value,
                  std::vector<Example>& found) {
  for (const NodeId id : links.original.all(kind, links.original.root())) {
    if (id != links.original.root() && links.original.value(id) == value && links[id] != kNone)
      found.push_back({&links, id, links[id]});
  }
}

// Whether one port puts this before names that the other has without it, as in `T_CALL`. Otherwise
// it is a part of the name, as in `MAX_SIZE`.
bool is_mere_prefix(const Symbol& longer, const Symbol& shorter) {
  const std::string_view rest = without_prefix(longer.name());
  if (!longer.is_static || !shorter.is_static || rest.empty() ||
      bare_name(rest) != bare_name(shorter.name()))
    return false;
  const std::string_view prefix = longer.name().substr(0, rest.data() - longer.name().data());
  if (are_namesakes(prefix, shorter.home())) return true;
  std::set<std::string> theirs;
  for (std::uint32_t symbol = 1; symbol < shorter.tree().symbols.size(); ++symbol) {
    const std::string_view name = shorter.tree().text_of_symbol(symbol);
    if (is_capitals(name) == is_capitals(shorter.name())) theirs.insert(bare_name(name));
  }
  int others = 0;
  for (std::uint32_t symbol = 1; symbol < longer.tree().symbols.size(); ++symbol) {
    const std::string_view name = longer.tree().text_of_symbol(symbol);
    others += name.starts_with(prefix) && theirs.contains(bare_name(name.substr(prefix.size()))) &&
                      !theirs.contains(bare_name(name))
                  ? 1
                  : 0;
  }
  return others > 2;
}

// `isEmpty()` may be another port's `empty`, but `isUser(id)` is not its `user(id)`.
bool asks_alike(const Symbol& one, const Symbol& other) {
  return bare_name(one.name()).starts_with("is") == bare_name(other.name()).starts_with("is") ||
         !one.is_function() || parameters_of(one.tree(), one.node).empty();
}

}  // namespace

std::optional<FunctionRef> namesake_in(const workspace::FilePtr& file, std::string_view owner,
                                       std::string_view name) {
  std::vector<FunctionRef> found = workspace::functions_in({file});
  std::erase_if(found, [&](const auto& function) { return !are_namesakes(function.name(), name); });
  if (found.size() > 1)
    std::erase_if(found,
                  [&](const auto& function) { return !are_namesakes(function.owner(), owner); });
  return found.size() == 1 ? std::optional(found.front()) : std::nullopt;
}

std::vector<Symbol> counterparts_of(const Symbol& symbol, const Links& nearest) {
  const Codebase& twins = *nearest.twin.setting().codebase;
  const FunctionRef& original = nearest.original.ref();
  const std::string_view name = symbol.name();
  std::vector<Symbol> candidates = twins.declarations_of(name);
  std::ranges::copy(twins.declarations_of(without_prefix(name)), std::back_inserter(candidates));
  const bool is_near = symbol.file->path.stem() == original.file->path.stem();
  // Its place counts for more than its spelling.
  constexpr int kPlace = 5;
  const auto rank = [&](const Symbol& each) {
    // Python's `__contains__` is called through an operator.
    if (each.is_class() != symbol.is_class() || each.name().ends_with("__") ||
        (each.is_function() && each.definition().function().constructor))
      return 0;
    const bool is_in_twins_file = each.file->path.stem() == twins.home()->path.stem();
    const bool has_own_class = !symbol.owner.empty() && !each.owner.empty() &&
                               (are_namesakes(each.owner, symbol.owner) ||
                                (is_near && is_in_twins_file && symbol.owner == original.owner() &&
                                 each.owner == nearest.twin.ref().owner()));
    const bool has_no_class = symbol.owner.empty() || each.owner.empty();
    const int place =
        has_own_class ? 4
        : has_no_class &&
                ((is_near && is_in_twins_file) || are_namesakes(each.home(), symbol.home()))
            ? 3
        : are_namesakes(each.file->path.stem().string(), symbol.file->path.stem().string()) ||
                (is_near && is_in_twins_file)
            ? 2
            : 1;
    if (!are_namesakes(each.name(), name))
      return is_mere_prefix(each, symbol) || is_mere_prefix(symbol, each) ? place : 0;
    // A constant is no field.
    if (!asks_alike(symbol, each) || (symbol.is_value() && each.is_value() && is_capitals(name) &&
                                      !each.is_static && !is_capitals(each.name())))
      return 0;
    return (place * kPlace) + (bare_name(each.name()) == bare_name(name) ? 2 : 0) +
           (each.name().starts_with('_') == name.starts_with('_') ? 1 : 0);
  };
  const auto best = std::ranges::max_element(candidates, {}, rank);
  if (best == candidates.end() || rank(*best) == 0) return {};
  const std::string home = best->home();
  // Far from its place, a name counts only if nothing else has it.
  const bool is_stray = rank(*best) / kPlace == 1;
  if (is_stray && std::ranges::any_of(candidates, [&](const Symbol& each) {
        return rank(each) == rank(*best) && each.home() != home;
      }))
    return {};
  std::erase_if(candidates,
                [&](const Symbol& each) { return rank(each) == 0 || each.home() != home; });
  std::ranges::stable_sort(candidates, std::greater(), rank);
  return candidates;
}

Dictionary::Dictionary(const Links& nearest) : nearest_(nearest) {}

const Links* Dictionary::links_of(const FunctionRef& function) {
  const auto [entry, is_new] = pairs_.try_emplace({function.file.get(), function.index});
  if (!is_new || function.function().has_error || function.node().size > kMostNodes ||
      (function.name() == nearest_.original.ref().name() &&
       function.owner() == nearest_.original.ref().owner() &&
       function.file->path == nearest_.original.ref().file->path &&
       function.place().signature == nearest_.original.ref().place().signature))
    return entry->second.get();
  const std::size_t arity = parameters_of(function.tree(), function.node_id()).size();
  std::vector<Symbol> twins = counterparts_of(symbol_of(function), nearest_);
  std::erase_if(twins, [&](const Symbol& each) {
    return !each.is_function() || each.tree().language != nearest_.twin.tree().language ||
           each.definition().function().has_error ||
           (twins.size() > 1 && parameters_of(each.tree(), each.node).size() != arity);
  });
  if (!twins.empty())
    entry->second = std::make_unique<Links>(function, twins[0].definition(),
                                            nearest_.original.setting().codebase,
                                            nearest_.twin.setting().codebase);
  return entry->second.get();
}

const std::vector<Example>& Dictionary::examples_of(Kind kind, std::string_view value) {
  const auto [entry, is_new] = examples_.try_emplace({kind, std::string(value)});
  std::vector<Example>& found = entry->second;
  if (!is_new) return found;
  add_examples(nearest_, kind, value, found);
  // The earlier version of the changed file is the one that its twin was written from.
  workspace::Files files = nearest_.original.setting().codebase->files();
  files.front() = nearest_.original.ref().file;
  std::size_t pairs = 0;
  std::size_t tries = 0;
  for (const workspace::FilePtr& file : files) {
    const syntax::Tree& tree = file->tree;
    std::uint32_t symbol = 0;
    while (symbol < tree.symbols.size() && tree.text_of_symbol(symbol) != value) ++symbol;
    if (symbol == tree.symbols.size()) continue;
    std::vector<FunctionRef> users = workspace::functions_in({file});
    std::erase_if(users, [&](const FunctionRef& function) {
      return std::ranges::none_of(function.nodes(), [&](const syntax::Node& node) {
        return node.kind == kind && node.symbol == symbol;
      });
    });
    if (file == files.front())
      std::ranges::stable_sort(users, {}, [&](const FunctionRef& function) {
        return std::abs(std::int64_t{function.node_id()} - nearest_.original.root());
      });
    for (const FunctionRef& function : users) {
      if (pairs == kMostPairs || ++tries > kMostTries) return found;
      const Links* links = links_of(function);
      if (links == nullptr) continue;
      ++pairs;
      add_examples(*links, kind, value, found);
    }
  }
  return found;
}

}  // namespace cognate::port
