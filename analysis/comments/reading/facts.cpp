#include "analysis/comments/reading/facts.h"

#include <algorithm>

#include "analysis/comments/describing/english.h"
#include "analysis/syntax/characters.h"
#include "support/text.h"

namespace cognate::comments {
namespace {

using syntax::Kind;
using syntax::kNone;
using syntax::NodeId;
using syntax::Role;
using syntax::Tree;

constexpr std::size_t kMaxQuotedBytes = 50;
constexpr std::size_t kMaxThrown = 16;
constexpr std::size_t kMaxChanged = 32;
constexpr std::string_view kOnFailure = "on failure";

bool is_path(std::string_view text) {
  return !text.empty() && std::ranges::all_of(text, [](char c) {
    return syntax::is_word_character(c) || contains(".:->@$", {&c, 1});
  });
}

void add_thrown(std::string type, const std::string& condition, Facts& facts) {
  if (facts.thrown.size() >= kMaxThrown) return;
  const auto known = std::ranges::find(facts.thrown, type, &Entry::name);
  if (known == facts.thrown.end()) {
    facts.thrown.push_back(
        {std::move(type), condition.empty() ? std::string(kOnFailure) : "if " + condition});
  } else if (known->text.ends_with(kOnFailure) || contains(known->text, condition + ",") ||
             known->text.ends_with("if " + condition)) {
    return;
  } else if (condition.empty() || known->text.size() > kMaxQuotedBytes + 20) {
    known->text += ", or otherwise " + std::string(kOnFailure);
  } else {
    known->text += ", or if " + condition;
  }
}

class BodyReader {
 public:
  BodyReader(const Subject& function, const Subject& definition, Facts& facts)
      : function_(function), definition_(definition), tree_(definition.tree()), facts_(facts) {}

  void read(NodeId body) {
    facts_.tree = &tree_;
    const bool is_whole = !tree_.functions[definition_.function].has_error;
    if (is_whole && tree_[body].size > 1 && tree_.end_of(body + 1) == tree_.end_of(body)) {
      facts_.only_statement = body + 1;
    }
    const std::string_view text =
        trim(tree_.source.text({definition_.header_end, definition_.span.end}), "{} \t\r\n");
    facts_.is_empty = is_whole && tree_[body].size == 1 && (text.empty() || text == "pass");
    for (const NodeId statement : tree_.children(body)) {
      if (!has_exited_ && is_whole) read_early_exit(statement);
      for (NodeId at = statement; at < tree_.end_of(statement); ++at) {
        if (is_callable(tree_[at].kind) || tree_[at].kind == Kind::Class) {
          at = tree_.end_of(at) - 1;
        } else {
          visit(at, statement);
        }
      }
    }
    read_delegate();
  }

 private:
  std::string_view source_of(NodeId node) const { return tree_.source.text(tree_[node].span); }

  bool is_field(NodeId node) const {
    const std::string_view name = tree_.value(node);
    if (tree_[node].kind != Kind::Name || name.empty() || name == "super" ||
        function_.owner.empty()) {
      return false;
    }
    if (source_of(node) != name) return true;  // after `self.` or `this->`
    const std::string_view prefix = function_.traits().field_prefix;
    if (function_.traits().explicit_receiver) return !prefix.empty() && name.starts_with(prefix);
    const bool is_property = function_.traits().capitalised_properties &&
                             tree_[node].role != Role::Receiver &&
                             std::ranges::any_of(name, syntax::is_lower);
    return !syntax::is_upper(name[0]) || is_property;
  }

  // In C, the first parameter stands for the object.
  bool is_object(NodeId node) const {
    return function_.traits().procedural && tree_[node].kind == Kind::Local &&
           !definition_.parameters.empty() && definition_.parameters[0].name == tree_.value(node);
  }

  // The field that `node` is, or is an element or a part of; else kNone.
  NodeId field_under(NodeId node) const {
    for (; tree_[node].kind == Kind::Member || tree_[node].kind == Kind::Index; ++node) {
      if (tree_[node].size == 1) return kNone;
      if (tree_[node].kind == Kind::Member && is_object(node + 1)) return node;
    }
    return is_field(node) ? node : kNone;
  }

  void note_change(NodeId field) {
    if (field == kNone || facts_.changed.size() >= kMaxChanged) return;
    const std::string name(tree_[field].kind == Kind::Member ? source_of(field)
                                                             : tree_.value(field));
    if (is_path(name) && is_harmless(name) && std::ranges::count(facts_.changed, name) == 0) {
      facts_.changed.push_back(name);
    }
  }

  void visit_call(NodeId at, NodeId statement) {
    const NodeId receiver = tree_.child(at, Role::Receiver);
    if (receiver == kNone || tree_[receiver].kind == Kind::Self) {
      ++facts_.own_calls;
      facts_.repeats |= tree_[at].symbol == tree_[definition_.node].symbol;
      return;
    }
    const NodeId field = field_under(receiver);
    const bool changes = is_one_of(tree_.value(at), "append extend pop shift remove clear insert");
    // `total.add(x)` changes nothing if its result is what counts.
    if (field != kNone && changes && at == statement) {
      note_change(field);
    } else if (tree_.value(at) != "length" && (field == kNone || at == statement)) {
      ++facts_.foreign_calls;
    }
  }

