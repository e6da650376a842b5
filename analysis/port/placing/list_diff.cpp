#include "analysis/port/placing/list_diff.h"

#include <algorithm>

#include "analysis/port/reading/links.h"
#include "support/diff.h"

namespace cognate::port {
namespace {

Nodes parts_of(const Definition& code, NodeId id, bool as_branches) {
  if (!as_branches || code.kind(id) != Kind::If) return {id};
  return {code.child(id, Role::Condition), code.child(id, Role::Body)};
}

// Whether one can be the other, edited.
bool may_be_one(const Definition& before, NodeId old, const Definition& after, NodeId now) {
  return before.kind(old) == after.kind(now) ||
         (is_loop(before.kind(old)) && is_loop(after.kind(now))) ||
         (!before.is_statement(old) && before.kind(old) != Kind::Block);
}

}  // namespace

ListDiff diff_lists(const Definition& before, const Nodes& olds, const Definition& after,
                    const Nodes& news, bool as_branches) {
  const auto hashes = [&](const Definition& code, const Nodes& nodes) {
    std::vector<std::uint64_t> found(nodes.size());
    for (std::size_t at = 0; at < nodes.size(); ++at) {
      for (const NodeId part : parts_of(code, nodes[at], as_branches))
        found[at] = hash_combine(found[at], code.hash(part));
    }
    return found;
  };
  const auto labels = [&](const Definition& code, std::span<const NodeId> nodes) {
    std::vector<Multiset> found;
    for (const NodeId id : nodes) found.push_back(labels_of(code, parts_of(code, id, as_branches)));
    return found;
  };
  const std::vector<Hunk> hunks = diff(hashes(before, olds), hashes(after, news));
  std::vector<std::uint32_t> matches = matches_of(hunks, olds.size());
  for (const Hunk& hunk : hunks) {
    const auto gone = std::span(olds).subspan(hunk.old_begin, hunk.old_end - hunk.old_begin);
    const auto come = std::span(news).subspan(hunk.new_begin, hunk.new_end - hunk.new_begin);
    std::vector<std::pair<std::size_t, std::size_t>> pairs;
    for (std::size_t at = 0; gone.size() == come.size() && at < gone.size(); ++at)
      pairs.emplace_back(at, at);
    const bool are_statements = !gone.empty() && before.is_statement(gone[0]);
    if (pairs.empty() || (gone.size() > 1 && are_statements)) {
      const auto aligned = align_labels(labels(before, gone), labels(after, come));
      if (!std::ranges::all_of(aligned,
                               [&](const auto& pair) { return pair.first == pair.second; }) ||
          pairs.empty())
        pairs = aligned;
    }
    for (const auto& [one, other] : pairs) {
      if (may_be_one(before, gone[one], after, come[other]))
        matches[hunk.old_begin + one] = hunk.new_begin + other;
    }
  }
  ListDiff found;
  Run run;
  for (std::uint32_t at = 0, taken = 0; at <= olds.size(); ++at) {
    const bool is_end = at == olds.size();
    if (!is_end && matches[at] == kUnmatched) {
      run.gone.push_back(olds[at]);
      continue;
    }
    const std::uint32_t match = is_end ? news.size() : matches[at];
    run.come.assign(news.begin() + taken, news.begin() + match);
    run.next = is_end ? kNone : olds[at];
    if (!run.gone.empty() || !run.come.empty()) found.runs.push_back(run);
    if (!is_end) found.kept.emplace_back(olds[at], news[match]);
    run = {.previous = run.next};
    taken = match + 1;
  }
  return found;
}

}  // namespace cognate::port
