#include "analysis/port/reading/definition.h"

#include <algorithm>

#include "analysis/drift/token_diff.h"
#include "analysis/syntax/characters.h"
#include "analysis/syntax/literals.h"
#include "support/text.h"

namespace cognate::port {

Nodes children_of(const syntax::Tree& tree, NodeId id) {
  Nodes found;
  for (const NodeId child : tree.children(id)) found.push_back(child);
  return found;
}

bool is_text(const Definition& code, NodeId id) {
  return code.kind(id) == Kind::String || syntax::is_pattern(code.tree(), id);
}

bool is_capitals(std::string_view name) {
  return name.size() > 1 && std::ranges::none_of(name, syntax::is_lower) &&
         std::ranges::any_of(name, syntax::is_upper);
}

Definition::Definition(workspace::FunctionRef function)
    : ref_(std::move(function)), root_(ref_.node_id()), facts_(ref_.node().size, {root_}) {
  const syntax::Tokens tokens = drift::tokens_of(ref_);
  Nodes holders(tokens.size(), root_);
  for (NodeId id = root_; id < end(); ++id) {
    for (const NodeId child : tree().children(id)) facts_[child - root_].parent = id;
    for (auto at = drift::token_at(tokens, span(id).begin);
         at < tokens.size() && tokens[at].span.end <= span(id).end; ++at)
      holders[at] = id;
  }
  for (std::size_t at = 0; at < tokens.size(); ++at) {
    const std::string_view word = source().text(tokens[at].span);
    if (word.empty() || tokens[at].use == syntax::Token::Use::Label ||
        (tokens[at].kind == syntax::LexemeKind::Symbol && is_one_of(word, "( ) { } , ; :")))
      continue;
    Facts& holder = facts_[holders[at] - root_];
    holder.words.push_back(word);
    holder.shape = hash_combine(holder.shape, tokens[at].key);
  }
  for (NodeId id = end(); id-- > root_;) {
    Facts& own = facts_[id - root_];
    own.shape = hash_combine(own.shape + static_cast<std::uint64_t>(kind(id)),
                             id == root_ ? 0 : tree().value_hash(id));
    own.hash = own.shape;
    for (const NodeId child : tree().children(id)) own.hash = hash_combine(own.hash, hash(child));
  }
}

std::string Definition::quoted(NodeId id) const {
  constexpr std::size_t kLongest = 60;
  const std::string_view whole = text(id);
  const std::string_view start = whole.substr(0, std::min(kLongest, whole.find_first_of("\r\n")));
  return "`" + std::string(start) + (start.size() < whole.size() ? " ...`" : "`");
}

Nodes Definition::children(NodeId id) const { return children_of(tree(), id); }

Nodes Definition::operands(NodeId id) const {
  Nodes found = children(id);
  std::erase_if(found, [&](NodeId child) {
    const bool qualifies = role(child) == Role::Receiver && kind(id) != Kind::Index &&
                           (kind(child) == Kind::Name || kind(child) == Kind::Member) &&
                           !value(child).empty() && syntax::is_upper(value(child)[0]) &&
                           !is_capitals(value(child));
    return qualifies || kind(child) == Kind::Type || kind(child) == Kind::Block ||
           is_statement(child);
  });
  return found;
}

bool Definition::is_wrapper(NodeId id) const {
  return tree()[id].size > 1 && (kind(id) == Kind::Cast ||
                                 (kind(id) == Kind::Unary && is_one_of(value(id), "& * + await")));
}

NodeId Definition::unwrapped(NodeId id) const {
  while (is_wrapper(id)) id = children(id).back();
  return id;
}

NodeId Definition::with_wrappers(NodeId id) const {
  while (id != root_ && is_wrapper(parent(id))) id = parent(id);
  return id;
}

bool Definition::is_statement(NodeId id) const {
  const Kind around = kind(parent(id));
  return id != root_ &&
         (around == Kind::Block || kind(id) == Kind::If || kind(id) == Kind::Case ||
          kind(id) == Kind::Catch || (around == Kind::Case && role(id) != Role::Condition));
}

bool Definition::is_bracketed(NodeId id) const {
  const std::string_view all = source().text();
  return trim(all.substr(0, span(id).begin)).ends_with('(') &&
         trim(all.substr(span(id).end)).starts_with(')');
}

bool Definition::is_operation(NodeId id, std::string_view signs) const {
  return (kind(id) == Kind::Binary || kind(id) == Kind::Assign || kind(id) == Kind::Unary) &&
         is_one_of(value(id), signs);
}

NodeId Definition::declaration_of(NodeId local) const {
  for (NodeId id = root_; id < end(); ++id) {
    if (kind(id) == Kind::Local && tree()[id].binding == tree()[local].binding) return id;
  }
  return kNone;
}

bool Definition::mentions(std::string_view word) const {
  return std::ranges::any_of(
      facts_, [&](const Facts& node) { return std::ranges::count(node.words, word) > 0; });
}

}  // namespace cognate::port