  void visit(NodeId at, NodeId statement) {
    const syntax::Node& node = tree_[at];
    if (node.kind == Kind::Block) {
      for (const NodeId child : tree_.children(at)) statements_.push_back(child);
    }
    if (node.kind == Kind::New) made_until_ = std::max(made_until_, tree_.end_of(at));
    if (node.role == Role::Target && at >= made_until_) note_change(field_under(at));
    facts_.field_uses +=
        is_field(at) || (node.kind == Kind::Member && field_under(at) == at) ? 1 : 0;
    facts_.repeats |= node.kind == Kind::Loop || node.kind == Kind::ForEach;
    facts_.yields |= node.kind == Kind::Unary && tree_.value(at) == "yield";
    if (node.kind == Kind::Call) visit_call(at, std::erase(statements_, at) > 0 ? at : statement);
    if (node.kind == Kind::Return && node.size > 1) facts_.returned.push_back(at + 1);
    if (node.kind == Kind::Throw && at >= caught_until_) read_throw(at, statement);
    has_exited_ |= node.kind == Kind::Return || node.kind == Kind::Jump;
    if (node.kind != Kind::Try) return;
    for (const NodeId child : tree_.children(at)) {
      if (tree_[child].kind == Kind::Catch)
        return void(caught_until_ = std::max(caught_until_, child));
    }
  }

  // Whether the expression means something to a caller, who sees no local variable.
  bool is_public(NodeId root) const {
    for (NodeId at = root; at < tree_.end_of(root); ++at) {
      if (tree_[at].kind == Kind::Local && std::ranges::count(function_.parameters, tree_.value(at),
                                                              &syntax::Parameter::name) == 0) {
        return false;
      }
    }
    return true;
  }

  // The condition of `if (condition) exit`, where `exit` is the first or the last thing in there.
  std::string guard_of(NodeId statement, NodeId exit) const {
    const NodeId body = tree_.child(statement, Role::Body);
    const NodeId condition = tree_.child(statement, Role::Condition);
    if (tree_[statement].kind != Kind::If || body + 1 != exit || condition != statement + 1 ||
        !is_public(condition)) {
      return {};
    }
    // A preprocessor branch may hide it.
    const std::string_view before =
        tree_.source.text({definition_.header_end, tree_[exit].span.begin});
    if (contains(before, "#if")) return {};
    std::string code = quotation(tree_, condition);
    const NodeId left = condition + 1;
    if (code.empty() || tree_[condition].kind != Kind::Binary || tree_[condition].size != 3 ||
        !is_path(source_of(left)) || tree_[left].kind > Kind::Local) {
      return code;
    }
    const std::string test = std::string(tree_.value(condition)) + std::string(source_of(left + 1));
    if (test == "<0") return as_code(source_of(left)) + " is negative";
    if (tree_.value(condition) != "==" || tree_[left + 1].kind < Kind::Number) return code;
    return as_code(source_of(left)) + " is " + as_code(source_of(left + 1));
  }

  void read_early_exit(NodeId statement) {
    const NodeId body = tree_.child(statement, Role::Body);
    if (body == kNone || tree_[body].size == 1 || tree_[body + 1].kind != Kind::Return) return;
    const std::string guard = guard_of(statement, body + 1);
    if (guard.empty()) return;
    if (tree_[body + 1].size == 1) {
      const bool is_first = statement == tree_.child(definition_.node, Role::Body) + 1;
      facts_.early_exit = (is_first ? "Does nothing if " : "Stops early if ") + guard + ".";
    } else if (const std::string value = quotation(tree_, body + 2);
               !value.empty() && is_public(body + 2)) {
      facts_.early_exit = "Returns " + value + " if " + guard + ".";
    }
  }

  // Empty when a variable or a helper's result is thrown.
  std::string thrown_type(NodeId statement) const {
    if (tree_[statement].size == 1) return {};
    const bool constructs = tree_[statement + 1].kind == Kind::New;
    if (!constructs && !function_.traits().throws_calls) return {};
    std::string_view text = source_of(statement + 1);
    if (text.starts_with("new ")) text.remove_prefix(4);
    const std::size_t end = std::min(text.find_first_of("({<,"), text.size());
    // The C# compiler resolves a `cref`, and finds no generic type by its bare name.
    if (function_.traits().comment_form == "xml" && text.substr(end).starts_with('<')) return {};
    text = trim(text.substr(0, end), " \t\r\n\\");
    if (text.ends_with(".new")) text.remove_suffix(4);
    // `new Builder().build()` is no `Builder`.
    const bool is_type = constructs || text.starts_with("std::") || text.ends_with("Error") ||
                         text.ends_with("Exception");
    const std::string_view last = text.substr(text.find_last_of(".:") + 1);
    const bool is_named_so =
        text.starts_with("std::") || (!last.empty() && syntax::is_upper(last[0]));
    return is_type && is_named_so && is_path(text) ? std::string(text) : "";
  }

