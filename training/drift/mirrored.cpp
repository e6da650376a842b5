#include "training/drift/mirrored.h"

#include <algorithm>
#include <random>
#include <set>

#include "analysis/drift/behaviour.h"
#include "analysis/drift/constant_drift.h"
#include "analysis/drift/delta.h"
#include "analysis/drift/token_diff.h"
#include "analysis/syntax/words.h"
#include "support/text.h"
#include "training/drift/history.h"

namespace cognate::training {
namespace {

using drift::Versions;
using Step = drift::Lineage::Step;
using syntax::Language;
using workspace::FunctionRef;

constexpr double kLeastMirroring = 0.6;
constexpr std::string_view kTidyWords =
    "tidy tidied tidying lint linter linting clean cleanup cleanups cleaned cleaning refactor "
    "refactored refactoring "
    "simplify simplified simplification style reformat reformatted formatting rename renamed "
    "warning warnings "
    "unused redundant unnecessary pep8 flake8 pylint eslint clippy typo typos modernize modernized";

constexpr std::string_view kReleaseWords = "version versioning release bump";

bool says(std::string_view subject, std::string_view words) {
  return std::ranges::any_of(split(subject, " ,.:;()[]-/"), [&](std::string_view word) {
    return is_one_of(lower_case(word), words);
  });
}

// Read from the tokens, so that the labels owe nothing to how drift judges a change.
Multiset words_of(const FunctionRef& definition) {
  const syntax::Synonyms& language = syntax::synonyms_for({definition.tree().language});
  Multiset words;
  for (const syntax::Token& token :
       drift::significant(drift::tokens_of(definition), {.type_hints = false})) {
    const std::string_view text =
        syntax::unified(language.operators, definition.tree().source.text(token.span));
    if (token.kind == syntax::LexemeKind::Symbol || syntax::words_in(text).empty()) {
      if (!is_one_of(text, "( ) [ ] . , : :: ->")) words.push_back(hash_text(text));
    } else if (!is_one_of(text, "this self")) {
      for (const std::string_view word : syntax::words_in(text))
        words.push_back(syntax::word_hash(word));
    }
  }
  return words;
}

bool holds(const FunctionRef& outer, const FunctionRef& inner) {
  return outer.file->path == inner.file->path &&
         outer.node().span.begin <= inner.node().span.begin &&
         inner.node().span.end <= outer.node().span.end;
}

bool overlap(const FunctionRef& one, const FunctionRef& other) {
  return holds(one, other) || holds(other, one);
}

struct Spot {
  Step step;
  Multiset delta;

