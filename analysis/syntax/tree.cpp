#include "analysis/syntax/tree.h"

#include <algorithm>
#include <array>

#include "support/hash.h"

namespace cognate::syntax {
namespace {

constexpr std::array<std::string_view, kKindCount> kKindNames{
    "unit",    "class",  "function", "lambda", "parameter", "block", "if",          "loop",
    "foreach", "range",  "switch",   "case",   "try",       "catch", "finally",     "return",
    "jump",    "throw",  "declare",  "assign", "binary",    "unary", "conditional", "call",
    "new",     "member", "index",    "cast",   "list",      "pair",  "type",        "name",
    "local",   "self",   "number",   "string", "boolean",   "null",  "other",       "error"};

constexpr std::array<std::string_view, kRoleCount> kRoleNames{
    "none", "declared", "target", "value",    "condition", "body",
    "else", "init",     "step",   "receiver", "callee"};

}  // namespace

std::string_view kind_name(Kind kind) { return kKindNames[static_cast<std::size_t>(kind)]; }

std::string_view role_name(Role role) { return kRoleNames[static_cast<std::size_t>(role)]; }

NodeId Tree::child(NodeId id, Role role) const {
  for (const NodeId child : children(id)) {
    if (nodes[child].role == role) return child;
  }
  return kNone;
}

std::uint32_t Tree::function_at_line(std::uint32_t line) const {
  std::uint32_t found = kNone;
  for (std::uint32_t index = 0; index < functions.size(); ++index) {
    const Span span = nodes[functions[index].node].span;
    if (source.line_of(span.begin) > line) break;
    if (source.last_line_of(span) >= line) found = index;
  }
  return found;
}

std::uint32_t Tree::outermost_function_at_line(std::uint32_t line) const {
  std::uint32_t index = function_at_line(line);
  while (index != kNone && functions[index].parent != kNone) index = functions[index].parent;
  return index;
}

std::uint64_t Tree::fingerprint(NodeId id) const {
  // Variables from outside the subtree count by name; its own count by order of declaration.
  std::uint32_t first_own = kNone;
  for (NodeId at = id + 1; at < end_of(id); ++at) {
    const Node& node = nodes[at];
    if (node.binding != 0 && (node.role == Role::Declared || node.kind == Kind::Function)) {
      first_own = std::min<std::uint32_t>(first_own, node.binding);
    }
  }
  std::uint64_t hash = static_cast<std::uint64_t>(nodes[id].kind);
  if (nodes[id].kind != Kind::Function) hash = hash_combine(hash, value_hash(id));
  for (NodeId at = id + 1; at < end_of(id); ++at) {
    const Node& node = nodes[at];
    hash = hash_combine(hash, (std::uint64_t{node.size} << 16U) |
                                  (static_cast<std::uint64_t>(node.kind) << 8U) |
                                  static_cast<std::uint64_t>(node.role));
    hash =
        hash_combine(hash, node.binding >= first_own ? node.binding - first_own : value_hash(at));
  }
  return hash;
}

std::size_t Tree::count_errors() const {
  return std::ranges::count(nodes, Kind::Error, &Node::kind) +
         std::ranges::count(functions, true, &Function::has_error);
}

std::string Tree::dump(NodeId id) const {
  std::string text;
  std::vector<NodeId> open_ends;
  for (NodeId at = id; at < end_of(id); ++at) {
    if (at != id) text += ' ';
    text += '(';
    text += kind_name(nodes[at].kind);
    if (nodes[at].symbol != 0) text.append(" ").append(value(at));
    open_ends.push_back(end_of(at));
    for (; !open_ends.empty() && open_ends.back() == at + 1; open_ends.pop_back()) text += ')';
  }
  return text;
}

}  // namespace cognate::syntax
