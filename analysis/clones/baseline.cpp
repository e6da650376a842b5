#include "analysis/clones/baseline.h"

#include <algorithm>
#include <functional>
#include <iterator>
#include <list>
#include <map>
#include <numeric>
#include <optional>
#include <set>
#include <tuple>

#include "analysis/clones/copies/digest.h"
#include "analysis/clones/copies/feature_index.h"
#include "support/hash.h"
#include "support/text.h"

namespace cognate::clones {
namespace {

using syntax::kNone;
using Hashes = std::vector<std::uint32_t>;

// The share of its statements that code must keep to be the same code, in place and after a move.
constexpr double kKeptInPlace = 0.3;
constexpr double kKeptAfterMove = 0.5;
constexpr double kKnownShare = 0.4;

Hashes hashes_of(std::span<const Statement> statements) {
  Hashes hashes;
  for (const Statement& statement : statements) hashes.push_back(statement.gist >> 8U);
  std::ranges::sort(hashes);
  return hashes;
}

double share_within(const Hashes& part, const Hashes& whole) {
  const auto found = std::ranges::count_if(
      part, [&](auto hash) { return std::ranges::binary_search(whole, hash); });
  return static_cast<double>(found) / static_cast<double>(std::max<std::size_t>(part.size(), 1));
}

class Outlines {
 public:
  const Outline& of(const workspace::FilePtr& file) {
    return outlines_.try_emplace(file.get(), file).first->second;
  }

  AcceptedMember describe(const Fragment& fragment) {
    const Passage passage = Passage::of_nodes(of(fragment.file), fragment.begin, fragment.end);
    return {fragment.file->path, fragment.place().name, fragment.is_function(),
            static_cast<std::uint32_t>(digest_of(passage).renamed),
            hashes_of(passage.statements())};
  }

 private:
  std::map<const workspace::File*, Outline> outlines_;
};

// A function, or the top of a script, in which members lie.
using Host = std::pair<const workspace::File*, std::uint32_t>;

struct Present {
  Host host;
  AcceptedMember member;
  bool is_unchanged = false;  // an accepted member is this very one
};

// Equal for a member that is as it was accepted. The file holds its names as UTF-8.
std::uint64_t identity_of(const AcceptedMember& member, bool is_twin) {
  std::uint64_t hash =
      hash_combine(hash_text(valid_utf8(member.path.native())), hash_text(valid_utf8(member.name)));
  hash = hash_combine(hash_combine(hash, member.shape),
                      (is_twin ? 2 : 0) + (member.is_function ? 1 : 0));
  return std::accumulate(member.statements.begin(), member.statements.end(), hash, hash_combine);
}

bool is_of_twins(const AcceptedGroup& group) {
  return group.kind == kind_name(CloneKind::CrossLanguage);
}

// Works out where each accepted member is now.
class Tracker {
 public:
  Tracker(const std::vector<CloneGroup>& groups, const workspace::Files& files) {
    for (const auto& file : files) files_[file->path] = file;
    std::vector<std::vector<Feature>> features;
    for (const CloneGroup& group : groups) {
      for (const Fragment& fragment : group.members) {
        const auto number = static_cast<std::uint32_t>(present_.size());
        present_.push_back(
            {{fragment.file.get(), fragment.function}, outlines_.describe(fragment)});
        const AcceptedMember& member = present_.back().member;
        unclaimed_[identity_of(member, group.kind == CloneKind::CrossLanguage)].push_back(number);
        by_shape_[{member.shape, member.name}].push_back(number);
        by_shape_[{member.shape, std::nullopt}].push_back(number);
        features.emplace_back();
        for (const std::uint32_t hash : member.statements) features.back().push_back({hash << 8U});
      }
    }
    index_ = FeatureIndex(features);
  }

  // The members of all the groups, in order.
  const std::vector<Present>& present() const { return present_; }

