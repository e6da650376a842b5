#include "analysis/port/soundness.h"

#include <algorithm>
#include <map>
#include <set>

#include "analysis/drift/lineage.h"
#include "analysis/port/declined.h"
#include "analysis/port/writing/style.h"
#include "analysis/syntax/parser.h"
#include "analysis/syntax/words.h"
#include "analysis/twins/constants.h"
#include "support/text.h"

namespace cognate::port {
namespace {

using workspace::FunctionRef;
using Faults = std::set<std::string>;

std::optional<FunctionRef> find_again(const FunctionRef& target, const workspace::FilePtr& file,
                                      const workspace::Edits& edits) {
  // Its name may have changed, and a new helper or constant may come before it.
  const std::uint32_t start =
      target.is_named() ? target.function().name.begin : target.node().span.begin;
  std::size_t moved = start;
  for (const auto& [span, text] : edits) {
    if (span.end <= start && (span.begin < start || text.ends_with('\n') || target.is_named()))
      moved += text.size() - (span.end - span.begin);
  }
  if (target.is_named()) {
    for (const FunctionRef& found : workspace::functions_in({file})) {
      if (found.function().name.begin == moved) return found;
    }
    return drift::counterpart(target, file);
  }
  if (auto constant = clones::same_constant_in(target, file)) return constant;
  const auto& nodes = file->tree.nodes;
  const auto found = std::ranges::find_if(nodes, [&](const syntax::Node& node) {
    return node.kind == target.node().kind && node.span.begin == moved;
  });
  if (found == nodes.end()) return std::nullopt;
  return FunctionRef::unnamed(file, static_cast<NodeId>(found - nodes.begin()));
}

bool is_fixed(const Definition& code, NodeId name) {
  const NodeId holder = code.parent(name);
  const auto& words = code.own_words(holder);
  const Phrasebook& phrases = code.phrases();
  if (phrases.has("mutable_word"))
    return code.kind(holder) != Kind::Declare &&
           std::ranges::count(words, phrases["mutable_word"]) == 0;
  if (code.kind(holder) == Kind::Parameter && phrases.has("fixed_parameters")) return true;
  return code.kind(holder) != Kind::Declare && code.has_word(holder, phrases["constant_words"]);
}

// Some of these may be false alarms, so only those that an edit brings count.
Faults faults_in(const Definition& code, const std::set<std::string_view>& variables) {
  struct Uses {
    NodeId name = kNone;
    int reads = 0;
    int writes = 0;
  };
  std::map<std::uint16_t, Uses> by_binding;
  Faults faults;
  for (NodeId id = code.root(); id < code.end(); ++id) {
    if ((code.kind(id) == Kind::Name || code.kind(id) == Kind::Call) &&
        variables.contains(code.text(id)))
      faults.insert(code.quoted(id) + " would not be in scope");
    if (code.kind(id) != Kind::Local) continue;
    Uses& uses = by_binding[code.tree()[id].binding];
    if (uses.name == kNone) {
      for (const auto& [binding, other] : by_binding) {
        if (other.name == kNone || code.value(other.name) != code.value(id) ||
            code.phrases().has("mutable_word"))
          continue;
        const NodeId holder = code.parent(other.name);
        if (code.holds(code.kind(holder) == Kind::ForEach ? holder : code.parent(holder), id))
          faults.insert(code.quoted(id) + " would be declared twice");
      }
      uses.name = id;
      uses.writes = code.kind(code.parent(id)) == Kind::Declare ? 0 : 1;
    } else if (code.role(id) == Role::Declared && !code.traits().assignment_declares) {
      faults.insert(code.quoted(id) + " would be declared twice");
    } else if (code.role(id) == Role::Target || code.role(id) == Role::Declared) {
      ++uses.writes;
      if (is_fixed(code, uses.name))
        faults.insert(code.quoted(id) + " is a constant, and would be assigned");
    } else {
      ++uses.reads;
    }
  }
  for (const auto& [binding, uses] : by_binding) {
    if (uses.reads > 0 && uses.writes == 0)
      faults.insert(code.quoted(uses.name) + " would be read without a value");
    if (uses.reads == 0 && code.traits().unused_variables_fail &&
        code.kind(code.parent(uses.name)) != Kind::Parameter)
      faults.insert(code.quoted(uses.name) + " would be unused, which does not compile");
  }
  return faults;
}

std::set<std::string_view> remarks_in(const Definition& code) {
  std::set<std::string_view> lines;
  for (const Span comment : comments_in(code, code.span(code.root()))) {
    const std::vector<std::string_view> own = comment_lines(code, comment);
    lines.insert(own.begin(), own.end());
    if (own.empty() && contains(code.source().text(comment), "\\"))
      lines.insert(code.source().text(comment));
  }
  return lines;
}

}  // namespace

FunctionRef checked_result(const FunctionRef& target, const workspace::Edits& edits,
                           const Change& change) {
  const workspace::File& file = *target.file;
  const workspace::FilePtr edited = workspace::edited_file(file, edits);
  const bool is_macro = !target.is_named() && file.tree.functions.empty() &&
                        traits_of(file.tree.language).hooks.preprocessor;
  const auto result = is_macro || workspace::parses_as_well(edited->tree, file.tree)
                          ? find_again(target, edited, edits)
                          : std::nullopt;
  if (!result || (result->function().has_error && !target.function().has_error))
    decline("the result would not parse");

  const Definition before(target);
  const Definition after(*result);
  std::set<std::string_view> variables;
  for (const Definition* code : {&before, &after}) {
    for (NodeId id = code->root(); id < code->end(); ++id) {
      if (code->kind(id) == Kind::Local) variables.insert(code->value(id));
    }
  }
  const Faults known = faults_in(before, variables);
  for (const std::string& fault : faults_in(after, variables)) {
    if (!known.contains(fault)) throw Declined(fault);
  }
  const auto kept = remarks_in(after);
  const auto shared = remarks_in(Definition(change.before));
  // Each port spells the names in a comment in its own way.
  const auto is_shared = [&](std::string_view line) {
    return std::ranges::any_of(shared, [&](std::string_view own) {
      return syntax::plain_name(trim(line, ".")) == syntax::plain_name(trim(own, "."));
    });
  };
  for (const std::string_view line : remarks_in(before)) {
    if (!kept.contains(line) && !is_shared(line))
      decline("the twin's comment \"{}\" would be lost", line);
  }
  return *result;
}

}  // namespace cognate::port
