// What a port's upstream has changed since the last sync, commit by commit. The upstream is read
// through git, needs no settings, and is never written to.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "engine/port.h"

namespace cognate::engine {

struct UpstreamItem {
  enum class State : std::uint8_t { Done, Ready, ByHand, New, Removed, Skipped };

  workspace::FunctionRef upstream;  // after the commit or, if it was removed, before
  std::optional<workspace::FunctionRef> before;
  std::optional<workspace::FunctionRef> here;
  State state = State::ByHand;
  std::string reason;

  bool is_settled() const { return state == State::Done || state == State::Skipped; }
};

struct UpstreamCommit {
  workspace::Commit commit;
  std::vector<UpstreamItem> items;

  bool is_settled() const;
};

struct UpstreamReport {
  std::vector<UpstreamCommit> commits;  // oldest first
  std::vector<workspace::Skipped> left_out;
  workspace::Files files;  // the port's, and the upstream's at its last commit

  // The last commit up to which nothing is open.
  std::optional<std::string> settled_revision() const;
};

// Throws Error if the settings name no upstream, or it lacks the revision.
UpstreamReport upstream_since(const std::optional<std::string>& revision, const Project& project,
                              const Context& context);

// For each definition, its ready items as one change, and the first that is to be ported by hand.
std::vector<Port> ports_for(const UpstreamReport& report);

}  // namespace cognate::engine
