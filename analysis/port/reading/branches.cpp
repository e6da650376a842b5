#include "analysis/port/reading/branches.h"

namespace cognate::port {

Nodes branches_of(const Definition& code, NodeId id) {
  if (code.kind(id) == Kind::Switch) return code.statements(id);
  Nodes found;
  for (; id != kNone; id = code.kind(id) == Kind::If ? code.child(id, Role::Else) : kNone)
    found.push_back(id);
  return found;
}

NodeId body_of(const Definition& code, NodeId branch) {
  return code.kind(branch) == Kind::If ? code.child(branch, Role::Body) : branch;
}

bool is_last_resort(const Definition& code, NodeId branch) {
  return code.kind(branch) != Kind::If && code.operands(branch).empty();
}

Nodes labels_in(const Definition& code, NodeId branch) {
  if (code.kind(branch) != Kind::If) {
    const Nodes labels = code.operands(branch);
    return labels.size() == 1 && code.kind(labels[0]) == Kind::List ? code.children(labels[0])
                                                                    : labels;
  }
  const NodeId test = code.child(branch, Role::Condition);
  return test != kNone && code.is_operation(test, "==") ? Nodes{code.children(test).back()}
                                                        : Nodes();
}

}  // namespace cognate::port
