#include "analysis/syntax/parsing/flatten.h"

#include <boost/unordered/unordered_flat_map.hpp>

#include "support/hash.h"
#include "support/text.h"

namespace cognate::syntax {
namespace {

// Which variable each symbol means at the current point of a function.
class Scopes {
 public:
  std::uint16_t find(std::uint32_t symbol) const {
    return symbol < bindings_.size() ? bindings_[symbol] : std::uint16_t{0};
  }

  std::uint16_t declare(std::uint32_t symbol) {
    if (bindings_.size() <= symbol) bindings_.resize(symbol + 1);
    shadowed_.push_back({symbol, bindings_[symbol]});
    if (count_ < UINT16_MAX) ++count_;
    return bindings_[symbol] = count_;
  }

  std::uint16_t count() const { return count_; }
  std::size_t mark() const { return shadowed_.size(); }

  // Hoisted variables outlive their block, unless they hide another.
  void close(std::size_t mark, bool hoisted) {
    for (std::size_t index = shadowed_.size(); index-- > mark;) {
      const Shadowed& entry = shadowed_[index];
      if (!hoisted || entry.binding != 0) bindings_[entry.symbol] = entry.binding;
    }
    const auto kept =
        std::remove_if(shadowed_.begin() + static_cast<std::ptrdiff_t>(mark), shadowed_.end(),
                       [&](const Shadowed& entry) { return !hoisted || entry.binding != 0; });
    shadowed_.erase(kept, shadowed_.end());
  }

  void restart() { count_ = 0; }

 private:
  struct Shadowed {
    std::uint32_t symbol;
    std::uint16_t binding;
  };

  std::vector<std::uint16_t> bindings_;
  std::vector<Shadowed> shadowed_;
  std::uint16_t count_ = 0;
};

class Flattener {
 public:
  Flattener(const Synonyms& synonyms, Tree& tree) : synonyms_(synonyms), tree_(tree) {}

  void run(const Draft& unit) {
    intern({});
    enter(unit, Surroundings{});
    while (!open_.empty()) {
      Frame& frame = open_.back();
      if (frame.next_child == frame.draft->children.size()) {
        leave();
      } else {
        const Draft& child = *frame.draft->children[frame.next_child++];
        enter(child, frame.inside);
      }
    }
  }

 private:
  // How the names in a subtree are introduced, if at all.
  enum class Naming : std::uint8_t { Use, Declare, DeclareIfNew };

  struct Surroundings {
    std::uint32_t owner = 0;
    std::uint32_t function = kNone;
    bool in_callable = false;
    bool in_class_body = false;
    std::uint16_t outer_bindings = 0;  // how many were declared before this callable
    Naming naming = Naming::Use;
  };

  struct Frame {
    const Draft* draft;
    NodeId id;
    Surroundings inside;
    std::size_t scope;
    bool is_outermost_callable;
    std::size_t next_child = 0;
  };

  std::uint32_t intern(std::string_view text) {
    const std::uint64_t hash = hash_text(text);
    const auto [entry, is_new] =
        symbols_.try_emplace(hash, static_cast<std::uint32_t>(tree_.symbols.size()));
    if (is_new) {
      const auto begin = static_cast<std::uint32_t>(tree_.symbol_text.size());
      tree_.symbol_text += text;
      tree_.symbols.push_back(
          {{begin, static_cast<std::uint32_t>(tree_.symbol_text.size())}, hash});
    }
    return entry->second;
  }

  Naming naming_of(const Draft& draft, const Surroundings& around) const {
    if (open_.empty()) return Naming::Use;
    const Draft& parent = *open_.back().draft;
    const bool assigns = parent.is(Kind::Assign, "=") || parent.kind == Kind::Declare;
    if (synonyms_.assignment_declares && assigns && &draft == parent.children.front()) {
      return Naming::DeclareIfNew;
    }
    if (draft.role == Role::Declared) return Naming::Declare;
    const bool is_pattern = parent.kind == Kind::List || parent.kind == Kind::Pair ||
                            parent.kind == Kind::Unary || draft.role == Role::Target;
    return is_pattern ? around.naming : Naming::Use;
  }

  void bind(Node& node, Naming naming, const Surroundings& around) {
    node.binding = scopes_.find(node.symbol);
    if (node.kind == Kind::Call) return;
    const bool declares = naming == Naming::Declare || node.kind == Kind::Function ||
                          (naming == Naming::DeclareIfNew && node.binding <= around.outer_bindings);
    if (declares) node.binding = around.in_class_body ? 0 : scopes_.declare(node.symbol);
    if (node.kind != Kind::Name || node.binding == 0) return;
    node.kind = Kind::Local;
    if (declares) {
      node.role = Role::Declared;
    } else if (node.role == Role::Declared) {
      node.role = Role::Target;
    }
  }

