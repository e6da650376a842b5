#include "analysis/port/translation.h"

#include <algorithm>
#include <array>

#include "analysis/port/declined.h"
#include "analysis/port/writing/literals.h"
#include "analysis/syntax/literals.h"
#include "support/diff.h"
#include "support/text.h"

namespace cognate::port {
namespace {

using workspace::Edits;

// Neighbours in a list that went, those that came in their place, and the earlier version's items
// on either side.
struct Run {
  Nodes gone;
  Nodes come;
  NodeId previous = kNone;
  NodeId next = kNone;
};

struct ListDiff {
  std::vector<std::pair<NodeId, NodeId>> kept;  // as they were, or edited
  std::vector<Run> runs;
};

ListDiff diff_lists(const Definition& before, const Nodes& olds, const Definition& after,
                    const Nodes& news) {
  const auto hashes = [](const Definition& code, const Nodes& nodes) {
    std::vector<std::uint64_t> found;
    for (const NodeId id : nodes) found.push_back(code.hash(id));
    return found;
  };
  const std::vector<Hunk> hunks = diff(hashes(before, olds), hashes(after, news));
  std::vector<std::uint32_t> matches = matches_of(hunks, olds.size());
  for (const Hunk& hunk : hunks) {
    const Nodes gone(olds.begin() + hunk.old_begin, olds.begin() + hunk.old_end);
    const Nodes come(news.begin() + hunk.new_begin, news.begin() + hunk.new_end);
    std::vector<AlignedPair> pairs;
    for (std::uint32_t at = 0; gone.size() == come.size() && at < gone.size() &&
                               before.kind(gone[at]) == after.kind(come[at]);
         ++at)
      pairs.push_back({at, at});
    if (pairs.size() != gone.size() || (gone.size() > 1 && before.is_statement(gone[0])))
      pairs = align_nodes(before, gone, after, come);
    for (const auto [one, other] : pairs) {
      if (before.kind(gone[one]) == after.kind(come[other]))
        matches[hunk.old_begin + one] = hunk.new_begin + other;
    }
  }
  ListDiff found;
  Run run;
  for (std::uint32_t at = 0, taken = 0; at <= olds.size(); ++at) {
    const bool is_end = at == olds.size();
    if (!is_end && matches[at] == kUnmatched) {
      run.gone.push_back(olds[at]);
      continue;
    }
    const std::uint32_t match = is_end ? news.size() : matches[at];
    run.come.assign(news.begin() + taken, news.begin() + match);
    run.next = is_end ? kNone : olds[at];
    if (!run.gone.empty() || !run.come.empty()) found.runs.push_back(run);
    if (!is_end) found.kept.emplace_back(olds[at], news[match]);
    run = {.previous = run.next};
    taken = match + 1;
  }
  return found;
}

std::vector<std::string_view> words_of(const Definition& code, const std::vector<Span>& comments) {
  std::vector<std::string_view> words;
  for (const Span comment : comments)
    std::ranges::copy(comment_lines(code, comment), std::back_inserter(words));
  return words;
}

class Translator {
 public:
  Translator(const Links& links, const Definition& after, Writer::Mode mode)
      : links_(links),
        before_(links.original),
        after_(after),
        twin_(links.twin),
        writer_(links, after, mode),
        is_draft_(mode == Writer::Mode::Draft) {}

  Edits run() && {
    const NodeId old_body = before_.tree().child(before_.root(), Role::Body);
    const NodeId new_body = after_.tree().child(after_.root(), Role::Body);
    if (old_body == kNone || new_body == kNone) {
      or_mark(after_.root(), [&] { descend(before_.root(), after_.root()); });
    } else {
      or_mark(after_.root(), [&] { check_signature(old_body, new_body); });
      or_mark(new_body, [&] { merge(old_body, new_body); });
    }
    for (workspace::Edit& addition : writer_.additions) {
      if (std::ranges::count(edits_, addition.text, &workspace::Edit::text) == 0)
        edits_.push_back(std::move(addition));
    }
    std::ranges::stable_sort(edits_, {}, [](const workspace::Edit& edit) {
      return std::pair(edit.span.begin, edit.span.end);
    });
    for (std::size_t at = 1; at < edits_.size(); ++at) {
      if (edits_[at].span.begin < edits_[at - 1].span.end)
        decline("two parts of the change fall on the same code of the twin");
    }
    return std::move(edits_);
  }

