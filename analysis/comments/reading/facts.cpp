#include "analysis/comments/reading/facts.h"

#include <algorithm>

#include <set>
#include <utility>
#include "analysis/comments/describing/english.h"
#include "analysis/comments/reading/conventions.h"
#include "analysis/comments/reading/names_and_marks.h"
#include "analysis/syntax/characters.h"
#include "support/text.h"

namespace cognate::comments {
namespace {

using syntax::Kind;
using syntax::kNone;
using syntax::NodeId;
using syntax::Role;
using syntax::Tree;

constexpr std::size_t kMaxQuotedBytes = 90;
constexpr std::size_t kMaxExits = 24;
constexpr std::size_t kMaxChanged = 32;
constexpr std::string_view kChanging = "append extend pop shift remove clear insert sort reverse";

bool is_path(std::string_view text) {
  return !text.empty() && std::ranges::all_of(text, [](char c) {
    return syntax::is_word_character(c) || contains(".:->@$", {&c, 1});
  });
}

bool is_literal(const Tree& tree, NodeId node) {
  if (tree[node].kind == Kind::Unary && tree.value(node) == "-" && tree[node].size == 2) ++node;
  return tree[node].kind >= Kind::Number && tree[node].kind <= Kind::Null && tree[node].size == 1;
}

// Whether `target`, a part of a parameter, lies in the caller's data and not in a copy of it.
bool reaches_the_caller(const Tree& tree, NodeId target) {
  const std::string_view text = tree.source.text(tree[target].span);
  const syntax::Traits& traits = traits_of(tree.language);
  const bool dereferences = (traits.arrow_members && contains(text, "->")) ||
                            (traits.procedural && tree[target].kind == Kind::Index);
  return !traits.value_types || text.starts_with('*') || (dereferences && !contains(text, "."));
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
      is_sure_ =
          is_whole &&
          !contains(tree_.source.text({definition_.header_end, tree_[statement].span.end}), "#if");
      is_first_ = statement == body + 1;
      if (is_sure_ && !has_exited_) read_early_exit(statement);
      for (NodeId at = statement; at < tree_.end_of(statement); ++at) {
        if (is_callable(tree_[at].kind) || tree_[at].kind == Kind::Class) {
          at = tree_.end_of(at) - 1;
        } else {
          visit(at, statement);
        }
      }
    }
    read_delegate();
    if (is_whole) read_search(body);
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
    if (receiver != kNone && at == statement && is_one_of(tree_.value(at), kChanging))
      note_write(receiver, true);
    if (receiver == kNone || tree_[receiver].kind == Kind::Self) {
      ++facts_.own_calls;
      facts_.repeats |= tree_[at].symbol == tree_[definition_.node].symbol;
      return;
    }
    const NodeId field = field_under(receiver);
    const bool changes = is_one_of(tree_.value(at), kChanging);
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
    if ((node.role == Role::Target || node.role == Role::Declared) && at >= made_until_)
      note_write(at, false);
    if (node.kind == Kind::Call && at >= caught_until_ && is_sure_) read_call(at, statement);
    if (node.kind == Kind::Catch) catch_ = at;
    if (is_branch(at)) branch_until_ = std::max(branch_until_, tree_.end_of(at));
    facts_.field_uses +=
        is_field(at) || (node.kind == Kind::Member && field_under(at) == at) ? 1 : 0;
    facts_.repeats |= node.kind == Kind::Loop || node.kind == Kind::ForEach;
    if (node.kind == Kind::Unary && tree_.value(at) == "yield") {
      const bool is_plain = node.size > 1 && !facts_.yields &&
                            !source_of(at).starts_with("yield from") &&
                            !source_of(at).starts_with("yield*");
      facts_.yielded = is_plain ? at + 1 : kNone;
      facts_.yields = true;
    }
    if (node.kind == Kind::Call) visit_call(at, std::erase(statements_, at) > 0 ? at : statement);
    if (node.kind == Kind::Return && node.size > 1) facts_.returned.push_back(at + 1);
    if (node.kind == Kind::Throw && at >= caught_until_) read_throw(at, statement);
    has_exited_ |= (node.kind == Kind::Return && at != guarded_return_ && at != statement) ||
                   node.kind == Kind::Jump;

    if (node.kind != Kind::Try) return;
    for (const NodeId child : tree_.children(at)) {
      if (tree_[child].kind == Kind::Catch)
        return void(caught_until_ = std::max(caught_until_, child));
    }
  }

