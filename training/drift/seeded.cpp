#include "training/drift/seeded.h"

#include <algorithm>
#include <array>
#include <map>
#include <random>

#include "analysis/drift/drift.h"
#include "analysis/port/porting.h"
#include "analysis/syntax/characters.h"
#include "analysis/syntax/parser.h"
#include "analysis/syntax/traits.h"
#include "support/text.h"
#include "training/twins/labels.h"

namespace cognate::training {
namespace {

using syntax::Kind;
using syntax::NodeId;
using workspace::Edit;
using workspace::FunctionRef;

constexpr std::uint32_t kLeastNodes = 40;

workspace::FilePtr edited(const workspace::File& file, std::vector<Edit> edits) {
  std::ranges::sort(edits, {}, [](const Edit& edit) { return edit.span.begin; });
  return edited_file(file, edits);
}

std::vector<Edit> one_token_changes(const FunctionRef& function) {
  static const std::map<std::string_view, std::string> flips{
      {"<", "<="},   {"<=", "<"},       {">", ">="},       {">=", ">"},       {"==", "!="},
      {"!=", "=="},  {"===", "!=="},    {"!==", "==="},    {"&&", "||"},      {"||", "&&"},
      {"and", "or"}, {"or", "and"},     {"+", "-"},        {"-", "+"},        {"+=", "-="},
      {"-=", "+="},  {"true", "false"}, {"false", "true"}, {"True", "False"}, {"False", "True"},
      {"0", "1"},    {"1", "2"},        {"2", "3"},        {"8", "7"}};
  const syntax::Tree& tree = function.tree();
  std::vector<Edit> changes;
  const NodeId body = tree.child(function.function().node, syntax::Role::Body);
  for (NodeId id = body; id < tree.end_of(body); ++id) {
    // A nested function's code is that function's.
    if (tree[id].kind == Kind::Function) id = tree.end_of(id) - 1;
    syntax::Span span = tree[id].span;
    if ((tree[id].kind == Kind::Binary || tree[id].kind == Kind::Assign) &&
        tree.end_of(id + 1) < tree.end_of(id)) {
      span = {tree[id + 1].span.end, tree[tree.end_of(id + 1)].span.begin};
    } else if (tree[id].kind != Kind::Number && tree[id].kind != Kind::Boolean) {
      continue;
    }
    if (span.begin >= span.end) continue;
    const std::string_view token = trim(tree.source.text(span), " \t\r\n()");
    if (const auto flip = flips.find(token); flip != flips.end()) {
      const auto begin = static_cast<std::uint32_t>(token.data() - tree.source.text().data());
      changes.push_back({{begin, begin + static_cast<std::uint32_t>(token.size())}, flip->second});
    }
  }
  return changes;
}

// Renames the first variable whose name means nothing else in the function.
std::vector<Edit> rename_a_variable(const FunctionRef& function) {
  const syntax::Tree& tree = function.tree();
  const auto nodes = std::span(&function.node(), function.node().size);
  const auto variable = std::ranges::find_if(nodes, [&](const syntax::Node& node) {
    return node.kind == Kind::Local && node.role == syntax::Role::Declared &&
           std::ranges::none_of(nodes, [&](const syntax::Node& other) {
             return other.kind != Kind::Local &&
                    (other.symbol == node.symbol ||
                     (other.kind == Kind::String && contains(tree.text_of_symbol(other.symbol),
                                                             tree.text_of_symbol(node.symbol))));
           });
  });
  std::vector<Edit> edits;
  if (variable == nodes.end()) return edits;
  const std::string_view name = tree.text_of_symbol(variable->symbol);
  const std::string& text = tree.source.text();
  for (auto at = text.find(name, function.function().name.end); at < function.node().span.end;
       at = text.find(name, at + 1)) {
    const auto end = static_cast<std::uint32_t>(at + name.size());
    const bool is_member = (text[at - 1] == '.' && text[at - 2] != '.') ||
                           (text[at - 1] == '>' && text[at - 2] == '-');
    if (!is_member && !syntax::is_word_character(text[at - 1]) &&
        !syntax::is_word_character(text[end]))
      edits.push_back({{end, end}, "_renamed"});
  }
  return edits;
}

// A comment, blank lines, a renamed variable, and a move past the next function.
std::vector<std::vector<Edit>> neutral_edits(const FunctionRef& function) {
  const syntax::Tree& tree = function.tree();
  const syntax::Source& source = tree.source;
  const syntax::Span span = function.node().span;
  const NodeId body = tree.child(function.function().node, syntax::Role::Body);
  const std::uint32_t inside =
      source
          .line(source.line_of(tree[std::min<NodeId>(body + 1, tree.end_of(body) - 1)].span.begin))
          .begin;
  std::vector<std::vector<Edit>> edits{
      {{{inside, inside}, std::string(traits_of(tree.language).line_comment) + " note\n"}},
      {{{inside, inside}, "\n\t\n"}},
      rename_a_variable(function)};
  if (const FunctionRef next{function.file, function.index + 1};
      next.index < tree.functions.size() && next.owner() == function.owner() &&
      next.function().parent == function.function().parent) {
    edits.push_back({{span, std::string(source.text(next.node().span))},
                     {next.node().span, std::string(source.text(span))}});
  }
  return edits;
}

// In the order of the family's files.
std::vector<std::pair<FunctionRef, Functions>> labelled_twins(const Family& family) {
  std::vector<std::pair<FunctionRef, Functions>> found;
  for (const Port& port : family.ports) {
    const Functions own = port.functions();
    std::map<std::uint32_t, Functions> twins;
    for (const Port& other_port : family.ports) {
      if (&other_port == &port) continue;
      const Functions others = other_port.functions();
      for (const Label& label : label_twins(own, others)) {
        if (std::min(own[label.left].node().size, others[label.right].node().size) >= kLeastNodes)
          twins[label.left].push_back(others[label.right]);
      }
    }
    for (auto& [index, functions] : twins) found.emplace_back(own[index], std::move(functions));
  }
  return found;
}

}  // namespace

SeededResult score_seeded_drift(const Family& family, std::size_t most_changes,
                                const Context& context) {
  workspace::Files files;
  for (const Port& port : family.ports)
    files.insert(files.end(), port.files.begin(), port.files.end());
  const clones::TwinIndex twins(files, context);
  const auto drift_after = [&](const FunctionRef& function, std::vector<Edit> edits) {
    return drift::find_drift(
        std::array{drift::Versions{function.file, edited(*function.file, std::move(edits))}},
        {.twins = &twins}, context);
  };

  std::mt19937_64 random(1);
  auto subjects = labelled_twins(family);
  std::ranges::shuffle(subjects, random);
  SeededResult result;
  for (const auto& [function, expected] : subjects) {
    const std::vector<Edit> changes = one_token_changes(function);
    if (changes.empty()) continue;
    if (result.changes == most_changes) break;
    ++result.changes;
    result.twins += expected.size();
    for (const drift::Drift& drift : drift_after(function, {changes[random() % changes.size()]})) {
      for (const drift::Stale& stale : drift.stale) {
        if (drift.before != function || std::ranges::count(expected, stale.function) == 0) continue;
        ++result.named;
        if (port::port_change({drift.before, drift.after}, stale.function)) ++result.ported;
      }
    }
    for (std::vector<Edit>& edits : neutral_edits(function)) {
      if (edits.empty()) continue;
      ++result.neutral_edits;
      if (!drift_after(function, std::move(edits)).empty()) ++result.false_alarms;
    }
  }
  return result;
}

}  // namespace cognate::training
