// Expressions in general, and those that are neither operations nor references.
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <set>

#include "analysis/port/writing/literals.h"
#include "analysis/port/writing/writer.h"
#include "support/text.h"

namespace cognate::port {
namespace {

bool is_in_message(const Definition& code, NodeId id) {
  const NodeId statement = code.statement_of(id);
  return code.kind(statement) == Kind::Throw || code.value(statement) == "assert" ||
         code.kind(code.parent(code.parent(statement))) == Kind::Lambda;
}

}  // namespace

Writer::Writer(const Links& links, const Definition& after, Mode mode)
    : links_(links),
      before_(links.original),
      after_(after),
      twin_(links.twin),
      phrases_(twin_.phrases()),
      style_(links),
      mode_(mode),
      dictionary_(links),
      place_(twin_.root()) {}

const Nodes& Writer::replacing(Nodes old, const Nodes& now, NodeId place) {
  replaced_ = std::move(old);
  place_ = place;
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
  const Operand& value = written.value;
  const bool is_truth = value.original.sort == Sort::Truth ||
                        (!value.original.is_known() && after_.phrases().has("strict_conditions"));
  if ((value.twin.sort == Sort::Truth &&
       (!value.twin.is_nullable || !phrases_.has("strict_conditions"))) ||
      (value.twin.sort == Sort::Unknown && is_truth))
    return written;
  // An empty list, an empty string and 0 are false only in some languages.
  for (NodeId old = before_.root(); old < before_.end(); ++old) {
    const NodeId other = before_.hash(old) == after_.hash(id) ? links_.agreeing(old) : kNone;
    if (other != kNone && is_tested(before_, old) && is_tested(twin_, other)) return written;
  }
  if (const auto empty = emptiness(id)) return inverse(*empty);
  const std::string_view theirs = phrases_["false_values"];
  const std::string_view ours = after_.phrases()["false_values"];
  const bool is_object =
      value.sort() == Sort::Other ||
      (value.sort() == Sort::Unknown && !value.twin.class_name().empty() &&
       !twin_.setting().codebase->declarations_of(value.twin.class_name()).empty());
  if (is_object && is_one_of("null", ours) && !twin_.traits().value_types) {
    if (is_one_of("null", theirs)) return written;
    return applied(phrases_.need(phrases_.has("null !=") ? "null !=" : "!="),
                   {written, {std::string(phrases_.need("null"))}}, {Sort::Truth});
  }
  if (value.sort() == Sort::Whole && is_one_of("0", ours) && !value.twin.is_nullable)
    return is_one_of("0", theirs) ? written
                                  : applied(phrases_.need("!="), {written, {"0"}}, {Sort::Truth});
  if (value.original.sort == Sort::Text && is_one_of("text", ours) && is_one_of("text", theirs))
    return written;
  if (mode_ == Mode::Draft) return {gap(after_.text(id))};
  decline("{} is not known to be true or false, and languages test other values differently",
          after_.quoted(id));
}

// A literal takes the type that is wanted, and a whole number becomes real where it must.
Written Writer::as_type(Written value, NodeId id, const Type& wanted) const {
  Type& given = value.value.twin;
  if (after_.kind(id) == Kind::String && wanted.sort == Sort::Character &&
      given.sort == Sort::Text && after_.value(id).size() == 1 && after_.value(id) != "'" &&
      after_.value(id) != "\"") {
    value.text.front() = value.text.back() = '\'';
    given = {Sort::Character};
  }
  if (after_.kind(id) == Kind::String && wanted.sort == Sort::Text &&
      given.sort == Sort::Character && after_.value(id) != "\"") {
    value.text.front() = value.text.back() = '"';
    given = {Sort::Text};
  }
  const bool is_strict = phrases_.has("strict_numbers") || phrases_.has("strict_assignment");
  // A size fits a plain integer, as it does in the original.
  if (given.is_unsigned && given.name == phrases_["size_type"] &&
      !value.value.original.is_unsigned && wanted.sort == Sort::Whole &&
      wanted.name == phrases_["int"]) {
    Written whole = applied(phrases_.need("to whole"), {value}, wanted);
    whole.value.original = value.value.original;
    whole.value.twin.is_natural = true;
    return whole;
  }
  if (after_.kind(id) != Kind::Number || !given.is_literal()) {
    if (!is_strict || wanted.sort != Sort::Real || given.sort != Sort::Whole || wanted.bits == 32)
      return value;
    Written real = applied(phrases_.need("to real"), {value},
                           type_named(phrases_.first("real_types"), phrases_));
    real.value.original = value.value.original;
    return real;
  }
  const double number = number_in(after_, id);
  if (wanted.sort == Sort::Real && given.sort == Sort::Whole &&
      (phrases_.has("exact_reals") || (wanted.is_literal() && !phrases_.has("number_types")) ||
       (style_.has_whole_reals && !after_.phrases().has("strict_conditions") &&
        !phrases_.has("number_types"))))
    value.text = std::string(after_.value(id)) + ".0";
  if (wanted.sort == Sort::Whole && given.sort == Sort::Real && number == std::floor(number) &&
      after_.phrases().has("number_types"))
    value.text = after_.value(id);
  else if (wanted.sort != Sort::Real || (given.sort == Sort::Whole && !is_strict))
    return value;
  given.sort = wanted.sort;
  if (wanted.sort == Sort::Real && wanted.bits == 32) {
    value.text += phrases_["single_suffix"];
    given = wanted;
  }
  return value;
}

// What is wanted of a choice is wanted of both its values.
Written Writer::typed(NodeId id, const Type& wanted) {
  if (after_.kind(id) != Kind::Conditional || wanted.sort != Sort::Real || mode_ == Mode::Draft ||
      earlier_copy(id) != kNone)
    return as_type(expression(id), id, wanted);
  Written written = conditional(id, wanted);
  written.value.original = type_of(after_, id);
  return written;
}

Written Writer::fitted(NodeId id, const Type& wanted) {
  Written written = typed(id, wanted);
  if (mode_ == Mode::Exact) check_fit(written.value, wanted, twin_);
  return written;
}

Written Writer::in_place_of(NodeId id, const Definition& twin, NodeId model) {
  if (after_.kind(id) == Kind::Number && twin.kind(model) == Kind::Number) {
    const std::string text = number_like(after_, id, twin, model);
    return {text, text.starts_with('-') ? Binding::Prefix : Binding::Primary};
  }
  if (twin.is_inverted(model)) return negation(id);
  if (is_tested(twin, model)) return condition(id);
  Type wanted = type_of(twin, model);
  const NodeId holder = twin.parent(model);
  if (twin.kind(holder) == Kind::Return && result && &twin == &twin_) wanted = *result;
  // A literal's own width is no limit on what is compared with it.
  if (twin.is_operation(holder, kComparisons) && twin.kind(model) == Kind::Number) {
    const Nodes sides = twin.children(holder);
    if (const Type other = type_of(twin, sides[sides[0] == model ? 1 : 0]); other.is_number())
      wanted = other;
  }
  // A whole literal may stand for a real number, as the original's old value shows.
  const bool was_real = replaced_.size() == 1 && type_of(before_, replaced_[0]).sort == Sort::Real;
  if (wanted.is_literal() && was_real && !phrases_.has("exact_reals")) wanted.sort = Sort::Real;
  if (wanted.sort == Sort::Null) wanted = {};
  Written written = typed(id, wanted);
  if (mode_ == Mode::Draft || (written.text == twin.text(model) && &twin == &twin_)) return written;
  check_fit(written.value, wanted, twin_);
  const bool is_selected_from = twin.role(model) == Role::Receiver && !twin_.traits().dynamic_types;
  if (is_selected_from && !wanted.name.empty() && !written.value.twin.name.empty() &&
      written.value.twin.name != wanted.name)
    decline("{} may have another type in the twin, with other members", after_.quoted(id));
  if (twin.is_operation(holder, "&") && twin.kind(holder) == Kind::Unary &&
      written.binding != Binding::Primary)
    decline("the twin passes {} by reference", twin.quoted(model));
  return written;
}

// The same code in the earlier version, if the twin has it too.
NodeId Writer::earlier_copy(NodeId id) const {
  if (is_new_function_) return kNone;
  for (const NodeId local : after_.all(Kind::Local, id)) {
    const auto own = declared_.find(after_.value(local));
    if (own != declared_.end() && links_.variable(own->first) != own->second.name) return kNone;
  }
  const auto copy_in = [&](NodeId root) {
    for (NodeId old = root; old < before_.tree().end_of(root); ++old) {
      if (before_.hash(old) == after_.hash(id) && links_.corresponding(old, kept_) != kNone &&
          !twin_.is_inverted(links_[old]))
        return old;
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
  const Span span = twin_.span(other);
  // Swift's `.name` has its type from its place.
  if (span.begin == span.end || operand_span(twin_, other) != span || twin_.is_implied(other))
    return std::nullopt;
  return Written{without_margin(twin_.source(), span),
                 binding_of(twin_, other),
                 {.twin = type_of(twin_, other)}};
}

void Writer::need_words(NodeId id, std::string_view allowed) const {
  for (const std::string_view word : after_.own_words(id)) {
    if (!is_one_of(word, allowed) && !is_one_of(word, after_.phrases()["plain_words"]))
      decline("`{}` in {} has no counterpart in {}", word, after_.quoted(id), phrases_.title());
  }
}

Written Writer::exact_expression(NodeId id) {
  if (auto written = reused(id)) return std::move(*written);
  switch (after_.kind(id)) {
    case Kind::Number: {
      std::string text = new_number(after_, id);
      const Type type = type_of(after_, id);
      if (type.sort == Sort::Whole && std::abs(number_in(after_, id)) > INT32_MAX &&
          !twin_.traits().dynamic_types)
        decline("{} needs a wide type in {}", after_.quoted(id), phrases_.title());
      if (phrases_.has("number_types") && !style_.has_whole_reals && text.ends_with(".0"))
        text.resize(text.size() - 2);
      return {text, text.starts_with('-') ? Binding::Prefix : Binding::Primary, {.twin = type}};
    }
    case Kind::String:
      return text(id);
    case Kind::Boolean:
      return applied(phrases_.need(lower_case(after_.value(id))), {}, {Sort::Truth});
    case Kind::Null:
      return applied(phrases_.need("null"), {}, {Sort::Null});
    case Kind::Local:
      return variable(id);
    case Kind::Binary:
      return binary(id);
    case Kind::Conditional:
      return conditional(id, {});
    case Kind::Name:
    case Kind::Member:
    case Kind::Call:
    case Kind::Index:
    case Kind::New:
      return reference(id);
    case Kind::Cast:
      return cast(id);
    case Kind::Lambda:
      return lambda(id);
    case Kind::Unary:
      if (after_.is_operation(id, "! - ~ +")) return unary(id);
      break;
    default:
      break;
  }
  if (auto written = by_example(id)) return std::move(*written);
  if (after_.kind(id) == Kind::List) return list(id);
  if (after_.kind(id) == Kind::Self && !twin_.ref().owner().empty())
    return {std::string(phrases_.need("self"))};
  decline("the two ports have no example of how {} is written in {}", after_.quoted(id),
          phrases_.title());
}

Written Writer::variable(NodeId id) const {
  if (const auto found = declared_.find(after_.value(id)); found != declared_.end())
    return {found->second.name, Binding::Primary, {.twin = found->second.type}};
  const auto name = is_new_function_ ? std::nullopt : links_.variable(after_.value(id));
  // Of several with one name, the last that is declared above this place.
  NodeId nearest = kNone;
  for (const NodeId other : twin_.all(Kind::Local, twin_.root())) {
    if (name == twin_.value(other) && (nearest == kNone || other <= place_)) nearest = other;
  }
  if (nearest == kNone) decline("the twin has no variable that stands for {}", after_.quoted(id));
  return {std::string(*name), Binding::Primary, {.twin = type_of(twin_, nearest)}};
}

Written Writer::text(NodeId id) {
  if (after_.size(id) == 1) {
    const std::string text = new_string(after_, id, twin_, style_.quote);
    const bool is_character = text[0] == '\'' && !twin_.traits().alike_quotes;
    return {text, Binding::Primary, {.twin = {is_character ? Sort::Character : Sort::Text}}};
  }
  // Languages print fractions, truth and objects in their own ways, which only a message may do.
  const std::string_view hole = phrases_["placeholder"];
  const char quote = hole.empty() ? style_.quote : phrases_.need("template").back();
  std::string inside;
  std::vector<std::string> terms;
  const std::vector<Piece> pieces = pieces_of(after_, id);
  for (const Piece& piece : pieces) {
    if (piece.value == kNone) {
      if (piece.words.find_first_of("{}`") != std::string::npos)
        decline("{} has braces, which some languages take for placeholders", after_.quoted(id));
      inside += quoted_words(piece.words, twin_, quote);
      if (!piece.words.empty() || (terms.empty() && pieces.size() == 3))
        terms.push_back(quote + quoted_words(piece.words, twin_, quote) + quote);
      continue;
    }
    const Written value = expression(piece.value);
    const Sort sort = value.value.sort();
    if ((sort != Sort::Text && sort != Sort::Whole && !is_in_message(after_, id)) ||
        value.text.find_first_of("\"'`\n") != std::string::npos)
      decline("{} may be printed otherwise in {}", after_.quoted(piece.value), phrases_.title());
    const bool ends_word = &piece + 1 == pieces.data() + pieces.size() ||
                           (&piece)[1].words.empty() ||
                           contains(" ,:)'", (&piece)[1].words.substr(0, 1));
    const bool is_short =
        phrases_.has("short_placeholder") && ends_word && after_.kind(piece.value) == Kind::Local;
    inside += filled(is_short ? phrases_["short_placeholder"] : hole, {{value.text}}).text;
    terms.push_back(hole.empty() && sort != Sort::Text
                        ? filled(phrases_.need("to text"), {value}, Binding::Product).text
                        : value.within(Binding::Product));
  }
  if (!hole.empty())
    return {
        filled(phrases_["template"], {{inside}}).text, Binding::Primary, {.twin = {Sort::Text}}};
  const std::string_view joint = phrases_.need("text +");
  return {fmt::format("{}", fmt::join(terms, joint.substr(2, joint.size() - 4))),
          Binding::Sum,
          {.twin = {Sort::Text}}};
}

Written Writer::cast(NodeId id) {
  const Type type = type_of(after_, id);
  Written value = expression(after_.children(id).back());
  const Type& given = value.value.twin;
  const Sort from = value.value.sort();
  if (type.sort == Sort::Real && value.value.is_number() && type.bits == 64) {
    if (given.sort == Sort::Real || phrases_["division"] == "real") {
      if (given.sort == Sort::Whole) value.value.twin = {.sort = Sort::Real, .bits = 64};
      return value;
    }
    return applied(phrases_.need("to real"), {value},
                   type_named(phrases_.first("real_types"), phrases_));
  }
  if (type.sort == Sort::Whole && type.bits >= 32 && !type.is_unsigned && from == Sort::Real)
    return applied(phrases_.need("to whole"), {value}, type_named(phrases_["int"], phrases_));
  // One that keeps every value, or that only a compiler asks for, needs no counterpart.
  const Type& own = value.value.original;
  const bool is_size = after_.value(after_.unwrapped(id)) == "length" ||
                       type.name.ends_with("size_t") || type.name == "usize";
  if (type.sort == Sort::Whole && from == Sort::Whole && type.bits >= 32 &&
      (is_size || (twin_.traits().dynamic_types && type.bits >= own.bits &&
                   (type.is_unsigned == own.is_unsigned || own.is_natural))))
    return value;
  if (!type.is_number() && type.sort != Sort::Character && !value.value.is_number() &&
      twin_.traits().dynamic_types && !twin_.traits().optional_types && type.sort != Sort::Text)
    return value;
  decline("the cast {} may change a value otherwise in {}", after_.quoted(id), phrases_.title());
}

Written Writer::list(NodeId id) {
  if (type_of(after_, id).sort != Sort::List)
    decline("the two ports have no example of how {} is written in {}", after_.quoted(id),
            phrases_.title());
  std::vector<std::string> items;
  for (const NodeId item : after_.children(id)) items.push_back(expression(item).text);
  return applied(phrases_.need("list"), {{fmt::format("{}", fmt::join(items, ", "))}},
                 {Sort::List});
}

Written Writer::lambda(NodeId id) {
  const Nodes body = after_.statements(after_.child(id, Role::Body));
  if (body.size() != 1 || after_.kind(body[0]) != Kind::Return || after_.size(body[0]) == 1 ||
      after_.has_word(id, "async"))
    decline("{} has more than a result, and languages write that in different ways",
            after_.quoted(id));
  const auto outer = declared_;
  std::vector<std::string> names;
  for (const Parameter& each : parameters_of(after_.tree(), id)) {
    const auto known = links_.variable(each.name);
    names.push_back(known ? std::string(*known) : style_.variable(each.name));
    declared_[each.name] = {names.back(), type_for(type_of(after_, each.node + 1))};
  }
  const Written value = expression(body[0] + 1);
  declared_ = outer;
  const std::string_view form =
      phrases_.need(names.empty() && phrases_.has("thunk") ? "thunk" : "lambda");
  return {filled(form, {{fmt::format("{}", fmt::join(names, ", "))}, {value.text}}).text,
          Binding::Any};
}

}  // namespace cognate::port
