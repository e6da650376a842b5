#include <fmt/ranges.h>

#include <algorithm>

#include "analysis/port/declined.h"
#include "analysis/port/writing/literals.h"
#include "analysis/port/writing/writer.h"
#include "analysis/syntax/characters.h"
#include "analysis/twins/constants.h"
#include "support/text.h"

namespace cognate::port {
namespace {

using workspace::FunctionRef;

constexpr std::string_view kQualifiers = "this self . -> ::";

std::optional<FunctionRef> constant_named(const std::vector<FunctionRef>& constants,
                                          std::string_view name) {
  std::vector<FunctionRef> found;
  std::ranges::copy_if(constants, std::back_inserter(found), [&](const FunctionRef& constant) {
    return constant.node().kind == Kind::Assign && clones::is_named_constant(constant) &&
           clones::name_key(constant.name()) == clones::name_key(name);
  });
  return found.size() == 1 ? std::optional(found.front()) : std::nullopt;
}

Type type_of_constant(const FunctionRef& constant) {
  Type declared = declared_type(constant.tree(), constant.node_id() + 1);
  if (declared.is_known() || !declared.name.empty()) return declared;
  return type_of(Definition(constant), constant.tree().child(constant.node_id(), Role::Value));
}

// The text of a template for one of the library's functions of real numbers.
std::string function_form(std::string_view form, std::string name, std::size_t arity) {
  std::string text(form);
  if (contains(text, "$F")) name[0] = static_cast<char>(name[0] - 'a' + 'A');
  text.replace(text.find(contains(text, "$F") ? "$F" : "$f"), 2, name);
  return arity == 2 ? text.insert(text.size() - 1, ", $1") : text;
}

}  // namespace

Written Writer::variable(NodeId id) const {
  if (const auto found = declared_.find(after_.value(id)); found != declared_.end())
    return {found->second.name, Binding::Primary, {.twin = found->second.type}};
  const auto name = links_.variable(after_.value(id));
  for (NodeId other = twin_.root(); name && other < twin_.end(); ++other) {
    if (twin_.kind(other) == Kind::Local && twin_.value(other) == *name)
      return {std::string(*name), Binding::Primary, {.twin = type_of(twin_, other)}};
  }
  decline("the twin has no variable that stands for {}", after_.quoted(id));
}

Written Writer::constant(std::string_view owner, std::string_view name, Type type) const {
  const bool is_bare =
      owner.empty() || (owner == twin_.ref().owner() && !twin_.traits().explicit_receiver &&
                        !phrases_.has("strict_numbers"));
  const std::string_view selector = twin_.traits().unsigned_sizes ? "::" : ".";
  return {is_bare ? std::string(name) : fmt::format("{}{}{}", owner, selector, name),
          Binding::Primary,
          {.twin = std::move(type)}};
}

Written Writer::name(NodeId id) {
  if (is_text(after_, id))
    decline("the pattern {} may mean something else in {}", after_.quoted(id), phrases_.title());
  if (auto written = by_example(id)) return std::move(*written);
  if (after_.operands(id).empty()) {
    if (const auto own = constant_named(clones::constants_in(twin_.ref().file), after_.value(id))) {
      if (!twin_.traits().hooks.preprocessor ||
          own->node().span.begin < twin_.span(twin_.root()).begin)
        return constant(own->owner(), own->name(), type_of_constant(*own));
    } else if (auto written = new_constant(id)) {
      return std::move(*written);
    }
  }
  if (auto written = namesake(id)) return std::move(*written);
  decline("the twin's file has nothing that is known to stand for {}", after_.quoted(id));
}

// A member that the twin's file already selects from the same thing: a variable, an enum or itself.
std::optional<Written> Writer::namesake(NodeId id) {
  const std::string_view name = after_.value(id);
  const Nodes parts = after_.children(id);
  if (parts.size() > 1) return std::nullopt;
  need_words(id, std::string(kQualifiers) + " " + std::string(name));
  const bool is_qualified = !parts.empty() && after_.operands(id).empty();
  const std::string receiver = parts.empty() || is_qualified ? "" : expression(parts[0]).text;
  for (const FunctionRef& function : workspace::functions_in({twin_.ref().file})) {
    if (!is_qualified &&
        (parts.empty() ? function.owner().empty() || function.owner() != twin_.ref().owner()
                       : function != twin_.ref()))
      continue;
    for (NodeId other = function.node_id(); other < twin_.tree().end_of(function.node_id());
         ++other) {
      const bool is_selected = twin_.kind(other) == Kind::Member && twin_.tree()[other].size > 1;
      if (!is_selected && twin_.kind(other) != Kind::Name) continue;
      const bool is_prefixed =
          is_qualified && !is_selected &&
          are_namesakes(twin_.value(other), fmt::format("{}_{}", after_.value(parts[0]), name));
      const bool has_same_source =
          parts.empty()
              ? !is_selected && twin_.role(other) != Role::Receiver &&
                    !contains(twin_.ref().place().signature, "static ")
              : is_selected &&
                    (is_qualified ? are_namesakes(twin_.value(other + 1), after_.value(parts[0]))
                                  : twin_.text(other + 1) == receiver);
      if (is_prefixed || (has_same_source && are_namesakes(twin_.value(other), name) &&
                          (!parts.empty() || !phrases_.has("strict_numbers"))))
        return Written{
            std::string(twin_.text(other)), Binding::Primary, {.twin = type_of(twin_, other)}};
    }
  }
  return std::nullopt;
}

// A small function that the change brings in goes right above the twin.
std::optional<Written> Writer::new_helper(NodeId id) {
  constexpr std::size_t kMostNodes = 120;
  const auto own = namesake_in(after_.ref().file, after_.ref().owner(), after_.value(id));
  const Nodes arguments = after_.children(id);
  if (!own || is_new_function_ || after_.kind(id) != Kind::Call || own->node().size > kMostNodes ||
      own->owner() != after_.ref().owner() ||
      namesake_in(before_.ref().file, own->owner(), own->name()) ||
      namesake_in(twin_.ref().file, twin_.ref().owner(), own->name()) ||
      (!arguments.empty() && after_.role(arguments[0]) == Role::Receiver))
    return std::nullopt;
  const Definition helper(*own);
  // It must need no object, and be called by its bare name.
  const bool is_in_class = !twin_.ref().owner().empty();
  if (std::ranges::count(own->nodes(), Kind::Name, &syntax::Node::kind) > 0 ||
      twin_.ref().function().parent != kNone ||
      std::ranges::count(own->nodes(), Kind::Parameter, &syntax::Node::kind) !=
          std::ssize(arguments) ||
      (is_in_class && !phrases_.has("static_helper")))
    return std::nullopt;
  const std::string name = style_.function(own->name(), twin_.ref().name());
  Writer writer(links_, helper, Mode::Exact);
  const std::string text =
      filled(phrases_.need(is_in_class ? "static_helper" : "helper"), {{writer.function(name)}})
          .text;
  additions.insert(additions.end(), writer.additions.begin(), writer.additions.end());
  const syntax::Source& source = twin_.source();
  std::uint32_t line = source.line_of(twin_.span(twin_.root()).begin);
  // Its comment and its decorators stay with the twin.
  for (; line > 1; --line) {
    const std::string_view above = trim(source.text(source.line(line - 1)));
    const bool is_in_comment = std::ranges::any_of(twin_.tree().comments, [&](Span comment) {
      return comment.begin < source.line(line).begin && source.line(line - 1).begin <= comment.end;
    });
    if (!is_in_comment && !above.starts_with('@') && !above.starts_with('[') &&
        !above.starts_with("#[") && !above.starts_with("template"))
      break;
  }
  const std::uint32_t top = source.line(line).begin;
  const std::string margin(margin_at(source, twin_.span(twin_.root()).begin));
  additions.push_back(
      {{top, top},
       style_.placed(indented(text + (twin_.traits().indented_blocks ? "\n\n\n" : "\n\n"), margin),
                     "")});

  std::vector<std::string> written;
  const Nodes parameters = helper.children(helper.root());
  for (std::size_t at = 0; at < arguments.size(); ++at) {
    const Written argument = expression(arguments[at]);
    check_fit(argument.value, type_for(type_of(helper, parameters[at] + 1), {}), twin_);
    written.push_back(argument.text);
  }
  return Written{fmt::format("{}({})", name, fmt::join(written, ", ")),
                 Binding::Primary,
                 {.twin = type_for(result_type(helper.tree(), helper.root()), {})}};
}

// It is declared like the nearest constant above it that the twin has, and right below that one.
std::optional<Written> Writer::new_constant(NodeId id) {
  const std::vector<FunctionRef> constants = clones::constants_in(after_.ref().file);
  const auto wanted = constant_named(constants, after_.value(id));
  if (!wanted || constant_named(clones::constants_in(before_.ref().file), wanted->name()))
    return std::nullopt;
  const std::vector<FunctionRef> theirs = clones::constants_in(twin_.ref().file);
  const Definition definition(*wanted);
  const Type type = type_of_constant(*wanted);
  std::vector<FunctionRef> neighbours = constants;
  std::ranges::sort(neighbours, {}, [&](const FunctionRef& each) {
    const std::int64_t distance = std::int64_t{wanted->node().span.begin} - each.node().span.begin;
    return std::pair(distance < 0, std::abs(distance));
  });
  for (const FunctionRef& neighbour : neighbours) {
    const auto model = constant_named(theirs, neighbour.name());
    if (!model || neighbour.node().kind != Kind::Assign) continue;
    const Type alike = type_of_constant(neighbour);
    if (!type.is_known() || alike.sort != type.sort || alike.name != type.name) continue;
    const Links links(neighbour, *model);
    const syntax::Source& source = twin_.source();
    const Span name = model->function().name;
    const NodeId old_value = model->tree().child(model->node_id(), Role::Value);
    const Span line = source.line(source.line_of(name.begin));
    if (links.twin.span(old_value).end > line.end ||
        (twin_.traits().hooks.preprocessor && line.begin > twin_.span(twin_.root()).begin))
      continue;
    const NodeId new_value = definition.tree().child(definition.root(), Role::Value);
    // A name in its value might be declared further down.
    for (NodeId part = new_value; part < definition.end(); ++part) {
      const auto used = definition.kind(part) == Kind::Name
                            ? constant_named(theirs, definition.value(part))
                            : model;
      if (!used || used->node().span.begin > line.end) return std::nullopt;
    }
    Writer writer(links, definition, Mode::Exact);
    const Written value = writer.in_place_of(new_value, links.twin, old_value);
    if (!writer.additions.empty()) return std::nullopt;
    const std::string spelled = named_like(wanted->name(), model->name());
    if (std::ranges::any_of(twin_.tree().nodes, [&](const syntax::Node& node) {
          return twin_.tree().text_of_symbol(node.symbol) == spelled;
        }))
      return std::nullopt;
    const std::string_view lead = source.text({line.begin, name.begin});
    const std::string_view middle =
        trim(source.text({name.end, links.twin.span(old_value).begin}), " \t(");
    const std::string_view rest =
        trim(source.text({links.twin.span(old_value).end, line.end}), " \t)");
    const std::uint32_t below = source.line(source.line_of(name.begin) + 1).begin;
    additions.push_back({{below, below},
                         fmt::format("{}{}{}{} {}{}{}", lead, spelled,
                                     middle.empty() || middle[0] == ':' ? "" : " ", middle,
                                     value.within(middle.empty() ? Binding::Primary : Binding::Any),
                                     rest.starts_with(';') ? ";" : "", style_.line_end)});
    return constant(model->owner(), spelled, type_of_constant(*model));
  }
  return std::nullopt;
}

void Writer::need_import(std::string_view key) {
  const std::string_view wanted = phrases_[key];
  if (wanted.empty()) return;
  const syntax::Source& source = twin_.source();
  const std::string start = std::string(phrases_.need("import_start")) + " ";
  std::uint32_t place = 0;
  for (std::uint32_t number = 1; number < source.line_of(twin_.span(twin_.root()).begin);
       ++number) {
    const std::string_view line = source.text(source.line(number));
    if (trim(line) == wanted) return;
    // In order, within the first run of imports.
    if (line.starts_with(start) && (place == 0 || place == number))
      place = line < wanted ? number + 1 : (place == 0 ? number : place);
  }
  if (place == 0) decline("the twin needs `{}`, and has no other import to put it beside", wanted);
  const std::uint32_t at = source.line(place).begin;
  additions.push_back({{at, at}, std::string(wanted) + style_.line_end});
}

std::optional<Written> Writer::library_call(NodeId id) {
  const std::string name = lower_case(after_.value(id));
  const bool is_real_function = is_one_of(name, kRealFunctions);
  const bool is_index = after_.kind(id) == Kind::Index;
  // The project's own `Length` may be that of a vector.
  if (namesake_in(after_.ref().file, {}, name) ||
      (name == "length" && after_.tree()[id].size > 1 &&
       type_of(after_, id + 1).sort == Sort::Unknown && !type_of(after_, id + 1).name.empty()))
    return std::nullopt;
  if (!is_index && !is_real_function && !is_one_of(name, "length abs min max")) return std::nullopt;
  const Nodes parts = after_.operands(id);
  if (parts.size() != (is_index || is_one_of(name, "min max atan2") ? 2U : 1U)) return std::nullopt;
  std::vector<Written> operands;
  for (const NodeId part : parts) operands.push_back(expression(part));
  const Operand& first = operands.front().value;
  const Operand& last = operands.back().value;

  std::string form;
  Type result;
  if (is_index || name == "length") {
    const Type& list =
        first.twin.is_known() || !twin_.traits().dynamic_types ? first.twin : first.original;
    const bool is_array = contains(list.name, "[") || list.name.starts_with("Array<") ||
                          list.name.starts_with("std::vector<");
    if (!is_array && !(name == "length" && phrases_["length"].starts_with("len(")))
      return std::nullopt;
    if (is_index && (!last.is_number() || last.sort() == Sort::Real)) return std::nullopt;
    form = phrases_[is_index ? "index" : "length"];
    result = is_index ? element_type(first.twin, phrases_) : size_type(phrases_);
  } else if (is_real_function) {
    if (!phrases_.has("real_function")) return std::nullopt;
    form = function_form(phrases_["real_function"], name, parts.size());
    result = {.sort = Sort::Real, .bits = 64};
    need_import(phrases_.has("import function") ? "import function" : "import real");
  } else {
    if (!first.is_number() && !last.is_number() && name != "abs") return std::nullopt;
    const std::string sort =
        first.sort() == Sort::Whole && last.sort() == Sort::Whole ? "whole" : "real";
    const bool are_alike = first.twin.name == last.twin.name ||
                           (!size_type(phrases_).is_unsigned) ||
                           (first.twin.is_literal() ? last.twin : first.twin).name == "int";
    if ((sort == "whole" && !are_alike) ||
        (sort == "real" && first.sort() != Sort::Real && last.sort() != Sort::Real &&
         !twin_.traits().dynamic_types))
      return std::nullopt;
    form = phrases_[sort + " " + name];
    result = type_of_operation("+", first.twin, last.twin);
    need_import("import " + sort);
  }
  if (form.empty()) return std::nullopt;
  Written whole = filled(form, operands);
  whole.value.twin = result;
  return whole;
}

// A function that both files define, called as its neighbours are.
std::optional<Written> Writer::namesake_call(NodeId id) {
  const auto own = namesake_in(after_.ref().file, after_.ref().owner(), after_.value(id));
  if (!own || after_.kind(id) != Kind::Call) return std::nullopt;
  const auto callee = namesake_in(twin_.ref().file, own->owner(), own->name());
  const Nodes arguments = after_.operands(id);
  if (!callee || std::ranges::any_of(
                     arguments, [&](NodeId each) { return after_.role(each) == Role::Receiver; }))
    return std::nullopt;
  if (after_.children(id).size() == arguments.size())
    need_words(id, std::string(kQualifiers) + " " + std::string(own->name()));
  Nodes parameters = children_of(callee->tree(), callee->node_id());
  std::erase_if(parameters, [&](NodeId each) { return twin_.kind(each) != Kind::Parameter; });
  const Links links(*own, *callee);
  Nodes originals = links.original.children(own->node_id());
  std::erase_if(originals, [&](NodeId each) { return after_.kind(each) != Kind::Parameter; });
  if (parameters.size() != arguments.size() || originals.size() != arguments.size())
    return std::nullopt;

  const std::string signature = callee->place().signature;
  std::string text(callee->name());
  if (!callee->owner().empty()) {
    const bool is_static = contains(signature, "static ") ||
                           (twin_.traits().decorators && !contains(signature, "self"));
    if (callee->owner() != twin_.ref().owner() || twin_.traits().detached_methods ||
        phrases_.has("strict_numbers") ||
        (!is_static && contains(twin_.ref().place().signature, "static ")))
      return std::nullopt;
    const std::string_view self = twin_.mentions("self") ? "self" : "this";
    if (twin_.traits().explicit_receiver)
      text = fmt::format("{}.{}", is_static ? callee->owner() : self, text);
  }
  if (contains(signature, "async ") || contains(signature, "throws ") ||
      contains(signature, "get ") || !contains(signature, "("))
    return std::nullopt;
  for (std::size_t at = 0; at < arguments.size(); ++at) {
    if (links.variable(after_.value(originals[at] + 1)) != twin_.value(parameters[at] + 1))
      return std::nullopt;
    const Written argument = expression(arguments[at]);
    check_fit(argument.value, declared_type(twin_.tree(), parameters[at] + 1), twin_);
    text += (at == 0 ? "(" : ", ") + argument.text;
  }
  return Written{text + (arguments.empty() ? "()" : ")"),
                 Binding::Primary,
                 {.twin = result_type(twin_.tree(), callee->node_id())}};
}

Written Writer::call(NodeId id) {
  if (after_.kind(id) == Kind::Index && number_in(after_, after_.children(id).back()) < 0)
    decline("only some languages count a negative index from the end");
  if (after_.value(id) == "round")
    decline("{} rounds otherwise in {}", after_.quoted(id), phrases_.title());
  const bool is_overloaded = is_one_of(after_.value(id), "abs min max");
  if (auto written = is_overloaded ? library_call(id) : std::nullopt) return std::move(*written);
  if (auto written = by_example(id)) return std::move(*written);
  if (auto written = library_call(id)) return std::move(*written);
  if (auto written = namesake_call(id)) return std::move(*written);
  if (auto written = new_helper(id)) return std::move(*written);
  decline("the two files have no example of how {} is written in {}", after_.quoted(id),
          phrases_.title());
}

}  // namespace cognate::port
