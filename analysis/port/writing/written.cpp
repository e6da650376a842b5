#include "analysis/port/writing/written.h"

#include <algorithm>

#include "analysis/syntax/characters.h"
#include "support/text.h"

namespace cognate::port {
namespace {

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

}  // namespace

Binding binding_of(std::string_view sign) {
  if (sign == "||") return Binding::Or;
  if (sign == "&&") return Binding::And;
  if (is_one_of(sign, kComparisons) || is_one_of(sign, "=== !==")) return Binding::Comparison;
  if (is_one_of(sign, "+ -")) return Binding::Sum;
  if (is_one_of(sign, "* / %")) return Binding::Product;
  return is_one_of(sign, "& | ^ << >>") ? Binding::Loose : Binding::Any;
}

Binding binding_of(const Definition& code, NodeId id) {
  switch (code.kind(id)) {
    case Kind::Binary:
      // A language may write it as a call, or as a word whose rank is its own.
      if (code.text(id).ends_with(')') &&
          code.span(id).end > code.span(code.children(id).back()).end &&
          !code.is_bracketed(code.children(id).back()))
        return code.text(id).starts_with('!') ? Binding::Prefix : Binding::Primary;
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
  // The tree may have folded a negation away, and has no operators inside a macro.
  const std::string_view lead = trim(code.source().text({0, code.span(id).begin}));
  if (lead.ends_with('!') || lead.ends_with(" not") ||
      (code.kind(parent) == Kind::Call && code.has_word(parent, "!") &&
       code.own_words(parent).size() > 2))
    return Binding::Prefix;
  switch (code.kind(parent)) {
    case Kind::Binary:
      if (binding_of(code, parent) == Binding::Any ||
          std::ranges::count(code.own_words(parent), ".") > 0)
        return Binding::Primary;
      return needed_by(binding_of(code, parent), id == parent + 1);
    case Kind::Unary:
    case Kind::Cast:
      return code.has_word(parent, ".") ? Binding::Primary : Binding::Prefix;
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
    if (form[at] != '$' || at + 1 == form.size() || !syntax::is_digit(form[at + 1])) {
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
    if ((rest.find_first_of(".[") == 0 && !rest.starts_with("..")) || rest.starts_with("->"))
      needed = Binding::Primary;
    whole.text += operands.at(index).within(needed);
  }
  return whole;
}

Written applied(std::string_view form, const std::vector<Written>& operands, Type result) {
  std::string outer;
  int depth = 0;
  for (const char letter : form) {
    depth -= contains(")]", {&letter, 1}) ? 1 : 0;
    if (depth == 0) outer += letter;
    depth += contains("([", {&letter, 1}) ? 1 : 0;
  }
  const std::vector<std::string_view> words = split(outer, " ");
  Binding binding = Binding::Primary;
  if (words.size() > 2)
    binding = binding_of(words[1]) == Binding::Any ? Binding::Loose : binding_of(words[1]);
  else if (words.size() == 2 || contains("!~-(", form.substr(0, 1)))
    binding = form.starts_with("not ") || contains(form, " as ") ? Binding::Loose : Binding::Prefix;
  Written whole = filled(form, operands, binding);
  whole.binding = binding;
  whole.value.twin = std::move(result);
  return whole;
}

}  // namespace cognate::port
