#include "analysis/drift/constant_drift.h"

#include <algorithm>
#include <map>
#include <ranges>

#include "analysis/clones/ignores.h"
#include "analysis/drift/behaviour.h"
#include "analysis/drift/delta.h"
#include "analysis/drift/edit_summary.h"
#include "analysis/drift/units.h"
#include "analysis/syntax/literals.h"
#include "analysis/twins/constants.h"
#include "analysis/twins/port_map.h"
#include "support/text.h"

namespace cognate::drift {
namespace {

using clones::Match;
using clones::Value;
using syntax::Kind;
using syntax::NodeId;
using syntax::Span;
using workspace::FilePtr;
using workspace::FunctionRef;

constexpr double kLeastShare = 0.5;
constexpr double kScoreByUse = 0.6;
constexpr std::size_t kMostUsers = 8;

// By name, class, and which of its namesakes it is.
using Constants = std::map<std::tuple<std::string_view, std::string_view, int>, FunctionRef>;

Constants constants_by_name(const FilePtr& file) {
  Constants constants;
  if (!file) return constants;
  const std::vector<FunctionRef> all = clones::constants_in(file);
  std::map<std::string_view, int> counts;
  for (const FunctionRef& constant : all) ++counts[constant.name()];
  std::map<std::pair<std::string_view, std::string_view>, int> seen;
  for (const FunctionRef& constant : all) {
    const std::string_view owner = counts[constant.name()] > 1 ? constant.owner() : "";
    constants.emplace(std::tuple(constant.name(), owner, seen[{constant.name(), owner}]++),
                      constant);
  }
  return constants;
}

// Strings are taken apart, since ports spell patterns differently.
Multiset features_of(const FunctionRef& constant) {
  Multiset features = Value(constant).items;
  const syntax::Tree& tree = constant.tree();
  for (NodeId id = constant.node_id();
       constant.node().kind != Kind::Class && id < tree.end_of(constant.node_id()); ++id) {
    if (tree[id].kind != Kind::String && !syntax::is_pattern(tree, id)) continue;
    std::erase(features, clones::literal_item(tree, id));
    std::ranges::copy(pieces_of(syntax::unescaped(syntax::string_value(tree, id))),
                      std::back_inserter(features));
  }
  return features;
}

bool is_up_to_date(const Lineage::Step& own, const Lineage::Step& twin) {
  const Value before(own.before);
  const Value after(own.after);
  const Value theirs(twin.after);
  if (after.items == theirs.items || clones::have_one_value(own.after, twin.after)) return true;
  if (before.items == Value(twin.before).items) return false;
  // A table that is only a part of this one may lie far from the edit.
  const auto edit = std::ranges::mismatch(before.items, after.items).in1;
  const auto is_theirs = [&](std::uint64_t item) {
    return std::ranges::count(theirs.items, item) > 0;
  };
  if (2 * theirs.items.size() < before.items.size() && edit != before.items.begin() &&
      !is_theirs(edit[-1]))
    return true;
  const auto distance = [&](const FunctionRef& one) {
    return delta_between(features_of(one), features_of(twin.after)).size();
  };
  const Multiset delta = delta_between(features_of(own.before), features_of(own.after));
  const Multiset followed = delta_between(features_of(twin.before), features_of(twin.after));
  return distance(own.after) < distance(own.before) ||
         (!followed.empty() &&
          static_cast<double>(shared_count(delta, followed)) >
              kLeastShare * static_cast<double>(std::min(delta.size(), followed.size())));
}

// The line of a literal or a name that the edit took out, or else that which ends the constant.
Span spot_in(const FunctionRef& twin, const Lineage::Step& own) {
  const syntax::Tree& tree = twin.tree();
  const std::vector<std::uint64_t> before = Value(own.before).items;
  const auto changed = static_cast<std::size_t>(
      std::ranges::mismatch(before, Value(own.after).items).in1 - before.begin());
  if (before.empty()) return line_at(tree.source, twin.node().span.begin);
  const std::uint64_t item = before[std::min(changed, before.size() - 1)];
  auto earlier = std::count(
      before.begin(),
      before.begin() + static_cast<std::ptrdiff_t>(std::min(changed, before.size() - 1)), item);
  for (NodeId id = twin.node_id(); id < tree.end_of(twin.node_id()); ++id) {
    const bool is_it = clones::literal_item(tree, id) == item ||
                       (tree[id].kind == Kind::Name && clones::name_key(tree.value(id)) == item);
    if (is_it && earlier-- == 0) return line_at(tree.source, tree[id].span.begin);
  }
  return line_at(tree.source, twin.node().span.begin);
}

bool uses(const FunctionRef& function, std::string_view name) {
  return contains(function.tree().source.text(function.node().span), name) &&
         std::ranges::any_of(function.nodes(), [&](const syntax::Node& node) {
           return function.tree().text_of_symbol(node.symbol) == name;
         });
}

using IgnoresByFile = std::map<FilePtr, clones::Ignores>;

bool is_ignored(const FunctionRef& definition, IgnoresByFile& ignores) {
  return ignores.try_emplace(definition.file, definition.tree())
      .first->second.covers(definition.node());
}

class Finder {
 public:
  Finder(const Relatives& relatives, const std::function<Versions(const FilePtr&)>& versions_of,
         const Context& context)
      : relatives_(relatives), versions_of_(versions_of), context_(context) {}

