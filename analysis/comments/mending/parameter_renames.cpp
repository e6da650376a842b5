#include "analysis/comments/mending/parameter_renames.h"

#include <algorithm>
#include <set>

#include "analysis/comments/reading/facts.h"
#include "analysis/comments/reading/names_and_marks.h"
#include "support/text.h"

namespace cognate::comments {
namespace {

using syntax::Parameter;
using Parameters = std::vector<Parameter>;

// The tokens on each side of a name that make up one use of it.
constexpr std::size_t kReach = 2;

Parameters parameters_of(const Subject& function, Tag::Kind kind) {
  Parameters parameters;
  if (kind == Tag::Kind::Parameter) parameters = function.parameters;
  for (Parameter& parameter : parameters) parameter.name = std::string(trim(parameter.name, "@"));
  if (kind != Tag::Kind::TypeParameter) return parameters;
  for (const std::string& name : function.type_parameters) parameters.push_back({name});
  return parameters;
}

bool has(const Parameters& parameters, std::string_view name) {
  return std::ranges::count(parameters, name, &Parameter::name) > 0;
}

// One step from a version of a function to the next.
class Change {
 public:
  Change(const Subject& before, const Subject& after, Tag::Kind kind)
      : before_(version_of(before, kind)), after_(version_of(after, kind)) {
    for (const auto& [own, other] : {std::pair(&before_, &after_), std::pair(&after_, &before_)}) {
      for (const Parameter& parameter : own->parameters) {
        if (has(other->parameters, parameter.name) && !parameter.name.empty()) continue;
        own->unshared.push_back(&parameter);
        changed_names_.insert(parameter.name);
      }
    }
  }

  Fate fate_of(const std::string& name) const {
    if (has(after_.parameters, name)) return {Fate::Kind::Renamed, name};
    const Parameter& old = *std::ranges::find(before_.parameters, name, &Parameter::name);
    std::vector<const Parameter*> heirs;
    bool is_doubtful = false;
    for (const Parameter* fresh : after_.unshared) {
      const auto rivals = std::ranges::count_if(
          before_.unshared, [&](const Parameter* gone) { return is_rename(*gone, *fresh); });
      if (is_rename(old, *fresh) && rivals == 1) {
        heirs.push_back(fresh);
      } else if (is_rename(old, *fresh) || rivals == 0) {
        is_doubtful |= !is_unrelated(old, *fresh);
      }
    }
    if (heirs.size() == 1) return {Fate::Kind::Renamed, heirs[0]->name};
    // A new decorator may take the argument in the function's place.
    is_doubtful |= before_.function->decorators() != after_.function->decorators();
    return {heirs.empty() && !is_doubtful ? Fate::Kind::Removed : Fate::Kind::Unknown};
  }

 private:
  struct Version {
    const Subject* function;
    Parameters parameters;
    Tokens code;  // where they are used
    std::vector<const Parameter*> unshared;
  };

  static Version version_of(const Subject& function, Tag::Kind kind) {
    const syntax::Source& source = function.tree().source;
    const std::uint32_t body = std::max(function.header_end, function.comment.end);
    Tokens code = tokens_of(kind == Tag::Kind::TypeParameter ? function.header() : "");
    std::ranges::copy(tokens_of(source.text({body, std::max(body, function.span.end)})),
                      std::back_inserter(code));
    return {&function, parameters_of(function, kind), std::move(code)};
  }

  // With one placeholder for the names that come or go.
  Tokens masked(Tokens tokens) const {
    std::ranges::replace_if(
        tokens, [&](std::string_view token) { return changed_names_.contains(token); }, "");
    return tokens;
  }

  std::set<Tokens> uses_of(const Parameter& parameter, const Version& version) const {
    std::set<Tokens> uses;
    const Tokens& code = version.code;
    for (std::size_t at = 0; at < code.size(); ++at) {
      if (code[at] != parameter.name || (at > 0 && code[at - 1] == ".")) continue;
      uses.insert(masked({code.begin() + (at - std::min(at, kReach)),
                          code.begin() + std::min(at + kReach + 1, code.size())}));
    }
    return uses;
  }

  // Whether they have half of their uses in common, or more.
  bool are_used_alike(const Parameter& old, const Parameter& fresh) const {
    const auto then = uses_of(old, before_);
    const auto now = uses_of(fresh, after_);
    const std::size_t shared =
        std::ranges::count_if(then, [&](const Tokens& use) { return now.contains(use); });
    return shared > 0 && 2 * shared >= std::max(then.size(), now.size());
  }

  Tokens declaration_of(const Parameter& parameter, const Version& version) const {
    return masked(tokens_of(version.function->tree().source.text(parameter.span)));
  }

  bool is_rename(const Parameter& old, const Parameter& fresh) const {
    // `_` says that the argument is not used, and the tag still says what it is.
    if (fresh.name.empty() || (fresh.name.starts_with('_') && !old.name.starts_with('_')) ||
        declaration_of(old, before_) != declaration_of(fresh, after_)) {
      return false;
    }
    if (are_used_alike(old, fresh)) return true;
    // Without a body, or with one that has not changed, there is only its place to go by.
    return before_.code == after_.code && before_.parameters.size() == after_.parameters.size() &&
           &old - before_.parameters.data() == &fresh - after_.parameters.data();
  }

  bool is_unrelated(const Parameter& old, const Parameter& fresh) const {
    return !fresh.name.empty() && !old.type.empty() && !fresh.type.empty() &&
           old.type != fresh.type && !are_used_alike(old, fresh);
  }

  Version before_;
  Version after_;
  std::set<std::string_view> changed_names_;
};

}  // namespace

bool describes_something(const Tag& tag, const Subject& function) {
  if (tag.kind == Tag::Kind::Result) return !is_one_of(function.result, "void None");
  // KDoc's `@param` also names a type parameter.
  if (function.traits().comment_form == "kdoc" &&
      std::ranges::count(function.type_parameters, tag.name) > 0)
    return true;
  return has(parameters_of(function, tag.kind), tag.name);
}

Fate fate_along(std::span<const Subject* const> versions, const Tag& tag) {
  if (tag.kind == Tag::Kind::Result) {
    const Subject& old = *versions.front();
    // Without a type, it may never have returned anything.
    const bool had_result = !old.result.empty() || facts_of(old, &old).has_result;
    return {had_result ? Fate::Kind::Removed : Fate::Kind::Unknown};
  }
  Fate fate{Fate::Kind::Renamed, tag.name};
  for (std::size_t at = 1; at < versions.size() && fate.kind == Fate::Kind::Renamed; ++at)
    fate = Change(*versions[at - 1], *versions[at], tag.kind).fate_of(fate.name);
  return fate;
}

}  // namespace cognate::comments
