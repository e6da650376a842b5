// Which node of a twin stands for each node of a function, and whether the two say the same.
#pragma once

#include <map>
#include <optional>
#include <unordered_map>

#include "analysis/port/reading/definition.h"
#include "support/multiset.h"

namespace cognate::port {

class Links {
 public:
  // Either codebase may be null, and must outlive the links.
  Links(const workspace::FunctionRef& original, const workspace::FunctionRef& twin,
        const Codebase* originals = nullptr, const Codebase* twins = nullptr);

  // Without wrappers on either side; kNone if nothing stands for it.
  NodeId operator[](NodeId own) const;
  // The same, but only if the two agree in all their parts.
  // Those that are `kept` stay as the twin has them, so only their heads need to.
  NodeId agreeing(NodeId own, const Nodes& kept = {}) const;
  // The same, but the twin may say it in its own way: it has the same variables, numbers and
  // tests, and no more calls.
  NodeId corresponding(NodeId own, const Nodes& kept = {}) const;
  // Whether the twin tests the opposite of this condition.
  bool is_opposite(NodeId own) const;
  // Whether the two nodes agree, whatever is below them.
  bool have_one_head(NodeId own, NodeId other) const;
  // The twin's name for a variable.
  std::optional<std::string_view> variable(std::string_view name) const;
  const std::map<std::string_view, std::string_view>& variables() const { return variables_; }

  const Definition original;
  const Definition twin;

 private:
  // linking.cpp
  void link(NodeId own, NodeId other);
  void link_operands(NodeId own, NodeId other);
  void link_by_content(bool by_name);
  void link_branches();
  void link_between_neighbours();
  void link_variables();
  void link_names();
  std::vector<std::uint64_t> keys_of(const Definition& code, bool by_name) const;

  // links.cpp
  std::string name_of(const Definition& code, NodeId id) const;
  bool agree(NodeId own, NodeId other, const Nodes& kept) const;
  bool is_paraphrase(NodeId own, NodeId other) const;

  std::unordered_map<NodeId, NodeId> links_;
  std::map<std::string_view, std::string_view> variables_;
  std::map<std::string_view, std::string_view>
      names_;  // of fields and functions, where they differ
};

// The names, literals and operators in some subtrees, as any language would have them.
Multiset labels_of(const Definition& code, const Nodes& roots);
// For each pair that is alike enough, its places in the two lists; in order.
std::vector<std::pair<std::size_t, std::size_t>> align_labels(const std::vector<Multiset>& ones,
                                                              const std::vector<Multiset>& others);

// `a`, `x` and `b` in `a <= x < b`, or in `a <= x && x < b`; and its two signs. Empty for other
// code.
Nodes chain_operands(const Definition& code, NodeId id);
std::string chain_signs(const Definition& code, NodeId id);

// `<` for `>`, and any sign that has no direction for itself.
std::string_view mirrored(std::string_view sign);
// `>=` for `<`, and `||` for `&&`. Empty for any other.
std::string_view negated(std::string_view sign);

}  // namespace cognate::port