  std::vector<Stale> left_behind_by(const Lineage::Step& step, const FilePtr& file) {
    std::vector<Match> twins = relatives_.twins->ports().twins_of(step.before);
    std::vector<Stale> stale;
    add_by_use(step, file, twins, stale);
    add_copies(step.before, file, twins);
    if (relatives_.pairings != nullptr) relatives_.pairings->apply(step.before, twins);
    for (const auto& [indexed, score] : twins) {
      const Versions versions = versions_of_(indexed.file);
      const auto before = same_in(indexed, versions.before);
      const auto after = same_in(indexed, versions.after);
      if (!before || !after || is_up_to_date(step, {*before, *after})) continue;
      const bool has_changed = Value(*before).items != Value(*after).items;
      stale.push_back({*after, spot_in(*after, step), score, has_changed});
    }
    add_getters(step, twins, stale);
    std::erase_if(stale, [&](const Stale& each) {
      return is_ignored(each.function, ignores_) ||
             (relatives_.intended != nullptr &&
              relatives_.intended->contains(step.after, each.function));
    });
    std::ranges::stable_sort(stale, {}, [](const Stale& each) { return each.function.file->path; });
    return stale;
  }

 private:
  const Constants& constants_of(const FilePtr& file) {
    const auto [entry, is_new] = constants_.try_emplace(file);
    if (is_new) entry->second = constants_by_name(file);
    return entry->second;
  }

  std::optional<FunctionRef> same_in(const FunctionRef& constant, const FilePtr& version) {
    const Constants& all = constants_of(version);
    std::optional<FunctionRef> found;
    for (auto entry = all.lower_bound({constant.name(), "", 0});
         entry != all.end() && entry->second.name() == constant.name(); ++entry) {
      const std::string_view owner = std::get<1>(entry->first);
      if (entry->second.node().span == constant.node().span ||
          (!found && (owner.empty() || owner == constant.owner())))
        found = entry->second;
    }
    return found;
  }

  const std::vector<clones::TwinsOfFunction>& twins_in(const FilePtr& file) {
    const auto [entry, is_new] = twins_.try_emplace(file);
    if (is_new) entry->second = relatives_.twins->twins_of(file, context_);
    return entry->second;
  }

  // A port may have a function, or a field with a computed value, under the constant's name.
  void add_getters(const Lineage::Step& step, const std::vector<Match>& twins,
                   std::vector<Stale>& stale) {
    for (const FilePtr& port : relatives_.twins->ports().ports_of(*step.before.file)) {
      const auto is_there = [&](const auto& each) {
        return each.function.tree().language == port->tree.language;
      };
      if (std::ranges::any_of(twins, is_there) || std::ranges::any_of(stale, is_there)) continue;
      const auto [units, is_new] = units_.try_emplace(port);
      if (is_new) {
        for (const FunctionRef& unit : named_units_in(port))
          units->second.emplace(getter_key(unit), unit);
      }
      const auto namesake = units->second.find(getter_key(step.before));
      const auto now = namesake != units->second.end()
                           ? counterpart(namesake->second, versions_of_(port).after)
                           : std::nullopt;
      if (!now ||
          (relatives_.pairings != nullptr && relatives_.pairings->refuses(step.before, *now)))
        continue;
      const Value theirs(*now);
      if (now->tree().fingerprint(now->node_id()) ==
              port->tree.fingerprint(namesake->second.node_id()) &&
          Value(step.before).likeness(theirs) >=
              std::max(kLeastShare, Value(step.after).likeness(theirs)))
        stale.push_back({*now, spot_in(*now, step), kScoreByUse});
    }
  }

  static std::uint64_t getter_key(const FunctionRef& definition) {
    const std::string_view name = definition.name();
    return clones::name_key(lower_case(name).starts_with("get") ? name.substr(3) : name);
  }

  // Copied code may use a constant of its own, with the same name and value.
  void add_copies(const FunctionRef& constant, const FilePtr& file, std::vector<Match>& twins) {
    const auto [groups, is_new] = copies_.try_emplace(file);
    if (is_new && relatives_.copies != nullptr)
      groups->second = relatives_.copies->copies_of(file, context_);
    std::set<FilePtr> others;
    for (const clones::CloneGroup& group : groups->second) {
      for (const clones::Fragment& member : group.members) {
        if (member.file->path != file->path &&
            contains(member.tree().source.text(member.span()), constant.name()))
          others.insert(member.file);
      }
    }
    for (const FilePtr& other : others) {
      for (const FunctionRef& namesake : std::views::values(constants_of(other))) {
        if (namesake.name() == constant.name() && clones::is_named_constant(namesake) &&
            Value(namesake).items == Value(constant).items)
          twins.push_back({namesake, kScoreByUse});
      }
    }
  }

