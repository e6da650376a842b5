#include <algorithm>
#include <utility>

#include "analysis/syntax/parsing/folds.h"

namespace cognate::syntax {
namespace {

// The class in `Foo::bar`, `Foo.bar` or `Foo.prototype.bar`.
std::string_view qualifier_of(const Draft& name) {
  const Draft* qualifier = name.find(Role::Receiver);
  if (qualifier != nullptr && qualifier->is(Kind::Member, "prototype")) {
    qualifier = qualifier->find(Role::Receiver);
  }
  if (qualifier == nullptr || qualifier->value == "exports" || qualifier->value == "module")
    return {};
  return qualifier->value;
}

void take_name(Workbench& bench, Draft& function, const Draft& name) {
  function.kind = Kind::Function;
  function.name = name.name;
  function.value = make_type(bench, name.name)->value;
  if (name.kind == Kind::String) function.value = name.value;
  if (const std::string_view qualifier = qualifier_of(name); !qualifier.empty()) {
    function.owner = qualifier;
  }
}

// `: count(n)` is `this.count = n`.
Draft* fold_initialiser(Draft& initialiser) {
  if (initialiser.kind == Kind::Assign && initialiser.children.size() == 2) {
    initialiser.children[0]->is_qualified = true;
    Draft*& value = initialiser.children[1];
    if (value->kind == Kind::List && value->children.size() == 1) {
      value = value->children[0]->as(Role::Value);
    }
  }
  return initialiser.as(Role::None);
}

// `Point.origin()` in a class `Point` is called `origin`.
const Draft* take_own_name(const Workbench& bench, Draft& function) {
  const Draft* name = function.take(Role::Declared);
  const Draft* next = function.find(Role::Declared);
  const bool continues = next != nullptr && next->span.begin == name->span.end + 1 &&
                         bench.source.text()[name->span.end] == '.';
  return continues ? next : name;
}

// The parameter `this.x` sets that field.
Draft* stored_parameter(Workbench& bench, Draft& name) {
  Draft* field = bench.make(Kind::Name, name.span, name.value)->as(Role::Target);
  field->is_qualified = std::exchange(name.is_qualified, false);
  return bench.make(Kind::Assign, name.span, "=",
                    {field, bench.make(Kind::Name, name.span, name.value)->as(Role::Value)});
}

bool mentions(const Draft& body, std::string_view name) {
  for (std::vector<const Draft*> pending{&body}; !pending.empty();) {
    const Draft* node = pending.back();
    pending.pop_back();
    if (node->is(Kind::Name, name)) return true;
    if (node->kind != Kind::Lambda)
      pending.insert(pending.end(), node->children.begin(), node->children.end());
  }
  return false;
}

// Leaves the function its parameters, and moves a constructor's initialisers into its body.
void keep_parameters(Workbench& bench, Draft& function, Draft& body) {
  Drafts parameters = bench.list();
  Drafts initialisers = bench.list();
  for (Draft* child : function.children) {
    if (child->role == Role::Init) {
      initialisers.push_back(fold_initialiser(*child));
    } else if (child->kind == Kind::Parameter && !child->children.front()->is(Kind::Type, "void")) {
      parameters.push_back(child->as(Role::None));
      if (Draft* name = child->children.front(); name->kind == Kind::Name && name->is_qualified)
        initialisers.push_back(stored_parameter(bench, *name));
    } else if (child->role == Role::Value && !parameters.empty()) {
      parameters.back()->children.push_back(child);
      parameters.back()->span.end = child->span.end;
    }
  }
  if (!initialisers.empty()) body.span.begin = initialisers.front()->span.begin;
  body.children.insert(body.children.begin(), initialisers.begin(), initialisers.end());

  const std::string_view implicit = bench.synonyms.implicit_parameter;
  if (function.kind == Kind::Lambda && parameters.empty() && !implicit.empty() &&
      mentions(body, implicit)) {
    const Span start{function.span.begin, function.span.begin};
    parameters.push_back(as_parameter(bench, bench.make(Kind::Name, start, implicit)));
  }
  function.children = std::move(parameters);
}

}  // namespace

void fold_function(Workbench& bench, Draft& node, Results& results) {
  const Synonyms& synonyms = bench.synonyms;
  Draft* body = take_body(bench, node);
  if (body == nullptr) body = node.take(Kind::Block);
  if (body == nullptr) body = node.take(Kind::Try);
  if (body == nullptr && (synonyms.empty_bodies || node.value == "new")) {
    body = as_block(bench, nullptr, node.span);
  }
  if (body == nullptr) return;
  // `->(x) { ... }` has its parameters outside its block.
  if (node.value == "around") {
    node.value = {};
    if (body->kind == Kind::Lambda) body = body->take(Role::Body);
  }

  if (const Draft* receiver = node.take(Role::Receiver)) {
    const Draft* type = receiver->kind == Kind::Type ? receiver : receiver->find(Kind::Type);
    if (type != nullptr) node.owner = bare_type(type->value);
  }
  if (const Draft* name = take_own_name(bench, node)) take_name(bench, node, *name);
  if (node.value.empty()) node.kind = Kind::Lambda;
  Draft* result = node.take(Kind::Type);
  const bool is_void = result != nullptr ? result->value == "void"
                                         : synonyms.constructors.contains(node.value) &&
                                               synonyms.implicit_return && synonyms.dynamic_types;

  if (is_expression(body->kind) && !is_void) {
    body = bench.make(Kind::Return, body->span, {}, {body->as(Role::None)});
  }
  body = as_block(bench, body, node.span);
  if (synonyms.implicit_return && !is_void &&
      (result != nullptr || node.kind == Kind::Lambda || synonyms.dynamic_types)) {
    return_last_expression(bench, *body);
  }

  keep_parameters(bench, node, *body);
  if (result != nullptr && !is_void) node.children.push_back(result->as(Role::None));
  node.children.push_back(body->as(Role::Body));
  results.push_back(&node);
}

void fold_property(Workbench& bench, Draft& node, Results& results) {
  if (node.find(Role::Body) != nullptr) {
    node.kind = Kind::Function;
    if (node.find(Role::Declared) == nullptr) node.value = "this[]";
    fold_function(bench, node, results);
    return;
  }
  if (node.find(Kind::Lambda) == nullptr) {
    fold_declaration(bench, node, results);
    return;
  }
  const Draft* name = node.find(Role::Declared);
  const auto count = std::ranges::count(node.children, Kind::Lambda, &Draft::kind);
  for (bool first = true; Draft* accessor = node.take(Kind::Lambda); first = false) {
    accessor->kind = Kind::Function;
    accessor->value = name != nullptr ? bench.source.text(name->span) : "this[]";
    // A later accessor is named where it says `get` or `set`.
    accessor->name = first && name != nullptr
                         ? name->span
                         : Span{accessor->span.begin, accessor->span.begin + 3};
    if (name != nullptr) {
      std::ranges::copy_if(node.children,
                           std::inserter(accessor->children, accessor->children.begin()),
                           [](const Draft* child) { return child->kind == Kind::Parameter; });
    }
    if (first) accessor->span.begin = node.span.begin;
    if (count == 1) accessor->span.end = node.span.end;
    results.push_back(accessor->as(Role::None));
  }
}

void fold_class(Workbench& bench, Draft& node) {
  if (const Draft* name = node.take(Role::Declared)) {
    node.value = bare_type(name->value);
    // In `class Point(val x: Int)`, the class's name is also its constructor's.
    if (Draft* first = node.find(Kind::Function);
        first != nullptr && first->value == "new" && first->name == first->span) {
      first->value = node.value;
      first->name = name->span;
      first->span.begin = name->span.begin;
    }
  }
  // C's `struct point` only names a type.
  if (node.children.empty()) {
    node.kind = Kind::Type;
    return;
  }
  fold_statements(bench, node);
}

Draft* name_function(Draft& holder, const Draft& target, Draft& value) {
  const bool is_name = target.kind == Kind::Name || target.kind == Kind::Member ||
                       (target.kind == Kind::String && is_callable(value.kind));
  if (!is_name || (holder.kind == Kind::Assign && holder.value != "=")) return &holder;
  if (value.kind == Kind::List) {
    const std::string_view owner =
        target.value == "prototype" ? qualifier_of(target) : target.value;
    for (Draft* method : value.children) {
      if (method->kind == Kind::Function && owner != "exports") method->owner = owner;
    }
  }
  if (value.kind == Kind::Class && value.value.empty()) value.value = target.value;
  if (value.kind != Kind::Lambda && value.kind != Kind::Function) return &holder;
  if (target.value != "exports" || value.value.empty()) {
    value.value = target.value;
    value.name = target.name;
  }
  value.kind = Kind::Function;
  value.is_qualified = target.kind == Kind::Member || target.is_qualified;
  value.owner = qualifier_of(target);
  value.span = holder.span;
  return value.as(Role::None);
}

}  // namespace cognate::syntax
