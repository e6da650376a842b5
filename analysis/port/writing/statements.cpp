// Statements, and the blocks that hold them.
#include <algorithm>

#include "analysis/port/writing/literals.h"
#include "analysis/port/writing/writer.h"
#include "support/text.h"

namespace cognate::port {
namespace {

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

bool is_last_of_body(const Definition& code, NodeId id) {
  const NodeId block = code.parent(id);
  return code.kind(block) == Kind::Block && syntax::is_callable(code.kind(code.parent(block))) &&
         code.children(block).back() == id;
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
    if (!text.empty() && has_blank_line_above(after_, id)) text += "\n";
    const Remarks remarks = remarks_on(after_, id);
    std::string above = comments(remarks.above);
    const bool is_simple = after_.child(id, Role::Body) == kNone;
    std::string beside =
        remarks.beside && is_simple ? "  " + std::string(trim(comments({*remarks.beside}))) : "";
    // A statement that moves keeps the twin's own words about it.
    if (const NodeId old = earlier_copy(id);
        old != kNone &&
        std::ranges::any_of(replaced_, [&](NodeId root) { return before_.holds(root, old); })) {
      const Remarks theirs = remarks_on(twin_, twin_.statement_of(links_[old]));
      if (!theirs.above.empty() && remarks_on(before_, old).above.size() == remarks.above.size())
        above =
            without_margin(twin_.source(), {theirs.above.front().begin, theirs.above.back().end}) +
            "\n";
      if (theirs.beside && is_simple)
        beside = "  " + std::string(trim(twin_.source().text(*theirs.beside)));
    }
    const std::string own = statement(id);
    text += above;
    std::erase_if(hoisted_, [&](const auto& variable) {
      const bool is_due = after_.parent(id) == variable.list;
      if (is_due) text += variable.text + style_.statement_end + "\n";
      return is_due;
    });
    text += own + beside + "\n";
  }
  return text;
}

void Writer::check_finished() const {
  if (!hoisted_.empty()) decline("`{}` would not be in scope", hoisted_.front().name);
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
    const bool is_moved =
        std::ranges::any_of(replaced_, [&](NodeId root) { return before_.holds(root, old); });
    const bool is_marked = trim(twin_.source().text({0, twin_.span(other).begin})).ends_with("try");
    if (twin_.is_statement(other) && !twin_.is_implied(other) && twin_.role(other) != Role::Else &&
        (is_moved || kind != Kind::Assign ||
         (after_.role(id + 1) == Role::Target && twin_.role(other + 1) == Role::Target)))
      return (is_marked ? "try " : "") +
             without_margin(twin_.source(), statement_span(twin_, other));
  }
  const std::optional<Guard> guard = guard_at(after_, id);
  if (auto written = guard ? guard_by_example(id, *guard) : std::nullopt)
    return std::move(*written);
  if (guard && guard->must_hold) return assertion(*guard);
  switch (kind) {
    case Kind::If:
      return branches(id);
    case Kind::Loop:
    case Kind::ForEach: {
      const std::string head = loop_head(id);
      return head + block(after_.statements(after_.child(id, Role::Body)), false) +
             (phrases_.has("block_end") ? "\nend" : "");
    }
    case Kind::Return:
    case Kind::Jump:
      return exit(id);
    case Kind::Assign:
      return assignment(id) + style_.statement_end;
    case Kind::Throw:
      return failure(id) + style_.statement_end;
    case Kind::Call:
    case Kind::Unary:
      return std::string(trim(exact_expression(id).text, ";")) + style_.statement_end;
    default:
      decline("{} is a kind of statement that is not carried between languages", after_.quoted(id));
  }
}

