#include "analysis/port/reading/links.h"

#include <algorithm>
#include <array>
#include <set>

#include "analysis/port/reading/calls.h"
#include "analysis/syntax/literals.h"
#include "analysis/syntax/neutral_nodes.h"
#include "support/alignment.h"
#include "support/text.h"

namespace cognate::port {
namespace {

constexpr std::size_t kMostLabels = 200;
// These only turn a value into the type that a language wants.
constexpr std::string_view kConversions =
    "floor trunc ordinal value rawValue unwrap into clone toString Some Ok sizeof";

bool is_record(Kind kind) { return kind == Kind::List || kind == Kind::New; }
bool is_named(Kind kind) { return is_reference(kind) || kind == Kind::Local; }

Nodes bodies_in(const Definition& code, NodeId id) {
  Nodes found = code.statements(id);
  std::ranges::copy_if(code.children(id), std::back_inserter(found), [&](NodeId child) {
    return code.kind(child) == Kind::Block && !code.is_statement(child);
  });
  return found;
}

// What a piece of code is made of, whatever its order.
struct Ingredients {
  std::set<std::string> variables, numbers, names, calls;
  std::multiset<std::string> tests;
  std::set<std::string_view> arithmetic;
  std::size_t statements = 0;
};

template <typename Set>
std::size_t count_missing(const Set& all, const Set& from) {
  std::vector<typename Set::value_type> missing;
  std::ranges::set_difference(all, from, std::back_inserter(missing));
  return missing.size();
}

}  // namespace

std::string_view mirrored(std::string_view sign) {
  constexpr std::array<std::string_view, 4> kSigns{"<", "<=", ">=", ">"};
  const auto found = std::ranges::find(kSigns, sign);
  return found == kSigns.end() ? sign : kSigns[kSigns.end() - found - 1];
}

std::string_view negated(std::string_view sign) {
  constexpr std::array<std::string_view, 8> kSigns{"<", "<=", "==", "&&", "||", "!=", ">", ">="};
  const auto found = std::ranges::find(kSigns, sign);
  return found == kSigns.end() ? std::string_view() : kSigns[kSigns.end() - found - 1];
}

Nodes chain_operands(const Definition& code, NodeId id) {
  Nodes parts = code.kind(id) == Kind::Binary ? code.children(id) : Nodes();
  if (parts.size() == 3) return parts;
  if (parts.size() != 2 || !code.is_operation(id, "&&") || !code.is_operation(parts[0], "< <=") ||
      !code.is_operation(parts[1], "< <=") ||
      code.hash(code.children(parts[0]).back()) != code.hash(parts[1] + 1))
    return {};
  return {parts[0] + 1, parts[1] + 1, code.children(parts[1]).back()};
}

std::string chain_signs(const Definition& code, NodeId id) {
  return code.value(id) == "&&" ? std::string(code.value(id + 1)) + " " +
                                      std::string(code.value(code.children(id).back()))
                                : std::string(code.value(id));
}

Multiset labels_of(const Definition& code, const Nodes& roots) {
  Multiset labels;
  for (const NodeId root : roots) {
    for (NodeId id = root; id < code.tree().end_of(root) && labels.size() < kMostLabels; ++id) {
      if (code.kind(id) == Kind::Type || code.is_wrapper(id)) continue;
      labels.push_back(syntax::has_name(code.kind(id))
                           ? hash_text(core_name(code.value(id)))
                           : code.tree().value_hash(id) + static_cast<int>(code.kind(id)));
    }
  }
  std::ranges::sort(labels);
  return labels;
}

std::vector<std::pair<std::size_t, std::size_t>> align_labels(const std::vector<Multiset>& ones,
                                                              const std::vector<Multiset>& others) {
  constexpr double kLeastLikeness = 0.3;
  constexpr std::int64_t kReach = 100;
  if (ones.empty() || others.empty()) return {};
  const auto gain = [&](auto one, auto other) {
    return static_cast<float>((ones[one].empty() ? 0 : dice(ones[one], others[other])) -
                              kLeastLikeness);
  };
  std::vector<std::pair<std::size_t, std::size_t>> pairs;
  for (const auto [one, other] :
       Alignment(ones.size(), others.size(), gain, kReach).pairs(Ties::Earlier))
    pairs.emplace_back(one, other);
  return pairs;
}

NodeId Links::operator[](NodeId own) const {
  const auto found = own == kNone ? links_.end() : links_.find(original.unwrapped(own));
  return found == links_.end() ? kNone : found->second;
}

NodeId Links::agreeing(NodeId own, const Nodes& kept) const {
  const NodeId other = (*this)[own];
  return other != kNone && agree(own, other, kept) ? other : kNone;
}

NodeId Links::corresponding(NodeId own, const Nodes& kept) const {
  const NodeId other = (*this)[own];
  return other != kNone && (agree(own, other, kept) || is_paraphrase(own, other)) ? other : kNone;
}

std::optional<std::string_view> Links::variable(std::string_view name) const {
  const auto found = variables_.find(name);
  return found == variables_.end() ? std::nullopt : std::optional(found->second);
}

// In the twin's words, as far as those are known.
std::string Links::name_of(const Definition& code, NodeId id) const {
  const auto& known = code.kind(id) == Kind::Local ? variables_ : names_;
  const auto found = &code == &original ? known.find(code.value(id)) : known.end();
  return core_name(found == known.end() ? code.value(id) : found->second);
}

bool Links::have_one_head(NodeId own, NodeId other) const {
  own = original.unrounded(own);
  other = twin.unrounded(other);
  const Kind kind = original.kind(own);
  const std::string_view value = original.value(own);
  if (is_text(original, own) || is_text(twin, other))
    return is_text(original, own) && is_text(twin, other) &&
           syntax::string_value(original.tree(), own) == syntax::string_value(twin.tree(), other);
  if (kind == Kind::Local && twin.kind(other) == Kind::Local && !variables_.empty())
    return variable(value) == twin.value(other);
  if (is_record(kind) && is_record(twin.kind(other))) return true;
  if (is_named(kind) && is_named(twin.kind(other))) {
    // One port's `Body.Sun` is another's `BODY_SUN`, and `Time.make()` its `new Time()`.
    const auto in_full = [](const Definition& code, NodeId id) {
      const bool is_qualified = code.size(id) > 1 && code.is_qualifier(id + 1);
      return (is_qualified ? bare_name(code.value(id + 1)) : "") + bare_name(code.value(id));
    };
    return name_of(original, own) == name_of(twin, other) ||
           in_full(original, own) == in_full(twin, other);
  }
  return kind == twin.kind(other) &&
         (value == twin.value(other) || kind == Kind::If || kind == Kind::Class ||
          kind == Kind::Function || (kind == Kind::Binary && mirrored(value) == twin.value(other)));
}

bool Links::agree(NodeId own, NodeId other, const Nodes& kept) const {
  own = original.unwrapped(own);
  other = twin.unwrapped(other);
  const auto all_agree = [&](const Nodes& ones, const Nodes& others) {
    return std::ranges::equal(ones, others,
                              [&](NodeId one, NodeId two) { return agree(one, two, kept); });
  };
  if (const Nodes chain = chain_operands(original, own);
      !chain.empty() && all_agree(chain, chain_operands(twin, other)))
    return chain_signs(original, own) == chain_signs(twin, other);
  if (!have_one_head(own, other)) return false;
  if (std::ranges::count(kept, own) > 0 && (*this)[own] == other) return true;
  // Each port throws its own types, with its own words.
  if (original.kind(own) == Kind::Throw) return true;
  const Nodes ones = original.operands(own);
  Nodes others = twin.operands(other);
  if (original.kind(own) != Kind::Binary || twin.kind(other) != Kind::Binary)
    return all_agree(ones, others) && all_agree(bodies_in(original, own), bodies_in(twin, other));
  if (original.value(own) == twin.value(other) && all_agree(ones, others)) return true;
  std::ranges::reverse(others);
  return (original.value(own) != twin.value(other) ||
          original.is_operation(own, "== != + * & | ^")) &&
         all_agree(ones, others);
}

bool Links::is_opposite(NodeId own) const {
  const auto oppose = [&](const auto& again, NodeId one, NodeId two) -> bool {
    if (original.is_operation(one, "!")) return agree(one + 1, two, {});
    if (twin.is_operation(two, "!")) return agree(one, two + 1, {});
    if (original.kind(one) != Kind::Binary || twin.kind(two) != Kind::Binary ||
        negated(original.value(one)) != twin.value(two))
      return false;
    return std::ranges::equal(original.operands(one), twin.operands(two), [&](NodeId a, NodeId b) {
      return original.is_operation(one, "&& ||") ? again(again, a, b) : agree(a, b, {});
    });
  };
  return (*this)[own] != kNone && oppose(oppose, original.unwrapped(own), (*this)[own]);
}

bool Links::is_paraphrase(NodeId own, NodeId other) const {
  own = original.unwrapped(own);
  const auto guard = guard_at(original, own);
  if (guard && guard_at(twin, other))
    return guard->must_hold == guard_at(twin, other)->must_hold
               ? corresponding(guard->test) != kNone
               : is_opposite(guard->test);
  const auto is_control = [](Kind kind) { return !syntax::is_expression(kind); };
  if ((is_control(original.kind(own)) || is_control(twin.kind(other))) &&
      !have_one_head(own, other))
    return false;
  const auto read = [&](const Definition& code, NodeId root) {
    Ingredients found;
    for (NodeId id = root; id < code.tree().end_of(root); ++id) {
      const std::string_view value = code.value(id);
      const Kind kind = code.kind(id);
      if (id != root && code.is_statement(id) && kind != Kind::Declare) ++found.statements;
      if (kind == Kind::Throw) id = code.tree().end_of(id) - 1;
      if (kind == Kind::Local)
        found.variables.emplace(trim(name_of(code, id), "s"));
      else if (kind == Kind::Number || kind == Kind::Boolean || kind == Kind::String)
        found.numbers.insert(lower_case(value));
      else if (code.is_operation(id, "< <= > >= == != && || !") || kind == Kind::Range ||
               kind == Kind::Conditional || kind == Kind::Jump || kind == Kind::Return)
        found.tests.emplace(std::min(value, mirrored(value)));
      else if (kind == Kind::Binary || (kind == Kind::Assign && value != "="))
        found.arithmetic.insert(value);
      else if (is_reference(kind) && !code.is_qualifier(id) && !is_one_of(value, kConversions)) {
        // One port's `module(x, y)` is another's `modules[y][x]`.
        const std::string name(trim(name_of(code, id), "s"));
        found.names.insert(name);
        if (kind == Kind::Call && !arguments_of(code, id).empty()) found.calls.insert(name);
      }
    }
    return found;
  };
  Ingredients ours = read(original, own);
  Ingredients theirs = read(twin, other);
  if (ours.statements != theirs.statements || ours.tests != theirs.tests ||
      ours.numbers != theirs.numbers || ours.arithmetic != theirs.arithmetic ||
      count_missing(ours.calls, theirs.names) + count_missing(theirs.calls, ours.names) > 0)
    return false;
  // One port's field is another's variable, or a part of an object that it passes around.
  const auto lacks = [&](const Ingredients& one, const Ingredients& two) {
    return std::ranges::any_of(one.variables, [&](const std::string& name) {
      return !two.variables.contains(name) && !two.names.contains(name) &&
             std::ranges::any_of(variables_, [&](const auto& pair) {
               return trim(core_name(pair.second), "s") == name;
             });
    });
  };
  if (lacks(ours, theirs) || lacks(theirs, ours)) return false;
  ours.names.merge(ours.variables);
  theirs.names.merge(theirs.variables);
  // Only one of them may have names of its own: otherwise they name different things.
  const std::size_t ours_alone = count_missing(ours.names, theirs.names);
  const std::size_t theirs_alone = count_missing(theirs.names, ours.names);
  return std::min(ours_alone, theirs_alone) == 0 &&
         std::max(ours_alone, theirs_alone) <= std::min(ours.names.size(), theirs.names.size());
}

}  // namespace cognate::port