  void add_function(const Draft& draft, NodeId id, const Surroundings& around) {
    Function function{.node = id,
                      .owner = draft.owner.empty() ? around.owner : intern(draft.owner),
                      .parent = around.function,
                      .name = draft.name,
                      .has_error = draft.has_error};
    const std::string_view name = draft.value;
    if (const auto type = synonyms_.constructed_by(name); function.owner == 0 && !type.empty()) {
      function.owner = intern(type);
      function.constructor = true;
    } else if (function.owner != 0) {
      function.constructor =
          function.owner == tree_[id].symbol || synonyms_.constructors.contains(name);
    }
    if (synonyms_.hooks.macros) name_test(draft, function);
    tree_.functions.push_back(function);
  }

  // `TEST_F(Suite, Name)` and its like define `Name`.
  void name_test(const Draft& draft, Function& function) {
    if (!contains(draft.value, "TEST") || std::ranges::any_of(draft.value, is_lower)) return;
    std::vector<const Draft*> words;
    for (const Draft* child : draft.children) {
      if (child->kind == Kind::Block) continue;
      if (child->kind != Kind::Parameter || child->children.size() != 1) return;
      words.push_back(child->children.front());
    }
    if (words.empty() || words.size() > 2) return;
    tree_.nodes[function.node].symbol = intern(words.back()->value);
    if (words.size() == 2) function.owner = intern(words.front()->value);
    function.name = words.back()->span;
  }

  void enter(const Draft& draft, Surroundings around) {
    const auto id = static_cast<NodeId>(tree_.nodes.size());
    const bool has_value =
        draft.kind != Kind::Self && draft.kind != Kind::Null && !draft.is(Kind::List, kArguments);
    // A field that is declared as `$size` is used as `->size`.
    const bool has_sigil = synonyms_.arrow_members && draft.value.starts_with('$') &&
                           draft.kind == Kind::Name && (draft.is_qualified || around.in_class_body);
    Node node{.kind = draft.kind,
              .role = draft.role,
              .symbol = has_value && !draft.value.empty()
                            ? intern(draft.value.substr(has_sigil ? 1 : 0))
                            : 0,
              .span = draft.span};
    const Naming naming = naming_of(draft, around);
    const bool may_be_local =
        draft.kind == Kind::Name || draft.kind == Kind::Call || draft.kind == Kind::Function;
    if (around.in_callable && may_be_local && !draft.is_qualified && node.symbol != 0) {
      bind(node, naming, around);
      if (synonyms_.bare_calls && node.kind == Kind::Name && node.role != Role::Target &&
          node.role != Role::Declared && is_lower(draft.value[0])) {
        node.kind = Kind::Call;
      }
    }
    tree_.nodes.push_back(node);

    Surroundings inside = around;
    inside.naming = naming;
    if (draft.kind == Kind::Class) {
      inside.owner = node.symbol;
      inside.in_class_body = true;
    } else if (is_callable(draft.kind)) {
      inside.in_callable = true;
      inside.in_class_body = false;
      inside.outer_bindings = scopes_.count();
      inside.naming = Naming::Use;
    }
    if (draft.kind == Kind::Function) {
      add_function(draft, id, around);
      inside.function = static_cast<std::uint32_t>(tree_.functions.size() - 1);
      inside.owner = tree_.functions.back().owner;
    }
    if (!draft.children.empty() || open_.empty()) {
      open_.push_back(
          {&draft, id, inside, scopes_.mark(), inside.in_callable && !around.in_callable});
    }
  }

  void leave() {
    const Frame& frame = open_.back();
    tree_.nodes[frame.id].size = static_cast<std::uint32_t>(tree_.nodes.size()) - frame.id;
    const Kind kind = frame.draft->kind;
    const bool is_block = kind == Kind::Block || kind == Kind::Loop || kind == Kind::ForEach ||
                          kind == Kind::Catch || kind == Kind::Switch;
    if (is_callable(kind)) {
      scopes_.close(frame.scope, false);
    } else if (is_block && !synonyms_.assignment_declares) {
      scopes_.close(frame.scope, synonyms_.hoisted_variables);
    }
    if (frame.is_outermost_callable) scopes_.restart();
    open_.pop_back();
  }

  const Synonyms& synonyms_;
  Tree& tree_;
  boost::unordered_flat_map<std::uint64_t, std::uint32_t> symbols_;
  Scopes scopes_;
  std::vector<Frame> open_;
};

}  // namespace

void flatten(const Draft& unit, const Synonyms& synonyms, Tree& tree) {
  Flattener(synonyms, tree).run(unit);
  tree.nodes.shrink_to_fit();
  tree.symbols.shrink_to_fit();
  tree.symbol_text.shrink_to_fit();
}

}  // namespace cognate::syntax
