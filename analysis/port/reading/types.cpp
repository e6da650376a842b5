#include "analysis/port/reading/types.h"

#include <algorithm>
#include <array>
#include <cstdlib>

#include "analysis/port/reading/calls.h"
#include "analysis/syntax/characters.h"
#include "analysis/syntax/neutral_nodes.h"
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
  const bool is_natural = !text.starts_with('-');
  return {.sort = is_real ? Sort::Real : Sort::Whole,
          .is_natural = is_natural,
          .is_small =
              is_natural && std::strtod(std::string(tree.value(id)).c_str(), nullptr) <= INT32_MAX};
}

// A variable that starts as a literal has the language's usual width.
Type as_variable(Type type, const Phrasebook& phrases) {
  type.is_natural = type.is_unsigned;
  type.is_small = type.is_unsigned && type.bits < 32;
  if (type.sort == Sort::Null) return {};
  if (!type.is_literal()) return type;
  if (phrases.has("number_types")) return type_named(phrases["number_types"], phrases);
  if (type.sort == Sort::Real) return type_named(phrases.first("real_types"), phrases);
  // There, its type may follow from a later use.
  if (phrases.has("mutable_word")) return {};
  return type_named(phrases["int"], phrases);
}

Type real_type(const Phrasebook& phrases) {
  return {.sort = Sort::Real, .name = std::string(phrases.first("real_types")), .bits = 64};
}

// Of a field, constant or function of the port, if all that it may be agree.
Type reference_type(const Definition& code, NodeId use, const std::vector<Symbol>& symbols) {
  if (symbols.empty() && code.traits().hooks.preprocessor && is_capitals(code.value(use))) {
    for (const workspace::FunctionRef& constant : clones::constants_in(code.ref().file)) {
      if (constant.name() == code.value(use))
        return declared_type(constant.tree(), constant.node_id() + 1);
    }
  }
  Type found;
  for (const Symbol& symbol : symbols) {
    const Type type = type_of(symbol);
    // A field is often given null first, or something that says nothing.
    if (type.sort == Sort::Null || (!type.is_known() && type.name.empty())) continue;
    if ((found.is_known() || !found.name.empty()) &&
        (type.name != found.name || type.sort != found.sort))
      return {};
    found = type;
  }
  const bool varies = !symbols.empty() && !symbols[0].is_static && found.is_literal();
  // Without declared types, a field that starts as 0 may be given a fraction later.
  if (varies && code.traits().dynamic_types && found.sort == Sort::Whole)
    return {.sort = Sort::Number, .bits = 53};
  return varies || (found.is_literal() && code.phrases().has("typed_constants"))
             ? as_variable(found, code.phrases())
             : found;
}

std::vector<Symbol> symbols_for(const Definition& code, NodeId use, int steps);
Type infer(const Definition& code, NodeId id, int steps);

