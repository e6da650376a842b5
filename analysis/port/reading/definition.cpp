#include "analysis/port/reading/definition.h"

#include <algorithm>

#include "analysis/drift/token_diff.h"
#include "analysis/port/reading/imports.h"
#include "analysis/syntax/characters.h"
#include "analysis/syntax/literals.h"
#include "support/text.h"

namespace cognate::port {
namespace {

// A change of these alone leaves a twin nothing to do.
constexpr std::string_view kIdleWords =
    "this self $this . -> const let var val final auto mut then end do";

}  // namespace

Nodes children_of(const syntax::Tree& tree, NodeId id) {
  Nodes found;
  for (const NodeId child : tree.children(id)) found.push_back(child);
  return found;
}

bool is_text(const Definition& code, NodeId id) {
  return code.kind(id) == Kind::String || syntax::is_pattern(code.tree(), id);
}

bool is_reference(Kind kind) {
  return kind == Kind::Name || kind == Kind::Member || kind == Kind::Call || kind == Kind::New;
}

bool has_no_result(const workspace::FunctionRef& function) {
  const syntax::Tree& tree = function.tree();
  const syntax::Traits& traits = traits_of(tree.language);
  if (!function.is_named() || (traits.implicit_return && traits.dynamic_types)) return false;
  for (const NodeId child : tree.children(function.node_id())) {
    if (tree[child].kind == Kind::Type) return is_one_of(tree.value(child), "void None Unit Void");
  }
  const NodeId body = tree.child(function.node_id(), Role::Body);
  if (traits.implicit_return)
    return body != kNone && tree.source.text(function.node().span).ends_with('}') &&
           contains(function.place().signature, "(") &&
           !tree.source.text(tree[body].span).starts_with('=');
  return std::ranges::none_of(function.nodes(), [](const syntax::Node& node) {
    return node.kind == Kind::Return && node.size > 1;
  });
}

Definition::Definition(workspace::FunctionRef function, Setting setting)
    : ref_(std::move(function)),
      setting_(setting),
      root_(ref_.node_id()),
      facts_(ref_.node().size, {root_}),
      imports_(imports_of(tree())) {
  const syntax::Tokens tokens = drift::tokens_of(ref_);
  Nodes holders(tokens.size(), root_);
  for (NodeId id = root_; id < end(); ++id) {
    for (const NodeId child : tree().children(id))
      facts_[child - root_].parent = is_hidden(id) ? parent(id) : id;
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
    const bool is_idle = is_one_of(word, kIdleWords) &&
                         (word != "." || kind(holders[at]) != Kind::Binary) &&
                         kind(holders[at]) != Kind::String;
    if (!is_idle) holder.shape = hash_combine(holder.shape, tokens[at].key);
  }
  for (NodeId id = end(); id-- > root_;) {
    Facts& own = facts_[id - root_];
    own.shape = hash_combine(own.shape + static_cast<std::uint64_t>(kind(id)),
                             id == root_ ? 0 : tree().value_hash(id));
    own.hash = own.shape;
    for (const NodeId child : children(id)) own.hash = hash_combine(own.hash, hash(child));
  }
}

bool Definition::is_hidden(NodeId id) const {
  return setting_.has_no_result && id != root_ && is_implied(id) && size(id) > 1 &&
         enclosing(id, {Kind::Lambda, Kind::Function}) == root_;
}

// One grammar leaves a block's braces out of it.
Span Definition::block_span(NodeId id) const {
  const Span span = tree()[id].span;
  const std::string& text = source().text();
  if (!phrases().has("bare_blocks") || text[span.begin] == '{') return span;
  const auto is_in_comment = [&](std::size_t at) {
    const auto next = std::ranges::upper_bound(tree().comments, at, {}, &Span::begin);
    return next != tree().comments.begin() && at < next[-1].end;
  };
  std::size_t open = span.begin;
  std::size_t close = span.end - 1;
  do open = text.rfind('{', open - 1);
  while (open != std::string::npos && open > 0 && is_in_comment(open));
  do close = text.find('}', close + 1);
  while (close != std::string::npos && is_in_comment(close));
  if (open == std::string::npos || close == std::string::npos ||
      kind(ancestors_of(tree(), id).back()) == Kind::Lambda)
    return span;
  return {static_cast<std::uint32_t>(open), static_cast<std::uint32_t>(close + 1)};
}

bool Definition::is_implied(NodeId id) const {
  return kind(id) == Kind::Return && !port::has_word(text(id).substr(0, 7), "return");
}

std::string Definition::quoted(NodeId id) const {
  constexpr std::size_t kLongest = 60;
  const std::string_view whole = text(id);
  const std::string_view start = whole.substr(0, std::min(kLongest, whole.find_first_of("\r\n")));
  return "`" + std::string(start) + (start.size() < whole.size() ? " ...`" : "`");
}

Span Definition::span_of(std::string_view word) const {
  const auto begin = static_cast<std::uint32_t>(word.data() - source().text().data());
  return {begin, begin + static_cast<std::uint32_t>(word.size())};
}

NodeId Definition::type_child(NodeId id) const {
  for (const NodeId each : tree().children(id)) {
    if (kind(each) == Kind::Type) return each;
  }
  return kNone;
}

NodeId Definition::enclosing(NodeId id, std::initializer_list<Kind> kinds) const {
  id = parent(id);
  while (id != root_ && std::ranges::count(kinds, kind(id)) == 0) id = parent(id);
  return id;
}

Nodes Definition::all(Kind wanted, NodeId root) const {
  Nodes found;
  for (NodeId id = root; id < root + size(root); ++id) {
    if (kind(id) == wanted && !is_hidden(id)) found.push_back(id);
  }
  return found;
}

Nodes Definition::children(NodeId id) const {
  Nodes found = size(id) > 1 ? children_of(tree(), id) : Nodes();
  for (NodeId& each : found) each += is_hidden(each) ? 1 : 0;
  return found;
}

bool Definition::is_qualifier(NodeId id) const {
  const std::string_view name = value(id);
  if (role(id) != Role::Receiver || kind(parent(id)) == Kind::Index || name.empty() ||
      (kind(id) != Kind::Name && kind(id) != Kind::Member) ||
      (kind(id) == Kind::Member && !is_qualifier(id + 1)))
    return false;
  const bool is_bare = text(id) == name;
  if (syntax::is_upper(name[0]) && !is_capitals(name))
    return !traits().capitalised_properties || setting_.codebase == nullptr ||
           std::ranges::none_of(setting_.codebase->declarations_of(name), [&](const Symbol& each) {
             return each.name() == name && each.is_value() && each.owner == ref_.owner();
           });
  if (source().text().compare(span(id).end, 2, "::") == 0) return true;
  return is_bare && (is_one_of(name, phrases()["real_types"]) ||
                     (!is_capitals(name) && std::ranges::any_of(imports_, [&](Span each) {
                       return port::has_word(source().text(each), name) &&
                              !traits().hooks.preprocessor;
                     })));
}

NodeId Definition::receiver(NodeId id) const {
  const NodeId found = child(id, Role::Receiver);
  return found == kNone || is_qualifier(found) ? kNone : found;
}

NodeId Definition::unrounded(NodeId id) const {
  const bool rounds = kind(id) == Kind::Call && is_one_of(value(id), "floor trunc") &&
                      size(id) > 1 && size(id) == size(id + 1) + 1 && is_operation(id + 1, "/");
  return rounds ? id + 1 : id;
}

Nodes Definition::operands(NodeId id) const {
  id = unrounded(id);
  const bool takes_labels = kind(id) == Kind::Call || kind(id) == Kind::New;
  Nodes found;
  const auto add = [&](NodeId each) {
    const bool is_labelled = kind(each) == Kind::Pair && size(each) > 2 && size(each + 1) == 1;
    found.push_back(takes_labels && is_labelled ? each + 2 : each);
  };
  for (const NodeId each : children(id)) {
    if (is_qualifier(each) || kind(each) == Kind::Type || kind(each) == Kind::Block ||
        is_statement(each))
      continue;
    // An object of options is one language's labelled arguments.
    if (takes_labels && kind(each) == Kind::List && phrases().has("option_objects") &&
        text(each).starts_with('{') && size(each) > 1)
      std::ranges::for_each(children(each), add);
    else
      add(each);
  }
  return found;
}

Nodes Definition::statements(NodeId list) const {
  Nodes found = children(list);
  std::erase_if(found, [&](NodeId id) { return !is_statement(id) || kind(id) == Kind::Declare; });
  if (kind(list) == Kind::Case && !found.empty() && !traits().break_passes_cases &&
      kind(found.back()) == Kind::Jump && value(found.back()) == "break")
    found.pop_back();
  return found;
}

NodeId Definition::statement_of(NodeId id) const {
  while (id != root_ && !is_statement(id)) id = parent(id);
  return id;
}

bool Definition::is_wrapper(NodeId id) const {
  return size(id) > 1 && (kind(id) == Kind::Cast ||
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

bool Definition::is_inverted(NodeId id) const {
  if (!phrases().has("negating_words") ||
      !(is_operation(id, kComparisons) || is_operation(id, "&& || !")))
    return false;
  for (;; id = parent(id)) {
    // Two negations cancel, and the tree has neither.
    const std::string_view lead =
        trim(std::string_view(source().text()).substr(0, span(id).begin), " (");
    if (lead.ends_with('!') || lead.ends_with(" not")) return false;
    if (!is_operation(parent(id), "&& ||")) break;
  }
  return role(id) == Role::Condition && has_word(parent(id), phrases()["negating_words"]);
}

bool Definition::exits(NodeId statement) const {
  const Kind own = kind(statement);
  if (own == Kind::Block || own == Kind::Case)
    return size(statement) > 1 && exits(children(statement).back());
  if (own == Kind::If)
    return child(statement, Role::Else) != kNone && exits(child(statement, Role::Body)) &&
           exits(child(statement, Role::Else));
  return own == Kind::Return || own == Kind::Throw ||
         (own == Kind::Jump && value(statement) != "fallthrough");
}

NodeId Definition::declaration_of(NodeId local) const {
  for (NodeId id = root_; id < end(); ++id) {
    if (kind(id) == Kind::Local && tree()[id].binding == node(local).binding) return id;
  }
  return kNone;
}

bool Definition::is_written_again(NodeId name) const {
  for (NodeId id = name + 1; id < end(); ++id) {
    if (kind(id) == Kind::Local && tree()[id].binding == node(name).binding &&
        (role(id) == Role::Target || role(id) == Role::Declared ||
         is_operation(parent(id), "++ -- post++ post--")))
      return true;
  }
  return false;
}

bool Definition::mentions(std::string_view word) const {
  return std::ranges::any_of(
      facts_, [&](const Facts& node) { return std::ranges::count(node.words, word) > 0; });
}

bool Definition::has_word(NodeId id, std::string_view words) const {
  return std::ranges::any_of(own_words(id),
                             [&](std::string_view word) { return is_one_of(word, words); });
}

std::string_view Definition::name_word(NodeId id) const {
  const auto& words = own_words(id);
  const std::string_view name = trim(value(id), "@?!");
  if (const auto found = std::ranges::find(words, name); found != words.end()) return *found;
  // The tree has a library function under its shared name.
  const Nodes parts = operands(id);
  const auto argument =
      std::ranges::find_if(parts, [&](NodeId each) { return role(each) != Role::Receiver; });
  std::string_view last;
  for (const std::string_view word : words) {
    if (argument != parts.end() && span_of(word).begin > span(*argument).begin) break;
    if (syntax::is_letter(word[0])) last = word;
  }
  return last;
}

}  // namespace cognate::port
