#include "analysis/twins/constants.h"

#include <algorithm>
#include <cmath>
#include <set>

#include "analysis/syntax/characters.h"
#include "analysis/syntax/literals.h"
#include "analysis/syntax/neutral_nodes.h"
#include "analysis/syntax/parser.h"
#include "analysis/syntax/traits.h"
#include "analysis/syntax/words.h"
#include "support/multiset.h"
#include "support/text.h"

namespace cognate::clones {
namespace {

using syntax::Kind;
using syntax::kNone;
using syntax::NodeId;
using syntax::Span;
using syntax::Tree;
using workspace::FilePtr;
using workspace::FunctionRef;

bool is_literal(const Tree& tree, NodeId id) {
  const Kind kind = tree[id].kind;
  return kind == Kind::Number || kind == Kind::String || kind == Kind::Boolean ||
         syntax::is_pattern(tree, id);
}

bool is_capitals(std::string_view name) {
  return name.size() > 1 && std::ranges::none_of(name, syntax::is_lower) &&
         std::ranges::any_of(name, syntax::is_upper);
}

bool is_enum(const Tree& tree, NodeId id) {
  NodeId member = id + 1;
  while (member < tree.end_of(id) && tree[member].kind == Kind::Type) ++member;
  if (member == tree.end_of(id) || tree.value(id).empty() ||
      tree[member].span.begin < tree[id].span.begin)
    return false;
  const auto words = syntax::words_in(
      tree.source.text({tree[id].span.begin, tree[member].span.begin}).substr(0, 200));
  const auto found = std::ranges::find(words, "enum", lower_case);
  return found != words.end() && found - words.begin() < 8;
}

void add_constants(const FilePtr& file, std::vector<FunctionRef>& constants) {
  const Tree& tree = file->tree;
  for (NodeId id = 1; id < tree.nodes.size();) {
    const FunctionRef unit = FunctionRef::unnamed(file, id);
    const Kind kind = tree[id].kind;
    if (kind == Kind::Class ? is_enum(tree, id) : kind == Kind::Assign && is_constant(unit))
      constants.push_back(unit);
    id = kind == Kind::Class || kind == Kind::Block ? id + 1 : tree.end_of(id);
  }
  // A constructor may set what another port's field starts with, and a function may hold its table.
  for (const syntax::Function& function : tree.functions) {
    const NodeId body = tree.child(function.node, syntax::Role::Body);
    if (body == kNone) continue;
    for (const NodeId id : tree.children(body)) {
      const FunctionRef unit = FunctionRef::unnamed(file, id);
      if (tree[id].kind == Kind::Assign &&
          (tree[id + 1].kind == Kind::Local ? is_capitals(unit.name()) : function.constructor) &&
          is_constant(unit))
        constants.push_back(unit);
    }
  }
}

struct Macro {
  Span directive;
  Span name;
  std::uint32_t end = 0;  // of its value
};

// Those without parameters whose value is on their own line.
std::vector<Macro> macros_in(const Tree& tree) {
  constexpr std::string_view kDefine = "#define";
  std::vector<Macro> macros;
  const std::string_view text = tree.source.text();
  if (!syntax::traits_of(tree.language).hooks.macros) return macros;
  const auto offset_of = [&](std::string_view part) {
    return static_cast<std::uint32_t>(part.data() - text.data());
  };
  for (std::size_t at = text.find(kDefine); at != std::string_view::npos;
       at = text.find(kDefine, at + 1)) {
    std::string_view line = text.substr(at, text.find_first_of("\r\n", at) - at);
    line = trim(line.substr(0, std::min(line.find(" //"), line.find("/*"))));
    const std::vector<std::string_view> parts = split(line, " \t");
    const bool starts_line = trim(text.substr(0, at), " \t").empty() ||
                             contains("\r\n", text.substr(text.find_last_not_of(" \t", at - 1), 1));
    if (!starts_line || parts.size() < 3 || line.ends_with('\\') ||
        !std::ranges::all_of(parts[1], syntax::is_word_character))
      continue;
    const auto span_of = [&](std::string_view part) {
      return Span{offset_of(part), offset_of(part) + static_cast<std::uint32_t>(part.size())};
    };
    macros.push_back({span_of(parts[0]), span_of(parts[1]), span_of(line).end});
  }
  return macros;
}

// Parses each `#define NAME value` as `int     NAME=value;`, which keeps every offset.
FilePtr file_of_macros(const FilePtr& file, const std::vector<Macro>& macros) {
  const std::string& original = file->tree.source.text();
  std::string text(std::min<std::size_t>(macros.back().end + 1, syntax::kMaxSourceBytes), ' ');
  for (const auto& [directive, name, end] : macros) {
    text.replace(directive.begin, 3, "int");
    text.replace(name.begin, end - name.begin, original, name.begin, end - name.begin);
    text[name.end] = '=';
    text[end] = ';';
  }
  Tree tree = syntax::parse(std::move(text), {file->tree.language});
  tree.source = file->tree.source;
  for (const NodeId id : tree.children(0)) {
    const auto macro = std::ranges::lower_bound(macros, tree[id].span.begin, {}, &Macro::end);
    if (macro != macros.end()) tree.nodes[id].span = {macro->directive.begin, macro->end};
  }
  return std::make_shared<const workspace::File>(file->path, std::move(tree));
}

// Division is left out, as languages round it differently.
std::optional<long double> arithmetic(const Tree& tree, NodeId id) {
  const std::string value(tree.value(id));
  if (tree[id].kind == Kind::Number) return std::strtold(value.c_str(), nullptr);
  if (tree[id].kind != Kind::Binary || tree[id].size < 3 || tree[id].size > 30 ||
      !is_one_of(value, "+ - * << **"))
    return std::nullopt;
  const auto left = arithmetic(tree, id + 1);
  const auto right = arithmetic(tree, tree.end_of(id + 1));
  if (!left || !right) return std::nullopt;
  if (value == "+" || value == "-") return *left + (value == "+" ? *right : -*right);
  return value == "**" ? std::pow(*left, *right)
                       : *left * (value == "*" ? *right : std::exp2(*right));
}

std::vector<NodeId> numbers_of_member(const Tree& tree, NodeId member) {
  std::vector<NodeId> numbers;
  for (NodeId id = member; id < tree.end_of(member) && !syntax::is_callable(tree[id].kind); ++id) {
    if (tree[id].kind == Kind::Number) numbers.push_back(id);
  }
  return numbers;
}

// Each member's name and numbers. One that only counts the members is left out, as ports may.
std::vector<std::uint64_t> items_of_enum(const Tree& tree, NodeId root) {
  std::vector<std::pair<std::string_view, std::vector<NodeId>>> members;
  for (const NodeId member : tree.children(root)) {
    const NodeId name = tree[member].kind == Kind::Name ? member : member + 1;
    const bool is_field = tree[member].size > 2 && tree[member + 2].kind == Kind::Type;
    if (name < tree.end_of(member) && tree[name].kind == Kind::Name && !is_field)
      members.emplace_back(tree.value(name), numbers_of_member(tree, member));
  }
  // C puts one prefix on them all.
  std::string_view prefix = members.size() > 1 ? members.front().first : "";
  for (const auto& [name, numbers] : members)
    prefix = prefix.substr(0, std::ranges::mismatch(prefix, name).in1 - prefix.begin());
  std::vector<std::uint64_t> items;
  std::size_t count = 0;
  for (const auto& [name, numbers] : members) {
    const auto number = numbers.size() == 1 ? arithmetic(tree, numbers[0]) : std::nullopt;
    if (items.empty() && number == 1) count = 1;
    items.push_back(name_key(name.substr(prefix.rfind('_') + 1)));
    if (number == count++) continue;
    for (const NodeId id : numbers) items.push_back(tree.value_hash(id));
  }
  return items;
}

std::vector<std::uint64_t> words_of(std::string_view name) {
  std::vector<std::uint64_t> hashes;
  const std::vector<std::string_view> words = syntax::words_in(name);
  for (const std::string_view& word : words) {
    const bool is_prefix =
        hashes.empty() && &word != &words.back() && is_one_of(lower_case(word), "k s test should");
    if (!is_prefix) hashes.push_back(syntax::word_hash(word));
  }
  return hashes;
}

}  // namespace

bool is_constant(const FunctionRef& assignment) {
  const Tree& tree = assignment.tree();
  const NodeId value = tree.child(assignment.node_id(), syntax::Role::Value);
  if (value == kNone || assignment.name().empty()) return false;
  bool has_value = false;
  for (NodeId id = value; id < tree.end_of(value); ++id) {
    if (tree[id].kind == Kind::Local || tree[id].kind == Kind::Error ||
        syntax::is_callable(tree[id].kind))
      return false;
    has_value = has_value || is_literal(tree, id) ||
                (syntax::has_name(tree[id].kind) && is_capitals(tree.value(id)));
  }
  return has_value;
}

std::vector<FunctionRef> constants_in(const FilePtr& file) {
  std::vector<FunctionRef> constants;
  add_constants(file, constants);
  if (const std::vector<Macro> macros = macros_in(file->tree); !macros.empty())
    add_constants(file_of_macros(file, macros), constants);
  return constants;
}

std::vector<std::uint64_t> constant_keys_in(const FilePtr& file) {
  std::vector<FunctionRef> constants;
  add_constants(file, constants);
  std::vector<std::uint64_t> keys;
  keys.reserve(constants.size());
  for (const FunctionRef& constant : constants) keys.push_back(name_key(constant.name()));
  for (const Macro& macro : macros_in(file->tree))
    keys.push_back(name_key(file->tree.source.text(macro.name)));
  return keys;
}

std::optional<FunctionRef> same_constant_in(const FunctionRef& constant, const FilePtr& version) {
  if (!version) return std::nullopt;
  if (version->tree.source.text() == constant.tree().source.text()) return constant;
  std::vector<FunctionRef> all = constants_in(version);
  std::erase_if(all, [&](const FunctionRef& other) {
    return other.name() != constant.name() || other.owner() != constant.owner();
  });
  return all.empty() ? std::nullopt : std::optional(all.front());
}

bool is_named_constant(const FunctionRef& constant) {
  const std::string_view name = constant.name();
  return constant.node().kind == Kind::Class || is_capitals(name) ||
         (name.size() > 1 && name[0] == 'k' && syntax::is_upper(name[1]));
}

std::uint64_t name_key(std::string_view name) {
  std::uint64_t key = 0;
  for (const std::uint64_t word : words_of(name)) key = hash_combine(key, word);
  return key;
}

bool have_one_value(const FunctionRef& one, const FunctionRef& other) {
  const auto result_of = [](const FunctionRef& constant) {
    const NodeId value = constant.tree().child(constant.node_id(), syntax::Role::Value);
    return value == kNone ? std::nullopt : arithmetic(constant.tree(), value);
  };
  return result_of(one) && result_of(one) == result_of(other);
}

// One language writes a pattern's `\n` where another writes the line end itself.
std::uint64_t literal_item(const Tree& tree, NodeId id) {
  if (tree[id].kind != Kind::String && !syntax::is_pattern(tree, id)) return tree.value_hash(id);
  return ~hash_text(syntax::unescaped(syntax::string_value(tree, id)));
}

Value::Value(const FunctionRef& constant) {
  constexpr std::size_t kDistinctiveLength = 8;
  const Tree& tree = constant.tree();
  const NodeId root = constant.node_id();
  std::size_t length = 0;
  if (tree[root].kind == Kind::Class) {
    items = items_of_enum(tree, root);
    is_distinctive = items.size() > 2;
    return;
  }
  const NodeId value =
      tree.child(root, constant.is_named() ? syntax::Role::Body : syntax::Role::Value);
  if (value == kNone) return;
  for (const auto [id, parent, role] : syntax::neutral_nodes_of(tree, value, SIZE_MAX)) {
    const Kind kind = tree[id].kind;
    if (is_literal(tree, id)) {
      items.push_back(literal_item(tree, id));
      length += kind == Kind::Boolean ? 0 : trim(tree.value(id), "0").size() + 1;
      if (const std::string_view text = tree.value(id);
          kind == Kind::Name && contains(text.substr(text.rfind('/')), "i"))
        items.push_back(name_key("IGNORECASE"));
    } else if (kind == Kind::Binary || (kind == Kind::Unary && tree.value(id).size() == 1)) {
      items.push_back(tree.value_hash(id));
    } else if ((kind == Kind::Name || kind == Kind::Member) && role != syntax::Role::Receiver &&
               role != syntax::Role::Target &&
               (tree[id - 1].kind != Kind::Pair || is_capitals(tree.value(id)))) {
      items.push_back(name_key(tree.value(id)));
    }
  }
  is_distinctive = length >= kDistinctiveLength;
}

std::size_t Value::variety() const { return std::set(items.begin(), items.end()).size(); }

double Value::likeness(const Value& other) const {
  Multiset one = items;
  Multiset two = other.items;
  std::ranges::sort(one);
  std::ranges::sort(two);
  return one.empty() ? 0 : dice(one, two);
}

double constant_score(const FunctionRef& one, const Value& value, const FunctionRef& other,
                      bool in_ported_files) {
  Multiset own = words_of(one.name());
  Multiset others = words_of(other.name());
  const bool same_name = own == others;
  std::ranges::sort(own);
  std::ranges::sort(others);
  const std::size_t shared = shared_count(own, others);
  if (own.empty() || others.empty() || (shared == 0 && !value.is_distinctive)) return 0;
  const Value theirs(other);
  const double alike = have_one_value(one, other) ? 1 : value.likeness(theirs);
  const std::uint64_t owner = name_key(one.owner());
  const std::uint64_t other_owner = name_key(other.owner());
  const bool is_rival_class = owner != 0 && other_owner != 0 && owner != other_owner;
  if (same_name && alike >= 0.5) {
    const bool same_class = owner != 0 && owner == other_owner;
    if (is_rival_class)
      return value.is_distinctive ? 0.8 : in_ported_files && own.size() > 1 ? 0.5 : 0;
    return in_ported_files || same_class || value.is_distinctive ? 0.95 : own.size() > 1 ? 0.7 : 0;
  }
  if (!in_ported_files) return 0;
  if (value.is_distinctive && alike >= 0.9) return 0.7 + (0.2 * dice(own, others));
  // One port's table may be a part of another's.
  const auto [fewer, more] = std::minmax({value.items.size(), theirs.items.size()});
  const double contained = alike * static_cast<double>(fewer + more) / 2 /
                           static_cast<double>(std::max<std::size_t>(fewer, 1));
  if (fewer >= 6 && contained == 1 && value.variety() >= 6 && theirs.variety() >= 6) return 0.6;
  if (is_rival_class) return 0;
  if (same_name && (more < 6 || contained >= 0.3)) return 0.7;
  // C puts a prefix where other languages have a class.
  return alike == 1 && shared == std::min(own.size(), others.size())
             ? 0.5 + (0.2 * dice(own, others))
             : 0;
}

}  // namespace cognate::clones
