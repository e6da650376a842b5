#include "analysis/port/porting.h"

#include <algorithm>

#include "analysis/drift/differences/sketch.h"
#include "analysis/port/declined.h"
#include "analysis/port/merge.h"
#include "analysis/port/placing/translator.h"
#include "analysis/port/soundness.h"
#include "support/error.h"
#include "support/text.h"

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

std::size_t distance(const FunctionRef& one, const FunctionRef& other) {
  return drift::SketchPair(one, other).distance();
}

// What the writer knows of the two ports.
struct Reading {
  Reading(const FunctionRef& original, const FunctionRef& after, const FunctionRef& twin,
          const workspace::Files& files)
      : originals(after.file, *twin.file, files),
        twins(twin.file, *after.file, files),
        links(original, twin, &originals, &twins) {}

  const Codebase originals;
  const Codebase twins;
  const Links links;
};

Ported translated(const Change& change, const FunctionRef& twin, const workspace::Files& files,
                  Writer::Mode mode) {
  for (const FunctionRef* code : {&change.before, &change.after, &twin}) check_readable(*code);
  const Reading reading(change.before, change.after, twin, files);
  const Definition after(change.after, reading.links.original.setting());
  try {
    return Translator(reading.links, after, mode).run();
  } catch (const std::out_of_range&) {
    decline("the change or its twin has code of a shape that is not carried between languages");
  }
}

Ported port_to_copy(const Change& change, const FunctionRef& copy) {
  for (const FunctionRef* code : {&change.before, &change.after, &copy}) check_readable(*code);
  const workspace::Edit edit = merge_change(change.before, change.after, copy);
  const FunctionRef result = checked_result(copy, {edit}, change);
  if (result.node().size - copy.node().size != change.after.node().size - change.before.node().size)
    decline("precedence or indentation would regroup the copy's code");
  const auto least_arguments = [](const FunctionRef& function) {
    const std::vector<Parameter> all = parameters_of(function.tree(), function.node_id());
    return std::ranges::count(all, false, &Parameter::is_optional);
  };
  return {.edits = {edit},
          .result = result,
          .breaks_callers = least_arguments(result) != least_arguments(copy)};
}

Ported port_to_twin(const Change& change, const FunctionRef& twin, const workspace::Files& files) {
  Ported ported = translated(change, twin, files, Writer::Mode::Exact);
  std::erase_if(ported.edits, [&](const workspace::Edit& edit) {
    return twin.tree().source.text(edit.span) == edit.text;
  });
  if (ported.edits.empty())
    decline("the change is in something that the twin's language writes otherwise");
  ported.result = checked_result(twin, ported.edits, change);
  if (has_change(change, twin) &&
      distance(change.after, *ported.result) >= distance(change.after, twin))
    decline("the twin seems to have some of the change already");
  return ported;
}

Ported attempt(const Change& change, const FunctionRef& target, const workspace::Files& files) {
  const syntax::Language from = change.after.tree().language;
  const syntax::Language to = target.tree().language;
  if (target == change.after) decline("the copy is within the function that changed");
  if (!syntax::same_family(from, to)) return port_to_twin(change, target, files);
  try {
    return port_to_copy(change, target);
  } catch (const Declined&) {
    // A C++ twin of a C function need not be a copy of it.
    if (from == to) throw;
    return port_to_twin(change, target, files);
  }
}

Ported made_or_left(const Change& change, const FunctionRef& target, const auto& make) {
  Ported ported;
  try {
    ported = make();
  } catch (const Declined& declined) {
    ported.reason = declined.what();
  } catch (const Error& error) {
    // The edit takes its file past the parser's limits, or out of its script or cell.
    ported.reason = error.what();
  }
  ported.change = change;
  ported.target = target;
  return ported;
}

}  // namespace

void Ported::leave(std::string why) {
  edits.clear();
  elsewhere.clear();
  reason = std::move(why);
}

std::vector<FileEdits> Ported::all_edits() const {
  std::vector<FileEdits> all = elsewhere;
  if (!edits.empty()) all.insert(all.begin(), {target.file, edits});
  return all;
}

Ported port_change(const Change& change, const FunctionRef& target, const workspace::Files& files) {
  return made_or_left(change, target, [&] { return attempt(change, target, files); });
}

Ported port_as_proposed(const Change& change, const FunctionRef& target, std::string_view text) {
  return made_or_left(change, target, [&] {
    const syntax::Source& source = target.tree().source;
    const Span span = target.node().span;
    // Its lines may or may not have the target's margin.
    const syntax::Source answer{std::string(trim(text))};
    const std::string_view last = margin_at(answer, answer.text().size());
    const std::string_view margin = margin_at(source, span.begin);
    const bool has_margin = last.size() >= margin_at(source, span.end).size();
    const Edits edits{
        {span,
         Style(Links(target, target))
             .placed(without_margin(answer, {0, static_cast<std::uint32_t>(answer.text().size())}),
                     has_margin ? "" : margin)}};
    const FunctionRef result = checked_result(target, edits, change);
    if (result.place().signature != target.place().signature ||
        distance(change.after, result) >= distance(change.after, target))
      decline("the proposal does not make the change");
    return Ported{.edits = edits, .result = result};
  });
}

bool has_change(const Change& change, const FunctionRef& target) {
  return distance(change.after, target) < distance(change.before, target);
}

std::string draft_change(const Change& change, const FunctionRef& target,
                         const workspace::Files& files) {
  const syntax::Source& source = target.tree().source;
  const Span lines{source.line(source.line_of(target.node().span.begin)).begin,
                   source.line(source.last_line_of(target.node().span) + 1).begin};
  try {
    Edits edits = translated(change, target, files, Writer::Mode::Draft).edits;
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

std::string draft_function(const FunctionRef& function, const workspace::FilePtr& file,
                           const workspace::Files& files) {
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
    const Reading reading(original, function, model, files);
    const Definition definition(function, {&reading.originals, has_no_result(function)});
    Writer writer(reading.links, definition, Writer::Mode::Draft);
    return writer.function(writer.style().function(function.name(), model.name())) + "\n";
  } catch (const Declined& declined) {
    throw Error(declined.what());
  } catch (const std::out_of_range&) {
    throw Error("the function has code of a shape that is not carried between languages");
  }
}

}  // namespace cognate::port
