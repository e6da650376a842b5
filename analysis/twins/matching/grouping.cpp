#include "analysis/twins/matching/grouping.h"

#include <algorithm>
#include <numeric>

#include "analysis/twins/matching/port_partition.h"

namespace cognate::clones {
namespace {

using Id = CandidateIndex::Id;
constexpr double kLeastMeanScore = 0.4;
constexpr double kLeastScoreInPorts = 0.5;
constexpr int kLeastSureLinks = 2;
constexpr float kLeastBodyLikeness = 0.2F;

class Grouper {
 public:
  Grouper(const std::vector<Link>& links, const CandidateIndex& candidate_index)
      : candidate_index_(candidate_index),
        group_of_(candidate_index.size()),
        members_(candidate_index.size()) {
    std::iota(group_of_.begin(), group_of_.end(), 0);
    for (const Link& link : links) {
      scores_[{link.left, link.right}] = link.probability();
      members_[link.left] = {link.left};
      members_[link.right] = {link.right};
    }
  }

  void join(const Link& link, double least_mean) {
    std::vector<Id>& kept = members_[group_of_[link.left]];
    std::vector<Id>& added = members_[group_of_[link.right]];
    const auto same_side = [&](Id one, Id other) {
      return candidate_index_.side_of(one) == candidate_index_.side_of(other);
    };
    if (std::ranges::find_first_of(kept, added, same_side) != kept.end()) return;
    if (mean_score(kept, added, /*with_missing=*/true) < least_mean) return;
    for (const Id id : std::exchange(added, {})) {
      group_of_[id] = group_of_[link.left];
      kept.push_back(id);
    }
  }

  std::vector<TwinGroup> groups() const {
    std::vector<TwinGroup> groups;
    for (const std::vector<Id>& ids : members_) {
      if (ids.size() < 2) continue;
      TwinGroup& group = groups.emplace_back();
      group.score = mean_score(ids, ids, /*with_missing=*/false);
      for (const Id id : ids) group.members.push_back(candidate_index_.profile(id).function);
      std::ranges::sort(group.members, {},
                        [](const auto& member) -> const auto& { return member.file->path; });
    }
    std::ranges::stable_sort(groups, std::greater(), &TwinGroup::score);
    return groups;
  }

 private:
  double mean_score(const std::vector<Id>& some, const std::vector<Id>& others,
                    bool with_missing) const {
    double sum = 0;
    int count = 0;
    for (const Id one : some) {
      for (const Id other : others) {
        const auto found = scores_.find(std::minmax(one, other));
        if (found != scores_.end()) sum += found->second;
        if (found != scores_.end() ||
            (with_missing && may_be_ports(*candidate_index_.profile(one).function.file,
                                          *candidate_index_.profile(other).function.file))) {
          ++count;
        }
      }
    }
    return sum / count;
  }

  const CandidateIndex& candidate_index_;
  boost::unordered_flat_map<std::pair<Id, Id>, double> scores_;
  std::vector<Id> group_of_;
  std::vector<std::vector<Id>> members_;
};

}  // namespace

bool is_worth_reporting(const Link& link) {
  return link.probability() >= kLeastGroupScore && link.evidence[kBodyColumn] >= kLeastBodyLikeness;
}

std::vector<TwinGroup> group_links(const std::vector<Link>& links,
                                   const CandidateIndex& candidate_index) {
  Grouper grouper(links, candidate_index);
  const auto files_of = [&](const Link& link) {
    return std::pair(candidate_index.profile(link.left).function.file.get(),
                     candidate_index.profile(link.right).function.file.get());
  };
  boost::unordered_flat_map<std::pair<const workspace::File*, const workspace::File*>, int>
      sure_links;
  for (const Link& link : links) {
    if (!is_worth_reporting(link)) continue;
    grouper.join(link, kLeastMeanScore);
    ++sure_links[files_of(link)];
  }
  // Files that are plainly ports need less evidence for their other functions.
  for (const Link& link : links) {
    const bool are_namesakes =
        candidate_index.profile(link.left).name_key == candidate_index.profile(link.right).name_key;
    const auto sure = sure_links.find(files_of(link));
    if ((are_namesakes || link.probability() >= kLeastScoreInPorts) && sure != sure_links.end() &&
        sure->second >= kLeastSureLinks)
      grouper.join(link, are_namesakes ? 0 : kLeastMeanScore / 2);
  }
  return grouper.groups();
}

}  // namespace cognate::clones
