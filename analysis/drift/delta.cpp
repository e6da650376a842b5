#include "analysis/drift/delta.h"

#include <algorithm>
#include <numeric>

#include "analysis/drift/messages.h"
#include "analysis/syntax/characters.h"
#include "analysis/syntax/literals.h"
#include "analysis/syntax/neutral_nodes.h"
#include "analysis/syntax/words.h"
#include "support/text.h"

namespace cognate::drift {
namespace {

using syntax::Kind;
using syntax::kNone;

void add_features(const syntax::Tree& tree, syntax::NodeId id, Multiset& features) {
  const Kind kind = tree[id].kind;
  const std::string_view value = tree.value(id);
  if (kind == Kind::String || syntax::is_pattern(tree, id)) {
    std::ranges::copy(pieces_of(syntax::string_value(tree, id)), std::back_inserter(features));
  } else if (syntax::has_name(kind)) {
    for (const std::string_view word : syntax::words_in(value)) {
      if (lower_case(word) != "get") features.push_back(syntax::word_hash(word));
    }
  } else if (kind != Kind::Parameter && (kind != Kind::Assign || value != "=")) {
    const std::string_view sign = kind != Kind::Binary || !is_one_of(value, "> >=") ? value
                                  : value == ">"                                    ? "<"
                                                                                    : "<=";
    features.push_back(hash_combine(static_cast<std::uint64_t>(kind), hash_text(sign)));
  }
}

// A first value for a variable that has none in the other version. Some languages give one by
// themselves, and some demand it.
bool initialises(const Sketch& after, ClauseId clause, const Sketch& before) {
  const std::vector<PartId>& parts = after.clauses[clause].parts;
  if (parts.size() != 3 || after.kind(parts[0]) != Kind::Assign ||
      after.node(parts[1]).role != syntax::Role::Declared || syntax::has_name(after.kind(parts[2])))
    return false;
  const std::span<const syntax::Node> nodes = before.function.nodes();
  return std::ranges::adjacent_find(nodes, [&](const syntax::Node& node, const syntax::Node& next) {
           return node.kind == Kind::Declare &&
                  before.tree().text_of_symbol(next.symbol) == after.value(parts[1]);
         }) != nodes.end();
}

}  // namespace

Multiset pieces_of(std::string_view text) {
  Multiset pieces;
  for (const std::string_view word : syntax::words_in(text)) pieces.push_back(hash_text(word));
  for (const char& letter : text) {
    if (!syntax::is_word_character(letter) && !syntax::is_space(letter) && letter != '\\')
      pieces.push_back(hash_text({&letter, 1}));
  }
  return pieces;
}

Multiset delta_between(Multiset before, Multiset after) {
  std::ranges::sort(before);
  std::ranges::sort(after);
  Multiset delta;
  std::ranges::set_difference(before, after, std::back_inserter(delta));
  for (std::uint64_t& feature : delta) feature = ~feature;
  std::ranges::set_difference(after, before, std::back_inserter(delta));
  std::ranges::sort(delta);
  return delta;
}

Multiset delta_of(const Versions& file) {
  const auto features_in = [](const syntax::Tree& tree) {
    Multiset features;
    for (syntax::NodeId id = 1; id < tree.nodes.size(); ++id) add_features(tree, id, features);
    return features;
  };
  return delta_between(features_in(file.before->tree), features_in(file.after->tree));
}

ClauseFeatures::ClauseFeatures(const Sketch& sketch)
    : sketch_(sketch), messages_(messages_in(sketch.function)) {}

Multiset ClauseFeatures::of(const std::vector<ClauseId>& clauses, bool with_variables) const {
  Multiset features;
  for (const ClauseId clause : clauses) {
    syntax::NodeId message_end = 0;
    for (const PartId part : sketch_.clauses[clause].parts) {
      const syntax::NodeId node = sketch_.parts[part].node;
      const Kind kind = sketch_.kind(part);
      if (messages_.contains(node)) message_end = sketch_.tree().end_of(node);
      if (node >= message_end && part != 0 && (kind != Kind::Local || with_variables))
        add_features(sketch_.tree(), node, features);
    }
  }
  std::ranges::sort(features);
  return features;
}

Multiset ClauseFeatures::all() const {
  std::vector<ClauseId> clauses(sketch_.clauses.size());
  std::iota(clauses.begin(), clauses.end(), 0);
  return of(clauses, false);
}

std::vector<Run> runs_in(const SketchPair& versions) {
  const auto& [before, after] = versions;
  std::vector<Run> runs(1);
  for (ClauseId old = 0, now = 0; old < before.clauses.size() || now < after.clauses.size();) {
    if (old < before.clauses.size() && before.clauses[old].counterpart == kNone) {
      if (!initialises(before, old, after)) runs.back().before.push_back(old);
      ++old;
    } else if (after.clauses[now].counterpart == kNone) {
      if (!initialises(after, now, before)) runs.back().after.push_back(now);
      ++now;
    } else if (before.hash(old) != after.hash(now)) {
      runs.back().before.push_back(old++);
      runs.back().after.push_back(now++);
    } else {
      runs.emplace_back();
      ++old;
      ++now;
    }
  }
  std::erase_if(runs, [](const Run& run) { return run.before.empty() && run.after.empty(); });
  const ClauseFeatures earlier(before);
  const ClauseFeatures later(after);
  for (Run& run : runs)
    run.delta = delta_between(earlier.of(run.before, true), later.of(run.after, true));
  return runs;
}

}  // namespace cognate::drift