 private:
  // A draft says at the twin's top what it could not place.
  void or_mark(NodeId now, const auto& step) {
    try {
      step();
    } catch (const Declined&) {
      if (!is_draft_) throw;
      const std::uint32_t top =
          twin_.source().line(twin_.source().line_of(twin_.span(twin_.root()).begin)).begin;
      edits_.push_back({{top, top}, writer_.gap("not placed: " + after_.quoted(now)) + "\n"});
    }
  }

  void check_signature(NodeId old_body, NodeId new_body) const {
    const auto head = [](const Definition& code, NodeId body) {
      std::uint64_t hash = code.shape(code.root());
      for (const NodeId child : code.children(code.root()))
        hash = hash_combine(hash, child == body ? 0 : code.hash(child));
      return hash;
    };
    if (head(before_, old_body) != head(after_, new_body))
      decline("the signature changed, so the twin's callers must change with it");
  }

  // The smallest edit that works: inside the node, or else of all of it.
  void merge(NodeId old, NodeId now) {
    if (before_.hash(old) == after_.hash(now)) return;
    const std::size_t edits = edits_.size();
    const std::size_t additions = writer_.additions.size();
    const auto undo = [&] {
      edits_.resize(edits);
      writer_.additions.resize(additions);
    };
    const bool is_same_frame = before_.shape(old) == after_.shape(now) ||
                               (before_.kind(old) == Kind::If && after_.kind(now) == Kind::If);
    if (!is_same_frame) return replace(old, now);
    try {
      descend(old, now);
    } catch (const Declined& inner) {
      undo();
      if (before_.kind(old) == Kind::Block) throw;
      try {
        replace(old, now);
      } catch (const Declined&) {
        undo();
        throw inner;
      }
    }
  }

  void descend(NodeId old, NodeId now) {
    const Kind kind = before_.kind(old);
    const Nodes olds = before_.children(old);
    const Nodes news = after_.children(now);
    if (kind != Kind::If && before_.shape(old) != after_.shape(now))
      decline("{} changed in a way that only its own language has", after_.quoted(now));
    if (kind == Kind::Block || kind == Kind::Case || kind == Kind::Switch)
      return merge_statements(old, now);
    // A body's statements have links of their own, whatever kind of loop or branch is around them.
    const auto is_body_or_same = [&](NodeId one, NodeId two) {
      return before_.hash(one) == after_.hash(two) || before_.kind(one) == Kind::Block ||
             before_.is_statement(one);
    };
    if (!std::ranges::equal(olds, news, is_body_or_same) && !before_.is_wrapper(old) &&
        old != before_.root() && !links_.have_one_head(old, counterpart(old)))
      differs(old);
    const bool is_table = kind == Kind::List || kind == Kind::Class ||
                          (kind == Kind::New && before_.text(old).ends_with('}'));
    if (is_table) return merge_items(old, now);
    if (kind == Kind::If && add_branch(old, now)) return;
    if (olds.size() != news.size()) decline("{} has other parts than before", after_.quoted(now));
    for (std::size_t at = 0; at < olds.size(); ++at) merge(olds[at], news[at]);
  }