  // What may not run although the statement around it does.
  bool is_branch(NodeId at) const {
    const syntax::Node& node = tree_[at];
    return node.role == Role::Body || node.role == Role::Else || node.kind == Kind::Case ||
           node.kind == Kind::Catch ||
           (node.kind == Kind::Binary && is_one_of(tree_.value(at), "&& || ?? ?:"));
  }

  const syntax::Parameter* parameter_at(NodeId node) const {
    const auto found = std::ranges::find(definition_.parameters, tree_.value(node),
                                         [](const auto& each) { return trim(each.name, "$"); });
    const auto exact =
        std::ranges::find(definition_.parameters, tree_.value(node), &syntax::Parameter::name);
    if (tree_[node].kind != Kind::Local) return nullptr;
    if (exact != definition_.parameters.end()) return &*exact;
    return found == definition_.parameters.end() ? nullptr : &*found;
  }

  void note_write(NodeId target, bool by_call) {
    NodeId base = target;
    while (tree_[base].size > 1 &&
           (tree_[base].kind == Kind::Member || tree_[base].kind == Kind::Index ||
            (tree_[base].kind == Kind::Unary && tree_.value(base) == "*")))
      ++base;
    const syntax::Parameter* parameter = parameter_at(base);
    if (parameter == nullptr || !parameter->spread.empty()) return;
    const std::string_view declared = tree_.source.text(parameter->span);
    const bool is_reference =
        definition_.traits().references && contains(declared, "&") && !contains(declared, "&&");
    const bool is_copy = !convention("copied_types", tree_.language).empty() &&
                         !contains(declared, "&") &&
                         (parameter->type.empty() ||
                          is_one_of(parameter->type, convention("copied_types", tree_.language)));
    if (is_copy && tree_[target].kind != Kind::Member) return void(replaced_.insert(parameter));
    if (base == target && !is_reference && !by_call) replaced_.insert(parameter);
    // In C, the first parameter is the object, and that it changes is no news.
    if (replaced_.contains(parameter) ||
        (is_object(base) && base != target && tree_[base - 1].kind == Kind::Member))
      return;
    if ((is_reference || reaches_the_caller(tree_, target)) &&
        std::ranges::count(facts_.modified, parameter->name) == 0)
      facts_.modified.push_back(parameter->name);
  }

  // Whether the expression means something to a caller, who sees no local variable.
  bool is_public(NodeId root) const {
    for (NodeId at = root; at < tree_.end_of(root); ++at) {
      if (tree_[at].kind != Kind::Local) continue;
      if (const auto* parameter = parameter_at(at);
          parameter == nullptr || replaced_.contains(parameter))
        return false;
    }
    return true;
  }

  std::string public_text(NodeId node) const {
    return is_sure_ && is_public(node) ? source_text(tree_, node) : "";
  }

  // For `if (condition) exit`, where `exit` is the only thing in there or comes after plain calls.
  Exit guarded(NodeId statement, NodeId exit) const {
    const NodeId body = tree_.child(statement, Role::Body);
    const NodeId condition = tree_.child(statement, Role::Condition);
    if (tree_[statement].kind != Kind::If || body == kNone || condition != statement + 1) return {};
    for (const NodeId child : tree_.children(body)) {
      if (child == exit) {
        const bool unless =
            source_of(statement).starts_with("guard") || contains(source_of(statement), "unless ");
        return {.condition = unless ? "" : public_text(condition),
                .is_first = is_first_ && child == body + 1};
      }
      if (tree_[child].kind != Kind::Call && tree_[child].kind != Kind::Assign) break;
    }
    return {};
  }

  void add(Exit exit) {
    if (facts_.exits.size() < kMaxExits) facts_.exits.push_back(std::move(exit));
  }

  void add_return(Exit exit, NodeId value) {
    exit.kind = Exit::Kind::Return;
    if (value != kNone)
      exit.what =
          is_literal(tree_, value) || parameter_at(value) != nullptr ? public_text(value) : "";
    if (!exit.condition.empty() && (value == kNone ? exit.is_first : !exit.what.empty()))
      add(std::move(exit));
  }

