#include "analysis/comments/describing/contracts.h"

#include <algorithm>
#include "analysis/comments/describing/conditions.h"
#include "analysis/comments/describing/english.h"
#include "analysis/comments/reading/conventions.h"
#include "analysis/comments/reading/names_and_marks.h"
#include "analysis/comments/reading/scope.h"
#include "analysis/syntax/characters.h"
#include "support/text.h"

namespace cognate::comments {
namespace {

using syntax::Kind;
using syntax::kNone;

constexpr int kMaxDepth = 3;
constexpr std::size_t kMaxCalls = 8;
constexpr std::size_t kMaxConditions = 3;

// Whether the project has its own function by the name of a library's check.
bool is_shadowed(const Call& check, const Subject& caller, const SymbolIndex& project) {
  if (check.name.empty()) return false;
  if (check.receiver.empty())
    return std::ranges::count(project.outline(caller.file), check.name, &Subject::name) > 0;
  return project.callee_of(caller, check.receiver, check.name, check.arguments.size()) != nullptr;
}

// Its own exits, then those of its callees that can be told in its own terms.
std::vector<Exit> exits_of(const Subject& definition, const Facts& facts,
                           const SymbolIndex& project, int depth) {
  std::vector<Exit> exits = facts.exits;
  std::erase_if(exits,
                [&](const Exit& exit) { return is_shadowed(exit.check, definition, project); });
  if (depth == kMaxDepth) return exits;
  for (const Call& call : std::span(facts.calls).first(std::min(facts.calls.size(), kMaxCalls))) {
    const Subject* callee =
        project.callee_of(definition, call.receiver, call.name, call.arguments.size());
    if (callee == nullptr) continue;
    const Facts inner = facts_of(*callee, callee);
    // A generator or a coroutine has not begun when the call returns.
    if (inner.yields || callee->is_marked("async")) continue;
    Renaming names;
    for (std::size_t at = 0; at < call.arguments.size(); ++at) {
      const auto is_given = std::ranges::count(definition.parameters, call.arguments[at],
                                               &syntax::Parameter::name) > 0;
      names[callee->parameters[at].name] =
          is_given && callee->parameters[at].spread.empty() ? call.arguments[at] : "";
    }
    const bool passes_result = facts.delegate.ends_with(call.name) && facts.expression() != kNone;
    bool may_have_returned = false;
    for (Exit exit : exits_of(*callee, inner, project, depth + 1)) {
      const bool returns = exit.kind != Exit::Kind::Throw;
      const bool has_value = !exit.what.empty();
      exit.condition = renamed(exit.condition, names);
      if (returns) exit.what = renamed(exit.what, names);
      const bool is_told = !exit.condition.empty() &&
                           (!returns || (passes_result && has_value != exit.what.empty()));
      may_have_returned |= returns && !is_told;
      exit.reason.clear();
      if (is_told && !may_have_returned) exits.push_back(std::move(exit));
    }
  }
  return exits;
}

// "if `a` is negative", or nothing.
std::string when(const Exit& exit, const Subject& function) {
  const std::string words =
      exit.condition.empty() ? "" : condition_in_words(exit.condition, function);
  if (exit.unless && words.starts_with("it is not ") && !contains(words, " or "))
    return "if it is " + words.substr(words.rfind(' ') + 1);
  return words.empty() ? "" : (exit.unless ? "unless " : "if ") + words;
}

std::string either(Words conditions) {
  const auto repeated = std::ranges::unique(conditions);
  conditions.erase(repeated.begin(), repeated.end());
  conditions.resize(std::min(conditions.size(), kMaxConditions));
  // Each requirement must hold, which "unless a, or unless b" does not say.
  const auto is_requirement = [](const std::string& condition) {
    return condition.starts_with("unless `") && std::ranges::count(condition, '`') == 2 &&
           condition.ends_with('`');
  };
  Words required;
  for (const std::string& condition : conditions) {
    if (is_requirement(condition)) required.push_back(condition.substr(condition.find('`')));
  }
  std::erase_if(conditions, is_requirement);
  if (!required.empty()) conditions.push_back("unless " + listed(required));
  return joined(conditions, ", or ");
}

void add_thrown(const std::vector<Exit>& exits, const Subject& function,
                std::vector<Entry>& thrown) {
  for (const Exit& first : exits) {
    if (first.kind != Exit::Kind::Throw || std::ranges::count(thrown, first.what, &Entry::name) > 0)
      continue;
    Words conditions;
    Words reasons;
    for (const Exit& exit : exits) {
      if (exit.kind != Exit::Kind::Throw || exit.what != first.what) continue;
      const std::string text = when(exit, function);
      if (text.empty()) reasons.push_back(exit.reason);
      if (!text.empty() && std::ranges::count(conditions, text) == 0) conditions.push_back(text);
    }
    // One message among several would mislead.
    if (conditions.empty() && reasons.size() == 1) conditions = reasons;
    // A variable may hold the types that are caught and thrown again.
    if (!first.what.empty() && std::ranges::none_of(first.what, syntax::is_upper) &&
        !is_quotable(first.what, function))
      continue;
    if (!first.what.empty() || !either(conditions).empty())
      thrown.push_back({first.what, either(conditions)});
  }
}

void add_results(const std::vector<Exit>& exits, const Function& function,
                 Description& description) {
  const Facts& facts = function.facts;
  Words errors;
  std::size_t told = 0;
  for (const Exit& exit : exits) {
    if (exit.kind == Exit::Kind::Throw) continue;
    const std::string condition = when(exit, function.subject);
    // A later exit is true only after the earlier ones.
    if (condition.empty() || facts.yields) break;
    if (exit.kind == Exit::Kind::Error) {
      errors.push_back(condition);
    } else if (told++ < kMaxConditions) {
      description.details.push_back(
          (exit.what.empty() ? "Does nothing " : "Returns " + as_code(exit.what) + " ") +
          condition + ".");
    }
  }
  if (!errors.empty()) description.errors = "Returns an error " + either(errors) + ".";
  if (!facts.not_found.empty())
    return description.details.push_back("Returns " + as_code(facts.not_found) +
                                         " if none is found.");

  // Where errors are values, a null is as a rule the absence of one; where types tell, it is no
  // news.
  const auto is_null = [&](syntax::NodeId value) {
    return (*facts.tree)[value].kind == Kind::Null;
  };
  const auto first = std::ranges::find_if(facts.returned, is_null);
  const std::string null =
      first == facts.returned.end() ? "" : as_code(source_text(*facts.tree, *first));
  const std::string result = lower_case(function.subject.result);
  const bool is_declared = result.find_first_of("?|") != std::string::npos ||
                           contains(result, "option") || function.subject.is_marked("Nullable");
  if (facts.has_result && !is_declared && null.size() > 2 &&
      !std::ranges::all_of(facts.returned, is_null) &&
      convention("error_makers", function.subject.language()).empty() &&
      !function.subject.traits().procedural &&
      !contains(joined(description.details), "Returns " + null))
    description.details.push_back("May return " + null + ".");
}

// "each `line` of `open(path)`", for a loop that does nothing but yield.
std::string yielded_by(const Function& function) {
  const Facts& facts = function.facts;
  if (facts.yielded == kNone) return {};
  const syntax::Tree& tree = *facts.tree;
  for (syntax::NodeId loop = facts.yielded; loop > function.definition->node; --loop) {
    const syntax::NodeId body =
        tree[loop].kind == Kind::ForEach ? tree.child(loop, syntax::Role::Body) : kNone;
    if (body == kNone || body + 2 != facts.yielded ||
        tree.end_of(body) != tree.end_of(facts.yielded))
      continue;
    const std::string_view header =
        trim(tree.source.text({tree[loop].span.begin, tree[body].span.begin}), " \t\r\n:");
    const std::string_view item = tree.source.text(tree[facts.yielded].span);
    const std::string opening = "for " + std::string(item) + " in ";
    if (header.starts_with(opening) && is_quotable(header.substr(opening.size()), function.subject))
      return "each " + (is_descriptive(item) ? joined(words_of(item)) : "item") + " of " +
             as_code(header.substr(opening.size()));
  }
  return {};
}

// What must hold of the raw pointers that it follows.
std::string safety_of(const Function& function) {
  if (function.definition == nullptr) return {};
  const Subject& definition = *function.definition;
  const std::string_view body =
      definition.tree().source.text({definition.header_end, definition.span.end});
  Words promises;
  for (const syntax::Parameter& parameter : definition.parameters) {
    if (!parameter.type.starts_with('*') || !contains(body, "*" + parameter.name)) continue;
    const bool writes = contains(body, "*" + parameter.name + " = ");
    promises.push_back(as_code(parameter.name) + " must be aligned and valid for " +
                       (writes ? "writes" : "reads"));
  }
  return promises.empty() ? "" : listed(promises) + ".";
}

// "Equivalent to `read(file, 0)`.", for a function that only calls one which its users can call.
std::string equivalence_of(const Function& function, const SymbolIndex& project) {
  const Facts& facts = function.facts;
  if (facts.calls.size() != 1 || facts.delegate != facts.calls[0].name ||
      std::ranges::count(facts.calls[0].arguments, "") > 0)
    return {};
  const std::size_t arguments = facts.calls[0].arguments.size();
  const Subject* callee = project.callee_of(*function.definition, "", facts.delegate, arguments);
  const Subject& own = function.subject;
  const bool fills_in = facts.delegate == own.name && arguments > own.parameters.size() &&
                        (callee == nullptr || !callee->is_marked("private"));
  const bool renames = facts.delegate != own.name && callee != nullptr && !own.is_constructor &&
                       !callee->is_constructor && callee->owner == own.owner &&
                       callee->result == function.definition->result && is_api(*callee, project) &&
                       facts_of(*callee, callee).has_result == facts.has_result;
  const std::string given = "(" + joined(facts.calls[0].arguments, ", ") + ")";
  return (fills_in || renames) && is_quotable(own.name + given, *function.definition)
             ? "Equivalent to " + as_code(facts.delegate + given) + "."
             : "";
}

}  // namespace

void add_contracts(const Function& function, const SymbolIndex& project, Description& description) {
  const auto& [subject, definition, facts] = function;
  std::vector<Exit> exits =
      definition == nullptr ? facts.exits : exits_of(*definition, facts, project, 0);
  // A prototype may name its parameters otherwise than its definition does.
  Renaming names;
  for (std::size_t at = 0; definition != nullptr && at < definition->parameters.size(); ++at)
    names[definition->parameters[at].name] =
        at < subject.parameters.size() ? subject.parameters[at].name : "";
  for (Exit& exit : exits) {
    exit.condition = renamed(exit.condition, names);
    if (exit.kind != Exit::Kind::Return || exit.what.empty()) continue;
    exit.what = renamed(exit.what, names);
    if (exit.what.empty()) exit.condition.clear();
  }

  if (const std::string sentence = renamed(equivalence_of(function, project), names);
      !sentence.empty())
    description.details.push_back(sentence);
  add_results(exits, function, description);
  add_thrown(exits, subject, description.thrown);
  Words modified;
  for (const std::string& name : facts.modified) {
    // `&mut` and `**` say it already.
    const auto declared =
        std::ranges::find(subject.parameters, names[name], &syntax::Parameter::name);
    if (!names[name].empty() && !contains(declared->type, "mut ") &&
        !declared->type.ends_with("**") && !names[name].starts_with("out"))
      modified.push_back(as_code(names[name]));
  }
  if (!modified.empty()) description.details.push_back("Modifies " + listed(modified) + ".");
  if (facts.yields) description.yielded = {{"", yielded_by(function)}};
  if (subject.has_mark_of(convention("unsafe_words", subject.language())))
    description.safety = safety_of(function);
}

}  // namespace cognate::comments
