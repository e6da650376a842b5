#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <set>

#include "analysis/port/declined.h"
#include "analysis/port/writing/literals.h"
#include "analysis/port/writing/writer.h"
#include "support/text.h"

namespace cognate::port {
namespace {

Binding binding_of(std::string_view sign) {
  if (sign == "||") return Binding::Or;
  if (sign == "&&") return Binding::And;
  if (is_one_of(sign, "< <= > >= == !=")) return Binding::Comparison;
  if (is_one_of(sign, "+ -")) return Binding::Sum;
  if (is_one_of(sign, "* / %")) return Binding::Product;
  return is_one_of(sign, "& | ^ << >>") ? Binding::Loose : Binding::Any;
}

Binding needed_by(Binding binding, bool is_first) {
  switch (binding) {
    case Binding::Any:
      return Binding::Or;
    case Binding::Or:
    case Binding::And:
    case Binding::Primary:
      return binding;
    case Binding::Loose:
    case Binding::Prefix:
      return Binding::Prefix;
    default:
      return is_first && binding != Binding::Comparison
                 ? binding
                 : static_cast<Binding>(static_cast<int>(binding) + 1);
  }
}

// The author's brackets stay, as they are there to be read.
Written as_bracketed(Written operand, const Definition& code, NodeId id) {
  if (code.is_bracketed(id) && operand.binding < Binding::Prefix) operand.binding = Binding::Any;
  return operand;
}

bool is_constant_name(const Definition& code, NodeId id) {
  const std::string_view name = code.value(id);
  return (code.kind(id) == Kind::Name && is_capitals(name)) ||
         (code.kind(id) == Kind::Member && code.operands(id).empty());
}

}  // namespace

Binding binding_of(const Definition& code, NodeId id) {
  switch (code.kind(id)) {
    case Kind::Binary:
      return binding_of(code.value(id));
    case Kind::Unary:
      return code.text(id).starts_with("not") ? Binding::Loose : Binding::Prefix;
    case Kind::Cast:
      return std::ranges::count(code.own_words(id), "as") > 0 ? Binding::Any : Binding::Prefix;
    case Kind::Conditional:
    case Kind::Lambda:
    case Kind::Assign:
    case Kind::If:
    case Kind::Other:
      return Binding::Any;
    default:
      return code.text(id).starts_with('-') ? Binding::Prefix : Binding::Primary;
  }
}

Binding binding_at(const Definition& code, NodeId id) {
  const NodeId parent = code.parent(id);
  if (code.is_bracketed(id)) return Binding::Any;
  if (code.role(id) == Role::Receiver || code.role(id) == Role::Callee) return Binding::Primary;
  switch (code.kind(parent)) {
    case Kind::Binary:
      if (binding_of(code, parent) == Binding::Any ||
          std::ranges::count(code.own_words(parent), ".") > 0)
        return Binding::Primary;
      return needed_by(binding_of(code, parent), id == parent + 1);
    case Kind::Unary:
    case Kind::Cast:
      return Binding::Prefix;
    case Kind::Range:
      return Binding::Sum;
    case Kind::Conditional:
      return Binding::Or;
    default:
      return Binding::Any;
  }
}

bool is_tested(const Definition& code, NodeId id) {
  const NodeId parent = code.parent(id);
  return code.is_operation(parent, "! && ||") ||
         (code.role(id) == Role::Condition && code.kind(parent) != Kind::Case);
}

Written filled(std::string_view form, const std::vector<Written>& operands, Binding binding) {
  const bool is_enclosed = form.ends_with(')') && !form.starts_with('!');
  Written whole{.binding = is_enclosed ? Binding::Primary : binding};
  for (std::size_t at = 0; at < form.size(); ++at) {
    if (form[at] != '$') {
      whole.text += form[at];
      continue;
    }
    const std::string_view lead = trim(form.substr(0, at));
    const std::size_t index = form[++at] - '0';
    const std::string_view rest = form.substr(at + 1);
    Binding needed = needed_by(binding, index == 0);
    if (binding == Binding::Primary || (lead.find_last_of("([,") + 1 == lead.size() &&
                                        !lead.empty() && rest.find_first_of(")],") == 0))
      needed = Binding::Any;
    if (rest.find_first_of(".[") == 0 && !rest.starts_with("..")) needed = Binding::Primary;
    whole.text += operands.at(index).within(needed);
  }
  return whole;
}

Writer::Writer(const Links& links, const Definition& after, Mode mode)
    : links_(links),
      before_(links.original),
      after_(after),
      twin_(links.twin),
      phrases_(twin_.phrases()),
      style_(twin_),
      mode_(mode),
      dictionary_(links) {}

const Nodes& Writer::replacing(Nodes old, const Nodes& now) {
  replaced_ = std::move(old);
  std::set<std::uint64_t> hashes;
  for (const NodeId root : now) {
    for (NodeId id = root; id < after_.tree().end_of(root); ++id) hashes.insert(after_.hash(id));
  }
  kept_.clear();
  for (const NodeId root : replaced_) {
    for (NodeId id = root; id < before_.tree().end_of(root); ++id) {
      const bool is_whole = before_.kind(id) == Kind::Call ||
                            (before_.is_statement(id) && before_.role(id) != Role::Else);
      if (is_whole && hashes.contains(before_.hash(id))) kept_.push_back(id);
    }
  }
  return kept_;
}

std::string Writer::gap(std::string_view original) const {
  return fmt::format("<<? {} ?>>", original);
}

Written Writer::expression(NodeId id) {
  Written written;
  try {
    written = exact_expression(id);
  } catch (const Declined&) {
    if (mode_ == Mode::Exact) throw;
    written.text = gap(without_margin(after_.source(), after_.span(id)));
  }
  written.value.original = type_of(after_, id);
  written.value.literal = std::abs(number_in(after_, id));
  return written;
}

Written Writer::condition(NodeId id) {
  Written written = expression(id);
  const Sort twin_sort = written.value.twin.sort;
  if (twin_sort == Sort::Truth ||
      (twin_sort == Sort::Unknown && written.value.original.sort == Sort::Truth))
    return written;
  // An empty list, an empty string and 0 are false only in some languages.
  for (NodeId old = before_.root(); old < before_.end(); ++old) {
    const NodeId other = before_.hash(old) == after_.hash(id) ? links_.agreeing(old) : kNone;
    if (other != kNone && is_tested(before_, old) && is_tested(twin_, other)) return written;
  }
  if (mode_ == Mode::Draft) return {gap(after_.text(id))};
  decline("{} is not known to be true or false, and languages test other values differently",
          after_.quoted(id));
}

Written Writer::in_place_of(NodeId id, const Definition& twin, NodeId model) {
  if (after_.kind(id) == Kind::Number && twin.kind(model) == Kind::Number) {
    const std::string text = number_like(after_, id, twin, model);
    return {text, text.starts_with('-') ? Binding::Prefix : Binding::Primary};
  }
  if (is_tested(twin, model)) return condition(id);
  Written written = expression(id);
  if (written.text == twin.text(model) && &twin == &twin_) return written;
  const Type wanted = type_of(twin, model);
  if (mode_ == Mode::Draft) return written;
  check_fit(written.value, wanted, twin_);
  const bool is_selected_from = twin.role(model) == Role::Receiver && !twin_.traits().dynamic_types;
  if (is_selected_from && written.value.twin.name != wanted.name)
    decline("{} may have another type in the twin, with other members", after_.quoted(id));
  if (twin.is_wrapper(twin.parent(model)) && twin.kind(twin.parent(model)) == Kind::Unary &&
      written.binding != Binding::Primary)
    decline("the twin passes {} by reference", twin.quoted(model));
  return written;
}

// The same code in the earlier version, if the twin has it too.
NodeId Writer::earlier_copy(NodeId id) const {
  if (is_new_function_) return kNone;
  const auto copy_in = [&](NodeId root) {
    for (NodeId old = root; old < before_.tree().end_of(root); ++old) {
      if (before_.hash(old) == after_.hash(id) && links_.agreeing(old, kept_) != kNone) return old;
    }
    return kNone;
  };
  for (const NodeId root : replaced_) {
    if (const NodeId old = copy_in(root); old != kNone) return old;
  }
  const bool is_literal = after_.kind(id) == Kind::Number || after_.kind(id) == Kind::Null;
  return is_literal ? kNone : copy_in(before_.root());
}

std::optional<Written> Writer::reused(NodeId id) const {
  const NodeId old = earlier_copy(id);
  if (old == kNone || (after_.kind(id) == Kind::Local && declared_.contains(after_.value(id))))
    return std::nullopt;
  NodeId other = links_[old];
  const bool is_inside = std::ranges::any_of(
      replaced_, [&](NodeId root) { return root != old && before_.holds(root, old); });
  if (is_inside || before_.is_wrapper(old) || twin_.is_operation(twin_.parent(other), "await"))
    other = twin_.with_wrappers(other);
  if (twin_.text(other).empty()) return std::nullopt;
  return Written{without_margin(twin_.source(), twin_.span(other)),
                 binding_of(twin_, other),
                 {.twin = type_of(twin_, other)}};
}

void Writer::need_words(NodeId id, std::string_view allowed) const {
  for (const std::string_view word : after_.own_words(id)) {
    if (!is_one_of(word, allowed))
      decline("`{}` in {} has no counterpart in {}", word, after_.quoted(id), phrases_.title());
  }
}

Written Writer::exact_expression(NodeId id) {
  if (auto written = reused(id)) return std::move(*written);
  switch (after_.kind(id)) {
    case Kind::Number: {
      const std::string text = new_number(after_, id);
      const Type type = type_of(after_, id);
      if (type.sort == Sort::Whole && std::abs(number_in(after_, id)) > INT32_MAX &&
          !twin_.traits().dynamic_types)
        decline("{} needs a wide type in {}", after_.quoted(id), phrases_.title());
      return {text, text.starts_with('-') ? Binding::Prefix : Binding::Primary, {.twin = type}};
    }
    case Kind::String: {
      const std::string text = new_string(after_, id, twin_, style_.quote);
      return {text,
              Binding::Primary,
              {.twin = {text[0] == '\'' && !twin_.traits().alike_quotes ? Sort::Character
                                                                        : Sort::Text}}};
    }
    case Kind::Boolean:
      return {std::string(phrases_.need(lower_case(after_.value(id)))),
              Binding::Primary,
              {.twin = {Sort::Truth}}};
    case Kind::Null:
      return {std::string(phrases_.need("null")), Binding::Primary, {.twin = {Sort::Null}}};
    case Kind::Local:
      return variable(id);
    case Kind::Binary:
      return binary(id);
    case Kind::Conditional:
      return conditional(id);
    case Kind::Name:
    case Kind::Member:
      return name(id);
    case Kind::Call:
    case Kind::Index:
      return call(id);
    case Kind::Unary:
      if (after_.is_operation(id, "! -")) return unary(id);
      [[fallthrough]];
    case Kind::New:
    case Kind::List:
    case Kind::Pair:
    case Kind::Self:
      if (auto written = by_example(id)) return std::move(*written);
      [[fallthrough]];
    default:
      decline("the two files have no example of how {} is written in {}", after_.quoted(id),
              phrases_.title());
  }
}

Written Writer::operation(NodeId id, std::string_view sign, const std::vector<Written>& operands) {
  std::string written = fmt::format("{}", fmt::join(after_.own_words(id), ""));
  if (after_.kind(id) == Kind::Assign)
    written =
        is_one_of(written, "++ --") ? std::string(sign) : written.substr(0, written.size() - 1);
  const Nodes parts = after_.children(id);
  Operation judged{sign, written, operands[0].value, operands[1].value};
  judged.has_named_constant =
      is_constant_name(after_, parts[0]) || is_constant_name(after_, parts[1]);
  judged.compares_as_before = std::ranges::any_of(replaced_, [&](NodeId old) {
    return before_.is_operation(old, is_one_of(sign, "== !=") ? "< <= > >= == !=" : "< <= > >=") &&
           before_.hash(old + 1) == after_.hash(parts[0]) &&
           before_.hash(before_.children(old).back()) == after_.hash(parts[1]);
  });
  Written whole = filled(phrases_.need(form_of(judged, after_.phrases(), phrases_)), operands,
                         binding_of(sign));
  whole.value.twin = type_of_operation(sign, operands[0].value.twin, operands[1].value.twin);
  if (sign == "/" && type_of(after_, id).sort == Sort::Real && whole.value.twin.sort != Sort::Real)
    whole.value.twin = {.sort = Sort::Real, .bits = 64};
  return whole;
}

Written Writer::binary(NodeId id) {
  const Nodes parts = after_.children(id);
  const std::string_view sign = after_.value(id);
  if (parts.size() != 2)
    decline("{} has no counterpart in {}", after_.quoted(id), phrases_.title());
  if (is_one_of(sign, "&& ||")) {
    Written whole = filled(phrases_.need(sign),
                           {as_bracketed(condition(parts[0]), after_, parts[0]),
                            as_bracketed(condition(parts[1]), after_, parts[1])},
                           binding_of(sign));
    whole.value.twin.sort = Sort::Truth;
    return whole;
  }
  std::vector<Written> operands{as_bracketed(expression(parts[0]), after_, parts[0]),
                                as_bracketed(expression(parts[1]), after_, parts[1])};
  // A whole literal beside a real number is a real one, which some languages want written out.
  for (std::size_t at = 0; at < 2 && phrases_.has("strict_numbers"); ++at) {
    Written& own = operands[at];
    if (after_.kind(parts[at]) != Kind::Number || own.value.twin.sort != Sort::Whole ||
        operands[1 - at].value.twin.sort != Sort::Real)
      continue;
    own.text = std::string(after_.value(parts[at])) + ".0";
    own.value.twin.sort = Sort::Real;
  }
  return operation(id, sign, operands);
}

Written Writer::unary(NodeId id) {
  need_words(id, "! not -");
  if (after_.value(id) == "!") {
    const std::string_view form = phrases_.need("!");
    Written whole =
        filled(form, {condition(id + 1)}, contains(form, " ") ? Binding::Loose : Binding::Prefix);
    whole.value.twin.sort = Sort::Truth;
    return whole;
  }
  const Written operand = expression(id + 1);
  if (operand.value.twin.is_unsigned || operand.text.starts_with('-') ||
      (!operand.value.is_number() && twin_.traits().unsigned_sizes))
    decline("the twin's {} may be unsigned", after_.quoted(id + 1));
  Written whole = filled(phrases_.need("negate"), {operand}, Binding::Prefix);
  whole.value.twin = operand.value.twin;
  whole.value.twin.is_natural = false;
  return whole;
}

Written Writer::conditional(NodeId id) {
  const Nodes parts = after_.children(id);
  if (parts.size() != 3)
    decline("{} has no counterpart in {}", after_.quoted(id), phrases_.title());
  const std::vector<Written> operands{condition(parts[0]), expression(parts[1]),
                                      expression(parts[2])};
  const std::size_t typed = operands[1].value.twin.is_literal() ? 2 : 1;
  check_fit(operands[3 - typed].value, operands[typed].value.twin, twin_);
  Written whole = filled(phrases_.need("conditional"), operands, Binding::Any);
  whole.value.twin = type_of_operation("+", operands[1].value.twin, operands[2].value.twin);
  return whole;
}

}  // namespace cognate::port
