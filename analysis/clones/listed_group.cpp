#include "analysis/clones/listed_group.h"

#include <algorithm>
#include <boost/pending/disjoint_sets.hpp>
#include <map>
#include <tuple>

#include "analysis/clones/comment_lines.h"
#include "analysis/workspace/packing.h"

namespace cognate::clones {
namespace {

// These read or write, as `transfer` does.
template <typename Transfer>
void transfer_member(ListedMember& member, Transfer& transfer) {
  auto& [path, language, name, start_line, end_line, owner, signature, kind] = member.place;
  std::string text = path.native();
  transfer(text, language, name, start_line, end_line, owner, signature, kind, member.code_lines,
           member.is_function);
  path = std::move(text);
}

template <typename Transfer>
void transfer_group(ListedGroup& group, Transfer& transfer) {
  std::size_t count = group.members.size();
  transfer(group.kind, group.score, group.among_tests, count);
  group.members.resize(count);
  for (ListedMember& member : group.members) transfer_member(member, transfer);
}

auto position_of(const ListedMember& member) {
  const workspace::Place& place = member.place;
  return std::tuple(std::string_view(place.path.native()), place.start_line, place.end_line,
                    std::string_view(place.name));
}

// For each group, the one that leads those it is tied to.
std::vector<std::size_t> leaders_of(const std::vector<ListedGroup>& groups) {
  boost::disjoint_sets_with_storage<> sets(groups.size());
  std::map<std::pair<bool, decltype(position_of({}))>, std::size_t> holders;
  for (std::size_t at = 0; at < groups.size(); ++at) {
    const bool of_twins = groups[at].kind == CloneKind::CrossLanguage;
    for (const ListedMember& member : groups[at].members)
      sets.union_set(at, holders.try_emplace({of_twins, position_of(member)}, at).first->second);
  }
  std::vector<std::size_t> leaders(groups.size());
  for (std::size_t at = 0; at < groups.size(); ++at) leaders[at] = sets.find_set(at);
  return leaders;
}

}  // namespace

ListedGroup ListedGroup::of(const CloneGroup& group, bool among_tests) {
  ListedGroup listed{group.kind, group.score, among_tests};
  for (const Fragment& member : group.members)
    listed.members.push_back(
        {member.place(), count_code_lines(member.tree(), member.span()), member.is_function()});
  return listed;
}

std::uint32_t ListedGroup::wasted_lines() const {
  std::uint32_t total = 0;
  for (const ListedMember& member : members) total += member.code_lines;
  return total - std::ranges::max_element(members, {}, &ListedMember::code_lines)->code_lines;
}

std::string packed(std::vector<ListedGroup> groups) {
  std::string bytes;
  auto write = [&](const auto&... values) { bytes += workspace::pack(values...); };
  for (ListedGroup& group : groups) transfer_group(group, write);
  return bytes;
}

std::vector<ListedGroup> unpacked_groups(std::string_view bytes) {
  std::vector<ListedGroup> groups;
  auto read = [&](auto&... values) { bytes = workspace::unpack(bytes, values...); };
  while (!bytes.empty()) transfer_group(groups.emplace_back(), read);
  return groups;
}

std::vector<ListedGroup> merged(std::vector<ListedGroup> groups) {
  const std::vector<std::size_t> leaders = leaders_of(groups);
  for (std::size_t at = 0; at < groups.size(); ++at) {
    if (leaders[at] == at) continue;
    ListedGroup& leader = groups[leaders[at]];
    ListedGroup other = std::exchange(groups[at], {});
    leader.kind = std::max(leader.kind, other.kind);
    leader.score = std::min(leader.score, other.score);
    leader.among_tests = leader.among_tests && other.among_tests;
    std::ranges::move(other.members, std::back_inserter(leader.members));
  }
  std::erase_if(groups, [](const ListedGroup& group) { return group.members.empty(); });
  for (ListedGroup& group : groups) {
    std::ranges::sort(group.members, {}, position_of);
    group.members.erase(std::ranges::unique(group.members, {}, position_of).begin(),
                        group.members.end());
  }
  std::ranges::sort(groups, {}, [](const ListedGroup& group) {
    return std::tuple(group.among_tests, ~group.wasted_lines(), position_of(group.members.front()),
                      group.kind);
  });
  return groups;
}

}  // namespace cognate::clones
