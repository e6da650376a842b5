#include "analysis/comments/reading/introspection.h"

#include <algorithm>
#include <string>

#include "analysis/syntax/traits.h"
#include "support/text.h"

namespace cognate::comments {
namespace {

using syntax::Kind;
using syntax::kNone;
using syntax::NodeId;
using syntax::Role;
using syntax::Tree;

// Libraries that read the docstring of what they are handed.
constexpr std::string_view kReadingWhatIsGiven =
    "click typer argh defopt plac clize cyclopts tyro jsonargparse simple_parsing fire invoke "
    "fastapi mcp fastmcp langchain langchain_core pydantic_ai";
// Libraries that go through a whole module.
constexpr std::string_view kReadingAll = "fire ply";

bool imports(const Tree& tree, std::string_view modules) {
  const std::string& text = tree.source.text();
  for (std::size_t at = 0; (at = text.find("import ", at)) != std::string::npos; ++at) {
    const auto words = split(tree.source.text(tree.source.line(tree.source.line_of(at))), " \t,.");
    if (!is_one_of(words[0], "import from")) continue;
    const auto end = words[0] == "from" && words.size() > 1 ? words.begin() + 2 : words.end();
    if (std::any_of(words.begin(), end, [&](auto word) { return is_one_of(word, modules); }))
      return true;
  }
  return false;
}

// For `x.__doc__`, `getdoc(x)` and `getattr(x, "__doc__")`, that is `x`; else kNone.
NodeId whose_docstring(const Tree& tree, NodeId at) {
  const syntax::Node& node = tree[at];
  if (node.role == Role::Target) return kNone;
  // `self.__doc__` is folded into a name, and a bare one is the module's.
  if (tree.value(at) == "__doc__" && node.kind == Kind::Name)
    return tree.source.text(node.span) == "__doc__" ? kNone : at;
  if (tree.value(at) == "__doc__" && node.kind == Kind::Member && node.size > 1) return at + 1;
  const bool reads =
      node.kind == Kind::Call &&
      (is_one_of(tree.value(at), "getdoc help render_doc") ||
       (tree.value(at) == "getattr" && contains(tree.source.text(node.span), "__doc__")));
  if (!reads) return kNone;
  for (const NodeId child : tree.children(at)) {
    if (tree[child].role == Role::None) return child;
  }
  return kNone;
}

// Whether it reads the docstring of something other than a definition that it names.
bool reads_any(const Tree& tree, NodeId owner) {
  return tree.value(owner) == "__doc__" || tree.value(owner) == "__class__" ||
         (tree[owner].kind != Kind::Name && tree[owner].kind != Kind::Member);
}

bool is_value(const syntax::Node& node) {
  return (node.kind == Kind::Name || node.kind == Kind::Member) && node.role != Role::Receiver &&
         node.role != Role::Target;
}

}  // namespace

void Introspection::add(const Tree& tree) {
  if (!traits_of(tree.language).hooks.introspection) return;
  // What is assigned at the top of a module, as by a loop, looks like a definition's name.
  std::set<std::string_view> variables;
  bool reads_variable = false;
  bool reflects = false;
  for (NodeId at = 0; at < tree.nodes.size(); ++at) {
    if (tree[at].role == Role::Declared || tree[at].role == Role::Target) {
      for (NodeId part = at; part < tree.end_of(at); ++part) variables.insert(tree.value(part));
    }
    reflects |=
        tree[at].kind == Kind::Call &&
        is_one_of(tree.value(at), "getattr getmembers globals locals vars dir __subclasses__");
    const NodeId owner = whose_docstring(tree, at);
    if (owner == kNone) continue;
    if (reads_any(tree, owner) || variables.contains(tree.value(owner))) {
      reads_variable = true;
    } else {
      names.insert(tree.value(owner));
    }
  }
  const bool reads_all = (reads_variable && reflects) || imports(tree, kReadingAll);
  if (!reads_all && !reads_variable && !imports(tree, kReadingWhatIsGiven)) return;
  // Then whatever it passes around may be read, and so may its own classes, through `self`.
  for (NodeId at = 0; at < tree.nodes.size(); ++at) {
    const Kind kind = tree[at].kind;
    const std::string_view name = tree.value(at);
    if (name.empty()) continue;
    if (reads_all && (is_value(tree[at]) || kind == Kind::Class || kind == Kind::New))
      containers.insert(name);
    const bool is_own = (kind == Kind::Class && reads_variable) ||
                        (reads_all && (kind == Kind::Class || kind == Kind::Function));
    if (is_value(tree[at]) || is_own) names.insert(name);
    if (kind == Kind::Function && reads_variable) decorators.insert(name);
  }
}

}  // namespace cognate::comments
