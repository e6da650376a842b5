#include <algorithm>

#include "analysis/drift/equivalence/evaluator.h"
#include "analysis/drift/vocabulary.h"
#include "analysis/syntax/characters.h"
#include "analysis/syntax/literals.h"
#include "analysis/syntax/words.h"
#include "analysis/twins/constants.h"
#include "support/text.h"

namespace cognate::drift {
namespace {

using syntax::Kind;
using syntax::kNone;
using syntax::NodeId;
using syntax::Role;

constexpr int kDeepestInlining = 3;

// By its name, it changes nothing. `getNext` and `getAndAdd` do.
bool is_query(std::string_view name) {
  const std::vector<std::string_view> words = syntax::words_in(name);
  return is_listed(name, "queries") || (words.size() > 1 && is_listed(words[0], "query_verbs") &&
                                        std::ranges::none_of(words, [](std::string_view word) {
                                          return is_listed(word, "consuming");
                                        }));
}

// The length of a plain hole at the start of the text: `{}`, `${}`, `%s`, `%d` or `{0}`.
std::size_t hole_length(std::string_view rest, std::size_t number, bool is_interpolated) {
  const std::string numbered = "{" + std::to_string(number) + "}";
  for (const std::string_view hole : {"${}", "{}", "%s", "%d", "%v", numbered.c_str()}) {
    if (rest.starts_with(hole) && (!is_interpolated || hole.ends_with("{}"))) return hole.size();
  }
  return 0;
}

}  // namespace

Term Evaluator::evaluate_call(NodeId id, State& state) {
  if (const auto result = library_call(id, state)) return *result;
  if (const auto result = inline_call(id, state)) return *result;
  if (const auto result = inherited_call(id, state)) return *result;
  if (const auto result = getter_call(id, state)) return *result;
  const std::string_view name = tree_.value(id);
  const bool has_receiver = tree_.child(id, Role::Receiver) != kNone && !is_own_class(id + 1);
  std::vector<Term> operands;
  std::uint64_t callee = hash_combine(name_of(id), has_receiver ? 1 : 0);
  if (tree_[id].binding != 0) {
    callee = 0;
    operands.push_back(read_variable(id, state));
  }
  for (const NodeId child : tree_.children(id)) {
    if (is_own_class(child)) continue;
    const bool constructs = (tree_[child].kind == Kind::New || tree_[child].kind == Kind::Call) &&
                            !tree_.value(child).empty() &&
                            syntax::is_upper(tree_.value(child).front());
    if (name == "append" && comparison_.constructs_in_place && constructs &&
        tree_[child].role != Role::Receiver) {
      std::ranges::copy(evaluate_all(child, state), std::back_inserter(operands));
    } else {
      operands.push_back(evaluate(child, state));
    }
  }
  if (has_receiver && tree_[id + 1].kind == Kind::Local)
    risk(terms_.make(label("use"), {operands.front()}), state);
  if (tree_[id].kind == Kind::Call && is_listed(name, "mathematics"))
    return terms_.make(callee, operands);
  if (tree_[id].kind == Kind::Call && is_query(name)) {
    operands.push_back(state.world);
    return terms_.make(callee, operands);
  }
  if (tree_[id].kind == Kind::New && operands.empty() && !syntax::words_in(name).empty() &&
      is_listed(syntax::words_in(name).back(), "containers"))
    return allocate(terms_.make(callee), state);
  const Term result = act(callee, std::move(operands), state);
  pass_by_reference(id, state);
  return result;
}

// `Base.call(this)`, `Base.__init__(self)`, `super(Own, self).__init__()` and `super()` are one
// call.
std::optional<Term> Evaluator::inherited_call(NodeId id, State& state) {
  if (!comparison_.respells_super || tree_[id].kind != Kind::Call) return std::nullopt;
  const NodeId receiver = tree_.child(id, Role::Receiver);
  NodeId argument = receiver == kNone ? id + 1 : tree_.end_of(receiver);
  std::string_view method = tree_.value(id);
  const bool passes_self = receiver != kNone && argument < tree_.end_of(id) &&
                           tree_[argument].kind == Kind::Self &&
                           syntax::is_upper(tree_.source.text(tree_[receiver].span).front());
  if (!passes_self && tree_.value(receiver == kNone ? id : receiver) != "super")
    return std::nullopt;
  if (passes_self) ++argument;
  if (passes_self && method == "call")
    method = tree_[receiver].kind == Kind::Member ? tree_.value(receiver) : "super";
  if (language_.constructors.contains(method)) method = "super";
  std::vector<Term> operands;
  for (; argument < tree_.end_of(id); argument = tree_.end_of(argument))
    operands.push_back(evaluate(argument, state));
  return act(label("inherited", hash_text(method)), std::move(operands), state);
}

// Ports have a field for a getter as they please.
std::optional<Term> Evaluator::getter_call(NodeId id, State& state) {
  const std::string_view name = tree_.value(id);
  const NodeId receiver = tree_.child(id, Role::Receiver);
  const bool has_arguments =
      (receiver == kNone ? id + 1 : tree_.end_of(receiver)) != tree_.end_of(id);
  if (!comparison_.leniency.casts || has_arguments || !lower_case(name).starts_with("get") ||
      !is_query(name))
    return std::nullopt;
  std::string field(name.substr(name[3] == '_' ? 4 : 3));
  field.front() = syntax::to_lower(field.front());
  return read(label("field", comparison_.leniency.renamed(hash_text(field))), address_of(id, state),
              state);
}

void Evaluator::pass_by_reference(NodeId id, State& state) {
  if (!language_.references &&
      !(language_.hooks.macros && std::ranges::none_of(tree_.value(id), syntax::is_lower)))
    return;
  std::uint32_t position = 0;
  for (const NodeId child : tree_.children(id)) {
    const syntax::Node& node = tree_[child];
    if (node.kind == Kind::Binary && tree_.value(child) == ">>") pass_by_reference(child, state);
    ++position;
    if (node.kind != Kind::Local || node.role == Role::Receiver ||
        aliasing_.constants.contains(node.binding) || aliasing_.in_memory.contains(node.binding))
      continue;
    state.variables[node.binding] = terms_.make(label("passed", position), {state.world});
  }
}

std::optional<Term> Evaluator::library_call(NodeId id, State& state) {
  const std::string_view name = tree_.value(id);
  std::vector<NodeId> parts;
  for (const NodeId child : tree_.children(id)) parts.push_back(child);
  if (parts.empty() && is_listed(name, "empty_lists"))
    return allocate(terms_.make(label("list", ']')), state);
  if (parts.empty() && is_listed(name, "empty_maps"))
    return allocate(terms_.make(label("list", '}')), state);
  if (parts.size() == 1 && comparison_.leniency.casts && tree_[parts[0]].role != Role::Receiver &&
      is_listed(name, "conversions"))
    return evaluate(parts[0], state);
  if (parts.size() == 1 && name == "length") return length(evaluate(parts[0], state), state);
  if (parts.size() == 1 && name == "empty")
    return terms_.negation(length(evaluate(parts[0], state), state));
  if (parts.size() == 1 && name == "toString") return joined({evaluate(parts[0], state)});
  if (name != "format") return std::nullopt;
  if (!parts.empty() && tree_[parts[0]].kind == Kind::Name) parts.erase(parts.begin());
  if (parts.empty() || tree_[parts[0]].kind != Kind::String) return std::nullopt;
  return formatted(parts[0], {parts.begin() + 1, parts.end()}, state);
}

// The one helper or constant of that name, if it is to be inlined.
std::optional<workspace::FunctionRef> Evaluator::definition_of(NodeId id) const {
  const std::string_view name = tree_.value(id);
  const NodeId receiver = tree_.child(id, Role::Receiver);
  if (!comparison_.not_inlined || comparison_.not_inlined->contains(tree_.value_hash(id)) ||
      comparison_.call_depth == kDeepestInlining ||
      (receiver != kNone && tree_[receiver].kind != Kind::Name))
    return std::nullopt;
  for (const workspace::Files& files :
       {workspace::Files{function_.file}, comparison_.other_files}) {
    std::vector<workspace::FunctionRef> found;
    for (const workspace::FilePtr& file : files) {
      if (contains(file->tree.source.text(), name))
        std::ranges::copy(tree_[id].kind == Kind::Call ? workspace::functions_in({file})
                                                       : clones::constants_in(file),
                          std::back_inserter(found));
    }
    std::erase_if(found, [&](const workspace::FunctionRef& each) {
      return each.name() != name || each == function_ ||
             (receiver != kNone && !is_own_class(receiver) &&
              each.owner() != tree_.value(receiver));
    });
    if (!found.empty())
      return found.size() == 1 && !found[0].function().has_error ? std::optional(found[0])
                                                                 : std::nullopt;
  }
  return std::nullopt;
}

std::optional<Term> Evaluator::inline_call(NodeId id, State& state) {
  const auto helper =
      tree_[id].kind == Kind::Call && tree_[id].binding == 0 ? definition_of(id) : std::nullopt;
  if (!helper) return std::nullopt;
  std::vector<Term> arguments;
  for (const NodeId child : tree_.children(id)) {
    if (tree_[child].role != Role::Receiver) arguments.push_back(evaluate(child, state));
  }
  auto variables = std::exchange(state.variables, {});
  ++comparison_.call_depth;
  state = Evaluator(*helper, comparison_).call(helper->node_id(), arguments, std::move(state));
  --comparison_.call_depth;
  state.variables = std::move(variables);
  const Term exit = std::exchange(state.exit, Terms::kNothing);
  if (exit != terms_.make(label("return"))) act(label("may throw"), {exit, state.value}, state);
  return state.value;
}

Term Evaluator::evaluate_closure(NodeId id, State& state) {
  const std::uint32_t depth = comparison_.loop_depth++;
  State inside{.world = terms_.make(label("later", depth)), .variables = state.variables};
  std::vector<Term> arguments;
  for (const NodeId child : tree_.children(id)) {
    if (tree_[child].kind != Kind::Parameter) continue;
    const NodeId preset = tree_.child(child, Role::Value);
    arguments.push_back(terms_.make(hash_combine(label("argument", arguments.size()), depth),
                                    {preset == kNone ? Terms::kNothing : evaluate(preset, state)}));
  }
  inside = call(id, arguments, std::move(inside));
  --comparison_.loop_depth;
  std::vector<Term> parts{inside.exit, inside.value, inside.world};
  for (const auto& [hazard, condition] : inside.hazards) {
    if (condition != Terms::kTrue) parts.insert(parts.end(), {hazard, condition});
  }
  const Term closure = terms_.make(label("closure"), parts);
  // It may be called before it is defined, under its name.
  if (tree_[id].kind == Kind::Function) {
    state.variables[tree_[id].binding] = closure;
    state.hazards[closure] = Terms::kTrue;
  }
  return closure;
}

Term Evaluator::text(const std::string& value) {
  const Term term = terms_.make(label("text", hash_text(value)));
  comparison_.texts[term] = value;
  return term;
}

bool Evaluator::is_text(Term term) const {
  return comparison_.texts.contains(term) || terms_.label_of(term) == label("joined");
}

Term Evaluator::joined(const std::vector<Term>& parts) {
  std::vector<Term> flat;
  for (const Term part : parts) {
    for (const Term piece :
         terms_.label_of(part) == label("joined") ? terms_.operands(part) : std::vector{part}) {
      const bool is_literal = comparison_.texts.contains(piece);
      if (is_literal && !flat.empty() && comparison_.texts.contains(flat.back())) {
        flat.back() = text(comparison_.texts[flat.back()] + comparison_.texts[piece]);
      } else if (!is_literal || !comparison_.texts[piece].empty()) {
        flat.push_back(piece);
      }
    }
  }
  if (flat.empty()) return text("");
  return flat.size() == 1 && comparison_.texts.contains(flat[0])
             ? flat[0]
             : terms_.make(label("joined"), flat);
}

Term Evaluator::evaluate_string(NodeId id, State& state) {
  std::vector<NodeId> holes;
  for (const NodeId child : tree_.children(id)) holes.push_back(child);
  const std::string_view written = tree_.source.text(tree_[id].span);
  // A character is a number, where it is no string.
  if (!language_.alike_quotes && written.ends_with('\''))
    return terms_.make(label("character", hash_text(syntax::string_value(tree_, id))));
  if (holes.empty()) return text(syntax::string_value(tree_, id));
  if (const auto whole = formatted(id, holes, state)) return *whole;
  return joined({terms_.make(label("format", tree_.value_hash(id)), evaluate_all(id, state))});
}

std::optional<Term> Evaluator::formatted(NodeId pattern, std::vector<NodeId> arguments,
                                         State& state) {
  const std::string value = syntax::string_value(tree_, pattern);
  std::vector<std::string> pieces(1);
  for (std::string_view rest = value; !rest.empty();) {
    const std::size_t hole = hole_length(rest, pieces.size() - 1, tree_[pattern].size > 1);
    if (hole > 0) pieces.emplace_back();
    if (hole == 0) pieces.back() += rest.front();
    rest.remove_prefix(std::max<std::size_t>(hole, 1));
  }
  if (pieces.size() != arguments.size() + 1) return std::nullopt;
  std::vector<Term> parts{text(pieces[0])};
  for (std::size_t at = 0; at < arguments.size(); ++at) {
    parts.push_back(evaluate(arguments[at], state));
    parts.push_back(text(pieces[at + 1]));
  }
  return joined(parts);
}

}  // namespace cognate::drift
