// New code that follows an example of the two ports.
#include <algorithm>

#include "analysis/port/reading/imports.h"
#include "analysis/port/writing/literals.h"
#include "analysis/port/writing/writer.h"
#include "analysis/syntax/neutral_nodes.h"
#include "support/text.h"

namespace cognate::port {
namespace {

constexpr std::size_t kMostTries = 24;

bool is_thrown(const Definition& code, NodeId id) {
  return code.kind(id) == Kind::Throw || code.kind(code.parent(id)) == Kind::Throw;
}

// Another name counts once most examples, and at least two, have it.
bool is_trusted(const Example& example, const std::vector<Example>& all) {
  const Definition& twin = example.links->twin;
  if (twin.kind(example.twin) == Kind::Local) return false;
  if (example.links->have_one_head(example.links->original.unwrapped(example.original),
                                   example.twin))
    return true;
  if (!syntax::is_expression(twin.kind(example.twin))) return false;
  const auto alike = std::ranges::count_if(all, [&](const Example& other) {
    return other.links->twin.kind(other.twin) == twin.kind(example.twin) &&
           other.links->twin.value(other.twin) == twin.value(example.twin);
  });
  return (twin.kind(example.twin) == example.links->original.kind(example.original) ||
          is_reference(twin.kind(example.twin))) &&
         alike >= 2 && alike * 4 >= std::ssize(all) * 3;
}

// The outermost text in a failure, or kNone.
NodeId message_in(const Definition& code, NodeId failure) {
  for (NodeId id = failure + 1; id < code.tree().end_of(failure); ++id) {
    if (type_of(code, id).sort == Sort::Text && !code.all(Kind::String, id).empty() &&
        (code.kind(id) == Kind::String || code.kind(id) == Kind::Binary))
      return id;
  }
  return kNone;
}

bool has_parameter(const Definition& code, std::string_view name) {
  return std::ranges::any_of(code.children(code.root()), [&](NodeId child) {
    return code.kind(child) == Kind::Parameter && code.value(child + 1) == name;
  });
}

}  // namespace

// The smallest parts in which the code differs from an example, and the example's variables.
void Writer::find_holes(const Definition& code, NodeId example, NodeId id,
                        std::vector<Hole>& holes) const {
  const Nodes models = code.children(example);
  const Nodes parts = after_.children(id);
  for (std::size_t at = 0; at < parts.size(); ++at) {
    const NodeId model = models[at];
    const auto nodes = std::span(code.tree().nodes).subspan(model, code.tree()[model].size);
    if (code.hash(model) == after_.hash(parts[at]) &&
        std::ranges::count(nodes, Kind::Local, &syntax::Node::kind) == 0)
      continue;
    // An operator has a meaning to check, so it is never filled in blindly.
    const bool is_frame =
        code.shape(model) == after_.shape(parts[at]) && nodes.size() > 1 &&
        code.children(model).size() == after_.children(parts[at]).size() &&
        (code.is_operation(model, "& *")
             ? code.kind(model) == Kind::Unary
             : code.kind(model) == Kind::New || code.kind(model) == Kind::List ||
                   code.kind(model) == Kind::Pair ||
                   (code.kind(model) == Kind::Call && code.kind(example) == Kind::Throw));
    if (is_frame) {
      find_holes(code, model, parts[at], holes);
    } else {
      holes.push_back({model, parts[at]});
    }
  }
}

// What the example has outside its holes must mean the same in this function.
void Writer::check_context(const Example& example, const Nodes& holes) {
  const Definition& model = example.links->twin;
  const Definition& original = example.links->original;
  const bool is_near = example.links == &links_;
  const auto is_literal = [](const syntax::Node& node) {
    return node.kind == Kind::Number || node.kind == Kind::String;
  };
  const auto count_literals = [&](const Definition& code, NodeId root) {
    return std::ranges::count_if(std::span(code.tree().nodes).subspan(root, code.tree()[root].size),
                                 is_literal);
  };
  std::ptrdiff_t outside = count_literals(model, example.twin);
  for (const NodeId hole : holes) outside -= count_literals(model, hole);
  if (outside > count_literals(original, example.original) && !guard_at(model, example.twin))
    decline("the example has values of its own");
  for (NodeId id = example.twin; id < model.tree().end_of(example.twin); ++id) {
    if (std::ranges::any_of(holes, [&](NodeId hole) { return model.holds(hole, id); })) continue;
    if (model.kind(id) == Kind::Local &&
        !(has_parameter(model, model.value(id)) && has_parameter(twin_, model.value(id))))
      decline("the example uses variables of its own");
    for (const std::string_view word : model.own_words(id)) {
      if (std::ranges::any_of(holes, [&](NodeId hole) { return model.text(hole) == word; }))
        decline("the example repeats an operand");
    }
    if (model.ref().file != twin_.ref().file && model.receiver(id) == kNone &&
        (model.kind(id) == Kind::New || model.kind(id) == Kind::Type ||
         model.kind(id) == Kind::Name || model.kind(id) == Kind::Call) &&
        model.child(id, Role::Receiver) == kNone && !model.own_words(id).empty()) {
      const std::string_view word = model.own_words(id)[model.has_word(id, "new") ? 1 : 0];
      const bool is_built_in = twin_.setting().codebase->declarations_of(word).empty() &&
                               std::ranges::none_of(imports_of(model.tree()), [&](Span each) {
                                 return has_word(model.source().text(each), word);
                               });
      if (!is_built_in) import_like(word, *model.ref().file);
    }
    const bool is_unqualified = model.kind(id) == Kind::Self ||
                                ((model.kind(id) == Kind::Name || model.kind(id) == Kind::Call) &&
                                 model.tree().child(id, Role::Receiver) == kNone);
    if (is_near || !is_unqualified) continue;
    const auto& words = model.own_words(id);
    const bool is_selected = words.size() > 1 && is_one_of(words[1], ". ->") &&
                             (words[0] == "this" || lower_case(words[0]) == words[0]) &&
                             !twin_.traits().namespaces.contains(words[0]);
    const bool is_member =
        is_selected || model.kind(id) == Kind::Self ||
        (!twin_.traits().explicit_receiver && !model.ref().owner().empty() &&
         !model.is_qualifier(id) && words.size() == 1 && !symbols_for(model, id).empty());
    const bool is_static = contains(twin_.ref().place().signature, "static ") &&
                           !contains(model.ref().place().signature, "static ") &&
                           !is_capitals(model.value(id));
    if (is_member && (model.ref().owner() != twin_.ref().owner() || is_static ||
                      (is_selected && words[0] != "this" && !twin_.mentions(words[0]))))
      decline("the example is of another object");
  }
}

Written Writer::follow(const Example& example, NodeId id) {
  const Links& links = *example.links;
  const Definition& model = links.twin;
  std::vector<Hole> holes;
  find_holes(links.original, example.original, id, holes);
  const bool keeps_wrappers =
      after_.is_wrapper(id) || model.is_operation(model.parent(example.twin), "await");
  const NodeId whole = keeps_wrappers ? model.with_wrappers(example.twin) : example.twin;
  if (model.is_operation(model.parent(example.twin), "await") && example.links != &links_)
    decline("the example waits");
  if (after_.is_statement(id) && !model.is_statement(whole))
    decline("the example's result is used");
  const Span span = model.span(whole);
  if (span.begin == span.end || model.source().text().compare(span.end, 1, "?") == 0)
    decline("the example can fail");

  Nodes places;
  for (const Hole& hole : holes) {
    const bool is_message =
        type_of(links.original, hole.example).sort == Sort::Text && is_thrown(after_, id);
    const NodeId place = is_message ? message_in(model, whole) : links.corresponding(hole.example);
    if (place == kNone || !model.holds(whole, place) || model.is_inverted(place) ||
        model.text(place).empty() || links.original.kind(hole.example) == Kind::Cast)
      decline("the example's operands do not correspond");
    // `get` or `add` is the library's on a list, and may be the project's own on anything else.
    const bool is_subscript = std::ranges::count(after_.own_words(id), "[") > 0 &&
                              std::ranges::count(model.own_words(example.twin), "[") > 0;
    const bool is_library = after_.kind(id) == Kind::Call
                                ? syntax::is_library_call(after_.value(id))
                                : after_.kind(id) == Kind::Index && !is_subscript;
    if (is_library && after_.role(hole.own) == Role::Receiver) {
      const std::string type = type_of(after_, hole.own).name;
      if (type != type_of(links.original, hole.example).name ||
          (type.empty() && after_.value(hole.own) != links.original.value(hole.example)))
        decline("the example is of another type");
    }
    places.push_back(place);
  }
  std::vector<std::pair<NodeId, std::string>> texts;
  for (std::size_t at = 0; at < holes.size(); ++at) {
    const bool is_message =
        is_thrown(after_, id) && type_of(after_, holes[at].own).sort == Sort::Text;
    // A message may be of any type that the twin's exceptions take, but C's is no sum.
    const Written value =
        is_message ? expression(holes[at].own) : in_place_of(holes[at].own, model, places[at]);
    texts.emplace_back(places[at], value.within(binding_at(model, places[at])));
  }
  return with_holes_filled(example, whole, std::move(texts));
}

Written Writer::with_holes_filled(const Example& example, NodeId whole,
                                  std::vector<std::pair<NodeId, std::string>> holes) {
  const Definition& model = example.links->twin;
  const Span span = model.span(whole);
  Nodes places;
  workspace::Edits edits;
  for (auto& [place, text] : holes) {
    places.push_back(place);
    const Span own = operand_span(model, place);
    edits.push_back({{own.begin - span.begin, own.end - span.begin}, std::move(text)});
  }
  check_context(example, places);
  std::ranges::sort(edits, {}, [](const workspace::Edit& edit) { return edit.span.begin; });
  for (std::size_t at = 1; at < edits.size(); ++at) {
    if (edits[at].span.begin < edits[at - 1].span.end) decline("the example's operands overlap");
  }
  if (!comments_in(model, span).empty()) decline("the example has a comment");
  const std::string margin(margin_at(model.source(), span.begin));
  const syntax::Source text(margin + workspace::edited_text(model.text(whole), edits));
  return {without_margin(text, {static_cast<std::uint32_t>(margin.size()),
                                static_cast<std::uint32_t>(text.text().size())}),
          binding_of(model, whole),
          {.twin = type_of(model, whole)}};
}

std::optional<Written> Writer::by_example(NodeId id) {
  // An empty list shows nothing of its type.
  if (after_.kind(id) == Kind::List && after_.size(id) == 1) return std::nullopt;
  std::vector<Example> examples = dictionary_.examples_of(after_.kind(id), after_.value(id));
  std::ranges::stable_partition(examples, [&](const Example& each) {
    return each.links->original.hash(each.original) == after_.hash(id);
  });
  // A variable that the twin lacks is a better reason to give than that no example fits.
  for (const NodeId operand : after_.operands(id)) {
    if (after_.kind(operand) == Kind::Local && !examples.empty()) expression(operand);
  }
  // A bare name in another class or file may be that one's own.
  const bool is_bare = after_.child(id, Role::Receiver) == kNone &&
                       (after_.kind(id) == Kind::Name || after_.kind(id) == Kind::Call);
  std::size_t tries = 0;
  for (const Example& example : examples) {
    const Definition& code = example.links->original;
    if (code.shape(example.original) != after_.shape(id) ||
        code.children(example.original).size() != after_.children(id).size())
      continue;
    // Nothing shows which import a library's function needs.
    if (example.links->twin.ref().file != twin_.ref().file && after_.kind(id) == Kind::Call &&
        type_of(after_, id).sort == Sort::Real && symbols_for(after_, id).empty())
      continue;
    if (is_bare && code.ref().file->path != after_.ref().file->path &&
        !symbols_for(after_, id).empty())
      continue;
    if (++tries > kMostTries) break;
    if (!is_trusted(example, examples)) continue;
    if (auto written = attempt([&] { return follow(example, id); })) return written;
  }
  return std::nullopt;
}

}  // namespace cognate::port
