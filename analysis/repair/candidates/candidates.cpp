#include "analysis/repair/candidates/candidates.h"

#include <algorithm>
#include <map>

#include "analysis/repair/candidates/line_edits.h"
#include "analysis/repair/candidates/line_format.h"
#include "analysis/repair/candidates/ranking.h"
#include "analysis/repair/candidates/targeted_edits.h"
#include "support/text.h"

namespace cognate::repair {
namespace {

using models::kImpossible;

// Each hypothesis keeps a state for each of its tokens, so a long line gets a narrower beam.
constexpr std::size_t kMaxBeamTokens = 24'000;
// An edit may bring in a name that takes hundreds of tokens to spell.
constexpr std::size_t kMaxAddedTokens = 64;
constexpr std::size_t kQuickWidth = 16;

using Pool = std::map<Line, Evidence>;
using Field = float Evidence::*;

void search(const Writer& writer, models::Decoder& decoder, const Constraint& constraint,
            std::size_t width, std::size_t length, Pool& pool, Field field) {
  const auto text_of = [&](std::span<const models::Token> tokens) {
    std::string text;
    for (const models::Token token : tokens) text += writer.text_of(token);
    return text;
  };
  const models::Search plan{
      width, length, [&](models::Token token) { return contains(writer.text_of(token), "\n"); },
      [&](std::span<const models::Token> written, models::Token next) {
        const std::string_view piece = writer.text_of(next);
        return constraint.bias(text_of(written).append(piece), piece.size());
      }};
  for (const models::Hypothesis& found : models::beam_search(decoder, plan)) {
    float& known = pool[constraint.line_of(text_of(found.tokens))].*field;
    known = std::max(known, found.log_probability);
  }
}

// Scores those that have no score yet, as far as they stay among the likeliest.
void score(const Writer& writer, models::Decoder& decoder, std::size_t width, Pool& pool,
           Field field, bool only_analogies = false) {
  std::vector<models::Tokens> sequences;
  std::vector<float*> places;
  for (auto& [line, evidence] : pool) {
    if (evidence.*field != kImpossible || (only_analogies && !evidence.analogy)) continue;
    sequences.push_back(writer.tokens_of(line));
    places.push_back(&(evidence.*field));
  }
  const std::vector<float> scores = models::score_sequences(decoder, sequences, width);
  for (std::size_t at = 0; at < places.size(); ++at) *places[at] = scores[at];
}

// Targeted edits and analogies always stay, and what the model was not asked about never does.
void keep_best(Pool& pool, Field field, const Ranking& ranking, std::size_t count) {
  std::vector<std::pair<double, Pool::iterator>> ranked;
  for (auto entry = pool.begin(); entry != pool.end();) {
    const Evidence& evidence = entry->second;
    if (!evidence.targeted && evidence.*field == kImpossible) {
      entry = pool.erase(entry);
      continue;
    }
    if (!evidence.targeted && !evidence.analogy)
      ranked.emplace_back(ranking.score(ranking.features_of(entry->first, evidence, {}), false),
                          entry);
    ++entry;
  }
  std::ranges::stable_sort(ranked, std::greater(), [](const auto& each) { return each.first; });
  for (std::size_t at = count; at < ranked.size(); ++at) pool.erase(ranked[at].second);
}

// Edits of the line that is there or, for an insertion, of the statements around it.
void add_edits(const Gap& gap, const Scope& scope, Pool& pool) {
  const Listing& listing = *gap.listing;
  const int depth = natural_depth(gap);
  const auto add = [&](std::size_t index, EditKind kind) {
    for (Lexemes& lexemes : edits_of(listing, index, scope, kind))
      pool.try_emplace({depth, std::move(lexemes)}, Evidence{.edit = kind});
  };
  if (!gap.inserts()) {
    for (std::size_t kind = 0; kind < kEditKinds; ++kind)
      add(gap.anchor, static_cast<EditKind>(kind));
    pool[{}];
    for (const int shift : {-1, 1}) pool[{depth + shift, gap.line().lexemes}];
    return;
  }
  const LineRange function = listing.function_around(gap.anchor);
  constexpr std::size_t kReach = 12;
  for (std::size_t at = std::max(function.first + 1, gap.anchor - std::min(gap.anchor, kReach));
       at < std::min(function.last, gap.anchor + kReach); ++at) {
    const Lexemes& lexemes = listing.lines[at].lexemes;
    if (lexemes.size() > 20 || !unmatched_brackets(lexemes).empty() || lexemes.back() == ":")
      continue;
    pool[{depth, lexemes}];
    add(at, EditKind::Variable);
  }
}

std::map<Lexemes, float> learned_edits_of(const Gap& gap, const Surroundings& surroundings,
                                          const RepairModel& model, std::size_t width,
                                          const Switches& switches) {
  if (!switches.edit_network) return {};
  const LexedFile& file = surroundings.habits->file();
  const LexedFile::Row* row = file.row_at(gap.listing->lines[gap.anchor].number);
  // The lexer alone may misread a line, as after a comment's mark in a pattern.
  if (gap.inserts() || row == nullptr || file.lexemes_of(*row) != gap.line().lexemes) return {};
  return model.edits.edits_of(file, row->number, width);
}

void add_best(const std::map<Lexemes, float>& learned, const Gap& gap, const Constraint& constraint,
              std::size_t count, Pool& pool) {
  std::vector<std::pair<float, Line>> ranked;
  for (const auto& [lexemes, log_probability] : learned) {
    Line line{gap.line().depth, lexemes};
    if (!lexemes.empty() && !line.is_too_long() && constraint.tolerates(line))
      ranked.emplace_back(log_probability, std::move(line));
  }
  std::ranges::sort(ranked, std::greater());
  ranked.resize(std::min(ranked.size(), count));
  for (const auto& [log_probability, line] : ranked) {
    Evidence& evidence = pool[line];
    evidence.analogy = true;
    evidence.foreign = !constraint.allows(line);
  }
}

// What needs no network: tree edits, and targeted ones.
Pool pool_of_edits(const Gap& gap, const Surroundings& surroundings, const Constraint& constraint,
                   const Switches& switches) {
  Pool pool;
  if (switches.tree_edits) add_edits(gap, surroundings.scope, pool);
  if (!gap.inserts()) {
    std::vector<Line> edits;
    for (const auto& [line, evidence] : pool) {
      if (!surroundings.twins.empty() && line.depth == gap.line().depth) edits.push_back(line);
    }
    for (const Line& line :
         lines_from_twins(gap, surroundings.twins, edits, surroundings.vocabulary))
      pool[line].targeted = true;
    for (const Line& line : surroundings.advised) pool[line].targeted = true;
    for (const Line& line : mended_typos(gap, surroundings.vocabulary)) pool[line].targeted = true;
  }
  std::erase_if(pool, [&](const auto& entry) {
    return entry.first.is_too_long() || !constraint.allows(entry.first);
  });
  return pool;
}

void drop_overlong(const Writer& writer, const Line& old, Pool& pool) {
  const std::size_t most = writer.tokens_of(old).size() + kMaxAddedTokens;
  std::erase_if(pool,
                [&](const auto& entry) { return writer.tokens_of(entry.first).size() > most; });
}

void note_editing(const std::map<Lexemes, float>& learned, const Gap& gap, Pool& pool) {
  const int depth = gap.line().depth;
  for (auto& [line, evidence] : pool) {
    if (const auto found = learned.find(line.lexemes);
        found != learned.end() && line.depth == depth)
      evidence.editing = found->second;
  }
}

std::vector<Candidate> candidates_in(Pool pool, const Gap& gap, const Ranking& ranking) {
  const auto old = pool.extract(gap.line());
  const Evidence before = old ? old.mapped() : Evidence{};
  std::vector<Candidate> candidates;
  candidates.reserve(pool.size());
  for (const auto& [line, evidence] : pool) {
    const Features features = ranking.features_of(line, evidence, before);
    candidates.push_back({gap, line, features, ranking.score(features, evidence.targeted)});
  }
  return candidates;
}

}  // namespace

std::vector<Candidate> quick_candidates_for(const Gap& gap, const Surroundings& surroundings,
                                            const RepairModel& model, const Switches& switches) {
  const Constraint constraint(gap, surroundings.vocabulary, switches);
  Pool pool = pool_of_edits(gap, surroundings, constraint, switches);
  const auto learned = learned_edits_of(gap, surroundings, model, kQuickWidth, switches);
  add_best(learned, gap, constraint, kQuickWidth / 2, pool);
  const Writers writers = model.open(gap);
  const Writer& writer = *writers.mending;
  drop_overlong(writer, gap.line(), pool);
  score(writer, *writer.decoder(), kQuickWidth, pool, &Evidence::mending);
  note_editing(learned, gap, pool);
  const Ranking ranking(gap, model.ranking, *surroundings.habits);
  keep_best(pool, &Evidence::mending, ranking, kQuickWidth / 2);
  return candidates_in(std::move(pool), gap, ranking);
}

std::vector<Candidate> candidates_for(const Gap& gap, const Surroundings& surroundings,
                                      const RepairModel& model, std::size_t width,
                                      const Switches& switches) {
  const Constraint constraint(gap, surroundings.vocabulary, switches);
  const Line old = gap.line();
  Pool pool = pool_of_edits(gap, surroundings, constraint, switches);
  // The edit network is the cheaper of the two, and the more often right.
  const std::size_t edits = width * 3 / 2;
  const auto learned = learned_edits_of(gap, surroundings, model, edits, switches);
  add_best(learned, gap, constraint, edits, pool);

  const Writers writers = model.open(gap);
  const Writer& first = writers.mending ? *writers.mending : *writers.filling;
  const Field field = writers.mending ? &Evidence::mending : &Evidence::filling;
  const auto decoder = first.decoder();
  const std::size_t old_length = first.tokens_of(old).size();
  const std::size_t length = old_length + 30;
  width = std::min(width, kMaxBeamTokens / std::max<std::size_t>(old_length, 1));
  drop_overlong(first, old, pool);
  if (switches.beam) search(first, *decoder, constraint, width, length, pool, field);
  pool[old].targeted = true;
  score(first, *decoder, width * 3, pool, field);
  // The model has not read the rest of the file, so its doubts do not rule these out.
  if (!gap.inserts()) score(first, *decoder, width, pool, field, true);
  note_editing(learned, gap, pool);
  const Ranking ranking(gap, model.ranking, *surroundings.habits);
  keep_best(pool, field, ranking, width * 3 / 2);
  if (writers.mending && writers.filling)
    score(*writers.filling, *writers.filling->decoder(), pool.size(), pool, &Evidence::filling);
  return candidates_in(std::move(pool), gap, ranking);
}

double surprise_at(const Gap& gap, const RepairModel& model) {
  const Writers writers = model.open(gap);
  const std::array unchanged{writers.mending->tokens_of(gap.line())};
  return -models::score_sequences(*writers.mending->decoder(), unchanged, 1)[0];
}

}  // namespace cognate::repair