std::string Writer::block(const Nodes& ids, bool needs_braces) {
  if (ids.empty()) decline("the change has an empty block");
  const std::string body = indented(statements(ids), style_.indent);
  const std::string_view lines = std::string_view(body).substr(0, body.size() - 1);
  if (twin_.traits().indented_blocks) return ":\n" + std::string(lines);
  if (phrases_.has("block_end")) return "\n" + std::string(lines);
  const bool is_single =
      ids.size() == 1 && !contains(lines, "\n") && after_.child(ids[0], Role::Declared) == kNone;
  if (style_.omits_braces && is_single && !needs_braces)
    return style_.has_short_ifs &&
                   after_.child(after_.parent(after_.parent(ids[0])), Role::Else) == kNone
               ? " " + std::string(trim(lines))
               : "\n" + std::string(lines);
  return (style_.has_braces_below ? "\n{\n" : " {\n") + body + "}";
}

std::string Writer::branch(const Written* test, const Nodes& body, bool follows_else) {
  const std::string head =
      test == nullptr ? "else"
                      : filled(phrases_.need(follows_else ? "else_if" : "if"), {*test}).text;
  return head + block(body, false);
}

std::string_view Writer::between_branches(bool follows_brace) const {
  return follows_brace && !style_.has_else_below && !twin_.traits().indented_blocks &&
                 !phrases_.has("block_end")
             ? " "
             : "\n";
}

std::string Writer::branches(NodeId id) {
  std::string text;
  for (NodeId each = id; each != kNone;) {
    if (!text.empty()) text += between_branches(text.ends_with('}'));
    if (after_.kind(each) != Kind::If) {
      text += branch(nullptr, after_.statements(each), true);
      break;
    }
    const NodeId test = after_.child(each, Role::Condition);
    need_words(each, "if else elif elsif elseif unless guard !");
    const Written written = condition(test);
    const Nodes body = after_.statements(after_.child(each, Role::Body));
    const NodeId next = after_.child(each, Role::Else);
    if (each == id && next == kNone && body.size() == 1 && style_.has_short_ifs &&
        phrases_.has("short_if")) {
      if (const std::string lines = statements(body);
          lines.find_first_of("\n#") + 1 == lines.size())
        return filled(phrases_["short_if"], {written, {std::string(trim(lines))}}).text;
    }
    text += branch(&written, body, each != id);
    each = next;
  }
  return phrases_.has("block_end") ? text + "\nend" : text;
}

std::string Writer::counting_head(NodeId id) {
  const NodeId name = after_.child(id, Role::Declared);
  const NodeId range = after_.child(id, Role::Value);
  const Nodes bounds = after_.children(range);
  const std::string_view sign = after_.value(range);
  const bool is_whole = std::ranges::none_of(
      bounds, [&](NodeId each) { return type_of(after_, each).sort == Sort::Real; });
  if (bounds.size() != 2 || name == kNone || after_.is_written_again(name) || !is_whole)
    decline("{} is a kind of loop that is not carried between languages", after_.quoted(id));
  const Written start = after_.text(bounds[0]).empty() ? Written{"0"} : expression(bounds[0]);
  const Written limit = expression(bounds[1]);
  Type counter = phrases_.has("strict_numbers") && !limit.value.twin.is_literal() &&
                         limit.value.twin.is_known()
                     ? limit.value.twin
                     : type_named(phrases_["int"], phrases_);
  if (limit.value.twin.is_unsigned && sign == "<" && !limit.value.twin.name.empty())
    counter = limit.value.twin;
  check_fit(limit.value, counter, twin_);
  if (start.text != "0") check_fit(start.value, counter, twin_);
  counter.is_natural =
      sign[0] == '<' ? start.text == "0" || start.value.is_natural() : limit.value.is_natural();
  const std::string key = sign == "<" && start.text == "0" && phrases_.has("count_from_zero")
                              ? "count_from_zero"
                              : fmt::format("count {}", sign);
  const Written type{counter.name};
  const Binding needed = contains(phrases_[key], "$2.") ? Binding::Primary : Binding::Sum;
  return filled(
             phrases_.need(key),
             {{declare(name, counter)}, {start.within(Binding::Sum)}, {limit.within(needed)}, type})
      .text;
}