  // A new last branch, or one before the others, leaves the twin's branches as they are.
  bool add_branch(NodeId old, NodeId now) {
    const NodeId old_rest = before_.tree().child(old, Role::Else);
    const NodeId added = after_.tree().child(now, Role::Else);
    if (added == kNone) return false;
    const NodeId new_rest =
        after_.kind(added) == Kind::If ? after_.tree().child(added, Role::Else) : kNone;
    const auto test_of = [](const Definition& code, NodeId id) {
      return code.kind(id) == Kind::If ? code.hash(id + 1) : code.hash(id);
    };
    if (old_rest != kNone &&
        (new_rest == kNone || test_of(before_, old_rest) != test_of(after_, new_rest)))
      return false;
    const NodeId other = counterpart(old);
    const NodeId body = twin_.tree().child(other, Role::Body);
    if (twin_.kind(other) != Kind::If ||
        (twin_.tree().child(other, Role::Else) == kNone) != (old_rest == kNone) ||
        links_[old + 1] == kNone ||
        !links_.have_one_head(before_.unwrapped(old + 1), links_[old + 1]))
      differs(old);
    const bool is_braced = has_braces(twin_, body);
    if (!is_braced &&
        (twin_.tree()[body].size == 1 ||
         (!twin_.traits().indented_blocks && twin_.tree().child(body + 1, Role::Body) != kNone)))
      differs(old);
    merge(old + 1, now + 1);
    merge(before_.tree().child(old, Role::Body), after_.tree().child(now, Role::Body));
    writer_.replacing({}, {});
    const std::string text = old_rest == kNone ? writer_.later_branches(now, is_braced)
                                               : writer_.other_branch(added, is_braced);
    const syntax::Source& source = twin_.source();
    const std::uint32_t end =
        is_braced ? twin_.span(body).end : source.line(source.last_line_of(twin_.span(body))).end;
    if (!is_braced && old_rest != kNone &&
        twin_.span(twin_.tree().child(other, Role::Else)).begin < end)
      differs(old);
    edits_.push_back(
        {{end, end}, writer_.style().placed(text, margin_at(source, twin_.span(other).begin))});
    if (old_rest != kNone) merge(old_rest, new_rest);
    return true;
  }

  NodeId counterpart(NodeId old) const {
    if (links_[old] == kNone)
      decline("the twin has nothing that stands for {}", before_.quoted(old));
    return links_[old];
  }

  [[noreturn]] void differs(NodeId old) const {
    decline("the twin has {} where the original had {}", twin_.quoted(counterpart(old)),
            before_.quoted(old));
  }

  NodeId agreeing(NodeId old, const Nodes& kept = {}) const {
    if (links_.agreeing(old, kept) == kNone) differs(old);
    return links_[old];
  }

  void put(Span span, std::string_view text) {
    edits_.push_back({span, writer_.style().placed(text, margin_at(twin_.source(), span.begin))});
  }

  void replace(NodeId old, NodeId now) {
    if (before_.kind(old) == Kind::Type || before_.role(old) == Role::Declared ||
        before_.kind(old) == Kind::Block)
      decline("{} changed, which the twin declares in its own way", before_.quoted(old));
    if (replace_string(old, now)) return;
    const Nodes kept = writer_.replacing({old}, {now});
    const NodeId other = agreeing(old, kept);
    if (before_.is_statement(old)) return replace_statement(old, now, twin_.with_wrappers(other));
    // `i < n` and `range(n + 1)` have parts that agree, and do not themselves.
    const NodeId holder = before_.parent(before_.with_wrappers(old));
    if (twin_.parent(twin_.with_wrappers(other)) != links_[holder]) differs(holder);
    if (swap_operator(old, now, other)) return;
    check_same_sort(old, now, other);
    const NodeId place = before_.is_wrapper(old) ? twin_.with_wrappers(other) : other;
    const Written written = writer_.in_place_of(now, twin_, place);
    Span span = twin_.span(place);
    if (span.begin == span.end) decline("the twin leaves {} unwritten", before_.quoted(old));
    const bool drops_brackets =
        before_.is_bracketed(old) && !after_.is_bracketed(now) && twin_.is_bracketed(place) &&
        twin_.kind(twin_.parent(place)) == Kind::Binary && written.binding == Binding::Primary;
    if (drops_brackets)
      span = {static_cast<std::uint32_t>(twin_.source().text().rfind('(', span.begin - 1)),
              static_cast<std::uint32_t>(twin_.source().text().find(')', span.end) + 1)};
    const bool gains_brackets = after_.kind(after_.parent(now)) == Kind::Binary &&
                                after_.is_bracketed(now) && !twin_.is_bracketed(place);
    put(span, written.within(gains_brackets ? Binding::Prefix : binding_at(twin_, place)));
  }

