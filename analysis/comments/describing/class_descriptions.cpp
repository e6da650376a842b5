#include "analysis/comments/describing/class_descriptions.h"

#include <algorithm>

#include "analysis/comments/describing/function_descriptions.h"
#include "analysis/comments/describing/stereotypes.h"
#include "analysis/comments/describing/summary_rules.h"
#include "analysis/syntax/characters.h"
#include "support/text.h"

namespace cognate::comments {
namespace {

using syntax::Kind;
using syntax::kNone;

constexpr std::size_t kMaxFields = 5;
constexpr std::size_t kMaxListed = 3;
constexpr std::size_t kMaxTried = 6;  // methods, for their sentences
constexpr std::size_t kMaxDeedWords = 9;

// In C++, some declarations of methods look like those of fields in the tree.
bool declares_field(const syntax::Tree& tree, syntax::NodeId member) {
  const syntax::Node& node = tree[member];
  if (node.size == 1 || tree[member + 1].kind != Kind::Name) return false;
  if (node.kind != Kind::Declare && node.kind != Kind::Assign) return false;
  const std::string_view text = tree.source.text();
  const std::size_t begin = tree[member + 1].span.begin;
  const std::size_t line = tree.source.line(tree.source.line_of(begin)).begin;
  const std::string_view before = text.substr(line, begin - line);
  if (contains(before, "static ") || contains(before, "typedef ")) return false;
  // Where headers declare methods, a prototype looks like a field.
  const syntax::Traits& traits = traits_of(tree.language);
  return !traits.hooks.headers || traits.procedural ||
         text[std::min(text.find_first_of(";={(", begin), text.size() - 1)] != '(';
}

Words fields_of(const Subject& type, const std::vector<Function>& methods) {
  Words fields;
  const auto add = [&](std::string_view name) {
    const bool is_constant = name.size() > 2 && std::ranges::none_of(name, syntax::is_lower);
    if (fields.size() <= kMaxFields && !is_constant && !name.starts_with("__") &&
        std::ranges::count(fields, name) == 0 && is_harmless(name)) {
      fields.emplace_back(name);
    }
  };
  for (const syntax::Parameter& component : type.parameters) add(component.name);
  for (const Function& method : methods) {
    if (!method.subject.is_constructor || method.subject.name == type.name) continue;
    for (const std::string& name : method.facts.changed) add(name);
  }
  if (type.node == kNone) return fields;
  for (const syntax::NodeId member : type.tree().children(type.node)) {
    if (declares_field(type.tree(), member)) add(type.tree().value(member + 1));
  }
  return fields;
}

// "holds the owner and balance"
std::string holdings(const Words& fields) {
  if (fields.empty()) return {};
  const bool as_prose = std::ranges::all_of(fields, [](const std::string& field) {
    return !phrase_for(field).ends_with('`') && words_of(field).size() <= 3;
  });
  Words names;
  for (const std::string& field : fields)
    names.push_back(as_prose ? phrase_for(field).substr(4) : as_code(field));
  if (names.size() > kMaxFields) names.back() = "other fields";
  return (as_prose ? "holds the " : "holds ") + listed(names);
}

// A method's sentence as a clause about its class, or nothing if it makes none.
std::string deed_of(const Function& method, models::Device device) {
  const std::string own(first_sentence(method.subject.prose().opening));
  const bool is_usable = mood_of(own).has_value() && is_harmless(own) &&
                         own.find_first_of("<>&#()[]") == std::string::npos;
  std::string sentence = is_usable ? own : sum_up(method, Mood::Tells, device).summary;
  // What it works with is the method's business.
  for (const char* tail : {",", ";", ":", " using ", " with the given", " from the given",
                           " for the given", " with the specified", " of this ", " for this ",
                           " to this ", " from this ", " in this "}) {
    sentence = sentence.substr(0, sentence.find(tail));
  }
  sentence = uncapitalised(in_mood(trim(sentence, "."), Mood::Tells));
  for (const std::string_view vague : {"the given ", "the specified "}) {
    for (std::size_t at = 0; (at = sentence.find(vague)) != std::string::npos;)
      sentence.replace(at, vague.size(), "the ");
  }
  const auto words = split(sentence, " ");
  const bool reads = mood_of(sentence).has_value() && words.size() > 1 &&
                     words.size() <= kMaxDeedWords && std::ranges::count(sentence, '`') % 2 == 0 &&
                     !contains(sentence, " this ") && !contains(sentence, " and ") &&
                     !is_preposition(words.back()) && !is_adjective(words.back());
  return reads ? sentence : "";
}

// What its main methods do: the public ones that are longest, each with another verb.
std::string deeds_of(const std::vector<Function>& methods,
                     const std::vector<Stereotype>& stereotypes, models::Device device) {
  std::vector<std::size_t> order;
  for (std::size_t index = 0; index < methods.size(); ++index) {
    const Subject& method = methods[index].subject;
    if (!method.is_constructor && !method.name.starts_with('~') &&
        !method.name.starts_with("operator") && !method.name.starts_with("__") &&
        !methods[index].facts.is_empty && !methods[index].facts.only(Kind::Throw)) {
      order.push_back(index);
    }
  }
  std::ranges::stable_sort(order, std::greater(), [&](std::size_t index) {
    const auto& [subject, definition, facts] = methods[index];
    const bool is_public = !subject.is_marked("private") && !subject.name.starts_with('_');
    const bool has_node = definition != nullptr && definition->node != kNone;
    return std::tuple(stereotypes[index] > Stereotype::Mutator, is_public,
                      has_node ? definition->tree()[definition->node].size : 0);
  });
  order.resize(std::min(order.size(), kMaxTried));
  Words deeds;
  Words verbs;
  for (const std::size_t index : order) {
    if (deeds.size() == kMaxListed) break;
    const std::string deed = deed_of(methods[index], device);
    const std::string verb = deed.substr(0, deed.find(' '));
    if (deed.empty() || std::ranges::count(verbs, verb) > 0) continue;
    deeds.push_back(deed);
    verbs.push_back(verb);
  }
  return listed(deeds);
}

std::string naming(const Words& names) {
  Words shown;
  for (const std::string& name : names) {
    if (!is_harmless(name) || shown.size() > kMaxListed) continue;
    shown.push_back(shown.size() == kMaxListed ? "others" : as_code(name));
  }
  return listed(shown);
}

}  // namespace

Description describe_class(const Subject& type, const SymbolIndex& project, models::Device device) {
  std::vector<Function> methods;
  std::vector<Stereotype> stereotypes;
  for (const Subject* method : project.methods_of(type)) {
    methods.push_back({*method, project.definition_of(*method)});
    stereotypes.push_back(stereotype_of(*method, methods.back().facts));
  }
  const Prototype prototype = prototype_of(stereotypes);
  const Relatives relatives = project.relatives_of(type);
  Words parents;
  Words interfaces;
  for (const auto& [name, is_interface] : relatives.bases) {
    if (is_harmless(name)) (is_interface ? interfaces : parents).push_back(name);
  }

  // Each template falls back on the other's subject rather than say nothing.
  std::string clause = prototype == Prototype::Entity ? holdings(fields_of(type, methods)) : "";
  if (clause.empty()) clause = deeds_of(methods, stereotypes, device);
  if (clause.empty()) clause = holdings(fields_of(type, methods));
  const bool tells_lineage =
      prototype == Prototype::Entity || prototype == Prototype::Controller || clause.empty();
  Words sentences;
  if (tells_lineage && parents.size() == 1) {
    const std::string both = with_article(parents[0]);
    const std::string kind = capitalised(both.substr(0, both.find(' ') + 1)) + as_code(parents[0]);
    sentences.push_back(clause.empty() ? "A kind of " + as_code(parents[0])
                                       : kind + " that " + clause);
  } else {
    if (!clause.empty()) sentences.push_back(capitalised(clause));
    if (tells_lineage && !parents.empty()) sentences.push_back("Extends " + naming(parents));
  }
  if (tells_lineage && !interfaces.empty()) sentences.push_back("Implements " + naming(interfaces));
  Words ties;
  const bool is_interface = type.is_marked("interface") || type.is_marked("trait");
  if (const std::string names = naming(relatives.subclasses); !names.empty()) {
    ties.push_back((is_interface ? "inherited by " : "extended by ") + names);
  }
  if (const std::string names = naming(relatives.users);
      !names.empty() && prototype != Prototype::LargeClass) {
    ties.push_back("used by " + names);
  }
  if (!ties.empty() && !sentences.empty()) sentences.push_back("It is " + joined(ties, ", and "));

  Description description{std::string(name_of(prototype))};
  for (const std::string& sentence : sentences) {
    (description.summary.empty() ? description.summary : description.details.emplace_back()) =
        sentence + ".";
  }
  for (const std::string& name : type.type_parameters)
    description.type_parameters.push_back({name, "a type parameter"});
  for (const syntax::Parameter& component : type.parameters) {
    description.parameters.push_back({component.name, phrase_for(component.name)});
  }
  return description;
}

}  // namespace cognate::comments