  std::vector<std::optional<Host>> locate(const AcceptedGroup& group) {
    taken_.clear();
    cursors_.clear();
    std::vector<std::optional<Host>> hosts(group.members.size());
    const auto place_each = [&](const auto& way) {
      for (std::size_t at = 0; at < hosts.size(); ++at) {
        const AcceptedMember& member = group.members[at];
        if (!hosts[at]) hosts[at] = way(member);
        if (hosts[at]) taken_.insert({*hosts[at], member.path, member.name, member.is_function});
      }
    };
    place_each([&](const auto& member) { return unchanged(member, is_of_twins(group)); });
    for (const auto way :
         {&Tracker::in_place, &Tracker::moved, &Tracker::renamed, &Tracker::edited})
      place_each(std::bind_front(way, this));
    return hosts;
  }

 private:
  using ShapeKey = std::pair<std::uint32_t, std::optional<std::string>>;
  struct Claim {
    Host host;
    std::filesystem::path path;
    std::string name;
    bool whole = false;

    bool operator<(const Claim& other) const { return host < other.host; }
  };
  struct Resident {
    Host host;
    Hashes statements;
  };

  // Runs that shared a function may do so again; nothing else shares one.
  bool is_free(const Host& host, const AcceptedMember& member) const {
    const auto claim = taken_.find({host});
    return claim == taken_.end() || (!claim->whole && !member.is_function &&
                                     claim->path == member.path && claim->name == member.name);
  }

  const std::vector<Resident>& residents(const workspace::FilePtr& file, const std::string& name) {
    const auto [entry, is_new] = residents_.try_emplace(file.get());
    if (is_new) {
      const Outline& outline = outlines_.of(file);
      std::vector<Statement> script;
      std::ranges::copy_if(outline.statements(), std::back_inserter(script),
                           [](const Statement& statement) { return statement.function == kNone; });
      entry->second[""].push_back({{file.get(), kNone}, hashes_of(script)});
      for (std::uint32_t index = 0; index < file->tree.functions.size(); ++index) {
        entry->second[std::string(workspace::FunctionRef{file, index}.name())].push_back(
            {{file.get(), index}, hashes_of(Passage::of_function(outline, index).statements())});
      }
    }
    return entry->second[name];
  }

  // A file may have several functions of one name and body, so each is claimed only once.
  std::optional<Host> unchanged(const AcceptedMember& member, bool is_twin) {
    std::list<std::uint32_t>& equals = unclaimed_[identity_of(member, is_twin)];
    if (equals.empty()) return std::nullopt;
    Present& found = present_[equals.front()];
    equals.pop_front();
    found.is_unchanged = true;
    return found.host;
  }

  std::optional<Host> in_place(const AcceptedMember& member) {
    const auto file = files_.find(member.path);
    if (file == files_.end()) return std::nullopt;
    std::optional<Host> best;
    double best_share = kKeptInPlace;
    for (const auto& [host, statements] : residents(file->second, member.name)) {
      if (!is_free(host, member)) continue;
      if (statements == member.statements || member.statements.empty()) return host;
      if (const double share = share_within(member.statements, statements); share > best_share) {
        std::tie(best, best_share) = std::pair(host, share);
      }
    }
    return best;
  }

  std::optional<Host> of_same_shape(const AcceptedMember& member, const ShapeKey& key) {
    const std::vector<std::uint32_t>& candidates = by_shape_[key];
    for (std::size_t& next = cursors_[key]; next < candidates.size();) {
      const Host& host = present_[candidates[next++]].host;
      if (is_free(host, member)) return host;
    }
    return std::nullopt;
  }

  std::optional<Host> moved(const AcceptedMember& member) {
    return of_same_shape(member, {member.shape, member.name});
  }
  std::optional<Host> renamed(const AcceptedMember& member) {
    return of_same_shape(member, {member.shape, std::nullopt});
  }

