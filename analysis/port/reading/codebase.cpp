#include "analysis/port/reading/codebase.h"

#include <algorithm>
#include <optional>

#include "analysis/port/reading/namesakes.h"
#include "analysis/port/reading/phrasebook.h"
#include "analysis/syntax/characters.h"
#include "analysis/syntax/neutral_nodes.h"
#include "analysis/syntax/traits.h"
#include "support/text.h"

namespace cognate::port {
namespace {

using syntax::Kind;
using syntax::NodeId;
using syntax::Role;
using syntax::Tree;
using workspace::FilePtr;
using workspace::FunctionRef;

// These bound the time of a question in a large project.
constexpr std::size_t kMostFiles = 600;
constexpr std::size_t kMostUses = 200;

// A test that most symbols fail at their last letter.
bool may_end_with(std::string_view name, std::string_view core) {
  for (auto letter = name.rbegin(); letter != name.rend() && !core.empty(); ++letter) {
    if (!syntax::is_letter(*letter) && !syntax::is_digit(*letter)) continue;
    if (syntax::to_lower(*letter) != core.back()) return false;
    core.remove_suffix(1);
  }
  return core.empty();
}

std::optional<FunctionRef> function_at(const FilePtr& file, NodeId node) {
  const auto& functions = file->tree.functions;
  const auto found = std::ranges::lower_bound(functions, node, {}, &syntax::Function::node);
  if (found == functions.end() || found->node != node) return std::nullopt;
  return FunctionRef{file, static_cast<std::uint32_t>(found - functions.begin())};
}

// The words before a declaration's name, with the decorator above them.
std::string_view lead_of(const Tree& tree, std::uint32_t begin, std::uint32_t name) {
  const syntax::Source& source = tree.source;
  std::uint32_t line = source.line_of(begin);
  if (line > 1 && trim(source.text(source.line(line - 1))).starts_with('@')) --line;
  const std::string_view lead = source.text({source.line(line).begin, name});
  return lead.substr(lead.find_last_of(";{}") + 1);
}

bool has_any_word(std::string_view text, std::string_view words) {
  return std::ranges::any_of(split(words, " "),
                             [&](std::string_view word) { return has_word(text, word); });
}

std::optional<Symbol> value_at(const Mention& name) {
  const Tree& tree = name.tree();
  const std::vector<NodeId> above = ancestors_of(tree, name.node);
  const NodeId holder = above.back();
  const Role role = tree[name.node].role;
  // An object of constants is one language's enum.
  if (tree[holder].kind == Kind::Pair && holder + 1 == name.node && above.size() > 2) {
    const NodeId table = above[above.size() - 3];
    if (tree[table].kind != Kind::Assign || tree[table + 1].kind == Kind::Local) return {};
    return Symbol{name, tree.value(table + 1), true};
  }
  if (tree[holder].kind == Kind::Class) return Symbol{name, tree.value(holder), true};
  const bool assigns = role == Role::Target && tree.value(holder) == "=";
  if (role != Role::Declared && !assigns) return {};
  const bool is_dynamic = traits_of(tree.language).dynamic_types;
  if (name.kind() == Kind::Member)
    return is_dynamic && syntax::is_upper(
                             tree.value(name.node + 1).empty() ? ' ' : tree.value(name.node + 1)[0])
               ? std::optional(Symbol{name, tree.value(name.node + 1), true})
               : std::nullopt;
  for (auto outer = above.rbegin(); outer != above.rend(); ++outer) {
    if (const auto function = function_at(name.file, *outer)) {
      const bool is_field = is_dynamic && tree.source.text(tree[name.node].span) != name.name();
      return is_field || name.name().starts_with('@')
                 ? std::optional(Symbol{name, function->owner(), false})
                 : std::nullopt;
    }
    if (tree[*outer].kind != Kind::Class) continue;
    const std::string_view lead =
        lead_of(tree, tree[holder].span.begin, tree[name.node].span.begin);
    const std::string_view head = tree.source.text(tree[*outer].span);
    return Symbol{name, tree.value(*outer),
                  assigns || has_any_word(lead, "static const") ||
                      has_word(head.substr(0, head.find('{')), "enum")};
  }
  return Symbol{name, {}, true};
}

std::optional<Symbol> symbol_at(const Mention& mention) {
  switch (mention.kind()) {
    case Kind::Function:
      if (const auto function = function_at(mention.file, mention.node))
        return symbol_of(*function);
      return std::nullopt;
    case Kind::Class: {
      const NodeId outer = ancestors_of(mention.tree(), mention.node).back();
      return Symbol{mention, mention.tree().value(outer), true};
    }
    case Kind::Name:
    case Kind::Member:
      return value_at(mention);
    default:
      return std::nullopt;
  }
}

}  // namespace

std::vector<NodeId> ancestors_of(const Tree& tree, NodeId node) {
  std::vector<NodeId> found;
  for (NodeId id = 0; id < node;) {
    if (tree.end_of(id) > node) {
      found.push_back(id++);
    } else {
      id = tree.end_of(id);
    }
  }
  return found;
}

FunctionRef Mention::definition() const {
  const std::vector<NodeId> above = ancestors_of(tree(), node);
  if (const auto function = function_at(file, node)) return *function;
  for (auto outer = above.rbegin(); outer != above.rend(); ++outer) {
    if (const auto function = function_at(file, *outer)) return *function;
  }
  const auto statement = std::ranges::find_if(
      above, [&](NodeId id) { return id > 0 && tree()[id].kind != Kind::Class; });
  return FunctionRef::unnamed(file, statement == above.end() ? node : *statement);
}

bool Symbol::is_value() const {
  if (!is_function()) return !is_class();
  const syntax::Span name = definition().function().name;
  const std::string_view rest = trim(std::string_view(tree().source.text()).substr(name.end));
  const std::string_view lead = lead_of(tree(), tree()[node].span.begin, name.begin);
  const bool has_parameters = tree()[node].size > 1 && tree()[node + 1].kind == Kind::Parameter;
  return !has_parameters && (has_any_word(lead, "get property cached_property val var") ||
                             rest.find_first_of("(<=:") != 0 || rest.starts_with("=>"));
}

std::string Symbol::home() const {
  return owner.empty() ? file->path.stem().string() : std::string(owner);
}

Symbol symbol_of(const FunctionRef& function) {
  const Tree& tree = function.tree();
  const Phrasebook& phrases = phrasebook_of(tree.language);
  const syntax::Span name = function.function().name;
  const std::string_view lead =
      lead_of(tree, std::min(name.begin, function.node().span.begin), name.begin);
  const std::string_view rest = std::string_view(tree.source.text()).substr(name.end);
  const bool lacks_receiver =
      phrases.has("receiver") && !has_word(rest.substr(0, rest.find_first_of(",)")), "self");
  return {
      {function.file, function.node_id()},
      function.owner(),
      function.owner().empty() || lacks_receiver || has_any_word(lead, phrases["static_words"])};
}

std::size_t shared_depth(const workspace::File& one, const workspace::File& other) {
  const std::string& path = one.path.native();
  return std::count(path.begin(), std::ranges::mismatch(path, other.path.native()).in1, '/');
}

Codebase::Codebase(FilePtr home, const workspace::File& other, const workspace::Files& files)
    : files_{std::move(home)}, most_uses_(kMostUses) {
  const workspace::File& own = *files_.front();
  // Headers are often in a folder beside the sources.
  const std::size_t fork = shared_depth(own, other);
  const bool is_apart = shared_depth(own, own) > fork;
  const bool has_own_folder = is_apart && !traits_of(own.tree.language).hooks.headers;
  std::vector<std::pair<std::size_t, FilePtr>> near;
  for (const FilePtr& file : files) {
    if (!syntax::same_family(file->tree.language, own.tree.language)) continue;
    const std::size_t depth = shared_depth(own, *file);
    if (file->path == own.path ||
        (depth <= fork &&
         (has_own_folder || (is_apart && file->tree.language != own.tree.language &&
                             file->path.extension() != ".h"))))
      continue;
    const bool is_header = file->path.stem() == own.path.stem();
    near.emplace_back(is_header ? SIZE_MAX : (depth * 2) + (shared_depth(*file, *file) == depth),
                      file);
  }
  std::ranges::stable_sort(near, std::greater(), [](const auto& each) { return each.first; });
  for (auto& [depth, file] : std::span(near).first(std::min(near.size(), kMostFiles)))
    files_.push_back(std::move(file));
}

Codebase::Codebase(FilePtr home, const workspace::Files& files) : files_{std::move(home)} {
  const FilePtr own = files_.front();
  std::ranges::copy_if(files, std::back_inserter(files_), [&](const FilePtr& file) {
    return syntax::same_family(file->tree.language, own->tree.language) && file->path != own->path;
  });
}

const Codebase::Found& Codebase::find(std::string_view name) const {
  const auto [entry, is_new] = found_.try_emplace(core_name(name));
  const std::string& core = entry->first;
  Found& found = entry->second;
  if (!is_new || core.empty()) return found;
  std::vector<std::uint32_t> symbols;
  for (const FilePtr& file : files_) {
    const Tree& tree = file->tree;
    symbols.clear();
    for (std::uint32_t symbol = 1; symbol < tree.symbols.size(); ++symbol) {
      const std::string_view text = tree.text_of_symbol(symbol);
      if (may_end_with(text, core) &&
          (core_name(text) == core || bare_name(without_prefix(text)) == core))
        symbols.push_back(symbol);
    }
    for (NodeId id = 1; id < tree.nodes.size() && !symbols.empty(); ++id) {
      const syntax::Node& node = tree[id];
      if (std::ranges::count(symbols, node.symbol) == 0 || !syntax::has_name(node.kind) ||
          node.kind == Kind::Local)
        continue;
      const bool may_declare = node.kind == Kind::Function || node.kind == Kind::Class ||
                               node.role == Role::Declared || node.role == Role::Target ||
                               (node.kind == Kind::Name && node.role == Role::None);
      if (const auto symbol = may_declare ? symbol_at({file, id}) : std::nullopt)
        found.declarations.push_back(*symbol);
      else if (found.uses.size() < most_uses_)
        found.uses.push_back({file, id});
    }
  }
  return found;
}

const std::vector<Symbol>& Codebase::declarations_of(std::string_view name) const {
  return find(name).declarations;
}

const std::vector<Mention>& Codebase::uses_of(std::string_view name) const {
  return find(name).uses;
}

}  // namespace cognate::port