  bool replace_string(NodeId old, NodeId now) {
    if (!is_text(before_, old) || !is_text(after_, now) || !is_text(twin_, counterpart(old)) ||
        before_.tree()[old].size > 1 || after_.tree()[now].size > 1)
      return false;
    edits_.push_back({twin_.span(links_[old]),
                      edited_string({before_, old}, {after_, now}, {twin_, links_[old]})});
    return true;
  }

  // What is around the node must treat the new value as it did the old one.
  void check_same_sort(NodeId old, NodeId now, NodeId other) const {
    if (is_draft_ || is_tested(before_, old)) return;
    const Type was = type_of(before_, old);
    const Type is = type_of(after_, now);
    if (was.is_known() && is.is_known() && was.sort != is.sort &&
        before_.kind(before_.parent(old)) == Kind::Binary)
      decline("{} is another kind of value than {}", after_.quoted(now), before_.quoted(old));
    if (before_.kind(old) == Kind::Number && after_.kind(now) == Kind::Number) {
      check_new_number(number_in(before_, old), number_in(after_, now), twin_, other);
      if ((number_in(before_, old) > 0) == (number_in(after_, now) > 0)) return;
    }
    for (NodeId outer = before_.parent(old);
         before_.is_operation(outer, "+ - * / % >> << /= %= >>= <<= += -= *=");
         outer = before_.parent(outer)) {
      const bool is_whole = type_of(before_, outer).sort != Sort::Real;
      if ((is_whole && before_.is_operation(outer, "/ % >> << /= %= >>= <<=")) ||
          (is.sort == Sort::Real && was.sort == Sort::Whole))
        decline("{} is a new operand of `{}`, which languages compute in different ways",
                after_.quoted(now), before_.value(outer));
      if (outer == before_.root()) break;
    }
  }

  // Leaves the twin's operands as they are, in whichever order it has them.
  bool swap_operator(NodeId old, NodeId now, NodeId other) {
    const Kind kind = before_.kind(old);
    const auto is_same = [&](NodeId one, NodeId two) {
      return before_.hash(one) == after_.hash(two) || (kind == Kind::Range && one != old + 1);
    };
    const Nodes operands = twin_.children(other);
    if (kind != after_.kind(now) || operands.size() < 2 ||
        !std::ranges::equal(before_.children(old), after_.children(now), is_same))
      return false;
    const std::string_view own = twin_.value(other);
    std::string_view sign = after_.value(now);
    if (kind == Kind::Binary && after_.is_operation(now, "< <= > >=")) {
      writer_.expression(now);
      if (links_[old + 1] != twin_.unwrapped(operands[0])) sign = mirrored(sign);
    } else if (kind != Kind::Range || own[0] != sign[0] ||
               (sign == ">=" && twin_.traits().unsigned_sizes)) {
      return false;
    }
    const Span gap{twin_.span(operands[0]).end, twin_.span(operands[1]).begin};
    const std::string_view between = gap.begin < gap.end ? twin_.source().text(gap) : "";
    const std::string_view written = trim(between, " \t\r\n()");
    const std::array<std::pair<std::string_view, std::string_view>, 2> ways{
        {{own, sign}, {own == "<" ? ".." : "..=", sign == "<" ? ".." : "..="}}};
    for (const auto& [from, to] : ways) {
      if (!written.ends_with(from)) continue;
      const auto end = static_cast<std::uint32_t>(gap.begin + (written.end() - between.begin()));
      edits_.push_back({{end - static_cast<std::uint32_t>(from.size()), end}, std::string(to)});
      if (kind == Kind::Range) {
        for (std::size_t at = 1; at < operands.size(); ++at)
          merge(before_.children(old)[at], after_.children(now)[at]);
      }
      return true;
    }
    return false;
  }

