// Rows of tables, and members of enums.
#include <fmt/ranges.h>

#include <algorithm>

#include "analysis/port/placing/translator.h"
#include "support/text.h"

namespace cognate::port {
namespace {

// The name of a member of an enum, or of an object that stands for one; kNone for other items.
NodeId member_name(const Definition& code, NodeId item) {
  const Kind kind = code.kind(item);
  if (kind == Kind::Name && code.kind(code.parent(item)) == Kind::Class) return item;
  const bool is_member = kind == Kind::Declare || kind == Kind::Assign || kind == Kind::Pair;
  return is_member && code.size(item) > 1 && code.kind(item + 1) == Kind::Name ? item + 1 : kNone;
}

NodeId member_value(const Definition& code, NodeId item) {
  const Nodes parts = code.operands(item);
  return parts.size() == 2 ? parts[1] : kNone;
}

}  // namespace

void Translator::splice_items(const std::vector<Span>& items, std::size_t begin, std::size_t end,
                              const std::vector<std::string>& texts, std::uint32_t start) {
  const syntax::Source& source = twin_.source();
  if (items.empty()) return put({start, start}, fmt::format("{}", fmt::join(texts, ", ")));
  const std::size_t near = begin > 0 ? begin - 1 : 0;
  const bool is_tall =
      starts_line(source, items[near].begin) &&
      (items.size() == 1 || starts_line(source, items[near == 0 ? 1 : near].begin)) &&
      (near + 1 == items.size() || starts_line(source, items[near + 1].begin));
  const std::string_view gap =
      items.size() > 1 ? source.text({items[0].end, items[1].begin}) : ", ";
  const std::string comma = contains(gap, ",") ? "," : "";
  const std::string line_start =
      writer_.style().line_end + std::string(margin_at(source, items[near].begin));
  const std::string separator = comma + (is_tall ? line_start : gap == "," ? "" : " ");
  std::vector<std::string> placed;
  placed.reserve(texts.size());
  for (const std::string& text : texts)
    placed.push_back(writer_.style().placed(text, margin_at(source, items[near].begin)));
  const std::string joined = fmt::format("{}", fmt::join(placed, separator));
  if (begin < end && !texts.empty())
    return ported_.edits.push_back({{items[begin].begin, items[end - 1].end}, joined});
  if (begin < end) {
    const Span span = end < items.size() ? Span{items[begin].begin, items[end].begin}
                                         : Span{begin > 0 ? items[begin - 1].end : items[0].begin,
                                                items[end - 1].end};
    return ported_.edits.push_back({span, ""});
  }
  if (begin == 0)
    return ported_.edits.push_back({{items[0].begin, items[0].begin}, joined + separator});
  // A comment stays on the line of its item.
  const Span rest{items[near].end, source.line(source.line_of(items[near].end)).end};
  if (!is_tall || comments_in(twin_, rest).empty())
    return ported_.edits.push_back({{rest.begin, rest.begin}, separator + joined});
  const bool has_comma = trim(source.text(rest)).starts_with(',');
  if (!has_comma) ported_.edits.push_back({{rest.begin, rest.begin}, comma});
  ported_.edits.push_back({{rest.end, rest.end}, line_start + joined + (has_comma ? comma : "")});
}

void Translator::merge_items(NodeId old, NodeId now) {
  const Nodes olds = before_.operands(old);
  const auto [kept, runs] = diff_lists(before_, olds, after_, after_.operands(now));
  for (const auto& [one, two] : kept) {
    const NodeId name = member_name(before_, one);
    if (name == kNone || member_name(after_, two) == kNone ||
        before_.value(name) == after_.value(member_name(after_, two))) {
      merge(one, two);
    } else {
      const NodeId model = counterpart(one);
      if (member_name(twin_, model) == kNone) differs(one);
      put(twin_.span(model), new_item(two, one, model));
    }
  }
  if (runs.empty()) return;
  if (kept.empty()) decline("no item of {} is as it was", before_.quoted(old));
  // The twin's list is the one that has its neighbours.
  const NodeId first = twin_.with_wrappers(counterpart(kept.front().first));
  const NodeId other = twin_.parent(twin_.kind(twin_.parent(first)) == Kind::Pair &&
                                            before_.kind(kept.front().first) != Kind::Pair
                                        ? twin_.parent(first)
                                        : first);
  const Nodes theirs = twin_.kind(other) == Kind::List || twin_.kind(other) == Kind::Class
                           ? twin_.children(other)
                           : twin_.operands(other);
  const auto place_of = [&](NodeId id) -> std::size_t {
    const auto found = std::ranges::find_if(
        theirs, [&](NodeId each) { return twin_.holds(each, counterpart(id)); });
    if (found == theirs.end()) differs(id);
    return found - theirs.begin();
  };
  const bool is_record = twin_.kind(other) == Kind::New && !twin_.text(other).ends_with('}');
  const bool has_names =
      member_name(before_, olds[0]) != kNone || before_.kind(olds[0]) == Kind::Pair;
  if ((olds.size() != theirs.size() && !has_names) || is_record || twin_.is_statement(first))
    decline("the twin's list {} has other items", twin_.quoted(other));
  std::vector<Span> spans;
  for (const NodeId each : theirs) spans.push_back(twin_.span(each));
  std::size_t count = theirs.size();
  for (const Run& run : runs) {
    const NodeId neighbour = run.previous != kNone ? run.previous : run.next;
    const std::size_t begin = !run.gone.empty()
                                  ? place_of(run.gone[0])
                                  : place_of(neighbour) + (run.previous != kNone ? 1 : 0);
    for (std::size_t at = 0; at < run.gone.size(); ++at) {
      if (place_of(run.gone[at]) != begin + at) differs(run.gone[at]);
      if (member_name(before_, run.gone[at]) == kNone) corresponding(run.gone[at]);
    }
    const NodeId model = theirs[place_of(neighbour)];
    if (member_name(before_, neighbour) == kNone && olds.size() != theirs.size())
      corresponding(neighbour);
    // Members without values are numbered by their places.
    if (member_name(twin_, model) != kNone && member_value(twin_, model) == kNone &&
        olds.size() != theirs.size())
      decline("the twin's list {} has other items", twin_.quoted(other));
    writer_.replacing(run.gone, run.come, model);
    std::vector<std::string> texts;
    for (const NodeId id : run.come) texts.push_back(new_item(id, neighbour, model));
    splice_items(spans, begin, begin + run.gone.size(), texts, 0);
    count += run.come.size() - run.gone.size();
  }
  // A length that is written out follows.
  const Span head{twin_.span(twin_.statement_of(other)).begin, spans[0].begin};
  for (const std::string_view form : {"[{}]", " {}]", " {}>", ",{}>"}) {
    const std::string length = fmt::format(fmt::runtime(form), theirs.size());
    const std::size_t at = twin_.source().text(head).find(length);
    if (at == std::string_view::npos || count == theirs.size()) continue;
    if (twin_.source().text(head).rfind(length) != at ||
        twin_.kind(twin_.parent(other)) != Kind::Assign)
      decline("the twin's list has a fixed length");
    const auto begin = static_cast<std::uint32_t>(head.begin + at);
    put({begin, begin + static_cast<std::uint32_t>(length.size())},
        fmt::format(fmt::runtime(form), count));
  }
  if (const std::string_view text = twin_.source().text(head);
      count != theirs.size() && twin_.traits().unsigned_sizes && contains(text, "[") &&
      is_capitals(text.substr(text.find('[') + 1, text.find(']') - text.find('[') - 1)))
    decline("the twin's list has a fixed length");
}

// It is written like the twin's `model`, which stands for its neighbour.
std::string Translator::new_item(NodeId id, NodeId neighbour, NodeId model) {
  const Span span = twin_.span(model);
  workspace::Edits edits;
  const auto fill = [&](NodeId place, std::string text) {
    edits.push_back({{twin_.span(place).begin - span.begin, twin_.span(place).end - span.begin},
                     std::move(text)});
  };
  if (const NodeId name = member_name(after_, id);
      name != kNone && member_name(twin_, model) != kNone) {
    const NodeId value = member_value(after_, id);
    const NodeId old_value = member_value(before_, neighbour);
    const NodeId their_value = member_value(twin_, model);
    const std::string spelled =
        named_by_analogy(after_.value(name), before_.value(member_name(before_, neighbour)),
                         twin_.value(member_name(twin_, model)));
    if (twin_.mentions(spelled)) decline("the twin has `{}` already", spelled);
    fill(member_name(twin_, model), spelled);
    // A number that only counts on need not be written, and one that is not written counts on.
    const Nodes all = after_.operands(after_.parent(id));
    const auto ordinal = std::to_string(std::ranges::find(all, id) - all.begin());
    const Nodes theirs = twin_.children(twin_.parent(model));
    const bool counts = their_value != kNone &&
                        twin_.value(their_value) ==
                            std::to_string(std::ranges::find(theirs, model) - theirs.begin());
    if (value != kNone && their_value != kNone)
      fill(their_value, writer_.in_place_of(value, twin_, their_value).text);
    else if (value == kNone && old_value == kNone && counts)
      fill(their_value, ordinal);
    else if (their_value != kNone || (value != kNone && after_.value(value) != ordinal) ||
             after_.size(id) > 3)
      decline("the twin declares its members in another way than {}", after_.quoted(id));
    return workspace::edited_text(twin_.text(model), edits);
  }
  // A row is its neighbour's, with each cell that differs written anew.
  const auto fill_row = [&](const auto& again, NodeId own, NodeId old) -> void {
    if (after_.hash(own) == before_.hash(old)) return;
    const Nodes cells = after_.children(own);
    const bool is_row = after_.shape(own) == before_.shape(old) && !cells.empty() &&
                        cells.size() == before_.children(old).size() &&
                        after_.kind(own) != Kind::Binary && after_.kind(own) != Kind::String;
    if (is_row) {
      for (std::size_t at = 0; at < cells.size(); ++at)
        again(again, cells[at], before_.children(old)[at]);
    } else if (const NodeId place = corresponding(old); twin_.holds(model, place)) {
      fill(place, writer_.in_place_of(own, twin_, place).within(binding_at(twin_, place)));
    } else {
      differs(old);
    }
  };
  fill_row(fill_row, id, neighbour);
  std::ranges::sort(edits, {}, [](const workspace::Edit& edit) { return edit.span.begin; });
  const std::string margin(margin_at(twin_.source(), span.begin));
  const syntax::Source text(margin + workspace::edited_text(twin_.text(model), edits));
  return without_margin(text, {static_cast<std::uint32_t>(margin.size()),
                               static_cast<std::uint32_t>(text.text().size())});
}

}  // namespace cognate::port
