// The rewrites that bring every language's drafts to the shapes listed in tree.h. They see only
// unified kinds and roles, never a grammar. Each gets a node whose children are already folded,
// and accepts any children at all, since half-typed code leaves parts out.
#pragma once

#include <string_view>
#include <vector>

#include "analysis/syntax/parsing/draft.h"

namespace cognate::syntax {

// The nodes that take a folded node's place are appended here.
using Results = std::vector<Draft*>;

// fold_leaves.cpp
void fold_name(Workbench& bench, Draft& node);
void fold_number(Workbench& bench, Draft& node);
void fold_string(Workbench& bench, Draft& node);
Draft* make_type(Workbench& bench, Span span);
Draft* negated(Workbench& bench, Draft* operand);
// "Map" for "java.util.Map<K, V>".
std::string_view bare_type(std::string_view type);

// fold_expressions.cpp
Draft* fold_unary(Workbench& bench, Draft& node);
void fold_conditional(Draft& node);
void add_step(Draft& range, Draft* step);
void fold_range(Workbench& bench, Draft& node);
void fold_index(Workbench& bench, Draft& node);
Draft* fold_member(Workbench& bench, Draft& node);
Draft* fold_call(Workbench& bench, Draft& node);
void fold_new(Workbench& bench, Draft& node);
void fold_cast(Draft& node);
void fold_comprehension(Draft& node);
Draft* fold_infix(Workbench& bench, Draft& node);

// fold_calls.cpp
// The syntax that a call stands for, if its shared name is written like "binary:<<"; else the call.
Draft* fold_call_as_syntax(Workbench& bench, Draft& call);

// fold_branches.cpp
// Brings `guard`, `unless` and `if let a = b, c` to one plain condition. Bindings go to `results`.
void fold_conditions(Workbench& bench, Draft& node, Results& results);
// An `if` whose value is used becomes a Conditional.
void fold_branch_values(Shape shape, Draft& node);
// A switch without a subject is a chain of ifs. Null if it has no cases.
Draft* as_if_chain(Workbench& bench, Draft& node);
Draft* fold_return(Workbench& bench, Draft& node);
// Returns the last expression of a body, through any branches around it; or takes that back.
void return_last_expression(Workbench& bench, Draft& body);
void discard_last_expression(Draft& body);

// fold_precedence.cpp
struct Loan {
  Draft* operation = nullptr;
  Draft** operand = nullptr;  // where the folded node belongs in it
  Role role = Role::None;
};
// Where the grammar reads `a + b.c` as `(a + b).c`, gives the member or call `b` alone.
Loan lend_last_operand(Draft& node);
// The root of an operation, once it is grouped as the language's `precedence` says.
Draft* by_precedence(const Workbench& bench, Draft& node);

// fold_statements.cpp
Draft* as_block(Workbench& bench, Draft* statement, Span otherwise);
// Removes the node's Body, which is a Block if several statements have that role. Null if none has.
Draft* take_body(Workbench& bench, Draft& node);
void fold_statements(Workbench& bench, Draft& node);
void fold_if(Workbench& bench, Draft& node, Results& results);
void fold_loop(Workbench& bench, Draft& node);
void fold_switch(Workbench& bench, Draft& node, Results& results);
void fold_try(Workbench& bench, Draft& node);
void fold_catch(Workbench& bench, Draft& node);

// fold_declarations.cpp
Draft* fold_assign(const Workbench& bench, Draft& node);
Draft* fold_pair(Draft& node);
void fold_declaration(Workbench& bench, Draft& node, Results& results);
void fold_parameter(Workbench& bench, Draft& node, Results& results);
Draft* as_parameter(Workbench& bench, Draft* node);

// fold_definitions.cpp
void fold_function(Workbench& bench, Draft& node, Results& results);
void fold_property(Workbench& bench, Draft& node, Results& results);
void fold_class(Workbench& bench, Draft& node);
// Turns `holder`, which gives `value` the name `target`, into a Function if `value` is one.
Draft* name_function(Draft& holder, const Draft& target, Draft& value);

}  // namespace cognate::syntax