Type variable_type(const Definition& code, NodeId local, int steps) {
  const NodeId name = code.declaration_of(local);
  const NodeId holder = code.parent(name);
  const NodeId value = code.tree().child(holder, Role::Value);
  if (code.kind(holder) == Kind::ForEach) {
    if (const Type declared = declared_type(code.tree(), name);
        !declared.name.empty() && (value == kNone || code.kind(value) != Kind::Range))
      return declared;
    if (value == kNone || !code.value(holder).empty()) return {};
    if (code.kind(value) != Kind::Range)
      return element_type(infer(code, value, steps), code.phrases());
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
  if (type.is_number() && !code.is_written_again(name)) {
    const Type first = infer(code, value, steps);
    type.is_natural = first.is_natural;
    type.is_small = first.is_small;
  }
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
  const std::string name = lower_case(code.value(id));
  const Nodes operands = code.operands(id);
  const Phrasebook& phrases = code.phrases();
  // The project's own `Length` may be that of a vector.
  if (const auto own = syntax::is_library_call(code.value(id)) && code.receiver(id) != kNone
                           ? symbols_for(code, id, steps)
                           : std::vector<Symbol>();
      !own.empty() && own[0].owner == infer(code, code.receiver(id), steps).class_name())
    return reference_type(code, id, own);
  if (name == "length") return size_type(phrases);
  if (is_one_of(name, "contains empty startswith endswith isnan isfinite")) return {Sort::Truth};
  if (is_one_of(name, "lower upper trim tostring"))
    return type_named(phrases.first("text_types"), phrases);
  if (is_one_of(name, kRealFunctions)) return real_type(phrases);
  if (is_one_of(name, "floor ceil trunc round") && phrases.has("whole_rounding")) {
    Type whole = as_variable({Sort::Whole}, phrases);
    whole.sort = Sort::Whole;
    return whole;
  }
  if (is_one_of(name, "floor ceil")) return real_type(phrases);
  if (is_one_of(name, "abs min max") && !operands.empty()) {
    Type type = type_of_operation("+", infer(code, operands.front(), steps),
                                  infer(code, operands.back(), steps));
    type.is_natural |= name == "abs";
    return type;
  }
  return reference_type(code, id, symbols_for(code, id, steps));
}

Type cast_type(const Definition& code, NodeId id) {
  const Phrasebook& phrases = code.phrases();
  if (const NodeId type = code.type_child(id); type != kNone)
    return type_named(code.value(type), phrases);
  if (code.has_word(id, phrases["real_casts"])) return real_type(phrases);
  if (code.has_word(id, phrases["whole_casts"])) return type_named(phrases["int"], phrases);
  const auto& words = code.own_words(id);
  if (words.empty()) return {};
  if (!words.front().ends_with("_cast")) return type_named(words.front(), phrases);
  const std::string_view text = code.text(id);
  const std::size_t open = text.find('<') + 1;
  return type_named(text.substr(open, text.find(">(") - open), phrases);
}

std::vector<Symbol> symbols_for(const Definition& code, NodeId use, int steps) {
  const Codebase* codebase = code.setting().codebase;
  if (codebase == nullptr) return {};
  const Kind kind = code.kind(use);
  const NodeId receiver = code.child(use, Role::Receiver);
  const bool is_qualified = receiver != kNone && code.is_qualifier(receiver);
  const Type object = receiver == kNone || is_qualified ? Type() : infer(code, receiver, steps);
  if (object.is_known() && object.sort != Sort::Other) return {};
  const std::string_view home = is_qualified        ? code.value(receiver)
                                : receiver != kNone ? object.class_name()
                                                    : code.ref().owner();
  const std::string_view name =
      syntax::is_library_call(code.value(use)) ? code.name_word(use) : code.value(use);
  const std::size_t arguments = kind == Kind::Call ? arguments_of(code, use).size() : 0;
  const auto rank = [&](const Symbol& each) {
    const bool is_called = kind == Kind::Call && !(code.traits().bare_calls && arguments == 0);
    if (trim(each.name(), "@") != trim(name, "@") || (kind == Kind::New && !each.is_class()) ||
        (is_called && !each.is_function()) ||
        (kind != Kind::New && kind != Kind::Call && each.is_function() && !each.is_value()) ||
        (receiver != kNone && !is_qualified && each.owner.empty()))
      return 0;
    const bool fits =
        !each.is_function() || accepts(parameters_of(each.tree(), each.node), arguments);
    return 1 + (are_namesakes(each.home(), home) ? 4 : 0) +
           (receiver == kNone && each.file->path.stem() == code.ref().file->path.stem() ? 2 : 0) +
           (fits ? 1 : 0);
  };
  std::vector<Symbol> found = codebase->declarations_of(name);
  int best = 1;
  for (const Symbol& each : found) best = std::max(best, rank(each));
  // Another class's member is not this one's, unless it may be inherited.
  if (is_qualified && best < 5 && !code.traits().hooks.preprocessor && syntax::is_upper(home[0]) &&
      codebase->declarations_of(home).empty())
    return {};
  std::erase_if(found, [&](const Symbol& each) { return rank(each) != best; });
  return found;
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
      if (is_one_of(code.value(id), "PI pi M_PI Pi")) return real_type(phrases);
      return reference_type(code, id, symbols_for(code, id, steps));
    case Kind::Call:
      return call_type(code, id, steps);
    case Kind::Cast:
      return cast_type(code, id);
    case Kind::Index:
      return parts.size() == 2 && code.kind(parts[1]) != Kind::Range
                 ? element_type(infer(code, parts[0], steps), phrases)
                 : Type();
    case Kind::New:
      if (code.has_word(id, "[")) return {Sort::Array};
      if (Type type = type_named(code.value(id), phrases); type.is_known()) return {type.sort};
      return {Sort::Other, std::string(code.value(id))};
    case Kind::List:
      return {!parts.empty() && code.kind(parts[0]) == Kind::Pair ? Sort::Map
              : code.text(id).starts_with('[')                    ? Sort::List
                                                                  : Sort::Other};
    case Kind::Conditional:
      return parts.size() == 3 ? type_of_operation("+", infer(code, parts[1], steps),
                                                   infer(code, parts[2], steps))
                               : Type();
    case Kind::Unary:
      if (code.value(id) == "!") return {Sort::Truth};
      if (code.value(id) == "+" && !parts.empty()) return infer(code, parts[0], steps);
      return is_one_of(code.value(id), "- ~") && !parts.empty()
                 ? type_of_operation("-", {Sort::Whole}, infer(code, parts[0], steps))
                 : Type();
    case Kind::Binary:
      if (parts.size() != 2) return {Sort::Truth};
      if (code.value(id) == "/" && phrases["division"] == "real" &&
          std::ranges::count(code.own_words(id), "/") > 0)
        return real_type(phrases);
      if (code.is_operation(id, "&& ||") && phrases.has("strict_conditions")) return {Sort::Truth};
      return type_of_operation(code.value(id), infer(code, parts[0], steps),
                               infer(code, parts[1], steps));
    default:
      return literal_type(code.tree(), id);
  }
}

}  // namespace