std::string Writer::loop_head(NodeId id) {
  const NodeId body = after_.child(id, Role::Body);
  const Nodes head = after_.operands(id);
  if (body != after_.children(id).back() || after_.value(id) == "do")
    decline("{} is a kind of loop that is not carried between languages", after_.quoted(id));
  for (const NodeId old :
       is_new_function_ ? Nodes() : before_.all(after_.kind(id), before_.root())) {
    const auto is_same = [&](NodeId one, NodeId other) {
      return before_.hash(one) == after_.hash(other) && links_.corresponding(one) != kNone;
    };
    const NodeId model = links_[old];
    if (head.empty() || before_.shape(old) != after_.shape(id) || model == kNone ||
        twin_.kind(model) != after_.kind(id) ||
        !std::ranges::equal(before_.operands(old), head, is_same) || phrases_.has("block_end"))
      continue;
    const Span span{twin_.span(model).begin, twin_.span(twin_.child(model, Role::Body)).begin};
    const std::string_view text = trim(twin_.source().text(span), " \t\r\n:");
    if (text.starts_with("for") || text.starts_with("while")) {
      if (!contains(text, "\n") && comments_in(twin_, span).empty()) return std::string(text);
    }
  }
  if (after_.kind(id) == Kind::Loop && head.size() == 1 &&
      after_.role(head[0]) == Role::Condition) {
    need_words(id, "while for until");
    return filled(phrases_.need("while"), {condition(head[0])}).text;
  }
  if (after_.kind(id) == Kind::Loop && phrases_.has("for")) {
    std::vector<Written> parts(3);
    for (const NodeId part : head) {
      Written& place = parts[after_.role(part) == Role::Init        ? 0
                             : after_.role(part) == Role::Condition ? 1
                                                                    : 2];
      if (!place.text.empty() || (&place != &parts[1] && after_.kind(part) != Kind::Assign))
        decline("{} is a kind of loop that is not carried between languages", after_.quoted(id));
      place.text = &place == &parts[1] ? condition(part).text : assignment(part);
    }
    return filled(phrases_["for"], parts).text;
  }
  if (after_.kind(id) != Kind::ForEach || head.size() != 2 || after_.kind(head[0]) != Kind::Local ||
      !after_.value(id).empty())
    decline("{} is a kind of loop that is not carried between languages", after_.quoted(id));
  if (after_.kind(head[1]) == Kind::Range) return counting_head(id);
  // A map gives its keys in some languages, and a string its characters or its bytes.
  const Written all = expression(head[1]);
  const Sort sort = all.value.twin.is_known() ? all.value.twin.sort : all.value.sort();
  Type item = element_type(all.value.twin, phrases_);
  if (item.name.empty()) item = type_for(type_of(after_, head[0]));
  // A list of numbers may hold them in boxes.
  if (item.is_number() && phrases_.has("put list"))
    item = type_for({.sort = item.sort, .bits = item.bits});
  if ((sort != Sort::List && sort != Sort::Array) || after_.is_written_again(head[0]) ||
      (contains(phrases_.need("each"), "$2") && item.name.empty()))
    decline("what {} walks is not known to be a list", after_.quoted(id));
  const Written type{item.name};
  return filled(phrases_["each"], {{declare(head[0], std::move(item))}, all, type}).text;
}

// A lambda's other results show the type that it does not declare.
Type Writer::result_at(NodeId place) const {
  const NodeId callable = twin_.enclosing(place, {Kind::Lambda, Kind::Function});
  Type found = callable == twin_.root() ? result.value_or(result_type(twin_.tree(), callable))
                                        : result_type(twin_.tree(), callable);
  for (const NodeId other :
       is_new_function_ || !found.name.empty() ? Nodes() : twin_.all(Kind::Return, callable)) {
    if (twin_.size(other) > 1 &&
        twin_.enclosing(other, {Kind::Lambda, Kind::Function}) == callable &&
        type_of(twin_, other + 1).sort == Sort::Real)
      return {Sort::Real};
  }
  return found;
}