  void replace_statement(NodeId old, NodeId now, NodeId other) {
    if (!twin_.is_statement(other) || twin_.role(other) != before_.role(old)) differs(old);
    if (twin_.role(other) == Role::Else) {
      if (after_.kind(now) != Kind::If) differs(old);
      const std::string text = writer_.branch(now, !twin_.text(other).starts_with("if"));
      return put(twin_.span(other), text + writer_.later_branches(now, text.ends_with('}')));
    }
    if (before_.kind(old) == Kind::Assign &&
        (before_.role(old + 1) == Role::Declared) != (twin_.role(other + 1) == Role::Declared))
      differs(old);
    // The twin's declaration has a type of its own, which a new one would lose.
    if (before_.kind(old) == Kind::Assign && before_.role(old + 1) == Role::Declared &&
        after_.kind(now) == Kind::Assign && before_.hash(old + 1) == after_.hash(now + 1) &&
        !twin_.traits().dynamic_types)
      differs(old);
    const std::string text = writer_.statement(now);
    if (!lines_of(twin_, other) && contains(text, "\n"))
      decline("the twin's {} shares its line", twin_.quoted(other));
    put(statement_span(twin_, other), text);
  }

  // The twin's statement for one of a block, if it stands in the corresponding block.
  NodeId beside(NodeId old) const {
    const NodeId other =
        old == kNone || links_[old] == kNone ? kNone : twin_.with_wrappers(links_[old]);
    if (other == kNone || !twin_.is_statement(other) || twin_.role(other) == Role::Else)
      return kNone;
    const auto owner = [](const Definition& code, NodeId id) {
      const NodeId list = code.parent(id);
      return code.kind(list) == Kind::Block ? std::pair(code.parent(list), code.role(list))
                                            : std::pair(list, Role::None);
    };
    const auto [own, role] = owner(before_, old);
    if (owner(twin_, other) != std::pair(links_[own], role)) return kNone;
    // A twin that tests the opposite has the branches the other way round.
    const NodeId test =
        before_.kind(own) == Kind::If ? before_.tree().child(own, Role::Condition) : kNone;
    const bool is_opposite = test != kNone && links_[test] != kNone &&
                             before_.is_operation(test, "== != < <= > >=") &&
                             twin_.is_operation(links_[test], "== != < <= > >=") &&
                             !links_.have_one_head(test, links_[test]);
    return is_opposite ? kNone : other;
  }

  void merge_statements(NodeId old, NodeId now) {
    const auto statements = [](const Definition& code, NodeId list) {
      Nodes found = code.children(list);
      std::erase_if(found, [&](NodeId id) { return code.kind(id) == Kind::Declare; });
      return found;
    };
    const auto [kept, runs] =
        diff_lists(before_, statements(before_, old), after_, statements(after_, now));
    Nodes gone;
    Nodes come;
    for (const Run& run : runs) {
      std::ranges::copy(run.gone, std::back_inserter(gone));
      std::ranges::copy(run.come, std::back_inserter(come));
    }
    // In order, so that a variable is declared before it is used.
    auto run = runs.begin();
    const auto runs_before = [&](NodeId next) {
      for (; run != runs.end() && run->next == next; ++run)
        or_mark(run->come.empty() ? now : run->come.front(), [&] { place(*run, gone, come); });
    };
    for (const auto& [one, other] : kept) {
      runs_before(one);
      or_mark(other, [&] { merge(one, other); });
      if (beside(one) != kNone) carry_comments(one, other, beside(one));
    }
    runs_before(kNone);
  }

