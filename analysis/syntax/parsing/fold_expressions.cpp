#include <algorithm>

#include "analysis/syntax/characters.h"
#include "analysis/syntax/parsing/folds.h"

namespace cognate::syntax {
namespace {

bool is_arguments(const Draft* node) { return node->is(Kind::List, kArguments); }

// `std::max` and `Math.max` are plain `max`.
bool is_namespace(const Workbench& bench, const Draft* node) {
  return node->kind == Kind::Name && !node->is_qualified &&
         bench.synonyms.namespaces.contains(node->value);
}

void put_receiver_first(Draft& node, Draft* receiver) {
  node.clear_roles();
  if (receiver != nullptr)
    node.children.insert(node.children.begin(), receiver->as(Role::Receiver));
}

// `Foo(x)`, `NewFoo(x)` and `Foo::new(x)` all make a Foo.
bool becomes_new(const Workbench& bench, Draft& call, const Draft* receiver) {
  const Synonyms& synonyms = bench.synonyms;
  const std::string_view name = call.value;
  if (const std::string_view type = synonyms.constructed_by(name); !type.empty()) {
    call.value = type;
  } else if (name == "new" && receiver != nullptr && receiver->kind != Kind::New &&
             receiver->kind != Kind::Call && synonyms.constructors.contains(name)) {
    call.value = bare_type(receiver->value);
  } else if (!synonyms.capitalised_calls_construct || name.empty() || !is_upper(name[0]) ||
             unified(synonyms.calls, name) == "cast") {
    return false;
  }
  call.kind = Kind::New;
  call.clear_roles();
  return true;
}

// Library calls that other languages write with an operator.
Draft* fold_library_call(Workbench& bench, Draft& call) {
  Drafts& parts = call.children;
  const bool has_receiver = call.find(Role::Receiver) != nullptr;
  if (call.value == "cast" && parts.size() == 1) {
    call.kind = Kind::Cast;
    call.value = {};
    call.clear_roles();
  } else if (call.value == "throw") {
    call.kind = Kind::Throw;
    call.value = {};
    // `raise Failure, "why"` makes a Failure.
    if (bench.synonyms.bare_calls && !parts.empty() && !parts[0]->value.empty() &&
        is_upper(parts[0]->value[0]) &&
        (parts[0]->kind == Kind::Name || parts[0]->kind == Kind::Member)) {
      Draft* made = bench.make(Kind::New, {parts[0]->span.begin, call.span.end}, parts[0]->value);
      made->children.assign(parts.begin() + 1, parts.end());
      call.arrange({made});
    }
  } else if (call.value == "itself" && parts.size() == 1) {
    return parts[0];
  } else if (call.value == "equals" && parts.size() == 2) {
    call.kind = Kind::Binary;
    call.value = "==";
    call.clear_roles();
  } else if (call.value == "get" && has_receiver && parts.size() == 2) {
    call.kind = Kind::Index;
    call.value = {};
  } else if (call.value == "put" && has_receiver && parts.size() == 3) {
    Draft* element =
        bench.make(Kind::Index, {call.span.begin, parts[1]->span.end}, {}, {parts[0], parts[1]});
    return bench.make(Kind::Assign, call.span, "=",
                      {element->as(Role::Target), parts[2]->as(Role::Value)});
  } else if (call.value == "slice" && has_receiver && (parts.size() == 2 || parts.size() == 3)) {
    Draft* range = bench.make(Kind::Range, {parts[1]->span.begin, parts.back()->span.end}, "<");
    range->children.assign(parts.begin() + 1, parts.end());
    return bench.make(Kind::Index, call.span, {}, {parts[0], range});
  }
  return fold_call_as_syntax(bench, call);
}

// A block after a call's parentheses is its last argument.
bool takes_trailing_block(const Draft& outer, const Draft* callee) {
  return callee != nullptr && (callee->kind == Kind::Call || callee->kind == Kind::New) &&
         !callee->is_property && outer.children.size() == 1 &&
         outer.children[0]->kind == Kind::Lambda;
}

}  // namespace

Draft* fold_unary(Workbench& bench, Draft& node) {
  node.clear_roles();
  if (node.children.size() != 1) return &node;
  Draft* operand = node.children[0];
  if (node.value == "-" && operand->kind == Kind::Number) {
    operand->span = node.span;
    return negated(bench, operand);
  }
  if (operand->span.begin == node.span.begin) {
    if (node.value == "++") node.value = "post++";
    if (node.value == "--") node.value = "post--";
    if (node.value == "!") return operand;  // C#'s "this is not null"
  }
  // `!a.equals(b)` is `a != b`.
  if (node.value == "!" && operand->is(Kind::Binary, "==")) {
    operand->value = "!=";
    operand->span = node.span;
    return operand;
  }
  return &node;
}

void fold_conditional(Draft& node) {
  Drafts& parts = node.children;
  if (parts.size() != 3 || node.find(Role::Condition) != nullptr) return;
  node.arrange({parts[1]->as(Role::Condition), parts[0]->as(Role::Body), parts[2]->as(Role::Else)});
}

// Leaves out a step of one in the range's own direction.
void add_step(Draft& range, Draft* step) {
  if (!step->is(Kind::Number, range.value.starts_with('<') ? "1" : "-1")) {
    range.children.push_back(step->as(Role::Step));
  }
}

void fold_range(Workbench& bench, Draft& node) {
  node.clear_roles();
  if (node.value != "<=") node.value = "<";
  const char first = bench.source.text()[node.span.begin];
  if (first == ':' || first == '.') {
    node.children.insert(node.children.begin(),
                         bench.make(Kind::Number, {node.span.begin, node.span.begin}, "0"));
  }
}

void fold_index(Workbench& bench, Draft& node) {
  if (node.children.empty()) return;
  Draft* receiver = node.children.front();
  node.children.erase(node.children.begin());
  if (node.value == "slice") {
    const Span span{receiver->span.end, node.span.end};
    Draft* start = node.take(Role::Init);
    if (start == nullptr) start = bench.make(Kind::Number, {span.begin, span.begin}, "0");
    Draft* range = bench.make(Kind::Range, span, "<", {start, node.take(Role::Value)});
    range->clear_roles();
    node.value = {};
    node.arrange({range});
  }
  put_receiver_first(node, receiver);
}

Draft* fold_member(Workbench& bench, Draft& node) {
  if (node.children.empty()) return &node;
  Draft* name = node.children.back();
  // `a::b::c` nests to the right; its innermost qualifier says enough.
  if (node.children.size() == 1 || name->kind == Kind::Member) return name;
  Draft* receiver = node.children.front();
  node.value = name->kind == Kind::Type ? bare_type(name->value) : name->value;
  node.name = name->name;
  if (receiver->kind == Kind::Type) {
    receiver->kind = Kind::Name;
    receiver->value = bare_type(receiver->value);
  }
  const bool through_self = receiver->kind == Kind::Self;
  if (through_self || is_namespace(bench, receiver)) {
    node.kind = Kind::Name;
    node.is_qualified = true;
    node.children.clear();
    return &node;
  }
  node.arrange({receiver->as(Role::Receiver)});
  if (const auto found = bench.synonyms.properties.find(node.value);
      found != bench.synonyms.properties.end()) {
    node.kind = Kind::Call;
    node.value = found->second;
    node.is_property = true;
    return fold_call_as_syntax(bench, node);
  }
  return &node;
}

Draft* fold_call(Workbench& bench, Draft& node) {
  Draft* receiver = node.take(Role::Receiver);
  Draft* callee = node.take(Role::Callee);
  if (takes_trailing_block(node, callee)) {
    callee->children.push_back(node.children[0]->as(Role::None));
    callee->span = node.span;
    callee->value = unified(bench.synonyms.calls, callee->value);
    return fold_call_as_syntax(bench, *callee->as(Role::None));
  }
  if (const Draft* indices = node.find(Kind::List);
      callee != nullptr && indices != nullptr && indices->value == "[]") {
    node.kind = Kind::Index;
    node.children = Drafts(indices->children, node.children.get_allocator());
    put_receiver_first(node, callee);
    return &node;
  }
  bench.open_up(node, is_arguments);
  if (callee != nullptr) {
    const bool qualified = callee->kind == Kind::Member || callee->is_property;
    if (qualified) receiver = callee->find(Role::Receiver);
    if (!qualified && callee->kind != Kind::Name && callee->kind != Kind::Self &&
        callee->kind != Kind::Type) {
      node.clear_roles();
      node.children.insert(node.children.begin(), callee);
      return &node;
    }
    node.value = callee->kind == Kind::Type ? bare_type(callee->value) : callee->value;
    node.name = callee->name;
    node.is_qualified = callee->is_qualified;
  }
  if (receiver != nullptr && (receiver->kind == Kind::Self || is_namespace(bench, receiver))) {
    receiver = nullptr;
    node.is_qualified = true;
  }
  if (becomes_new(bench, node, receiver)) return &node;
  if (receiver == nullptr && !node.children.empty() &&
      bench.synonyms.receiver_first.contains(node.value)) {
    receiver = node.children.front();
    node.children.erase(node.children.begin());
  }
  node.is_qualified = node.is_qualified || receiver != nullptr;
  node.value = unified(bench.synonyms.calls, node.value);
  put_receiver_first(node, receiver);
  return fold_library_call(bench, node);
}

Draft* fold_infix(Workbench& bench, Draft& node) {
  if (node.children.size() != 3) return &node;
  node.kind = Kind::Call;
  node.children[0]->role = Role::Receiver;
  node.children[1]->role = Role::Callee;
  return fold_call(bench, node);
}

void fold_new(Workbench& bench, Draft& node) {
  if (const Draft* type = node.take(Kind::Type)) node.value = bare_type(type->value);
  bench.open_up(node, [](const Draft* child) {
    return child->kind == Kind::List || child->kind == Kind::Block;
  });
  node.clear_roles();
  if (node.value.empty()) node.kind = Kind::List;
}

void fold_cast(Draft& node) {
  node.clear_roles();
  if (node.children.size() == 2 && node.children[0]->kind != Kind::Type) {
    std::swap(node.children[0], node.children[1]);
  }
}

void fold_comprehension(Draft& node) {
  node.kind = Kind::List;
  if (Draft* element = node.take(Role::Body)) node.children.push_back(element);
  node.clear_roles();
}

}  // namespace cognate::syntax
