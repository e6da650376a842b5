#include <algorithm>

#include "analysis/syntax/characters.h"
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

bool is_followed_by_semicolon(const Workbench& bench, const Draft& statement) {
  const std::string& text = bench.source.text();
  std::size_t at = statement.span.end;
  while (at < text.size() && (is_space(text[at]) || text[at] == ')')) ++at;
  return text[at] == ';';
}

// Rust returns the last expression of a body, through any `if` or `match` around it.
void return_last_expression(Workbench& bench, Draft& body) {
  std::vector<Draft*> ends{&body};
  while (!ends.empty()) {
    Draft* holder = ends.back();
    ends.pop_back();
    if (holder->kind == Kind::If || holder->kind == Kind::Switch) {
      std::ranges::copy_if(holder->children, std::back_inserter(ends), [](const Draft* child) {
        return child->role != Role::Condition && child->role != Role::Value;
      });
      continue;
    }
    if (holder->children.empty() || holder->children.back()->role == Role::Condition) continue;
    Draft*& last = holder->children.back();
    if (last->kind == Kind::If || last->kind == Kind::Switch || last->kind == Kind::Block) {
      ends.push_back(last);
    } else if (is_expression(last->kind) && !is_followed_by_semicolon(bench, *last)) {
      last = bench.make(Kind::Return, last->span, {}, {last});
    }
  }
}

}  // namespace

void fold_function(Workbench& bench, Draft& node, Results& results) {
  Draft* body = node.take(Role::Body);
  if (body == nullptr) body = node.take(Kind::Block);
  if (body == nullptr) body = node.take(Kind::Try);
  if (body == nullptr) return;

  if (const Draft* receiver = node.take(Role::Receiver)) {
    if (const Draft* type = receiver->find(Kind::Type)) node.owner = bare_type(type->value);
  }
  if (const Draft* name = node.take(Role::Declared)) take_name(bench, node, *name);
  if (node.value.empty()) node.kind = Kind::Lambda;
  Draft* result = node.take(Kind::Type);
  const bool is_void = result != nullptr && result->value == "void";

  if (is_expression(body->kind) && !is_void) {
    body = bench.make(Kind::Return, body->span, {}, {body->as(Role::None)});
  }
  body = as_block(bench, body, node.span);
  if (bench.synonyms.implicit_return && (result != nullptr || node.kind == Kind::Lambda)) {
    return_last_expression(bench, *body);
  }

  // A constructor's initialisers are its first statements.
  Drafts parts = bench.list();
  Drafts initialisers = bench.list();
  for (Draft* child : node.children) {
    if (child->role == Role::Init) {
      initialisers.push_back(fold_initialiser(*child));
    } else if (child->kind == Kind::Parameter && !child->children.front()->is(Kind::Type, "void")) {
      parts.push_back(child->as(Role::None));
    }
  }
  if (!initialisers.empty()) body->span.begin = initialisers.front()->span.begin;
  body->children.insert(body->children.begin(), initialisers.begin(), initialisers.end());
  if (result != nullptr && !is_void) parts.push_back(result->as(Role::None));
  parts.push_back(body->as(Role::Body));
  node.children = std::move(parts);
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
    if (first) accessor->span.begin = node.span.begin;
    if (count == 1) accessor->span.end = node.span.end;
    results.push_back(accessor->as(Role::None));
  }
}

void fold_class(Workbench& bench, Draft& node) {
  if (const Draft* name = node.take(Role::Declared)) node.value = bare_type(name->value);
  // C's `struct point` only names a type.
  if (node.children.empty()) {
    node.kind = Kind::Type;
    return;
  }
  fold_statements(bench, node);
}

Draft* name_function(Draft& holder, const Draft& target, Draft& value) {
  const bool is_name = target.kind == Kind::Name || target.kind == Kind::Member;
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
