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

Comment comment_on(const Subject& subject, const Description& description) {
  Comment comment{subject.place(), subject.is_class, description.source_of_summary,
                  description.stereotype, description.summary};
  std::erase(comment.summary, '`');
  return comment;
}

std::optional<Comment> mended(const Subject& subject, Manner manner, const Sources& sources,
                              std::vector<Mismatch>& mismatches) {
  const Function function{subject, subject.has_body ? &subject : nullptr};
  Mending mending = mend(function, sources.project, describe_tags(function, manner, sources));
  for (std::string& message : mending.lacking)
    mismatches.push_back({subject.place(), std::move(message)});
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

std::vector<const Subject*> places_of(const clones::Match& twin, const SymbolIndex& project) {
  const Outline& outline = project.outline(twin.function.file);
  const auto definition = std::ranges::find(outline, twin.function.index, &Subject::function);
  if (twin.score < kLeastTwinScore || definition == outline.end()) return {};
  std::vector<const Subject*> places = project.declarations_of(*definition);
  places.push_back(&*definition);
  return places;
}

Style Commenter::style_for(const workspace::FilePtr& file) const {
  return sources.precedents.style_for(sources.project.outline(file), file->tree.language,
                                      style_setting);
}

std::vector<Description> Commenter::describe(std::span<const Subject* const> subjects,
                                             const std::set<const Subject*>& named,
                                             Mood mood) const {
  std::vector<Function> functions;
  for (const Subject* subject : subjects) {
    if (!subject->is_class)
      functions.push_back({*subject, sources.project.definition_of(*subject)});
  }
  Twins found = twins == nullptr ? Twins() : twins_of(functions, *twins, sources.context);

  std::vector<Description> descriptions;
  auto function = functions.begin();
  for (const Subject* subject : subjects) {
    if (sources.context.stop.stop_requested()) throw Cancelled();
    const Manner manner = named.contains(subject) ? Manner::Draft : Manner::Selective;
    if (subject->is_class) {
      descriptions.push_back(describe_class(*subject, manner, sources));
      continue;
    }
    std::vector<const Subject*> places;
    for (const clones::Match& twin : found[function->definition])
      std::ranges::copy(places_of(twin, sources.project), std::back_inserter(places));
    descriptions.push_back(describe_function(*function++, places, mood, manner, sources));
  }
  return descriptions;
}

Written Commenter::comments_for(const Plan& plan) const {
  Written written;
  std::vector<Comment>& comments = written.comments;
  std::vector<const Subject*> bare;
  for (const Subject* subject : plan.subjects) {
    if (!subject->documented) {
      bare.push_back(subject);
    } else if (auto comment = mended(
                   *subject, plan.named.contains(subject) ? Manner::Draft : Manner::Selective,
                   sources, written.mismatches)) {
      comments.push_back(std::move(*comment));
    }
  }
  if (bare.empty()) return written;

  const Style style = style_for(bare[0]->file);
  const std::vector<Description> descriptions = describe(bare, plan.named, style.mood);
  for (std::size_t index = 0; index < bare.size(); ++index) {
    const Subject& subject = *bare[index];
    if (descriptions[index].summary.empty()) {
      ++written.left;
      continue;
    }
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
  return written;
}

}  // namespace cognate::comments
