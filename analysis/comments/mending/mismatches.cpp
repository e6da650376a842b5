#include "analysis/comments/mending/mismatches.h"

#include <algorithm>

#include "analysis/comments/mending/parameter_renames.h"
#include "analysis/comments/reading/help_text.h"
#include "analysis/comments/reading/names_and_marks.h"
#include "analysis/syntax/words.h"
#include "support/text.h"

namespace cognate::comments {
namespace {

using Kind = Tag::Kind;

std::string_view last_part(std::string_view name) {
  return name.substr(name.find_last_of(".:") + 1);
}

std::string_view body_of(const Subject& function) {
  const std::uint32_t begin = std::max(function.header_end, function.comment.end);
  return function.tree().source.text({begin, std::max(begin, function.span.end)});
}

// Whether a function inside it has a parameter of that name.
bool is_curried(const Subject& function, std::string_view name) {
  const syntax::Tree& tree = function.tree();
  if (function.node == syntax::kNone || !function.traits().dynamic_types) return false;
  for (syntax::NodeId at = function.node; at + 1 < tree.end_of(function.node); ++at) {
    if (tree[at].kind == syntax::Kind::Parameter && tree.value(at + 1) == name) return true;
  }
  return false;
}

bool says_nothing_is_returned(const Tag& tag, const Subject& function) {
  return std::ranges::any_of(plain_words(function.tree().source.text(tag.span)),
                             [](const std::string& word) {
                               return is_one_of(word, "void none nothing undefined never no n");
                             });
}

// By a subclass, or by a value whose type is not written.
bool may_throw(const Function& function, std::string_view type, const SymbolIndex& project) {
  return std::ranges::any_of(function.facts.exits, [&](const Exit& exit) {
    return exit.kind == Exit::Kind::Throw &&
           (exit.what.empty() ||
            std::ranges::count(project.ancestors_of(last_part(exit.what), function.subject), type) >
                0);
  });
}

void check_exceptions(const Function& function, const Prose& prose, const SymbolIndex& project,
                      Words& complaints) {
  const Subject& subject = function.subject;
  const std::string_view comment = subject.tree().source.text(subject.comment);
  const auto unlisted = std::ranges::find_if(function.facts.exits, [&](const Exit& exit) {
    return exit.kind == Exit::Kind::Throw && !exit.what.empty() &&
           !mentions(comment, last_part(exit.what));
  });
  const bool declares_any = std::ranges::any_of(subject.throws, [](const std::string& type) {
    return is_one_of(last_part(type), "Exception Throwable") || type.size() == 1;
  });
  const auto listed = std::ranges::count_if(
      prose.tags, [](const Tag& tag) { return tag.kind == Kind::Thrown && !tag.is_title; });
  for (const Tag& tag : prose.tags) {
    const std::string_view name = last_part(tag.name);
    if (tag.kind != Kind::Thrown || !is_identifier(name) || !syntax::is_upper(name[0]) ||
        is_one_of(name, "A An If When The") || mentions(subject.header(), name)) {
      continue;
    }
    if (const auto& checked = subject.traits().checked_exceptions; !checked.empty()) {
      if (checked.contains(name) && !declares_any)
        complaints.push_back("documents " + as_code(name) + ", which it does not declare");
    } else if (unlisted != function.facts.exits.end() && !mentions(body_of(subject), name) &&
               !unlisted->what.ends_with(name) && name != "Exception" && listed == 1 &&
               !may_throw(function, name, project)) {
      // A callee may throw it, but the only exception listed should be the function's own.
      complaints.push_back("documents " + as_code(name) + ", but throws " +
                           as_code(unlisted->what));
    }
  }
}

void check_leading_name(const Subject& function, Words& complaints) {
  const auto words = split(function.tree().source.text(function.comment), " \t\r\n");
  if (words.size() < 3 || words[0] != "//" || words[1] == function.name) return;
  const bool is_name = is_identifier(words[1]) && std::ranges::any_of(words[1], syntax::is_lower) &&
                       (syntax::words_in(words[1]).size() > 1 || is_verb(lower_case(words[1])));
  if (is_name && mood_of(words[2]) == Mood::Tells && !mentions(body_of(function), words[1]) &&
      !mentions(function.header(), words[1])) {
    complaints.push_back("has a comment that calls it " + as_code(words[1]));
  }
}

}  // namespace

std::string_view root_name(const Tag& tag) {
  return std::string_view(tag.name).substr(0, tag.name.find_first_of(".["));
}

std::vector<const Tag*> stale_tags(const Subject& function, const Prose& prose) {
  std::vector<const Tag*> stale;
  for (const Tag& tag : prose.tags) {
    const Tag root{.kind = tag.kind, .name = std::string(root_name(tag))};
    bool is_checked =
        is_identifier(root.name) && !is_one_of(root.name, "self cls this void None none");
    if (tag.kind == Kind::Result) {
      is_checked = !says_nothing_is_returned(tag, function);
    } else if (tag.kind == Kind::TypeParameter) {
      // A language without types declares its type parameters in the comment alone.
      is_checked &= !function.traits().dynamic_types || function.traits().optional_types;
    } else {
      is_checked &= tag.kind == Kind::Parameter;
    }
    if (is_checked && !describes_something(root, function)) stale.push_back(&tag);
  }
  return stale;
}

bool takes_unnamed(const Subject& function) {
  const auto is_open = [&](const syntax::Parameter& parameter) {
    return parameter.name.empty() || (function.traits().dynamic_types && !parameter.spread.empty());
  };
  return std::ranges::any_of(function.parameters, is_open) ||
         !std::ranges::all_of(function.decorators(), is_transparent) ||
         (!function.traits().arguments_name.empty() &&
          mentions(body_of(function), function.traits().arguments_name));
}

bool may_be_right(const Tag& stale, const Subject& function, const Prose& prose) {
  if (stale.kind == Kind::Result)
    return !std::ranges::all_of(function.decorators(), is_transparent);
  const std::string_view name = root_name(stale);
  // A macro may hide it from the grammar, and a type parameter may be the class's.
  if (mentions(function.tree().source.text({function.name_span.end, function.header_end}), name))
    return true;
  if (stale.kind == Kind::TypeParameter) return mentions(function.header(), name);
  const auto is_unused = [&](const syntax::Parameter& parameter) {
    return parameter.name.starts_with('_') &&
           std::ranges::count(prose.tags, parameter.name, &Tag::name) == 0;
  };
  return takes_unnamed(function) || is_curried(function, name) ||
         std::ranges::any_of(function.parameters, is_unused);
}

std::string complaint_about(const Tag& stale) {
  if (stale.kind == Kind::Result) return "documents a result, but returns none";
  return "documents " + as_code(root_name(stale)) + ", which is not one of its " +
         (stale.kind == Kind::Parameter ? "parameters" : "type parameters");
}

Words other_complaints(const Function& function, const Prose& prose, const SymbolIndex& project) {
  Words complaints;
  check_exceptions(function, prose, project, complaints);
  if (function.subject.traits().comments_open_with_name)
    check_leading_name(function.subject, complaints);
  return complaints;
}

}  // namespace cognate::comments