  void read_early_exit(NodeId statement) {
    if (tree_[statement].kind == Kind::Return && tree_[statement].size > 1 &&
        tree_[statement + 1].kind == Kind::Conditional) {
      const NodeId condition = tree_.child(statement + 1, Role::Condition);
      const NodeId value = tree_.child(statement + 1, Role::Body);
      if (condition != kNone && value != kNone && is_literal(tree_, value))
        add_return({.condition = public_text(condition)}, value);
    }
    const NodeId body = tree_.child(statement, Role::Body);
    if (tree_[statement].kind != Kind::If || body == kNone) return;
    for (const NodeId child : tree_.children(body)) {
      if (tree_[child].kind != Kind::Return) continue;
      Exit exit = guarded(statement, child);
      const std::size_t before = facts_.exits.size();
      const auto makes = [&](std::string_view maker) {
        return contains(source_of(child), std::string(maker) + "(");
      };
      if (std::ranges::any_of(split(convention("error_makers", tree_.language), " "), makes)) {
        exit.kind = Exit::Kind::Error;
        if (!exit.condition.empty()) add(std::move(exit));
      } else {
        add_return(std::move(exit), tree_[child].size == 1 ? kNone : child + 1);
      }
      // A later exit is told only after every earlier one.
      if (facts_.exits.size() > before) guarded_return_ = child;
    }
  }

  // A loop that returns what it finds, and after it `return null` or `return -1`.
  void read_search(NodeId body) {
    NodeId loop = kNone;
    NodeId last = kNone;
    for (const NodeId statement : tree_.children(body)) loop = std::exchange(last, statement);
    if (loop == kNone || tree_[loop].kind != Kind::ForEach || tree_[last].kind != Kind::Return ||
        tree_[last].size == 1)
      return;
    const std::string value = source_text(tree_, last + 1);
    const auto finds = [&](NodeId found) { return found > loop && found < last; };
    if ((tree_[last + 1].kind == Kind::Null || value == "-1") &&
        std::ranges::count_if(facts_.returned, finds) == 1 &&
        !is_literal(tree_, *std::ranges::find_if(facts_.returned, finds)) &&
        tree_[last + 1].size <= 2 && convention("error_makers", tree_.language).empty())
      facts_.not_found = value;
  }

  void read_call(NodeId at, NodeId statement) {
    const NodeId receiver = tree_.child(at, Role::Receiver);
    const std::string_view text = source_of(at);
    const std::string_view callee = text.substr(0, text.find('('));
    if (receiver != kNone && is_one_of(tree_.value(at), convention("unwrapping", tree_.language)) &&
        is_public(receiver) && tree_[receiver].kind == Kind::Call) {
      const std::string_view tried = source_of(receiver);
      if (is_harmless(tried) && tried.size() < kMaxQuotedBytes / 2 && !contains(tried, "self.") &&
          !contains(tried, "`") && text.starts_with(std::string(tried) + "."))
        add({.reason = "if " + as_code(tried) + " fails"});
    }
    if (at < branch_until_ || has_exited_ || !is_path(trim(callee, "!"))) return;

    Call call{.name = std::string(callee.substr(callee.find_last_of(".:>") + 1))};
    call.receiver = trim(callee.substr(0, callee.size() - call.name.size()), ".:->$");
    if (definition_.traits().self_names.contains(call.receiver) || call.receiver == "this")
      call.receiver.clear();
    NodeId first = kNone;
    for (const NodeId argument : tree_.children(at)) {
      if (tree_[argument].role == Role::Receiver || tree_[argument].role == Role::Callee) continue;
      if (first == kNone) first = argument;
      // A named argument may stand anywhere.
      const std::string_view before = trim(tree_.source.text(
          {tree_[at].span.begin, std::max(tree_[at].span.begin, tree_[argument].span.begin)}));
      const bool is_plain = (before.ends_with('(') || before.ends_with(',')) &&
                            is_public(argument) &&
                            (is_literal(tree_, argument) || parameter_at(argument) != nullptr);
      call.arguments.emplace_back(is_plain ? source_of(argument) : "");
    }
    if (first == kNone) return facts_.calls.push_back(std::move(call));
    if (const auto type = partner_in("null_checks", tree_.language, callee); !type.empty()) {
      if (!call.arguments[0].empty())
        add({.what = std::string(type),
             .condition =
                 call.arguments[0] + " == " + std::string(definition_.traits().null_literal),
             .check = call});
    } else if (const auto thrown = partner_in("assertions", tree_.language, callee);
               !thrown.empty() && at == statement) {
      const std::string_view rest = trim(tree_.source.text(
          {tree_[first].span.end, std::max(tree_[first].span.end, tree_[at].span.end)}));
      if (is_public(first) && tree_[first].span.begin == tree_[at].span.begin + callee.size() + 1 &&
          rest.find_first_of(",)") == 0)
        add({.what = std::string(trim(thrown, "-")),
             .condition = std::string(source_of(first)),
             .unless = true,
             .check = call});
    } else {
      facts_.calls.push_back(std::move(call));
    }
  }