  void place(const Run& run, const Nodes& all_gone, const Nodes& all_come) {
    const syntax::Source& source = twin_.source();
    for (const NodeId id : run.come) {
      if (!after_.is_statement(id)) decline("the labels of a case changed");
    }
    const Nodes kept = writer_.replacing(all_gone, all_come);
    NodeId anchor = kNone;
    Span span;
    if (!run.gone.empty()) {
      span = lines_for(run.gone, kept);
      anchor = beside(run.gone.front());
    } else if (anchor = beside(run.previous);
               anchor != kNone && !is_checked_next(anchor, beside(run.next))) {
      span.begin = span.end = own_lines(anchor).end;
    } else if (anchor = beside(run.next); anchor != kNone) {
      span.begin = span.end = top_of(anchor, own_lines(anchor).begin);
    } else {
      decline("the twin has no matching statement to put {} beside",
              after_.quoted(run.come.front()));
    }
    const NodeId block = twin_.parent(anchor);
    const std::size_t count = twin_.children(block).size() + run.come.size() - run.gone.size();
    if (twin_.kind(block) == Kind::Block && !has_braces(twin_, block) &&
        (twin_.traits().indented_blocks ? count == 0 : count != 1))
      decline("the twin's block around {} needs rewriting", twin_.quoted(anchor));

    std::string text;
    if (twin_.kind(anchor) != Kind::Case) text = writer_.statements(run.come);
    for (const NodeId id : twin_.kind(anchor) == Kind::Case ? run.come : Nodes())
      text += writer_.case_like(id, anchor);
    const auto is_blank = [](const syntax::Source& code, std::uint32_t line) {
      return trim(code.text(code.line(line))).empty();
    };
    const bool has_room_above = is_blank(source, source.line_of(span.begin) - 1);
    const bool has_room_below = is_blank(source, source.line_of(span.end));
    if (text.empty()) {
      if (has_room_below && (has_room_above || run.previous == kNone))
        span.end = source.line(source.line_of(span.end) + 1).begin;
    } else {
      const Remarks remarks = remarks_on(after_, run.come.front());
      const std::uint32_t top =
          after_.source().line_of(remarks.above.empty() ? after_.span(run.come.front()).begin
                                                        : remarks.above.front().begin);
      if (run.previous != kNone && !has_room_above && is_blank(after_.source(), top - 1))
        text.insert(0, "\n");
      if (run.next != kNone && !has_room_below &&
          is_blank(after_.source(), after_.source().last_line_of(after_.span(run.come.back())) + 1))
        text += "\n";
    }
    edits_.push_back({span, writer_.style().placed(
                                indented(text, margin_at(source, twin_.span(anchor).begin)), "")});
  }

  // Whether the twin follows a statement with its own test of how that went.
  bool is_checked_next(NodeId statement, NodeId next) const {
    const NodeId following = twin_.tree().end_of(statement);
    return next != kNone && following < next && twin_.kind(following) == Kind::If;
  }

  Span own_lines(NodeId other) const {
    const auto lines = lines_of(twin_, other);
    if (!lines || lines->end == twin_.source().line(twin_.source().line_of(lines->end - 1)).end)
      decline("the twin's {} shares its line", twin_.quoted(other));
    return *lines;
  }

  std::uint32_t top_of(NodeId other, std::uint32_t line_start) const {
    const Remarks remarks = remarks_on(twin_, other);
    return remarks.above.empty()
               ? line_start
               : twin_.source().line(twin_.source().line_of(remarks.above.front().begin)).begin;
  }

  // The twin must have all of them, one after the other. A comment goes too if the original had it.
  Span lines_for(const Nodes& gone, const Nodes& kept) const {
    NodeId last = kNone;
    for (const NodeId old : gone) {
      agreeing(old, kept);
      const NodeId other = beside(old);
      if (other == kNone || (last != kNone && twin_.tree().end_of(last) != other))
        decline("the twin has {} in another place", before_.quoted(old));
      last = other;
    }
    const NodeId first = beside(gone.front());
    const std::uint32_t begin = own_lines(first).begin;
    const auto words = words_of(twin_, remarks_on(twin_, first).above);
    const bool is_shared = words == words_of(before_, remarks_on(before_, gone.front()).above);
    return {is_shared ? top_of(first, begin) : begin, own_lines(last).end};
  }

