// Changes within a statement: a value, a name, an operator, a string, or a call's arguments.
#include <algorithm>
#include <array>

#include "analysis/port/placing/translator.h"
#include "analysis/port/writing/literals.h"
#include "analysis/syntax/literals.h"
#include "support/text.h"

namespace cognate::port {

void Translator::replace(NodeId old, NodeId now) {
  if (before_.role(old) == Role::Declared) return replace_name(old, now);
  if (before_.kind(old) == Kind::Type || before_.kind(old) == Kind::Block || old == before_.root())
    decline("{} changed, which the twin declares in its own way", before_.quoted(old));
  if (before_.is_statement(old)) return replace_statement(old, now);
  const NodeId other = counterpart(old);
  const Nodes kept = writer_.replacing({old}, {now}, other);
  const bool is_opposite = is_tested(before_, old) && links_.corresponding(old, kept) == kNone &&
                           links_.is_opposite(old);
  if (!is_opposite) corresponding(old, kept);
  if (twin_.is_inverted(other) && twin_.has_word(other, "=")) differs(old);
  if (!is_opposite && swap_operator(old, now, other)) return;
  check_same_sort(old, now, other);
  const NodeId place = before_.is_wrapper(old) ? twin_.with_wrappers(other) : other;
  const Written written = !is_opposite               ? writer_.in_place_of(now, twin_, place)
                          : twin_.is_inverted(place) ? writer_.condition(now)
                                                     : writer_.negation(now);
  Span span = operand_span(twin_, place);
  if (span.begin == span.end) decline("the twin leaves {} unwritten", before_.quoted(old));
  const std::string& text = twin_.source().text();
  // An option may be written as its name alone.
  if (twin_.kind(twin_.parent(place)) == Kind::List &&
      twin_.text(twin_.parent(place)).starts_with('{') && twin_.phrases().has("option_objects"))
    return put(span, fmt::format("{}: {}", twin_.text(place), written.text));
  const bool drops_brackets =
      before_.is_bracketed(old) && !after_.is_bracketed(now) && twin_.is_bracketed(place) &&
      twin_.kind(twin_.parent(place)) == Kind::Binary && written.binding == Binding::Primary &&
      !twin_.has_word(twin_.parent(place), ".");
  if (drops_brackets)
    span = {static_cast<std::uint32_t>(text.rfind('(', span.begin - 1)),
            static_cast<std::uint32_t>(text.find(')', span.end) + 1)};
  const bool gains_brackets = after_.kind(after_.parent(now)) == Kind::Binary &&
                              after_.is_bracketed(now) && !before_.is_bracketed(old) &&
                              !twin_.is_bracketed(place);
  put(span, written.within(gains_brackets ? Binding::Prefix : binding_at(twin_, place)));
}

// A variable is renamed where it is declared, and then at each use.
void Translator::replace_name(NodeId old, NodeId now) {
  const NodeId other = counterpart(old);
  if (before_.kind(old) != Kind::Local || after_.kind(now) != Kind::Local ||
      twin_.kind(other) != Kind::Local ||
      links_.variable(before_.value(old)) != twin_.value(other) ||
      twin_.role(other) != Role::Declared || links_.variable(after_.value(now)))
    decline("{} changed, which the twin declares in its own way", before_.quoted(old));
  const bool is_same_type = type_of(before_, old).name == type_of(after_, now).name;
  put(twin_.span(other),
      writer_.declare(
          now, is_same_type ? type_of(twin_, other) : writer_.type_for(type_of(after_, now))));
}

// In the string that stands for it, or else in the only one that has the words around the edit.
void Translator::replace_string(NodeId old, NodeId now) {
  constexpr std::size_t kNear = 3;
  constexpr std::size_t kFar = 6;
  const auto has_same = [&](NodeId one, NodeId two) {
    return before_.hash(one) == after_.hash(two);
  };
  if (!std::ranges::equal(before_.children(old), after_.children(now), has_same))
    decline("the placeholders of {} changed, and languages write those in different ways",
            after_.quoted(now));
  const auto edit = [&](NodeId other, std::size_t context) {
    return workspace::Edit{twin_.span(other),
                           edited_string({before_, old}, {after_, now}, {twin_, other}, context)};
  };
  either(
      [&] {
        if (!is_text(twin_, counterpart(old))) differs(old);
        ported_.edits.push_back(edit(links_[old], kNear));
      },
      [&] {
        workspace::Edits found;
        for (NodeId other = twin_.root(); other < twin_.end(); ++other) {
          try {
            if (is_text(twin_, other) && before_.value(old).size() > kFar)
              found.push_back(edit(other, kFar));
          } catch (const Declined&) {
            continue;
          }
        }
        if (found.size() != 1) differs(old);
        ported_.edits.push_back(found[0]);
      });
}

// What is around the node must treat the new value as it did the old one.
void Translator::check_same_sort(NodeId old, NodeId now, NodeId other) const {
  if (is_draft_ || is_tested(before_, old)) return;
  const Type was = type_of(before_, old);
  const Type is = type_of(after_, now);
  const bool is_beside_real = type_of(before_, before_.parent(old)).sort == Sort::Real ||
                              after_.is_operation(after_.parent(now), kComparisons);
  if (was.is_known() && is.is_known() && was.sort != is.sort &&
      before_.kind(before_.parent(old)) == Kind::Binary &&
      !(was.is_number() && is.is_number() &&
        (is_beside_real || was.sort == Sort::Number || is.sort == Sort::Number)))
    decline("{} is another kind of value than {}", after_.quoted(now), before_.quoted(old));
  if (before_.kind(old) == Kind::Number && after_.kind(now) == Kind::Number) {
    check_new_number(number_in(before_, old), number_in(after_, now), twin_, other);
    if ((number_in(before_, old) > 0) == (number_in(after_, now) > 0)) return;
  }
  // A variable that holds what stood here changes nothing.
  if (after_.kind(now) == Kind::Local) {
    const NodeId value = after_.child(after_.parent(after_.declaration_of(now)), Role::Value);
    if (value != kNone && after_.hash(value) == before_.hash(old)) return;
  }
  for (NodeId outer = before_.parent(old);
       before_.is_operation(outer, "+ - * / % >> << /= %= >>= <<= += -= *=");
       outer = before_.parent(outer)) {
    const bool is_whole = type_of(before_, outer).sort != Sort::Real;
    const bool is_rounded_alike = before_.phrases()["remainder"] == twin_.phrases()["remainder"] &&
                                  before_.phrases()["division"] == twin_.phrases()["division"] &&
                                  is.sort == was.sort;
    if ((is_whole && before_.is_operation(outer, "/ % /= %=") && !is_rounded_alike &&
         !(is.is_natural && was.is_natural)) ||
        (before_.is_operation(outer, ">> << >>= <<=") && !(is.is_small && was.is_small) &&
         (before_.is_operation(outer, "<< <<=") || is.bits != was.bits)) ||
        (is.sort == Sort::Real && was.sort == Sort::Whole && is_whole))
      decline("{} is a new operand of `{}`, which languages compute in different ways",
              after_.quoted(now), before_.value(outer));
    if (outer == before_.root()) break;
  }
}

// Leaves the twin's operands as they are, in whichever order it has them.
bool Translator::swap_operator(NodeId old, NodeId now, NodeId other) {
  const Kind kind = before_.kind(old);
  const auto is_same = [&](NodeId one, NodeId two) {
    return before_.hash(one) == after_.hash(two) || (kind == Kind::Range && one != old + 1);
  };
  const Nodes operands = twin_.children(other);
  if (kind != after_.kind(now) || kind != twin_.kind(other) || operands.size() < 2 ||
      twin_.is_inverted(other) ||
      !std::ranges::equal(before_.children(old), after_.children(now), is_same))
    return false;
  const std::string_view own = twin_.value(other);
  std::string_view sign = after_.value(now);
  if (kind == Kind::Binary && after_.is_operation(now, "< <= > >=")) {
    writer_.expression(now);
    if (links_[old + 1] != twin_.unwrapped(operands[0])) sign = mirrored(sign);
  } else if (kind != Kind::Range || own[0] != sign[0] ||
             (sign == ">=" && twin_.traits().unsigned_sizes)) {
    return false;
  }
  const Span gap{twin_.span(operands[0]).end, twin_.span(operands[1]).begin};
  const std::string_view between = gap.begin < gap.end ? twin_.source().text(gap) : "";
  const std::string_view written = trim(between, " \t\r\n()");
  const Phrasebook& phrases = twin_.phrases();
  const std::array<std::pair<std::string_view, std::string_view>, 2> ways{
      {{phrases[fmt::format("range {}", own)], phrases[fmt::format("range {}", sign)]},
       {own, sign}}};
  for (const auto& [from, to] : ways) {
    if (from.empty() || to.empty() || !written.ends_with(trim(from)) ||
        (kind != Kind::Range && from != own))
      continue;
    const std::uint32_t end = twin_.span_of(written).end;
    const bool is_spaced = from != trim(from);
    ported_.edits.push_back(
        {is_spaced ? gap : Span{end - static_cast<std::uint32_t>(from.size()), end},
         std::string(to)});
    for (std::size_t at = 1; kind == Kind::Range && at < operands.size(); ++at)
      merge(before_.children(old)[at], after_.children(now)[at]);
    return true;
  }
  return false;
}

// The name, the object and each argument change on their own, and the twin keeps the rest.
void Translator::merge_call(NodeId old, NodeId now) {
  const NodeId old_object = before_.receiver(old);
  const NodeId new_object = after_.receiver(now);
  const auto qualifier = [](const Definition& code, NodeId id) {
    const NodeId found = code.child(id, Role::Receiver);
    return found != kNone && code.is_qualifier(found) ? code.value(found) : std::string_view();
  };
  const bool is_renamed = before_.value(old) != after_.value(now);
  const bool is_requalified = qualifier(before_, old) != qualifier(after_, now) &&
                              (is_renamed || (qualifier(before_, old) != before_.ref().owner() &&
                                              qualifier(after_, now) != after_.ref().owner()));
  if (before_.kind(old) != after_.kind(now) || (old_object == kNone) != (new_object == kNone) ||
      is_requalified || before_.has_word(old, "?. ! await") != after_.has_word(now, "?. ! await") ||
      before_.child(old, Role::Callee) != kNone ||
      (before_.unrounded(old) != old) != (after_.unrounded(now) != now))
    decline("{} changed in a way that only its own language has", after_.quoted(now));
  if (before_.unrounded(old) != old && !is_renamed) {
    for (std::size_t at = 0; at < 2; ++at)
      merge(before_.operands(old)[at], after_.operands(now)[at]);
    return;
  }
  if (old_object != kNone) merge(old_object, new_object);
  const std::vector<Argument> olds = arguments_of(before_, old);
  const std::vector<Argument> news = arguments_of(after_, now);
  const auto values = [](const std::vector<Argument>& all) {
    Nodes found;
    for (const Argument& each : all) found.push_back(each.value);
    return found;
  };
  const auto argument = [](const std::vector<Argument>& all, NodeId value) {
    return *std::ranges::find(all, value, &Argument::value);
  };
  const auto [kept, runs] = diff_lists(before_, values(olds), after_, values(news));
  std::string name;
  if (is_renamed || !runs.empty()) {
    const NodeId other = counterpart(old);
    if (!links_.have_one_head(old, other) || !is_reference(twin_.kind(other)) ||
        twin_.has_word(other, "!"))
      differs(old);
    name = twin_.value(other);
    writer_.replacing({}, {}, other);
    if (is_renamed) {
      name = writer_.renamed(old, now, other);
      put(twin_.span_of(twin_.name_word(other)), name);
    }
  }
  for (const auto& [one, two] : kept) {
    const std::string_view was = argument(olds, one).label;
    const std::string_view is = argument(news, two).label;
    if (was != is && !was.empty() && !is.empty()) decline("the label `{}` changed", was);
    merge(one, two);
  }
  if (runs.empty()) return;

  const NodeId other = links_[old];
  const std::vector<Argument> theirs = arguments_of(twin_, other);
  std::vector<Span> spans;
  spans.reserve(theirs.size());
  for (const Argument& each : theirs) spans.push_back(each.span);
  const auto place_of = [&](NodeId value) -> std::size_t {
    const auto found = std::ranges::find_if(
        theirs, [&](const Argument& each) { return twin_.holds(each.value, counterpart(value)); });
    if (found == theirs.end()) differs(old);
    return found - theirs.begin();
  };
  const auto brackets = brackets_after(twin_.source(), twin_.span_of(twin_.name_word(other)).end);
  if (twin_.name_word(other).empty() ||
      (theirs.empty() && (!brackets || brackets->end >= twin_.span(other).end)))
    differs(old);
  std::size_t count = theirs.size();
  for (const Run& run : runs) {
    writer_.replacing(run.gone, run.come, other);
    std::size_t begin = !run.gone.empty() ? place_of(run.gone.front())
                        : run.next == kNone && olds.size() == theirs.size() ? theirs.size()
                        : run.previous != kNone ? place_of(run.previous) + 1
                        : run.next != kNone     ? place_of(run.next)
                                                : theirs.size();
    for (std::size_t at = 0; at < run.gone.size(); ++at) {
      if (place_of(run.gone[at]) != begin + at) differs(old);
      corresponding(run.gone[at]);
    }
    // A trailing closure stands outside the brackets.
    if (begin > 0 && brackets && spans[begin - 1].begin > brackets->end) differs(old);
    std::vector<std::string> texts;
    for (const NodeId value : run.come)
      texts.push_back(
          writer_.new_argument(now, argument(news, value), other, begin + texts.size()));
    splice_items(spans, begin, begin + run.gone.size(), texts, brackets ? brackets->begin : 0);
    count += run.come.size() - run.gone.size();
  }
  if (!is_draft_) writer_.check_arity(now, other, name, count);
}

}  // namespace cognate::port
