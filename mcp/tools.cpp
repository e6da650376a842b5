#include "mcp/tools.h"

#include <algorithm>

#include "analysis/syntax/parser.h"
#include "analysis/workspace/coverage.h"
#include "analysis/workspace/disk.h"
#include "engine/twin_names.h"
#include "engine/twins.h"
#include "engine/upstream.h"
#include "mcp/arguments.h"
#include "mcp/results.h"
#include "report/comments.h"
#include "report/drift.h"
#include "report/patches.h"
#include "report/port.h"
#include "report/twins.h"
#include "report/upstream.h"
#include "support/error.h"
#include "support/text.h"

namespace cognate::mcp {
namespace {

using Type = Parameter::Type;

constexpr std::size_t kPageLength = 20;
constexpr std::size_t kMatches = 5;
constexpr std::size_t kPatches = 10;

struct Call {
  const Arguments& arguments;
  const engine::ProjectFinder& projects;
  const engine::Project& project;
  const Context& context;
  engine::PatchFinder& patch_finder;
  engine::WarmIndex& index;

  engine::Target target(const std::string& name) const {
    auto given = arguments.target(name);
    if (!given) throw ProtocolError(ErrorCode::InvalidParams, "`" + name + "` is required");
    return std::move(*given);
  }
};

std::string twins(const Call& call) {
  const engine::PairedPorts ports = engine::pair_ports(
      call.target("left").path, call.target("right").path, call.projects, call.context);
  return report::ports_json(ports, nullptr);
}

std::string most_like(const workspace::FunctionRef& function, const Call& call) {
  return report::similar_json(engine::similar_to(
      function, call.project, call.arguments.count("top", kMatches), call.index, call.context));
}

std::string similar(const Call& call) {
  return most_like(engine::load_function(call.target("function"), call.context), call);
}

std::string exists(const Call& call) {
  const std::string language = call.arguments.text("language").value_or("");
  const auto dialect = syntax::dialect_named(lower_case(language));
  if (!dialect) throw Error("unknown language " + language);
  const auto file = std::make_shared<const workspace::File>(
      call.project.settings.root / "(new code)",
      syntax::parse(call.arguments.text("code").value_or(""), *dialect));
  if (std::ranges::count(file->tree.functions, syntax::kNone, &syntax::Function::parent) != 1)
    throw Error("`code` must hold one whole function, as a file of its language would");
  return most_like({file, 0}, call);
}

std::string compare(const Call& call) {
  return report::comparison_json(
      engine::compare(call.target("left"), call.target("right"), call.projects, call.context));
}

engine::DriftReport drift_of(const Call& call) {
  const std::string since = call.arguments.text("since").value_or("HEAD");
  if (contains(since, ".."))
    throw Error("`since` takes one revision, which the working tree is compared with");
  std::vector<engine::Target> targets;
  if (auto target = call.arguments.target("path")) targets.push_back(std::move(*target));
  engine::DriftReport report =
      engine::drift_since({since}, targets, call.project, call.index, call.context);
  // An agent would take an empty list for a clean result.
  if (report.found.empty() && !report.unread_changes.empty()) {
    const workspace::Skipped& file = report.unread_changes.front();
    throw Error("cannot judge the change to " + file.path.string() + ": " + file.reason);
  }
  return report;
}

std::string drift(const Call& call) { return report::drift_json(drift_of(call)); }

engine::UpstreamReport upstream_of(const Call& call) {
  return engine::upstream_since(call.arguments.text("since"), call.project, call.context);
}

std::string upstream(const Call& call) { return report::upstream_json(upstream_of(call)); }

Json names_json(const engine::PortPlan& plan) {
  Json list = Json::array();
  for (const engine::Port& each : plan.ports) {
    const auto names =
        engine::twin_names(each.change.before, each.change.after, each.target, plan.codebase);
    if (names.empty()) continue;
    const workspace::Place twin = each.target.place();
    list.push_back({{"path", workspace::display_path(twin.path)},
                    {"start_line", twin.start_line},
                    {"names", names}});
  }
  return list;
}

std::string port(const Call& call) {
  if (const auto to = call.arguments.target("to")) {
    const workspace::FunctionRef function =
        engine::load_function(call.target("path"), call.context);
    return report::json_text(
        {{"from", report::place_json(function.place())},
         {"path", to->path.string()},
         {"draft",
          port::draft_function(function, workspace::load_file(to->path, call.context),
                               call.index.load(call.project.list(), call.context).files)}});
  }
  const auto planned = [&](auto report) {
    engine::PortPlan plan =
        engine::plan_ports(engine::ports_for(report), report.files, call.context);
    plan.left_out = std::move(report.left_out);
    Json result = Json::parse(report::port_json(plan));
    result["dictionary"] = names_json(plan);
    return report::json_text(result);
  };
  if (!call.arguments.flag("upstream")) return planned(drift_of(call));
  if (call.arguments.text("path")) throw Error("`path` does not go with `upstream`");
  return planned(upstream_of(call));
}

std::string doc(const Call& call) {
  return report::comments_json(
      engine::make_comments({.targets = {call.target("path")}}, call.projects, call.context));
}

std::string fix(const Call& call) {
  const engine::Target target = call.target("path");
  const workspace::FilePtr file = workspace::load_file(target.path, call.context);
  const engine::RepairJob job{
      .file = file,
      .line = target.line,
      .neighbours = engine::neighbours_of(*file, call.projects, call.context),
      .top = call.arguments.count("top", kPatches)};
  const engine::RepairResults found = call.patch_finder.find_patches(job, call.context);
  Json result = Json::parse(report::patches_json(found, {}));
  if (!found.compiler_warning.empty()) result["warning"] = found.compiler_warning;
  return report::json_text(result);
}

struct Tool {
  std::string_view name;
  std::string_view description;
  std::string (*run)(const Call&);
  std::vector<Parameter> parameters;
  std::string_view with_bodies;  // the key of the places that get their code
};

const std::vector<Tool>& all_tools() {
  static const std::vector<Tool> tools = [] {
    const auto required = [](const char* name, const char* description) {
      return Parameter{name, description, Type::Text, true};
    };
    const Parameter since{"since",
                          "The git revision to compare the working tree with (default HEAD)"};
    const Parameter within{"path", "Only changes in this file or folder, or at FILE:LINE"};
    const Parameter top{"top", "How many to list", Type::Count};
    std::vector<Tool> list{
        {"drift",
         "Name the twins and copies that the uncommitted change left behind. An empty `drift` list "
         "means that every port has it.",
         drift,
         {since, within},
         "stale"},
        {"port",
         "Give the edits that carry the change into its twins. Each replaces whole lines: apply a "
         "file's edits from the last to the first. `left` has the rest, each with the change, the "
         "twin's body and a draft. `dictionary` gives each twin's names for the changed "
         "function's.",
         port,
         {since,
          within,
          {"upstream", "Port what the upstream changed since the last sync", Type::Flag},
          {"to", "Instead, draft the whole function at `path` for this file"}},
         "stale"},
        {"upstream",
         "In a port, list what its upstream has changed since the last sync, by commit.",
         upstream,
         {{"since", "A revision of the upstream (default: the last synced)"}}},
        {"twins",
         "Pair the functions of two ports, with their differences and what each has alone. The "
         "pairs show how this project translates names.",
         twins,
         {required("left", "One port's folder or file"), required("right", "The other's")}},
        {"similar",
         "List the functions most like one, in any language.",
         similar,
         {required("function", "FILE:LINE, any line of it"), top},
         "place"},
        {"exists",
         "Before writing a function, list the project's functions that are most like it. A score "
         "above 0.7 means that it exists already.",
         exists,
         {required("code", "One whole function"),
          required("language", "Such as python, cpp or kotlin"), top},
         "place"},
        {"compare",
         "Say whether two functions are clones, and where they differ.",
         compare,
         {required("left", "FILE:LINE"), required("right", "FILE:LINE")}},
        {"doc",
         "Give comments for the functions and classes that have none.",
         doc,
         {required("path", "A folder or a file, or FILE:LINE to get a draft in any case")}},
        {"fix",
         "Suggest one-line patches for a wrong line. They are not tested.",
         fix,
         {required("path", "FILE:LINE, or a file in which to look for the line"), top}}};
    for (Tool& tool : list) {
      tool.parameters.push_back(
          {"offset", "Where each list starts; see `next_offset`", Type::Count});
      tool.parameters.push_back(
          {"limit", "The most entries of each list (default 20)", Type::Count});
    }
    return list;
  }();
  return tools;
}

}  // namespace

Json Tools::descriptions() {
  Json list = Json::array();
  for (const Tool& tool : all_tools()) {
    list.push_back({{"name", tool.name},
                    {"description", tool.description},
                    {"inputSchema", schema_of(tool.parameters)},
                    {"annotations", {{"readOnlyHint", true}, {"openWorldHint", false}}}});
  }
  return list;
}

Json Tools::call(const std::string& name, const Json& arguments) {
  const auto tool = std::ranges::find(all_tools(), name, &Tool::name);
  if (tool == all_tools().end())
    throw ProtocolError(ErrorCode::InvalidParams, "unknown tool " + name);
  // Anew for each call, as the settings may have changed.
  const engine::ProjectFinder projects;
  const engine::Project project = projects.around(".");
  const Arguments checked(arguments, tool->parameters, project);
  Json result =
      Json::parse(tool->run({checked, projects, project, context_, patch_finder_, index_}));
  keep_page(result, checked.count("offset", 0),
            std::max<std::size_t>(checked.count("limit", kPageLength), 1));
  if (!tool->with_bodies.empty()) add_bodies(result, tool->with_bodies, context_);
  compact_places(result);
  return result;
}

}  // namespace cognate::mcp
