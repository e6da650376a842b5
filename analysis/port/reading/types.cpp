#include "analysis/port/reading/types.h"

#include <algorithm>
#include <array>

#include "analysis/syntax/characters.h"
#include "analysis/twins/constants.h"
#include "support/text.h"

namespace cognate::port {
namespace {

using syntax::Tree;

// A variable's type may come from its first value, and that from other variables.
constexpr int kMostSteps = 12;

Type literal_type(const Tree& tree, NodeId id) {
  const std::string text = lower_case(tree.source.text(tree[id].span));
  if (tree[id].kind == Kind::Boolean) return {Sort::Truth};
  if (tree[id].kind == Kind::Null) return {Sort::Null};
  if (tree[id].kind == Kind::String)
    return {text.starts_with('\'') && !traits_of(tree.language).alike_quotes ? Sort::Character
                                                                             : Sort::Text};
  if (tree[id].kind != Kind::Number) return {};
  const bool is_real = !contains(text, "0x") && !text.ends_with("size") &&
                       text.find_first_of(".ef") != std::string::npos;
  return {.sort = is_real ? Sort::Real : Sort::Whole, .is_natural = !text.starts_with('-')};
}

// A variable that starts as a literal has the language's usual width.
Type as_variable(Type type, const Phrasebook& phrases) {
  type.is_natural = type.is_unsigned;
  if (!type.is_literal()) return type;
  if (phrases.has("number_types")) return type_named(phrases["number_types"], phrases);
  if (type.sort == Sort::Real) return {.sort = Sort::Real, .bits = 64};
  // There, its type may follow from a later use.
  if (phrases.has("mutable_word")) return {};
  return type_named("int", phrases);
}

// Of a field, constant or function of the file, if all of that name agree.
Type type_in_file(const Definition& code, NodeId use) {
  const Tree& tree = code.tree();
  std::vector<Type> found;
  for (NodeId id = 1; id < tree.nodes.size(); ++id) {
    if (tree[id].symbol != tree[use].symbol) continue;
    if (tree[id].kind == Kind::Function) found.push_back(result_type(tree, id));
    if (tree[id].kind == Kind::Name && code.kind(use) != Kind::Call &&
        (tree[id].role == Role::Declared ||
         (tree[id].role == Role::Target && is_capitals(tree.value(id)))))
      found.push_back(declared_type(tree, id));
  }
  if (found.empty() && code.traits().hooks.preprocessor && is_capitals(code.value(use))) {
    for (const workspace::FunctionRef& constant : clones::constants_in(code.ref().file)) {
      if (constant.name() == code.value(use))
        return declared_type(constant.tree(), constant.node_id() + 1);
    }
  }
  const bool agree = std::ranges::all_of(found, [&](const Type& each) {
    return each.name == found.front().name && each.sort == found.front().sort;
  });
  return agree && !found.empty() ? found.front() : Type();
}

Type infer(const Definition& code, NodeId id, int steps);

Type variable_type(const Definition& code, NodeId local, int steps) {
  const NodeId name = code.declaration_of(local);
  const NodeId holder = code.parent(name);
  const NodeId value = code.tree().child(holder, Role::Value);
  if (code.kind(holder) == Kind::ForEach) {
    if (value == kNone || code.kind(value) != Kind::Range) return {};
    const Nodes bounds = code.children(value);
    Type counter = as_variable(
        infer(code, bounds[code.phrases().has("mutable_word") && bounds.size() > 1 ? 1 : 0], steps),
        code.phrases());
    counter.is_natural =
        code.value(value).starts_with('<') && infer(code, bounds[0], steps).is_natural;
    return counter;
  }
  const Type declared = declared_type(code.tree(), name);
  if (!declared.name.empty() || value == kNone || name != holder + 1)
    return as_variable(declared, code.phrases());
  Type type = as_variable(infer(code, value, steps), code.phrases());
  if (!code.traits().dynamic_types || type.sort != Sort::Whole) return type;
  // Without declared types, a variable that starts as 0 may be given a fraction later.
  for (NodeId id = name + 1; id < code.end(); ++id) {
    if (code.role(id) != Role::Target || code.tree()[id].binding != code.tree()[name].binding)
      continue;
    const NodeId later = code.children(code.parent(id)).back();
    if (infer(code, later, std::min(steps, 2)).sort != Sort::Whole) type.sort = Sort::Number;
  }
  return type;
}

Type call_type(const Definition& code, NodeId id, int steps) {
  const std::string_view name = code.value(id);
  const Nodes operands = code.operands(id);
  if (name == "length") return size_type(code.phrases());
  if (is_one_of(name, "contains empty startsWith endsWith")) return {Sort::Truth};
  if (is_one_of(lower_case(name), kRealFunctions)) return {.sort = Sort::Real, .bits = 64};
  if (is_one_of(name, "abs min max") && !operands.empty())
    return type_of_operation("+", infer(code, operands.front(), steps),
                             infer(code, operands.back(), steps));
  return type_in_file(code, id);
}

Type infer(const Definition& code, NodeId id, int steps) {
  if (steps-- == 0) return {};
  const Nodes parts = code.children(id);
  const Phrasebook& phrases = code.phrases();
  switch (code.kind(id)) {
    case Kind::Local:
      return variable_type(code, id, steps / 2);
    case Kind::Name:
    case Kind::Member:
      return type_in_file(code, id);
    case Kind::Call:
      return call_type(code, id, steps);
    case Kind::Cast: {
      const auto& words = code.own_words(id);
      if (code.kind(parts[0]) == Kind::Type) return type_named(code.value(parts[0]), phrases);
      return words.empty() || words.front().ends_with("_cast") ? Type()
                                                               : type_named(words.front(), phrases);
    }
    case Kind::Index:
      return parts.size() == 2 && code.kind(parts[1]) != Kind::Range
                 ? element_type(infer(code, parts[0], steps), phrases)
                 : Type();
    case Kind::New:
      return {Sort::Other, contains(code.text(id), "[") ? "" : std::string(code.value(id))};
    case Kind::List:
      return {Sort::Other};
    case Kind::Conditional:
      return parts.size() == 3 ? type_of_operation("+", infer(code, parts[1], steps),
                                                   infer(code, parts[2], steps))
                               : Type();
    case Kind::Unary:
      if (code.value(id) == "!") return {Sort::Truth};
      return code.value(id) == "-" && !parts.empty()
                 ? type_of_operation("-", {Sort::Whole}, infer(code, parts[0], steps))
                 : Type();
    case Kind::Binary:
      if (parts.size() != 2) return {Sort::Truth};
      if (code.value(id) == "/" && phrases["division"] == "real" &&
          std::ranges::count(code.own_words(id), "/") > 0)
        return {.sort = Sort::Real, .bits = 64};
      return type_of_operation(code.value(id), infer(code, parts[0], steps),
                               infer(code, parts[1], steps));
    default:
      return literal_type(code.tree(), id);
  }
}

}  // namespace

Type type_named(std::string_view name, const Phrasebook& phrases) {
  struct Family {
    std::string_view key;
    Sort sort;
    int bits = 0;
  };
  static constexpr std::array<Family, 15> kFamilies{
      {{"unbounded_types", Sort::Whole, Type::kUnbounded},
       {"number_types", Sort::Number, 53},
       {"truth_types", Sort::Truth},
       {"text_types", Sort::Text},
       {"character_types", Sort::Character},
       {"real_types", Sort::Real, 64},
       {"single_types", Sort::Real, 32},
       {"signed_8", Sort::Whole, 8},
       {"signed_16", Sort::Whole, 16},
       {"signed_32", Sort::Whole, 32},
       {"signed_64", Sort::Whole, 64},
       {"unsigned_8", Sort::Whole, 8},
       {"unsigned_16", Sort::Whole, 16},
       {"unsigned_32", Sort::Whole, 32},
       {"unsigned_64", Sort::Whole, 64}}};
  for (const auto& [key, sort, bits] : kFamilies) {
    if (!is_one_of(name, phrases[key])) continue;
    // Where all numbers have one type, these names are aliases of it.
    if (sort == Sort::Whole && phrases.has("number_types")) return {sort, std::string(name), 53};
    const bool is_unsigned = key.starts_with("unsigned");
    return {sort, std::string(name), bits, is_unsigned, is_unsigned};
  }
  if (name.starts_with("unsigned ") && !name.ends_with(']'))
    return {Sort::Whole, std::string(name), name.ends_with("char") ? 8 : 32, true, true};
  const bool is_container = name.find_first_of("[<*") != std::string_view::npos;
  return {is_container ? Sort::Other : Sort::Unknown, std::string(name)};
}

Type declared_type(const Tree& tree, NodeId name) {
  const NodeId next = tree.end_of(name);
  if (next >= tree.end_of(name - 1)) return {};
  if (tree[next].kind != Kind::Type) return literal_type(tree, next);
  // A `#define` has only its value's type.
  if (tree.source.text(tree[next].span).starts_with('#'))
    return next + 1 < tree.end_of(name - 1) ? literal_type(tree, next + 1) : Type();
  const std::string_view text = tree.source.text();
  const bool is_array = trim(text.substr(0, tree[name].span.begin)).ends_with('*') ||
                        text.substr(tree[name].span.end).starts_with('[');
  Type type = type_named(std::string(tree.value(next)) + (is_array ? "[]" : ""),
                         phrasebook_of(tree.language));
  if (is_capitals(tree.value(name)) && next + 1 < tree.end_of(name - 1))
    type.is_natural |= literal_type(tree, next + 1).is_natural;
  return type;
}

Type result_type(const Tree& tree, NodeId function) {
  for (const NodeId child : tree.children(function)) {
    if (tree[child].kind != Kind::Type) continue;
    const bool is_pointer =
        trim(std::string_view(tree.source.text()).substr(tree[child].span.end)).starts_with('*');
    return type_named(std::string(tree.value(child)) + (is_pointer ? "[]" : ""),
                      phrasebook_of(tree.language));
  }
  return {};
}

Type size_type(const Phrasebook& phrases) {
  Type size = type_named(phrases["size_type"], phrases);
  size.is_natural = true;
  return size;
}

Type element_type(const Type& list, const Phrasebook& phrases) {
  std::string_view name = list.name;
  if (name.ends_with("[]")) return type_named(name.substr(0, name.size() - 2), phrases);
  if (name.starts_with("[]")) return type_named(name.substr(2), phrases);
  const std::size_t open = name.find_first_of("[<");
  if (open == std::string_view::npos || contains(name, ",")) return {};
  name = name.substr(open + 1, name.size() - open - 2);
  return type_named(name.substr(0, name.find(';')), phrases);
}

Type type_of_operation(std::string_view sign, const Type& left, const Type& right) {
  if (is_one_of(sign, "< <= > >= == != is in")) return {Sort::Truth};
  if (!left.is_number() || !right.is_number()) {
    if (left.sort == Sort::Real || right.sort == Sort::Real)
      return {.sort = Sort::Real, .bits = 64};
    return left.sort == right.sort && left.sort != Sort::Character ? left : Type();
  }
  const auto rank = [](const Type& type) {
    return std::tuple(type.sort == Sort::Real, type.sort == Sort::Number, type.bits,
                      type.is_unsigned);
  };
  Type type = is_one_of(sign, "<< >>") || rank(left) >= rank(right) ? left : right;
  if (type.is_literal() && !(left.is_literal() && right.is_literal())) type.bits = 64;
  type.is_natural =
      type.is_unsigned || (sign == "&" ? left.is_natural || right.is_natural
                                       : sign != "-" && left.is_natural && right.is_natural);
  return type;
}

Type type_of(const Definition& code, NodeId id) { return infer(code, id, kMostSteps); }

}  // namespace cognate::port
