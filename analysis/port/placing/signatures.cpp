// A function's name, parameters and result. Whether its callers follow is settled later.
#include <algorithm>
#include <utility>

#include "analysis/port/placing/translator.h"
#include "support/text.h"

namespace cognate::port {
namespace {

std::uint32_t name_end(const Definition& code) { return code.ref().function().name.end; }

// With its modifiers and its default, which a node may lack.
std::vector<Span> parameter_spans(const syntax::Source& source, Span list) {
  std::vector<Span> found;
  const auto add = [&](std::uint32_t begin, std::uint32_t end) {
    const std::string_view text = trim(source.text({begin, end}));
    const auto start = static_cast<std::uint32_t>(text.data() - source.text().data());
    if (!text.empty()) found.push_back({start, start + static_cast<std::uint32_t>(text.size())});
  };
  int depth = 0;
  std::uint32_t begin = list.begin;
  for (std::uint32_t at = list.begin; at < list.end; ++at) {
    const char letter = source.text()[at];
    const bool is_arrow = letter == '>' && contains("-=", source.text({at - 1, at}));
    depth += contains("([{<", {&letter, 1})                ? 1
             : contains(")]}>", {&letter, 1}) && !is_arrow ? -1
                                                           : 0;
    if (letter != ',' || depth != 0) continue;
    add(std::exchange(begin, at + 1), at);
  }
  add(begin, list.end);
  return found;
}

}  // namespace

void Translator::merge_type(const Type& was, const Type& is, std::optional<Span> written,
                            const Type& theirs) {
  const bool is_same_number =
      was.is_number() && was.sort == is.sort && twin_.traits().dynamic_types;
  if (is_same_number && (is.bits >= was.bits || is.sort == Sort::Real)) return;
  if (!written) {
    // The twin infers it from its value, which cannot make a number wider.
    if (is.is_number() && was.is_number() && !twin_.traits().dynamic_types && theirs.bits < is.bits)
      decline("the type became `{}`, and the twin writes none", is.name);
    return;
  }
  const Type type = writer_.type_for(is);
  if (type.name.empty() ||
      (is.is_number() && was.is_unsigned != is.is_unsigned && !twin_.traits().dynamic_types))
    decline("the type `{}` has no known counterpart in {}", is.name, twin_.phrases().title());
  put(*written, type.name);
}

void Translator::merge_signature() {
  const NodeId old = before_.root();
  const NodeId now = after_.root();
  if (!before_.ref().is_named() || !twin_.ref().is_named()) {
    if (before_.operands(old).size() != after_.operands(now).size())
      decline("the parameters of a lambda changed");
    return;
  }
  const std::string_view marks = twin_.traits().dynamic_types ? "async" : "async suspend throws";
  if (before_.has_word(old, marks) != after_.has_word(now, marks) ||
      symbol_of(before_.ref()).is_static != symbol_of(after_.ref()).is_static)
    decline("the function became static, waits or may fail, or ceased to");
  if (before_.ref().name() != after_.ref().name() && !before_.ref().function().constructor) {
    if (!are_namesakes(before_.ref().name(), twin_.ref().name()))
      decline("the function was renamed, and the twin has a name of its own");
    put(twin_.ref().function().name,
        named_by_analogy(after_.ref().name(), before_.ref().name(), twin_.ref().name()));
    ported_.breaks_callers = true;
  }
  const Type was = result_type(before_.tree(), old);
  const Type is = result_type(after_.tree(), now);
  if (was.name != is.name && !was.name.empty() && !is.name.empty()) {
    const NodeId type = twin_.type_child(twin_.root());
    if (has_no_result(before_.ref()) != has_no_result(after_.ref()))
      decline("the function gained or lost its result");
    merge_type(
        was, is,
        type == kNone ? std::nullopt : std::optional(twin_.span_of(trim(twin_.text(type), ": "))),
        result_type(twin_.tree(), twin_.root()));
    writer_.result = writer_.type_for(is);
    ported_.breaks_callers = ported_.breaks_callers || was.sort != is.sort || !is.is_number() ||
                             !twin_.traits().dynamic_types;
  }
  merge_parameters();
  if (!ported_.edits.empty() && twin_.traits().hooks.headers) follow_in_header();
}

void Translator::merge_parameters() {
  const auto nodes = [](const Definition& code) {
    Nodes found;
    for (const Parameter& each : parameters_of(code.tree(), code.root()))
      found.push_back(each.node);
    return found;
  };
  const Nodes olds = nodes(before_);
  const std::vector<Parameter> theirs = parameters_of(twin_.tree(), twin_.root());
  const auto place_of = [&](NodeId old) -> std::size_t {
    const auto found = std::ranges::find_if(theirs, [&](const Parameter& each) {
      return links_.variable(before_.value(old + 1)) == each.name;
    });
    if (found == theirs.end())
      decline("the twin has no parameter that stands for {}", before_.quoted(old + 1));
    return found - theirs.begin();
  };
  const auto [kept, runs] = diff_lists(before_, olds, after_, nodes(after_));
  for (const auto& [old, now] : kept) {
    if (before_.hash(old) == after_.hash(now)) continue;
    const NodeId other = theirs[place_of(old)].node;
    const Type was = declared_type(before_.tree(), old + 1);
    const Type is = declared_type(after_.tree(), now + 1);
    if (before_.has_word(old, "& * out ref inout ...") !=
            after_.has_word(now, "& * out ref inout ...") &&
        !after_.has_word(now, "const"))
      decline("the parameter {} is passed in another way now", after_.quoted(now + 1));
    if (was.name != is.name && !was.name.empty() && !is.name.empty()) {
      merge_type(was, is, type_span(twin_.tree(), other + 1), type_of(twin_, other + 1));
      ported_.breaks_callers = ported_.breaks_callers || was.sort != is.sort || !is.is_number() ||
                               twin_.phrases().has("strict_numbers");
    }
    if (before_.value(old + 1) != after_.value(now + 1)) {
      put(twin_.span(other + 1),
          writer_.declare(now + 1,
                          was.name == is.name ? type_of(twin_, other + 1) : writer_.type_for(is)));
      ported_.breaks_callers = ported_.breaks_callers || twin_.phrases().has("labelled");
    }
    const NodeId old_value = before_.child(old, Role::Value);
    const NodeId new_value = after_.child(now, Role::Value);
    if (old_value != kNone && new_value != kNone) {
      merge(old_value, new_value);
    } else if (old_value != new_value) {
      if (new_value == kNone || !twin_.phrases().has("defaults") ||
          theirs[place_of(old)].is_optional)
        decline("the default value of {} came or went", after_.quoted(now + 1));
      put({twin_.span(other).end, twin_.span(other).end},
          " = " + writer_.fitted(new_value, type_of(twin_, other + 1)).text);
    }
  }
  if (runs.empty()) return;

  const syntax::Source& source = twin_.source();
  const std::optional<Span> list = brackets_after(source, name_end(twin_));
  if (!list) decline("the twin has no list of parameters");
  const std::vector<Span> spans = parameter_spans(source, *list);
  // The list may open with a receiver, or close with a group in brackets.
  const bool is_grouped = !spans.empty() && contains("[{", source.text(spans.back()).substr(0, 1));
  const std::size_t offset = spans.size() - theirs.size();
  if (offset > 1 || is_grouped) decline("the twin groups its parameters in its own way");
  for (const Run& run : runs) {
    const std::size_t begin = !run.gone.empty()   ? place_of(run.gone[0])
                              : run.next == kNone ? theirs.size()
                                                  : place_of(run.next);
    for (std::size_t at = 0; at < run.gone.size(); ++at) {
      if (place_of(run.gone[at]) != begin + at)
        decline("the twin has its parameters in another order");
    }
    std::vector<std::string> texts;
    for (const NodeId now : run.come) {
      const bool has_default = after_.child(now, Role::Value) != kNone;
      if (has_default && !twin_.phrases().has("defaults"))
        decline("{} has a default value, which {} cannot write there", after_.quoted(now + 1),
                twin_.phrases().title());
      if (!has_default && begin > 0 && theirs[begin - 1].is_optional)
        decline("the twin's parameter before {} has a default value", after_.quoted(now + 1));
      texts.push_back(writer_.parameter(now, true));
      ported_.breaks_callers = ported_.breaks_callers || !has_default || run.next != kNone;
    }
    ported_.breaks_callers = ported_.breaks_callers || !run.gone.empty();
    splice_items(spans, begin + offset, begin + offset + run.gone.size(), texts, list->begin);
  }
}

// The prototype gets the definition's new head, if it was written alike.
void Translator::follow_in_header() {
  const syntax::Source& source = twin_.source();
  const std::optional<Span> list = brackets_after(source, name_end(twin_));
  if (!list) decline("the twin has no list of parameters");
  const auto edited = [&](Span span) {
    workspace::Edits inside;
    for (const workspace::Edit& edit : ported_.edits) {
      if (span.begin <= edit.span.begin && edit.span.end <= span.end)
        inside.push_back({{edit.span.begin - span.begin, edit.span.end - span.begin}, edit.text});
    }
    std::ranges::stable_sort(inside, {},
                             [](const workspace::Edit& edit) { return edit.span.begin; });
    return workspace::edited_text(source.text(span), inside);
  };
  const NodeId type = twin_.type_child(twin_.root());
  const std::string_view name = twin_.ref().name();
  const std::size_t count = parameter_spans(source, *list).size();
  const bool is_local =
      has_word(twin_.ref().place().signature, "static") && twin_.ref().owner().empty();
  workspace::Edits own;
  for (const workspace::FilePtr& file : twin_.setting().codebase->files()) {
    const syntax::Source& header = file->tree.source;
    const std::string& text = header.text();
    if (is_local && file != twin_.ref().file) break;
    workspace::Edits edits;
    for (std::size_t at = 0; (at = text.find(name, at)) != std::string::npos; at += name.size()) {
      const Span word{static_cast<std::uint32_t>(at), static_cast<std::uint32_t>(at + name.size())};
      const auto theirs = brackets_after(header, word.end);
      const std::string_view lead =
          trim(header.text({header.line(header.line_of(word.begin)).begin, word.begin}));
      if (!theirs || theirs->begin > word.end + 2 ||
          file->tree.function_at_line(header.line_of(word.begin)) != kNone ||
          !has_word(std::string_view(text).substr(at - (at > 0 ? 1 : 0), name.size() + 2), name) ||
          lead.starts_with('*') || contains(lead, "//") ||
          text[text.find_first_of(";{", theirs->end)] != ';' ||
          parameter_spans(header, *theirs).size() != count ||
          (!twin_.ref().owner().empty() && !has_word(text, twin_.ref().owner())))
        continue;
      if (contains(header.text(*theirs), "=") || contains(edited(*list), "=") || !edits.empty())
        decline("the twin's prototype has default values or overloads");
      if (type != kNone && edited(twin_.span(type)) != twin_.text(type)) {
        const std::size_t written = lead.rfind(twin_.text(type));
        if (written == std::string_view::npos) decline("the twin's prototype has another result");
        const auto begin = static_cast<std::uint32_t>(lead.data() - text.data() + written);
        edits.push_back({{begin, begin + static_cast<std::uint32_t>(twin_.text(type).size())},
                         edited(twin_.span(type))});
      }
      edits.push_back({word, edited({name_end(twin_) - static_cast<std::uint32_t>(name.size()),
                                     name_end(twin_)})});
      edits.push_back({*theirs, edited(*list)});
    }
    if (file == twin_.ref().file)
      own = std::move(edits);
    else if (!edits.empty())
      ported_.elsewhere.push_back({file, std::move(edits)});
  }
  std::ranges::move(own, std::back_inserter(ported_.edits));
}

}  // namespace cognate::port
