#include "analysis/drift/messages.h"

#include <algorithm>

#include "analysis/drift/vocabulary.h"
#include "analysis/syntax/characters.h"
#include "analysis/syntax/words.h"
#include "support/text.h"

namespace cognate::drift {
namespace {

using syntax::Kind;
using syntax::NodeId;
using syntax::Tree;

bool is_prose(std::string_view text) {
  return contains(text, " ") && std::ranges::count_if(text, syntax::is_lower) >= 3;
}

bool is_message(const Tree& tree, NodeId id) {
  if (tree[id].kind == Kind::String) return is_prose(tree.value(id));
  const bool builds_text =
      tree[id].kind == Kind::Binary ? is_one_of(tree.value(id), "+ %") : tree.value(id) == "format";
  for (const NodeId part : tree.children(id)) {
    if (builds_text && is_message(tree, part)) return true;
  }
  return false;
}

bool reports(const Tree& tree, NodeId id) {
  if (tree[id].kind != Kind::Call && tree[id].kind != Kind::New)
    return tree[id].kind == Kind::Throw;
  const auto has_reporting_word = [&](NodeId named) {
    return std::ranges::any_of(syntax::words_in(tree.value(named)),
                               [](std::string_view word) { return is_listed(word, "reporting"); });
  };
  const NodeId receiver = tree.child(id, syntax::Role::Receiver);
  return has_reporting_word(id) ||
         (receiver != syntax::kNone && tree[receiver].kind == Kind::Name &&
          has_reporting_word(receiver));
}

}  // namespace

bool only_reports(const Tree& tree, NodeId statement) {
  const std::string name = lower_case(tree.value(statement));
  return tree[statement].kind == Kind::Call &&
         (name == "print" || (reports(tree, statement) && !contains(name, "assert")));
}

std::set<NodeId> messages_in(const workspace::FunctionRef& function) {
  const Tree& tree = function.tree();
  std::set<NodeId> messages;
  NodeId report_end = 0;
  for (NodeId id = function.node_id(); id < tree.end_of(function.node_id()); ++id) {
    if (id < report_end && is_message(tree, id)) {
      messages.insert(id);
      id = tree.end_of(id) - 1;
    } else if (syntax::is_callable(tree[id].kind) || tree[id].kind == Kind::Binary) {
      // Neither a callback nor a comparison is part of the report.
      if (id < report_end && tree[id].kind == Kind::Binary) id = tree.end_of(id) - 1;
      if (syntax::is_callable(tree[id].kind)) report_end = 0;
    } else if (reports(tree, id) && !contains(lower_case(tree.value(id)), "eq")) {
      report_end = std::max(report_end, tree.end_of(id));
    }
  }
  return messages;
}

}  // namespace cognate::drift