std::string Writer::exit(NodeId id) {
  const NodeId callable = after_.enclosing(id, {Kind::Lambda, Kind::Function});
  const bool is_in_lambda =
      syntax::is_callable(twin_.kind(place_))
          ? place_ != twin_.root()
          : twin_.enclosing(place_, {Kind::Lambda, Kind::Function}) != twin_.root();
  const bool is_tail = is_last_of_body(after_, id);
  if (!is_new_function_ && (is_in_lambda != (callable != after_.root()) ||
                            (is_in_lambda && !is_tail && phrases_.has("far_returns"))))
    decline("{} would leave another function in the twin", after_.quoted(id));
  if (after_.kind(id) == Kind::Jump) {
    need_words(id, "break continue next");
    // Inside a switch, `break` leaves the switch in some languages and the loop in others.
    const bool is_break = after_.value(id) == "break";
    const auto is_in_case = [](const Definition& code, NodeId node) {
      return !code.traits().break_passes_cases &&
             code.kind(code.enclosing(node, {Kind::Loop, Kind::ForEach, Kind::Case})) == Kind::Case;
    };
    const NodeId own_loop = after_.enclosing(id, {Kind::Loop, Kind::ForEach});
    const NodeId their_loop = twin_.enclosing(place_, {Kind::Loop, Kind::ForEach});
    if (is_break && (is_in_case(after_, id) || is_in_case(twin_, place_)))
      decline("{} may leave another statement in the twin", after_.quoted(id));
    // A `while` that counts by hand would skip its step.
    const bool is_new_loop = their_loop == twin_.root();
    if (!is_new_function_ && !is_new_loop &&
        ((!is_break && twin_.kind(their_loop) != after_.kind(own_loop) &&
          twin_.child(their_loop, Role::Step) == kNone) ||
         (twin_.has_word(their_loop, ".") && !phrases_.has("block_end") &&
          twin_.has_word(their_loop, "forEach ForEach"))))
      decline("the twin's loops differ, so {} may skip other code", after_.quoted(id));
    return std::string(phrases_.need(after_.value(id))) + style_.statement_end;
  }
  need_words(id, "return = =>");
  const Nodes values = after_.children(id);
  for (const NodeId other :
       is_new_function_ || is_in_lambda ? Nodes() : twin_.all(Kind::Return, twin_.root())) {
    const Nodes theirs = twin_.children(other);
    if (twin_.enclosing(other, {Kind::Lambda, Kind::Function}) != twin_.root() ||
        (values.empty() && twin_.is_implied(other)))
      continue;
    const bool is_wrapped = std::ranges::any_of(twin_.own_words(other), [](std::string_view word) {
      return !is_one_of(word, "return = => try");
    });
    if (theirs.size() != values.size() || is_wrapped ||
        (!theirs.empty() && twin_.kind(theirs[0]) == Kind::List &&
         twin_.traits().folder_is_package && after_.kind(values[0]) != Kind::List))
      decline("the twin returns its result in another way");
  }
  if (values.empty()) return "return" + style_.statement_end;
  const Type wanted = result_at(place_);
  const Type promised = result_type(after_.tree(), callable);
  if (wanted.is_nullable && promised.is_number() && !promised.is_nullable &&
      number_in(after_, values[0]) < 0)
    decline("the twin may return null where the original returns {}", after_.quoted(values[0]));
  const Written value = fitted(values[0], wanted);
  if (is_tail && (phrases_.has("tail_values") || (is_in_lambda && phrases_.has("far_returns"))))
    return value.text;
  return filled(phrases_.need("return"), {value}).text + style_.statement_end;
}

// The twin's variable is about to get another value, so it can be a constant no longer.
void Writer::make_variable(std::string_view name) {
  for (const NodeId id : is_new_function_ ? Nodes() : twin_.all(Kind::Local, twin_.root())) {
    const NodeId holder = twin_.parent(id);
    if (twin_.role(id) != Role::Declared || twin_.value(id) != name ||
        twin_.kind(holder) != Kind::Assign || !twin_.holds(twin_.parent(holder), place_))
      continue;
    const std::uint32_t start = twin_.span(id).begin;
    if (phrases_.has("mutable_word") && !twin_.has_word(holder, phrases_["mutable_word"]))
      demands.additions.push_back({{start, start}, fmt::format("{} ", phrases_["mutable_word"])});
    for (const std::string_view word : twin_.own_words(holder)) {
      if (!is_one_of(word, phrases_["constant_words"])) continue;
      const bool is_typed_before =
          twin_.type_child(holder) != kNone && twin_.span(twin_.type_child(holder)).begin < start;
      const Span span = twin_.span_of(word);
      demands.additions.push_back(
          {{span.begin, span.end + 1},
           is_typed_before ? "" : fmt::format("{} ", phrases_.need("variable_word"))});
    }
  }
}

