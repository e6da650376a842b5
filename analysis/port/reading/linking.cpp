// Finds the links: first by lining the statements up, then by content, then by neighbours.
#include <algorithm>
#include <set>
#include <utility>

#include "analysis/drift/differences/sketch.h"
#include "analysis/port/reading/branches.h"
#include "analysis/port/reading/calls.h"
#include "analysis/port/reading/links.h"
#include "analysis/syntax/literals.h"
#include "analysis/syntax/neutral_nodes.h"
#include "support/text.h"

namespace cognate::port {
namespace {

using workspace::FunctionRef;

Definition::Setting setting_for(const FunctionRef& one, const FunctionRef& other,
                                const Codebase* codebase) {
  return {codebase, has_no_result(one) || has_no_result(other)};
}

// How far from its place it can be told by its content alone.
enum class Reach : std::uint8_t { None, Statement, Function };

Reach reach_of(const Definition& code, NodeId id) {
  const Kind kind = code.kind(id);
  const NodeId parent = code.parent(id);
  if (id == code.root() || kind == Kind::Type || kind == Kind::Block || kind == Kind::Parameter ||
      code.is_wrapper(id) || code.is_qualifier(id) || code.unrounded(parent) == id ||
      code.role(id) == Role::Declared || (kind == Kind::Pair && code.size(id) < 3))
    return Reach::None;
  if (kind == Kind::Number || is_text(code, id))
    return code.value(id).size() > 2 || contains(code.text(id), "0x") ? Reach::Function
                                                                      : Reach::Statement;
  return code.size(id) > 2 || is_reference(kind) ? Reach::Function : Reach::Statement;
}

// A bare 0 or `true` means nothing without what is around it.
std::uint64_t context_of(const Definition& code, NodeId id) {
  const Kind kind = code.kind(id);
  if (kind != Kind::Boolean && kind != Kind::Null &&
      (kind != Kind::Number || code.value(id).size() > 1 || contains(code.text(id), "0x")))
    return 0;
  const NodeId parent = code.parent(code.with_wrappers(id));
  // The operators inside a macro are its own words.
  if (code.has_word(parent, "< <= > >=") && !code.has_word(parent, "<< >>") &&
      code.kind(parent) != Kind::New)
    return 1;
  return hash_combine(static_cast<int>(code.kind(parent)),
                      hash_text(core_name(code.value(parent))));
}

bool file_has(const Definition& code, std::string_view name) {
  const std::string core = core_name(name);
  for (std::uint32_t symbol = 1; symbol < code.tree().symbols.size(); ++symbol) {
    const std::string_view text = code.tree().text_of_symbol(symbol);
    if (text.size() >= core.size() && text.size() < (2 * core.size()) + 16 &&
        core_name(text) == core)
      return true;
  }
  return false;
}

}  // namespace

Links::Links(const FunctionRef& original_ref, const FunctionRef& twin_ref,
             const Codebase* originals, const Codebase* twins)
    : original(original_ref, setting_for(original_ref, twin_ref, originals)),
      twin(twin_ref, setting_for(original_ref, twin_ref, twins)) {
  link(original.root(), twin.root());
  if (syntax::is_callable(original.kind(original.root()))) {
    const auto [left, right] = drift::SketchPair(original_ref, twin_ref);
    // A last statement may be a `return` only to the tree.
    const auto shown = [](const Definition& code, NodeId id) {
      return code.kind(id) == Kind::Return && code.size(id) > 1 && code.parent(id + 1) != id
                 ? id + 1
                 : id;
    };
    for (drift::ClauseId clause = 1; clause < left.clauses.size(); ++clause) {
      const drift::ClauseId other = left.clauses[clause].counterpart;
      if (other != kNone)
        link(shown(original, left.parts[left.root(clause)].node),
             shown(twin, right.parts[right.root(other)].node));
    }
  }
  link_variables();
  link_names();
  link_by_content(false);
  link_branches();
  link_between_neighbours();
  link_variables();
  link_names();
  link_by_content(false);
  link_by_content(true);
}

void Links::link(NodeId own, NodeId other) {
  own = original.unwrapped(own);
  other = twin.unwrapped(other);
  links_[own] = other;
  const auto guard = guard_at(original, own);
  if (const auto theirs = guard_at(twin, other); guard && theirs) link(guard->test, theirs->test);
  // `K = exports.K = {...}` is one language's enum.
  const auto table_in = [](const Definition& code, NodeId id) {
    while (code.kind(id) == Kind::Assign && code.child(id, Role::Value) != kNone)
      id = code.unwrapped(code.child(id, Role::Value));
    return id;
  };
  if (original.kind(own) == Kind::Class || twin.kind(other) == Kind::Class) {
    links_[table_in(original, own)] = table_in(twin, other);
    return link_operands(table_in(original, own), table_in(twin, other));
  }
  const bool are_members = !original.is_statement(own) &&
                           (original.kind(own) == Kind::Pair || twin.kind(other) == Kind::Pair);
  if (const Nodes ones = chain_operands(original, own), others = chain_operands(twin, other);
      !ones.empty() && !others.empty() && original.size(own) != twin.size(other)) {
    for (std::size_t at = 0; at < ones.size(); ++at) link(ones[at], others[at]);
  } else if (original.kind(own) == twin.kind(other) || are_members || have_one_head(own, other) ||
             (is_reference(original.kind(own)) && is_reference(twin.kind(other)))) {
    link_operands(own, other);
  } else if (original.is_operation(own, "!") != twin.is_operation(other, "!")) {
    link_operands(own + (original.is_operation(own, "!") ? 1 : 0),
                  other + (twin.is_operation(other, "!") ? 1 : 0));
  }
  for (const Role role : {Role::Body, Role::Else}) {
    const NodeId body = original.child(own, role);
    const NodeId theirs = twin.child(other, role);
    if (body != kNone && theirs != kNone && original.kind(body) == Kind::Block &&
        twin.kind(theirs) == Kind::Block)
      links_[body] = theirs;
  }
}

void Links::link_operands(NodeId own, NodeId other) {
  const Nodes ones = original.operands(own);
  Nodes others = twin.operands(other);
  const auto labels = [](const Definition& code, const Nodes& nodes) {
    std::vector<Multiset> all;
    for (const NodeId id : nodes) all.push_back(labels_of(code, {id}));
    return all;
  };
  if (ones.size() != others.size()) {
    for (const auto& [one, two] : align_labels(labels(original, ones), labels(twin, others)))
      link(ones[one], others[two]);
  } else {
    if (original.kind(own) == Kind::Binary && ones.size() == 2) {
      const auto ours = labels(original, ones);
      const auto theirs = labels(twin, others);
      const auto likeness = [&](int one, int two) {
        return ours[one].empty() ? 0 : dice(ours[one], theirs[two]);
      };
      if (likeness(0, 1) + likeness(1, 0) > likeness(0, 0) + likeness(1, 1))
        std::ranges::reverse(others);
    }
    for (std::size_t at = 0; at < ones.size(); ++at) link(ones[at], others[at]);
  }
  if (!is_reference(original.kind(own)) || !is_reference(twin.kind(other))) return;
  const std::vector<Argument> theirs = arguments_of(twin, other);
  for (const Argument& argument : arguments_of(original, own)) {
    const auto found = std::ranges::find_if(
        theirs, [&](const Argument& each) { return are_namesakes(each.label, argument.label); });
    if (found != theirs.end() && (*this)[argument.value] != twin.unwrapped(found->value))
      link(argument.value, found->value);
  }
}

// Equal for subtrees that agree; or, `by_name`, for references to one thing.
std::vector<std::uint64_t> Links::keys_of(const Definition& code, bool by_name) const {
  std::vector<std::uint64_t> keys(code.size(code.root()));
  const auto key = [&](NodeId id) { return keys[code.unwrapped(id) - code.root()]; };
  for (NodeId id = code.end(); id-- > code.root();) {
    const NodeId head = code.unrounded(id);
    const Kind kind = code.kind(head);
    const std::string_view sign = std::min(code.value(head), mirrored(code.value(head)));
    std::uint64_t& own = keys[id - code.root()];
    if (is_text(code, head))
      own = ~hash_text(syntax::string_value(code.tree(), head));
    else if (is_reference(kind) || kind == Kind::Local)
      own = hash_text(name_of(code, head));
    else
      own = hash_combine(static_cast<int>(kind),
                         hash_text(kind == Kind::Binary ? sign : code.value(head)));
    if (by_name) {
      if (!is_reference(kind) || syntax::is_library_call(code.value(head))) own = 0;
      continue;
    }
    std::vector<std::uint64_t> parts;
    for (const NodeId operand : code.operands(id)) parts.push_back(key(operand));
    if (kind == Kind::Binary && sign != code.value(head)) std::ranges::reverse(parts);
    if (kind == Kind::Binary && code.is_operation(head, "== != * & | ^")) std::ranges::sort(parts);
    for (const NodeId child : code.children(id)) {
      if (code.kind(child) == Kind::Block) parts.push_back(key(child));
    }
    for (const NodeId statement : code.statements(id)) parts.push_back(key(statement));
    for (const std::uint64_t part : parts) own = hash_combine(own, part);
  }
  return keys;
}

// What the two have equally often, and has no link yet, is linked in order: first within
// statements that stand for each other, and then anywhere.
void Links::link_by_content(bool by_name) {
  const std::vector<std::uint64_t> ours = keys_of(original, by_name);
  const std::vector<std::uint64_t> theirs = keys_of(twin, by_name);
  const auto is_settled = [&](NodeId own) {
    const NodeId other = (*this)[own];
    return other != kNone && ours[own - original.root()] == theirs[other - twin.root()];
  };
  for (const Reach reach : {Reach::Statement, Reach::Function}) {
    std::set<NodeId> taken;
    for (const auto [own, other] : links_) {
      if (is_settled(own)) taken.insert(other);
    }
    using Place = std::pair<NodeId, std::uint64_t>;
    std::map<Place, std::pair<Nodes, Nodes>> groups;
    std::vector<Place> order;
    for (NodeId id = original.root(); id < original.end(); ++id) {
      const std::uint64_t key = ours[id - original.root()];
      if (key == 0 || reach_of(original, id) < reach || is_settled(id)) continue;
      const NodeId statement = (*this)[original.statement_of(id)];
      if (reach == Reach::Statement && statement == kNone) continue;
      order.emplace_back(reach == Reach::Function ? 0 : twin.statement_of(statement),
                         key + context_of(original, id));
      groups[order.back()].first.push_back(id);
    }
    for (NodeId id = twin.root(); id < twin.end(); ++id) {
      const auto group = groups.find({reach == Reach::Function ? 0 : twin.statement_of(id),
                                      theirs[id - twin.root()] + context_of(twin, id)});
      if (group != groups.end() && reach_of(twin, id) != Reach::None)
        group->second.second.push_back(id);
    }
    for (const Place& place : order) {
      auto [ones, others] = std::exchange(groups[place], {});
      std::erase_if(ones, is_settled);
      std::erase_if(others, [&](NodeId id) { return taken.contains(id); });
      for (std::size_t at = 0; at < ones.size() && ones.size() == others.size(); ++at) {
        link(ones[at], others[at]);
        for (NodeId id = ones[at]; id < original.tree().end_of(ones[at]); ++id) {
          if (is_settled(id)) taken.insert((*this)[id]);
        }
      }
    }
  }
}

// A case and a branch with the same label stand for each other, and then so do their defaults.
void Links::link_branches() {
  const auto by_label = [&](const Definition& code) {
    std::map<std::string, Nodes> found;
    for (NodeId id = code.root(); id < code.end(); ++id) {
      const Nodes labels =
          code.kind(id) == Kind::Case || code.kind(id) == Kind::If ? labels_in(code, id) : Nodes();
      if (!labels.empty() && code.operands(labels[0]).empty() &&
          code.kind(labels[0]) != Kind::Local)
        found[code.kind(labels[0]) == Kind::Number ? std::string(code.value(labels[0]))
                                                   : name_of(code, labels[0])]
            .push_back(id);
    }
    return found;
  };
  const auto first_of = [](const Definition& code, NodeId id) {
    while (code.kind(id) == Kind::Case || code.role(id) == Role::Else) id = code.parent(id);
    return id;
  };
  auto theirs = by_label(twin);
  for (const auto& [label, ones] : by_label(original)) {
    const Nodes& others = theirs[label];
    for (std::size_t at = 0; at < ones.size() && ones.size() == others.size(); ++at) {
      if (original.kind(ones[at]) == Kind::If && twin.kind(others[at]) == Kind::If) continue;
      links_[ones[at]] = others[at];
      if (original.kind(ones[at]) == Kind::If) links_[body_of(original, ones[at])] = others[at];
      link(labels_in(original, ones[at])[0], labels_in(twin, others[at])[0]);
      const NodeId last = branches_of(original, first_of(original, ones[at])).back();
      const NodeId their_last = branches_of(twin, first_of(twin, others[at])).back();
      if (is_last_resort(original, last) && is_last_resort(twin, their_last))
        links_[last] = their_last;
    }
  }
}

// Statements of one kind that lie between the same neighbours stand for each other.
void Links::link_between_neighbours() {
  std::set<NodeId> taken;
  for (const auto [own, other] : links_) {
    if (original.is_statement(own) || original.is_statement(original.with_wrappers(own)))
      taken.insert(twin.statement_of(other));
  }
  for (NodeId list = original.root(); list < original.end(); ++list) {
    if ((*this)[list] == kNone || original.is_wrapper(list)) continue;
    const Nodes ones = original.statements(list);
    const Nodes others = twin.statements(
        original.kind(list) == Kind::Case ? body_of(twin, (*this)[list]) : (*this)[list]);
    std::size_t own_start = 0;
    std::size_t their_start = 0;
    for (std::size_t at = 0; at <= ones.size(); ++at) {
      const NodeId other = at < ones.size() ? (*this)[ones[at]] : kNone;
      if (at < ones.size() && other == kNone) continue;
      const std::size_t place =
          other == kNone ? others.size()
                         : std::ranges::find(others, twin.statement_of(other)) - others.begin();
      if (at - own_start + their_start == place && (other == kNone || place < others.size())) {
        for (; own_start < at; ++own_start, ++their_start) {
          const NodeId one = original.unwrapped(ones[own_start]);
          const NodeId two = twin.unwrapped(others[their_start]);
          const bool are_alike = original.kind(one) == twin.kind(two) ||
                                 (guard_at(original, one) && guard_at(twin, two));
          if (are_alike && !taken.contains(others[their_start])) link(one, two);
        }
      }
      own_start = at + 1;
      their_start = place + 1;
    }
  }
}

void Links::link_variables() {
  std::map<std::pair<std::string_view, std::string_view>, int> votes;
  std::map<std::string_view, int> linked_uses;
  for (const auto [own, other] : links_) {
    if (original.kind(own) != Kind::Local || twin.kind(other) != Kind::Local) continue;
    ++votes[{original.value(own), twin.value(other)}];
    ++linked_uses[original.value(own)];
  }
  const auto names_in = [](const Definition& code) {
    std::map<std::string_view, int> uses;
    for (const NodeId id : code.all(Kind::Local, code.root())) ++uses[code.value(id)];
    return uses;
  };
  const auto ones = names_in(original);
  auto others = names_in(twin);
  variables_.clear();
  const auto pair_where = [&](const auto& belong_together) {
    for (const auto& [one, uses] : ones) {
      const auto other = std::ranges::find_if(
          others, [&](const auto& each) { return belong_together(one, uses, each.first); });
      if (other != others.end() && variables_.emplace(one, other->first).second)
        others.erase(other);
    }
  };
  pair_where([](auto one, int, auto other) { return one == other; });
  pair_where([](auto one, int, auto other) { return bare_name(one) == bare_name(other); });
  pair_where([&](auto one, int uses, auto other) {
    const auto count = votes.find({one, other});
    return count != votes.end() &&
           (count->second * 2 > uses || (count->second > 1 && count->second == linked_uses[one]));
  });
}

// Two names are one if they always stand for each other, and neither file has the other's.
void Links::link_names() {
  std::map<std::string_view, std::set<std::string_view>> candidates;
  for (const auto [own, other] : links_) {
    if (!is_reference(original.kind(own)) || !is_reference(twin.kind(other)) ||
        original.operands(own).size() != twin.operands(other).size())
      continue;
    candidates[original.value(own)].insert(twin.value(other));
  }
  for (const auto& [name, others] : candidates) {
    const std::string_view other = *others.begin();
    if (others.size() == 1 && !names_.contains(name) && !are_namesakes(name, other) &&
        !syntax::is_library_call(name) && !syntax::is_library_call(other) &&
        !file_has(twin, name) && !file_has(original, other))
      names_.emplace(name, other);
  }
}

}  // namespace cognate::port
