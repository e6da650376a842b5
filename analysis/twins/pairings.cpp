#include "analysis/twins/pairings.h"

#include <algorithm>

#include "analysis/twins/constants.h"
#include "analysis/workspace/disk.h"
#include "analysis/workspace/file_types.h"

namespace cognate::clones {
namespace {

using workspace::FunctionRef;

// A class's name stands for all its members.
bool has_name(const FunctionRef& definition, std::string_view name) {
  if (name == definition.name()) return true;
  const std::string_view owner = definition.owner();
  return name.starts_with(owner) && !owner.empty() &&
         (name == owner || name.substr(owner.size()) == "." + std::string(definition.name()));
}

void add_named(const workspace::FilePtr& file, std::string_view name,
               std::vector<FunctionRef>& found) {
  if (file->tree.source.text().find(name.substr(name.rfind('.') + 1)) == std::string::npos) return;
  for (const auto& all : {workspace::functions_in({file}), constants_in(file)})
    std::ranges::copy_if(all, std::back_inserter(found),
                         [&](const FunctionRef& each) { return has_name(each, name); });
}

}  // namespace

bool Pairings::Selection::holds(const FunctionRef& definition) const {
  const std::filesystem::path& path = definition.file->path;
  if (selector.name.empty()) return workspace::lies_within(path, selector.path);
  return std::ranges::any_of(
             members, [&](const FunctionRef& member) { return member.file->path == path; }) &&
         has_name(definition, selector.name);
}

Pairings::Selection Pairings::select(const workspace::Selector& selector,
                                     const workspace::Files& files) {
  Selection selection{selector};
  // A folder has no extension either.
  const bool may_have_moved = !std::filesystem::is_directory(selector.path);
  for (const bool anywhere : {false, true}) {
    if (selector.name.empty() || !selection.members.empty()) break;
    for (const workspace::FilePtr& file : files) {
      if (anywhere ? may_have_moved && workspace::may_hold_code_of(*file, selector.path)
                   : workspace::lies_within(file->path, selector.path))
        add_named(file, selector.name, selection.members);
    }
  }
  if (selector.name.empty() ? !std::filesystem::exists(selector.path) : selection.members.empty())
    unknown_.push_back(selector);
  return selection;
}

Pairings::Pairings(const workspace::Settings& settings, const workspace::Files& files) {
  const auto select_all = [&](const std::vector<workspace::Selector>& selectors) {
    Pair selections;
    for (const workspace::Selector& selector : selectors)
      selections.push_back(select(selector, files));
    return selections;
  };
  std::ranges::transform(settings.twins.pairs, std::back_inserter(pinned_), select_all);
  std::ranges::transform(settings.twins.not_pairs, std::back_inserter(refused_), select_all);
  not_ported_ = select_all(settings.twins.not_ported);
}

bool Pairings::is_not_ported(const FunctionRef& definition) const {
  return std::ranges::any_of(
      not_ported_, [&](const Selection& selection) { return selection.holds(definition); });
}

bool Pairings::refuses(const FunctionRef& one, const FunctionRef& other) const {
  const auto opposes = [](const Pair& pair, const FunctionRef& first, const FunctionRef& second) {
    return pair.front().holds(first) &&
           std::any_of(pair.begin() + 1, pair.end(),
                       [&](const Selection& each) { return each.holds(second); });
  };
  return is_not_ported(one) || is_not_ported(other) ||
         std::ranges::any_of(refused_, [&](const Pair& pair) {
           return opposes(pair, one, other) || opposes(pair, other, one);
         });
}

void Pairings::apply(const FunctionRef& definition, std::vector<Match>& twins) const {
  std::vector<Match> pinned;
  for (const Pair& pair : pinned_) {
    const auto pin = [&](const Selection& selection) {
      for (const FunctionRef& member : selection.members) pinned.push_back({member, 1});
    };
    if (pair.front().holds(definition)) {
      std::for_each(pair.begin() + 1, pair.end(), pin);
    } else if (std::ranges::any_of(pair,
                                   [&](const Selection& each) { return each.holds(definition); })) {
      pin(pair.front());
    }
  }
  std::erase_if(twins, [&](const Match& twin) {
    return refuses(definition, twin.function) || std::ranges::any_of(pinned, [&](const Match& pin) {
             return pin.function.tree().language == twin.function.tree().language;
           });
  });
  twins.insert(twins.end(), pinned.begin(), pinned.end());
}

void Pairings::apply(PortComparison& ports) const {
  if (pinned_.empty() && refused_.empty() && not_ported_.empty()) return;
  const auto key_of = [](const FunctionRef& each) {
    return std::pair(each.file->path, each.node().span.begin);
  };
  std::map<std::pair<std::filesystem::path, std::uint32_t>, FunctionRef> right;
  std::vector<TwinsOfFunction> left;
  left.reserve(ports.only_left.size() + ports.pairs.size());
  for (const FunctionRef& each : ports.only_left) left.push_back({each});
  for (const FunctionRef& each : ports.only_right) right.emplace(key_of(each), each);
  for (const TwinPair& pair : ports.pairs) {
    left.push_back({pair.left, {{pair.right, pair.score}}});
    right.emplace(key_of(pair.right), pair.right);
  }
  std::ranges::sort(left, {}, [&](const TwinsOfFunction& each) { return key_of(each.function); });
  ports = {};
  auto unpaired = right;
  for (auto& [definition, twins] : left) {
    apply(definition, twins);
    std::erase_if(twins, [&](const Match& twin) { return !right.contains(key_of(twin.function)); });
    if (twins.empty() && !is_not_ported(definition)) ports.only_left.push_back(definition);
    for (const Match& twin : twins) {
      ports.pairs.push_back({definition, twin.function, twin.score});
      unpaired.erase(key_of(twin.function));
    }
  }
  for (const auto& [key, definition] : unpaired) {
    if (!is_not_ported(definition)) ports.only_right.push_back(definition);
  }
  std::ranges::stable_sort(ports.pairs, std::greater(), &TwinPair::score);
}

}  // namespace cognate::clones
