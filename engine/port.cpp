#include "engine/port.h"

#include <fmt/format.h>
#include <tbb/parallel_for_each.h>

#include <algorithm>
#include <array>
#include <map>
#include <set>

#include "analysis/clang/compiler.h"
#include "analysis/drift/siblings.h"
#include "analysis/port/settling.h"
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

// Adds one definition's edits to those of its file, unless they overlap. An import or a constant
// that two need is added once.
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

std::vector<FileEdits> files_of(const Group& group) {
  return combined({group.begin(), group.end()});
}

void settle(PortPlan& plan) { port::settle(port::pointers_to(plan.ports), plan.codebase); }

// An edit that only some of the ports with the change lead to may come from one that `port` wrote.
// Passing that on would reach places that the author's own change has nothing to do with.
void require_all_sources(const Group& group) {
  std::map<std::uint32_t, std::set<syntax::Language>> sources;
  for (const Port* each : group)
    sources[each->target.index].insert(each->change.after.tree().language);
  for (Port* each : group) {
    if (sources[each->target.index].size() < each->sources)
      each->leave(
          fmt::format("{} ports have the change, and not all lead to this edit; to take it from "
                      "this one, name its file",
                      each->sources));
  }
}

// Once several ports have a change, each of them leaves the same twin behind.
void drop_repeats(std::vector<Port>& ports) {
  std::vector<Port> kept;
  const auto repeats = [](const Port& one, const Port& other) {
    return one.target == other.target &&
           one.change.after.tree().language != other.change.after.tree().language;
  };
  for (const Port& each : ports) {
    const auto is_made = [&](const Port& other) { return other && repeats(each, other); };
    const auto is_listed = [&](const Port& other) { return repeats(each, other); };
    if (each || !(each.is_optional || std::ranges::any_of(ports, is_made) ||
                  std::ranges::any_of(kept, is_listed)))
      kept.push_back(each);
  }
  ports = std::move(kept);
}

void drop_clashes(const Group& group) {
  Edits edits;
  for (Port* each : group) {
    if (!combine(edits, each->edits))
      each->leave("another change falls on the same code; port that first");
  }
}

std::string text_of(const FileEdits& edited) {
  return workspace::edited_text(edited.file->tree.source.text(), edited.edits);
}

// A file that does not compile as it is, for lack of its flags or headers, may still gain no error.
void compile(const Group& group, const compiler::Buffers& headers, const Context& context) {
  const workspace::File& file = *group.front()->target.file;
  const auto edited = [&](const Group& made) {
    Edits edits;
    for (const Port* each : made) combine(edits, each->edits);
    return workspace::edited_text(file.tree.source.text(), edits);
  };
  try {
    compiler::Compiler clang(file.path, edited(group), headers, {.stop = context.stop});
    std::vector<compiler::Problem> known;
    const std::vector<compiler::Problem> found = clang.errors();
    const auto new_error = [&](const std::vector<compiler::Problem>& problems) -> std::string {
      for (const compiler::Problem& problem : problems) {
        if (std::ranges::count(known, problem.message, &compiler::Problem::message) == 0)
          return problem.message;
      }
      return {};
    };
    if (!found.empty()) {
      clang.update(file.tree.source.text());
      known = clang.errors();
    }
    const bool all_compile = new_error(found).empty();
    Group kept;
    for (Port* each : group) {
      kept.push_back(each);
      const std::string error =
          all_compile ? "" : new_error(group.size() == 1 ? found : clang.errors(edited(kept)));
      if (!error.empty()) {
        kept.pop_back();
        each->leave("the result would not compile: " + error);
      } else if (known.empty()) {
        each->checked = Port::Check::Compiled;
      } else {
        each->warning = "it has no new error, but did not compile before: " + known.front().message;
      }
    }
  } catch (const Error& error) {
    for (Port* each : group)
      each->warning = fmt::format("it could not be compiled: {}", error.what());
  }
}

void draft_what_is_left(PortPlan& plan) {
  tbb::parallel_for_each(plan.ports, [&](Port& each) {
    if (!each && each.draft.empty())
      each.draft = port::draft_change(each.change, each.target, plan.codebase);
  });
}

}  // namespace

std::vector<FileEdits> combined(const std::vector<const port::Ported*>& ports) {
  std::map<std::filesystem::path, FileEdits> by_path;
  for (const port::Ported* each : ports) {
    for (const auto& [file, edits] : each->all_edits()) {
      if (!combine(by_path.try_emplace(file->path, file).first->second.edits, edits)) return {};
    }
  }
  std::vector<FileEdits> found;
  found.reserve(by_path.size());
  for (auto& [path, file] : by_path) found.push_back(std::move(file));
  return found;
}

