#include <algorithm>
#include <charconv>

#include "analysis/drift/equivalence/evaluator.h"
#include "analysis/syntax/characters.h"
#include "support/text.h"

namespace cognate::drift {
namespace {

using syntax::Kind;
using syntax::kNone;
using syntax::NodeId;
using syntax::Role;

constexpr std::uint64_t kElement = 0;

// A class, a namespace or a constant, by convention.
bool is_fixed(std::string_view name) {
  return !name.empty() &&
         (name[0] == '/' || (name.size() > 1 && name[0] == 'k' && syntax::is_upper(name[1])) ||
          (syntax::is_upper(name[0]) && std::ranges::none_of(name, syntax::is_lower)));
}

}  // namespace

std::uint64_t Evaluator::name_of(NodeId id) const {
  return comparison_.leniency.renamed(tree_.value(id) == "Self" ? hash_text(function_.owner())
                                                                : tree_.value_hash(id));
}

Term Evaluator::number(std::string_view value) {
  const Term term = terms_.make(label("number", hash_text(value)));
  // Small enough for every language's `int`.
  std::int16_t whole = 0;
  if (const auto [end, error] = std::from_chars(value.begin(), value.end(), whole);
      error == std::errc() && end == value.end())
    comparison_.integers[term] = whole;
  return term;
}

Term Evaluator::act(std::uint64_t what, std::vector<Term> operands, State& state) {
  operands.push_back(state.world);
  state.world = terms_.make(label("effect", what), std::move(operands));
  return terms_.make(label("result"), {state.world});
}

// Where a failure may be caught, it matters what was done before it.
void Evaluator::risk(Term operation, State& state) {
  if (std::exchange(state.hazards[operation], Terms::kTrue) != Terms::kTrue &&
      comparison_.region_depth > 0)
    act(label("may fail"), {operation}, state);
}

Term Evaluator::allocate(Term contents, State& state) {
  const std::uint64_t which = hash_combine(state.allocations[contents]++, comparison_.loop_depth);
  return terms_.make(label("object", which), {contents});
}

std::vector<Term> Evaluator::evaluate_all(NodeId id, State& state) {
  std::vector<Term> values;
  for (const NodeId child : tree_.children(id)) values.push_back(evaluate(child, state));
  return values;
}

Term Evaluator::either(Term condition, const std::function<Term(State&)>& one,
                       const std::function<Term(State&)>& other, State& state) {
  State taken = state;
  taken.value = one(taken);
  state.value = other(state);
  state = merge(condition, std::move(taken), std::move(state));
  return state.value;
}

Term Evaluator::evaluate(NodeId id, State& state) {
  if (messages_.contains(id)) return text("a message");
  const std::string_view value = tree_.value(id);
  const auto child_in = [&](Role role) {
    const NodeId child = tree_.child(id, role);
    if (child == kNone) throw Undecided();
    return [this, child](State& now) { return evaluate(child, now); };
  };
  switch (tree_[id].kind) {
    case Kind::Local:
      return read_variable(id, state);
    case Kind::Name:
    case Kind::Member:
    case Kind::Index: {
      if (const auto constant = inline_constant(id, state)) return *constant;
      std::vector<Term> address = address_of(id, state);
      return is_fixed(value) ? terms_.make(place_of(id), address)
                             : read(place_of(id), address, state);
    }
    case Kind::Number: {
      const bool is_real = tree_.source.text(tree_[id].span).find('.') != std::string_view::npos;
      return is_real && !comparison_.leniency.casts ? terms_.make(label("real"), {number(value)})
                                                    : number(value);
    }
    case Kind::Boolean:
      return value == "true" ? Terms::kTrue : Terms::kFalse;
    case Kind::String:
      return evaluate_string(id, state);
    case Kind::Assign:
      return evaluate_assignment(id, state);
    case Kind::Declare:
      if (tree_[id].size == 1 || tree_[id + 1].kind != Kind::Local) return Terms::kNothing;
      if (!aliasing_.in_memory.contains(tree_[id + 1].binding))
        assign(id + 1, allocate(Terms::kNothing, state), state);
      return Terms::kNothing;
    case Kind::Unary:
      return evaluate_unary(id, state);
    case Kind::Binary:
      return evaluate_binary(id, state);
    case Kind::Conditional:
      return either(child_in(Role::Condition)(state), child_in(Role::Body), child_in(Role::Else),
                    state);
    case Kind::Call:
    case Kind::New:
      return evaluate_call(id, state);
    case Kind::List:
      return evaluate_list(id, state);
    case Kind::Lambda:
    case Kind::Function:
      return evaluate_closure(id, state);
    case Kind::Cast:
      if (const std::vector<Term> parts = evaluate_all(id, state); !parts.empty())
        return comparison_.leniency.casts ? parts.back() : terms_.make(label("cast"), parts);
      throw Undecided();
    case Kind::Block:
    case Kind::If:
    case Kind::Switch:
    case Kind::Loop:
    case Kind::ForEach:
    case Kind::Try:
    case Kind::Other:
      if (has_jump(id)) throw Undecided();
      state.value = Terms::kNothing;
      state = run_block(id, nullptr, std::move(state));
      return state.value;
    case Kind::Return:
    case Kind::Throw:
    case Kind::Jump:
    case Kind::Error:
      throw Undecided();
    default:
      return terms_.make(hash_combine(label(syntax::kind_name(tree_[id].kind)), name_of(id)),
                         evaluate_all(id, state));
  }
}

Term Evaluator::read_variable(NodeId id, State& state) {
  if (aliasing_.in_memory.contains(tree_[id].binding)) return read(place_of(id), {}, state);
  const auto known = state.variables.find(tree_[id].binding);
  return known != state.variables.end() ? known->second : terms_.make(place_of(id));
}

std::optional<Term> Evaluator::inline_constant(NodeId id, State& state) {
  const auto constant = is_fixed(tree_.value(id)) ? definition_of(id) : std::nullopt;
  const NodeId value = constant ? constant->tree().child(constant->node_id(), Role::Value) : kNone;
  if (!constant || value == kNone) return std::nullopt;
  ++comparison_.call_depth;
  const Term found = Evaluator(*constant, comparison_).evaluate(value, state);
  --comparison_.call_depth;
  return found;
}

bool Evaluator::is_own_class(NodeId id) const {
  return tree_[id].kind == Kind::Name && tree_[id].role == Role::Receiver &&
         (tree_.value(id) == function_.owner() || tree_.value(id) == "Self");
}

std::uint64_t Evaluator::place_of(NodeId id) const {
  if (tree_[id].kind == Kind::Local) return label("variable", tree_.value_hash(id));
  return tree_[id].kind == Kind::Index ? kElement : label("field", name_of(id));
}

std::vector<Term> Evaluator::address_of(NodeId id, State& state) {
  if (tree_[id].size == 2 && tree_[id].kind == Kind::Member && is_own_class(id + 1)) return {};
  std::vector<Term> address = evaluate_all(id, state);
  const bool is_of_class = tree_[id].size > 1 && tree_[id + 1].kind == Kind::Name &&
                           !tree_.value(id + 1).empty() &&
                           syntax::is_upper(tree_.value(id + 1).front());
  if (address.empty() || (is_of_class && tree_[id].kind == Kind::Member)) return address;
  risk(terms_.make(label("use"), {address.front()}), state);
  if (tree_[id].kind == Kind::Index) risk(terms_.make(label("index"), address), state);
  return address;
}

// A store has the world before it as its first operand, and its place as its second.
Term Evaluator::read(std::uint64_t place, std::vector<Term> address, const State& state) {
  const Term where = terms_.make(place);
  Term world = state.world;
  while (terms_.label_of(world) == label("store") && terms_.operand(world, 1) != where &&
         terms_.operands(terms_.operand(world, 1)).empty()) {
    terms_.spend();
    world = terms_.operand(world, 0);
  }
  address.insert(address.begin(), {world, where});
  return terms_.make(label("load"), std::move(address));
}

void Evaluator::write(std::uint64_t place, std::vector<Term> address, Term value, State& state) {
  // Stores to different fields are kept in one order, whichever came first.
  std::vector<std::vector<Term>> later;
  while (terms_.label_of(state.world) == label("store") &&
         terms_.operands(terms_.operand(state.world, 1)).empty() &&
         terms_.label_of(terms_.operand(state.world, 1)) > place) {
    later.push_back(terms_.operands(state.world));
    state.world = later.back().front();
  }
  address.insert(address.begin(), {state.world, terms_.make(place), value});
  for (later.push_back(std::move(address)); !later.empty(); later.pop_back()) {
    later.back().front() = state.world;
    state.world = terms_.make(label("store"), later.back());
  }
}

Term Evaluator::element(Term sequence, Term index, State& state) {
  risk(terms_.make(label("index"), {sequence, index}), state);
  return read(kElement, {sequence, index}, state);
}

Term Evaluator::length(Term sequence, State& state) {
  risk(terms_.make(label("use"), {sequence}), state);
  return terms_.make(label("length"), {read(kElement, {sequence}, state)});
}

void Evaluator::assign(NodeId target, Term value, State& state) {
  const syntax::Node& node = tree_[target];
  if (node.kind == Kind::Local && !aliasing_.in_memory.contains(node.binding)) {
    const bool is_made_here =
        terms_.operands(value).size() <= 1 && terms_.label_of(value) == label("result");
    const bool is_copy = aliasing_.copies.contains(node.binding) && !is_made_here &&
                         tree_[target - 1].kind != Kind::Parameter;
    state.variables[node.binding] = is_copy ? allocate(value, state) : value;
  } else if (node.kind == Kind::Local || node.kind == Kind::Name || node.kind == Kind::Member ||
             node.kind == Kind::Index) {
    write(place_of(target), address_of(target, state), value, state);
  } else if (node.kind == Kind::List || node.kind == Kind::Pair) {
    // JavaScript's `{a, b}` picks by name.
    const bool by_name = tree_.source.text(node.span).starts_with('{') || node.kind == Kind::Pair;
    const bool is_tuple = terms_.label_of(value) == label("tuple");
    std::uint32_t position = 0;
    for (const NodeId part : tree_.children(target)) {
      const std::uint64_t which =
          by_name ? tree_.value_hash(part + (tree_[part].kind == Kind::Pair ? 1 : 0)) : position;
      const bool is_known = is_tuple && !by_name && position < terms_.operands(value).size();
      assign(part,
             is_known ? terms_.operand(value, position)
                      : terms_.make(label("part", which), {read(kElement, {value}, state)}),
             state);
      ++position;
    }
  } else if (node.kind == Kind::Unary && node.size == 2 &&
             tree_[target + 1].role == Role::Declared) {
    assign(target + 1, terms_.make(tree_.value_hash(target), {value}), state);
  } else {
    act(label("assign"), {evaluate(target, state), value}, state);
  }
}

// Evaluates the target's address once. Returns the old value.
Term Evaluator::update(NodeId target, const std::function<Term(Term)>& change, State& state) {
  if (tree_[target].kind != Kind::Member && tree_[target].kind != Kind::Index) {
    const Term old = evaluate(target, state);
    assign(target, change(old), state);
    return old;
  }
  const std::vector<Term> address = address_of(target, state);
  const Term old = read(place_of(target), address, state);
  write(place_of(target), address, change(old), state);
  return old;
}

Term Evaluator::evaluate_assignment(NodeId id, State& state) {
  const NodeId source = tree_.child(id, Role::Value);
  if (source == kNone || source == id + 1) throw Undecided();
  std::string_view sign = tree_.value(id);
  sign.remove_suffix(sign.ends_with('=') ? 1 : 0);
  Term value = Terms::kNothing;
  if (sign.empty()) {
    value = evaluate(source, state);
    // A declared number converts what it is given.
    const NodeId type = tree_.end_of(id + 1);
    if (!comparison_.leniency.casts && tree_[type].kind == Kind::Type &&
        is_one_of(tree_.value(type), "float double"))
      value = terms_.make(label("real"), {value});
    assign(id + 1, value, state);
    return value;
  }
  update(
      id + 1,
      [&](Term old) {
        const Term operand = evaluate(source, state);
        // Python extends a list in place.
        if (tree_[source].kind == Kind::List) act(label("extend"), {old, operand}, state);
        return value = operate(sign, old, operand, state);
      },
      state);
  return value;
}

Term Evaluator::evaluate_unary(NodeId id, State& state) {
  const std::string_view sign = tree_.value(id);
  if ((sign.ends_with("++") || sign.ends_with("--")) && tree_[id].size > 1) {
    const auto stepped = [&](Term old) {
      return operate("+", old, number(sign.ends_with('+') ? "1" : "-1"), state);
    };
    const Term old = update(id + 1, stepped, state);
    return sign.starts_with("post") ? old : stepped(old);
  }
  std::vector<Term> operands = evaluate_all(id, state);
  if (sign.empty() || syntax::is_letter(sign[0]) || sign == "<-") {
    if (!is_one_of(sign, "typeof sizeof")) return act(hash_text(sign), operands, state);
  }
  if (sign == "!" && operands.size() == 1) return terms_.negation(operands[0]);
  if (sign == "*" && operands.size() == 1) {
    risk(terms_.make(label("use"), operands), state);
    operands.push_back(state.world);
  }
  return terms_.make(label("unary", hash_text(sign)), operands);
}

Term Evaluator::evaluate_binary(NodeId id, State& state) {
  const std::string_view sign = tree_.value(id);
  std::vector<NodeId> sides;
  for (const NodeId child : tree_.children(id)) sides.push_back(child);
  if (sign == "%" && sides.size() == 2 && tree_[sides[0]].kind == Kind::String) {
    std::vector<NodeId> arguments;
    for (const NodeId child : tree_.children(sides[1])) arguments.push_back(child);
    if (const auto text = formatted(
            sides[0], tree_[sides[1]].kind == Kind::List ? arguments : std::vector{sides[1]},
            state))
      return *text;
  }
  const std::vector<std::string_view> chain = split(sign, " ");
  if (sides.size() == 3 && chain.size() == 2) {
    const std::vector<Term> values = evaluate_all(id, state);
    return terms_.choose(compare(chain[0], values[0], values[1]),
                         compare(chain[1], values[1], values[2]), Terms::kFalse);
  }
  if (sides.size() != 2)
    return terms_.make(label("chain", hash_text(sign)), evaluate_all(id, state));

  const Term left = evaluate(sides[0], state);
  const auto right = [&](State& now) { return evaluate(sides[1], now); };
  if (sign == "&&" || sign == "||" || sign == "??") {
    // Python and JavaScript give the operand itself.
    const Term decided = language_.dynamic_types || sign == "??" ? left
                         : sign == "&&"                          ? Terms::kFalse
                                                                 : Terms::kTrue;
    const Term condition = sign == "&&"   ? left
                           : sign == "||" ? terms_.negation(left)
                                          : terms_.make(label("is absent"), {left});
    return either(condition, right, [&](State&) { return decided; }, state);
  }
  if (sign == "in" || sign == "not in") {
    Term found = Terms::kFalse;
    if (tree_[sides[1]].kind == Kind::List && language_.indented_blocks) {
      for (const Term item : evaluate_all(sides[1], state))
        found = terms_.choose(found, Terms::kTrue, compare("==", left, item));
    } else {
      found = terms_.truth(terms_.make(label("in"), {left, read(kElement, {right(state)}, state)}));
    }
    return sign == "in" ? found : terms_.negation(found);
  }
  const Term result = operate(sign, left, right(state), state);
  // The unified tree has one sign for `/` and `//`, and for `==`, `===` and `is`.
  const std::uint32_t left_end = tree_[sides[0]].span.end;
  const std::string_view written =
      tree_.source.text({left_end, std::max(left_end, tree_[sides[1]].span.begin)});
  if (comparison_.leniency.casts) return result;
  if (sign == "/" && contains(written, "//")) return terms_.make(label("floor"), {result});
  const bool is_strict = contains(written, "===") || contains(written, "!==") ||
                         contains(written, "is") || contains(written, ".");
  if (!is_strict || (sign != "==" && sign != "!=")) return result;
  const Term same = terms_.truth(
      terms_.make(label("strictly"), {sign == "==" ? result : terms_.negation(result)}));
  return sign == "==" ? same : terms_.negation(same);
}

Term Evaluator::operate(std::string_view sign, Term left, Term right, State& state) {
  if (is_one_of(sign, "== != < > <= >=")) return compare(sign, left, right);
  if (sign == "+" && (is_text(left) || is_text(right))) return joined({left, right});
  const std::map<Term, std::int64_t>& integers = comparison_.integers;
  if (sign == "-" && integers.contains(right))
    return operate("+", left, number(std::to_string(-integers.at(right))), state);
  if (integers.contains(left) && integers.contains(right)) {
    const std::int64_t one = integers.at(left);
    const std::int64_t other = integers.at(right);
    if (sign == "+" || sign == "*")
      return number(std::to_string(sign == "+" ? one + other : one * other));
    if (sign == "<<" && other >= 0 && other < 16) return number(std::to_string(one << other));
  }
  if (sign == "<<" && !language_.dynamic_types && integers.contains(right) &&
      integers.at(right) >= 0 && integers.at(right) < 15)
    return operate("*", left, number(std::to_string(1 << integers.at(right))), state);
  if (sign == "**" && right == number("2")) return operate("*", left, left, state);
  if ((sign == "/" || sign == "%") && !terms_.operands(right).empty())
    risk(terms_.make(label("divide"), {right}), state);
  const std::uint64_t own = label("binary", hash_text(sign));
  return is_one_of(sign, "* & | ^") ? terms_.make_unordered(own, left, right)
                                    : terms_.make(own, {left, right});
}

Term Evaluator::compare(std::string_view sign, Term left, Term right) {
  if (sign == "!=") return terms_.negation(compare("==", left, right));
  if (sign == ">" || sign == ">=") return compare(sign == ">" ? "<" : "<=", right, left);
  const auto is_length = [&](Term term) { return terms_.label_of(term) == label("length"); };
  if (sign == "==") {
    for (const auto& [one, other] : {std::pair(left, right), std::pair(right, left)}) {
      const bool is_zero = other == number("0");
      const bool is_null = terms_.label_of(other) ==
                           hash_combine(label(syntax::kind_name(Kind::Null)),
                                        comparison_.leniency.renamed(tree_.symbols[0].hash));
      if (language_.dynamic_types ? is_zero && is_length(one)
                                  : is_zero || is_null || other == Terms::kFalse)
        return terms_.negation(one);
    }
    return terms_.truth(terms_.make_unordered(label("equal"), left, right));
  }
  if (sign == "<" && left == number("0") && is_length(right)) return terms_.truth(right);
  if (sign == "<=" && comparison_.orders_totally) return terms_.negation(compare("<", right, left));
  return terms_.truth(terms_.make(label("order", hash_text(sign)), {left, right}));
}

Term Evaluator::evaluate_list(NodeId id, State& state) {
  const std::string_view written = tree_.source.text(tree_[id].span);
  if (tree_[id].size > 1 && tree_[id + 1].kind == Kind::ForEach)
    return evaluate_comprehension(id, state);
  std::vector<Term> items;
  for (const NodeId child : tree_.children(id)) {
    // JavaScript's `{a}` has the variable's name for its key.
    if (written.starts_with('{') && language_.hoisted_variables &&
        tree_[child].kind == Kind::Local) {
      items.push_back(terms_.make(label("key", tree_.value_hash(child)), {evaluate(child, state)}));
    } else if (tree_[child].kind == Kind::Pair && tree_[child].size > 2 &&
               tree_[child + 1].kind == Kind::Name) {
      items.push_back(terms_.make(label("key", name_of(child + 1)),
                                  {evaluate(tree_.end_of(child + 1), state)}));
    } else {
      items.push_back(evaluate(child, state));
    }
  }
  if (!written.starts_with('[') && !written.ends_with('}') && !written.ends_with(']'))
    return terms_.make(label("tuple"), items);
  return allocate(terms_.make(label("list", written.back()), items), state);
}

}  // namespace cognate::drift