  std::optional<Host> edited(const AcceptedMember& member) {
    std::vector<Feature> features;
    features.reserve(member.statements.size());
    for (const std::uint32_t hash : member.statements) features.push_back({hash << 8U});
    for (const auto hit : index_.search(features, 64)) {
      const auto& [host, found, is_unchanged] = present_[hit.item];
      if (is_free(host, member) &&
          share_within(member.statements, found.statements) >= kKeptAfterMove) {
        return host;
      }
    }
    return std::nullopt;
  }

  Outlines outlines_;
  std::map<std::filesystem::path, workspace::FilePtr> files_;
  std::map<const workspace::File*, std::map<std::string, std::vector<Resident>>> residents_;
  std::vector<Present> present_;
  std::map<ShapeKey, std::vector<std::uint32_t>> by_shape_;
  std::map<std::uint64_t, std::list<std::uint32_t>> unclaimed_;  // by identity
  FeatureIndex index_;
  // For the group being located.
  std::set<Claim> taken_;
  std::map<ShapeKey, std::size_t> cursors_;
};

// What one host may hold without being blamed.
struct Allowance {
  using Counts = std::map<std::uint64_t, int>;

  // Shapes are counted beside the statements.
  static std::uint64_t shape_key(const AcceptedMember& member) {
    return ~std::uint64_t{member.shape};
  }

  // Counts the member's statements in `used`, which is shared within its group.
  bool covers(const AcceptedMember& member, Counts& used) const {
    const auto take = [&](std::uint64_t key) {
      const auto allowed = counts.find(key);
      return allowed != counts.end() && used[key]++ < allowed->second;
    };
    const auto known = std::ranges::count_if(member.statements, take);
    return take(shape_key(member)) || anything || (whole && member.is_function) ||
           static_cast<double>(known) >=
               kKnownShare * static_cast<double>(member.statements.size());
  }

  Counts counts;
  bool whole = false;
  bool anything = false;
};

}  // namespace

Baseline accept(const std::vector<CloneGroup>& groups) {
  Outlines outlines;
  Baseline baseline;
  for (const CloneGroup& group : groups) {
    AcceptedGroup& accepted = baseline.emplace_back(std::string(kind_name(group.kind)));
    for (const Fragment& member : group.members)
      accepted.members.push_back(outlines.describe(member));
  }
  return baseline;
}

std::vector<std::vector<bool>> new_members(const Baseline& baseline,
                                           const std::vector<CloneGroup>& groups,
                                           const workspace::Files& files) {
  Tracker tracker(groups, files);
  // An accepted port does not make a copy acceptable, so each sort of group has its own allowances.
  std::map<std::pair<Host, bool>, Allowance> allowances;
  for (const AcceptedGroup& group : baseline) {
    const bool ports = is_of_twins(group);
    const auto hosts = tracker.locate(group);
    std::map<Host, Allowance::Counts> counts;
    for (std::size_t at = 0; at < hosts.size(); ++at) {
      if (!hosts[at]) continue;
      const AcceptedMember& member = group.members[at];
      Allowance& allowance = allowances[{*hosts[at], ports}];
      const auto allow = [&](std::uint64_t key) {
        allowance.counts[key] = std::max(allowance.counts[key], ++counts[*hosts[at]][key]);
      };
      std::ranges::for_each(member.statements, allow);
      allow(Allowance::shape_key(member));
      allowance.whole |= member.is_function;
      allowance.anything |= member.statements.empty();
    }
  }

  std::vector<std::vector<bool>> result;
  auto present = tracker.present().begin();
  for (const CloneGroup& group : groups) {
    std::vector<bool>& is_new = result.emplace_back();
    std::map<Host, Allowance::Counts> used;
    for (; is_new.size() < group.members.size(); ++present) {
      const auto allowance =
          allowances.find({present->host, group.kind == CloneKind::CrossLanguage});
      const bool is_allowed = allowance != allowances.end() &&
                              allowance->second.covers(present->member, used[present->host]);
      is_new.push_back(!is_allowed && !present->is_unchanged);
    }
  }
  return result;
}

}  // namespace cognate::clones