  // The one type that the `catch` around the node takes, or nothing.
  std::string caught_type(NodeId at) const {
    if (catch_ == kNone || at >= tree_.end_of(catch_)) return {};
    const NodeId declared = tree_.child(catch_, Role::Declared);
    if (tree_[at].size > 1 && (declared == kNone || source_of(declared) != source_of(at + 1)))
      return {};
    Words types;
    for (const NodeId child : tree_.children(catch_)) {
      if (tree_[child].role == Role::None && tree_[child].kind != Kind::Block)
        types.emplace_back(source_of(child));
    }
    const bool is_telling =
        types.size() == 1 && is_path(types[0]) &&
        !is_one_of(types[0], "Exception BaseException Throwable RuntimeException Error");
    return is_telling ? types[0] : "";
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
    // `new Builder().build()` is no `Builder`, and `Errors.Make()` no type.
    const bool is_type = constructs || text.starts_with("std::") || text.ends_with("Error") ||
                         text.ends_with("Exception") || tree_[statement + 1].kind != Kind::Call;
    const std::string_view last = text.substr(text.find_last_of(".:") + 1);
    const bool is_named_so =
        text.starts_with("std::") ||
        (!last.empty() && syntax::is_upper(last[0]) && std::ranges::any_of(last, syntax::is_lower));
    return is_type && is_named_so && is_path(text) ? std::string(text) : "";
  }

  // The first thing that it is given, if that is a whole, plain message.
  std::string message_of(NodeId statement) const {
    for (NodeId at = statement + 2; at < tree_.end_of(statement); ++at) {
      const std::string_view text = tree_.value(at);
      if (tree_[at].kind == Kind::Binary || tree_[at].kind == Kind::Call) break;
      if (tree_[at].kind != Kind::String) continue;
      const bool is_plain = tree_[at].size == 1 && is_harmless(text) &&
                            text.size() <= kMaxQuotedBytes && split(text, " ").size() > 1 &&
                            text.find_first_of("%$`\"<>") == std::string_view::npos &&
                            !trim(text).ends_with(':');
      return is_plain ? "with the message \"" + std::string(trim(text, " .")) + "\"" : "";
    }
    return {};
  }

  void read_throw(NodeId at, NodeId statement) {
    Exit exit = has_exited_ ? Exit() : guarded(statement, at);
    if (!function_.traits().panics) {
      exit.what = thrown_type(at);
      exit.reason = message_of(at);
      if (exit.what.empty() && !(exit.what = caught_type(at)).empty())
        exit.reason = "if one occurs, after handling it";
      if (exit.what.empty()) return;
    }
    if (facts_.only_statement == at) exit.reason = "always";
    add(std::move(exit));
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
  NodeId branch_until_ = 0;
  NodeId catch_ = kNone;
  NodeId guarded_return_ = kNone;
  std::set<const syntax::Parameter*> replaced_;
  bool has_exited_ = false;
  bool is_sure_ = false;  // no syntax error or preprocessor branch may hide the statement
  bool is_first_ = false;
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

bool Facts::throws(std::string_view type) const {
  return std::ranges::any_of(
      exits, [&](const Exit& exit) { return exit.kind == Exit::Kind::Throw && exit.what == type; });
}

std::string source_text(const Tree& tree, NodeId node) {
  // A folded node may have lost a bracket or an operator at either end of its span.
  const syntax::Span span = tree[node].span;
  std::string text;
  for (const std::string_view line : split(tree.source.text(span), "\r\n"))
    text.append(text.empty() ? "" : " ").append(trim(line));
  if (text.empty() || text.size() > kMaxQuotedBytes || !is_harmless(text) ||
      text.find_first_of("`;#") != std::string::npos || contains(text, "//") ||
      std::ranges::count(text, '(') != std::ranges::count(text, ')')) {
    return {};
  }
  const std::string_view source = tree.source.text();
  const std::string_view before = trim(source.substr(0, span.begin), " \t\r\n(");
  const std::string_view after = trim(source.substr(span.end), " \t)");
  const bool opens = std::ranges::any_of(std::array{"return", "if", "{", "=>", " ?", "yield"},
                                         [&](const char* word) { return before.ends_with(word); });
  const bool closes =
      after.empty() || after.find_first_of(";:{}\r\n") == 0 ||
      std::ranges::any_of(std::array{"throw ", "return", "? ", "else ", "if "},
                          [&](const char* word) { return after.starts_with(word); });
  return opens && closes ? text : "";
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
  if (facts.only(Kind::Throw) && facts.throws("NotImplementedError")) facts = {};
  for (const std::string& type : function.throws) {
    if (!facts.throws(type) && is_path(type)) facts.exits.push_back({.what = type});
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