std::string Writer::assignment(NodeId id) {
  const Nodes parts = after_.operands(id);
  const NodeId target = parts.front();
  const std::string_view sign = after_.value(id);
  const bool is_local = after_.kind(target) == Kind::Local;
  // A variable that the twin still declares above needs only its value.
  const bool is_in_scope =
      is_local && (declared_.contains(after_.value(target)) ||
                   (!is_new_function_ &&
                    std::ranges::any_of(twin_.all(Kind::Local, twin_.root()), [&](NodeId each) {
                      const NodeId holder = twin_.parent(each);
                      return twin_.role(each) == Role::Declared &&
                             links_.variable(after_.value(target)) == twin_.value(each) &&
                             each < place_ && twin_.kind(holder) == Kind::Declare &&
                             twin_.holds(twin_.parent(holder), place_);
                    })));
  if (is_local && sign == "=" &&
      (after_.role(target) == Role::Declared
           ? !is_in_scope || declared_.contains(after_.value(target))
           : gives_first_value(after_, target) && !is_in_scope &&
                 !links_.variable(after_.value(target))))
    return declaration(id);
  if (parts.size() != 2 || after_.kind(target) == Kind::List)
    decline("{} assigns several values", after_.quoted(id));
  if (after_.kind(target) == Kind::Index &&
      (!after_.has_word(target, "[") || phrases_.has("put list"))) {
    if (const auto written = by_example(id)) return written->text;
    const Written all = expression(target + 1);
    const Sort sort = all.value.twin.is_known() || !twin_.traits().dynamic_types
                          ? all.value.twin.sort
                          : all.value.sort();
    if (sign == "=" && (sort == Sort::List || sort == Sort::Map))
      return from_template(fmt::format("put {}", sort_name(sort)),
                           {all, expression(after_.children(target).back()),
                            fitted(parts[1], element_type(all.value.twin, phrases_))},
                           {})
          .text;
  }
  const Written place = expression(target);
  if (place.text.ends_with(')'))
    decline("the twin reads {} through a call, so it cannot be assigned", after_.quoted(target));
  if (is_local && !declared_.contains(after_.value(target))) make_variable(place.text);
  if (place.value.original.sort == Sort::Whole && type_of(after_, parts[1]).sort == Sort::Real &&
      !after_.traits().dynamic_types)
    decline("{} drops a fraction", after_.quoted(id));
  if (sign == "=") {
    if (after_.role(target) != Role::Declared) need_words(id, "=");
    return place.text + " = " + fitted(parts[1], place.value.twin).text;
  }
  const bool is_step = after_.text(parts[1]).empty();
  const Type one{.sort = Sort::Whole, .is_natural = true};
  const Written value = is_step ? Written{"1", Binding::Primary, {one, one, 1}}
                                : as_type(expression(parts[1]), parts[1], place.value.twin);
  const Written whole = operation(id, sign.substr(0, sign.size() - 1), {place, value}, parts);
  if (value.value.twin.sort == Sort::Real || phrases_.has("strict_numbers"))
    check_fit(value.value, place.value.twin, twin_);
  const std::string_view step = phrases_[sign == "+=" ? "increment" : "decrement"];
  if (is_step && !step.empty()) return filled(step, {place}).text;
  // A form such as `Math.floor(a / b)` or `a shl b` has no short way of updating.
  const std::string_view rest =
      std::string_view(whole.text).substr(std::min(whole.text.size(), place.text.size() + 1));
  if (!whole.text.starts_with(place.text + " ") || !contains("+-*/%&|^<>.~", rest.substr(0, 1)))
    return place.text + " = " + whole.text;
  return fmt::format("{} {}= {}", place.text, rest.substr(0, rest.find(' ')), value.text);
}

}  // namespace cognate::port
