// Statements that come, go and move, and the comments on those that stay.
#include <algorithm>
#include <map>

#include "analysis/port/placing/translator.h"
#include "support/text.h"

namespace cognate::port {
namespace {

std::vector<std::string_view> words_of(const Definition& code, const std::vector<Span>& comments) {
  std::vector<std::string_view> words;
  for (const Span comment : comments)
    std::ranges::copy(comment_lines(code, comment), std::back_inserter(words));
  return words;
}

// With its declarations, and the `break` of a case.
Nodes all_statements(const Definition& code, NodeId list) {
  Nodes found = code.children(list);
  std::erase_if(found, [&](NodeId id) { return !code.is_statement(id); });
  return found;
}

bool is_blank(const syntax::Source& source, std::uint32_t line) {
  return trim(source.text(source.line(line))).empty();
}

std::uint32_t top_line(const Definition& code, NodeId statement) {
  const Remarks remarks = remarks_on(code, statement);
  return code.source().line_of(remarks.above.empty() ? code.span(statement).begin
                                                     : remarks.above.front().begin);
}

bool shares_variable(const Definition& code, NodeId one, NodeId other) {
  const NodeId target =
      code.kind(one) == Kind::Assign && code.kind(one + 1) == Kind::Local ? one + 1 : kNone;
  return target != kNone && std::ranges::any_of(code.all(Kind::Local, other), [&](NodeId id) {
           return code.value(id) == code.value(target);
         });
}

}  // namespace

// The twin's statement for one of the original's, or kNone.
NodeId Translator::beside(NodeId old) const {
  if (old == kNone) return kNone;
  // The twin may have its parts in a statement of another kind.
  for (NodeId id = old; id < before_.tree().end_of(old) && before_.statement_of(id) == old; ++id) {
    if (links_[id] == kNone ||
        (id != old && (before_.size(id) * 2 < before_.size(old) || links_.agreeing(id) == kNone)))
      continue;
    NodeId other = twin_.statement_of(links_[id]);
    while (twin_.role(other) == Role::Else) other = twin_.parent(other);
    return other == twin_.root() || twin_.kind(other) == Kind::Case ||
                   twin_.kind(other) == Kind::Catch
               ? kNone
               : other;
  }
  return kNone;
}

// The twin's list that a run belongs in, and its place there.
std::pair<NodeId, Translator::Splice> Translator::locate(NodeId list, const Run& run,
                                                         const Nodes& kept) const {
  const Nodes own = before_.statements(list);
  const auto index_in = [&](NodeId block, NodeId other) -> std::size_t {
    const Nodes all = all_statements(twin_, block);
    return std::ranges::find(all, other) - all.begin();
  };
  if (!run.gone.empty()) {
    NodeId last = kNone;
    for (const NodeId old : run.gone) {
      const NodeId other = twin_.with_wrappers(corresponding(old, kept));
      if (other != beside(old) || (last != kNone && (twin_.parent(last) != twin_.parent(other) ||
                                                     index_in(twin_.parent(last), last) + 1 !=
                                                         index_in(twin_.parent(last), other))))
        decline("the twin has {} in another place", before_.quoted(old));
      last = other;
    }
    const NodeId block = twin_.parent(last);
    return {block, {index_in(block, last) + 1 - run.gone.size(), index_in(block, last) + 1, run}};
  }

  // A list stands for this one if it hangs on the same test, or has nothing but its statements.
  const NodeId owner = before_.parent(list);
  const NodeId test =
      before_.kind(owner) == Kind::If ? before_.child(owner, Role::Condition) : kNone;
  NodeId home = links_[list];
  if (home != kNone && twin_.kind(home) == Kind::If) home = twin_.child(home, Role::Body);
  if (home != kNone && twin_.kind(home) != Kind::Block && twin_.kind(home) != Kind::Case)
    home = kNone;
  if (test != kNone && home != kNone && links_.is_opposite(test))
    home =
        twin_.child(twin_.parent(home), before_.role(list) == Role::Body ? Role::Else : Role::Body);
  std::map<NodeId, std::size_t> counts;
  for (const NodeId old : own) {
    if (beside(old) != kNone) ++counts[twin_.parent(beside(old))];
  }
  if (counts.size() == 1 && counts.begin()->first != home && counts.begin()->second == own.size() &&
      (twin_.statements(counts.begin()->first).size() == own.size() ||
       (run.previous != kNone && run.next != kNone)))
    home = counts.begin()->first;
  NodeId previous = beside(run.previous);
  NodeId next = beside(run.next);
  if (previous != kNone && next != kNone && twin_.parent(previous) == twin_.parent(next))
    home = twin_.parent(previous);
  const auto lacks_place = [&] {
    decline("the twin has no matching statement to put {} beside", after_.quoted(run.come.front()));
  };
  if (home == kNone || twin_.kind(home) == Kind::If) lacks_place();
  const auto at_home = [&](NodeId other) {
    while (other != kNone && twin_.parent(other) != home)
      other = twin_.holds(home, other) && other != home ? twin_.parent(other) : kNone;
    return other;
  };
  previous = at_home(previous);
  next = at_home(next);
  const Nodes theirs = all_statements(twin_, home);
  std::size_t place = 0;
  if (previous != kNone && next != kNone) {
    if (previous >= next) lacks_place();
    // The twin may follow a statement with more of it, or with its own test of how that went.
    place = index_in(home, previous) + 1;
    while (theirs[place] != next && (twin_.kind(theirs[place]) == Kind::If ||
                                     shares_variable(twin_, previous, theirs[place])))
      ++place;
  } else if (previous != kNone) {
    place = index_in(home, previous) + 1;
    const Nodes working = twin_.statements(home);
    if (run.next == kNone && !twin_.exits(working.back()))
      place = index_in(home, working.back()) + 1;
  } else if (next != kNone) {
    place = index_in(home, next);
  } else if (run.previous == kNone) {
    while (place < theirs.size() && (twin_.kind(theirs[place]) == Kind::Declare ||
                                     has_word(twin_.text(theirs[place]).substr(0, 8), "super")))
      ++place;
  } else if (const Nodes working = twin_.statements(home); run.next == kNone && !working.empty()) {
    place = index_in(home, working.back()) + 1;
  } else {
    lacks_place();
  }
  if (place > 0 && twin_.exits(theirs[place - 1]) &&
      (run.previous == kNone || !before_.exits(run.previous))) {
    // What the original does last, the twin does before it returns.
    if (run.next != kNone || twin_.kind(theirs[place - 1]) != Kind::Return ||
        theirs[place - 1] == previous || twin_.size(theirs[place - 1]) > 2)
      lacks_place();
    --place;
  }
  // A `break` or a bare `return` that ends the list would never be reached.
  const bool is_idle = place + 1 == theirs.size() && twin_.size(theirs[place]) == 1 &&
                       run.next == kNone && twin_.exits(theirs[place]);
  return {home, {place, place + (is_idle && after_.exits(run.come.back()) ? 1 : 0), run}};
}

void Translator::merge_statements(NodeId old, NodeId now) {
  auto [kept, runs] = diff_lists(before_, before_.statements(old), after_, after_.statements(now));
  Nodes gone;
  Nodes come;
  for (const Run& run : runs) {
    std::ranges::copy(run.gone, std::back_inserter(gone));
    std::ranges::copy(run.come, std::back_inserter(come));
  }
  std::map<NodeId, std::vector<Splice>> splices;
  const auto place = [&](const Run& whole) {
    // Statements that only go need not be neighbours in the twin.
    std::vector<Run> parts{whole};
    if (whole.come.empty() && whole.gone.size() > 1) {
      parts.clear();
      for (const NodeId each : whole.gone)
        parts.push_back({{each}, {}, whole.previous, whole.next});
    }
    for (const Run& run : parts) {
      auto [list, splice] = locate(old, run, writer_.replacing(gone, come, twin_.root()));
      const Nodes theirs = all_statements(twin_, list);
      writer_.replacing(gone, come,
                        theirs.empty() ? list : theirs[std::min(splice.begin, theirs.size() - 1)]);
      splice.text = writer_.statements(run.come);
      std::vector<Splice>& all = splices[list];
      if (!all.empty() && all.back().end == splice.begin && splice.text.empty() &&
          all.back().text.empty())
        all.back().end = splice.end;
      else
        all.push_back(std::move(splice));
    }
  };
  // In order, so that a variable is declared before it is used.
  auto run = runs.begin();
  const auto runs_before = [&](NodeId next) {
    for (; run != runs.end() && run->next == next; ++run)
      or_mark(run->come.empty() ? now : run->come.front(), [&] { place(*run); });
  };
  for (const auto& [one, other] : kept) {
    runs_before(one);
    or_mark(other, [&] { merge(one, other); });
    if (beside(one) != kNone) carry_comments(one, other, beside(one));
  }
  runs_before(kNone);
  for (const auto& [list, all] : splices) {
    or_mark(now, [&] {
      if (!can_splice(list, all)) return reflow(list, all);
      for (const Splice& splice : all) splice_lines(list, splice);
    });
  }
}

// Whether whole lines can come and go, with the list's other text as it is.
bool Translator::can_splice(NodeId list, const std::vector<Splice>& splices) const {
  const Nodes theirs = all_statements(twin_, list);
  std::size_t count = theirs.size();
  for (const Splice& splice : splices) {
    count += splice.run.come.size() - (splice.end - splice.begin);
    const std::size_t first =
        splice.begin == splice.end && splice.begin > 0 ? splice.begin - 1 : splice.begin;
    for (std::size_t at = first; at < std::max(splice.end, first + 1); ++at) {
      if (at >= theirs.size() || !lines_of(twin_, theirs[at])) return false;
    }
  }
  const Span last = statement_span(twin_, theirs.back());
  const bool is_unfinished =
      twin_.is_implied(theirs.back()) && !twin_.phrases().has("tail_values") &&
      !(twin_.phrases().has("far_returns") && twin_.kind(twin_.parent(list)) != Kind::Function);
  if (is_unfinished && count > 1 && std::ranges::none_of(splices, [&](const Splice& each) {
        return each.end == theirs.size() && each.begin < each.end;
      }))
    return false;
  if (twin_.traits().indented_blocks) return count > 0;
  if (twin_.kind(list) == Kind::Case)
    return count > 0 &&
           (!twin_.has_word(list, "-> =>") ||
            contains(twin_.source().text({twin_.span(list).begin, last.begin}), "{") || count == 1);
  const bool is_enclosed = has_braces(twin_, list) || twin_.phrases().has("block_end") ||
                           (twin_.kind(twin_.parent(list)) == Kind::Lambda &&
                            twin_.text(twin_.parent(list)).starts_with('{'));
  return is_enclosed || (count == 1 && std::ranges::none_of(splices, [](const Splice& each) {
                           return std::ranges::count(each.text, '\n') > 1;
                         }));
}

void Translator::splice_lines(NodeId list, const Splice& splice) {
  const syntax::Source& source = twin_.source();
  const Nodes theirs = all_statements(twin_, list);
  const Run& run = splice.run;
  const NodeId anchor =
      theirs[splice.begin == splice.end && splice.begin > 0 ? splice.begin - 1 : splice.begin];
  Span span;
  if (splice.begin < splice.end) {
    // A comment goes too if the original had it, or if it moves with its statement.
    const auto words = words_of(twin_, remarks_on(twin_, anchor).above);
    const bool moves =
        !words.empty() && std::ranges::any_of(ported_.edits, [&](const workspace::Edit& edit) {
          return contains(edit.text, words[0]);
        });
    const bool is_shared =
        !run.gone.empty() &&
        (words == words_of(before_, remarks_on(before_, run.gone.front()).above) || moves ||
         (!words.empty() && contains(splice.text, words[0])));
    span = {is_shared ? source.line(top_line(twin_, anchor)).begin : lines_of(twin_, anchor)->begin,
            lines_of(twin_, theirs[splice.end - 1])->end};
  } else if (splice.begin > 0) {
    span.begin = span.end = lines_of(twin_, anchor)->end;
  } else {
    span.begin = span.end = source.line(top_line(twin_, anchor)).begin;
  }
  std::string text = splice.text;
  const bool has_room_above = is_blank(source, source.line_of(span.begin) - 1);
  const bool has_room_below =
      span.end < source.text().size() && is_blank(source, source.line_of(span.end));
  if (text.empty()) {
    if (has_room_below && (has_room_above || splice.begin == 0) && splice.end < theirs.size())
      span.end = source.line(source.line_of(span.end) + 1).begin;
  } else {
    if (splice.begin > 0 && !has_room_above &&
        is_blank(after_.source(), top_line(after_, run.come.front()) - 1))
      text.insert(0, "\n");
    if (splice.end < theirs.size() && !has_room_below &&
        is_blank(after_.source(), after_.source().last_line_of(after_.span(run.come.back())) + 1))
      text += "\n";
    if (span.begin == source.text().size() && !source.text().ends_with('\n')) text.insert(0, "\n");
  }
  ported_.edits.push_back(
      {span,
       writer_.style().placed(indented(text, margin_at(source, twin_.span(anchor).begin)), "")});
}

// Gives each statement of a short block a line of its own, and the block its braces. Only what is
// between the statements that stay is replaced, so edits within them still fit.
void Translator::reflow(NodeId list, const std::vector<Splice>& splices) {
  const syntax::Source& source = twin_.source();
  const std::string& all = source.text();
  const Style& style = writer_.style();
  const Nodes theirs = all_statements(twin_, list);
  const bool is_case = twin_.kind(list) == Kind::Case;
  const NodeId owner = is_case ? list : twin_.parent(list);
  const auto cannot = [&] {
    decline("the twin's block in {} needs rewriting", twin_.quoted(owner));
  };
  const auto span_of = [&](NodeId id) {
    Span span = statement_span(twin_, id);
    // A body that is one expression holds its sign.
    if (twin_.is_implied(id) || twin_.kind(id) == Kind::Switch)
      span.begin +=
          twin_.text(id).starts_with('=') ? twin_.text(id).find_first_not_of("=> \t\r\n") : 0;
    return span;
  };
  const bool is_braced = !is_case && has_braces(twin_, list);
  const bool is_closure = twin_.kind(owner) == Kind::Lambda && twin_.text(owner).starts_with('{');
  if ((theirs.empty() && !is_braced && twin_.text(list) != "pass") ||
      twin_.phrases().has("block_end") || is_closure ||
      (twin_.kind(owner) == Kind::Lambda && twin_.traits().indented_blocks) ||
      (!theirs.empty() && twin_.kind(theirs[0]) == Kind::Switch &&
       twin_.text(theirs[0]).starts_with('=')))
    cannot();
  Span whole = is_braced || theirs.empty()
                   ? twin_.span(list)
                   : Span{span_of(theirs.front()).begin, span_of(theirs.back()).end};
  whole.begin = all.find_last_not_of(" \t\r\n", whole.begin - 1) + 1;
  const std::string_view lead = source.text({0, whole.begin});
  const bool is_short_function =
      twin_.kind(owner) == Kind::Function && (lead.ends_with("=>") || lead.ends_with('='));
  if (is_short_function) {
    if (lead.ends_with('=') && twin_.type_child(owner) == kNone) cannot();
    whole.begin = all.find_last_not_of(" \t\r\n=>", whole.begin - 1) + 1;
    if (all[whole.begin] == '>') cannot();
  }
  if (!comments_in(twin_, {whole.begin, whole.end}).empty() ||
      (is_case && (lead.ends_with('{') || twin_.is_implied(theirs.back()))))
    cannot();
  const bool needs_braces = !twin_.traits().indented_blocks && (!is_case || lead.ends_with('>'));
  const std::string outer(margin_at(source, twin_.span(owner).begin));
  const std::string inner = outer + style.indent;

  std::string pending = !needs_braces            ? "\n"
                        : style.has_braces_below ? "\n" + outer + "{\n"
                                                 : " {\n";
  std::uint32_t from = whole.begin;
  bool is_empty = true;
  for (std::size_t at = 0; at <= theirs.size(); ++at) {
    bool goes = false;
    for (const Splice& splice : splices) {
      if (splice.begin == at) pending += indented(splice.text, inner);
      is_empty = is_empty && splice.text.empty();
      goes = goes || (splice.begin <= at && at < splice.end);
    }
    if (goes || at == theirs.size()) continue;
    const Span span = span_of(theirs[at]);
    const bool needs_word = twin_.is_implied(theirs[at]) && !twin_.phrases().has("tail_values");
    ported_.edits.push_back(
        {{from, span.begin}, style.placed(pending + inner + (needs_word ? "return " : ""), "")});
    pending = (!source.text(span).ends_with(';') && (needs_word || !is_braced) &&
                       twin_.child(theirs[at], Role::Body) == kNone
                   ? style.statement_end
                   : "") +
              "\n";
    from = span.end;
    is_empty = false;
  }
  if (is_empty && !needs_braces)
    pending += inner + std::string(twin_.phrases().need("nothing")) + "\n";
  pending = needs_braces ? pending + outer + "}" : pending.substr(0, pending.size() - 1);
  if (const std::size_t next = all.find_first_not_of(" \t\r\n", whole.end);
      needs_braces && !is_braced && next != std::string::npos &&
      all.compare(next, 4, "else") == 0 && twin_.kind(owner) == Kind::If) {
    whole.end = next;
    pending += style.has_else_below ? "\n" + outer : " ";
  }
  ported_.edits.push_back({{from, whole.end}, style.placed(pending, "")});
}

void Translator::replace_loop_head(NodeId old, NodeId now) {
  const NodeId other = counterpart(old);
  const auto head_of = [](const Definition& code, NodeId loop) {
    Nodes parts = code.operands(loop);
    // `for (;;)` is `while (true)`.
    std::erase_if(parts, [&](NodeId each) { return code.kind(each) == Kind::Boolean; });
    return parts;
  };
  const std::string_view text = twin_.text(other);
  if (!is_loop(twin_.kind(other)) || twin_.value(other) == "do" ||
      !is_one_of(text.substr(0, text.find_first_of(" (")), "for foreach while loop") ||
      !std::ranges::equal(head_of(before_, old), head_of(twin_, other),
                          [&](NodeId one, NodeId two) {
                            return links_.corresponding(one) == twin_.unwrapped(two);
                          }))
    differs(old);
  writer_.replacing(before_.operands(old), after_.operands(now), other);
  const Span whole{twin_.span(other).begin, twin_.span(twin_.child(other, Role::Body)).begin};
  if (!comments_in(twin_, whole).empty()) differs(old);
  put(twin_.span_of(trim(twin_.source().text(whole), " \t\r\n:")), writer_.loop_head(now));
  merge(before_.child(old, Role::Body), after_.child(now, Role::Body));
}

void Translator::replace_statement(NodeId old, NodeId now) {
  const NodeId other = twin_.with_wrappers(counterpart(old));
  corresponding(old, writer_.replacing({old}, {now}, other));
  if (!twin_.is_statement(other) || twin_.role(other) != before_.role(old) ||
      twin_.role(other) == Role::Else || twin_.kind(other) == Kind::Case)
    differs(old);
  if (before_.kind(old) == Kind::Assign && twin_.role(other + 1) == Role::Declared &&
      before_.role(old + 1) != Role::Declared)
    differs(old);
  const NodeId list = twin_.parent(other);
  const Nodes theirs = all_statements(twin_, list);
  const auto at = static_cast<std::size_t>(std::ranges::find(theirs, other) - theirs.begin());
  const std::string text = writer_.statements({now});
  // Its comments are carried apart from it.
  std::string_view own = trim(text, "\n");
  const Remarks remarks = remarks_on(after_, now);
  own.remove_prefix(std::min(own.size(), writer_.comments(remarks.above).size()));
  if (!text.starts_with(writer_.comments(remarks.above))) differs(old);
  if (remarks.beside && after_.child(now, Role::Body) == kNone)
    own = trim(own.substr(0, own.rfind(trim(writer_.comments({*remarks.beside})))));
  const std::vector<Splice> splices{{at, at + 1, {{old}, {now}}, std::string(own) + "\n"}};
  if (twin_.is_implied(other) && !twin_.phrases().has("tail_values")) return reflow(list, splices);
  if (contains(own, "\n") && !can_splice(list, splices)) return reflow(list, splices);
  put(statement_span(twin_, other), own);
}

// Only where the twin has the very words that the original had.
void Translator::carry_comments(NodeId old, NodeId now, NodeId other) {
  const auto lines = lines_of(twin_, other);
  const Remarks was = remarks_on(before_, old);
  const Remarks is = remarks_on(after_, now);
  const Remarks theirs = remarks_on(twin_, other);
  const auto needs_change = [&](const std::vector<Span>& one, const std::vector<Span>& two,
                                const std::vector<Span>& three) {
    return words_of(before_, one) != words_of(after_, two) &&
           words_of(before_, one) == words_of(twin_, three);
  };
  if (lines && needs_change(was.above, is.above, theirs.above)) {
    remarks_.push_back(
        {{twin_.source().line(top_line(twin_, other)).begin, lines->begin},
         writer_.style().placed(
             indented(writer_.comments(is.above), margin_at(twin_.source(), lines->begin)), "")});
  }
  const auto listed = [](std::optional<Span> span) {
    return span ? std::vector{*span} : std::vector<Span>();
  };
  if (twin_.child(other, Role::Body) == kNone && (lines || theirs.beside) &&
      needs_change(listed(was.beside), listed(is.beside), listed(theirs.beside))) {
    const std::uint32_t end = statement_span(twin_, other).end;
    const Span span = theirs.beside.value_or(Span{end, end});
    if (!is.beside) return remarks_.push_back({{end, span.end}, ""});
    remarks_.push_back(
        {span, (theirs.beside ? "" : "  ") + std::string(trim(writer_.comments({*is.beside})))});
  }
}

}  // namespace cognate::port