  // Only where the twin has the very words that the original had.
  void carry_comments(NodeId old, NodeId now, NodeId other) {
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
      edits_.push_back(
          {{top_of(other, lines->begin), lines->begin},
           writer_.style().placed(
               indented(writer_.comments(is.above), margin_at(twin_.source(), lines->begin)), "")});
    }
    const auto listed = [](std::optional<Span> span) {
      return span ? std::vector{*span} : std::vector<Span>();
    };
    if (twin_.tree().child(other, Role::Body) == kNone && (lines || theirs.beside) &&
        needs_change(listed(was.beside), listed(is.beside), listed(theirs.beside))) {
      const std::uint32_t end = statement_span(twin_, other).end;
      const Span span = theirs.beside.value_or(Span{end, end});
      if (!is.beside) return edits_.push_back({{end, span.end}, ""});
      edits_.push_back(
          {span, (theirs.beside ? "" : "  ") + std::string(trim(writer_.comments({*is.beside})))});
    }
  }

  void merge_items(NodeId old, NodeId now) {
    const NodeId other = counterpart(old);
    const Nodes olds = before_.operands(old);
    const Nodes theirs = twin_.operands(other);
    const auto [kept, runs] = diff_lists(before_, olds, after_, after_.operands(now));
    for (const auto& [one, two] : kept) merge(one, two);
    if (runs.empty()) return;
    const bool is_table = twin_.kind(other) != Kind::New || twin_.text(other).ends_with('}');
    if (olds.size() != theirs.size() || olds.empty() || kept.empty() || !is_table)
      decline("the twin's list {} has other items", twin_.quoted(other));
    NodeId holder = other;
    while (holder != twin_.root() && !twin_.is_statement(holder)) holder = twin_.parent(holder);
    const std::string_view head =
        twin_.source().text({twin_.span(holder).begin, twin_.span(theirs[0]).begin});
    if (contains(head, fmt::format("[{}]", olds.size())) ||
        contains(head, fmt::format(" {}]", olds.size())) ||
        contains(head, fmt::format(" {}>", olds.size())))
      decline("the twin's list has a fixed length");
    const auto item = [&](NodeId id) { return theirs[std::ranges::find(olds, id) - olds.begin()]; };
    const std::string separator = separator_of(theirs);
    for (const Run& run : runs) {
      for (const NodeId id : run.gone) agreeing(id);
      const NodeId neighbour = run.previous != kNone ? run.previous : run.next;
      agreeing(neighbour);
      writer_.replacing(run.gone, run.come);
      std::string text;
      for (const NodeId id : run.come) {
        const std::string written = new_item(id, neighbour, item(neighbour));
        text += run.previous != kNone ? separator + written : written + separator;
      }
      const Span near = twin_.span(item(neighbour));
      if (run.previous != kNone) {
        if (remarks_on(twin_, item(neighbour)).beside && contains(separator, "\n"))
          decline("the twin's list has a comment where the item goes");
        put({near.end, run.gone.empty() ? near.end : twin_.span(item(run.gone.back())).end}, text);
      } else {
        put({run.gone.empty() ? near.begin : twin_.span(item(run.gone.front())).begin, near.begin},
            text);
      }
    }
  }

  std::string separator_of(const Nodes& items) const {
    const syntax::Source& source = twin_.source();
    const Span last = twin_.span(items.back());
    const bool has_own_line =
        source.line(source.line_of(last.begin)).begin + margin_at(source, last.begin).size() ==
        last.begin;
    if (items.size() == 1) return has_own_line ? ",\n" : ", ";
    const std::string_view gap = source.text({twin_.span(items[items.size() - 2]).end, last.begin});
    return std::string(contains(gap, ",") ? "," : "") + (has_own_line         ? "\n"
                                                         : gap.ends_with(' ') ? " "
                                                                              : "");
  }

