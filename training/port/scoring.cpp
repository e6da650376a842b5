#include "training/port/scoring.h"

#include <algorithm>

#include "analysis/drift/token_diff.h"
#include "analysis/port/porting.h"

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

PortTrial try_port(const Trial::Mirror& mirror) {
  const port::Ported ported =
      port::port_change({mirror.changed.before, mirror.changed.after}, mirror.mirror.before);
  PortTrial trial{.kind = kind_of(mirror.changed.before, mirror.changed.after),
                  .reason = ported.reason};
  if (!ported) return trial;
  const bool is_same =
      std::ranges::equal(drift::tokens_of(*ported.result), drift::tokens_of(mirror.mirror.after),
                         {}, &syntax::Token::key, &syntax::Token::key);
  trial.outcome = is_same ? PortTrial::Outcome::Same : PortTrial::Outcome::Other;
  trial.written = ported.result->tree().source.text(ported.result->node().span);
  return trial;
}

}  // namespace cognate::training
