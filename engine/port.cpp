#include "engine/port.h"

#include <fmt/format.h>
#include <tbb/parallel_for_each.h>

#include <algorithm>
#include <map>

#include "analysis/clang/compiler.h"
#include "analysis/syntax/traits.h"
#include "analysis/workspace/disk.h"
#include "support/error.h"
#include "support/text.h"

namespace cognate::engine {
namespace {

using workspace::Edit;
using workspace::Edits;
using Group = std::vector<Port*>;
using Groups = std::map<std::filesystem::path, Group>;

Groups by_file(std::vector<Port>& ports) {
  Groups groups;
  for (Port& each : ports) {
    if (!each.edits.empty()) groups[each.target.file->path].push_back(&each);
  }
  return groups;
}

std::string edited_text(const Group& group) {
  Edits edits;
  for (const Port* each : group) combine(edits, each->edits);
  return workspace::edited_text(group.front()->target.tree().source.text(), edits);
}

void drop_clashes(const Group& group) {
  Edits edits;
  for (Port* each : group) {
    if (!combine(edits, each->edits))
      each->leave("another change falls on the same code; port that first");
  }
}

// A file that does not compile as it is, for lack of its flags or headers, may still gain no error.
void compile(const Group& group, const Context& context) {
  const workspace::File& file = *group.front()->target.file;
  try {
    compiler::Compiler clang(file.path, file.tree.source.text(), {}, {.stop = context.stop});
    const std::vector<compiler::Problem> known = clang.errors();
    const auto new_error = [&](const Group& made) -> std::string {
      for (const compiler::Problem& problem : clang.errors(edited_text(made))) {
        if (std::ranges::count(known, problem.message, &compiler::Problem::message) == 0)
          return problem.message;
      }
      return {};
    };
    const bool all_compile = new_error(group).empty();
    Group kept;
    for (Port* each : group) {
      kept.push_back(each);
      if (const std::string error = all_compile ? "" : new_error(kept); !error.empty()) {
        kept.pop_back();
        each->leave("the result would not compile: " + error);
      } else if (known.empty()) {
        each->checked = Port::Check::Compiled;
      }
    }
  } catch (const Error&) {
    // Without Clang, the edits are still "parsed".
    return;
  }
}

}  // namespace

void Port::leave(std::string why) {
  edits.clear();
  reason = std::move(why);
}

bool combine(Edits& all, const Edits& more) {
  Edits joined = all;
  for (const Edit& edit : more) {
    if (std::ranges::none_of(
            all, [&](const Edit& own) { return own.span == edit.span && own.text == edit.text; }))
      joined.push_back(edit);
  }
  std::ranges::stable_sort(
      joined, {}, [](const Edit& edit) { return std::pair(edit.span.begin, edit.span.end); });
  if (std::ranges::adjacent_find(joined, [](const Edit& one, const Edit& next) {
        return next.span.begin < one.span.end;
      }) != joined.end())
    return false;
  all = std::move(joined);
  return true;
}

std::vector<FileEdits> PortPlan::files() const {
  std::map<std::filesystem::path, FileEdits> by_path;
  for (const Port& each : ports) {
    if (!each.edits.empty())
      combine(by_path.try_emplace(each.target.file->path, each.target.file).first->second.edits,
              each.edits);
  }
  std::vector<FileEdits> found;
  found.reserve(by_path.size());
  for (auto& [path, file] : by_path) found.push_back(std::move(file));
  return found;
}

Edits edits_for(const drift::Drift& drift, const drift::Stale& stale) {
  return stale.changed_differently
             ? Edits()
             : port::port_change({drift.before, drift.after}, stale.function).edits;
}

std::vector<Port> ports_for(const DriftReport& report) {
  std::vector<Port> ports;
  for (const drift::Drift& drift : report.found) {
    for (const drift::Stale& stale : drift.stale) {
      ports.push_back(
          {.change = {drift.before, drift.after},
           .target = stale.function,
           .matching = stale.matching,
           .reason = stale.changed_differently ? "it has changed too, in another way" : ""});
    }
  }
  return ports;
}

PortPlan plan_ports(std::vector<Port> wanted, const Context& context) {
  tbb::parallel_for_each(wanted, [&](Port& each) {
    if (!each.reason.empty()) return;
    context.advance("porting", &each - wanted.data(), wanted.size());
    port::Ported ported = port::port_change(each.change, each.target);
    each.edits = std::move(ported.edits);
    each.reason = std::move(ported.reason);
  });
  for (const auto& [path, group] : by_file(wanted)) drop_clashes(group);
  tbb::parallel_for_each(by_file(wanted), [&](const auto& file) {
    if (traits_of(file.second.front()->target.tree().language).hooks.clang)
      compile(file.second, context);
  });
  tbb::parallel_for_each(wanted, [](Port& each) {
    if (each.edits.empty()) each.draft = port::draft_change(each.change, each.target);
  });
  return {std::move(wanted)};
}

void test_ports(PortPlan& plan, const repair::TestCommand& command, repair::Seconds timeout,
                const Context& context) {
  const Groups groups = by_file(plan.ports);
  if (groups.empty()) return;
  const repair::SandboxPlan sandboxes(command, groups.begin()->first, context.stop);
  const auto run = [&](const Groups& made) {
    context.advance("running the tests", 0, 1);
    repair::Sandbox sandbox(sandboxes, context.stop);
    for (const auto& [path, group] : made) {
      if (!workspace::lies_within(std::filesystem::weakly_canonical(path), sandboxes.root))
        throw Error(fmt::format("cannot test {}, which is outside {}",
                                workspace::display_path(path), sandboxes.root.string()));
      sandbox.write(path, syntax::encode_like(workspace::read_bytes(path), edited_text(group)));
    }
    repair::Outcome outcome = sandbox.run(timeout);
    if (outcome.status == 126 || outcome.status == 127)
      throw Error("the test command cannot start: " + std::string(trim(outcome.output)));
    return outcome;
  };
  const repair::Outcome whole = run(groups);
  // Tests that fail without any edit cannot tell which one is at fault.
  const bool can_tell = !whole.passed() && groups.size() > 1 && run({}).passed();
  Groups kept;
  for (const auto& [path, group] : groups) {
    kept.emplace(path, group);
    const repair::Outcome outcome = can_tell ? run(kept) : whole;
    if (!outcome.passed()) kept.erase(path);
    const std::vector<std::string_view> lines = split(outcome.output, "\r\n");
    for (Port* each : group) {
      each->checked = Port::Check::Tested;
      if (outcome.passed()) continue;
      each->draft = port::draft_change(each->change, each->target);
      each->leave(!outcome.status
                      ? "the tests ran out of time"
                      : fmt::format("the tests fail with the edit{}{}", lines.empty() ? "" : ": ",
                                    lines.empty() ? "" : lines.back()));
    }
  }
}

void write_ports(const PortPlan& plan) {
  const std::vector<FileEdits> files = plan.files();
  // This refuses a file that has changed, before any is written.
  for (const auto& [file, edits] : files) workspace::edits_as_patch(*file, edits, file->path);
  for (const auto& [file, edits] : files) workspace::write_edits(*file, edits);
}

}  // namespace cognate::engine
