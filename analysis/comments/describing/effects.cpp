#include "analysis/comments/describing/effects.h"

#include <algorithm>

#include "analysis/comments/describing/english.h"
#include "support/text.h"

namespace cognate::comments {
namespace {

using syntax::Kind;
using syntax::kNone;
using syntax::NodeId;
using syntax::Role;
using syntax::Tree;

constexpr std::size_t kMaxListed = 3;

bool is_number(const Tree& tree, NodeId node) {
  return tree[node].kind == Kind::Number ||
         (tree[node].kind == Kind::Unary && tree.value(node) == "-" &&
          tree[node + 1].kind == Kind::Number);
}

// Whether `target`, a part of a parameter, lies in the caller's data and not in a copy of it.
bool reaches_the_caller(const Tree& tree, NodeId target) {
  const std::string_view text = tree.source.text(tree[target].span);
  const syntax::Traits& traits = traits_of(tree.language);
  const bool dereferences = (traits.arrow_members && contains(text, "->")) ||
                            (traits.procedural && tree[target].kind == Kind::Index);
  return !traits.value_types || text.starts_with('*') || (dereferences && !contains(text, "."));
}

bool takes_reference(std::string_view header, std::string_view name) {
  return std::ranges::any_of(split(header, ",)"), [&](std::string_view part) {
    part = trim(part);
    return part.ends_with(name) && trim(part.substr(0, part.size() - name.size())).ends_with('&');
  });
}

}  // namespace

std::string special_results(const Facts& facts) {
  if (facts.returned.size() < 2 || facts.yields) return {};
  const Tree& tree = *facts.tree;
  Words numbers;
  std::string null;
  bool only_numbers = true;
  for (const NodeId value : facts.returned) {
    if (tree[value].kind == Kind::Null) null = quotation(tree, value);
    const std::string number = is_number(tree, value) ? quotation(tree, value) : "";
    only_numbers = only_numbers && !number.empty();
    if (!number.empty() && std::ranges::count(numbers, number) == 0) numbers.push_back(number);
  }
  if (only_numbers && numbers.size() > 1 && numbers.size() <= kMaxListed) {
    return "Returns " + listed(numbers, "or") + ".";
  }
  const std::string special = std::ranges::count(numbers, "`-1`") > 0 ? "`-1`" : null;
  // In Go, `nil` is as a rule the absence of an error.
  if (special.empty() || special == "`nil`" || facts.early_exit.starts_with("Returns " + special))
    return {};
  return "May return " + special + ".";
}

std::string written_parameters(const Subject& function, const Subject& definition) {
  const Tree& tree = definition.tree();
  const NodeId body = tree.child(definition.node, Role::Body);
  if (body == kNone || function.parameters.size() != definition.parameters.size()) return {};
  enum class Use : std::uint8_t { Read, Written, Replaced };
  std::vector<Use> uses(definition.parameters.size());
  for (NodeId at = body; at < tree.end_of(body); ++at) {
    // A nested function may never run, and a constructor's named arguments look like targets.
    if (is_callable(tree[at].kind) || tree[at].kind == Kind::Class || tree[at].kind == Kind::New) {
      at = tree.end_of(at) - 1;
      continue;
    }
    if (tree[at].role != Role::Target && tree[at].role != Role::Declared) continue;
    NodeId base = at;
    while (tree[base].size > 1 &&
           (tree[base].kind == Kind::Member || tree[base].kind == Kind::Index ||
            (tree[base].kind == Kind::Unary && tree.value(base) == "*")))
      ++base;
    const auto parameter =
        std::ranges::find(definition.parameters, tree.value(base), &syntax::Parameter::name);
    if (tree[base].kind != Kind::Local || parameter == definition.parameters.end() ||
        !parameter->spread.empty())
      continue;
    Use& use = uses[parameter - definition.parameters.begin()];
    const bool is_reference =
        definition.traits().references && takes_reference(definition.header(), parameter->name);
    if (base == at && !is_reference) use = Use::Replaced;
    // In C, the first parameter is the object, whose fields are listed by name.
    const bool is_own_field = definition.traits().procedural && &use == uses.data() && base != at &&
                              tree[base - 1].kind == Kind::Member;
    if (use == Use::Read && !is_own_field && (is_reference || reaches_the_caller(tree, at)))
      use = Use::Written;
  }
  Words names;
  for (std::size_t at = 0; at < uses.size(); ++at) {
    if (uses[at] == Use::Written && !function.parameters[at].name.empty())
      names.push_back(as_code(function.parameters[at].name));
  }
  return names.empty() ? "" : "Writes to " + listed(names) + ".";
}

}  // namespace cognate::comments
