#include "report/upstream.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <array>

#include "report/json.h"
#include "report/place.h"
#include "report/skipped.h"
#include "report/terminal.h"

namespace cognate::report {
namespace {

constexpr std::array kStates{"done", "ready", "by-hand", "new", "removed", "skipped"};
constexpr std::size_t kIdLength = 10;

std::size_t state_of(const engine::UpstreamItem& item) {
  return static_cast<std::size_t>(item.state);
}

}  // namespace

std::string upstream_text(const engine::UpstreamReport& report, bool verbose) {
  std::string text;
  std::array<std::size_t, kStates.size()> counts{};
  std::size_t open = 0;
  for (const engine::UpstreamCommit& each : report.commits) {
    open += each.is_settled() ? 0 : 1;
    text += fmt::format("[{}] {} {}\n", each.is_settled() ? 'x' : ' ',
                        styled(Style::Yellow, each.commit.id.substr(0, kIdLength)),
                        printable(each.commit.summary));
    for (const engine::UpstreamItem& item : each.items) {
      ++counts.at(state_of(item));
      if (item.is_settled() && !verbose) continue;
      text += fmt::format("    {:8} {}{}\n", kStates.at(state_of(item)),
                          describe(item.upstream.place()),
                          item.here ? " > " + describe(item.here->place()) : "");
      if (!item.reason.empty())
        text += fmt::format("    {:8} {}\n", "", styled(Style::Dim, printable(item.reason)));
    }
  }
  if (report.commits.empty()) return "The upstream has no new commits.\n";
  std::vector<std::string> totals;
  for (std::size_t state = 0; state < counts.size(); ++state) {
    if (counts.at(state) > 0)
      totals.push_back(fmt::format("{} {}", counts.at(state), kStates.at(state)));
  }
  return text + skipped_text(unchecked_among(report.left_out), verbose) +
         fmt::format("{} of {} open{}{}.\n", open, counted(report.commits.size(), "commit"),
                     totals.empty() ? "" : "; items: ", fmt::join(totals, ", "));
}

std::string upstream_json(const engine::UpstreamReport& report) {
  Json commits = Json::array();
  for (const auto& [commit, items] : report.commits) {
    Json list = Json::array();
    for (const engine::UpstreamItem& item : items) {
      list.push_back({{"upstream", place_json(item.upstream.place())},
                      {"here", item.here ? place_json(item.here->place()) : Json()},
                      {"state", kStates.at(state_of(item))},
                      {"reason", item.reason}});
    }
    commits.push_back({{"id", commit.id}, {"subject", commit.summary}, {"items", std::move(list)}});
  }
  return json_text(
      {{"commits", std::move(commits)}, {"unchecked", unchecked_json(report.left_out)}});
}

Annotations upstream_annotations(const engine::UpstreamReport& report) {
  Annotations annotations{
      .rules = {{"upstream", "A change of the upstream that this port lacks", "warning",
                 "Run `cognate port --upstream`, or tick it off with `cognate upstream --done` or "
                 "`--skip`."}},
      .left_out = report.left_out};
  for (const auto& [commit, items] : report.commits) {
    for (const engine::UpstreamItem& item : items) {
      if (item.is_settled()) continue;
      const workspace::Place there = item.upstream.place();
      annotations.found.push_back(
          {"upstream",
           fmt::format("{} ({}) is open since {:.{}} \"{}\", which changed", there.name,
                       kStates.at(state_of(item)), commit.id, kIdLength, commit.summary),
           item.here ? item.here->place() : there,
           {there},
           hash_text(fmt::format("{} {} {}", commit.id, there.owner, there.name))});
    }
  }
  return annotations;
}

}  // namespace cognate::report
