#include "analysis/syntax/parsing/unify.h"

#include <fmt/format.h>
#include <tree_sitter/api.h>

#include <span>
#include <utility>

#include "analysis/syntax/parser.h"
#include "analysis/syntax/parsing/folds.h"
#include "support/error.h"

namespace cognate::syntax {
namespace {

bool is_leaf(Kind kind) {
  return kind == Kind::Jump || (kind >= Kind::Type && kind <= Kind::Null && kind != Kind::String);
}

bool has_operator(Kind kind) {
  return kind == Kind::Binary || kind == Kind::Unary || kind == Kind::Assign ||
         kind == Kind::Range || kind == Kind::ForEach;
}

Span span_of(TSNode node) { return {ts_node_start_byte(node), ts_node_end_byte(node)}; }

class Unifier {
 public:
  Unifier(const TSTree* tree, Workbench& bench)
      : bench_(bench), cursor_(ts_tree_cursor_new(ts_tree_root_node(tree))) {}
  Unifier(const Unifier&) = delete;
  Unifier& operator=(const Unifier&) = delete;
  ~Unifier() { ts_tree_cursor_delete(&cursor_); }

  Unified run() {
    open_.push_back({ts_tree_cursor_current_node(&cursor_), &unit_rule_});
    bool has_node = ts_tree_cursor_goto_first_child(&cursor_);
    while (has_node) {
      if (enter()) continue;
      while (!(has_node = ts_tree_cursor_goto_next_sibling(&cursor_)) && open_.size() > 1) {
        ts_tree_cursor_goto_parent(&cursor_);
        leave();
      }
    }
    leave();
    results_.front()->span = {0, static_cast<std::uint32_t>(bench_.source.text().size())};
    return {results_.front(), beyond_c_};
  }

 private:
  struct Frame {
    TSNode node;
    const Rule* rule;
    Slot slot;
    std::size_t first_child = 0;  // in `results_`
    std::string_view operator_text;
    const Rule* variant = nullptr;
    TSSymbol latest_child = 0;
  };

  const Rule& rule_of(TSNode node) const {
    const TSSymbol symbol = ts_node_symbol(node);
    const std::vector<Rule>& rules = bench_.synonyms.rules;
    return symbol < rules.size() ? rules[symbol] : error_rule_;
  }

  // Notes a child of the open node, and returns the slot that the child before it leaves for it.
  const Slot* note_child(TSNode child) {
    Frame& parent = open_.back();
    const Rule& rule = *parent.rule;
    if (rule.variants.empty() && rule.slots_after.empty()) return nullptr;
    const TSSymbol symbol = ts_node_symbol(child);
    if (const auto variant = std::ranges::find(rule.variants, symbol, &Rule::marker);
        variant != rule.variants.end()) {
      parent.variant = &*variant;
    }
    // What follows a word may stand in braces.
    if (ts_node_type(child) == std::string_view("{")) return nullptr;
    const auto found = rule.slots_after.find(std::exchange(parent.latest_child, symbol));
    return found == rule.slots_after.end() ? nullptr : &found->second;
  }

  // `new (class { ... })` has a definition where a type belongs.
  bool is_definition(TSNode node) const {
    if (rule_of(node).shape == Shape::Splice && open_.back().rule->kind == Kind::New &&
        ts_node_named_child_count(node) == 1) {
      node = ts_node_named_child(node, 0);
    }
    return rule_of(node).kind == Kind::Class || is_callable(rule_of(node).kind);
  }

  Slot slot_of(const Rule& rule) const {
    const TSFieldId field = ts_tree_cursor_current_field_id(&cursor_);
    const auto& slots = open_.back().rule->child_slots;
    if (const auto found = slots.find(field); found != slots.end()) return found->second;
    return rule.slot.value_or(bench_.synonyms.field_slots[field].value_or(Slot{}));
  }

  void note_token(TSNode token, Shape shape) {
    Frame& parent = open_.back();
    if (!has_operator(parent.rule->kind) || (shape == Shape::Drop && ts_node_is_named(token)))
      return;
    const std::string_view text =
        shape == Shape::Drop ? ts_node_type(token) : bench_.source.text(span_of(token));
    if (parent.rule->kind == Kind::ForEach ? text != "in" : text.find_first_of("()") == 0) return;
    const std::string_view shared = unified(bench_.synonyms.operators, text);
    if (shared.empty()) return;
    parent.operator_text = parent.operator_text.empty()
                               ? shared
                               : bench_.keep(fmt::format("{} {}", parent.operator_text, shared));
  }

