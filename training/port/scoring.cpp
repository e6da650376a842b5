#include "training/port/scoring.h"

#include <algorithm>

#include "analysis/drift/token_diff.h"
#include "analysis/port/settling.h"

namespace cognate::training {
namespace {

using syntax::Kind;
using workspace::FunctionRef;

std::string_view kind_of(const FunctionRef& before, const FunctionRef& after) {
  if (!syntax::is_callable(after.node().kind)) return "constant or table";
  const auto count = [](const FunctionRef& function, Kind kind) {
    std::size_t found = 0;
    for (const syntax::NodeId child : function.tree().children(function.node_id()))
      found += function.tree()[child].kind == kind ? 1 : 0;
    return found;
  };
  if (count(before, Kind::Parameter) != count(after, Kind::Parameter)) return "parameters";
  const auto statements = [](const FunctionRef& function) {
    const syntax::Tree& tree = function.tree();
    std::size_t found = 0;
    for (syntax::NodeId id = function.node_id(); id < tree.end_of(function.node_id()); ++id) {
      for (const syntax::NodeId child : tree.children(id))
        found += tree[id].kind == Kind::Block && tree[child].kind != Kind::Declare ? 1 : 0;
    }
    return found;
  };
  if (statements(before) == statements(after)) return "expressions";
  return statements(before) < statements(after) ? "more statements" : "fewer statements";
}

}  // namespace

std::vector<PortTrial> try_ports(const Half& half, bool through_drift) {
  std::vector<port::Ported> ports;
  for (const drift::Drift& drift : half.found) {
    for (const drift::Stale& stale : drift.stale) {
      if (!stale.changed_differently)
        ports.push_back(port::port_change({drift.before, drift.after}, stale.function, half.files));
    }
  }
  for (const auto& each : through_drift ? std::vector<Trial::Mirror>() : half.mirrors)
    ports.push_back(port::port_change({each.changed.before, each.changed.after}, each.mirror.before,
                                      half.files));
  port::settle(port::pointers_to(ports), half.files);
  std::vector<PortTrial> trials;
  for (const Trial::Mirror& mirror : half.mirrors) {
    const FunctionRef& twin = mirror.mirror.before;
    PortTrial& trial =
        trials.emplace_back(PortTrial{.kind = kind_of(mirror.changed.before, mirror.changed.after),
                                      .reason = "drift does not name it"});
    for (const port::Ported& each : ports) {
      const bool holds_twin = each.target.file->path == twin.file->path &&
                              each.target.node_id() <= twin.node_id() &&
                              twin.node_id() < each.target.tree().end_of(each.target.node_id());
      if (!holds_twin || trial.outcome != PortTrial::Outcome::Left) continue;
      trial.reason = each.reason;
      if (!each) continue;
      const auto result = each.target.node_id() == twin.node_id()
                              ? each.result
                              : drift::counterpart(twin, each.result->file);
      if (!result) continue;
      const bool is_same =
          std::ranges::equal(drift::tokens_of(*result), drift::tokens_of(mirror.mirror.after), {},
                             &syntax::Token::key, &syntax::Token::key);
      trial.outcome = is_same ? PortTrial::Outcome::Same : PortTrial::Outcome::Other;
      trial.written = result->tree().source.text(result->node().span);
    }
  }
  return trials;
}

}  // namespace cognate::training
