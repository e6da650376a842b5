#include "analysis/workspace/file.h"

#include <fmt/ranges.h>

#include <array>

#include "analysis/syntax/words.h"
#include "support/text.h"

namespace cognate::workspace {
namespace {

using syntax::Kind;
using syntax::NodeId;
using syntax::Tree;

constexpr std::size_t kLongestSignature = 300;

// As in `it("adds", () => {})`.
bool is_titled_test(const Tree& tree, NodeId id) {
  return tree[id].kind == Kind::Lambda && id > 2 && tree[id - 1].kind == Kind::String &&
         tree[id - 2].kind == Kind::Call && is_one_of(tree.value(id - 2), "it test specify");
}

// Up to its body.
std::string_view head_of(const FunctionRef& function) {
  const Tree& tree = function.tree();
  const syntax::Span span = function.node().span;
  const NodeId body = tree.child(function.node_id(), syntax::Role::Body);
  const std::uint32_t end = body == syntax::kNone
                                ? tree.source.line(tree.source.line_of(span.begin)).end
                                : tree[body].span.begin;
  return tree.source.text({span.begin, std::clamp(end, span.begin, span.end)});
}

}  // namespace

std::string_view kind_name(DefinitionKind kind) {
  constexpr std::array<std::string_view, 4> kNames{"function", "constant", "test", "statements"};
  return kNames.at(static_cast<std::size_t>(kind));
}

DefinitionKind FunctionRef::kind() const {
  if (!is_named()) {
    if (is_titled_test(tree(), node_id())) return DefinitionKind::Test;
    if (!name().empty()) return DefinitionKind::Constant;
    return node().kind == Kind::Lambda ? DefinitionKind::Function : DefinitionKind::Statements;
  }
  const std::vector<std::string_view> words = syntax::words_in(name());
  const std::string_view head = head_of(*this);
  const bool is_test = (words.size() > 1 && lower_case(words[0]) == "test") ||
                       contains(head.substr(0, head.find('(')), "TEST") ||
                       contains(head, "@Test") || contains(head, "[Test") ||
                       contains(head, "[Fact");
  return is_test ? DefinitionKind::Test : DefinitionKind::Function;
}

std::string_view FunctionRef::name() const {
  const NodeId id = node_id();
  if (is_named() || node().kind == Kind::Class) return tree().value(id);
  if (is_titled_test(tree(), id)) return tree().value(id - 1);
  const bool defines = node().kind == Kind::Assign && tree().value(id) == "=" && node().size > 2;
  const bool has_name =
      defines && (tree()[id + 1].kind == Kind::Name || tree()[id + 1].kind == Kind::Member ||
                  tree()[id + 1].kind == Kind::Local);
  return has_name ? tree().value(id + 1) : "";
}

std::string_view FunctionRef::owner() const {
  if (is_named()) return tree().text_of_symbol(function().owner);
  const NodeId own = node_id();
  if (node().size > 3 && tree()[own + 1].kind == Kind::Member) return tree().value(own + 2);
  std::string_view found;
  for (NodeId id = 1; id<own; id = tree().end_of(id)> own ? id + 1 : tree().end_of(id)) {
    if (tree()[id].kind == Kind::Class && tree().end_of(id) > own) found = tree().value(id);
  }
  return found;
}

Place FunctionRef::place() const {
  const syntax::Source& source = tree().source;
  const std::string_view head = trim(head_of(*this).substr(0, kLongestSignature), " \t\r\n:{");
  return {file->path,
          tree().language,
          std::string(name()),
          source.line_of(node().span.begin),
          source.last_line_of(node().span),
          std::string(owner()),
          is_named() ? fmt::format("{}", fmt::join(split(head, " \t\r\n"), " ")) : "",
          kind()};
}

}  // namespace cognate::workspace
