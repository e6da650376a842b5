#include "analysis/port/porting.h"

#include <algorithm>
#include <map>

#include "analysis/drift/edit_summary.h"
#include "analysis/port/merge.h"
#include "analysis/port/translation.h"
#include "analysis/syntax/parser.h"
#include "analysis/syntax/traits.h"
#include "support/text.h"

namespace cognate::drift {
namespace {

using syntax::Kind;
using syntax::kNone;
using workspace::FunctionRef;

struct Replacement {
  PartId before;
  PartId after;
};

// The smallest expression that holds the whole edit, if the edit lies in one statement.
std::optional<Replacement> replacement_in(const EditSummary& edit) {
  const auto& [before, after] = edit.versions();
  if (edit.touched().size() != 1 || !edit.changes_one_clause()) return std::nullopt;
  const ClauseId clause = edit.touched().front();
  const ClauseId later = before.clauses[clause].counterpart;
  if (clause == 0 || later == kNone || before.hash(clause) == after.hash(later))
    return std::nullopt;

  for (Replacement found{before.root(clause), after.root(later)};;) {
    const Part& one = before.parts[found.before];
    const Part& other = after.parts[found.after];
    if (one.label != other.label || before.value(found.before) != after.value(found.after) ||
        one.operands.size() != other.operands.size())
      return found;
    std::vector<Replacement> differing;
    for (std::size_t at = 0; at < one.operands.size(); ++at) {
      if (before.parts[one.operands[at]].hash != after.parts[other.operands[at]].hash)
        differing.push_back({one.operands[at], other.operands[at]});
    }
    if (differing.size() != 1) return found;
    found = differing.front();
  }
}

// The twin's part that stands for `part`. The expression around it must agree too, so that the
// twin computes the same thing at that place.
std::optional<PartId> counterpart_of(PartId part, const SketchPair& pair) {
  const auto& [own, twin] = pair;
  const ClauseId clause = own.clauses[own.parts[part].clause].counterpart;
  if (clause == kNone) return std::nullopt;
  const PartId whole = own.parts[part].operands.empty() ? own.parts[part].parent : part;
  std::vector<PartId> found;
  std::ranges::copy_if(twin.clauses[clause].parts, std::back_inserter(found), [&](PartId other) {
    const PartId around = whole == part ? other : twin.parts[other].parent;
    return twin.parts[other].hash == own.parts[part].hash &&
           twin.parts[around].hash == own.parts[whole].hash;
  });
  const auto same_here =
      std::ranges::count(own.clauses[own.parts[part].clause].parts, own.parts[whole].hash,
                         [&](PartId other) { return own.parts[other].hash; });
  if (found.size() != 1 || same_here != 1) return std::nullopt;
  return found.front();
}

// Whether the token says no more than its part of the sketch does.
bool is_plainly_written(const Sketch& sketch, PartId part, const syntax::Token& token,
                        const syntax::Synonyms& language) {
  const std::string_view text = sketch.tree().source.text(token.span);
  const std::string_view value = sketch.value(part);
  switch (sketch.kind(part)) {
    case Kind::Number:
      return text == "-" || text == value.substr(value.starts_with('-') ? 1 : 0) ||
             (text.starts_with("0x") && text.find_first_of("uUlL") == std::string_view::npos);
    case Kind::String:
      return text.size() == value.size() + 2;
    case Kind::Binary:
    case Kind::Unary:
    case Kind::Assign:
    case Kind::Range:
      return text == trim(syntax::unified(language.spellings, value)) ||
             (sketch.kind(part) == Kind::Range && is_one_of(text, ".. ..="));
    case Kind::Index:
      return is_one_of(text, "[ ]");
    case Kind::Call:
    case Kind::Member:
    case Kind::Name:
      return text == value || is_one_of(text, ". -> ( ) , this self") ||
             syntax::unified(language.calls, text) == value;
    default:
      return sketch.kind(part) == Kind::Local || sketch.kind(part) == Kind::Boolean;
  }
}

// Whether the tree shows all of the edit: each token that came or went is one that the sketches
// gained or lost too, and not a `*`, a cast, a suffix or another spelling of an operator.
bool is_all_in_tree(const EditSummary& edit, Replacement replacement) {
  const auto hidden_tokens = [](const Sketch& sketch, PartId changed) {
    const syntax::Synonyms& language = syntax::synonyms_for({sketch.tree().language});
    const auto inside = [&](syntax::Span span, const syntax::Token& token) {
      return span.begin <= token.span.begin && token.span.end <= span.end;
    };
    Multiset keys;
    for (const syntax::Token& token : significant(tokens_of(sketch.function))) {
      // The innermost part around the token, if it is the changed one or lies in it.
      std::optional<PartId> holder;
      for (PartId part = changed;
           part < sketch.parts.size() &&
           sketch.parts[part].node < sketch.tree().end_of(sketch.parts[changed].node);
           ++part) {
        if (inside(sketch.node(part).span, token)) holder = part;
      }
      if (!holder || !is_plainly_written(sketch, *holder, token, language))
        keys.push_back(token.key);
    }
    std::ranges::sort(keys);
    return keys;
  };
  return hidden_tokens(edit.versions().left, replacement.before) ==
         hidden_tokens(edit.versions().right, replacement.after);
}

// A variable that is out of scope would parse as a name that neither function has.
bool uses_only_known_names(const FunctionRef& edited, const FunctionRef& original,
                           const FunctionRef& changed) {
  const auto has_name = [](const FunctionRef& function, std::string_view name) {
    return std::ranges::any_of(function.nodes(), [&](const syntax::Node& known) {
      return known.kind == Kind::Name && function.tree().source.text(known.span) == name;
    });
  };
  const bool is_copy = syntax::same_family(original.tree().language, changed.tree().language);
  return std::ranges::all_of(edited.nodes(), [&](const syntax::Node& node) {
    if (node.kind != Kind::Name) return true;
    const std::string_view name = edited.tree().source.text(node.span);
    return has_name(original, name) || (is_copy && has_name(changed, name));
  });
}

// Go refuses to compile a variable that is never used.
std::size_t count_unused_variables(const workspace::FunctionRef& function) {
  std::map<std::uint16_t, int> uses;
  for (const syntax::Node& node : function.nodes()) {
    if (node.binding != 0)
      uses[node.binding] +=
          node.role == syntax::Role::Declared || node.role == syntax::Role::Target ? 0 : 1;
  }
  return std::ranges::count(uses, 0, [](const auto& entry) { return entry.second; });
}

// The stale function with the edit made, if that parses as well as before, with its names in scope.
std::optional<FunctionRef> if_sound(const Edit& edit, const Drift& drift,
                                    const FunctionRef& stale) {
  const workspace::File& file = *stale.file;
  if (file.tree.source.text().size() + edit.text.size() > syntax::kMaxSourceBytes)
    return std::nullopt;
  const FunctionRef edited{edited_file(file, {edit}), stale.index};
  const syntax::Tree& tree = edited.tree();
  if (!workspace::parses_as_well(tree, file.tree) ||
      tree.functions.size() > file.tree.functions.size() || edited.node_id() >= tree.nodes.size() ||
      edited.node().kind != stale.node().kind || !uses_only_known_names(edited, stale, drift.after))
    return std::nullopt;
  if (traits_of(file.tree.language).unused_variables_fail &&
      count_unused_variables(edited) > count_unused_variables(stale))
    return std::nullopt;
  if (SketchPair(drift.after, edited).distance() > SketchPair(drift.before, stale).distance())
    return std::nullopt;
  return edited;
}

std::optional<Edit> port_to_copy(const Drift& drift, const FunctionRef& copy) {
  auto edit = merge_change(drift.before, drift.after, copy);
  const auto edited = edit ? if_sound(*edit, drift, copy) : std::nullopt;
  // Precedence or indentation may have regrouped the code.
  if (!edited ||
      edited->node().size - copy.node().size != drift.after.node().size - drift.before.node().size)
    return std::nullopt;
  return edit;
}

std::optional<Edit> port_to_twin(const Drift& drift, const FunctionRef& twin) {
  const EditSummary summary(drift.before, drift.after);
  const auto replacement = replacement_in(summary);
  if (!replacement || !is_all_in_tree(summary, *replacement)) return std::nullopt;
  const auto target = counterpart_of(replacement->before, SketchPair(drift.before, twin));
  if (!target) return std::nullopt;
  auto edit = translate({summary.versions(), replacement->before, replacement->after,
                         SketchPair(drift.after, twin), *target});
  const auto edited = edit ? if_sound(*edit, drift, twin) : std::nullopt;
  // Precedence may have regrouped the expression, so the one around it must agree as it did.
  if (!edited || !counterpart_of(replacement->after, SketchPair(drift.after, *edited)))
    return std::nullopt;
  return edit;
}

}  // namespace

std::optional<Edit> port_change(const Drift& drift, const Stale& stale) {
  const FunctionRef& target = stale.function;
  if (target == drift.after || target.function().has_error || drift.after.function().has_error ||
      drift.before.function().has_error)
    return std::nullopt;
  const bool is_copy = syntax::same_family(target.tree().language, drift.after.tree().language);
  return is_copy ? port_to_copy(drift, target) : port_to_twin(drift, target);
}

}  // namespace cognate::drift
