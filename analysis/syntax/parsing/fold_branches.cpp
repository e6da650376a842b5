#include <algorithm>
#include <array>
#include <utility>

#include "analysis/syntax/characters.h"
#include "analysis/syntax/parsing/folds.h"

namespace cognate::syntax {
namespace {

// `&&` and `||` are only turned round near the top, which bounds the recursion.
Draft* opposite_of(Workbench& bench, Draft* test, int depth = 8) {
  using Pair = std::pair<std::string_view, std::string_view>;
  static constexpr std::array kOpposites{Pair{"==", "!="}, Pair{"<", ">="}, Pair{">", "<="},
                                         Pair{"&&", "||"}};
  if (test->is(Kind::Unary, "!") && test->children.size() == 1) return test->children[0];
  const bool joins = test->is(Kind::Binary, "&&") || test->is(Kind::Binary, "||");
  for (const auto& [one, other] : kOpposites) {
    if (depth == 0 || (!test->is(Kind::Binary, one) && !test->is(Kind::Binary, other))) continue;
    test->value = test->value == one ? other : one;
    if (joins) {
      for (Draft*& operand : test->children) operand = opposite_of(bench, operand, depth - 1);
    }
    return test;
  }
  return bench.make(Kind::Unary, test->span, "!", {test->as(Role::None)});
}

Draft* joined(Workbench& bench, std::string_view sign, Draft* left, Draft* right) {
  if (left == nullptr) return right;
  return bench.make(Kind::Binary, {left->span.begin, right->span.end}, sign,
                    {left->as(Role::None), right->as(Role::None)});
}

// `let a = b` in a condition is `a = b`, and then the test `a != null`.
Draft* join_conditions(Workbench& bench, Draft& node, Results& results) {
  Draft* whole = nullptr;
  Drafts rest = bench.list();
  for (auto at = node.children.begin(); at != node.children.end(); ++at) {
    Draft* test = *at;
    if (test->role != Role::Declared && test->role != Role::Condition) {
      rest.push_back(test);
      continue;
    }
    if (test->role == Role::Declared) {
      Draft* const name = test;
      const bool has_value = at + 1 != node.children.end() && at[1]->role == Role::Value;
      Draft* const value = has_value ? *++at : name;
      const Span span{name->span.begin, value->span.end};
      if (!value->is(Kind::Name, name->value))
        results.push_back(bench.make(Kind::Assign, span, "=", {name, value}));
      test = bench.make(Kind::Binary, span, "!=",
                        {bench.make(Kind::Name, name->span, name->value),
                         bench.make(Kind::Null, {span.end, span.end})});
    }
    whole = joined(bench, "&&", whole, test);
  }
  node.children = std::move(rest);
  return whole;
}

// Visits the place of each statement with which a body can end.
template <typename Visit>
void each_last_statement(Draft& body, Visit visit) {
  const auto has_branches = [](const Draft* node) {
    return node->kind == Kind::If || node->kind == Kind::Switch || node->kind == Kind::Try ||
           node->kind == Kind::Catch;
  };
  for (std::vector<Draft*> ends{&body}; !ends.empty();) {
    Draft* holder = ends.back();
    ends.pop_back();
    if (has_branches(holder)) {
      std::ranges::copy_if(holder->children, std::back_inserter(ends), [](const Draft* child) {
        return child->role != Role::Condition && child->role != Role::Value &&
               child->kind != Kind::Finally;
      });
    } else if (!holder->children.empty() && holder->children.back()->role != Role::Condition) {
      Draft*& last = holder->children.back();
      has_branches(last) || last->kind == Kind::Block ? ends.push_back(last) : visit(last);
    }
  }
}

bool is_followed_by_semicolon(const Workbench& bench, const Draft& statement) {
  const std::string& text = bench.source.text();
  std::size_t at = statement.span.end;
  while (at < text.size() && (is_space(text[at]) || text[at] == ')')) ++at;
  return text[at] == ';' && !bench.synonyms.optional_semicolons;
}

// Null unless the branch is one expression.
Draft* value_of(const Draft* branch) {
  const bool is_single =
      branch != nullptr && branch->kind == Kind::Block && branch->children.size() == 1;
  return is_single && is_expression(branch->children[0]->kind) ? branch->children[0] : nullptr;
}

void make_conditional(Draft& first) {
  std::vector<Draft*> chain;
  Draft* last = &first;
  for (; last != nullptr && last->kind == Kind::If; last = last->find(Role::Else)) {
    if (last->children.size() != 3 || value_of(last->find(Role::Body)) == nullptr) return;
    chain.push_back(last);
  }
  if (value_of(last) == nullptr) return;
  for (Draft* link : chain) {
    link->kind = Kind::Conditional;
    link->children[1] = value_of(link->children[1])->as(Role::Body);
  }
  chain.back()->children[2] = value_of(last)->as(Role::Else);
}

}  // namespace

void fold_conditions(Workbench& bench, Draft& node, Results& results) {
  const bool is_negated = node.value == "not";
  if (!is_negated && !bench.synonyms.condition_lists) return;
  Draft* test = join_conditions(bench, node, results);
  if (is_negated) node.value = {};
  if (test == nullptr) return;
  if (is_negated) test = opposite_of(bench, test);
  node.children.insert(node.children.begin(), test->as(Role::Condition));
}

void fold_branch_values(Shape shape, Draft& node) {
  const bool holds_statements =
      shape == Shape::Node && (node.kind < Kind::Return || node.kind == Kind::Error);
  for (Draft* child : node.children) {
    if (child->kind == Kind::If && !holds_statements) make_conditional(*child);
  }
}

Draft* as_if_chain(Workbench& bench, Draft& node) {
  Draft* chain = nullptr;
  for (auto at = node.children.rbegin(); at != node.children.rend(); ++at) {
    Draft* branch = *at;
    if (branch->kind != Kind::Case) return nullptr;
    const Span span{branch->span.begin, node.span.end};
    Draft* test = nullptr;
    while (Draft* next = branch->take(Role::Condition)) test = joined(bench, "||", test, next);
    branch->kind = Kind::Block;
    if (test != nullptr) branch->span.begin = test->span.end;
    chain = test == nullptr ? branch
                            : bench.make(Kind::If, span, {},
                                         {test->as(Role::Condition), branch->as(Role::Body),
                                          chain != nullptr ? chain->as(Role::Else) : nullptr});
  }
  if (chain != nullptr) chain->span = node.span;
  return chain;
}

Draft* fold_return(Workbench& bench, Draft& node) {
  node.clear_roles();
  if (node.children.size() != 1) return &node;
  Draft*& value = node.children[0];
  if (value->is(Kind::List, kArguments) && value->children.size() == 1) value = value->children[0];
  const bool branches =
      value->kind == Kind::If || value->kind == Kind::Switch || value->kind == Kind::Try;
  if (!bench.synonyms.branches_are_values || !(branches || value->kind == Kind::Throw))
    return &node;
  if (branches) return_last_expression(bench, *value);
  value->span = node.span;
  return value;
}

void return_last_expression(Workbench& bench, Draft& body) {
  each_last_statement(body, [&](Draft*& last) {
    if (is_expression(last->kind) && !is_followed_by_semicolon(bench, *last))
      last = bench.make(Kind::Return, last->span, {}, {last});
  });
}

void discard_last_expression(Draft& body) {
  each_last_statement(body, [](Draft*& last) {
    if (last->kind == Kind::Return && !last->children.empty() &&
        last->children[0]->span == last->span)
      last = last->children[0];
  });
}

}  // namespace cognate::syntax
