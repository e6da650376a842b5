// Which node of a twin stands for each node of a function, and whether the two say the same.
#pragma once

#include <map>
#include <optional>
#include <unordered_map>

#include "analysis/port/reading/definition.h"
#include "support/alignment.h"

namespace cognate::port {

class Links {
 public:
  Links(const workspace::FunctionRef& original, const workspace::FunctionRef& twin);

  // Without wrappers on either side; kNone if nothing stands for it.
  NodeId operator[](NodeId own) const;
  // The same, but only if the two agree in all their parts.
  // Those that are `kept` stay as the twin has them, so only their heads need to.
  NodeId agreeing(NodeId own, const Nodes& kept = {}) const;
  // Whether the two nodes agree, whatever is below them.
  bool have_one_head(NodeId own, NodeId other) const;
  // The twin's name for a variable.
  std::optional<std::string_view> variable(std::string_view name) const;

  const Definition original;
  const Definition twin;

 private:
  void link(NodeId own, NodeId other);
  void link_by_content(NodeId own, NodeId other);
  void link_variables();
  bool agree(NodeId own, NodeId other, const Nodes& kept) const;

  std::unordered_map<NodeId, NodeId> links_;
  std::map<std::string_view, std::string_view> variables_;
};

// Lines up two lists of nodes, by the names and literals in them.
std::vector<AlignedPair> align_nodes(const Definition& left, const Nodes& ones,
                                     const Definition& right, const Nodes& others);

// `<` for `>`, and any sign that has no direction for itself.
std::string_view mirrored(std::string_view sign);
// Whatever their case and underscores, and whether or not one begins with `get` or its module.
bool are_namesakes(std::string_view one, std::string_view other);

}  // namespace cognate::port