std::string_view sort_name(Sort sort) {
  constexpr std::array<std::string_view, 13> kNames{
      "", "truth", "whole", "real", "real", "text", "", "null", "array", "list", "set", "map", ""};
  return kNames.at(static_cast<std::size_t>(sort));
}

std::string_view Type::class_name() const {
  std::string_view own = trim(name, " *&?!");
  // A smart pointer stands for what it points to.
  if (const std::size_t open = own.find("ptr<"); open != std::string_view::npos)
    own = trim(own.substr(open + 4), ">");
  own = own.substr(0, own.find_first_of("<["));
  return own.substr(own.find_last_of(".:\\ ") + 1);
}

Type type_named(std::string_view name, const Phrasebook& phrases) {
  if (name.starts_with("Optional[") || name.starts_with('?') || name.ends_with('?') ||
      name.ends_with("|null") || name.ends_with("|undefined") || name.ends_with("|None")) {
    Type type =
        type_named(name.starts_with("Optional[") ? name.substr(9, name.size() - 10)
                                                 : trim(name.substr(0, name.find('|')), "?"),
                   phrases);
    type.is_nullable = true;
    return type;
  }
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
    return {sort, std::string(name), bits, is_unsigned, is_unsigned, is_unsigned && bits < 32};
  }
  if (name.starts_with("unsigned ") && !name.ends_with(']'))
    return {Sort::Whole, std::string(name), name.ends_with("char") ? 8 : 32, true, true};
  Type type{Sort::Other, std::string(name)};
  const std::string_view bare = trim(name, "&");
  if (bare.starts_with('[') || bare.ends_with("[]"))
    type.sort = contains(bare, ":") && !contains(bare, "::") ? Sort::Map : Sort::Array;
  for (const Sort sort : {Sort::Array, Sort::List, Sort::Set, Sort::Map}) {
    if (!type.is_pointer() &&
        is_one_of(type.class_name(), phrases[std::string(sort_name(sort)) + "_types"]) &&
        !bare.ends_with("[]"))
      type.sort = sort;
  }
  // An alias or an enum may be a number.
  if (type.sort == Sort::Other && name.find_first_of("[<*") == std::string_view::npos)
    type.sort = Sort::Unknown;
  return type;
}

std::optional<Span> type_span(const Tree& tree, NodeId name) {
  const std::string_view text = tree.source.text();
  const NodeId next = tree.end_of(name);
  const bool has_next = next < tree.end_of(name - 1);
  if (has_next && tree[next].kind == Kind::Type) {
    Span span = tree[next].span;
    if (text[span.begin] == ':') span.begin = text.find_first_not_of(": ", span.begin);
    // One grammar leaves a type's arguments and its `?` out of its node.
    for (int depth = 0;
         span.end < text.size() && (depth > 0 || contains("<?", text.substr(span.end, 1)));
         ++span.end)
      depth += text[span.end] == '<' ? 1 : text[span.end] == '>' ? -1 : 0;
    return span;
  }
  // Another leaves the whole type out.
  const std::uint32_t start = tree[name].span.end;
  const std::uint32_t end = has_next ? tree[next].span.begin : tree[name - 1].span.end;
  if (start >= end || text[start] != ':' || tree[name - 1].kind == Kind::Pair) return std::nullopt;
  const std::string_view rest = text.substr(start + 1, end - start - 1);
  const std::string_view type = trim(rest.substr(0, rest.find_first_of("=\n")));
  if (type.empty()) return std::nullopt;
  const auto begin = static_cast<std::uint32_t>(type.data() - text.data());
  return Span{begin, begin + static_cast<std::uint32_t>(type.size())};
}

