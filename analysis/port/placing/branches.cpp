// Branches that come and go. One port's `switch` may be another's chain of `if`.
#include <fmt/ranges.h>

#include <algorithm>

#include "analysis/port/placing/translator.h"
#include "analysis/port/reading/branches.h"
#include "support/text.h"

namespace cognate::port {
namespace {

bool is_label_only(const Definition& code, NodeId branch) {
  return code.kind(branch) == Kind::Case && code.children(branch) == code.operands(branch) &&
         code.text(branch).ends_with(':');
}

bool falls_through(const Definition& code, NodeId branch) {
  return code.kind(branch) == Kind::Case &&
         (code.traits().cases_fall_through || is_label_only(code, branch)) &&
         !code.has_word(branch, "->") && !code.exits(branch) &&
         code.children(code.parent(branch)).back() != branch;
}

// With the comma or the semicolon that follows it.
std::uint32_t end_of_branch(const Definition& code, NodeId branch) {
  const NodeId body = body_of(code, branch);
  const std::string& text = code.source().text();
  std::uint32_t end = code.span(body).end;
  if (!has_braces(code, body) && code.size(body) > 1)
    end = std::max(end, statement_span(code, code.children(body).back()).end);
  return text.find_last_not_of(" \t\r\n", end - 1) + 1 + (text[end] == ',' ? 1 : 0);
}

}  // namespace

void Translator::merge_branches(NodeId old, NodeId now) {
  if (before_.kind(old) == Kind::Switch && before_.role(old + 1) == Role::Value)
    merge(old + 1, now + 1);
  const auto [kept, runs] =
      diff_lists(before_, branches_of(before_, old), after_, branches_of(after_, now), true);
  if (kept.empty()) decline("no branch of {} is as it was", before_.quoted(old));
  for (const auto& [one, two] : kept) {
    if (before_.kind(one) == Kind::If)
      merge(before_.child(one, Role::Condition), after_.child(two, Role::Condition));
    else if (before_.kind(one) == Kind::Case)
      merge_labels(one, two);
    if (falls_through(before_, one) != falls_through(after_, two) &&
        before_.children(old).back() != one)
      decline("{} falls through in only one version", after_.quoted(two));
    if (before_.hash(body_of(before_, one)) != after_.hash(body_of(after_, two)))
      merge_statements(body_of(before_, one), body_of(after_, two));
  }
  for (const Run& run : runs) {
    for (const NodeId each : run.gone) remove_branch(each);
    const bool adds_labels = !run.come.empty() && is_label_only(after_, run.come.back());
    const bool goes_below = run.previous != kNone && !adds_labels;
    for (const NodeId each : run.come)
      add_branch(each, goes_below ? run.previous : run.next, goes_below);
  }
}

void Translator::merge_labels(NodeId old, NodeId now) {
  const auto [kept, runs] =
      diff_lists(before_, labels_in(before_, old), after_, labels_in(after_, now));
  for (const auto& [one, two] : kept) merge(one, two);
  for (const Run& run : runs) {
    const NodeId neighbour = run.previous != kNone ? run.previous : run.next;
    if (neighbour == kNone) decline("the labels of a case changed");
    const NodeId model = corresponding(neighbour);
    const NodeId branch = twin_.statement_of(model);
    if (twin_.kind(branch) != Kind::Case || !run.gone.empty())
      decline("the twin's branch for {} has no labels to change", before_.quoted(neighbour));
    for (const NodeId label : run.come) {
      const std::string text = writer_.in_place_of(label, twin_, model).text;
      const std::uint32_t at =
          twin_.phrases().has("label_separator") ? twin_.span(model).end : twin_.span(branch).begin;
      put({at, at}, twin_.phrases().has("label_separator")
                        ? std::string(twin_.phrases()["label_separator"]) + text
                        : "case " + text + ":\n");
    }
  }
}

void Translator::remove_branch(NodeId old) {
  const syntax::Source& source = twin_.source();
  const Nodes body = before_.statements(body_of(before_, old));
  const Nodes labels = labels_in(before_, old);
  NodeId other = links_[old];
  if (!labels.empty() && links_.agreeing(labels[0]) != kNone)
    other = twin_.statement_of(links_[labels[0]]);
  if (other == kNone || (twin_.kind(other) != Kind::Case && twin_.kind(other) != Kind::If &&
                         twin_.role(other) != Role::Else))
    decline("the twin has nothing that stands for {}", before_.quoted(old));
  // The same labels are reason enough; without them, the test and the body must be the same.
  const Nodes theirs = twin_.statements(body_of(twin_, other));
  const bool has_labels =
      !labels.empty() &&
      std::ranges::equal(labels, labels_in(twin_, other),
                         [&](NodeId one, NodeId two) { return links_.agreeing(one) == two; });
  if (!has_labels) {
    if (before_.kind(old) == Kind::If) corresponding(before_.child(old, Role::Condition));
    if (body.size() != theirs.size() ||
        is_last_resort(before_, old) != is_last_resort(twin_, other))
      differs(old);
    for (const NodeId each : body) corresponding(each);
  }
  if (is_label_only(before_, old) != is_label_only(twin_, other)) differs(old);
  const Nodes siblings = twin_.children(twin_.parent(other));
  if (twin_.kind(other) == Kind::Case) {
    const auto place = std::ranges::find(siblings, other);
    if (!starts_line(source, twin_.span(other).begin) ||
        (place != siblings.begin() && falls_through(twin_, place[-1]) &&
         !is_label_only(twin_, other)))
      differs(old);
    std::uint32_t below = source.line_of(end_of_branch(twin_, other) - 1) + 1;
    if (trim(source.text(source.line(below))).empty()) ++below;
    return ported_.edits.push_back(
        {{source.line(source.line_of(twin_.span(other).begin)).begin, source.line(below).begin},
         ""});
  }
  if (twin_.role(other) == Role::Else)
    return ported_.edits.push_back(
        {{end_of_branch(twin_, twin_.parent(other)), end_of_branch(twin_, other)}, ""});
  const NodeId next = twin_.child(other, Role::Else);
  if (next == kNone && lines_of(twin_, other) && has_labels)
    return ported_.edits.push_back({*lines_of(twin_, other), ""});
  if (next == kNone || twin_.kind(next) != Kind::If) differs(old);
  ported_.edits.push_back({{twin_.span(other + 1).begin, twin_.span(next + 1).begin}, ""});
}

// With the head, the layout and the ending of the twin's `model`.
std::string Translator::new_case(NodeId now, NodeId model) {
  const syntax::Source& source = twin_.source();
  const Phrasebook& phrases = twin_.phrases();
  const Nodes theirs = labels_in(twin_, model);
  if (theirs.empty()) decline("the twin has no case to write {} like", after_.quoted(now));
  std::vector<std::string> labels;
  for (const NodeId label : labels_in(after_, now))
    labels.push_back(writer_.in_place_of(label, twin_, theirs[0]).text);
  const std::string lead(
      trim(source.text({twin_.span(model).begin, twin_.span(theirs[0]).begin}), "."));
  const std::string_view rest =
      trim(std::string_view(source.text()).substr(twin_.span(theirs.back()).end));
  const std::string sign = rest.starts_with(':') ? ":"
                           : rest.starts_with("->") || rest.starts_with("=>")
                               ? " " + std::string(rest.substr(0, 2))
                               : "";
  std::string head = std::string(phrases["default"]);
  if (!is_last_resort(after_, now)) {
    if (labels.empty()) decline("{} is no test that a case could make", after_.quoted(now));
    head = lead + fmt::format("{}", fmt::join(labels, phrases.has("label_separator")
                                                          ? std::string(phrases["label_separator"])
                                                          : ":\n" + lead));
  }
  head += sign;
  if (is_label_only(after_, now)) return head;
  const Nodes body = after_.statements(body_of(after_, now));
  const Nodes inside = twin_.children(model);
  const NodeId first =
      inside.size() > twin_.operands(model).size() ? inside[twin_.operands(model).size()] : kNone;
  const bool is_arrow = sign.size() > 1;
  const std::string comma = source.text()[end_of_branch(twin_, model) - 1] == ',' ? "," : "";
  if (first != kNone && twin_.is_implied(inside.back()) && body.size() == 1 &&
      after_.kind(body[0]) == Kind::Return && is_arrow)
    return head + " " + writer_.in_place_of(body[0] + 1, twin_, inside.back() + 1).text + comma;
  std::string lines = writer_.statements(body);
  if ((twin_.traits().cases_fall_through || twin_.kind(inside.back()) == Kind::Jump) && !is_arrow &&
      (body.empty() || !after_.exits(body.back())))
    lines += "break" + writer_.style().statement_end + "\n";
  if (lines.empty()) decline("the change has an empty block");
  const bool is_single = std::ranges::count(lines, '\n') == 1;
  const bool is_braced =
      first != kNone &&
      contains(source.text({twin_.span(theirs.back()).end, twin_.span(first).begin}), "{");
  if (is_single && !is_braced && first != kNone &&
      source.line_of(twin_.span(first).begin) == source.line_of(twin_.span(model).begin))
    return head + (sign.empty() ? " then " : " ") +
           std::string(trim(lines, comma.empty() ? "\n" : ";\n")) + comma;
  const bool declares = std::ranges::any_of(
      body, [&](NodeId each) { return after_.child(each, Role::Declared) != kNone; });
  const std::string text = "\n" + indented(lines, writer_.style().indent);
  if (is_braced || is_arrow || (declares && twin_.traits().unsigned_sizes))
    return head + " {" + text + "}";
  return head + text.substr(0, text.size() - 1);
}

void Translator::add_branch(NodeId now, NodeId neighbour, bool goes_below) {
  const syntax::Source& source = twin_.source();
  const Nodes labels = neighbour == kNone ? Nodes() : labels_in(before_, neighbour);
  NodeId model = links_[neighbour];
  if (!labels.empty() && links_.agreeing(labels.back()) != kNone)
    model = twin_.statement_of(links_[labels.back()]);
  if (model == kNone || (twin_.kind(model) != Kind::Case && twin_.kind(model) != Kind::If) ||
      (falls_through(after_, now) && !is_label_only(after_, now)))
    decline("the twin has no matching branch to put {} beside", after_.quoted(now));
  writer_.replacing({}, {},
                    twin_.kind(model) == Kind::Case && twin_.size(model) > 1 ? model + 1 : model);
  NodeId first = model;
  while (twin_.kind(first) == Kind::Case || twin_.role(first) == Role::Else)
    first = twin_.parent(first);
  for (const NodeId label : labels_in(after_, now)) {
    for (const NodeId branch : branches_of(twin_, first)) {
      if (std::ranges::any_of(
              labels_in(twin_, branch),
              [&](NodeId each) { return are_namesakes(twin_.value(each), after_.value(label)); }) &&
          std::ranges::none_of(before_.all(after_.kind(label), before_.root()), [&](NodeId each) {
            return before_.hash(each) == after_.hash(label);
          }))
        decline("the twin has a branch for {} already", after_.quoted(label));
    }
  }
  const std::string margin(margin_at(source, twin_.span(model).begin));
  if (twin_.kind(model) == Kind::Case) {
    const Nodes cases = twin_.statements(twin_.parent(model));
    const auto place = std::ranges::find(cases, model);
    if (is_label_only(after_, now) && twin_.phrases().has("label_separator")) {
      const NodeId label = labels_in(twin_, model).at(0);
      const std::uint32_t at = operand_span(twin_, label).begin;
      return put({at, at}, writer_.in_place_of(now + 1, twin_, label).text +
                               std::string(twin_.phrases()["label_separator"]));
    }
    const NodeId above = is_last_resort(after_, now) ? cases.back()
                         : goes_below                ? model
                         : place == cases.begin()    ? kNone
                                                     : place[-1];
    const bool is_open = above != kNone && twin_.traits().cases_fall_through &&
                         !twin_.exits(above) && !twin_.has_word(above, "->");
    if ((is_open && !is_label_only(after_, now)) || !starts_line(source, twin_.span(model).begin) ||
        (is_last_resort(after_, now) &&
         std::ranges::any_of(cases, [&](NodeId each) { return is_last_resort(twin_, each); })))
      decline("the twin's case before {} may fall through, or is its default", after_.quoted(now));
    const NodeId like = is_last_resort(twin_, model) && cases.size() > 1 ? cases.front() : model;
    const std::uint32_t at =
        goes_below ? source.line(source.line_of(end_of_branch(twin_, above) - 1) + 1).begin
                   : source.line(source.line_of(twin_.span(model).begin)).begin;
    const bool has_room =
        cases.size() > 1 &&
        trim(source.text(source.line(source.line_of(twin_.span(cases[1]).begin) - 1))).empty() &&
        !is_label_only(after_, now);
    const std::string text = indented(new_case(now, like) + "\n", margin);
    return ported_.edits.push_back({{at, at},
                                    writer_.style().placed(!has_room    ? text
                                                           : goes_below ? "\n" + text
                                                                        : text + "\n",
                                                           "")});
  }

  const NodeId their_test = twin_.child(model, Role::Condition);
  const bool is_end = twin_.child(model, Role::Else) == kNone;
  if (before_.kind(neighbour) == Kind::If) {
    const NodeId test = before_.child(neighbour, Role::Condition);
    if (links_[test] == kNone || links_.is_opposite(test) || twin_.has_word(model, "guard unless"))
      differs(neighbour);
  }
  const Nodes body = after_.statements(body_of(after_, now));
  const NodeId their_body = twin_.child(model, Role::Body);
  // An `else` would go to the inner of two, and an `if` that follows its statement has none.
  if ((is_last_resort(after_, now) && !is_end) || is_label_only(after_, now) ||
      twin_.span(their_body).begin < twin_.span(their_test).begin ||
      (is_end && before_.child(neighbour, Role::Else) != kNone) ||
      (!has_braces(twin_, their_body) && !twin_.traits().indented_blocks &&
       !twin_.phrases().has("block_end") &&
       (twin_.size(their_body) == 1 || twin_.child(their_body + 1, Role::Body) != kNone)))
    differs(neighbour);
  std::optional<Written> test;
  if (after_.kind(now) == Kind::If) {
    test = writer_.condition(after_.child(now, Role::Condition));
  } else if (!is_last_resort(after_, now)) {
    if (labels_in(twin_, model).empty() || labels_in(after_, now).size() != 1) differs(neighbour);
    const NodeId label = labels_in(twin_, model)[0];
    test = {std::string(source.text({twin_.span(their_test).begin, twin_.span(label).begin})) +
            writer_.in_place_of(now + 1, twin_, label).text};
  }
  if (!goes_below) {
    if (!test) differs(neighbour);
    // `else if`, `elif` and `elsif` all end with the `if` that is there.
    const std::string_view word = twin_.phrases().need("else_if");
    const bool is_first = twin_.role(model) != Role::Else;
    const std::uint32_t at = source.text().rfind("if", twin_.span(their_test).begin - 1);
    std::string text = writer_.branch(&*test, body, false);
    text += std::string(writer_.between_branches(text.ends_with('}'))) +
            std::string(word.substr(0, word.rfind("if")));
    if (is_first && at != twin_.span(model).begin) differs(neighbour);
    return ported_.edits.push_back({{at, at}, writer_.style().placed(text, margin)});
  }
  const bool is_braced = has_braces(twin_, their_body);
  const std::uint32_t end = is_braced
                                ? twin_.span(their_body).end
                                : source.line(source.line_of(end_of_branch(twin_, model) - 1)).end;
  if (!is_braced && !is_end && twin_.span(twin_.child(model, Role::Else)).begin < end)
    differs(neighbour);
  const std::string text = writer_.branch(test ? &*test : nullptr, body, true);
  ported_.edits.push_back(
      {{end, end},
       writer_.style().placed(std::string(writer_.between_branches(is_braced)) + text, margin)});
}

}  // namespace cognate::port