  void add_name(TSNode node) {
    const Span span = span_of(node);
    results_.push_back(bench_.make(Kind::Name, span, bench_.source.text(span))->as(Role::Declared));
  }

  // Returns whether the cursor went down to the node's first child.
  bool enter() {
    const TSNode node = ts_tree_cursor_current_node(&cursor_);
    const Rule& rule = rule_of(node);
    beyond_c_ = beyond_c_ || rule.beyond_c;
    if (rule.shape == Shape::Comment) {
      bench_.comments.push_back(span_of(node));
      return false;
    }
    const Slot* next = note_child(node);
    if (rule.shape == Shape::Drop || rule.shape == Shape::Operator) {
      // A keyword or an operator may be all the name that a function has.
      const Slot token_slot = next != nullptr ? *next : rule.slot.value_or(Slot{});
      if (token_slot.use == Slot::Use::Name) add_name(node);
      note_token(node, rule.shape);
      return false;
    }
    const Slot slot = next != nullptr ? *next : slot_of(rule);
    if (slot.use == Slot::Use::Drop || ts_node_is_missing(node)) return false;
    if (slot.use == Slot::Use::Name) {
      add_name(node);
      return false;
    }
    if (slot.use == Slot::Use::Type && !is_definition(node)) {
      results_.push_back(make_type(bench_, span_of(node)));
      return false;
    }
    if (open_.size() > kMaxNesting) {
      throw Error(fmt::format("nested more than {} levels deep", kMaxNesting));
    }
    open_.push_back({node, &rule, slot, results_.size()});
    if (is_callable(rule.kind)) ++bench_.function_depth;
    if (!is_leaf(rule.kind) && ts_tree_cursor_goto_first_child(&cursor_)) return true;
    leave();
    return false;
  }

  void leave() {
    const Frame frame = open_.back();
    open_.pop_back();
    const Rule& rule = frame.variant != nullptr ? *frame.variant : *frame.rule;
    if (is_callable(frame.rule->kind) && --bench_.function_depth == 0) bench_.receiver_name = {};

    const auto children = std::span(results_).subspan(frame.first_child);
    if (rule.shape == Shape::Tuple && children.size() == 1) {
      children[0]->role = Role::None;
      children[0]->in_parentheses = true;
    } else if (rule.shape == Shape::Drop) {
      results_.resize(frame.first_child);
    } else if (rule.shape == Shape::Last) {
      if (!children.empty())
        results_.erase(results_.end() - std::ssize(children), results_.end() - 1);
    } else if (rule.shape != Shape::Splice) {
      Draft* node = bench_.make(rule.kind, span_of(frame.node),
                                rule.value.empty() ? frame.operator_text : rule.value);
      node->children.assign(children.begin(), children.end());
      node->has_error = is_callable(rule.kind) && ts_node_has_error(frame.node);
      if (rule.kind == Kind::Other && rule.shape == Shape::Node && rule.value.empty()) {
        node->value = ts_node_type(frame.node);
      }
      results_.resize(frame.first_child);
      if (bench_.synonyms.branches_are_values) fold_branch_values(rule.shape, *node);
      fold_regrouped(rule.shape, *node);
    }
    place(frame);
  }

  // Gives the nodes that stand for a grammar node the role of its slot.
  void place(const Frame& frame) {
    const auto placed = std::span(results_).subspan(frame.first_child);
    if (frame.slot.use == Slot::Use::Parameter) {
      for (Draft*& node : placed) node = as_parameter(bench_, node);
      results_.resize(results_.size() - std::ranges::remove(placed, nullptr).size());
      return;
    }
    if (frame.slot.role == Role::None) return;
    for (Draft* node : placed) {
      const bool is_parameter = node->kind == Kind::Parameter;
      if (is_parameter && frame.slot.role == Role::Receiver) {
        if (const Draft* name = node->find(Role::Declared)) bench_.receiver_name = name->value;
      } else if (is_parameter || (placed.size() > 1 && node->role != Role::None)) {
        continue;
      } else if (placed.size() > 1 && frame.slot.role == Role::Declared && node != placed[0]) {
        continue;  // an array's length or a result type, beside the declared name
      }
      node->role = frame.slot.role;
    }
  }

