#include "analysis/port/reading/calls.h"

#include <algorithm>

#include "analysis/syntax/characters.h"
#include "support/text.h"

namespace cognate::port {
namespace {

constexpr std::string_view kSpace = " \t\r\n";

std::string_view last_word(std::string_view text) {
  const auto start = std::find_if_not(text.rbegin(), text.rend(), [](char letter) {
    return syntax::is_letter(letter) || syntax::is_digit(letter) || letter == '_';
  });
  return text.substr(text.rend() - start);
}

Span with_brackets(const Definition& code, NodeId value, NodeId call) {
  const std::string& text = code.source().text();
  for (Span span = code.span(value);;) {
    const std::size_t open = text.find_last_not_of(kSpace, span.begin - 1);
    const std::size_t close = text.find_first_not_of(kSpace, span.end);
    if (open == std::string::npos || close == std::string::npos || text[open] != '(' ||
        text[close] != ')' || close + 1 >= code.span(call).end ||
        !contains("(,:=", text.substr(text.find_last_not_of(kSpace, open - 1), 1)))
      return span;
    span = {static_cast<std::uint32_t>(open), static_cast<std::uint32_t>(close + 1)};
  }
}

}  // namespace

std::vector<Argument> arguments_of(const Definition& code, NodeId call) {
  std::vector<Argument> found;
  if (code.unrounded(call) != call) return {{call + 1, {}, code.span(call + 1)}};
  for (const NodeId value : code.operands(call)) {
    if (code.role(value) == Role::Receiver || code.role(value) == Role::Callee) continue;
    Argument argument{value, {}, with_brackets(code, value, call)};
    const std::uint32_t start = std::min(code.span(call).begin, argument.span.begin);
    std::string_view lead = trim(code.source().text({start, argument.span.begin}));
    // Swift's `.name` and C#'s `out name` begin before their node.
    if (lead.ends_with('.') || is_one_of(last_word(lead), "out ref")) {
      argument.span.begin =
          code.span_of(lead).end - std::max<std::size_t>(last_word(lead).size(), 1);
      lead = trim(code.source().text({start, argument.span.begin}));
    }
    if (lead.ends_with(':') || lead.ends_with('=')) {
      argument.label = last_word(trim(lead.substr(0, lead.size() - 1)));
      if (!argument.label.empty()) argument.span.begin = code.span_of(argument.label).begin;
    } else if (code.kind(code.parent(value)) == Kind::List && code.size(value) == 1) {
      argument.label = code.text(value);
    }
    found.push_back(argument);
  }
  return found;
}

std::vector<Parameter> parameters_of(const syntax::Tree& tree, NodeId function) {
  const std::string_view labels = phrasebook_of(tree.language)["labels"];
  const std::string_view all = tree.source.text();
  std::vector<Parameter> found;
  for (const NodeId id : tree.children(function)) {
    if (tree[id].kind != Kind::Parameter) continue;
    Parameter parameter{id, tree[id].size > 1 ? tree.value(id + 1) : std::string_view()};
    const Span span = tree[id].span;
    const std::string_view text = tree.source.text(span);
    const std::string_view head =
        tree.source.text({std::min(tree[function].span.begin, span.begin), span.begin});
    const std::string_view lead = head.substr(std::min(head.size(), head.find('(')));
    const std::string_view rest = tree[id].size > 1 ? all.substr(tree[id + 1].span.end) : "";
    const bool is_enclosed =
        labels == "braced" && lead.find_first_of("{[") != std::string_view::npos;
    parameter.is_variadic = contains(text, "...") || text.starts_with('*') ||
                            is_one_of(text.substr(0, text.find(' ')), "params vararg");
    parameter.is_optional =
        tree.child(id, Role::Value) != kNone || rest.starts_with('?') || parameter.is_variadic ||
        (is_enclosed && last_word(trim(lead)) != "required" && !text.starts_with("required"));
    if (labels == "all") {
      parameter.label = text.substr(0, text.find_first_of(" :"));
      if (parameter.label == "_") parameter.label = {};
    } else if ((is_enclosed && contains(lead, "{")) ||
               (labels == "colon" && rest.starts_with(':')) ||
               (labels == "starred" && contains(lead, "*") && !parameter.is_variadic)) {
      parameter.label = parameter.name;
    }
    found.push_back(parameter);
  }
  return found;
}

bool accepts(const std::vector<Parameter>& parameters, std::size_t arguments) {
  const auto optional = std::ranges::count(parameters, true, &Parameter::is_optional);
  return arguments + optional >= parameters.size() &&
         (arguments <= parameters.size() ||
          std::ranges::any_of(parameters, &Parameter::is_variadic));
}

std::optional<Span> brackets_after(const syntax::Source& source, std::uint32_t offset) {
  const std::string& text = source.text();
  const std::size_t open = text.find_first_of("({;\n", offset);
  if (open == std::string::npos || text[open] != '(') return std::nullopt;
  int depth = 0;
  for (std::size_t at = open; at < text.size(); ++at) {
    depth += text[at] == '(' ? 1 : text[at] == ')' ? -1 : 0;
    if (depth == 0)
      return Span{static_cast<std::uint32_t>(open + 1), static_cast<std::uint32_t>(at)};
  }
  return std::nullopt;
}

std::optional<Guard> guard_at(const Definition& code, NodeId statement) {
  if (code.kind(statement) == Kind::Call && code.value(statement) == "assert") {
    const auto arguments = arguments_of(code, statement);
    if (!arguments.empty()) return Guard{arguments[0].value, true, statement};
  }
  if (code.kind(statement) != Kind::If || code.child(statement, Role::Else) != kNone ||
      code.role(statement) == Role::Else || code.child(statement, Role::Condition) == kNone)
    return std::nullopt;
  const Nodes body = code.children(code.child(statement, Role::Body));
  if (body.size() != 1 || code.kind(body[0]) != Kind::Throw) return std::nullopt;
  return Guard{code.child(statement, Role::Condition), false, body[0]};
}

}  // namespace cognate::port