  // The twins of the functions that use it may have its value under another name, or written out.
  void add_by_use(const Lineage::Step& step, const FilePtr& file, std::vector<Match>& twins,
                  std::vector<Stale>& stale) {
    const Value value(step.before);
    std::vector<std::uint32_t> users;
    for (const FunctionRef& function : workspace::functions_in({file})) {
      if (users.size() < kMostUsers && uses(function, step.before.name()))
        users.push_back(function.index);
    }
    const auto is_plain = [&](std::string_view text) {
      return value.items == std::vector{hash_text(text)};
    };
    if (users.empty() ||
        std::ranges::any_of(std::array{"0", "1", "2", "-1", "true", "false"}, is_plain))
      return;
    std::set<syntax::Language> covered;
    for (const Match& twin : twins) covered.insert(twin.function.tree().language);
    for (const auto& [user, matches] : twins_in(file)) {
      for (const Match& match : matches) {
        const syntax::Language language = match.function.tree().language;
        if (std::ranges::count(users, user.index) == 0 || covered.contains(language)) continue;
        for (const FunctionRef& constant : std::views::values(constants_of(match.function.file))) {
          if (Value(constant).items == value.items && uses(match.function, constant.name()) &&
              covered.insert(language).second)
            twins.push_back({constant, kScoreByUse});
        }
        const auto now = counterpart(match.function, versions_of_(match.function.file).after);
        if (!now || literal_in(user, value)) continue;
        if (const auto spot = literal_in(*now, value); spot && covered.insert(language).second)
          stale.push_back({*now, *spot, kScoreByUse});
      }
    }
  }

  static std::optional<Span> literal_in(const FunctionRef& function, const Value& value) {
    const syntax::Tree& tree = function.tree();
    for (NodeId id = function.node_id();
         value.items.size() == 1 && id < tree.end_of(function.node_id()); ++id) {
      if (clones::literal_item(tree, id) == value.items.front())
        return line_at(tree.source, tree[id].span.begin);
    }
    return std::nullopt;
  }

  const Relatives& relatives_;
  const std::function<Versions(const FilePtr&)>& versions_of_;
  const Context& context_;
  IgnoresByFile ignores_;
  std::map<FilePtr, std::map<std::uint64_t, FunctionRef>> units_;
  std::map<FilePtr, Constants> constants_;
  std::map<FilePtr, std::vector<clones::TwinsOfFunction>> twins_;
  std::map<FilePtr, std::vector<clones::CloneGroup>> copies_;
};

}  // namespace

std::vector<Lineage::Step> edited_constants(std::span<const Versions> changed) {
  std::vector<Lineage::Step> steps;
  std::multimap<std::string_view, FunctionRef> gone;
  std::vector<FunctionRef> come;
  for (const Versions& file : changed) {
    Constants before = constants_by_name(file.before);
    for (const auto& [key, after] : constants_by_name(file.after)) {
      if (const auto entry = before.extract(key))
        steps.push_back({entry.mapped(), after});
      else
        come.push_back(after);
    }
    for (const auto& [key, constant] : before) gone.emplace(constant.name(), constant);
  }
  for (const FunctionRef& after : come) {
    const auto before = gone.find(after.name());
    if (gone.count(after.name()) == 1 && before->second.tree().language == after.tree().language)
      steps.push_back({before->second, after});
  }
  std::erase_if(steps, [](const Lineage::Step& step) {
    return (step.before.node().kind == Kind::Class) != (step.after.node().kind == Kind::Class) ||
           Value(step.before).items == Value(step.after).items;
  });
  if (steps.empty()) return steps;
  const Behaviour behaviour(changed);
  IgnoresByFile ignores;
  std::erase_if(steps, [&](const Lineage::Step& step) {
    return (step.before.node().kind != Kind::Class &&
            behaviour.change_in(step.before, step.after) != Change::OfLogic) ||
           clones::have_one_value(step.before, step.after) || is_ignored(step.after, ignores);
  });
  std::ranges::stable_sort(steps, {}, [](const Lineage::Step& step) {
    return std::tie(step.after.file->path, step.after.node().span.begin);
  });
  return steps;
}

std::vector<Drift> find_constant_drift(std::span<const Versions> changed,
                                       const Relatives& relatives,
                                       const std::function<Versions(const FilePtr&)>& versions_of,
                                       const Context& context) {
  std::vector<Drift> found;
  if (relatives.twins == nullptr) return found;
  Finder finder(relatives, versions_of, context);
  for (const Lineage::Step& step : edited_constants(changed)) {
    const auto file = std::ranges::find_if(changed, [&](const Versions& each) {
      return each.before && each.before->path == step.before.file->path;
    });
    std::vector<Stale> stale = finder.left_behind_by(step, file->before);
    if (stale.empty()) continue;
    const EditSummary edit(step.before, step.after);
    const Span first = edit.added().empty() ? step.after.node().span : edit.added().front();
    found.push_back({step.before, step.after, edit.removed(), edit.added(),
                     line_at(step.after.tree().source, first.begin), std::move(stale)});
  }
  return found;
}

}  // namespace cognate::drift
