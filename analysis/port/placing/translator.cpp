#include "analysis/port/placing/translator.h"

#include <algorithm>

#include "support/text.h"

namespace cognate::port {
namespace {

bool overlap(Span one, Span other) { return one.begin < other.end && other.begin < one.end; }

bool is_table(const Definition& code, NodeId id) {
  const Kind kind = code.kind(id);
  return kind == Kind::List || kind == Kind::Class ||
         (kind == Kind::New && code.text(id).ends_with('}')) ||
         (kind == Kind::Call &&
          (code.value(id).ends_with("Of") || is_one_of(code.value(id), "of asList vec")));
}

}  // namespace

Translator::Translator(const Links& links, const Definition& after, Writer::Mode mode)
    : links_(links),
      before_(links.original),
      after_(after),
      twin_(links.twin),
      writer_(links, after, mode),
      is_draft_(mode == Writer::Mode::Draft) {}

Ported Translator::run() && {
  const NodeId old_body = before_.child(before_.root(), Role::Body);
  const NodeId new_body = after_.child(after_.root(), Role::Body);
  if (old_body == kNone || new_body == kNone) {
    or_mark(after_.root(), [&] { descend(before_.root(), after_.root()); });
  } else {
    or_mark(after_.root(), [&] { merge_signature(); });
    or_mark(new_body, [&] { merge(old_body, new_body); });
  }
  if (!is_draft_) writer_.check_finished();
  workspace::Edits& edits = ported_.edits;
  for (workspace::Edit& addition : writer_.demands.additions) {
    const auto is_same = [&](const workspace::Edit& edit) {
      return edit.span == addition.span && edit.text == addition.text;
    };
    if (std::ranges::none_of(edits, is_same)) edits.push_back(std::move(addition));
  }
  for (workspace::Edit& remark : edits.empty() ? edits : remarks_) {
    const auto clashes = [&](const workspace::Edit& edit) {
      return overlap(edit.span,
                     {remark.span.begin,
                      remark.span.end + (remark.span.begin == remark.span.end ? 1 : 0)}) &&
             edit.span.begin != remark.span.end;
    };
    if (std::ranges::none_of(edits, clashes)) edits.push_back(std::move(remark));
  }
  std::ranges::stable_sort(edits, {}, [](const workspace::Edit& edit) {
    return std::pair(edit.span.begin, edit.span.end);
  });
  for (std::size_t at = 1; at < edits.size(); ++at) {
    if (edits[at].span.begin < edits[at - 1].span.end)
      decline("two parts of the change fall on the same code of the twin");
  }
  ported_.needs = std::move(writer_.demands.needs);
  return std::move(ported_);
}

// The smallest edit that works: inside the node, or else of all of it.
void Translator::merge(NodeId old, NodeId now) {
  if (before_.hash(old) == after_.hash(now)) return;
  const Kind kind = before_.kind(old);
  if (kind == Kind::Block && after_.kind(now) == kind) return merge_statements(old, now);
  const bool are_references =
      is_reference(kind) && is_reference(after_.kind(now)) && !is_text(before_, old);
  const bool is_same_frame =
      before_.shape(old) == after_.shape(now) ||
      (kind == after_.kind(now) && !syntax::is_expression(kind) &&
       before_.value(old) == after_.value(now)) ||
      (kind == after_.kind(now) && (kind == Kind::Lambda || kind == Kind::List));
  if (is_text(before_, old) && is_text(after_, now) && before_.shape(old) != after_.shape(now))
    return either([&] { replace_string(old, now); }, [&] { replace(old, now); });
  if (is_loop(kind) && is_loop(after_.kind(now))) {
    const auto anew = [&] {
      either([&] { replace_loop_head(old, now); }, [&] { replace(old, now); });
    };
    return is_same_frame ? either([&] { descend(old, now); }, anew) : anew();
  }
  if (!is_same_frame && !are_references) return replace(old, now);
  either([&] { descend(old, now); }, [&] { replace(old, now); });
}

void Translator::descend(NodeId old, NodeId now) {
  const Kind kind = before_.kind(old);
  if (kind == Kind::If || kind == Kind::Switch) return merge_branches(old, now);
  if (is_table(before_, old) && is_table(after_, now)) return merge_items(old, now);
  if (is_reference(kind) && !is_text(before_, old)) return merge_call(old, now);
  Nodes olds = before_.children(old);
  Nodes news = after_.children(now);
  if (kind == Kind::Assign) {
    // A declaration's type is the twin's own, unless it says something else now.
    if (before_.role(old + 1) == Role::Declared && after_.role(now + 1) == Role::Declared &&
        before_.kind(old + 1) != Kind::List) {
      const NodeId name = links_[old + 1];
      const Type was = type_of(before_, old + 1);
      const Type is = type_of(after_, now + 1);
      if (type_span(after_.tree(), now + 1) && was.name != is.name && !was.name.empty())
        merge_type(declared_type(before_.tree(), old + 1), is,
                   name == kNone ? std::nullopt : type_span(twin_.tree(), name),
                   name == kNone ? Type() : type_of(twin_, name));
    }
    olds = before_.operands(old);
    news = after_.operands(now);
  }
  const bool is_plain =
      kind == Kind::Assign || kind == Kind::Return || kind == Kind::Lambda || kind == Kind::ForEach;
  if (before_.shape(old) != after_.shape(now) &&
      (!is_plain ||
       before_.has_word(old, "async await static") != after_.has_word(now, "async await static")))
    decline("{} changed in a way that only its own language has", after_.quoted(now));
  if (olds.size() != news.size()) decline("{} has other parts than before", after_.quoted(now));
  for (std::size_t at = 0; at < olds.size(); ++at) merge(olds[at], news[at]);
}

NodeId Translator::counterpart(NodeId old) const {
  if (links_[old] == kNone) decline("the twin has nothing that stands for {}", before_.quoted(old));
  return links_[old];
}

void Translator::differs(NodeId old) const {
  decline("the twin has {} where the original had {}", twin_.quoted(counterpart(old)),
          before_.quoted(old));
}

NodeId Translator::corresponding(NodeId old, const Nodes& kept) const {
  if (links_.corresponding(old, kept) == kNone) differs(old);
  return links_[old];
}

void Translator::put(Span span, std::string_view text) {
  ported_.edits.push_back(
      {span, writer_.style().placed(text, margin_at(twin_.source(), span.begin))});
}

}  // namespace cognate::port
