#include <utility>

#include "analysis/syntax/parsing/folds.h"

namespace cognate::syntax {
namespace {

bool is_infix(const Draft& node) {
  const bool has_operator =
      node.kind == Kind::Binary || node.kind == Kind::Range || node.kind == Kind::Conditional;
  return has_operator && node.children.size() >= 2 && !node.in_parentheses;
}

// Whether more of its last operand could follow.
bool is_open(const Draft& node) {
  return is_infix(node) ||
         (node.kind == Kind::Unary && node.children.size() == 1 && !node.in_parentheses);
}

// Higher binds tighter. 0 for what cannot be regrouped.
int level_of(const Workbench& bench, const Draft& node) {
  if (!is_infix(node)) return 0;
  const auto& levels = bench.synonyms.precedence;
  const auto found = levels.find(node.kind == Kind::Binary ? node.value : kind_name(node.kind));
  return found == levels.end() ? 0 : found->second;
}

void replace(Draft*& place, Draft* node, Role role) { place = node->as(role); }

}  // namespace

Loan lend_last_operand(Draft& node) {
  const bool is_postfix = node.kind == Kind::Member || node.kind == Kind::Call;
  if (!is_postfix || node.children.size() < 2 || !is_open(*node.children.front())) return {};
  Draft* const operation = node.children.front();
  Draft** operand = nullptr;
  for (Draft* outer = operation; operand == nullptr || is_open(*outer); outer = *operand) {
    outer->span.end = node.span.end;
    operand = &outer->children.back();
  }
  const Role role = (*operand)->role;
  node.children.front() = (*operand)->as(operation->role);
  node.span.begin = (*operand)->span.begin;
  return {operation->as(Role::None), operand, role};
}

Draft* by_precedence(const Workbench& bench, Draft& node) {
  const int level = level_of(bench, node);
  Draft* root = &node;
  Draft** place = &root;
  // Each turn lifts the loosest operator beside `node` above it.
  while (level != 0) {
    Draft* const left = node.children.front();
    Draft* const right = node.children.back();
    const int left_level = level_of(bench, *left);
    const int right_level = level_of(bench, *right);
    const bool groups_left = node.kind != Kind::Conditional && node.value != "??";
    const bool lifts_left = left_level != 0 && left_level < level;
    const bool lifts_right = right_level != 0 && right_level < level + (groups_left ? 1 : 0) &&
                             (!lifts_left || right_level <= left_level);
    if (!lifts_left && !lifts_right) break;
    Draft* const lifted = lifts_right ? right : left;
    Draft*& inner = lifts_right ? lifted->children.front() : lifted->children.back();
    const Role inner_role = inner->role;
    replace(lifts_right ? node.children.back() : node.children.front(), inner, lifted->role);
    replace(*place, lifted, node.role);
    replace(inner, &node, inner_role);
    lifted->span = node.span;
    if (lifts_right) {
      node.span.end = node.children.back()->span.end;
    } else {
      node.span.begin = node.children.front()->span.begin;
    }
    place = &inner;
  }
  return root;
}

}  // namespace cognate::syntax
