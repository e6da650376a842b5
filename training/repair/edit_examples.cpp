#include "training/repair/edit_examples.h"

#include <algorithm>
#include <atomic>
#include <bit>
#include <random>
#include <unordered_set>
#include <utility>

#include "analysis/parallel.h"
#include "analysis/repair/edits/options.h"
#include "support/hash.h"

namespace cognate::training {
namespace {

using repair::Lexemes;
using repair::Move;
using repair::Precedents;
using repair::Projects;

constexpr std::size_t kLongestLine = 60;
constexpr std::size_t kLongestCommonLexeme = 32;
constexpr int kLeastProjectsOfCommon = 6;
constexpr std::uint8_t kThinning = 8;
constexpr std::size_t kChangesAtOnce = 1000;

struct Lesson {
  const ChangeHistory* history;
  const LineChange* change;
  Projects project;
};

std::uint64_t hash_of(const LineChange& change) {
  std::uint64_t hash = 0;
  for (const Lexemes* line : {&change.before, &change.after}) {
    for (const std::string& lexeme : *line) hash = hash_combine(hash, hash_text(lexeme));
  }
  return hash;
}

std::vector<Lesson> lessons_in(std::span<const ChangeHistory> histories) {
  const auto teaches = [](const ChangeHistory& history) {
    return history.source->role == Role::Train && history.source->fold == 0;
  };
  std::unordered_set<std::uint64_t> seen;
  for (const ChangeHistory& history : histories) {
    for (const LineChange& change : history.changes) {
      if (!teaches(history)) seen.insert(hash_of(change));
    }
  }
  std::vector<Lesson> lessons;
  Projects project = 1;
  for (const ChangeHistory& history : histories) {
    if (!teaches(history)) continue;
    for (const LineChange& change : history.changes) {
      if (change.before.size() <= kLongestLine && !change.after.empty() &&
          seen.insert(hash_of(change)).second)
        lessons.push_back({&history, &change, project});
    }
    project = std::rotl(project, 1);
  }
  return lessons;
}

Precedents precedents_in(const std::vector<Lesson>& lessons) {
  std::map<std::string_view, Projects> users;
  std::map<std::pair<std::uint32_t, std::string_view>, Projects> writers;
  for (const auto& [history, change, project] : lessons) {
    std::vector<std::string_view> texts{"\n"};
    const auto ids_of = [&](const Lexemes& lexemes) {
      repair::Draft::Ids ids;
      for (const std::string& lexeme : lexemes) {
        users[lexeme] |= project;
        ids.push_back(std::ranges::find(texts, lexeme) - texts.begin());
        if (ids.back() == texts.size()) texts.push_back(lexeme);
      }
      return ids;
    };
    const repair::Draft::Ids old = ids_of(change->before);
    repair::Draft draft;
    for (const Move move : repair::moves_between(old, ids_of(change->after))) {
      const auto back = [&](std::size_t steps) {
        return texts[steps < draft.line.size() ? draft.line.rbegin()[steps] : 0];
      };
      if (move.kind == Move::Kind::Write) {
        for (const std::uint32_t cue : Precedents::cues_of(
                 change->language(), back(1), back(0),
                 texts[draft.cursor < old.size() ? old[draft.cursor] : 0], draft.fresh == 0))
          writers[{cue, texts[move.value]}] |= project;
      }
      draft = draft.after(move, old);
    }
  }
  Lexemes lexicon;
  for (const auto& [lexeme, projects] : users) {
    if (std::popcount(projects) >= kLeastProjectsOfCommon && lexeme.size() <= kLongestCommonLexeme)
      lexicon.emplace_back(lexeme);
  }
  std::vector<Precedents::Entry> entries;
  for (const auto& [written, projects] : writers) {
    const auto found = std::ranges::lower_bound(lexicon, written.second, std::less());
    if (std::popcount(projects) >= Precedents::kLeastProjects && found != lexicon.end() &&
        *found == written.second)
      entries.push_back(
          {written.first, static_cast<std::uint32_t>(found - lexicon.begin()), projects});
  }
  return {std::move(lexicon), std::move(entries)};
}

// None if the change needs a lexeme that is not on offer, such as a new name.
models::ChoiceExamples choices_of(const Lesson& lesson, const repair::LexedFile& file,
                                  const Precedents& precedents) {
  const LineChange& change = *lesson.change;
  const repair::LexedFile::Row* row = file.row_at(change.line);
  if (row == nullptr) return {};
  repair::LineSite site(file, *row, precedents);
  repair::Draft::Ids fresh;
  for (const std::string& lexeme : change.after) {
    if (!file.ids.contains(lexeme) && !precedents.is_common(lexeme) &&
        repair::kind_of(lexeme) != repair::LexemeKind::Number)
      return {};
    fresh.push_back(site.id_of(lexeme));
  }
  std::mt19937_64 random(hash_of(change));
  models::ChoiceExamples examples;
  repair::Draft draft;
  for (const Move move : repair::moves_between(site.old(), fresh)) {
    models::Choices all;
    const std::vector<repair::Option> options = repair::describe_choice(
        draft, site, precedents, {change.is_fix, change.is_alone, lesson.project}, all);
    if (std::ranges::find(options, move, &repair::Option::move) == options.end()) return {};
    std::vector<std::uint32_t> kept;
    for (std::uint32_t at = 0; at < options.size(); ++at) {
      const std::uint8_t thinning = options[at].is_long_shot ? kThinning : 1;
      if (options[at].move == move) {
        examples.taken.push_back(static_cast<std::uint32_t>(kept.size()));
      } else if (random() % thinning != 0) {
        continue;
      }
      kept.push_back(at);
      examples.thinning.push_back(thinning);
    }
    examples.choices.append(all, 0, kept);
    draft = draft.after(move, site.old());
  }
  return examples;
}

void append_all(const models::ChoiceExamples& from, models::ChoiceExamples& to) {
  for (std::size_t choice = 0; choice < from.taken.size(); ++choice) to.append(from, choice);
}

}  // namespace

models::ChoiceExamples make_edit_examples(std::span<const ChangeHistory> histories,
                                          const Context& context) {
  const std::vector<Lesson> lessons = lessons_in(histories);
  const Precedents precedents = precedents_in(lessons);
  std::vector<std::span<const Lesson>> batches;
  for (std::span rest(lessons); !rest.empty(); rest = rest.subspan(batches.back().size())) {
    const std::span most = rest.first(std::min(rest.size(), kChangesAtOnce));
    batches.emplace_back(most.begin(), std::ranges::partition_point(most, [&](const Lesson& each) {
                           return each.history == most.front().history;
                         }));
  }
  std::vector<models::ChoiceExamples> parts(batches.size());
  std::atomic<std::size_t> changes = 0;
  for_each_index(batches.size(), "describing changes", context, [&](std::size_t index) {
    std::vector<std::string> ids;
    for (const Lesson& lesson : batches[index]) ids.push_back(lesson.change->blob);
    auto blobs = batches[index].front().history->repository.read(ids);
    for (std::size_t at = 0; at < ids.size(); ++at) {
      const Lesson& lesson = batches[index][at];
      const syntax::Source source(std::move(blobs[at]).value_or(""));
      const models::ChoiceExamples found =
          choices_of(lesson, {source, lesson.change->language()}, precedents);
      changes += found.taken.empty() ? 0 : 1;
      append_all(found, parts[index]);
    }
  });
  models::ChoiceExamples examples{
      .tables = precedents.bytes(),
      .metadata = {{"notation_version", std::to_string(repair::kEditNotationVersion)},
                   {"changes", std::to_string(changes)}}};
  for (models::ChoiceExamples& part : parts) append_all(std::exchange(part, {}), examples);
  return examples;
}

}  // namespace cognate::training
