#include "analysis/port/porting.h"

#include <algorithm>

#include "analysis/drift/differences/sketch.h"
#include "analysis/port/declined.h"
#include "analysis/port/merge.h"
#include "analysis/port/soundness.h"
#include "analysis/port/translation.h"
#include "support/error.h"

namespace cognate::port {
namespace {

using workspace::Edits;
using workspace::FunctionRef;

// The writer recurses, and compares each new node with all the old ones.
constexpr std::size_t kMostNodes = 50'000;
constexpr std::size_t kMostDepth = 150;

void check_readable(const FunctionRef& code) {
  const NodeId body = code.tree().child(code.node_id(), Role::Body);
  // A macro before the signature is no reason to distrust the body.
  const auto nodes = code.nodes().subspan(body == kNone ? 0 : body - code.node_id());
  if (std::ranges::count(nodes, Kind::Error, &syntax::Node::kind) > 0)
    decline("`{}` has code that could not be parsed", code.name());
  std::vector<NodeId> open;
  for (NodeId id = code.node_id(); id < code.tree().end_of(code.node_id()); ++id) {
    while (!open.empty() && open.back() <= id) open.pop_back();
    open.push_back(code.tree().end_of(id));
    if (open.size() > kMostDepth || code.node().size > kMostNodes)
      decline("`{}` is too large, or nests too deeply", code.name());
  }
}

Edits translated(const Change& change, const FunctionRef& twin, Writer::Mode mode) {
  for (const FunctionRef* code : {&change.before, &change.after, &twin}) check_readable(*code);
  return translate_change(Links(change.before, twin), Definition(change.after), mode);
}

Ported port_to_copy(const Change& change, const FunctionRef& copy) {
  for (const FunctionRef* code : {&change.before, &change.after, &copy}) check_readable(*code);
  const auto edit = merge_change(change.before, change.after, copy);
  if (!edit)
    decline("the copy differs on the changed lines, or may lack a name that the change uses");
  const FunctionRef result = checked_result(copy, {*edit}, change.before);
  if (result.node().size - copy.node().size != change.after.node().size - change.before.node().size)
    decline("precedence or indentation would regroup the copy's code");
  return {{*edit}, result};
}

Ported port_to_twin(const Change& change, const FunctionRef& twin) {
  Edits edits = translated(change, twin, Writer::Mode::Exact);
  std::erase_if(edits, [&](const workspace::Edit& edit) {
    return twin.tree().source.text(edit.span) == edit.text;
  });
  if (edits.empty())
    decline("the change is in something that the twin's language writes otherwise");
  const FunctionRef result = checked_result(twin, edits, change.before);
  const auto distance = [&](const FunctionRef& version) {
    return drift::SketchPair(change.after, version).distance();
  };
  if (has_change(change, twin) && distance(result) >= distance(twin))
    decline("the twin seems to have some of the change already");
  return {std::move(edits), result};
}

}  // namespace

Ported port_change(const Change& change, const FunctionRef& target) {
  try {
    if (target == change.after) decline("the copy is within the function that changed");
    if (!syntax::same_family(target.tree().language, change.after.tree().language))
      return port_to_twin(change, target);
    return port_to_copy(change, target);
  } catch (const Declined& declined) {
    return {.reason = declined.what()};
  } catch (const Error& error) {
    // The edit takes its file past the parser's limits.
    return {.reason = error.what()};
  }
}

bool has_change(const Change& change, const FunctionRef& target) {
  return drift::SketchPair(change.after, target).distance() <
         drift::SketchPair(change.before, target).distance();
}

std::string draft_change(const Change& change, const FunctionRef& target) {
  const syntax::Source& source = target.tree().source;
  const Span lines{source.line(source.line_of(target.node().span.begin)).begin,
                   source.line(source.last_line_of(target.node().span) + 1).begin};
  try {
    Edits edits = translated(change, target, Writer::Mode::Draft);
    std::erase_if(edits, [&](const workspace::Edit& edit) {
      return edit.span.begin < lines.begin || edit.span.end > lines.end;
    });
    for (workspace::Edit& edit : edits)
      edit.span = {edit.span.begin - lines.begin, edit.span.end - lines.begin};
    return edits.empty() ? "" : workspace::edited_text(source.text(lines), edits);
  } catch (const Declined&) {
    return {};
  }
}

std::string draft_function(const FunctionRef& function, const workspace::FilePtr& file) {
  if (file->tree.functions.empty())
    throw Error(file->path.filename().string() + " has no function to take its style from");
  // The nearest neighbour that is ported, best of the same class, shows where it goes.
  std::vector<FunctionRef> neighbours = workspace::functions_in({function.file});
  std::ranges::stable_sort(neighbours, {}, [&](const FunctionRef& each) {
    return std::pair(each.owner() != function.owner(),
                     std::abs(std::int64_t{each.index} - function.index));
  });
  const auto twin_of = [&](const FunctionRef& each) {
    return namesake_in(file, each.owner(), each.name());
  };
  const auto ported = std::ranges::find_if(
      neighbours, [&](const FunctionRef& each) { return twin_of(each).has_value(); });
  const FunctionRef original = ported != neighbours.end() ? *ported : function;
  const FunctionRef model = twin_of(original).value_or(FunctionRef{file, 0});
  try {
    for (const FunctionRef* code : {&function, &original, &model}) check_readable(*code);
    const Links links(original, model);
    const Definition definition(function);
    Writer writer(links, definition, Writer::Mode::Draft);
    return writer.function(writer.style().function(function.name(), model.name())) + "\n";
  } catch (const Declined& declined) {
    throw Error(declined.what());
  }
}

}  // namespace cognate::port
