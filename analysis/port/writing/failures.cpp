// Statements that report a failure: `throw`, assertions, and the guards around them.
#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "analysis/port/writing/writer.h"
#include "support/text.h"

namespace cognate::port {
namespace {

constexpr std::array kErrors{"error argument", "error range", "error state", "error unsupported",
                             "error"};

// The text that a guard or a `throw` reports, or kNone.
NodeId message_of(const Definition& code, NodeId action, NodeId test) {
  for (NodeId id = action + 1; id < code.tree().end_of(action); ++id) {
    if ((test == kNone || !code.holds(test, id)) && type_of(code, id).sort == Sort::Text &&
        (code.kind(id) == Kind::String || code.kind(id) == Kind::Binary))
      return id;
  }
  return kNone;
}

// What tells one way of failing from another: the assertion's word, or the type that is thrown.
std::string_view flavour_of(const Definition& code, const Guard& guard) {
  if (guard.must_hold) return code.name_word(guard.action);
  return code.size(guard.action) > 1 && is_reference(code.kind(guard.action + 1))
             ? code.value(guard.action + 1)
             : "";
}

}  // namespace

std::string Writer::failure(NodeId id) {
  if (const auto written = by_example(id)) return std::string(trim(written->text, ";"));
  const NodeId thrown = id + 1;
  // A twin that has no way to return an error can only stop.
  const std::string signature = twin_.ref().place().signature;
  if (const NodeId message = message_of(after_, id, kNone);
      phrases_.has("abort") && message != kNone && after_.size(id) <= 3 &&
      (message == thrown || symbols_for(after_, thrown).empty()) &&
      std::ranges::none_of(split("error Result Option throws", " "),
                           [&](auto word) { return has_word(signature, word); }))
    return filled(phrases_["abort"], {expression(message)}).text;
  if (after_.size(id) == 1 || !phrases_.has("throw") ||
      (phrases_.has("marked_throws") && !has_word(signature, "throws")))
    decline("the two ports have no example of how the twin reports {}", after_.quoted(id));
  const auto report = [&](const Written& value) {
    return filled(phrases_["throw"], {{value.text}}).text;
  };
  const bool is_bare = type_of(after_, thrown).sort == Sort::Text;
  if (!is_bare && (!is_reference(after_.kind(thrown)) || !symbols_for(after_, thrown).empty()))
    return report(expression(thrown));
  const Nodes parts = is_bare ? Nodes{thrown} : after_.operands(thrown);
  const auto* key = std::ranges::find_if(kErrors, [&](const char* each) {
    return is_one_of(after_.value(thrown), after_.phrases()[each]);
  });
  if (parts.size() > 1 || (key == kErrors.end() && !is_bare) ||
      (parts.empty() && twin_.traits().value_types))
    decline("the two ports have no example of how the twin reports {}", after_.quoted(id));
  const std::string_view type =
      phrases_.first(key != kErrors.end() && phrases_.has(*key) ? *key : "error");
  if (type.empty())
    decline("the two ports have no example of how the twin reports {}", after_.quoted(id));
  add_import(std::string(phrases_["import error"]));
  const Written message = parts.empty() ? Written() : expression(parts[0]);
  return filled(phrases_.need("throw new"),
                {{fmt::format("{}{}", phrases_["error_scope"], type)}, {message.text}})
      .text;
}

// One port's assertion may be another's `if` that throws, and the other way round.
std::optional<std::string> Writer::guard_by_example(NodeId id, const Guard& guard) {
  const NodeId message = message_of(after_, guard.action, guard.test);
  for (const Example& example : dictionary_.examples_of(after_.kind(id), after_.value(id))) {
    const Definition& code = example.links->original;
    const Definition& model = example.links->twin;
    const auto own = guard_at(code, example.original);
    const auto theirs = guard_at(model, example.twin);
    if (!own || !theirs || flavour_of(code, *own) != flavour_of(after_, guard) ||
        model.has_word(example.twin, "guard unless") || (!guard.must_hold && !theirs->must_hold))
      continue;
    const NodeId own_message = message_of(code, own->action, own->test);
    const NodeId their_message = message_of(model, theirs->action, theirs->test);
    // Words that only one of the two has must be a formula that it always uses.
    const bool is_formula =
        message != kNone && own_message != kNone && code.hash(own_message) == after_.hash(message);
    if ((message == kNone) != (own_message == kNone) ||
        (message != kNone && their_message == kNone && !is_formula) ||
        (message == kNone && their_message == kNone && !theirs->must_hold) ||
        (message == kNone && their_message != kNone &&
         !contains(lower_case(model.text(their_message)), "assert")) ||
        model.has_word(theirs->action, "!"))
      continue;
    auto written = attempt([&] {
      const bool is_plain = guard.must_hold == theirs->must_hold;
      const Written test = is_plain ? condition(guard.test)
                           : after_.is_operation(guard.test, "&& ||")
                               ? inverse(condition(guard.test))
                               : negation(guard.test);
      std::vector<std::pair<NodeId, std::string>> holes{
          {theirs->test, test.within(binding_at(model, theirs->test))}};
      if (message != kNone && their_message != kNone)
        holes.emplace_back(their_message, expression(message).text);
      return with_holes_filled(example, example.twin, std::move(holes)).text;
    });
    if (written)
      return written->ends_with('}') || written->ends_with(';') ? *written
                                                                : *written + style_.statement_end;
  }
  return std::nullopt;
}

std::string Writer::assertion(const Guard& guard) {
  const NodeId message = message_of(after_, guard.action, guard.test);
  // Kotlin's `require` and the like are never switched off.
  const std::string_view word = after_.name_word(guard.action);
  const bool is_kept = lower_case(word) != "assert" && !contains(word, "debug");
  if (after_.has_word(guard.action, "!") && after_.own_words(guard.action).size() > 2)
    decline("the operators in the macro {} cannot be read", after_.quoted(guard.action));
  if (is_kept && phrases_.has("throw new") && !phrases_.has("marked_throws")) {
    const std::string_view type =
        phrases_.first(word == "require" ? "error argument" : "error state");
    const Written test = negation(guard.test);
    const Written words = message == kNone ? Written() : expression(message);
    add_import(std::string(phrases_["import error"]));
    const std::string body =
        filled(phrases_["throw new"],
               {{fmt::format("{}{}", phrases_["error_scope"], type)}, {words.text}})
            .text +
        style_.statement_end;
    const std::string head = filled(phrases_.need("if"), {test}).text;
    if (twin_.traits().indented_blocks || phrases_.has("block_end"))
      return fmt::format("{}{}\n{}{}{}", head, twin_.traits().indented_blocks ? ":" : "",
                         style_.indent, body, phrases_.has("block_end") ? "\nend" : "");
    return fmt::format("{}{}{{\n{}{}\n}}", head, style_.has_braces_below ? "\n" : " ",
                       style_.indent, body);
  }
  add_import(std::string(phrases_["import assert"]));
  std::vector<Written> parts{condition(guard.test)};
  if (message != kNone) parts.push_back(expression(message));
  return filled(phrases_.need(message == kNone ? "assert" : "assert message"), parts).text +
         style_.statement_end;
}

}  // namespace cognate::port