  Language port() const { return step.after.tree().language; }
};

// The innermost definitions that are in both versions, with other words.
std::vector<Spot> spots_in(const std::vector<Versions>& changed) {
  std::vector<Step> steps = drift::Lineage(changed, drift::Lineage::Follow::AllUnits).steps();
  std::ranges::copy(drift::edited_constants(changed), std::back_inserter(steps));
  std::vector<Spot> spots;
  for (const Step& step : steps) {
    if (step.before.tree().source.text(step.before.node().span) ==
        step.after.tree().source.text(step.after.node().span))
      continue;
    Multiset delta = drift::delta_between(words_of(step.before), words_of(step.after));
    if (delta.empty() || std::ranges::any_of(spots, [&](const Spot& spot) {
          return holds(step.after, spot.step.after);
        }))
      continue;
    std::erase_if(spots, [&](const Spot& spot) { return holds(spot.step.after, step.after); });
    spots.push_back({step, std::move(delta)});
  }
  return spots;
}

// Only the names of variables, the notation of numbers, or the like, changed.
bool is_respelled(const Spot& spot) {
  const auto& [before, after] = spot.step;
  return before.tree().fingerprint(before.node_id()) == after.tree().fingerprint(after.node_id());
}

// Each spot's mirror in each other port: of equally good ones, that of the likest name.
std::vector<Trial::Mirror> mirrors_among(const std::vector<Spot>& spots) {
  const auto score = [](const Spot& one, const Spot& other) {
    const double mirroring = dice(one.delta, other.delta);
    const auto names = [](const Spot& spot) {
      Multiset words{0};
      for (const std::string_view name : {spot.step.before.owner(), spot.step.before.name()}) {
        for (const std::string_view word : syntax::words_in(name))
          words.push_back(syntax::word_hash(word));
      }
      std::ranges::sort(words);
      return words;
    };
    return mirroring < kLeastMirroring ? 0 : mirroring + dice(names(one), names(other));
  };
  const auto best_in = [&](const Spot& spot, Language port) {
    return &*std::ranges::max_element(spots, {}, [&](const Spot& other) {
      return other.port() == port ? score(spot, other) : 0;
    });
  };
  std::vector<Trial::Mirror> mirrors;
  for (const Spot& one : spots) {
    for (const Spot& other : spots) {
      if (!syntax::same_family(one.port(), other.port()) && score(one, other) > 0 &&
          best_in(one, other.port()) == &other && best_in(other, one.port()) == &one)
        mirrors.push_back({one.step, other.step});
    }
  }
  return mirrors;
}

struct Sample {
  workspace::Commit commit;
  std::vector<Versions> changed;
  std::vector<Trial::Mirror> mirrors;  // none if it tidies
};

std::vector<Sample> samples_of(const History& history, std::vector<workspace::Commit> commits,
                               std::size_t most, const Context& context) {
  std::ranges::shuffle(commits, std::mt19937_64(1));
  std::vector<Sample> samples;
  std::array<std::size_t, 2> counts{};
  for (const workspace::Commit& commit : commits) {
    context.advance("reading history", &commit - commits.data(), commits.size());
    const std::vector<workspace::ChangedFile> files = history.files_changed_in(commit);
    const bool is_one_port = std::ranges::all_of(files, [&](const workspace::ChangedFile& file) {
      return syntax::same_family(syntax::dialect_of(file.after).value().language,
                                 syntax::dialect_of(files.front().after).value().language);
    });
    std::size_t& count = counts.at(is_one_port ? 1 : 0);
    if (files.empty() || count == most || is_one_port != says(commit.summary, kTidyWords) ||
        (says(commit.summary, kReleaseWords) && commit.summary.size() < 60))
      continue;
    Sample sample{commit, history.changes_in(commit)};
    std::vector<Spot> spots = spots_in(sample.changed);
    if (!is_one_port) std::erase_if(spots, is_respelled);
    sample.mirrors = mirrors_among(spots);
    if (is_one_port ? spots.empty() : sample.mirrors.empty()) continue;
    ++count;
    samples.push_back(std::move(sample));
  }
  std::ranges::sort(samples, {}, [](const Sample& sample) {
    return std::tie(sample.commit.time, sample.commit.id);
  });
  return samples;
}

// One language of each family that has a mirrored change.
std::vector<Language> ports_in(const Sample& sample) {
  std::vector<Language> ports;
  for (const Trial::Mirror& mirror : sample.mirrors) {
    const Language port = mirror.changed.after.tree().language;
    if (std::ranges::none_of(ports, [&](Language done) { return syntax::same_family(done, port); }))
      ports.push_back(port);
  }
  return ports;
}

Trial try_half(const History& history, const Sample& sample, Language port) {
  const auto is_in_port = [&](const workspace::FilePtr& file) {
    return syntax::same_family(file->tree.language, port);
  };
  Trial trial{Trial::Kind::Half, sample.commit};
  std::vector<Versions> half;
  std::ranges::copy_if(sample.changed, std::back_inserter(half), is_in_port, &Versions::after);
  for (const Versions& file : half) trial.applied.push_back(file.after);
  const std::vector<drift::Drift> found = history.drift_of(half);
  const drift::Behaviour behaviour(half);
  for (Trial::Mirror mirror : sample.mirrors) {
    if (!is_in_port(mirror.changed.after.file)) continue;
    mirror.is_named = std::ranges::any_of(found, [&](const drift::Drift& drift) {
      return overlap(drift.after, mirror.changed.after) &&
             std::ranges::any_of(drift.stale, [&](const drift::Stale& stale) {
               return overlap(stale.function, mirror.mirror.before);
             });
    });
    mirror.is_refactoring =
        !mirror.is_named && mirror.changed.after.node().kind != syntax::Kind::Class &&
        behaviour.change_in(mirror.changed.before, mirror.changed.after) != drift::Change::OfLogic;
    trial.mirrors.push_back(std::move(mirror));
  }
  return trial;
}

Trial try_whole(const History& history, const Sample& sample) {
  Trial trial{sample.mirrors.empty() ? Trial::Kind::Tidy : Trial::Kind::Whole, sample.commit};
  for (const Versions& file : sample.changed) trial.applied.push_back(file.after);
  trial.alarms = history.drift_of(sample.changed);
  if (trial.kind == Trial::Kind::Tidy) return trial;
  for (drift::Drift& drift : trial.alarms) {
    std::erase_if(drift.stale, [&](const drift::Stale& stale) {
      return std::ranges::none_of(sample.changed, [&](const Versions& file) {
        return file.after->tree.language == stale.function.tree().language;
      });
    });
  }
  std::erase_if(trial.alarms, [](const drift::Drift& drift) { return drift.stale.empty(); });
  return trial;
}

}  // namespace

void for_each_half(const HalvesWanted& wanted, const std::function<void(const Half&)>& visit,
                   const Context& context) {
  History history(wanted.folders, context);
  std::vector<workspace::Commit> commits = history.repository().history();
  std::erase_if(commits, [&](const workspace::Commit& commit) {
    return !wanted.commits.empty() &&
           std::ranges::none_of(wanted.commits,
                                [&](const std::string& id) { return commit.id.starts_with(id); });
  });
  for (const Sample& sample : samples_of(history, std::move(commits), wanted.sample, context)) {
    if (sample.mirrors.empty()) continue;
    if (wanted.with_drift) history.go_before(sample.commit, sample.changed);
    const workspace::Files earlier = history.files_at(sample.commit.parent, sample.changed);
    const workspace::Files later = history.files_at(sample.commit.id, {});
    for (const Language port : ports_in(sample)) {
      const auto is_in_port = [&](const workspace::FilePtr& file) {
        return syntax::same_family(file->tree.language, port);
      };
      Half half{sample.commit};
      std::ranges::copy_if(
          sample.mirrors, std::back_inserter(half.mirrors),
          [&](const Trial::Mirror& mirror) { return is_in_port(mirror.changed.after.file); });
      std::ranges::copy_if(later, std::back_inserter(half.files), is_in_port);
      std::ranges::remove_copy_if(earlier, std::back_inserter(half.files), is_in_port);
      std::vector<Versions> changed;
      std::ranges::copy_if(sample.changed, std::back_inserter(changed), is_in_port,
                           &Versions::after);
      if (wanted.with_drift) half.found = history.drift_of(changed);
      visit(half);
    }
  }
}

std::vector<Trial> replay_commits(const std::vector<std::filesystem::path>& folders,
                                  std::size_t sample, const Context& context) {
  History history(folders, context);
  std::vector<Trial> trials;
  for (const Sample& each : samples_of(history, history.repository().history(), sample, context)) {
    history.go_before(each.commit, each.changed);
    for (const Language port : ports_in(each)) trials.push_back(try_half(history, each, port));
    trials.push_back(try_whole(history, each));
  }
  return trials;
}

}  // namespace cognate::training