std::vector<FileEdits> PortPlan::files() const {
  std::vector<const port::Ported*> all;
  all.reserve(ports.size());
  for (const Port& each : ports) all.push_back(&each);
  return combined(all);
}

port::Ported ported_alone(const drift::Drift& drift, const drift::Stale& stale,
                          const workspace::Files& files) {
  if (stale.changed_differently) return {};
  port::Ported ported = port::port_change({drift.before, drift.after}, stale.function, files);
  port::settle(std::array{&ported}, files);
  return ported;
}

std::vector<Port> ports_for(const DriftReport& report) {
  std::vector<Port> ports;
  const auto add = [&](const drift::Drift& drift, bool is_optional, std::size_t sources) {
    for (const drift::Stale& stale : drift.stale) {
      ports.push_back(
          {{.change = {drift.before, drift.after},
            .target = stale.function,
            .reason = stale.changed_differently ? "it has changed too, in another way" : ""},
           stale.matching,
           is_optional,
           sources});
    }
  };
  const std::vector<std::size_t> sources = drift::count_changed_ports(report.found, report.changed);
  for (std::size_t at = 0; at < report.found.size(); ++at)
    add(report.found[at], false, sources[at]);
  for (const drift::Note& note : report.notes) {
    if (note.kind == drift::Note::Kind::Reworded && note.drift) add(*note.drift, true, 1);
  }
  return ports;
}

PortPlan plan_ports(std::vector<Port> wanted, workspace::Files files, const Context& context) {
  PortPlan plan{std::move(wanted), std::move(files)};
  tbb::parallel_for_each(plan.ports, [&](Port& each) {
    if (!each.reason.empty()) return;
    context.advance("porting", &each - plan.ports.data(), plan.ports.size());
    static_cast<port::Ported&>(each) = port::port_change(each.change, each.target, plan.codebase);
  });
  for (const auto& [path, group] : by_file(plan.ports)) require_all_sources(group);
  for (const auto& [path, group] : by_file(plan.ports)) drop_clashes(group);
  settle(plan);
  compiler::Buffers headers;
  for (const FileEdits& each : plan.files()) {
    if (traits_of(each.file->tree.language).hooks.clang)
      headers.emplace(each.file->path, text_of(each));
  }
  tbb::parallel_for_each(by_file(plan.ports), [&](const auto& file) {
    if (!headers.contains(file.first)) return;
    compiler::Buffers others = headers;
    others.erase(file.first);
    compile(file.second, others, context);
  });
  settle(plan);
  drop_repeats(plan.ports);
  draft_what_is_left(plan);
  return plan;
}

void test_ports(PortPlan& plan, const repair::TestCommand& command, repair::Seconds timeout,
                const Context& context) {
  const Groups groups = by_file(plan.ports);
  if (groups.empty()) return;
  const repair::SandboxPlan sandboxes(command, groups.begin()->first, context.stop);
  const auto run = [&](const Groups& made) {
    context.advance("running the tests", 0, 1);
    repair::Sandbox sandbox(sandboxes, context.stop);
    Group all;
    for (const auto& [path, group] : made) std::ranges::copy(group, std::back_inserter(all));
    for (const auto& [file, edits] : files_of(all)) {
      if (!workspace::lies_within(std::filesystem::weakly_canonical(file->path), sandboxes.root))
        throw Error(fmt::format("cannot test {}, which is outside {}",
                                workspace::display_path(file->path), sandboxes.root.string()));
      sandbox.write(file->path, workspace::edited_bytes(*file, edits));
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
      each->leave(!outcome.status
                      ? "the tests ran out of time"
                      : fmt::format("the tests fail with the edit{}{}", lines.empty() ? "" : ": ",
                                    lines.empty() ? "" : lines.back()));
    }
  }
  settle(plan);
  draft_what_is_left(plan);
}

void write_ports(const PortPlan& plan) {
  const std::vector<FileEdits> files = plan.files();
  // This refuses a file that has changed, before any is written.
  for (const auto& [file, edits] : files) workspace::edits_as_patch(*file, edits, file->path);
  for (const auto& [file, edits] : files) workspace::write_edits(*file, edits);
}

}  // namespace cognate::engine
