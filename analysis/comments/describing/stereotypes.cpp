#include "analysis/comments/describing/stereotypes.h"

#include <algorithm>
#include <array>

#include "analysis/comments/describing/english.h"
#include "support/text.h"

namespace cognate::comments {
namespace {

using syntax::Kind;

constexpr std::ptrdiff_t kLargeClassMethods = 20;

}  // namespace

Stereotype stereotype_of(const Subject& function, const Facts& facts) {
  const Words words = plain_words(function.name);
  const std::string verb = words.empty() ? "" : words[0];
  const bool makes = facts.has_result && is_one_of(verb, "create make new build clone builder");
  const bool reads =
      facts.has_result && (is_one_of(verb, "get is has") || function.parameters.empty());
  if (function.is_constructor || function.name.starts_with('~') || makes)
    return Stereotype::Creational;
  // Comparing, hashing and printing only read the object, whatever they call.
  if (!function.owner.empty() &&
      is_one_of(joined(words, ""),
                "equals eq hashcode gethashcode hash tostring str repr compareto")) {
    return Stereotype::Accessor;
  }
  if (facts.tree == nullptr) {
    if (reads) return Stereotype::Accessor;
    return verb == "set" ? Stereotype::Mutator : Stereotype::Collaborator;
  }
  if (!facts.changed.empty()) {
    const bool is_plain = facts.foreign_calls <= 1 && facts.own_calls <= 2;
    return is_plain || verb == "set" ? Stereotype::Mutator : Stereotype::Collaborator;
  }
  if (!facts.returned_name(Kind::New).empty() && verb != "get") return Stereotype::Creational;
  const bool has_object =
      facts.field_uses > 0 || (!function.owner.empty() && !function.is_marked("static") &&
                               (facts.own_calls > 0 || facts.foreign_calls == 0));
  if (!has_object) return Stereotype::Controller;
  if (verb == "set" && facts.foreign_calls <= 1) return Stereotype::Mutator;
  const bool is_query = reads || (facts.has_result && facts.own_calls == 0 && !is_verb(verb));
  return is_query && facts.foreign_calls <= 1 ? Stereotype::Accessor : Stereotype::Collaborator;
}

Prototype prototype_of(std::span<const Stereotype> methods) {
  const std::ptrdiff_t boundary = std::ranges::count(methods, Stereotype::Collaborator);
  const std::ptrdiff_t control = std::ranges::count(methods, Stereotype::Controller);
  const std::ptrdiff_t state = std::ranges::count(methods, Stereotype::Accessor) +
                               std::ranges::count(methods, Stereotype::Mutator);
  // Constructors do not count, since every kind of class has them.
  const std::ptrdiff_t all = state + boundary + control;
  const auto dominates = [&](std::ptrdiff_t count) { return 3 * count >= 2 * all; };
  if (dominates(state)) return Prototype::Entity;
  if (std::ssize(methods) >= kLargeClassMethods && !dominates(std::max(boundary, control))) {
    return Prototype::LargeClass;
  }
  return control > boundary ? Prototype::Controller : Prototype::Boundary;
}

std::string_view name_of(Stereotype stereotype) {
  constexpr std::array kNames{"accessor", "mutator", "creational", "collaborator", "controller"};
  return kNames.at(static_cast<std::size_t>(stereotype));
}

std::string_view name_of(Prototype prototype) {
  constexpr std::array kNames{"entity", "boundary", "controller", "large-class"};
  return kNames.at(static_cast<std::size_t>(prototype));
}

}  // namespace cognate::comments
