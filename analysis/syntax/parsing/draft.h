// The unified tree while it is being built: linked nodes in an arena, which the folds rewrite
// from the leaves up before `flatten` lays them out.
#pragma once

#include <algorithm>
#include <initializer_list>
#include <memory_resource>
#include <string_view>
#include <vector>

#include "analysis/syntax/synonyms.h"
#include "analysis/syntax/tree.h"

namespace cognate::syntax {

struct Draft;
using Drafts = std::pmr::vector<Draft*>;

// The value of a List that holds a call's arguments.
inline constexpr std::string_view kArguments = "()";

struct Draft {
  Kind kind;
  Role role = Role::None;
  bool is_qualified = false;  // written like `this.x`, so never a local
  bool is_property = false;   // a Call written without parentheses
  bool in_parentheses = false;
  bool has_error = false;
  Span span;
  std::string_view value;
  Span name;               // of a Function, Member, Call or Name
  std::string_view owner;  // of a Function that names its own class
  Drafts children;

  Draft* as(Role new_role) {
    role = new_role;
    return this;
  }
  bool is(Kind wanted, std::string_view wanted_value) const {
    return kind == wanted && value == wanted_value;
  }

  template <typename Property>
  Draft* find(Property wanted) const {
    const auto found = position(wanted);
    return found == children.end() ? nullptr : *found;
  }
  // Removes and returns the first child with that role or kind, if any.
  template <typename Property>
  Draft* take(Property wanted) {
    const auto found = position(wanted);
    if (found == children.end()) return nullptr;
    Draft* child = *found;
    children.erase(found);
    return child;
  }
  // Makes these the children, without the null ones.
  void arrange(std::initializer_list<Draft*> ordered) {
    children.assign(ordered);
    std::erase(children, nullptr);
  }
  void clear_roles() {
    for (Draft* child : children) child->role = Role::None;
  }

 private:
  Drafts::const_iterator position(Role wanted) const {
    return std::ranges::find(children, wanted, &Draft::role);
  }
  Drafts::const_iterator position(Kind wanted) const {
    return std::ranges::find(children, wanted, &Draft::kind);
  }
};

// One file's drafts, and what the folds need to know.
class Workbench {
 public:
  Workbench(const Synonyms& synonyms, const Source& source) : synonyms(synonyms), source(source) {}

  Drafts list() { return Drafts(&arena_); }
  Draft* make(Kind kind, Span span, std::string_view value = {},
              std::initializer_list<Draft*> children = {}) {
    Draft* draft = std::pmr::polymorphic_allocator<>(&arena_).new_object<Draft>(
        Draft{.kind = kind, .span = span, .value = value, .name = span, .children = list()});
    draft->arrange(children);
    return draft;
  }
  // A copy that lives as long as the drafts do.
  std::string_view keep(std::string_view text) {
    char* copy = static_cast<char*>(arena_.allocate(text.size(), 1));
    std::ranges::copy(text, copy);
    return {copy, text.size()};
  }
  // Replaces each child that `matches` with its own children.
  template <typename Predicate>
  void open_up(Draft& node, Predicate matches) {
    if (std::ranges::none_of(node.children, matches)) return;
    Drafts opened = list();
    for (Draft* child : node.children) {
      if (matches(child)) {
        opened.insert(opened.end(), child->children.begin(), child->children.end());
      } else {
        opened.push_back(child);
      }
    }
    node.children = std::move(opened);
  }

  const Synonyms& synonyms;
  const Source& source;
  std::vector<Span> comments;
  std::string_view receiver_name;  // what the current Go method calls itself
  int function_depth = 0;

 private:
  std::pmr::monotonic_buffer_resource arena_{std::size_t{1} << 16U};
};

}  // namespace cognate::syntax