  void read_throw(NodeId at, NodeId statement) {
    const std::string guard = guard_of(statement, at);
    if (function_.traits().panics) {
      if (!guard.empty()) add_thrown("", guard, facts_);
    } else if (std::string type = thrown_type(at); !type.empty()) {
      add_thrown(std::move(type), guard, facts_);
    }
  }

  void read_delegate() {
    const NodeId call = facts_.only(Kind::Call) ? facts_.only_statement : facts_.expression();
    if (call == kNone || tree_[call].kind != Kind::Call) return;
    const std::string_view text = source_of(call);
    std::string_view callee = text.substr(0, text.find('('));
    const NodeId receiver = tree_.child(call, Role::Receiver);
    // In `a().b()`, the first bracket is not the call's.
    const bool is_chain = receiver != kNone && contains(source_of(receiver), "(");
    for (const std::string_view own : {"this.", "self.", "this->"}) {
      if (callee.starts_with(own)) callee.remove_prefix(own.size());
    }
    if (callee.size() < text.size() && text.ends_with(')') && !is_chain && is_path(callee) &&
        is_harmless(callee) && callee.size() <= kMaxQuotedBytes && callee != "this" &&
        callee != "super") {
      facts_.delegate = callee;
    }
  }

  const Subject& function_;
  const Subject& definition_;
  const Tree& tree_;
  Facts& facts_;
  std::vector<NodeId> statements_;  // of nested blocks
  NodeId caught_until_ = 0;
  NodeId made_until_ = 0;
  bool has_exited_ = false;
};

}  // namespace

std::string Facts::returned_name(Kind kind) const {
  if (returned.empty()) return {};
  const std::string_view name = tree->value(returned[0]);
  const bool same = std::ranges::all_of(returned, [&](NodeId node) {
    return (*tree)[node].kind == kind && tree->value(node) == name;
  });
  return same ? std::string(name) : "";
}

std::string quotation(const Tree& tree, NodeId node) {
  // A folded node may have lost a bracket or an operator at either end of its span.
  const syntax::Span span = tree[node].span;
  const std::string_view text = tree.source.text(span);
  if (text.empty() || text.size() > kMaxQuotedBytes || !is_harmless(text) ||
      text.find_first_of("`;") != std::string_view::npos ||
      std::ranges::count(text, '(') != std::ranges::count(text, ')')) {
    return {};
  }
  const std::string_view source = tree.source.text();
  const std::string_view before = trim(source.substr(0, span.begin), " \t\r\n(");
  const std::string_view after = trim(source.substr(span.end), " \t)");
  const bool opens = before.ends_with("return") || before.ends_with("if") ||
                     before.ends_with('{') || before.ends_with("=>");
  const bool closes = after.empty() || after.find_first_of(";:{}\r\n") == 0 ||
                      after.starts_with("throw ") || after.starts_with("return");
  return opens && closes ? as_code(text) : "";
}

bool never_returns(const Subject& function) {
  return function.result.ends_with("NoReturn") || is_one_of(function.result, "Never never !");
}

Facts facts_of(const Subject& function, const Subject* definition) {
  Facts facts;
  if (definition != nullptr && definition->node != kNone) {
    const NodeId body = definition->tree().child(definition->node, Role::Body);
    if (body != kNone) BodyReader(function, *definition, facts).read(body);
  }
  // That is how Python says "abstract".
  if (facts.only(Kind::Throw) &&
      std::ranges::count(facts.thrown, "NotImplementedError", &Entry::name) > 0) {
    facts = {};
  }
  for (const std::string& type : function.throws) {
    if (std::ranges::count(facts.thrown, type, &Entry::name) == 0 && is_path(type)) {
      facts.thrown.push_back(
          {type, type == "IOException" ? "if an I/O error occurs" : std::string(kOnFailure)});
    }
  }
  const bool is_untyped = function.result.empty() && function.traits().dynamic_types;
  const std::string& type = function.result;
  // `API(void)` wraps a result in a macro.
  const bool is_void =
      type.empty() || type.ends_with("(void)") ||
      is_one_of(type, "void VOID None () Task Promise<void> Future<void> Unit Void") ||
      never_returns(function) ||
      (type == "auto" && facts.tree != nullptr && facts.returned.empty());
  const bool returns_something = std::ranges::any_of(
      facts.returned, [&](NodeId node) { return (*facts.tree)[node].kind != Kind::Null; });
  facts.has_result =
      !function.is_constructor && (is_untyped ? returns_something && !facts.yields : !is_void);
  return facts;
}

}  // namespace cognate::comments
