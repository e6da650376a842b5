#include "analysis/clones/copies/statement_outline.h"

#include <algorithm>
#include <utility>

#include "analysis/clones/ignores.h"
#include "support/hash.h"

namespace cognate::clones {
namespace {

using syntax::Kind;
using syntax::kNone;
using syntax::NodeId;
using syntax::Role;
using syntax::Tree;

// One long statement should not outweigh the rest of a function.
constexpr std::uint32_t kMaxWeight = 40;

bool starts_statement(const syntax::Node& node, Kind parent) {
  if (node.kind == Kind::Block) return false;
  if (parent == Kind::Unit || parent == Kind::Block) return true;
  if (parent == Kind::Class) return node.kind != Kind::Type;
  if (parent == Kind::Case) return node.role != Role::Condition;
  return node.kind == Kind::Function || node.kind == Kind::Case || node.kind == Kind::Catch ||
         (node.kind == Kind::If && node.role == Role::Else);
}

bool is_literal(Kind kind) {
  return kind == Kind::Number || kind == Kind::String || kind == Kind::Boolean;
}

bool is_branch(Kind kind) {
  return kind == Kind::If || kind == Kind::Loop || kind == Kind::ForEach || kind == Kind::Switch ||
         kind == Kind::Conditional;
}

Word word_of(Kind kind) {
  if (is_literal(kind)) return Word::Literal;
  if (kind == Kind::Local || kind == Kind::Function) return Word::Variable;
  if (kind == Kind::Call || kind == Kind::Member || kind == Kind::New) return Word::Callee;
  if (kind == Kind::Name || kind == Kind::Type || kind == Kind::Class) return Word::Name;
  return Word::None;
}

std::uint32_t fold(std::uint32_t seed, std::uint64_t value) {
  return static_cast<std::uint32_t>(hash_combine(seed, value));
}

// What one statement's tokens are made of.
struct Census {
  std::uint32_t in_tables = 0;
  std::uint32_t literals = 0;
  std::uint32_t branches = 0;
  std::uint32_t operators = 0;
  bool calls = false;
  bool imports = false;
};

Census take_census(const Tree& tree, const std::vector<Token>& tokens) {
  Census census;
  NodeId table_end = 0;
  for (const Token& token : tokens) {
    const syntax::Node& node = tree[token.node];
    const bool is_table = node.kind == Kind::List || node.kind == Kind::Pair;
    const bool is_comprehension = node.size > 1 && tree[token.node + 1].kind == Kind::ForEach;
    if (is_table && !is_comprehension) table_end = std::max(table_end, tree.end_of(token.node));
    census.in_tables += token.node < table_end ? 1 : 0;
    census.literals += is_literal(node.kind) ? 1 : 0;
    if (is_branch(node.kind)) {
      ++census.branches;
    } else if (node.kind == Kind::Binary && !is_literal(tree[tree.end_of(token.node) - 1].kind)) {
      ++census.operators;
    } else if (node.kind == Kind::Call) {
      const std::string_view name = tree.value(token.node);
      census.calls = true;
      census.imports |= name == "require" || name == "import";
    }
  }
  return census;
}

}  // namespace

std::uint32_t family_of(syntax::Language language) {
  return static_cast<std::uint32_t>(base_language(language));
}

Outline::Outline(workspace::FilePtr file, Markers markers)
    : file_(std::move(file)),
      identity_(file_->identity()),
      family_(family_of(tree().language)),
      starts_statement_(tree().nodes.size()),
      script_variables_(tree().symbols.size()) {
  list_statements(markers);
  std::vector<Token> tokens;
  for (std::uint32_t index = 0; index < statements_.size(); ++index) {
    read_tokens(index, tokens);
    summarise(statements_[index], tokens);
  }
}

void Outline::list_statements(Markers markers) {
  struct Open {
    NodeId node;
    std::uint32_t function;
    std::uint32_t statement;  // that the node starts, or kNone
  };
  const Tree& code = tree();
  const Ignores ignores(code);
  std::vector<Open> open = {{0, kNone, kNone}};
  const auto close_before = [&](NodeId id) {
    for (; !open.empty() && code.end_of(open.back().node) <= id; open.pop_back()) {
      if (open.back().statement == kNone) continue;
      statements_[open.back().statement].end = static_cast<std::uint32_t>(statements_.size());
    }
  };
  std::uint32_t next_function = 0;
  for (NodeId id = 1; id < code.nodes.size(); ++id) {
    close_before(id);
    const syntax::Node& node = code[id];
    const Open parent = open.back();
    const Kind holder = code[parent.node].kind;
    Open self{id, parent.function, kNone};
    while (next_function < code.functions.size() && code.functions[next_function].node <= id) {
      if (code.functions[next_function].node == id) self.function = next_function;
      ++next_function;
    }
    if (self.function == kNone && node.kind == Kind::Name &&
        (node.role == Role::Declared || node.role == Role::Target)) {
      script_variables_[node.symbol] = true;
    }
    starts_statement_[id] = starts_statement(node, holder);
    if (starts_statement_[id] && (markers == Markers::Disregard || !ignores.covers(node))) {
      self.statement = static_cast<std::uint32_t>(statements_.size());
      statements_.push_back({.node = id,
                             .end = self.statement + 1,
                             .block = parent.node,
                             .function = self.function,
                             .in_runs = holder != Kind::Class && node.kind != Kind::Function &&
                                        node.kind != Kind::Class});
    }
    if (node.size > 1) open.push_back(self);
  }
  close_before(kNone);
  statements_.shrink_to_fit();
}

Token Outline::token_at(NodeId id, const Statement& statement) const {
  const Tree& code = tree();
  const syntax::Node& node = code[id];
  Token token{.node = id, .word = word_of(node.kind)};
  // A variable may be a local here and a field or a global there.
  const Kind kind = node.kind == Kind::Name ? Kind::Local
                    : is_literal(node.kind) ? Kind::Number
                                            : node.kind;
  std::uint64_t shape = static_cast<std::uint64_t>(kind);
  if (kind != Kind::Local && kind != Kind::Function) {
    shape |= static_cast<std::uint64_t>(node.role) << 8U;
  }
  for (const NodeId child : code.children(id)) shape += starts_statement_[child] ? 0 : 1U << 16U;
  const auto value = static_cast<std::uint32_t>(code.value_hash(id));
  token.shape = fold(token.word == Word::None ? value : 0, shape);
  if (token.word == Word::None) return token;

  token.spelling = value;
  token.identity = node.binding != 0 ? node.binding : value;
  const bool recurses = node.kind == Kind::Call && statement.function != kNone &&
                        code[code.functions[statement.function].node].symbol == node.symbol &&
                        code.child(id, Role::Receiver) == kNone;
  const bool of_script =
      node.kind == Kind::Name && statement.function == kNone && script_variables_[node.symbol];
  if (node.binding != 0 || recurses || of_script) token.word = Word::Variable;
  // A function may share its name with a field, or with an overload that it calls.
  if (node.kind == Kind::Function || recurses) token.identity = fold(value, id == statement.node);
  return token;
}

void Outline::read_tokens(std::uint32_t statement, std::vector<Token>& tokens) const {
  const Statement& own = statements_[statement];
  tokens.clear();
  for (NodeId id = own.node; id < tree().end_of(own.node);) {
    if (id != own.node && starts_statement_[id]) {
      id = tree().end_of(id);
    } else {
      if (tree()[id].kind != Kind::Block) tokens.push_back(token_at(id, own));
      ++id;
    }
  }
}

void Outline::summarise(Statement& statement, const std::vector<Token>& tokens) const {
  for (const Token& token : tokens) {
    statement.shape = fold(statement.shape, token.shape);
    statement.gist = fold(statement.gist, token.word == Word::Callee ? token.text() : token.shape);
    statement.text = fold(statement.text, token.text());
  }
  const Census census = take_census(tree(), tokens);
  const auto size = static_cast<std::uint32_t>(tokens.size());
  const Kind kind = tree()[statement.node].kind;
  const bool is_data = (census.in_tables >= 16 && census.in_tables * 3 >= size * 2) ||
                       (census.literals >= 8 && census.literals * 5 >= size * 2);
  const bool is_declaration = statement.function == kNone &&
                              tree()[statement.block].kind != Kind::Block &&
                              (kind == Kind::Other || kind == Kind::Error ||
                               (!census.calls && census.branches + census.operators == 0));
  if (is_declaration || census.imports) return;
  if (is_data) {
    statement.weight = 4;
    return;
  }
  // A long signature is not repeated logic, and a bare call is more than its one node.
  statement.weight = std::clamp(size, 2U, kind == Kind::Function ? kMaxWeight / 5 : kMaxWeight);
  // The operators in a call's arguments are mostly those of an assertion.
  const std::uint32_t logic =
      (census.branches * kSomeLogic) + (kind == Kind::Call ? 0 : census.operators);
  statement.logic = std::min(logic, kSomeLogic);
  // Small steps, such as setting a field, recur in any code; cases and literals make tables.
  const bool is_step =
      size <= 3 && census.literals == 0 && (kind == Kind::Assign || kind == Kind::Call);
  statement.repeats = is_step ? 2 : statement.logic > 0 ? 1 : 0;
}

Passage Passage::of_nodes(const Outline& outline, NodeId begin, NodeId end) {
  const auto& all = outline.statements();
  const auto first_from = [&](NodeId node) {
    return static_cast<std::uint32_t>(std::ranges::lower_bound(all, node, {}, &Statement::node) -
                                      all.begin());
  };
  return {&outline, first_from(begin), first_from(end)};
}

Passage Passage::of_function(const Outline& outline, std::uint32_t function) {
  const NodeId node = outline.tree().functions[function].node;
  const Passage passage = of_nodes(outline, node, outline.tree().end_of(node));
  const bool lacks_head = node != 0 && passage.size() > 0 && passage[0].node != node;
  return lacks_head ? Passage{&outline} : passage;
}

bool Passage::is_function() const {
  return outline->tree()[(*this)[0].node].kind == Kind::Function && (*this)[0].end == end;
}

bool Passage::has_logic() const {
  std::uint32_t logic = 0;
  std::uint32_t in_plain_calls = 0;
  bool has_result = false;
  for (const Statement& statement : statements()) {
    const syntax::Node& node = outline->tree()[statement.node];
    logic += statement.logic;
    in_plain_calls += node.kind == Kind::Call && statement.logic == 0 ? statement.weight : 0;
    has_result |= node.kind == Kind::Return && node.size > 1;
  }
  const double calls = in_plain_calls / std::max<double>(weight(), 1);
  return logic >= kSomeLogic ? calls < 0.85 : has_result && calls < 0.5;
}

std::uint32_t Passage::weight() const {
  std::uint32_t total = 0;
  for (const Statement& statement : statements()) total += statement.weight;
  return total;
}

Fragment Passage::fragment() const {
  const Statement* last = &(*this)[0];
  while (last->end < end) last = &outline->statements()[last->end];
  return {outline->file(), (*this)[0].node, outline->tree().end_of(last->node),
          (*this)[0].function};
}

}  // namespace cognate::clones