  void fold_regrouped(Shape shape, Draft& node) {
    if (bench_.synonyms.precedence.empty()) {
      fold(shape, node);
    } else if (const auto [operation, operand, role] = lend_last_operand(node);
               operation != nullptr) {
      fold(shape, node);
      *operand = std::exchange(results_.back(), operation)->as(role);
    } else {
      fold(shape, node);
      if (!results_.empty() && results_.back() == &node)
        results_.back() = by_precedence(bench_, node);
    }
  }

  void fold(Shape shape, Draft& node) {
    switch (shape) {
      case Shape::Infix:
        results_.push_back(fold_infix(bench_, node));
        return;
      case Shape::Declaration:
        fold_declaration(bench_, node, results_);
        return;
      case Shape::Property:
        fold_property(bench_, node, results_);
        return;
      case Shape::Comprehension:
        fold_comprehension(node);
        break;
      case Shape::Arguments:
        node.value = kArguments;
        node.clear_roles();
        [[fallthrough]];
      case Shape::Tuple:
        node.kind = Kind::List;
        break;
      default:
        if (Draft* folded = fold_kind(node)) results_.push_back(folded);
        return;
    }
    results_.push_back(&node);
  }

  // Returns the one node that results, or null if the fold has added its results itself.
  Draft* fold_kind(Draft& node) {
    switch (node.kind) {
      case Kind::Function:
      case Kind::Lambda:
        fold_function(bench_, node, results_);
        return nullptr;
      case Kind::Parameter:
        fold_parameter(bench_, node, results_);
        return nullptr;
      case Kind::If:
        fold_if(bench_, node, results_);
        return nullptr;
      case Kind::Switch:
        fold_switch(bench_, node, results_);
        return nullptr;
      case Kind::Assign:
        return fold_assign(bench_, node);
      case Kind::Pair:
        return fold_pair(node);
      case Kind::Unary:
        return fold_unary(bench_, node);
      case Kind::Member:
        return fold_member(bench_, node);
      case Kind::Call:
        return fold_call(bench_, node);
      case Kind::Return:
        return fold_return(bench_, node);
      case Kind::Type:
        return make_type(bench_, node.span);
      case Kind::Class:
        fold_class(bench_, node);
        break;
      case Kind::Unit:
      case Kind::Block:
      case Kind::Case:
        fold_statements(bench_, node);
        break;
      case Kind::Loop:
      case Kind::ForEach:
        node.kind = Kind::Loop;
        fold_loop(bench_, node);
        break;
      case Kind::Try:
      case Kind::Finally:
        fold_try(bench_, node);
        break;
      case Kind::Catch:
        fold_catch(bench_, node);
        break;
      case Kind::Range:
        fold_range(bench_, node);
        break;
      case Kind::Conditional:
        fold_conditional(node);
        break;
      case Kind::Index:
        fold_index(bench_, node);
        break;
      case Kind::New:
        fold_new(bench_, node);
        break;
      case Kind::Cast:
        fold_cast(node);
        break;
      case Kind::Name:
        fold_name(bench_, node);
        break;
      case Kind::Number:
        fold_number(bench_, node);
        break;
      case Kind::String:
        fold_string(bench_, node);
        break;
      case Kind::Boolean:
        node.value = bench_.source.text(node.span).size() == 4 ? "true" : "false";
        break;
      case Kind::List:
        break;
      default:
        node.clear_roles();
    }
    return &node;
  }

  const Rule unit_rule_{.kind = Kind::Unit};
  const Rule error_rule_{.kind = Kind::Error};
  Workbench& bench_;
  TSTreeCursor cursor_;
  std::vector<Frame> open_;
  Results results_;  // the folded children of every open frame, in order
  bool beyond_c_ = false;
};

}  // namespace

Unified unify(const TSTree* tree, Workbench& bench) { return Unifier(tree, bench).run(); }

}  // namespace cognate::syntax
