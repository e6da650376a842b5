#include "analysis/comments/mending/staleness.h"

#include <fmt/format.h>
#include <algorithm>
#include <ranges>
#include "analysis/comments/describing/bleu.h"
#include "analysis/syntax/characters.h"
#include "analysis/syntax/words.h"
#include "analysis/workspace/disk.h"
#include "support/text.h"

namespace cognate::comments {
namespace {

constexpr double kSaysTheSame = 0.7;

Tokens tokens_at(const Subject& subject, syntax::Span span) {
  return tokens_of(subject.tree().source.text(span));
}

// The one of that name and class; among overloads, the one with the same signature or comment.
const Subject* earlier_version(const Subject& subject, const Outline& earlier) {
  std::vector<const Subject*> namesakes;
  for (const Subject& old : earlier) {
    if (old.name != subject.name || old.owner != subject.owner || old.is_class != subject.is_class)
      continue;
    if (tokens_of(old.header()) == tokens_of(subject.header()) && old.has_body == subject.has_body)
      return &old;
    namesakes.push_back(&old);
  }
  if (namesakes.size() > 1)
    std::erase_if(namesakes, [&](const Subject* old) {
      return tokens_at(*old, old->comment) != tokens_at(subject, subject.comment);
    });
  return namesakes.size() == 1 ? namesakes[0] : nullptr;
}

std::string text_of(const Subject& subject) {
  const Prose prose = subject.prose();
  std::string text = prose.opening;
  for (const Tag& tag : prose.tags) text += " " + tag.text;
  return text;
}

// Names, and numbers with their fractions.
std::vector<std::string> terms_in(std::string_view text) {
  std::vector<std::string> terms;
  const Tokens tokens = tokens_of(text);
  for (std::size_t at = 0; at < tokens.size(); ++at) {
    std::string& term = terms.emplace_back(tokens[at]);
    if (!syntax::is_digit(term[0])) continue;
    if (at + 2 < tokens.size() && tokens[at + 1] == "." &&
        tokens[at + 2].data() == tokens[at + 1].data() + 1 && syntax::is_digit(tokens[at + 2][0]))
      term += "." + std::string(tokens[at += 2]);
    if (!term.starts_with("0x")) term.resize(term.find_last_not_of("fFlLuUdD") + 1);
    std::erase(term, '_');
    if (term.ends_with(".0")) term.resize(term.size() - 2);
  }
  return terms;
}

}  // namespace

bool has_changed(const Subject& subject, const Outline* earlier) {
  const Subject* old = earlier == nullptr ? nullptr : earlier_version(subject, *earlier);
  if (old == nullptr || tokens_at(*old, old->comment) != tokens_at(subject, subject.comment))
    return true;
  return subject.is_class ? tokens_of(old->header()) != tokens_of(subject.header())
                          : tokens_at(*old, old->span) != tokens_at(subject, subject.span);
}

std::vector<Mismatch> stale_comments(const Outline& now, const Outline& earlier) {
  std::vector<Mismatch> stale;
  if (now.empty() || earlier.empty()) return stale;
  const std::string code = without_comments(*now[0].file);
  const std::string old_code = without_comments(*earlier[0].file);
  const Words all = terms_in(code);
  const Words all_before = terms_in(old_code);
  for (const Subject& subject : now) {
    const Subject* old =
        subject.is_class || subject.comment.end == 0 ? nullptr : earlier_version(subject, earlier);
    if (old == nullptr || subject.has_error || !has_changed(subject, &earlier) ||
        text_of(*old) != text_of(subject))
      continue;
    const Words own =
        terms_in(code.substr(subject.span.begin, subject.span.end - subject.span.begin));
    const Words before =
        terms_in(old_code.substr(old->span.begin, old->span.end - old->span.begin));
    bool in_code = false;
    for (const std::string& term : terms_in(text_of(subject))) {
      in_code ^= term == "`";
      const bool is_telling = syntax::is_digit(term[0])
                                  ? !is_one_of(term, "0 1")
                                  : is_identifier(term) &&
                                        (in_code || syntax::words_in(term).size() > 1) &&
                                        !is_one_of(lower_case(term), "true false null none nil");
      const auto had = std::ranges::count(before, term);
      // What has only moved, as into a helper or a constant, still holds.
      if (!is_telling || had == 0 || std::ranges::count(own, term) > 0 ||
          std::ranges::count(all, term) > std::ranges::count(all_before, term) - had)
        continue;
      stale.push_back({subject.place(), "has a comment that mentions " + as_code(term) +
                                            ", which its code no longer has"});
      break;
    }
  }
  return stale;
}

std::map<std::uint32_t, const Subject*> reworded_in(const Outline& now, const Outline& earlier) {
  std::map<std::uint32_t, const Subject*> reworded;
  for (const Subject& subject : now) {
    const Subject* old = subject.function == syntax::kNone || subject.comment.end == 0
                             ? nullptr
                             : earlier_version(subject, earlier);
    if (old != nullptr && old->comment.end != 0 &&
        content_of(text_of(*old)) != content_of(text_of(subject)))
      reworded[subject.function] = old;
  }
  return reworded;
}

std::vector<Mismatch> comments_behind(const workspace::FilePtr& file, const EarlierFiles& earlier,
                                      const Commenter& commenter) {
  const SymbolIndex& project = commenter.sources.project;
  const Outline& outline = project.outline(file);
  const auto reworded = reworded_in(outline, earlier.at(file->path));
  std::vector<std::uint32_t> indices;
  std::ranges::copy(std::views::keys(reworded), std::back_inserter(indices));
  std::vector<Mismatch> behind;
  if (indices.empty()) return behind;
  for (const auto& [function, twins] :
       commenter.twins->every_twin_of(file, indices, commenter.sources.context)) {
    const Subject& leader = *std::ranges::find(outline, function.index, &Subject::function);
    for (const clones::Match& twin : twins) {
      for (const Subject* place : places_of(twin, project)) {
        const auto versions = earlier.find(place->file->path);
        const Subject* old =
            versions == earlier.end() ? place : earlier_version(*place, versions->second);
        if (old == nullptr || text_of(*old) != text_of(*place)) continue;
        const Words said = content_of(text_of(*place));
        const double then = rouge_l(said, content_of(text_of(*reworded.at(function.index))));
        if (then >= kSaysTheSame && rouge_l(said, content_of(text_of(leader))) < then) {
          behind.push_back(
              {place->place(),
               fmt::format("has a comment that is behind its twin's, at {}:{}",
                           workspace::display_path(file->path), leader.place().start_line)});
        }
      }
    }
  }
  return behind;
}

}  // namespace cognate::comments
