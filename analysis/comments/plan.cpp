#include "analysis/comments/plan.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "analysis/comments/describing/function_descriptions.h"
#include "analysis/comments/mending/mend.h"
#include "analysis/comments/reading/help_text.h"
#include "analysis/comments/reading/scope.h"
#include "analysis/comments/writing/spacing.h"
#include "analysis/workspace/disk.h"
#include "support/error.h"
#include "support/text.h"

namespace cognate::comments {
namespace {

using syntax::kNone;

std::string where(const Subject& subject) {
  return fmt::format("{}:{}", workspace::display_path(subject.file->path),
                     subject.place().start_line);
}

// A forward declaration, an overload's stub or a property's second half.
bool is_secondary(const Subject& subject) {
  const auto is_marked = [&](std::string_view word) { return subject.is_marked(word); };
  if (std::ranges::any_of(subject.traits().secondary_marks, is_marked)) return true;
  if (subject.has_body || !subject.traits().hooks.headers) return false;
  return subject.is_marked("friend") || (subject.owner.empty() && !is_header(subject.file->path));
}

// The other declaration of a C or C++ function that has its comment, or null.
const Subject* documented_elsewhere(const Subject& function, const SymbolIndex& project) {
  std::vector<const Subject*> others = project.declarations_of(function);
  others.push_back(project.definition_of(function));
  const auto found = std::ranges::find_if(
      others, [](const Subject* other) { return other != nullptr && other->documented; });
  return found == others.end() ? nullptr : *found;
}

bool is_left_to_others(const Subject& function, const SymbolIndex& project,
                       const IsRequested& is_requested) {
  if (function.name == "__init__" && function.parent != kNone) {
    const Prose prose = project.outline(function.file)[function.parent].prose();
    if (std::ranges::count(prose.tags, Tag::Kind::Parameter, &Tag::kind) > 0) return true;
  }
  const std::vector<const Subject*> declarations = project.declarations_of(function);
  // Doxygen joins the two comments, and so would list each parameter twice.
  const bool has_unread_prototype = function.traits().hooks.headers && function.owner.empty() &&
                                    declarations.empty() && !is_header(function.file->path) &&
                                    !function.is_marked("static") &&
                                    project.has_commented_prototype(function.name);
  // Doxygen also joins the comments of a function that is defined in several files.
  const bool has_namesakes = function.traits().hooks.headers && function.owner.empty() &&
                             project.is_declared_twice(function);
  return has_unread_prototype || has_namesakes || function.has_mark_of("Override override") ||
         project.inherited_comment(function) != nullptr ||
         std::ranges::any_of(declarations, [&](const Subject* declaration) {
           return !is_secondary(*declaration) && declaration->comment_line != 0 &&
                  (declaration->file == function.file ||
                   (is_requested && is_requested(declaration->file)));
         });
}

// Where several comments lack tags, their author lists only the ones worth listing.
void add_mendings(const Request& request, const SymbolIndex& project,
                  const std::set<const Subject*>& named, Plan& plan) {
  std::vector<const Subject*> incomplete;

  for (const Subject& subject : project.outline(request.file)) {
    const bool is_named = named.contains(&subject);
    if (subject.is_class || subject.comment.end == 0 || !(is_named || request.whole_file)) continue;
    if (is_help_text(subject, project) == HelpText::Yes ||
        (!is_named && request.is_chosen && !request.is_chosen(subject)))
      continue;
    const Function function{subject, subject.has_body ? &subject : nullptr};
    Mending mending = mend(function, project, tags_of(function, kPlaceholder));
    if (!mending.text.empty())
      (mending.only_adds && !is_named ? incomplete : plan.subjects).push_back(&subject);
    for (std::string& message : mending.left)
      plan.mismatches.push_back({subject.place(), std::move(message)});
    plan.unread += mending.is_unread ? 1 : 0;
  }
  if (incomplete.size() <= std::max<std::size_t>(3, project.outline(request.file).size() / 10)) {
    std::ranges::copy(incomplete, std::back_inserter(plan.subjects));
  }
}

}  // namespace

Plan plan_for(const Request& request, const SymbolIndex& project, const IsRequested& is_requested) {
  const Outline& outline = project.outline(request.file);
  std::set<const Subject*> named;
  for (const std::uint32_t line : request.lines) {
    if (const Subject* subject = subject_at(outline, line)) {
      named.insert(subject);
    } else {
      throw Error(fmt::format("{}:{}: no function or class at this line",
                              workspace::display_path(request.file->path), line));
    }
  }
  Plan plan;
  add_mendings(request, project, named, plan);
  std::uint32_t last_line = 0;
  for (const Subject& subject : outline) {
    const bool is_named = named.contains(&subject);
    const bool is_implied = request.whole_file && !request.only_mend && !subject.is_local &&
                            !is_secondary(subject) &&
                            (!request.is_chosen || request.is_chosen(subject));
    if (!(is_named || is_implied) || (subject.is_class && subject.traits().procedural)) continue;
    const auto note = [&](const std::string& reason) {
      plan.notes.push_back(fmt::format("{}: {} {}", where(subject), subject.name, reason));
    };
    if (subject.documented) {
      if (is_named && std::ranges::count(plan.subjects, &subject) == 0) note("has a comment");
    } else if (!is_named && request.only_api &&
               (request.is_test || is_test(subject) || !is_api(subject, project))) {
      ++plan.hidden;
    } else if (subject.has_error) {
      note("has a syntax error in its signature");
    } else if (subject.comment_line <= last_line) {
      if (is_named) note("shares its line with other code, which leaves no place for a comment");
    } else if (const Subject* other =
                   subject.is_class ? nullptr : documented_elsewhere(subject, project)) {
      if (is_named) note("has a comment at " + where(*other));
    } else if (!is_named && !subject.is_class &&
               is_left_to_others(subject, project, is_requested)) {
      continue;
    } else if (breaks_alignment(subject)) {
      if (is_named) note("is aligned with the line above, which a comment would undo");
    } else if (const HelpText use = is_help_text(subject, project);
               use == HelpText::Yes || (use == HelpText::Maybe && !is_named)) {
      is_named ? note("would show its comment to the program's users") : void(++plan.help_texts);
    } else {
      plan.subjects.push_back(&subject);
      last_line = subject.comment_line;
    }
  }
  std::ranges::sort(plan.subjects);
  plan.named = std::move(named);
  return plan;
}

}  // namespace cognate::comments
