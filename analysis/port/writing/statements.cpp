#include <algorithm>

#include "analysis/port/declined.h"
#include "analysis/port/writing/writer.h"
#include "analysis/syntax/synonyms.h"
#include "support/text.h"

namespace cognate::port {
namespace {

constexpr std::string_view kDeclaringWords = "= := let var const final mut auto";

bool is_written_again(const Definition& code, NodeId name) {
  for (NodeId id = name + 1; id < code.end(); ++id) {
    if (code.kind(id) != Kind::Local || code.tree()[id].binding != code.tree()[name].binding)
      continue;
    if (code.role(id) == Role::Target || code.is_operation(code.parent(id), "++ -- post++ post--"))
      return true;
  }
  return false;
}

// Whether this is the first value of a variable that was declared without one.
bool gives_first_value(const Definition& code, NodeId target) {
  const NodeId name = code.declaration_of(target);
  if (code.kind(code.parent(name)) != Kind::Declare) return false;
  for (NodeId id = name + 1; id < target; ++id) {
    if (code.kind(id) == Kind::Local && code.tree()[id].binding == code.tree()[name].binding)
      return false;
  }
  return true;
}

bool has_blank_line_above(const Definition& code, NodeId id) {
  const Remarks remarks = remarks_on(code, id);
  const std::uint32_t line = code.source().line_of(
      remarks.above.empty() ? code.span(id).begin : remarks.above.front().begin);
  return line > 1 && trim(code.source().text(code.source().line(line - 1))).empty();
}

}  // namespace

std::string Writer::comments(const std::vector<Span>& spans) const {
  std::string text;
  for (const Span span : spans) {
    for (const std::string_view line : comment_lines(after_, span))
      text += style_.comment(line) + "\n";
  }
  return text;
}

std::string Writer::statements(const Nodes& ids) {
  std::string text;
  for (const NodeId id : ids) {
    // The twin declares the variable where it gets its first value.
    if (after_.kind(id) == Kind::Declare) continue;
    const Remarks remarks = remarks_on(after_, id);
    if (!text.empty() && has_blank_line_above(after_, id)) text += "\n";
    text += comments(remarks.above) + statement(id);
    const bool is_simple = after_.tree().child(id, Role::Body) == kNone;
    text += remarks.beside && is_simple ? "  " + comments({*remarks.beside}) : "\n";
    if (!text.ends_with('\n')) text += '\n';
  }
  return text;
}

std::string Writer::statement(NodeId id) {
  try {
    return exact_statement(id);
  } catch (const Declined&) {
    if (mode_ == Mode::Exact) throw;
    return gap(without_margin(after_.source(), statement_span(after_, id)));
  }
}

std::string Writer::exact_statement(NodeId id) {
  const Kind kind = after_.kind(id);
  if (const NodeId old = earlier_copy(id); old != kNone) {
    const NodeId other = twin_.with_wrappers(links_[old]);
    const bool is_implied =
        twin_.kind(other) == Kind::Return && !twin_.text(other).starts_with("return");
    const bool is_moved =
        std::ranges::any_of(replaced_, [&](NodeId root) { return before_.holds(root, old); });
    if (twin_.is_statement(other) && !is_implied && twin_.role(other) != Role::Else &&
        (is_moved || kind != Kind::Assign || after_.role(id + 1) == Role::Target) &&
        (kind != Kind::Assign || is_moved || twin_.role(other + 1) == Role::Target))
      return without_margin(twin_.source(), statement_span(twin_, other));
  }
  switch (kind) {
    case Kind::If: {
      const std::string text = branch(id, false);
      return text + later_branches(id, text.ends_with('}'));
    }
    case Kind::Loop:
    case Kind::ForEach:
      return loop(id);
    case Kind::Return:
    case Kind::Jump:
      return exit(id) + style_.statement_end;
    case Kind::Assign:
      return assignment(id) + style_.statement_end;
    case Kind::Throw:
      if (const auto written = by_example(id))
        return std::string(trim(written->text, ";")) + style_.statement_end;
      decline("the two files have no example of how the twin reports {}", after_.quoted(id));
    case Kind::Call:
      if (after_.value(id) == "assert" && phrases_.has("assert"))
        return assertion(id) + style_.statement_end;
      [[fallthrough]];
    case Kind::Unary:
      return std::string(trim(exact_expression(id).text, ";")) + style_.statement_end;
    default:
      decline("{} is a kind of statement that is not carried between languages", after_.quoted(id));
  }
}

std::string Writer::block(NodeId id, bool needs_braces) {
  if (mode_ == Mode::Exact) need_words(id, "");
  const Nodes inside = after_.children(id);
  const std::string body = indented(statements(inside), style_.indent);
  if (body.empty()) decline("the change has an empty block");
  const std::string_view lines = std::string_view(body).substr(0, body.size() - 1);
  if (twin_.traits().indented_blocks) return ":\n" + std::string(lines);
  const bool is_single =
      inside.size() == 1 && !contains(lines, "\n") &&
      after_.role(inside[0] + (after_.tree()[inside[0]].size > 1 ? 1 : 0)) != Role::Declared;
  if (style_.omits_braces && is_single && !needs_braces) return "\n" + std::string(lines);
  return (style_.has_braces_below ? "\n{\n" : " {\n") + body + "}";
}

std::string Writer::branch(NodeId id, bool follows_else) {
  need_words(id, "if else elif");
  const NodeId test = after_.tree().child(id, Role::Condition);
  if (test == kNone) decline("{} has no plain condition", after_.quoted(id));
  const std::string head =
      filled(phrases_.need(follows_else ? "else_if" : "if"), {condition(test)}).text;
  return head + block(after_.tree().child(id, Role::Body), false);
}

std::string Writer::other_branch(NodeId id, bool follows_brace) {
  const bool shares_line =
      follows_brace && !style_.has_else_below && !twin_.traits().indented_blocks;
  return (shares_line ? " " : "\n") +
         (after_.kind(id) == Kind::If ? branch(id, true) : "else" + block(id, false));
}

std::string Writer::later_branches(NodeId id, bool follows_brace) {
  std::string text;
  while (after_.kind(id) == Kind::If && (id = after_.tree().child(id, Role::Else)) != kNone)
    text += other_branch(id, text.empty() ? follows_brace : text.ends_with('}'));
  return text;
}

std::string Writer::loop(NodeId id) {
  const NodeId body = after_.tree().child(id, Role::Body);
  const Nodes head = after_.operands(id);
  if (body != after_.children(id).back() || after_.value(id) == "do")
    decline("{} is a kind of loop that is not carried between languages", after_.quoted(id));
  for (NodeId old = before_.root(); old < before_.end() && !is_new_function_; ++old) {
    const Nodes old_head = before_.shape(old) == after_.shape(id) ? before_.operands(old) : Nodes();
    const auto is_same = [&](NodeId one, NodeId other) {
      return before_.hash(one) == after_.hash(other) && links_.agreeing(one) != kNone;
    };
    const NodeId model = links_[old];
    if (old_head.empty() || model == kNone || twin_.kind(model) != after_.kind(id) ||
        !std::ranges::equal(old_head, head, is_same))
      continue;
    const std::string_view text = twin_.source().text(
        {twin_.span(model).begin, twin_.span(twin_.tree().child(model, Role::Body)).begin});
    if (!contains(trim(text), "\n") &&
        comments_in(twin_, {twin_.span(model).begin,
                            twin_.span(model).begin + static_cast<std::uint32_t>(text.size())})
            .empty())
      return std::string(trim(text, " \t\r\n:")) + block(body, false);
  }
  if (after_.kind(id) == Kind::Loop && head.size() == 1 &&
      after_.role(head[0]) == Role::Condition) {
    need_words(id, "while for");
    const std::string text = filled(phrases_.need("while"), {condition(head[0])}).text;
    return text + block(body, false);
  }
  const bool counts = after_.kind(id) == Kind::ForEach && head.size() == 2 &&
                      after_.kind(head[1]) == Kind::Range && after_.value(head[1]) == "<" &&
                      after_.children(head[1]).size() == 2 && !is_written_again(after_, head[0]);
  if (!counts)
    decline("{} is a kind of loop that is not carried between languages", after_.quoted(id));
  const Nodes bounds = after_.children(head[1]);
  const Written start = after_.text(bounds[0]).empty() ? Written{"0"} : expression(bounds[0]);
  const Written limit = expression(bounds[1]);
  Type counter = phrases_.has("strict_numbers") && !limit.value.twin.is_literal()
                     ? limit.value.twin
                     : type_named("int", phrases_);
  check_fit(limit.value, counter, twin_);
  counter.is_natural = start.text == "0";
  const Written name{declare(head[0], counter).name};
  const std::string text =
      filled(phrases_.need(start.text == "0" && phrases_.has("count_from_zero") ? "count_from_zero"
                                                                                : "count"),
             {name, start, {limit.within(Binding::Sum)}})
          .text;
  return text + block(body, false);
}

std::string Writer::assertion(NodeId id) {
  need_words(id, "assert");
  if (after_.children(id).size() != 1)
    decline("{} has a message, which languages attach in different ways", after_.quoted(id));
  need_import("import assert");
  return filled(phrases_["assert"], {condition(id + 1)}).text;
}

std::string Writer::exit(NodeId id) {
  if (after_.kind(id) == Kind::Jump) {
    need_words(id, "break continue");
    // Inside a switch, `break` leaves the switch in some languages and the loop in others.
    for (NodeId outer = id; outer != after_.root() && after_.kind(outer) != Kind::Loop &&
                            after_.kind(outer) != Kind::ForEach;
         outer = after_.parent(outer)) {
      if (after_.kind(outer) == Kind::Case)
        decline("{} may leave another statement in the twin", after_.quoted(id));
    }
    for (NodeId old = before_.root(); old < before_.end() && !is_new_function_; ++old) {
      const bool is_loop = before_.kind(old) == Kind::Loop || before_.kind(old) == Kind::ForEach;
      if (is_loop && (links_[old] == kNone || twin_.kind(links_[old]) != before_.kind(old)))
        decline("the twin's loops differ, so {} may skip other code", after_.quoted(id));
    }
    return std::string(after_.value(id));
  }
  need_words(id, "return");
  const Nodes values = after_.children(id);
  for (NodeId other = twin_.root(); other < twin_.end() && !is_new_function_; ++other) {
    if (twin_.kind(other) != Kind::Return) continue;
    const Nodes theirs = twin_.children(other);
    const bool is_wrapped = std::ranges::any_of(
        twin_.own_words(other), [](std::string_view word) { return word != "return"; });
    if (theirs.size() != values.size() || is_wrapped ||
        (!theirs.empty() && twin_.kind(theirs[0]) == Kind::List &&
         after_.kind(values[0]) != Kind::List))
      decline("the twin returns its result in another way");
  }
  if (values.empty()) return "return";
  const Written value = expression(values[0]);
  if (!is_new_function_) check_fit(value.value, result_type(twin_.tree(), twin_.root()), twin_);
  return filled(phrases_.need("return"), {value}).text;
}

Writer::Variable& Writer::declare(NodeId name, Type type) {
  const std::string_view own = after_.value(name);
  const auto known = is_new_function_ ? std::nullopt : links_.variable(own);
  const std::string spelled = known ? std::string(*known) : style_.variable(own);
  const syntax::Synonyms::Library& library = syntax::synonyms_for({twin_.tree().language}).library;
  if (!known && ((!is_new_function_ && twin_.mentions(spelled)) ||
                 std::ranges::count(library.keywords, spelled) +
                         std::ranges::count(library.globals, spelled) >
                     0))
    decline("the name `{}` is taken in the twin", spelled);
  return declared_[own] = {spelled, std::move(type)};
}

// The type of the value, or else the one that the twin gives to variables of the original's type.
Type Writer::type_for(const Type& original, Type value) const {
  Type type = std::move(value);
  type.is_natural = type.is_unsigned;
  if (!type.name.empty() &&
      (original.sort == type.sort || !original.is_number() || original.sort == Sort::Number) &&
      (!type.is_number() || type.bits >= std::min(original.bits, 32)))
    return type;
  if (original.is_number() && phrases_.has("number_types"))
    return type_named(phrases_["number_types"], phrases_);
  const Sort sort =
      original.is_known() && original.sort != Sort::Number ? original.sort : type.sort;
  const bool is_wide = original.bits == 64 || type.bits == 64;
  const std::string_view key = sort == Sort::Real    ? "real_types"
                               : sort == Sort::Truth ? "truth_types"
                               : sort == Sort::Whole && original.sort != Sort::Number
                                   ? (is_wide ? "signed_64" : "signed_32")
                                   : "";
  if (key.empty() || !phrases_.has(key) ||
      (sort == Sort::Whole && original.is_unsigned && original.bits >= 32))
    return twin_.traits().dynamic_types ? type : Type();
  return type_named(split(phrases_[key], " ").front(), phrases_);
}

std::string Writer::declaration(NodeId id) {
  need_words(id, kDeclaringWords);
  const NodeId name = id + 1;
  Written value = expression(after_.children(id).back());
  if (type_of(after_, name).sort == Sort::Whole && value.value.original.sort == Sort::Real)
    decline("{} drops a fraction", after_.quoted(id));
  const bool is_constant = !is_written_again(after_, name) && phrases_.has("declare_constant");
  const std::string_view form = phrases_.need(is_constant ? "declare_constant" : "declare");
  Type type = type_for(type_of(after_, name), value.value.twin);
  // A variable that the twin had keeps the type that its author chose.
  if (!is_new_function_ && links_.variable(after_.value(name)) && !twin_.traits().dynamic_types)
    type = variable(name).value.twin;
  if (contains(form, "$2")) {
    if (type.name.empty() || contains(type.name, "["))
      decline("the type of {} in {} is not known", after_.quoted(name), phrases_.title());
    check_fit(value.value, type, twin_);
  } else if (!twin_.traits().dynamic_types) {
    if (type.sort != value.value.twin.sort ||
        (value.value.twin.is_literal() && type.bits == 64 && type.sort == Sort::Whole))
      decline("the type of {} in {} is not known", after_.quoted(name), phrases_.title());
    if (!value.value.twin.is_literal()) type = value.value.twin;
  }
  // Some languages copy a list or a record here, and others share it.
  const Kind source = after_.kind(after_.children(id).back());
  const bool is_scalar = value.value.is_number() || value.value.sort() == Sort::Truth;
  if (!is_scalar && source != Kind::Call && source != Kind::New && source != Kind::String &&
      after_.traits().value_types != twin_.traits().value_types)
    decline("{} is a copy in only one of the two languages", after_.quoted(name));
  const Written type_name{type.name};
  return filled(form, {{declare(name, std::move(type)).name}, value, type_name}).text;
}

std::string Writer::assignment(NodeId id) {
  const Nodes parts = after_.children(id);
  const NodeId target = parts.front();
  const std::string_view sign = after_.value(id);
  if (after_.kind(target) == Kind::Local && sign == "=" &&
      (after_.role(target) == Role::Declared ||
       (gives_first_value(after_, target) && !links_.variable(after_.value(target)))))
    return declaration(id);
  if (parts.size() != 2 || after_.kind(target) == Kind::List)
    decline("{} assigns several values", after_.quoted(id));
  if (after_.kind(target) == Kind::Index &&
      std::ranges::count(after_.own_words(target), "[") == 0) {
    if (const auto written = by_example(id)) return written->text;
    decline("the two files have no example of how {} is written in {}", after_.quoted(id),
            phrases_.title());
  }
  const Written place = expression(target);
  if (place.text.ends_with(')'))
    decline("the twin reads {} through a call, so it cannot be assigned", after_.quoted(target));
  const bool is_step = after_.text(parts[1]).empty();
  const Type one{.sort = Sort::Whole, .is_natural = true};
  const Written value =
      is_step ? Written{"1", Binding::Primary, {one, one, 1}} : expression(parts[1]);
  if (place.value.original.sort == Sort::Whole && value.value.original.sort == Sort::Real)
    decline("{} drops a fraction", after_.quoted(id));
  if (sign == "=") {
    need_words(id, "=");
    check_fit(value.value, place.value.twin, twin_);
    return place.text + " = " + value.text;
  }
  const std::string_view operator_sign = sign.substr(0, sign.size() - 1);
  const Written result = operation(id, operator_sign, {place, value});
  if (value.value.twin.sort == Sort::Real || phrases_.has("strict_numbers"))
    check_fit(value.value, place.value.twin, twin_);
  const std::string_view step = phrases_[sign == "+=" ? "increment" : "decrement"];
  if (is_step && !step.empty()) return filled(step, {place}).text;
  // A form such as `Math.floor(a / b)` has no short way of updating.
  if (!result.text.starts_with(place.text + " ")) return place.text + " = " + result.text;
  const std::string_view rest = std::string_view(result.text).substr(place.text.size() + 1);
  return fmt::format("{} {}= {}", place.text, rest.substr(0, rest.find(' ')), value.text);
}

std::string Writer::function(std::string_view name) {
  is_new_function_ = true;
  const bool is_typed = contains(phrases_["parameter"], "$1");
  const auto type_text = [&](const Type& original) {
    const Type type = type_for(original, {});
    if (is_typed && type.name.empty() && mode_ == Mode::Exact)
      decline("a type of the new function {} is not known in {}", after_.ref().name(),
              phrases_.title());
    return Written{!type.name.empty() ? type.name
                                      : gap(original.name.empty() ? "type" : original.name)};
  };
  const bool is_method = !after_.ref().owner().empty() && !twin_.ref().owner().empty();
  std::string parameters(is_method ? phrases_["receiver"] : "");
  for (const NodeId id : after_.children(after_.root())) {
    if (after_.kind(id) != Kind::Parameter) continue;
    const Type original = type_of(after_, id + 1);
    if (mode_ == Mode::Exact) need_words(id, "const final");
    const Written variable{declare(id + 1, type_for(original, {})).name};
    parameters += (parameters.empty() ? "" : ", ") +
                  filled(phrases_.need("parameter"), {variable, type_text(original)}).text;
  }
  const std::string head =
      filled(
          phrases_.need(is_method && phrases_.has("method") ? "method" : "function"),
          {{std::string(name)}, {parameters}, type_text(result_type(after_.tree(), after_.root()))})
          .text;
  return head + block(after_.tree().child(after_.root(), Role::Body), true);
}

// Only a case that leaves the function means the same whether or not cases fall through.
std::string Writer::case_like(NodeId id, NodeId model) {
  const auto parts_of = [](const Definition& code, NodeId clause) {
    Nodes body = code.children(clause);
    if (code.operands(clause).size() != 1 || body.size() < 2 ||
        code.role(body[0]) != Role::Condition ||
        (code.kind(body.back()) != Kind::Return && code.kind(body.back()) != Kind::Throw) ||
        !code.text(clause).starts_with("case"))
      decline("{} may fall through, or has not one label", code.quoted(clause));
    body.erase(body.begin());
    return body;
  };
  const Nodes body = parts_of(after_, id);
  const NodeId first = parts_of(twin_, model).front();
  const syntax::Source& source = twin_.source();
  const bool is_one_line = body.size() == 1 && source.line_of(twin_.span(first).begin) ==
                                                   source.line_of(twin_.span(model).begin);
  const std::string label = "case " + in_place_of(id + 1, twin_, model + 1).text + ":";
  return label +
         (is_one_line ? " " + statements(body) : "\n" + indented(statements(body), style_.indent));
}

}  // namespace cognate::port
