#include "analysis/repair/reading/names_in_scope.h"

#include <algorithm>

#include "support/text.h"

namespace cognate::repair {
namespace {

using syntax::Kind;
using syntax::kNone;
using syntax::NodeId;
using syntax::Role;

bool opens_scope(Kind kind, const syntax::Synonyms& synonyms) {
  if (syntax::is_callable(kind) || kind == Kind::List) return true;
  const bool nested = kind == Kind::Block || kind == Kind::Loop || kind == Kind::ForEach ||
                      kind == Kind::Catch || kind == Kind::Try;
  return nested && !synonyms.assignment_declares;
}

bool names_a_type(std::string_view name) {
  return name.size() > 1 && syntax::is_upper(name[0]) &&
         std::ranges::any_of(name, syntax::is_lower);
}

// Of `T[]`, `List<T>` and their like.
std::string element_type(std::string_view type) {
  if (type.ends_with("[]")) return broad_type(type.substr(0, type.size() - 2));
  const std::size_t open = type.find('<');
  if (open == std::string_view::npos || !type.ends_with('>') || contains(type, ",")) return {};
  return broad_type(type.substr(open + 1, type.size() - open - 2));
}

}  // namespace

std::string broad_type(std::string_view written) {
  std::string type;
  for (const std::string_view word : split(written, " &")) type += word;
  for (const std::string_view prefix : {"const", "std::", "unsigned", "longlong"}) {
    if (type.starts_with(prefix)) type = type == prefix ? "int" : type.substr(prefix.size());
  }
  constexpr std::string_view kNumbers =
      "int long short char byte float double Integer Long Double Character size_t int32_t int64_t "
      "uint8_t uint32_t uint64_t longint int32 int64 uint float64 i32 i64 u8 u32 u64 usize f64 "
      "number";
  if (is_one_of(type, kNumbers)) return std::string(kNumberType);
  if (is_one_of(type, "bool boolean Boolean")) return std::string(kBooleanType);
  if (is_one_of(type, "str string String")) return std::string(kStringType);
  return type;
}

Scope::Scope(const Listing& listing, std::size_t index) : tree_(listing.tree) {
  const syntax::Tree& tree = *tree_;
  const syntax::Synonyms& synonyms = syntax::synonyms_for({tree.language});
  library_ = &synonyms.library;
  const ListedLine& line = listing.lines[index];
  const NodeId function = tree.functions[line.function].node;

  std::vector<NodeId> ancestors;
  for (NodeId id = function; id < tree.end_of(function); ++id) {
    while (!ancestors.empty() && tree.end_of(ancestors.back()) <= id) ancestors.pop_back();
    const syntax::Node& node = tree[id];
    if (node.kind == Kind::Name && tree.source.text(node.span) == tree.value(id) &&
        !names_a_type(tree.value(id)))
      variables.emplace(tree.value(id), "");
    const bool in_pattern = !ancestors.empty() && tree[ancestors.back()].role == Role::Declared;
    if (node.kind == Kind::Local && (node.role == Role::Declared || in_pattern)) {
      const auto holder = std::find_if(ancestors.rbegin(), ancestors.rend(), [&](NodeId above) {
        return tree[above].role != Role::Declared && opens_scope(tree[above].kind, synonyms);
      });
      const syntax::Span reach = tree[holder == ancestors.rend() ? function : *holder].span;
      if (node.span.begin < line.spans.back().end && reach.end > line.spans[0].begin) {
        declare(ancestors.empty() ? id : ancestors.back(), id);
      } else {
        hidden_.emplace(tree.value(id));
      }
    }
    ancestors.push_back(id);
  }
  std::erase_if(hidden_, [&](const std::string& name) { return variables.contains(name); });
  std::erase_if(variables, [](const auto& variable) {
    return variable.first.empty() || kind_of(variable.first) != LexemeKind::Word;
  });
}

void Scope::declare(NodeId declaration, NodeId name) {
  const syntax::Tree& tree = *tree_;
  std::string type;
  const NodeId value = tree.child(declaration, Role::Value);
  if (value != kNone && tree[declaration].kind == Kind::ForEach) {
    type =
        tree[value].kind == Kind::Range ? std::string(kNumberType) : element_type(type_of(value));
  } else if (value != kNone) {
    type = type_of(value);
  }
  for (const NodeId child : tree.children(declaration)) {
    if (tree[child].kind == Kind::Type) type = broad_type(tree.value(child));
  }
  // The tree drops the stars and brackets around a declared name.
  const std::string& text = tree.source.text();
  const syntax::Span span = tree[name].span;
  const std::size_t before = text.find_last_not_of(' ', std::max(span.begin, 1U) - 1);
  if (text[span.end] == '[' || (before != std::string::npos && text[before] == '*')) type += "[]";
  variables[std::string(tree.value(name))] = type;
}

bool Scope::is_keyword(std::string_view word) const {
  return std::ranges::find(library_->keywords, word) != library_->keywords.end();
}

std::string Scope::type_of(NodeId id) const {
  const syntax::Tree& tree = *tree_;
  // Arithmetic has the type of its first operand, and each index takes an element.
  std::size_t indices = 0;
  while (tree[id].size > 1 &&
         (tree[id].kind == Kind::Index ||
          (tree[id].kind == Kind::Binary && is_one_of(tree.value(id), "+ - * / % << >> & | ^")))) {
    indices += tree[id++].kind == Kind::Index ? 1 : 0;
  }
  std::string type;
  switch (tree[id].kind) {
    case Kind::Number:
      type = kNumberType;
      break;
    case Kind::Boolean:
      type = kBooleanType;
      break;
    case Kind::String:
      if (traits_of(tree.language).duck_typing || tree.source.text(tree[id].span).starts_with('"'))
        type = kStringType;
      break;
    case Kind::List:
      if (traits_of(tree.language).duck_typing) type = kCollectionType;
      break;
    case Kind::Local:
      if (const auto found = variables.find(tree.value(id)); found != variables.end())
        type = found->second;
      break;
    case Kind::Binary:
    case Kind::Unary:
      if (is_one_of(tree.value(id), "! && || == != < <= > >= in")) type = kBooleanType;
      break;
    case Kind::Call:
      if (tree.value(id) == "length") type = kNumberType;
      if (is_one_of(tree.value(id), "empty contains")) type = kBooleanType;
      break;
    default:
      break;
  }
  for (; indices > 0; --indices) type = element_type(type);
  return type;
}

}  // namespace cognate::repair