Type declared_type(const Tree& tree, NodeId name) {
  const std::optional<Span> span = type_span(tree, name);
  const NodeId value = tree.child(name - 1, Role::Value);
  Type first = value == kNone ? Type() : literal_type(tree, value);
  // A `#define` has only its value's type.
  if (!span || tree.source.text(*span).starts_with('#')) return first;
  std::string written(tree.source.text(*span));
  if (!written.starts_with("unsigned ")) std::erase(written, ' ');
  const std::string_view text = tree.source.text();
  if (trim(text.substr(0, tree[name].span.begin)).ends_with('*')) written += '*';
  if (text.substr(tree[name].span.end).starts_with('[')) written += "[]";
  Type type = type_named(written, phrasebook_of(tree.language));
  type.is_nullable |= text.substr(tree[name].span.end).starts_with('?');
  if (is_capitals(tree.value(name))) {
    type.is_natural |= first.is_natural;
    type.is_small |= first.is_small;
  }
  return type;
}

Type result_type(const Tree& tree, NodeId function) {
  for (const NodeId child : tree.children(function)) {
    if (tree[child].kind != Kind::Type) continue;
    const bool is_pointer =
        trim(std::string_view(tree.source.text()).substr(tree[child].span.end)).starts_with('*');
    return type_named(std::string(tree.value(child)) + (is_pointer ? "*" : ""),
                      phrasebook_of(tree.language));
  }
  return {};
}

Type type_of(const Symbol& symbol) {
  const Tree& tree = symbol.tree();
  if (symbol.is_function()) return result_type(tree, symbol.node);
  if (symbol.is_class()) return {};
  const NodeId holder = symbol.node - 1;
  if (tree[holder].kind != Kind::Assign && tree[holder].kind != Kind::Declare) return {};
  Type type = declared_type(tree, symbol.node);
  const NodeId value = tree.child(holder, Role::Value);
  if (type.is_known() || !type.name.empty() || value == kNone) return type;
  const Definition code(symbol.definition());
  return code.holds(code.root(), value) ? type_of(code, value) : type;
}

Type size_type(const Phrasebook& phrases) {
  Type size = type_named(phrases["size_type"], phrases);
  size.is_natural = true;
  return size;
}

Type element_type(const Type& list, const Phrasebook& phrases) {
  std::string_view name = trim(list.name, "&");
  if (name.ends_with("[]")) return type_named(name.substr(0, name.size() - 2), phrases);
  if (name.ends_with('*')) return type_named(name.substr(0, name.size() - 1), phrases);
  if (name.starts_with("[]")) return type_named(name.substr(2), phrases);
  if (name.ends_with("Array") && name.size() > 5)
    return type_named(name.substr(0, name.size() - 5), phrases);
  const std::size_t open = name.find_first_of("[<");
  if (open == std::string_view::npos || contains(name, ",") || list.sort == Sort::Map) return {};
  name = name.substr(open + 1, name.size() - open - 2);
  return type_named(name.substr(0, name.find(';')), phrases);
}

Type type_of_operation(std::string_view sign, const Type& left, const Type& right) {
  if (is_one_of(sign, "< <= > >= == != is in") || sign == "not in") return {Sort::Truth};
  if (sign == "??") return right.is_known() && !right.is_literal() ? right : Type();
  if (sign == "+" && (left.sort == Sort::Text || right.sort == Sort::Text))
    return left.sort == Sort::Text && !left.name.empty() ? left : Type{Sort::Text};
  if (sign == "&" && left.is_number() != right.is_number() && (left.is_small || right.is_small))
    return {.sort = Sort::Whole, .bits = 32, .is_natural = true, .is_small = true};
  if (!left.is_number() || !right.is_number()) {
    if (left.sort == Sort::Real || right.sort == Sort::Real)
      return {
          .sort = Sort::Real, .name = (left.sort == Sort::Real ? left : right).name, .bits = 64};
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
  type.is_small = sign == "&" ? left.is_small || right.is_small
                              : is_one_of(sign, "| ^ >> / %") && left.is_small && right.is_small;
  type.is_nullable = false;
  return type;
}

Type type_of(const Definition& code, NodeId id) { return infer(code, id, kMostSteps); }

std::vector<Symbol> symbols_for(const Definition& code, NodeId reference) {
  return symbols_for(code, reference, kMostSteps);
}

}  // namespace cognate::port
