#include "analysis/port/reading/links.h"

#include <algorithm>
#include <array>

#include "analysis/drift/differences/sketch.h"
#include "analysis/syntax/literals.h"
#include "analysis/syntax/neutral_nodes.h"
#include "analysis/syntax/words.h"
#include "analysis/twins/constants.h"
#include "support/text.h"

namespace cognate::port {
namespace {

constexpr std::int64_t kReach = 100;
constexpr std::size_t kMostLabels = 200;

Multiset labels_of(const Definition& code, NodeId root) {
  Multiset labels;
  for (NodeId id = root; id < code.tree().end_of(root) && labels.size() < kMostLabels; ++id) {
    if (code.kind(id) == Kind::Type || code.is_wrapper(id)) continue;
    labels.push_back(syntax::has_name(code.kind(id))
                         ? hash_text(syntax::plain_name(code.value(id)))
                         : code.tree().value_hash(id) + static_cast<int>(code.kind(id)));
  }
  std::ranges::sort(labels);
  return labels;
}

bool is_record(Kind kind) { return kind == Kind::List || kind == Kind::New; }
bool is_named(Kind kind) {
  return kind == Kind::Name || kind == Kind::Local || kind == Kind::Member || kind == Kind::Call;
}

// A declaration without a value has no counterpart in a language that needs none.
Nodes statements_in(const Definition& code, NodeId id) {
  Nodes found;
  for (const NodeId child : code.children(id)) {
    if (code.kind(child) == Kind::Block ||
        (code.is_statement(child) && code.kind(child) != Kind::Declare))
      found.push_back(child);
  }
  return found;
}

}  // namespace

std::string_view mirrored(std::string_view sign) {
  constexpr std::array<std::string_view, 4> kSigns{"<", "<=", ">=", ">"};
  const auto found = std::ranges::find(kSigns, sign);
  return found == kSigns.end() ? sign : kSigns[kSigns.end() - found - 1];
}

bool are_namesakes(std::string_view one, std::string_view other) {
  const auto is_short_for = [](std::string_view name, std::string_view longer) {
    const std::string plain = syntax::plain_name(name);
    const std::size_t module_end = longer.find('_', 1);
    const bool has_module = module_end != std::string_view::npos && !is_capitals(longer) &&
                            lower_case(longer) != longer;
    return is_one_of(syntax::plain_name(longer), plain + " get" + plain) ||
           (has_module && syntax::plain_name(longer.substr(module_end)) == plain);
  };
  return !one.empty() && !other.empty() &&
         (is_short_for(one, other) || is_short_for(other, one) ||
          clones::name_key(one) == clones::name_key(other));
}

std::vector<AlignedPair> align_nodes(const Definition& left, const Nodes& ones,
                                     const Definition& right, const Nodes& others) {
  constexpr double kLeastLikeness = 0.3;
  if (ones.empty() || others.empty()) return {};
  std::vector<Multiset> own;
  std::vector<Multiset> theirs;
  for (const NodeId id : ones) own.push_back(labels_of(left, id));
  for (const NodeId id : others) theirs.push_back(labels_of(right, id));
  const auto gain = [&](auto one, auto other) {
    return static_cast<float>(dice(own[one], theirs[other]) - kLeastLikeness);
  };
  return Alignment(ones.size(), others.size(), gain, kReach).pairs(Ties::Earlier);
}

Links::Links(const workspace::FunctionRef& original_ref, const workspace::FunctionRef& twin_ref)
    : original(original_ref), twin(twin_ref) {
  link(original.root(), twin.root());
  if (syntax::is_callable(original.kind(original.root()))) {
    const auto [left, right] = drift::SketchPair(original_ref, twin_ref);
    for (drift::ClauseId clause = 1; clause < left.clauses.size(); ++clause) {
      const drift::ClauseId other = left.clauses[clause].counterpart;
      if (other != kNone)
        link(left.parts[left.root(clause)].node, right.parts[right.root(other)].node);
    }
  }
  link_variables();
}

void Links::link(NodeId own, NodeId other) {
  own = original.unwrapped(own);
  other = twin.unwrapped(other);
  links_[own] = other;
  const Nodes ones = original.operands(own);
  Nodes others = twin.operands(other);
  const bool is_alike = original.kind(own) == twin.kind(other) || have_one_head(own, other);
  if (is_alike && ones.size() == others.size()) {
    const auto likeness = [&](int one, int two) {
      return dice(labels_of(original, ones[one]), labels_of(twin, others[two]));
    };
    if (original.kind(own) == Kind::Binary && ones.size() == 2 &&
        likeness(0, 1) + likeness(1, 0) > likeness(0, 0) + likeness(1, 1))
      std::ranges::reverse(others);
    for (std::size_t at = 0; at < ones.size(); ++at) link(ones[at], others[at]);
  } else if (is_alike) {
    for (const auto [one, two] : align_nodes(original, ones, twin, others))
      link(ones[one], others[two]);
  }
  for (const NodeId operand : ones) link_by_content(operand, other);
}

// What has found no counterpart in its own place takes the only one like it below `other`.
void Links::link_by_content(NodeId own, NodeId other) {
  own = original.unwrapped(own);
  if (syntax::is_callable(twin.kind(other)) || twin.tree()[other].size > kMostLabels) return;
  if ((*this)[own] != kNone && have_one_head(own, (*this)[own])) return;
  Nodes found;
  for (Nodes pending = twin.operands(other); !pending.empty();) {
    const NodeId id = twin.unwrapped(pending.back());
    pending.pop_back();
    if (have_one_head(own, id)) found.push_back(id);
    std::ranges::copy(twin.operands(id), std::back_inserter(pending));
  }
  if (found.size() == 1 && (*this)[own] == kNone) {
    link(own, found.front());
  } else {
    for (const NodeId operand : original.operands(own)) link_by_content(operand, other);
  }
}

void Links::link_variables() {
  std::map<std::pair<std::string_view, std::string_view>, int> votes;
  for (const auto [own, other] : links_) {
    if (original.kind(own) == Kind::Local && twin.kind(other) == Kind::Local)
      ++votes[{original.value(own), twin.value(other)}];
  }
  const auto names_in = [](const Definition& code) {
    std::map<std::string_view, int> uses;
    for (NodeId id = code.root(); id < code.end(); ++id) {
      if (code.kind(id) == Kind::Local) ++uses[code.value(id)];
    }
    return uses;
  };
  const auto ones = names_in(original);
  auto others = names_in(twin);
  const auto pair_where = [&](const auto& belong_together) {
    for (const auto& [one, uses] : ones) {
      const auto other = std::ranges::find_if(
          others, [&](const auto& each) { return belong_together(one, uses, each.first); });
      if (other != others.end() && variables_.emplace(one, other->first).second)
        others.erase(other);
    }
  };
  pair_where([](auto one, int, auto other) { return one == other; });
  pair_where([](auto one, int, auto other) {
    return syntax::plain_name(one) == syntax::plain_name(other);
  });
  pair_where([&](auto one, int uses, auto other) { return votes[{one, other}] * 2 > uses; });
}

NodeId Links::operator[](NodeId own) const {
  const auto found = links_.find(original.unwrapped(own));
  return found == links_.end() ? kNone : found->second;
}

NodeId Links::agreeing(NodeId own, const Nodes& kept) const {
  const NodeId other = (*this)[own];
  return other != kNone && agree(own, other, kept) ? other : kNone;
}

std::optional<std::string_view> Links::variable(std::string_view name) const {
  const auto found = variables_.find(name);
  return found == variables_.end() ? std::nullopt : std::optional(found->second);
}

bool Links::have_one_head(NodeId own, NodeId other) const {
  const Kind kind = original.kind(own);
  const std::string_view value = original.value(own);
  if (is_text(original, own) || is_text(twin, other))
    return is_text(original, own) && is_text(twin, other) &&
           syntax::string_value(original.tree(), own) == syntax::string_value(twin.tree(), other);
  if (kind == Kind::Local && twin.kind(other) == Kind::Local && !variables_.empty())
    return variable(value) == twin.value(other);
  if (is_record(kind) && is_record(twin.kind(other))) return true;
  if ((is_named(kind) || kind == Kind::New) &&
      (is_named(twin.kind(other)) || twin.kind(other) == Kind::New))
    return are_namesakes(value, twin.value(other));
  return kind == twin.kind(other) &&
         (value == twin.value(other) || kind == Kind::If || kind == Kind::Class ||
          kind == Kind::Function || (kind == Kind::Binary && mirrored(value) == twin.value(other)));
}

bool Links::agree(NodeId own, NodeId other, const Nodes& kept) const {
  own = original.unwrapped(own);
  other = twin.unwrapped(other);
  if (!have_one_head(own, other)) return false;
  if (std::ranges::count(kept, own) > 0 && (*this)[own] == other) return true;
  // Each port throws its own types, with its own words.
  if (original.kind(own) == Kind::Throw) return true;
  const auto all_agree = [&](const Nodes& ones, const Nodes& others) {
    return std::ranges::equal(ones, others,
                              [&](NodeId one, NodeId two) { return agree(one, two, kept); });
  };
  const Nodes ones = original.operands(own);
  Nodes others = twin.operands(other);
  if (original.kind(own) != Kind::Binary)
    return all_agree(ones, others) &&
           all_agree(statements_in(original, own), statements_in(twin, other));
  if (original.value(own) == twin.value(other) && all_agree(ones, others)) return true;
  std::ranges::reverse(others);
  return (original.value(own) != twin.value(other) ||
          original.is_operation(own, "== != + * & | ^")) &&
         all_agree(ones, others);
}

}  // namespace cognate::port
