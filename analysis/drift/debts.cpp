#include "analysis/drift/debts.h"

#include <fmt/format.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "analysis/clones/baseline_file.h"
#include "analysis/drift/delta.h"
#include "analysis/drift/differences/sketch.h"
#include "analysis/drift/units.h"
#include "analysis/twins/constants.h"
#include "analysis/workspace/disk.h"
#include "analysis/workspace/file_types.h"
#include "support/error.h"
#include "support/text.h"

namespace cognate::drift {
namespace {

using Json = nlohmann::ordered_json;
using workspace::FunctionRef;

constexpr const char* kSection = "later";

Debts::Side side_of(const FunctionRef& definition) {
  return {definition.file->path, valid_utf8(definition.owner()), valid_utf8(definition.name()),
          fmt::format("{:016x}", definition.tree().fingerprint(definition.node_id()))};
}

bool is_named_as(const FunctionRef& definition, const Debts::Side& side) {
  return definition.name() == side.name && definition.owner() == side.owner &&
         workspace::may_hold_code_of(*definition.file, side.path);
}

bool is_as_recorded(const FunctionRef& definition, const Debts::Side& side) {
  return is_named_as(definition, side) && side_of(definition).fingerprint == side.fingerprint;
}

std::size_t distance_between(const FunctionRef& one, const FunctionRef& other) {
  const auto is_constant = [](const FunctionRef& each) {
    return each.kind() == workspace::DefinitionKind::Constant;
  };
  if (is_constant(one) && is_constant(other))
    return delta_between(clones::Value(one).items, clones::Value(other).items).size();
  return SketchPair(one, other).distance();
}

// The overloads of that name, or just the one that has not changed.
std::vector<FunctionRef> find(const Debts::Side& side, const workspace::Files& files) {
  std::vector<FunctionRef> found;
  for (const bool anywhere : {false, true}) {
    for (const workspace::FilePtr& file : files) {
      if (anywhere ? side.name.empty() || !contains(file->tree.source.text(), side.name)
                   : file->path != side.path)
        continue;
      for (const auto& all :
           {workspace::functions_in({file}), clones::constants_in(file), unnamed_units_in(file)})
        std::ranges::copy_if(all, std::back_inserter(found),
                             [&](const FunctionRef& each) { return is_named_as(each, side); });
    }
    if (!found.empty()) break;
  }
  const auto same = std::ranges::find_if(
      found, [&](const FunctionRef& each) { return is_as_recorded(each, side); });
  return same != found.end() ? std::vector{*same} : found;
}

std::optional<Note> note_if_unpaid(const Debts::Debt& debt, const workspace::Files& files) {
  const std::vector<FunctionRef> changed = find(debt.changed, files);
  const std::vector<FunctionRef> stale = find(debt.stale, files);
  if (changed.empty() || stale.empty()) return std::nullopt;
  for (const FunctionRef& one : changed) {
    for (const FunctionRef& other : stale) {
      if (distance_between(one, other) < debt.paid_below) return std::nullopt;
    }
  }
  // A change of type or of order moves the two no further apart.
  if (debt.distance == 0 && !is_as_recorded(stale.front(), debt.stale)) return std::nullopt;
  return Note{Note::Kind::Later, changed.front(), {stale.front()}, {}, debt.reason};
}

Json side_json(const Debts::Side& side, const std::filesystem::path& folder) {
  return {{"path", valid_utf8(side.path.lexically_relative(folder).generic_string())},
          {"class", side.owner},
          {"name", side.name},
          {"fingerprint", side.fingerprint}};
}

}  // namespace

Debts::Debts(const std::filesystem::path& baseline) {
  const auto read_side = [&](const Json& side) {
    return Side{workspace::normal_path(workspace::normal_path(baseline).parent_path() /
                                       side.at("path").get<std::string>()),
                side.at("class"), side.at("name"), side.at("fingerprint")};
  };
  try {
    for (const Json& debt : clones::read_baseline_document(baseline)
                                .value(kSection, Json::array())
                                .get<std::vector<Json>>())
      debts_.push_back({read_side(debt.at("changed")), read_side(debt.at("stale")),
                        debt.at("distance"), debt.at("paid_below"), debt.value("reason", "")});
  } catch (const Json::exception&) {
    throw Error(fmt::format(
        R"({}: "{}" must list debts, each with "changed", "stale", "distance" and "paid_below")",
        workspace::display_path(baseline), kSection));
  }
}

Debts Debts::owed_by(const std::filesystem::path& path) const {
  Debts owed;
  std::ranges::copy_if(debts_, std::back_inserter(owed.debts_),
                       [&](const Debt& debt) { return debt.stale.path == path; });
  return owed;
}

bool Debts::covers(const Drift& drift, const Stale& stale) const {
  return std::ranges::any_of(debts_, [&](const Debt& debt) {
    if (is_named_as(drift.after, debt.stale) && is_named_as(stale.function, debt.changed))
      return distance_between(drift.after, stale.function) <
             std::min(debt.distance, distance_between(drift.before, stale.function));
    return is_as_recorded(drift.after, debt.changed) && is_named_as(stale.function, debt.stale);
  });
}

std::vector<Note> Debts::unpaid(const workspace::Files& files) const {
  std::vector<Note> notes;
  for (const Debt& debt : debts_) {
    if (auto note = note_if_unpaid(debt, files)) notes.push_back(std::move(*note));
  }
  return notes;
}

void Debts::record(const std::filesystem::path& baseline, const std::vector<Drift>& found,
                   const std::string& reason, const workspace::Files& files) {
  std::vector<Debt> debts = Debts(baseline).debts_;
  // One whose files are not at hand, as in a port that is not cloned, may still be owed.
  std::erase_if(debts, [&](const Debt& debt) {
    return !find(debt.changed, files).empty() && !find(debt.stale, files).empty() &&
           !note_if_unpaid(debt, files);
  });
  for (const Drift& drift : found) {
    for (const Stale& stale : drift.stale) {
      const std::size_t now = distance_between(drift.after, stale.function);
      const std::size_t earlier = std::min(now, distance_between(drift.before, stale.function));
      // A port in its own idiom may not close the whole gap, but it closes more than half.
      debts.push_back({side_of(drift.after), side_of(stale.function), now, (earlier + now + 1) / 2,
                       valid_utf8(reason)});
    }
  }
  const std::filesystem::path folder = workspace::normal_path(baseline).parent_path();
  Json document = clones::read_baseline_document(baseline);
  Json& list = document[kSection] = Json::array();
  for (const Debt& debt : debts)
    list.push_back({{"changed", side_json(debt.changed, folder)},
                    {"stale", side_json(debt.stale, folder)},
                    {"distance", debt.distance},
                    {"paid_below", debt.paid_below},
                    {"reason", debt.reason}});
  clones::write_baseline_document(baseline, document);
}

}  // namespace cognate::drift
