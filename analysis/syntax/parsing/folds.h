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
void fold_range(Workbench& bench, Draft& node);
void fold_index(Workbench& bench, Draft& node);
Draft* fold_member(Workbench& bench, Draft& node);
Draft* fold_call(Workbench& bench, Draft& node);
void fold_new(Workbench& bench, Draft& node);
void fold_cast(Draft& node);
void fold_comprehension(Draft& node);

// fold_statements.cpp
Draft* as_block(Workbench& bench, Draft* statement, Span otherwise);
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
