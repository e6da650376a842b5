// Operations, in the forms that keep their meaning.
#include <fmt/ranges.h>

#include <algorithm>

#include "analysis/port/writing/literals.h"
#include "analysis/port/writing/writer.h"
#include "support/text.h"

namespace cognate::port {
namespace {

// The author's brackets stay, as they are there to be read.
Written as_bracketed(Written operand, const Definition& code, NodeId id) {
  if (code.is_bracketed(id) && operand.binding < Binding::Prefix &&
      code.span(code.parent(id)) != code.span(id))
    operand.binding = Binding::Any;
  return operand;
}

bool is_constant_name(const Definition& code, NodeId id) {
  const bool is_selected = operand_span(code, id) != code.span(id);
  return (code.kind(id) == Kind::Name && (is_capitals(code.value(id)) || is_selected)) ||
         (code.kind(id) == Kind::Member && code.operands(id).empty());
}

// It may be worked out twice.
bool is_simple(const Definition& code, NodeId id) { return code.all(Kind::Call, id).empty(); }

}  // namespace

Written Writer::operation(NodeId id, std::string_view sign, std::vector<Written> operands,
                          const Nodes& parts) {
  std::string written = fmt::format("{}", fmt::join(after_.own_words(id), ""));
  if (after_.kind(id) == Kind::Assign)
    written =
        is_one_of(written, "++ --") ? std::string(sign) : written.substr(0, written.size() - 1);
  if (after_.kind(id) == Kind::Call) written = after_.value(id) == "floor" ? "//" : "~/";
  const bool is_by_value = contains(lower_case(written), "equals");
  if (after_.is_inverted(id) || after_.value(id) != sign ||
      parts.size() != after_.children(id).size() || is_by_value)
    written = is_one_of(sign, kComparisons) ? std::string(sign) : written;
  for (std::size_t at = 0; at < 2; ++at) {
    // Only some languages need a whole number made real beside a real one.
    if (after_.kind(parts[at]) == Kind::Number || after_.kind(parts[at]) == Kind::String ||
        phrases_.has("strict_numbers") ||
        (operands[at].value.twin.is_unsigned && !operands[1 - at].value.is_natural()))
      operands[at] = as_type(operands[at], parts[at], operands[1 - at].value.twin);
  }
  Operation judged{sign, written, operands[0].value, operands[1].value};
  judged.has_named_constant =
      is_constant_name(after_, parts[0]) || is_constant_name(after_, parts[1]);
  judged.compares_as_before = std::ranges::any_of(replaced_, [&](NodeId old) {
    return before_.is_operation(old, is_one_of(sign, "== !=") ? kComparisons : "< <= > >=") &&
           before_.hash(old + 1) == after_.hash(parts[0]) &&
           before_.hash(before_.children(old).back()) == after_.hash(parts[1]) &&
           links_[old] != kNone && twin_.has_word(links_[old], "< <= > >= == != === !==");
  });
  const NodeId outer = after_.parent(id);
  judged.is_tested_against_zero =
      after_.is_operation(outer, "== !=") && after_.value(after_.children(outer).back()) == "0";
  std::string key = form_of(judged, after_.phrases(), phrases_);
  if (const std::string& all = twin_.source().text();
      phrases_.has("nullable " + key) && (contains(all, operands[0].text + " = null") ||
                                          contains(all, operands[0].text + " == null") ||
                                          contains(all, operands[0].text + " != null"))) {
    key.insert(0, "nullable ");
    add_import(std::string(phrases_["import nullable"]));
  }
  // Swift's literals are whole or real as the code around them needs.
  if (sign == "/" && after_.phrases().has("open_literals") && judged.left.original.is_literal() &&
      judged.right.original.is_literal() && judged.left.original.sort == Sort::Whole &&
      judged.right.original.sort == Sort::Whole)
    decline("{} may keep its fraction or drop it", after_.quoted(id));
  if (key == "real /") {
    operands[0] = applied(phrases_["to real"], {operands[0]},
                          type_named(phrases_.first("real_types"), phrases_));
    if (phrases_.has("strict_numbers"))
      operands[1] = as_type(operands[1], parts[1], operands[0].value.twin);
    key = "/";
  }
  // Values of one sort are equal in the same way with either sign.
  const bool is_loose =
      style_.has_loose_equality && is_one_of(key, "== !=") && contains(phrases_["=="], "===");
  const std::string form =
      is_loose ? fmt::format("$0 {} $1", key) : std::string(phrases_.need(key));
  const bool is_word = contains(form, " and ") || contains(form, " or ") || contains(form, " sh") ||
                       contains(form, " xor ");
  Written whole =
      filled(form, operands, sign == "**" || is_word ? Binding::Loose : binding_of(sign));
  whole.value.twin = type_of_operation(sign, operands[0].value.twin, operands[1].value.twin);
  if (sign == "/" && key == "/" &&
      (phrases_["division"] == "real" || type_of(after_, id).sort == Sort::Real) &&
      whole.value.twin.sort != Sort::Real)
    whole.value.twin = {.sort = Sort::Real, .bits = 64};
  return whole;
}

Written Writer::logical(std::string_view sign, const Written& left, const Written& right) const {
  Written whole = filled(phrases_.need(sign), {left, right}, binding_of(sign));
  whole.binding = binding_of(sign);
  whole.value.twin.sort = Sort::Truth;
  return whole;
}

Written Writer::inverse(const Written& test) const {
  return applied(phrases_.need("!"), {test}, {Sort::Truth});
}

// The test for a string or a collection that the original takes for false when it is empty.
std::optional<Written> Writer::emptiness(NodeId id) {
  const Type type = type_of(after_, id);
  if (!is_one_of(sort_name(type.sort), after_.phrases()["false_values"]) ||
      type.sort == Sort::Null || type.is_nullable || type.name.empty())
    return std::nullopt;
  const Written value = expression(id);
  const Type& theirs = value.value.twin;
  if (theirs.is_nullable || is_one_of(sort_name(type.sort), phrases_["false_values"]))
    return std::nullopt;
  const Sort sort = theirs.is_known() || !twin_.traits().dynamic_types ? theirs.sort : type.sort;
  return from_template(fmt::format("empty {}", sort_name(sort)), {value}, {Sort::Truth});
}

Written Writer::negation(NodeId id) {
  if (after_.is_operation(id, "!")) return condition(id + 1);
  const Nodes parts = after_.children(id);
  const std::string_view sign = negated(after_.value(id));
  if (after_.kind(id) != Kind::Binary || sign.empty() || parts.size() != 2)
    return inverse(condition(id));
  if (is_one_of(sign, "&& ||")) return logical(sign, negation(parts[0]), negation(parts[1]));
  return operation(id, sign, {expression(parts[0]), expression(parts[1])}, parts);
}

Written Writer::binary(NodeId id) {
  const Nodes parts = after_.children(id);
  const std::string_view sign = after_.value(id);
  const auto operand = [&](NodeId part) { return as_bracketed(expression(part), after_, part); };
  if (const Nodes chain = chain_operands(after_, id);
      !chain.empty() && phrases_.has("chains") && is_simple(after_, chain[1]) &&
      std::ranges::none_of(parts, [&](NodeId each) { return after_.is_bracketed(each); })) {
    const std::string signs = chain_signs(after_, id);
    const std::vector<Written> sides{operand(chain[0]), operand(chain[1]), operand(chain[2])};
    const Written first =
        operation(id, split(signs, " ")[0], {sides[0], sides[1]}, {chain[0], chain[1]});
    return {
        fmt::format("{} {} {}", first.text, split(signs, " ")[1], sides[2].within(Binding::Sum)),
        Binding::Comparison, first.value};
  }
  if (const auto signs = split(sign, " ");
      parts.size() == 3 && signs.size() == 2 && is_simple(after_, parts[1]))
    return logical(
        "&&", operation(id, signs[0], {operand(parts[0]), operand(parts[1])}, {parts[0], parts[1]}),
        operation(id, signs[1], {operand(parts[1]), operand(parts[2])}, {parts[1], parts[2]}));
  if (parts.size() != 2)
    decline("{} has no counterpart in {}", after_.quoted(id), phrases_.title());
  if (is_one_of(sign, "&& ||"))
    return logical(sign, as_bracketed(condition(parts[0]), after_, parts[0]),
                   as_bracketed(condition(parts[1]), after_, parts[1]));
  if (is_one_of(sign, "== != >") && after_.value(parts[0]) == "length" &&
      after_.value(parts[1]) == "0" && after_.size(parts[0]) > 1 &&
      earlier_copy(parts[0]) == kNone) {
    const Written all = expression(parts[0] + 1);
    const auto empty = attempt([&] {
      return from_template(fmt::format("empty {}", sort_name(all.value.twin.sort)), {all},
                           {Sort::Truth});
    });
    const bool is_known = all.value.twin.is_collection() || all.value.twin.sort == Sort::Text;
    if (empty && is_known && empty->binding == Binding::Primary)
      return sign == "==" ? *empty : inverse(*empty);
  }
  if (sign == "in") return membership(parts[0], parts[1]);
  if (sign == "not in") return inverse(membership(parts[0], parts[1]));
  if (sign == "??") {
    const Written fallback = expression(parts[1]);
    Written whole = filled(phrases_.need("??"), {expression(parts[0]), fallback}, Binding::Loose);
    whole.binding = Binding::Any;
    whole.value.twin = fallback.value.twin;
    return whole;
  }
  if (sign == "is" && after_.kind(parts[1]) == Kind::Null)
    return operation(id, "==", {operand(parts[0]), operand(parts[1])}, parts);
  if (sign == "is" && after_.kind(parts[1]) != Kind::Boolean && !after_.has_word(id, "not !") &&
      after_.phrases().has("is")) {
    const Type type = type_for({.name = std::string(after_.value(parts[1]))});
    if (!type.name.empty())
      return applied(phrases_.need("is"), {expression(parts[0]), {type.name}}, {Sort::Truth});
  }
  if (sign == "+" && type_of(after_, id).sort == Sort::Text &&
      (!after_.all(Kind::String, id).empty() &&
       (phrases_.has("placeholder") ||
        type_of(after_, parts[0]).sort != type_of(after_, parts[1]).sort)))
    return text(id);
  return operation(id, sign, {operand(parts[0]), operand(parts[1])}, parts);
}

Written Writer::membership(NodeId item, NodeId collection) {
  const Written value = expression(item);
  if (after_.kind(collection) != Kind::List) {
    const Written all = expression(collection);
    const Sort sort = all.value.twin.is_known() || !twin_.traits().dynamic_types
                          ? all.value.twin.sort
                          : all.value.sort();
    return from_template(fmt::format("contains {}", sort_name(sort)), {all, value}, {Sort::Truth});
  }
  const Nodes choices = after_.children(collection);
  if (phrases_.has("one_of")) {
    std::vector<std::string> items;
    for (const NodeId choice : choices) items.push_back(expression(choice).text);
    return applied(phrases_["one_of"], {{fmt::format("{}", fmt::join(items, ", "))}, value},
                   {Sort::Truth});
  }
  std::optional<Written> any;
  for (const NodeId choice : choices) {
    const Written test =
        operation(after_.parent(collection), "==", {value, expression(choice)}, {item, choice});
    any = any ? logical("||", *any, test) : test;
  }
  if (!any || !is_simple(after_, item))
    decline("{} has no counterpart in {}", after_.quoted(after_.parent(collection)),
            phrases_.title());
  return *any;
}

Written Writer::unary(NodeId id) {
  need_words(id, "! not - + ~ . inv");
  const std::string_view sign = after_.value(id);
  if (sign == "!") {
    if (auto empty = emptiness(id + 1)) return std::move(*empty);
    const Written test = condition(id + 1);
    // `x != 0` stands for a number's truth, and then `x == 0` for its falsehood.
    if (test.binding == Binding::Comparison && after_.kind(id + 1) != Kind::Binary &&
        contains(test.text, " != "))
      return {std::string(test.text).replace(test.text.rfind(" != "), 2, " ="), test.binding,
              test.value};
    return inverse(test);
  }
  Written operand = expression(id + 1);
  if (sign == "+") return operand;
  if (operand.value.twin.is_unsigned != operand.value.original.is_unsigned ||
      operand.text.starts_with('-') ||
      (!operand.value.is_number() && twin_.traits().unsigned_sizes))
    decline("the twin's {} may be unsigned", after_.quoted(id + 1));
  Type type = operand.value.twin;
  type.is_natural = type.is_small = false;
  return applied(phrases_.need(sign == "-" ? "negate" : "~"), {operand}, type);
}

Written Writer::conditional(NodeId id, const Type& wanted) {
  const Nodes parts = after_.children(id);
  if (parts.size() != 3)
    decline("{} has no counterpart in {}", after_.quoted(id), phrases_.title());
  std::vector<Written> operands{condition(parts[0]), typed(parts[1], wanted),
                                typed(parts[2], wanted)};
  const auto says_little = [](const Type& type) {
    return type.is_literal() || type.sort == Sort::Null;
  };
  const bool is_second_wider =
      operands[2].value.twin.sort == Sort::Real && operands[1].value.twin.sort == Sort::Whole;
  const std::size_t model = is_second_wider || (says_little(operands[1].value.twin) &&
                                                operands[1].value.twin.sort != Sort::Real)
                                ? 2
                                : 1;
  operands[3 - model] = as_type(operands[3 - model], parts[3 - model], operands[model].value.twin);
  if (operands[3 - model].value.twin.sort != Sort::Null && operands[model].value.twin.is_known())
    check_fit(operands[3 - model].value, operands[model].value.twin, twin_);
  // One that is the last part of another reads well without brackets.
  if (after_.kind(parts[2]) == Kind::Conditional && !after_.is_bracketed(parts[2]) &&
      !phrases_.has("variable_mark"))
    operands[2].binding = Binding::Or;
  Written whole = filled(phrases_.need("conditional"), operands, Binding::Any);
  whole.binding = Binding::Any;
  whole.value.twin = type_of_operation("|", operands[1].value.twin, operands[2].value.twin);
  return whole;
}

}  // namespace cognate::port
