#include <algorithm>

#include "analysis/syntax/parsing/folds.h"

namespace cognate::syntax {
namespace {

bool is_variable(const Draft* node) {
  return node->kind == Kind::Declare || node->kind == Kind::Assign;
}

// The one type that a declaration writes for all its names, unless it is left to be inferred.
const Draft* take_type(const Workbench& bench, Draft& node) {
  const auto found = std::ranges::find_if(node.children, [](const Draft* child) {
    return child->kind == Kind::Type && child->role == Role::None;
  });
  if (found == node.children.end()) return nullptr;
  const Draft* type = *found;
  node.children.erase(found);
  return bench.synonyms.inferred_types.contains(type->value) ? nullptr : type;
}

void give_type(Workbench& bench, Draft& variable, const Draft* type) {
  if (type == nullptr || variable.children.empty() || variable.find(Kind::Type) != nullptr) return;
  variable.children.insert(variable.children.begin() + 1,
                           bench.make(Kind::Type, type->span, type->value));
  // `Foo x(a, b)` is `x = new Foo(a, b)`.
  if (Draft* value = variable.children.back(); value->is(Kind::List, kArguments)) {
    value->kind = Kind::New;
    value->value = bare_type(type->value);
  }
}

void give_value(Draft& variable, Draft* value) {
  variable.kind = Kind::Assign;
  variable.value = "=";
  variable.span = {std::min(variable.span.begin, value->span.begin),
                   std::max(variable.span.end, value->span.end)};
  variable.children.push_back(value->as(Role::Value));
}

// Inside a function, `vector<int> v(n)` parses as a prototype but is a variable.
void give_argument(Workbench& bench, Draft& variable, const Draft& parameter) {
  if (variable.kind != Kind::Assign) {
    give_value(variable, bench.make(Kind::List, parameter.span, kArguments));
  }
  Draft* arguments = variable.children.back();
  arguments->span.end = variable.span.end = parameter.span.end;
  for (Draft* part : parameter.children) {
    if (part->kind == Kind::Type) part->kind = Kind::Name;
    arguments->children.push_back(part->as(Role::None));
  }
}

}  // namespace

Draft* fold_assign(const Workbench& bench, Draft& node) {
  Drafts& parts = node.children;
  if (node.value.empty()) node.value = "=";
  if (parts.size() < 2) return &node;
  node.clear_roles();
  Draft* target = parts.front()->as(Role::Target);
  if (parts.back()->kind == Kind::Type) {
    node.kind = Kind::Declare;
    node.value = {};
    return &node;
  }
  Draft* value = parts.back()->as(Role::Value);
  if (target->kind == Kind::Call && bench.synonyms.bare_calls) {
    target->kind = target->children.empty() ? Kind::Name : Kind::Member;
  }
  // `xs[] = x` appends.
  if (target->kind == Kind::Index && target->children.size() == 1 && parts.size() == 2 &&
      bench.synonyms.calls.contains("[]=")) {
    node.kind = Kind::Call;
    node.value = bench.synonyms.calls.at("[]=");
    node.is_qualified = true;
    node.arrange({target->children[0], value->as(Role::None)});
    return &node;
  }
  // Go's `x = append(x, y)`.
  if (const Draft* receiver = value->find(Role::Receiver);
      value->is(Kind::Call, "append") && bench.synonyms.receiver_first.contains("append") &&
      receiver != nullptr && receiver->is(target->kind, target->value)) {
    value->span = node.span;
    return value;
  }
  return name_function(node, *target, *value);
}

Draft* fold_pair(Draft& node) {
  node.clear_roles();
  if (node.children.size() != 2) return &node;
  Draft* key = node.children[0];
  if (node.value != "key") key->is_qualified = true;
  const bool names_method = node.value.empty();
  node.value = {};
  return names_method ? name_function(node, *key, *node.children[1]) : &node;
}

void fold_declaration(Workbench& bench, Draft& node, Results& results) {
  const Draft* type = take_type(bench, node);
  if (bench.function_depth == 0 && node.find(Kind::Parameter) != nullptr) return;
  // Python's `value as name`.
  if (node.children.size() == 2 && node.children[1]->role == Role::Declared &&
      node.children[0]->role == Role::Value) {
    std::swap(node.children[0], node.children[1]);
  }

  const std::size_t first = results.size();
  Draft* latest = nullptr;
  for (Draft* child : node.children) {
    const bool is_definition = child->kind == Kind::Class || child->kind == Kind::Function;
    if (latest != nullptr && child->role == Role::Value && latest->kind == Kind::Declare) {
      give_value(*latest, child);
    } else if (is_variable(child) || is_definition) {
      results.push_back(latest = child->as(Role::None));
    } else if (child->role == Role::Declared) {
      results.push_back(latest = bench.make(Kind::Declare, child->span, {}, {child}));
    } else if (latest == nullptr || !is_variable(latest)) {
      results.push_back(child->as(Role::None));
    } else if (child->kind == Kind::Parameter) {
      give_argument(bench, *latest, *child);
    } else {
      latest->children.push_back(child->as(Role::None));
    }
  }

  for (std::size_t index = first; index < results.size(); ++index) {
    Draft*& variable = results[index];
    if (results.size() == first + 1 && variable->kind != Kind::Class) variable->span = node.span;
    if (!is_variable(variable)) continue;
    if (Draft* value = variable->find(Role::Value)) {
      variable = name_function(*variable, *variable->children.front(), *value);
    }
    if (is_variable(variable)) give_type(bench, *variable, type);
  }
}

void fold_parameter(Workbench& bench, Draft& node, Results& results) {
  const Draft* type = take_type(bench, node);
  Draft* value = node.take(Role::Value);
  const std::size_t first = results.size();
  for (Draft* child : node.children) {
    if (child->kind == Kind::Self) return;
    if (child->kind == Kind::Declare) child = child->children.front();
    if (child->kind == Kind::Parameter || child->kind == Kind::Type ||
        child->kind == Kind::Number) {
      continue;
    }
    child->is_qualified |= node.value == "field";
    results.push_back(bench.make(Kind::Parameter, node.span, {}, {child->as(Role::Declared)}));
    give_type(bench, *results.back(), type);
  }
  if (results.size() == first && type != nullptr) {
    results.push_back(bench.make(Kind::Parameter, node.span, {},
                                 {bench.make(Kind::Type, type->span, type->value)}));
  }
  if (value != nullptr && results.size() > first) results.back()->children.push_back(value);
}

Draft* as_parameter(Workbench& bench, Draft* node) {
  if (node->kind == Kind::Parameter) return node->as(Role::None);
  if (node->kind == Kind::Self) return nullptr;
  if (!is_variable(node) || node->children.empty()) {
    return bench.make(Kind::Parameter, node->span, {}, {node->as(Role::Declared)});
  }
  node->kind = Kind::Parameter;
  node->value = {};
  node->children.front()->role = Role::Declared;
  return node->as(Role::None);
}

}  // namespace cognate::syntax
