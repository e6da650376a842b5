#include "analysis/clones/ignores.h"

#include <algorithm>
#include <optional>
#include <string>
#include <utility>

#include "analysis/syntax/tokens.h"
#include "analysis/syntax/traits.h"
#include "support/text.h"

namespace cognate::clones {
namespace {

using syntax::Kind;
using syntax::NodeId;
using syntax::Span;
using syntax::Tree;

enum class Order : std::uint8_t { Next, Start, End, File };

struct Marker {
  Order order;
  std::uint32_t offset;
};

// The markers of jscpd, CPD, dupl, IntelliJ and pylint.
std::optional<Order> other_tools_order(std::string_view comment, bool is_indented) {
  if (contains(comment, "jscpd:ignore-start") || contains(comment, "CPD-OFF")) return Order::Start;
  if (contains(comment, "jscpd:ignore-end") || contains(comment, "CPD-ON")) return Order::End;
  const auto lists = [&](std::string_view tool, std::string_view checks) {
    const std::size_t at = comment.find(tool);
    return at != std::string_view::npos &&
           std::ranges::any_of(split(comment.substr(at), " \t\r\n:=,"),
                               [&](std::string_view word) { return is_one_of(word, checks); });
  };
  if (lists("nolint:", "dupl") || lists("noinspection", "DuplicatedCode Duplicates"))
    return Order::Next;
  if (!lists("pylint:", "duplicate-code R0801")) return std::nullopt;
  if (contains(comment, "enable")) return Order::End;
  return is_indented || contains(comment, "disable-next") ? Order::Next : Order::Start;
}

std::optional<Order> order_in(std::string_view comment, bool is_indented) {
  if (const auto order = other_tools_order(comment, is_indented)) return order;
  // Ours opens a line or follows another tool's marker, so that prose may mention it.
  const std::size_t at = std::min(comment.find("cognate:"), comment.find("Cognate:"));
  if (at == std::string_view::npos) return std::nullopt;
  const std::string_view before = trim(comment.substr(0, at), " \t");
  if (!before.empty() && !contains("/*#!;\"'\r\n", before.substr(before.size() - 1))) {
    return std::nullopt;
  }
  const auto words = split(comment.substr(at), " \t\r\n:,.;*(\"'");
  const std::string word = words.size() > 1 ? lower_case(words[1]) : "";
  if (word == "ignore") return Order::Next;
  if (word == "ignore-start") return Order::Start;
  if (word == "ignore-end") return Order::End;
  if (word == "ignore-file") return Order::File;
  return std::nullopt;
}

// CPD also takes @SuppressWarnings("CPD-START") and "CPD-END".
void add_annotations(const syntax::Source& source, std::vector<Marker>& markers) {
  const std::string& text = source.text();
  for (auto at = text.find("\"CPD-"); at != std::string::npos; at = text.find("\"CPD-", at + 1)) {
    const Span line = source.line(source.line_of(static_cast<std::uint32_t>(at)));
    const std::string_view words = source.text(line);
    if (contains(words, "@SuppressWarnings")) {
      markers.push_back({contains(words, "CPD-START") ? Order::Start : Order::End, line.begin});
    }
    at = line.end;
  }
  // IntelliJ's "Duplicates" or "DuplicatedCode".
  for (auto at = text.find("\"Duplicate"); at != std::string::npos;
       at = text.find("\"Duplicate", at + 1)) {
    const Span line = source.line(source.line_of(static_cast<std::uint32_t>(at)));
    const std::string_view words = trim(source.text(line));
    if (words.starts_with("@file:Suppress")) markers.push_back({Order::File, line.begin});
    if (words.starts_with("@Suppress")) markers.push_back({Order::Next, line.begin});
    at = line.end;
  }
}

std::vector<Marker> markers_in(const Tree& tree) {
  std::vector<Marker> markers;
  for (const Span comment : tree.comments) {
    const bool is_indented = comment.begin > 0 && tree.source.text()[comment.begin - 1] != '\n';
    if (const auto order = order_in(tree.source.text(comment), is_indented)) {
      markers.push_back({*order, comment.begin});
    }
  }
  if (traits_of(tree.language).hooks.suppress_warnings) add_annotations(tree.source, markers);
  std::ranges::stable_sort(markers, {}, &Marker::offset);
  return markers;
}

// Functions and statements in source order, the outer before the inner.
std::vector<Span> ignorable_spans(const Tree& tree) {
  std::vector<Span> spans;
  for (NodeId id = 0; id < tree.nodes.size(); ++id) {
    const Kind kind = tree[id].kind;
    if (kind == Kind::Function) spans.push_back(tree[id].span);
    if (kind == Kind::Unit || kind == Kind::Block || kind == Kind::Class || kind == Kind::Case) {
      for (const NodeId child : tree.children(id)) spans.push_back(tree[child].span);
    }
  }
  std::ranges::stable_sort(spans, {}, &Span::begin);
  return spans;
}

// The innermost one, or kNone.
std::uint32_t function_around(const Tree& tree, std::uint32_t offset) {
  const auto span_of = [&](const syntax::Function& function) { return tree[function.node].span; };
  const auto after = std::ranges::partition_point(
      tree.functions, [&](const auto& function) { return span_of(function).begin <= offset; });
  std::uint32_t index =
      after == tree.functions.begin() ? syntax::kNone : after - tree.functions.begin() - 1;
  while (index != syntax::kNone && span_of(tree.functions[index]).end <= offset)
    index = tree.functions[index].parent;
  return index;
}

// A module or namespace has no node. It shows as a brace that opens before the next node, or as
// `namespace A;`, which holds the rest of the file.
std::optional<Span> module_between(const Tree& tree, std::uint32_t offset, std::uint32_t next) {
  const std::string_view between = tree.source.text({offset, next});
  if (!contains(between, "{") && !contains(between, "namespace")) return std::nullopt;
  const Span rest{offset, static_cast<std::uint32_t>(tree.source.text().size())};
  const syntax::Tokens tokens = tokens_in(tree, rest, 0, tree.end_of(0));
  int depth = 0;
  for (const syntax::Token& token : tokens) {
    const std::string_view text = tree.source.text(token.span);
    if (depth == 0 && text == ";" && token.span.begin < next &&
        tree.source.text(tokens.front().span) == "namespace" &&
        !contains(tree.source.text({tokens.front().span.begin, token.span.begin}), "="))
      return rest;
    if (depth == 0 && (token.span.begin >= next || text == ";" || text == "}")) break;
    depth += (text == "{" ? 1 : 0) - (text == "}" ? 1 : 0);
    if (depth == 0 && text == "}" && token.span.begin > next) return Span{offset, token.span.end};
  }
  return std::nullopt;
}

// What a plain `cognate: ignore` at the offset refers to.
std::optional<Span> subject_of(const Tree& tree, const std::vector<Span>& spans,
                               std::uint32_t offset) {
  const std::uint32_t line = tree.source.line_of(offset);
  const auto next = std::ranges::lower_bound(spans, tree.source.line(line).begin, {}, &Span::begin);
  const bool found = next != spans.end();
  if (found && next->begin < offset) return *next;
  if (const std::uint32_t index = function_around(tree, offset); index != syntax::kNone) {
    // Above a function's first statement or below its last, it means the function.
    const Span function = tree[tree.functions[index].node].span;
    const bool is_first = next != spans.begin() && std::prev(next)->begin == function.begin;
    if (!found || is_first || next->begin >= function.end) return function;
  }
  return found ? std::optional(module_between(tree, offset, next->begin).value_or(*next))
               : std::nullopt;
}

}  // namespace

Ignores::Ignores(const Tree& tree) {
  std::vector<Span> found;
  std::vector<Span> ignorable;
  std::optional<std::uint32_t> start;
  for (const auto [order, offset] : markers_in(tree)) {
    if (order == Order::File) found.push_back({0, UINT32_MAX});
    if (order == Order::Start && !start) start = offset;
    if (order == Order::End && start) found.push_back({*std::exchange(start, {}), offset});
    if (order == Order::Next) {
      if (ignorable.empty()) ignorable = ignorable_spans(tree);
      if (const auto subject = subject_of(tree, ignorable, offset)) found.push_back(*subject);
    }
  }
  if (start) found.push_back({*start, UINT32_MAX});

  std::ranges::sort(found, {}, &Span::begin);
  for (const Span span : found) {
    if (spans_.empty() || span.begin > spans_.back().end) spans_.push_back(span);
    spans_.back().end = std::max(spans_.back().end, span.end);
  }
}

bool Ignores::covers(const syntax::Node& node) const {
  const auto after = std::ranges::upper_bound(spans_, node.span.begin, {}, &Span::begin);
  return after != spans_.begin() && node.span.begin < std::prev(after)->end;
}

}  // namespace cognate::clones
