#include <algorithm>

#include "analysis/drift/equivalence/evaluator.h"
#include "analysis/drift/messages.h"
#include "support/text.h"

namespace cognate::drift {
namespace {

using syntax::Kind;
using syntax::kNone;
using syntax::NodeId;
using syntax::Role;

// Variables that the source does not name. A counter's number is raised by its loop's depth.
constexpr std::uint32_t kWorld = 1U << 16U;
constexpr std::uint32_t kCounter = kWorld + 1;

template <typename Key>
void merge_maps(std::map<Key, Term>& one, const std::map<Key, Term>& other, Term absent,
                const auto& choose) {
  for (const auto& entry : other) one.try_emplace(entry.first, absent);
  for (auto& [key, term] : one) {
    const auto there = other.find(key);
    term = choose(term, there == other.end() ? absent : there->second);
  }
}

}  // namespace

Evaluator::Evaluator(const workspace::FunctionRef& function, Comparison& comparison)
    : function_(function),
      tree_(function.tree()),
      language_(syntax::traits_of(tree_.language)),
      comparison_(comparison),
      terms_(comparison.terms),
      aliasing_(aliasing_in(function)) {
  if (comparison.leniency.messages) messages_ = messages_in(function);
}

State Evaluator::run() {
  const NodeId root = function_.node_id();
  State state{.world = terms_.make(label("start"))};
  // Parameters are numbered without the unused ones, which may come and go.
  std::vector<Term> arguments;
  std::uint32_t used = 0;
  for (const NodeId child : tree_.children(root)) {
    if (tree_[child].kind != Kind::Parameter) continue;
    const bool is_unused = tree_[child].size > 1 && tree_[child + 1].kind == Kind::Local &&
                           std::ranges::count(function_.nodes(), tree_[child + 1].binding,
                                              &syntax::Node::binding) == 1;
    const NodeId preset = tree_.child(child, Role::Value);
    arguments.push_back(terms_.make(label("argument", is_unused ? 0 : ++used),
                                    {preset == kNone ? Terms::kNothing : evaluate(preset, state)}));
  }
  state = call(root, arguments, std::move(state));
  for (const NodeId child : tree_.children(root)) {
    const std::string type = tree_[child].kind == Kind::Type ? lower_case(tree_.value(child)) : "";
    if (is_one_of(type, "bool boolean")) state.value = terms_.truth(state.value);
  }
  const std::uint32_t begin = tree_[root].span.begin;
  const std::string_view lead =
      tree_.source.text({begin, std::max(begin, function_.function().name.begin)});
  if (trim(lead).ends_with("void") && state.exit == terms_.make(label("return")))
    state.value = Terms::kNothing;
  return state;
}

State Evaluator::call(NodeId callable, const std::vector<Term>& arguments, State state) {
  auto argument = arguments.begin();
  for (const NodeId child : tree_.children(callable)) {
    if (tree_[child].kind != Kind::Parameter) continue;
    const NodeId preset = tree_.child(child, Role::Value);
    if (argument == arguments.end() && preset == kNone) throw Undecided();
    const Term value = argument != arguments.end() ? *argument++ : evaluate(preset, state);
    if (tree_[child].size > 1 && tree_[child + 1].kind != Kind::Type)
      assign(child + 1, value, state);
  }
  const NodeId body = tree_.child(callable, Role::Body);
  if (body == kNone || argument != arguments.end()) throw Undecided();
  const Rest end{.step = [&](State& last) {
    last.value = Terms::kNothing;
    last.exit = terms_.make(label("return"));
  }};
  state = run_block(body, &end, std::move(state));
  std::erase_if(state.hazards, [](const auto& entry) { return entry.second == Terms::kFalse; });
  return state;
}

State Evaluator::run_block(NodeId block, const Rest* rest, State state) {
  const NodeId first = tree_[block].kind == Kind::Block ? block + 1 : block;
  return run({first, tree_.end_of(block), Rest::Then::Outer, rest}, std::move(state));
}

bool Evaluator::has_jump(NodeId statement) const {
  for (NodeId id = statement; id < tree_.end_of(statement); ++id) {
    const Kind kind = tree_[id].kind;
    if (syntax::is_callable(kind)) id = tree_.end_of(id) - 1;
    if (kind == Kind::Return || kind == Kind::Throw || kind == Kind::Jump) return true;
  }
  return false;
}

State Evaluator::run(Rest rest, State state) {
  while (rest.next < rest.end) {
    terms_.spend();
    const NodeId id = std::exchange(rest.next, tree_.end_of(rest.next));
    // A statement that may jump runs what follows it itself, once for each path through it.
    const Rest* after = has_jump(id) ? &rest : nullptr;
    switch (tree_[id].kind) {
      case Kind::Return:
      case Kind::Throw: {
        const std::vector<Term> values = evaluate_all(id, state);
        state.value = values.size() == 1 ? values[0]
                      : values.empty()   ? Terms::kNothing
                                         : terms_.make(label("values"), values);
        state.exit = terms_.make(label(tree_[id].kind == Kind::Return ? "return" : "throw"));
        return state;
      }
      case Kind::Jump:
        if (trim(tree_.source.text(tree_[id].span), " ;") != tree_.value(id)) throw Undecided();
        return jump(tree_.value(id), after, std::move(state));
      case Kind::Block:
        state = run_block(id, after, std::move(state));
        break;
      case Kind::If:
      case Kind::Switch:
        state = branch(id, after, std::move(state));
        break;
      case Kind::Loop:
      case Kind::ForEach:
        state = run_loop(id, after, std::move(state));
        break;
      case Kind::Try:
      case Kind::Other:
        state = run_region(id, after, std::move(state));
        break;
      default:
        perform(id, state);
        after = nullptr;
    }
    if (after != nullptr) return state;
  }
  if (rest.step) rest.step(state);
  return rest.outer != nullptr ? run(*rest.outer, std::move(state)) : state;
}

// An operator may be overloaded to act, as `<<` is on streams.
void Evaluator::perform(NodeId statement, State& state) {
  const Term value = evaluate(statement, state);
  const Kind kind = tree_[statement].kind;
  const std::string_view sign = tree_.value(statement);
  const bool is_inlined = kind == Kind::Call && definition_of(statement);
  if ((kind == Kind::Binary && sign != "&&" && sign != "||") || kind == Kind::Name ||
      kind == Kind::Member ||
      (kind == Kind::Call && !is_inlined && terms_.operands(value) != std::vector{state.world})) {
    act(label("statement"), {value}, state);
    if (kind == Kind::Binary) pass_by_reference(statement, state);
  }
  state.value = value;
}

State Evaluator::merge(Term condition, State one, State other) {
  const auto choose = [&](Term first, Term second) {
    return terms_.choose(condition, first, second);
  };
  const auto has_left = [&](const State& state) {
    return terms_.label_of(state.exit) == label("return") ||
           terms_.label_of(state.exit) == label("throw");
  };
  if (has_left(one)) one.variables = other.variables;
  if (has_left(other)) other.variables = one.variables;
  one.exit = choose(one.exit, other.exit);
  one.value = choose(one.value, other.value);
  one.world = choose(one.world, other.world);
  merge_maps(one.variables, other.variables, Terms::kNothing, choose);
  merge_maps(one.hazards, other.hazards, Terms::kFalse, choose);
  for (const auto& [contents, count] : other.allocations)
    one.allocations[contents] = std::max(one.allocations[contents], count);
  return one;
}

State Evaluator::branch(NodeId statement, const Rest* rest, State state) {
  if (tree_[statement].kind == Kind::Switch) {
    const NodeId subject = tree_.child(statement, Role::Value);
    const Term value = subject == kNone ? Terms::kTrue : evaluate(subject, state);
    return run_cases(statement + 1, statement, value, rest, std::move(state));
  }
  const NodeId test = tree_.child(statement, Role::Condition);
  if (test == kNone) throw Undecided();
  const Term condition = evaluate(test, state);
  const NodeId otherwise = tree_.child(statement, Role::Else);
  State taken = run_block(tree_.child(statement, Role::Body), rest, state);
  if (otherwise != kNone) {
    state = run_block(otherwise, rest, std::move(state));
  } else if (rest != nullptr) {
    state = run(*rest, std::move(state));
  }
  return merge(condition, std::move(taken), std::move(state));
}

Term Evaluator::matches(NodeId value, Term subject, State& state) {
  const bool is_wildcard = tree_.value(value) == "_" && tree_[value].kind != Kind::String;
  if (is_wildcard) return Terms::kTrue;
  if (std::ranges::count(std::span(&tree_[value], tree_[value].size), Role::Declared,
                         &syntax::Node::role) > 0) {
    assign(value, subject, state);
  }
  const Term wanted = evaluate(value, state);
  return subject == Terms::kTrue ? wanted : compare("==", subject, wanted);
}

// Tries the cases from `next` on, and then the default, wherever that stands.
State Evaluator::run_cases(NodeId next, NodeId statement, Term subject, const Rest* rest,
                           State state) {
  const auto is_case = [&](NodeId id, bool has_test) {
    return tree_[id].kind == Kind::Case && (tree_.child(id, Role::Condition) != kNone) == has_test;
  };
  for (; next < tree_.end_of(statement); next = tree_.end_of(next)) {
    if (tree_[next].kind != Kind::Case && tree_[next].role != Role::Value) throw Undecided();
    if (!is_case(next, true)) continue;
    Term condition = Terms::kFalse;
    for (const NodeId value : tree_.children(next)) {
      if (tree_[value].role == Role::Condition)
        condition = terms_.choose(condition, Terms::kTrue, matches(value, subject, state));
    }
    State taken = run_case(next, statement, rest, state);
    return merge(condition, std::move(taken),
                 run_cases(tree_.end_of(next), statement, subject, rest, std::move(state)));
  }
  for (const NodeId id : tree_.children(statement)) {
    if (is_case(id, false)) return run_case(id, statement, rest, std::move(state));
  }
  return rest != nullptr ? run(*rest, std::move(state)) : state;
}

State Evaluator::run_case(NodeId chosen, NodeId statement, const Rest* rest, State state) {
  NodeId first = chosen + 1;
  std::uint32_t head_end = tree_[chosen].span.begin;
  for (; first < tree_.end_of(chosen) && tree_[first].role == Role::Condition;
       first = tree_.end_of(first))
    head_end = tree_[first].span.end;
  const std::string_view head =
      tree_.source.text({head_end, std::max(head_end, tree_[chosen].span.end)});
  const bool has_colon = head.find(':') < head.find('>');
  const NodeId next = tree_.end_of(chosen);
  Rest cases{first, next, Rest::Then::LeaveSwitch, rest};
  if (!language_.cases_fall_through || !has_colon || next == tree_.end_of(statement))
    return run(cases, std::move(state));
  // The next case goes on with `rest` itself.
  const Rest after{.then = Rest::Then::LeaveSwitch, .outer = rest};
  const Rest onward{.then = Rest::Then::Outer, .step = [&](State& fallen) {
                      fallen = run_case(next, statement, rest, std::move(fallen));
                    }};
  return run({first, next, Rest::Then::Outer, &onward, nullptr, &after}, std::move(state));
}

State Evaluator::jump(std::string_view how, const Rest* rest, State state) {
  if (how != "break" && how != "continue") throw Undecided();
  for (; rest != nullptr; rest = rest->jumps_to != nullptr ? rest->jumps_to : rest->outer) {
    if (rest->then == Rest::Then::LeaveSwitch && how == "break" && !language_.break_passes_cases)
      return rest->outer != nullptr ? run(*rest->outer, std::move(state)) : state;
    if (rest->then == Rest::Then::Repeat && how == "continue") {
      rest->step(state);
      return state;
    }
    if (rest->then == Rest::Then::Repeat || rest->then == Rest::Then::Stop) break;
  }
  state.value = Terms::kNothing;
  state.exit = terms_.make(label(how));
  return state;
}

// Goes on after a loop or a region, which may have been left by any of the jumps in it.
State Evaluator::resume_after(NodeId statement, Term exit, Term value, const Rest* rest,
                              State state) {
  if (rest == nullptr) return state;
  const Kind own = tree_[statement].kind;
  std::set<std::string_view> jumps;
  for (NodeId id = statement; id < tree_.end_of(statement); ++id) {
    if (tree_[id].kind == Kind::Return || tree_[id].kind == Kind::Throw) jumps.insert("return");
    if (tree_[id].kind == Kind::Jump && own != Kind::Loop && own != Kind::ForEach)
      jumps.insert(tree_.value(id));
  }
  State result = run(*rest, state);
  for (const std::string_view how : jumps) {
    State left = state;
    left.exit = exit;
    left.value = value;
    if (how != "return") left = jump(how, rest, state);
    result = merge(terms_.make(label("left by", hash_text(how)), {exit}), std::move(left),
                   std::move(result));
  }
  return result;
}

// A `try`, a lock, or a construct that the unified tree does not know. Each part is run on its own,
// and whatever they assign is in memory.
State Evaluator::run_region(NodeId statement, const Rest* rest, State state) {
  const std::uint64_t own =
      hash_combine(static_cast<std::uint64_t>(tree_[statement].kind), tree_.value_hash(statement));
  act(own, {}, state);
  std::vector<Term> outcomes;
  const int catches = tree_[statement].kind == Kind::Try ? 1 : 0;
  comparison_.region_depth += catches;
  for (const NodeId part : tree_.children(statement)) {
    const Kind kind = tree_[part].kind;
    const bool is_handler = kind == Kind::Catch || kind == Kind::Finally || kind == Kind::Case;
    const Rest stop;
    State inside = state;
    inside.hazards.clear();
    inside.value = Terms::kNothing;
    inside = is_handler ? run_region(part, &stop, std::move(inside))
                        : run_block(part, &stop, std::move(inside));
    const bool has_result =
        has_jump(part) || syntax::is_expression(kind) || tree_[statement].kind == Kind::Other;
    outcomes.insert(outcomes.end(), {inside.exit, has_result ? inside.value : Terms::kNothing});
    state.world = terms_.make(own, {inside.world});
    state.variables = std::move(inside.variables);
    state.allocations = std::move(inside.allocations);
    for (const auto& [hazard, condition] : inside.hazards) {
      if (condition != Terms::kFalse)
        state.hazards[terms_.make(own, {hazard, condition, state.world})] = Terms::kTrue;
    }
  }
  comparison_.region_depth -= catches;
  const Term result = state.value = act(own, outcomes, state);
  return resume_after(statement, result, result, rest, std::move(state));
}

State Evaluator::run_loop(NodeId statement, const Rest* rest, State state) {
  const NodeId body = tree_.child(statement, Role::Body);
  const NodeId test = tree_.child(statement, Role::Condition);
  if (body == kNone || tree_.end_of(body) != tree_.end_of(statement)) throw Undecided();
  const auto perform_all = [&, this](Role role, State& now) {
    for (const NodeId child : tree_.children(statement)) {
      if (tree_[child].role == role) perform(child, now);
    }
  };
  const auto go_on_if = [this](Term condition, const Round& round, State now) {
    State left = jump("break", nullptr, now);
    return merge(condition, round(std::move(now)), std::move(left));
  };
  const bool tests_last = tree_.value(statement) == "do";
  Counting counting{[&](State& now) { return test == kNone ? Terms::kTrue : evaluate(test, now); },
                    [](State&) {}, [&](State& now) { perform_all(Role::Step, now); }};
  perform_all(Role::Init, state);
  if (tree_[statement].kind == Kind::ForEach) count_through(statement, state, counting);

  const Rest again{.then = Rest::Then::Repeat, .step = [&](State& now) {
                     counting.step(now);
                     now.value = Terms::kNothing;
                     if (!tests_last) return;
                     const Term goes_on = counting.condition(now);
                     now = go_on_if(goes_on, std::identity(), now);
                   }};
  const Round work = [&](State now) {
    counting.enter(now);
    return run_block(body, &again, std::move(now));
  };
  const Round test_then_work = [&](State now) {
    const Term goes_on = counting.condition(now);
    return go_on_if(goes_on, work, now);
  };
  state = repeat(statement, tests_last ? work : test_then_work, std::move(state));
  const Term exit = std::exchange(state.exit, Terms::kNothing);
  const Term value = std::exchange(state.value, Terms::kNothing);
  return resume_after(statement, exit, value, rest, std::move(state));
}

// As the loops that fill a new list.
Term Evaluator::evaluate_comprehension(NodeId id, State& state) {
  const Term result =
      allocate(terms_.make(label("list", tree_.source.text(tree_[id].span).back())), state);
  state = run_clauses(id + 1, id, result, std::move(state));
  return result;
}

State Evaluator::run_clauses(NodeId clause, NodeId comprehension, Term result, State state) {
  const NodeId next = tree_.end_of(clause);
  if (next == tree_.end_of(comprehension)) {
    const Term item = evaluate(clause, state);
    risk(terms_.make(label("use"), {result}), state);
    act(hash_combine(hash_text("append"), 1), {result, item}, state);
    state.value = Terms::kNothing;
    return state;
  }
  const auto go_on_if = [&](Term condition, const State& now, State otherwise, const auto& first,
                            const auto& last) {
    State inside = now;
    first(inside);
    inside = run_clauses(next, comprehension, result, std::move(inside));
    last(inside);
    return merge(condition, std::move(inside), std::move(otherwise));
  };
  Counting counting{.enter = [](State&) {}, .step = [](State&) {}};
  if (tree_[clause].kind != Kind::ForEach) {
    const Term condition = evaluate(clause, state);
    return go_on_if(condition, state, state, counting.enter, counting.step);
  }
  count_through(clause, state, counting);
  state = repeat(
      clause,
      [&](State now) {
        const Term goes_on = counting.condition(now);
        return go_on_if(goes_on, now, jump("break", nullptr, now), counting.enter, counting.step);
      },
      std::move(state));
  state.exit = state.value = Terms::kNothing;
  return state;
}

// A loop over a range or a sequence, as the loop with a counter that it stands for.
void Evaluator::count_through(NodeId statement, State& state, Counting& counting) {
  auto& [condition, enter, step] = counting;
  const NodeId variable = statement + 1;
  const NodeId values = tree_.child(statement, Role::Value);
  if (values == kNone) throw Undecided();
  if (tree_[values].kind == Kind::Range && tree_[values].size > 2 &&
      tree_.end_of(values + 1) < tree_.end_of(values)) {
    const NodeId limit = tree_.end_of(values + 1);
    const NodeId stride = tree_.child(values, Role::Step);
    const Term start = evaluate(values + 1, state);
    const bool counts_in_ones = stride == kNone && comparison_.integers.contains(start);
    assign(variable, start, state);
    condition = [=, this](State& now) {
      const Term counter = evaluate(variable, now);
      const Term last = evaluate(limit, now);
      if (tree_.value(values) == "<=" && counts_in_ones && comparison_.integers.contains(last))
        return compare("<", counter, operate("+", last, number("1"), now));
      return compare(tree_.value(values), counter, last);
    };
    step = [=, this](State& now) {
      const Term by = stride != kNone ? evaluate(stride, now)
                                      : number(tree_.value(values).starts_with('<') ? "1" : "-1");
      update(variable, [&](Term old) { return operate("+", old, by, now); }, now);
    };
    return;
  }
  const std::uint32_t counter = kCounter + comparison_.loop_depth;
  state.variables[counter] = number("0");
  // A field is read anew in each round, as it is in a loop with a counter.
  const bool is_field =
      tree_[values].kind == Kind::Name ||
      (tree_[values].kind == Kind::Local && aliasing_.in_memory.contains(tree_[values].binding)) ||
      (tree_[values].kind == Kind::Member && tree_[values].size == 2);
  const Term fixed = is_field ? Terms::kNothing : evaluate(values, state);
  // Keys, and pairs that may come from `enumerate`, are not the elements.
  const std::string_view gap = tree_.source.text(
      {std::min(tree_[variable].span.end, tree_[values].span.begin), tree_[values].span.begin});
  // Go's `k, _` is `k`.
  const bool drops_value = language_.lone_loop_variable_is_key && tree_[variable].size == 3 &&
                           tree_.value(variable + 2) == "_";
  const std::string_view walk = drops_value ? "keys" : tree_.value(statement);
  const bool is_plain = walk.empty() && !contains(gap, "(");
  const auto sequence = [=, this](State& now) {
    const Term all = is_field ? evaluate(values, now) : fixed;
    return is_plain ? all : terms_.make(label("walk", hash_text(walk)), {all});
  };
  condition = [=, this](State& now) {
    return compare("<", now.variables[counter], length(sequence(now), now));
  };
  enter = [=, this](State& now) {
    assign(variable + (drops_value ? 1 : 0), element(sequence(now), now.variables[counter], now),
           now);
  };
  step = [=, this](State& now) {
    now.variables[counter] = operate("+", now.variables[counter], number("1"), now);
  };
}

// Runs one round on unknown values of the variables, and describes the last round by it.
State Evaluator::repeat(NodeId statement, const Round& round, State state) {
  const std::uint32_t depth = comparison_.loop_depth++;
  std::set<std::uint32_t> changing{kCounter + depth};
  for (const std::uint16_t binding : assigned_in(tree_, statement)) changing.insert(binding);
  const State first = state;
  State last;
  // Calls may turn out to change more variables, and the world.
  for (std::size_t known = 0; std::exchange(known, changing.size()) != changing.size();) {
    state = first;
    for (const std::uint32_t variable : changing)
      (variable == kWorld ? state.world : state.variables[variable]) =
          terms_.loop_variable(depth, variable);
    last = round(state);
    if (last.world != state.world) changing.insert(kWorld);
    for (const auto& [variable, value] : first.variables) {
      if (last.variables[variable] != state.variables[variable]) changing.insert(variable);
    }
  }
  --comparison_.loop_depth;

  state = first;
  const auto slot = [](State& of, std::uint32_t variable) -> Term& {
    return variable == kWorld ? of.world : of.variables[variable];
  };
  Terms::Recurrences recurrences;
  for (const std::uint32_t variable : changing)
    recurrences[terms_.loop_variable(depth, variable)] = {slot(state, variable),
                                                          slot(last, variable)};
  const auto at_end = [&](Term result) {
    return terms_.close_loop(depth, {last.exit, result}, recurrences);
  };
  for (const std::uint32_t variable : changing)
    slot(state, variable) = at_end(slot(last, variable));
  for (const auto& [hazard, condition] : last.hazards) {
    const auto before = first.hazards.find(hazard);
    if (condition != (before == first.hazards.end() ? Terms::kFalse : before->second))
      state.hazards[at_end(terms_.make(label("if"), {hazard, condition}))] = Terms::kTrue;
  }
  // A loop that does nothing may still never end.
  state.exit = at_end(Terms::kNothing);
  state.hazards[state.exit] = Terms::kTrue;
  state.value = at_end(last.value);
  state.allocations = std::move(last.allocations);
  return state;
}

}  // namespace cognate::drift
