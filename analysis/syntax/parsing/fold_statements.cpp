#include <algorithm>
#include <ranges>
#include <utility>

#include "analysis/syntax/parsing/folds.h"

namespace cognate::syntax {
namespace {

bool is_block(const Draft* node) { return node->kind == Kind::Block; }

bool same_name(const Draft* left, const Draft* right) {
  return left->kind == Kind::Name && right->is(Kind::Name, left->value) &&
         left->is_qualified == right->is_qualified;
}

// Where its value is unused, `i++` is `i += 1`.
void fold_increment(Workbench& bench, Draft& node) {
  const bool up = node.value.ends_with("++");
  if (node.kind != Kind::Unary || node.children.size() != 1 ||
      (!up && !node.value.ends_with("--"))) {
    return;
  }
  node.kind = Kind::Assign;
  node.value = up ? "+=" : "-=";
  node.arrange({node.children[0]->as(Role::Target),
                bench.make(Kind::Number, {node.span.end, node.span.end}, "1")->as(Role::Value)});
}

// Where its value is unused, `xs << x` may be a call.
void fold_operator_call(const Workbench& bench, Draft& node) {
  if (node.kind != Kind::Binary || node.children.size() != 2) return;
  const auto found = bench.synonyms.calls.find(node.value);
  if (found == bench.synonyms.calls.end()) return;
  node.kind = Kind::Call;
  node.value = found->second;
  node.is_qualified = true;
  node.children[0]->role = Role::Receiver;
}

// Python's `range(start, limit, step)`.
void fold_range_call(Workbench& bench, Draft& call) {
  Drafts& parts = call.children;
  if (!call.is(Kind::Call, "range") || call.is_qualified || parts.empty() || parts.size() > 3)
    return;
  Draft* step = parts.size() == 3 ? parts[2] : nullptr;
  if (parts.size() == 1) {
    call.arrange({bench.make(Kind::Number, {call.span.begin, call.span.begin}, "0"), parts[0]});
  }
  parts.resize(2);
  call.kind = Kind::Range;
  call.value = step != nullptr && step->value.starts_with('-') ? ">" : "<";
  if (step != nullptr) add_step(call, step);
}

void fold_for_each(Workbench& bench, Draft& node, Draft* variable, Draft* body) {
  Draft* values = node.take(Role::Value);
  if (values != nullptr) fold_range_call(bench, *values);
  bool over_keys = node.value == "in";
  if (bench.synonyms.lone_loop_variable_is_key) {
    over_keys = variable->kind != Kind::List;
    if (variable->children.size() == 2 && variable->children[0]->is(Kind::Name, "_")) {
      variable = variable->children[1];
    }
  }
  node.kind = Kind::ForEach;
  node.value = over_keys ? "keys" : "";
  node.arrange({variable->as(Role::Declared), values, body});
}

// `for (i = a; i < b; i += c)` is a for-each over a range.
bool fold_counting_loop(Workbench& bench, Draft& node, Draft* body) {
  if (node.children.size() != 3) return false;
  Draft* init = node.find(Role::Init);
  Draft* test = node.find(Role::Condition);
  Draft* step = node.find(Role::Step);
  if (init == nullptr || test == nullptr || step == nullptr) return false;
  const bool compares =
      test->kind == Kind::Binary && test->children.size() == 2 &&
      (test->value == "<" || test->value == "<=" || test->value == ">" || test->value == ">=");
  const bool steps =
      (step->is(Kind::Assign, "+=") || step->is(Kind::Assign, "-=")) && step->children.size() == 2;
  if (!init->is(Kind::Assign, "=") || init->children.size() < 2 || !compares || !steps)
    return false;
  Draft* counter = init->children.front();
  if (!same_name(counter, test->children[0]) || !same_name(counter, step->children[0]))
    return false;

  Draft* start = init->children.back()->as(Role::None);
  Draft* range = bench.make(Kind::Range, {start->span.begin, step->span.end}, test->value,
                            {start, test->children[1]});
  add_step(*range, step->value == "-=" ? negated(bench, step->children[1]) : step->children[1]);
  node.kind = Kind::ForEach;
  if (bench.synonyms.assignment_declares) counter->role = Role::Declared;
  node.arrange({counter, range->as(Role::Value), body});
  return true;
}

void hoist_init(Workbench& bench, Draft& node, Results& results) {
  while (Draft* init = node.take(Role::Init)) {
    fold_increment(bench, *init);
    results.push_back(init->as(Role::None));
  }
}

// Some grammars put a handler's type, its `catch (e)` and its block side by side.
void join_handlers(Workbench& bench, Draft& node) {
  Drafts parts = bench.list();
  Draft* type = nullptr;
  for (Draft* child : node.children) {
    if (child->role == Role::Condition) {
      type = make_type(bench, child->span);
      continue;
    }
    if (child->role != Role::Step || !is_block(child)) {
      parts.push_back(child);
      continue;
    }
    if (parts.empty() || parts.back()->kind != Kind::Catch ||
        parts.back()->span.end != parts.back()->children.back()->span.begin) {
      parts.push_back(bench.make(Kind::Catch, child->span));
    } else {
      parts.back()->children.pop_back();
    }
    Draft& handler = *parts.back();
    if (type != nullptr) {
      handler.span.begin = type->span.begin;
      handler.children.push_back(std::exchange(type, nullptr));
    }
    handler.children.push_back(child->as(Role::Body));
    handler.span.end = child->span.end;
  }
  node.children = std::move(parts);
}

}  // namespace

Draft* take_body(Workbench& bench, Draft& node) {
  const auto is_statement = [](const Draft* child) {
    return child->role == Role::Body && child->kind != Kind::Catch && child->kind != Kind::Finally;
  };
  if (std::ranges::count_if(node.children, is_statement) < 2 || !bench.synonyms.implicit_return)
    return node.take(Role::Body);
  Draft* block = bench.make(Kind::Block, node.span);
  std::ranges::copy_if(node.children, std::back_inserter(block->children), is_statement);
  std::erase_if(node.children, is_statement);
  block->span = {block->children.front()->span.begin, block->children.back()->span.end};
  fold_statements(bench, *block);
  return block->as(Role::Body);
}

Draft* as_block(Workbench& bench, Draft* statement, Span otherwise) {
  if (statement != nullptr && is_block(statement)) return statement;
  Draft* block = bench.make(
      Kind::Block, statement != nullptr ? statement->span : Span{otherwise.end, otherwise.end}, {},
      {statement});
  fold_statements(bench, *block);
  return block;
}

void fold_statements(Workbench& bench, Draft& node) {
  if (node.kind != Kind::Block) bench.open_up(node, is_block);
  std::erase_if(node.children, [&](const Draft* child) {
    const bool is_docstring = bench.synonyms.docstrings && child->kind == Kind::String &&
                              child->children.empty() && child->role != Role::Condition;
    if (is_docstring) bench.comments.push_back(child->span);
    return is_docstring;
  });
  for (Draft* child : node.children) {
    if (node.kind == Kind::Case && child->role == Role::Condition) continue;
    fold_increment(bench, *child->as(Role::None));
    fold_operator_call(bench, *child);
  }
}

void fold_if(Workbench& bench, Draft& node, Results& results) {
  hoist_init(bench, node, results);
  fold_conditions(bench, node, results);
  Draft* condition = node.take(Role::Condition);
  Draft* body = as_block(bench, nullptr, node.span);
  Draft* other = as_block(bench, nullptr, node.span);
  for (Draft* child : node.children)
    (child->role == Role::Else ? other : body)->children.push_back(child);

  // Python lists `elif` and `else` clauses side by side; elsewhere they nest.
  Drafts& branches = other->children;
  for (; branches.size() > 1 && branches.front()->is(Kind::If, "elif"); branches.pop_back()) {
    Draft* earlier = branches[branches.size() - 2];
    Draft* later = branches.back();
    later->value = {};
    earlier->children.push_back(later->as(Role::Else));
    earlier->span.end = later->span.end;
  }
  const auto settle = [&](Draft* block) {
    if (block->children.empty()) return block;
    if (block->children.size() == 1 && is_block(block->children[0])) return block->children[0];
    block->span = {block->children.front()->span.begin, block->children.back()->span.end};
    fold_statements(bench, *block);
    return block;
  };
  body = settle(body);
  other = settle(other);
  if (other->children.size() == 1 && other->children[0]->kind == Kind::If)
    other = other->children[0];
  other->value = {};
  node.arrange(
      {condition, body->as(Role::Body), other->children.empty() ? nullptr : other->as(Role::Else)});
  results.push_back(&node);
}

void fold_loop(Workbench& bench, Draft& node) {
  if (node.value == "not" || node.value == "while") {
    Results bindings;
    fold_conditions(bench, node, bindings);
    node.value = {};
    for (Draft* binding : std::views::reverse(bindings))
      node.children.insert(node.children.begin(), binding->as(Role::Init));
  }
  Draft* body = as_block(bench, node.take(Role::Body), node.span)->as(Role::Body);
  // Python's `for ... else`.
  Draft* otherwise = node.take(Role::Else);
  if (Draft* variable = node.take(Role::Declared)) {
    fold_for_each(bench, node, variable, body);
  } else {
    for (Draft* child : node.children) {
      if (child->role == Role::None || child->role == Role::Value) child->role = Role::Condition;
      if (child->role == Role::Step) fold_increment(bench, *child);
    }
    std::erase_if(node.children, [](const Draft* child) {
      return child->is(Kind::Boolean, "true") || child->is(Kind::Number, "1");
    });
    if (!fold_counting_loop(bench, node, body)) node.children.push_back(body);
  }
  if (otherwise != nullptr) node.children.push_back(otherwise);
}

void fold_switch(Workbench& bench, Draft& node, Results& results) {
  hoist_init(bench, node, results);
  if (Draft* otherwise = node.find(Role::Else)) otherwise->kind = Kind::Case;
  bench.open_up(node, is_block);
  if (node.value == "chain") {
    node.value = {};
    if (Draft* chain = as_if_chain(bench, node)) {
      results.push_back(chain);
      return;
    }
  }
  for (Draft* child : node.children) {
    const bool is_subject = child->role == Role::Condition || child->role == Role::Value;
    child->role = is_subject ? Role::Value : Role::None;
  }
  results.push_back(&node);
}

void fold_try(Workbench& bench, Draft& node) {
  if (node.find(Role::Step) != nullptr) join_handlers(bench, node);
  for (Draft* child : node.children) {
    if (child->kind == Kind::Catch || child->kind == Kind::Finally) child->role = Role::None;
  }
  if (Draft* body = take_body(bench, node)) {
    const auto is_later = [&](const Draft* child) { return child->span.begin >= body->span.end; };
    node.children.insert(std::ranges::find_if(node.children, is_later), body);
  }
  for (Draft*& child : node.children) {
    if (child->kind == Kind::Catch || child->kind == Kind::Finally) continue;
    if (child->role == Role::Body || (child->role == Role::None && is_block(child))) {
      child = as_block(bench, child, node.span)->as(Role::Body);
    } else if (child->role != Role::Else) {
      child->role = Role::Init;
    }
  }
}

void fold_catch(Workbench& bench, Draft& node) {
  Draft* body = as_block(bench, node.take(Kind::Block), node.span);
  bench.open_up(node, [](const Draft* child) {
    return child->kind == Kind::Parameter || child->kind == Kind::Declare ||
           child->kind == Kind::Assign;
  });
  Draft* variable = node.take(Role::Declared);
  for (Draft*& child : node.children) {
    if (child->kind != Kind::Binary) child = make_type(bench, child->span);
  }
  if (variable != nullptr) node.children.insert(node.children.begin(), variable);
  node.children.push_back(body->as(Role::Body));
}

}  // namespace cognate::syntax