  // A new member of an enum is named like its neighbour.
  std::string new_item(NodeId id, NodeId neighbour, NodeId model) {
    const Kind kind = after_.kind(id);
    if (kind != Kind::Declare && kind != Kind::Assign)
      return writer_.in_place_of(id, twin_, model).text;
    const Nodes parts = after_.children(id);
    if (kind != twin_.kind(model) || after_.shape(id) != before_.shape(neighbour) ||
        parts.size() != twin_.children(model).size() || parts.size() > 2)
      decline("the twin declares its members in another way than {}", after_.quoted(id));
    const std::string name = named_like(after_.value(parts[0]), twin_.value(model + 1));
    return parts.size() == 1
               ? name
               : name + " = " + writer_.in_place_of(parts[1], twin_, twin_.children(model)[1]).text;
  }

  const Links& links_;
  const Definition& before_;
  const Definition& after_;
  const Definition& twin_;
  Writer writer_;
  const bool is_draft_;
  Edits edits_;
};

// Only where slashes enclose a pattern must it escape them.
std::string bare_text(const Definition& code, NodeId id) {
  std::string text = syntax::string_value(code.tree(), id);
  for (std::size_t at = 0; (at = text.find("\\/", at)) != std::string::npos;) text.erase(at, 1);
  return text;
}

// A long literal that each has once stands for itself, however the code around it differs.
std::optional<Edits> swap_rare_literals(const Links& links, const Definition& after) {
  constexpr std::size_t kLeastLength = 4;
  const Definition& before = links.original;
  const Definition& twin = links.twin;
  if (before.ref().node().size != after.ref().node().size) return std::nullopt;
  Edits edits;
  for (NodeId old = before.root(), now = after.root(); old < before.end(); ++old, ++now) {
    if (before.tree()[old].size != after.tree()[now].size) return std::nullopt;
    if (before.shape(old) == after.shape(now)) continue;
    const auto uses_in = [&](const Definition& code) {
      Nodes uses;
      for (NodeId id = code.root(); id < code.end(); ++id) {
        if (is_text(before, old)
                ? is_text(code, id) && bare_text(code, id) == bare_text(before, old)
                : code.kind(id) == before.kind(old) && code.value(id) == before.value(old))
          uses.push_back(id);
      }
      return uses;
    };
    const Nodes theirs = uses_in(twin);
    if (before.kind(old) != after.kind(now) || before.tree()[old].size > 1 || theirs.size() != 1 ||
        uses_in(before).size() != 1)
      return std::nullopt;
    const bool is_used_alike = before.kind(before.parent(old)) == Kind::Binary &&
                               links.have_one_head(before.parent(old), twin.parent(theirs[0]));
    if (before.value(old).size() < (is_used_alike ? kLeastLength / 2 : kLeastLength))
      return std::nullopt;
    if (is_text(before, old) && is_text(after, now)) {
      edits.push_back(
          {twin.span(theirs[0]), edited_string({before, old}, {after, now}, {twin, theirs[0]})});
    } else if (before.kind(old) == Kind::Number &&
               type_of(before, old).sort == type_of(after, now).sort &&
               number_in(before, old) * number_in(after, now) > 0) {
      check_new_number(number_in(before, old), number_in(after, now), twin, theirs[0]);
      edits.push_back({twin.span(theirs[0]), number_like(after, now, twin, theirs[0])});
    } else {
      return std::nullopt;
    }
  }
  std::ranges::sort(edits, {}, [](const workspace::Edit& edit) { return edit.span.begin; });
  return edits;
}

}  // namespace

Edits translate_change(const Links& links, const Definition& after, Writer::Mode mode) {
  try {
    return Translator(links, after, mode).run();
  } catch (const Declined&) {
    if (auto edits = swap_rare_literals(links, after)) return std::move(*edits);
    throw;
  }
}

}  // namespace cognate::port
