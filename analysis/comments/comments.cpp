#include "analysis/comments/comments.h"

#include <algorithm>
#include <map>

#include "analysis/comments/describing/borrow.h"
#include "analysis/comments/describing/class_descriptions.h"
#include "analysis/comments/describing/stereotypes.h"
#include "analysis/comments/mending/mend.h"
#include "analysis/comments/writing/render.h"
#include "analysis/comments/writing/spacing.h"

namespace cognate::comments {
namespace {

constexpr double kLeastTwinScore = 0.9;

using Twins = std::map<const Subject*, std::vector<clones::Match>>;

// By definition.
Twins twins_of(const std::vector<Function>& functions, const clones::TwinIndex& index,
               const Context& context) {
  std::map<workspace::FilePtr, std::map<std::uint32_t, const Subject*>> by_file;
  for (const auto& [subject, definition, facts] : functions) {
    if (definition != nullptr && definition->function != syntax::kNone) {
      by_file[definition->file][definition->function] = definition;
    }
  }
  Twins twins;
  for (auto& [file, definitions] : by_file) {
    std::vector<std::uint32_t> indices;
    for (const auto& entry : definitions) indices.push_back(entry.first);
    for (auto& found : index.every_twin_of(file, indices, context)) {
      twins[definitions[found.function.index]] = std::move(found.twins);
    }
  }
  return twins;
}

std::optional<Description> from_twins(const Function& function,
                                      const std::vector<clones::Match>& twins,
                                      const SymbolIndex& project, Mood mood) {
  for (const auto& [twin, score] : twins) {
    if (score < kLeastTwinScore) continue;
    const Outline& outline = project.outline(twin.file);
    const auto definition = std::ranges::find(outline, twin.index, &Subject::function);
    if (definition == outline.end()) continue;
    std::vector<const Subject*> places = project.declarations_of(*definition);
    places.push_back(&*definition);
    for (const Subject* place : places) {
      if (auto description = borrow(*place, function, mood)) return description;
    }
  }
  return std::nullopt;
}

Comment comment_on(const Subject& subject, const Description& description) {
  Comment comment{subject.place(), subject.is_class, description.source_of_summary,
                  description.stereotype, description.summary};
  std::erase(comment.summary, '`');
  return comment;
}

std::optional<Comment> mended(const Subject& subject, const History& history) {
  const Function function{subject, subject.has_body ? &subject : nullptr};
  Mending mending = mend(function, history);
  if (mending.text.empty()) return std::nullopt;
  const std::string own(first_sentence(subject.prose().opening));
  Comment comment = comment_on(
      subject, {.stereotype = std::string(name_of(stereotype_of(subject, function.facts))),
                .summary = own.empty() ? "" : own + "."});
  const syntax::Source& source = subject.tree().source;
  comment.line = source.line_of(subject.comment.begin);
  comment.replaced = source.last_line_of(subject.comment) + 1 - comment.line;
  comment.text = std::move(mending.text);
  return comment;
}

}  // namespace

std::vector<Description> Commenter::describe(std::span<const Subject* const> subjects,
                                             Mood mood) const {
  std::vector<Function> functions;
  for (const Subject* subject : subjects) {
    if (!subject->is_class) functions.push_back({*subject, project.definition_of(*subject)});
  }
  Twins found = twins == nullptr ? Twins() : twins_of(functions, *twins, context);
  std::vector<Description> descriptions;
  auto function = functions.begin();
  for (const Subject* subject : subjects) {
    if (context.stop.stop_requested()) throw Cancelled();
    if (subject->is_class) {
      descriptions.push_back(describe_class(*subject, project, context.device));
      continue;
    }
    auto description = from_twins(*function, found[function->definition], project, mood);
    if (!description) {
      description = sum_up(*function, mood, context.device);
      add_tags(*function, *description);
      add_details(*function, context.device, *description);
    }
    descriptions.push_back(std::move(*description));
    ++function;
  }
  return descriptions;
}

std::vector<Comment> Commenter::comments_for(std::span<const Subject* const> subjects) const {
  std::vector<Comment> comments;
  std::vector<const Subject*> bare;
  for (const Subject* subject : subjects) {
    if (!subject->documented) {
      bare.push_back(subject);
    } else if (auto comment = mended(*subject, project.history())) {
      comments.push_back(std::move(*comment));
    }
  }
  if (bare.empty()) return comments;
  const Style style = style_of(project.outline(bare[0]->file), bare[0]->language());
  const std::vector<Description> descriptions = describe(bare, style.mood);
  for (std::size_t index = 0; index < bare.size(); ++index) {
    const Subject& subject = *bare[index];
    if (descriptions[index].summary.empty()) continue;
    Comment& comment = comments.emplace_back(comment_on(subject, descriptions[index]));
    comment.line = subject.comment_line;
    Words lines = comment_lines(descriptions[index], subject, layout_for(subject, style));
    if (needs_blank_above(subject)) lines.emplace(lines.begin());
    if (needs_blank_below(subject)) lines.emplace_back();
    for (const std::string& line : lines) {
      comment.text.append(line.empty() ? "" : subject.indent)
          .append(line)
          .append(line_end_at(subject.tree().source, comment.line));
    }
  }
  std::ranges::sort(comments, {}, [](const Comment& comment) {
    return std::pair(comment.line, comment.replaced);
  });
  return comments;
}

}  // namespace cognate::comments
