// Names, members, calls and constructions of what the two ports declare.
#include <fmt/ranges.h>

#include <algorithm>

#include "analysis/drift/lineage.h"
#include "analysis/port/writing/literals.h"
#include "analysis/port/writing/writer.h"
#include "analysis/syntax/neutral_nodes.h"
#include "analysis/syntax/synonyms.h"
#include "analysis/syntax/words.h"
#include "analysis/twins/constants.h"
#include "support/text.h"

namespace cognate::port {
namespace {

using workspace::FunctionRef;

bool is_librarys(std::string_view name, const Definition& code) {
  const syntax::Synonyms::Library& library = syntax::synonyms_for({code.tree().language}).library;
  return syntax::is_library_call(name) ||
         std::ranges::count(library.members, name) + std::ranges::count(library.globals, name) > 0;
}

std::vector<Parameter> parameters_of(const Symbol& symbol) {
  return symbol.is_function() ? port::parameters_of(symbol.tree(), symbol.node)
                              : std::vector<Parameter>();
}

std::string_view text_of(const Symbol& symbol) {
  return symbol.is_function() ? symbol.definition().name() : symbol.name();
}

std::vector<Symbol> constructors_of(const Symbol& type, const Codebase& codebase) {
  std::vector<Symbol> found;
  for (const workspace::FilePtr& file : codebase.files()) {
    if (file->path.stem() != type.file->path.stem()) continue;
    for (const FunctionRef& function : workspace::functions_in({file})) {
      if (function.function().constructor && function.owner() == type.name())
        found.push_back(symbol_of(function));
    }
  }
  return found;
}

// Without a callee that it can read, a call is only as good as another with as many arguments.
bool is_called_with(const Codebase& codebase, std::string_view name, std::size_t count) {
  return std::ranges::any_of(codebase.uses_of(name), [&](const Mention& use) {
    if (use.name() != name || (use.kind() != Kind::Call && use.kind() != Kind::New)) return false;
    return arguments_of(Definition(use.definition()), use.node).size() == count;
  });
}

// What stands before a reference's name, if that is no object: `this.`, `Box::` or nothing.
std::optional<std::string> qualifier_of(const Definition& code, NodeId use) {
  const std::string_view word = code.name_word(use);
  if (word.empty() || code.receiver(use) != kNone) return std::nullopt;
  std::string_view lead = code.source().text({code.span(use).begin, code.span_of(word).begin});
  if (operand_span(code, use) != code.span(use) || contains(lead, "(") || contains(lead, "\n") ||
      contains(lead, "="))
    return std::nullopt;
  if (lead.starts_with("new ")) lead.remove_prefix(4);
  return std::string(trim(lead, " @"));
}

}  // namespace

Written Writer::reference(NodeId id) {
  const Kind kind = after_.kind(id);
  if (is_text(after_, id))
    decline("the pattern {} may mean something else in {}", after_.quoted(id), phrases_.title());
  if (kind == Kind::Index && number_in(after_, after_.children(id).back()) < 0)
    decline("only some languages count a negative index from the end");
  if (after_.has_word(id, "?. ?-> &.") && !phrases_.has("safe_selector"))
    decline("{} has no counterpart in {}", after_.quoted(id), phrases_.title());
  const std::vector<Symbol> own =
      kind == Kind::Index ? std::vector<Symbol>() : symbols_for(after_, id);
  // The project's own `Length` may be that of a vector.
  const bool is_own =
      !own.empty() && (!is_librarys(after_.value(id), after_) || after_.receiver(id) == kNone ||
                       type_of(after_, after_.receiver(id)).class_name() == own[0].owner);
  if (!is_own && after_.value(id) == "round")
    decline("{} rounds otherwise in {}", after_.quoted(id), phrases_.title());
  // An example of mathematics shows neither its types nor its import.
  const bool is_maths = is_one_of(lower_case(after_.value(id)), kRealFunctions) ||
                        is_one_of(after_.value(id), "abs min max floor ceil");
  if (!is_own && is_maths &&
      (is_one_of(after_.value(id), "abs min max") || after_.unrounded(id) != id ||
       !has_word(lower_case(twin_.source().text()), lower_case(after_.value(id))))) {
    if (auto written = library_call(id)) return std::move(*written);
  }
  if (auto written = by_example(id)) return std::move(*written);
  if (kind == Kind::New) return construction(id);
  if (is_own) {
    if (const auto earlier = renamed_function(own[0])) {
      const std::size_t count = arguments_of(after_, id).size();
      demands.needs.push_back({earlier->second, count});
      const NodeId receiver = after_.receiver(id);
      return {(receiver == kNone ? qualified(earlier->first, earlier->second)
                                 : selected(receiver, earlier->second).text) +
              arguments(id, own[0], {})};
    }
    if (const auto theirs = counterparts_of(own[0], links_); !theirs.empty())
      return by_declaration(id, own[0], theirs);
  } else if (auto written = library_call(id)) {
    return std::move(*written);
  }
  if (auto written = by_use(id)) return std::move(*written);
  if (is_own) return own[0].is_function() ? new_helper(id, own[0]) : new_member(id, own[0]);
  // A `#define` is in no tree.
  for (const FunctionRef& constant :
       kind == Kind::Name ? clones::constants_in(after_.ref().file) : std::vector<FunctionRef>()) {
    if (constant.name() != after_.value(id)) continue;
    const Symbol defined{{constant.file, constant.node_id() + 1}, {}, true};
    const auto theirs = counterparts_of(defined, links_);
    return theirs.empty() ? new_member(id, defined) : by_declaration(id, defined, theirs);
  }
  decline("the two ports have no example of how {} is written in {}", after_.quoted(id),
          phrases_.title());
}

std::optional<std::pair<Symbol, std::string>> Writer::renamed_function(const Symbol& own) const {
  if (!own.is_function() || own.file != after_.ref().file) return std::nullopt;
  const auto earlier = drift::counterpart(own.definition(), before_.ref().file);
  if (!earlier || earlier->name() == own.name()) return std::nullopt;
  const std::vector<Symbol> theirs = counterparts_of(symbol_of(*earlier), links_);
  if (theirs.empty()) return std::nullopt;
  return std::pair(theirs[0], named_by_analogy(own.name(), earlier->name(), theirs[0].name()));
}

Written Writer::selected(NodeId receiver, std::string_view name) {
  if (after_.value(receiver) == "super") return {fmt::format("{}{}", phrases_.need("super"), name)};
  const Written object = expression(receiver);
  const bool is_safe = after_.has_word(after_.parent(receiver), "?. ?-> &.");
  if (object.value.twin.is_nullable && !is_safe && phrases_.has("declared_nulls"))
    decline("the twin's {} may be null", after_.quoted(receiver));
  std::string_view selector = phrases_.need(is_safe ? "safe_selector" : "selector");
  if (twin_.traits().arrow_members && twin_.traits().value_types) {
    const std::string_view text = twin_.text(twin_.root());
    if (object.value.twin.is_pointer() || contains(object.value.twin.name, "ptr<") ||
        contains(text, object.text + "->"))
      selector = "->";
  }
  return {fmt::format("{}{}{}", object.within(Binding::Primary), selector, name)};
}

// As the twin's file already refers to it, or to another like it; or else as the language does.
std::string Writer::qualified(const Symbol& symbol, std::string_view name) {
  const Codebase& twins = *twin_.setting().codebase;
  const std::string_view own_class = twin_.ref().owner();
  const bool is_in_static =
      symbol_of(twin_.ref()).is_static && twin_.ref().is_named() && !own_class.empty();
  if (!symbol.is_static && symbol.owner == own_class && is_in_static &&
      !twin_.traits().hooks.headers)
    decline("the twin is static, and `{}` is not", name);
  const bool is_field = !symbol.is_static && !symbol.owner.empty();
  const std::string bare(trim(name, "@"));
  std::optional<Mention> elsewhere;
  for (const Mention& use : twins.uses_of(symbol.name())) {
    if (use.name() != symbol.name()) continue;
    const FunctionRef user = use.definition();
    const bool is_near =
        use.file == twin_.ref().file && user.owner() == own_class &&
        (user == twin_.ref() ||
         symbol_of(twin_.ref()).is_static == (user.is_named() && symbol_of(user).is_static) ||
         !twin_.traits().explicit_receiver);
    if (!is_near && (elsewhere || use.file == symbol.file || is_field ||
                     (symbol.owner == own_class && !own_class.empty())))
      continue;
    const auto lead = qualifier_of(Definition(user, twin_.setting()), use.node);
    if (lead && is_near && (!is_field || phrases_.has("self")) &&
        !(lead->empty() && twin_.mentions(bare) && links_.variable(bare)))
      return *lead + std::string(name);
    if (lead && !is_near) elsewhere = use;
  }
  if (is_field) {
    if (own_class.empty()) decline("the twin has no object whose `{}` it could use", name);
    if (name.starts_with('@')) return std::string(name);
    if (twin_.traits().bare_calls) return std::string(name);
    if (!phrases_.has("self"))
      return fmt::format("{}.{}", twin_.own_words(twin_.root()).at(1), name);
    const bool is_hidden =
        std::ranges::any_of(twin_.all(Kind::Local, twin_.root()),
                            [&](NodeId id) { return twin_.value(id) == name; }) ||
        std::ranges::any_of(declared_, [&](const auto& each) { return each.second.name == name; });
    if (!is_hidden && !twin_.traits().explicit_receiver) return std::string(name);
    return fmt::format(
        "{}{}{}", phrases_.need("self"),
        phrases_.has("self_selector") ? phrases_["self_selector"] : phrases_["selector"], name);
  }
  if (!symbol.owner.empty() && symbol.owner == own_class)
    return filled(phrases_["own_static"], {{std::string(name)}, {std::string(own_class)}}).text;
  const std::string_view root = symbol.owner.empty() ? name : symbol.owner;
  const bool is_scoped =
      !symbol.owner.empty() && !twin_.traits().procedural && !twin_.traits().folder_is_package;
  std::string plain = is_scoped ? fmt::format("{}{}{}", symbol.owner, phrases_.need("scope"), name)
                                : std::string(name);
  if (is_visible(root, *symbol.file)) return plain;
  // Another member of its module shows how the file names that.
  for (const Kind kind : {Kind::Call, Kind::Member}) {
    for (NodeId id = 1; id < twin_.tree().nodes.size(); ++id) {
      if (twin_.kind(id) != kind || twin_.size(id) < 2 || twin_.role(id + 1) != Role::Receiver ||
          twin_.kind(id + 1) != Kind::Name || symbol.file == twin_.ref().file)
        continue;
      const auto& all = twins.declarations_of(twin_.value(id));
      const bool is_sibling = std::ranges::any_of(all, [&](const Symbol& each) {
        return each.file == symbol.file && each.owner == symbol.owner && each.is_static &&
               each.name() == twin_.value(id);
      });
      if (is_sibling && is_visible(twin_.value(id + 1), *symbol.file))
        return fmt::format("{}{}{}", twin_.text(id + 1), phrases_["scope"], name);
    }
  }
  if (!elsewhere) {
    import_like(root, *symbol.file);
    return plain;
  }
  const std::string text =
      *qualifier_of(Definition(elsewhere->definition(), twin_.setting()), elsewhere->node) +
      std::string(name);
  import_like(std::string_view(text).substr(0, text.find_first_of(".:")), *elsewhere->file);
  return text;
}

std::string Writer::labelled(std::string_view label, const std::string& value) const {
  return label.empty() ? value
                       : filled(phrases_.need("labelled"), {{std::string(label)}, {value}}).text;
}

// With their brackets. Without `theirs`, the twin's callee is to take what the original's does.
std::string Writer::arguments(NodeId call, const Symbol& own, const std::vector<Symbol>& theirs) {
  const std::vector<Argument> given = arguments_of(after_, call);
  const std::vector<Parameter> ours = parameters_of(own);
  const auto callee = std::ranges::find_if(theirs, [&](const Symbol& each) {
    return parameters_of(each).size() == ours.size() ||
           (ours.empty() && accepts(parameters_of(each), given.size()));
  });
  if (callee == theirs.end() && !theirs.empty()) {
    // The change may give the original's callee other parameters, and then the twin's too.
    const auto earlier = own.is_function() && own.file == after_.ref().file
                             ? drift::counterpart(own.definition(), before_.ref().file)
                             : std::nullopt;
    if (earlier && port::parameters_of(earlier->tree(), earlier->node_id()).size() == ours.size())
      decline("`{}` takes other parameters in the twin's port", text_of(theirs[0]));
    demands.needs.push_back({std::string(text_of(theirs[0])), given.size()});
  }
  const std::vector<Parameter> wanted =
      callee == theirs.end() ? std::vector<Parameter>() : parameters_of(*callee);
  if (callee != theirs.end() && callee->is_function()) {
    const std::string signature = callee->definition().place().signature;
    if (has_word(signature, "async") || has_word(signature, "suspend") ||
        (has_word(signature, "throws") && phrases_.has("marked_throws")))
      decline("a call of `{}` must wait or may fail in the twin's port", text_of(*callee));
    if (!accepts(wanted, given.size()))
      decline("`{}` needs more arguments in the twin's port", text_of(*callee));
  }
  std::vector<std::string> written(std::max(given.size(), wanted.size()));
  for (std::size_t at = 0; at < given.size(); ++at) {
    const auto place_of = [](const std::vector<Parameter>& all, std::string_view name) {
      return static_cast<std::size_t>(std::ranges::find_if(all,
                                                           [&](const Parameter& each) {
                                                             return are_namesakes(each.name,
                                                                                  name) ||
                                                                    are_namesakes(each.label, name);
                                                           }) -
                                      all.begin());
    };
    std::size_t place = given[at].label.empty() || place_of(ours, given[at].label) == ours.size()
                            ? at
                            : place_of(ours, given[at].label);
    const std::string_view name = place < ours.size() ? ours[place].name : given[at].label;
    if (const std::size_t there = place_of(wanted, name); there < wanted.size()) place = there;
    if (place >= written.size() || !written[place].empty())
      decline("the twin's callee takes its arguments in another order");
    if (place >= wanted.size()) {
      const bool is_labelled = phrases_["labels"] == "all" && !name.empty();
      written[place] =
          labelled(is_labelled ? style_.variable(name) : "", expression(given[at].value).text);
      continue;
    }
    const Parameter& parameter = wanted[place];
    const bool keeps_label = !given[at].label.empty() && phrases_.has("optional_labels") &&
                             after_.phrases()["labels"] != "all";
    written[place] = labelled(
        keeps_label && parameter.label.empty() ? trim(parameter.name, "$") : parameter.label,
        fitted(given[at].value, declared_type(callee->tree(), parameter.node + 1)).text);
  }
  for (std::size_t at = 0; at + 1 < written.size(); ++at) {
    const bool is_named_next = contains(written[at + 1], ": ") || contains(written[at + 1], "=");
    if (written[at].empty() && !written[at + 1].empty() && !is_named_next)
      decline("the twin's callee cannot leave out an argument before another");
  }
  std::erase(written, "");
  return written.empty() && twin_.traits().bare_calls
             ? ""
             : fmt::format("({})", fmt::join(written, ", "));
}

Written Writer::by_declaration(NodeId id, const Symbol& own, const std::vector<Symbol>& theirs) {
  const NodeId receiver = after_.receiver(id);
  const bool has_arguments = !arguments_of(after_, id).empty();
  const bool is_assigned = after_.role(id) == Role::Target;
  const auto is_reachable = [&](const Symbol& each) {
    const syntax::Source& source = each.tree().source;
    const std::uint32_t start = each.is_function() ? each.definition().function().name.begin
                                                   : each.tree()[each.node].span.begin;
    const std::string_view lead = source.text({source.line(source.line_of(start)).begin, start});
    const bool is_private =
        has_word(lead, "private") || (each.name().starts_with('@') && receiver != kNone);
    return (!has_arguments || !each.is_value()) && (!is_assigned || each.is_value()) &&
           (!is_private || (each.file == twin_.ref().file && !each.name().starts_with('@')));
  };
  // Within its class a field is read as the original reads it, and elsewhere as it may be.
  auto chosen = std::ranges::find_if(theirs, [&](const Symbol& each) {
    return is_reachable(each) &&
           (receiver == kNone || !each.name().starts_with('_') || own.name().starts_with('_'));
  });
  if (chosen == theirs.end()) chosen = std::ranges::find_if(theirs, is_reachable);
  if (chosen == theirs.end() && theirs[0].name().starts_with('@') && !has_arguments) {
    if (auto written = by_use(id)) return std::move(*written);
  }
  if (chosen == theirs.end() ||
      (receiver != kNone && chosen->is_static && after_.value(receiver) != "super") ||
      (receiver == kNone && !chosen->is_static && own.is_static && !own.owner.empty() &&
       own.owner != after_.ref().owner() && !twin_.traits().hooks.headers &&
       !phrases_.has("objects")))
    decline("the twin's `{}` is not used as {} is", theirs[0].name(), after_.quoted(id));
  Symbol symbol = *chosen;
  // Neither a definition outside its class nor a member of an `object` says that it is static.
  symbol.is_static |= own.is_static && (twin_.traits().hooks.headers || phrases_.has("objects"));
  Written whole = receiver == kNone ? Written{qualified(symbol, text_of(symbol))}
                                    : selected(receiver, text_of(symbol));
  if (!symbol.is_value() && !symbol.is_class()) {
    std::vector<Symbol> overloads;
    std::ranges::copy_if(theirs, std::back_inserter(overloads), [&](const Symbol& each) {
      return each.name() == symbol.name() && each.is_function();
    });
    whole.text += arguments(id, own, overloads);
  }
  whole.value.twin = type_of(symbol);
  return whole;
}

// Neither port need declare a name that the twin's port uses in the same way: it may be of an
// interface, a macro or a library that both use.
std::optional<Written> Writer::by_use(NodeId id) {
  const std::string_view name = after_.value(id);
  const NodeId receiver = after_.receiver(id);
  if (after_.kind(id) == Kind::Index || is_librarys(name, after_)) return std::nullopt;
  const std::vector<Argument> given = arguments_of(after_, id);
  const bool is_telling = syntax::words_in(name).size() > 1 || is_capitals(name) ||
                          (receiver != kNone && given.empty());
  constexpr std::size_t kMostTries = 12;
  const auto& uses = twin_.setting().codebase->uses_of(name);
  for (const Mention& use :
       std::span(uses).first(is_telling ? std::min(uses.size(), kMostTries) : 0)) {
    const bool is_prefixed =
        after_.size(id) > 1 && after_.is_qualifier(id + 1) &&
        bare_name(use.name()) == bare_name(after_.value(id + 1)) + bare_name(name);
    if (!is_reference(use.kind()) || use.kind() == Kind::New || is_librarys(use.name(), twin_) ||
        !(are_namesakes(use.name(), name) || is_prefixed))
      continue;
    const Definition model(use.definition(), twin_.setting());
    const std::vector<Argument> theirs = arguments_of(model, use.node);
    if (theirs.size() != given.size() ||
        (model.receiver(use.node) == kNone) != (receiver == kNone) ||
        (after_.role(id) == Role::Target && use.kind() == Kind::Call &&
         !twin_.traits().bare_calls) ||
        model.is_operation(model.parent(use.node), "await") || model.name_word(use.node).empty())
      continue;
    auto written = attempt([&] {
      Written whole;
      if (receiver != kNone) {
        const Type object = expression(receiver).value.twin;
        const Type other = type_of(model, model.receiver(use.node));
        if (!object.name.empty() && !other.name.empty() &&
            object.class_name() != other.class_name())
          decline("the use is of another type");
        whole = selected(receiver, use.name());
      } else {
        const auto lead = qualifier_of(model, use.node);
        const bool is_own =
            use.file == twin_.ref().file && model.ref().owner() == twin_.ref().owner();
        if (!lead ||
            (!is_own && model.size(use.node) == 1 + theirs.size() && !is_capitals(use.name())))
          decline("the use is of another object");
        whole.text = *lead + std::string(use.name());
        if (!is_own) import_like(whole.text.substr(0, whole.text.find_first_of(".:")), *use.file);
      }
      std::vector<std::string> parts;
      parts.reserve(given.size());
      for (std::size_t at = 0; at < given.size(); ++at)
        parts.push_back(
            labelled(theirs[at].label, in_place_of(given[at].value, model, theirs[at].value).text));
      if (!given.empty() || model.text(use.node).ends_with(')'))
        whole.text += fmt::format("({})", fmt::join(parts, ", "));
      whole.value.twin = type_of(model, use.node);
      return whole;
    });
    if (written) return written;
  }
  // A `#define` is in no tree.
  for (const workspace::FilePtr& file : twin_.setting().codebase->files()) {
    if (!twin_.traits().hooks.preprocessor || file->path.stem() != twin_.ref().file->path.stem() ||
        after_.size(id) > 2)
      break;
    for (const FunctionRef& constant : clones::constants_in(file)) {
      if (constant.file != file && receiver == kNone &&
          (are_namesakes(constant.name(), name) ||
           (are_namesakes(without_prefix(constant.name()), name) &&
            !is_capitals(constant.name()))) &&
          (file != twin_.ref().file || constant.node().span.begin < twin_.span(twin_.root()).begin))
        return Written{std::string(constant.name()),
                       Binding::Primary,
                       {.twin = declared_type(constant.tree(), constant.node_id() + 1)}};
    }
  }
  return std::nullopt;
}

Written Writer::construction(NodeId id) {
  const std::vector<Symbol> own = symbols_for(after_, id);
  const std::vector<Symbol> theirs = own.empty() ? own : counterparts_of(own[0], links_);
  if (theirs.empty() || after_.has_word(id, "[") || after_.text(id).ends_with('}'))
    decline("the two ports have no example of how {} is written in {}", after_.quoted(id),
            phrases_.title());
  const std::size_t count = arguments_of(after_, id).size();
  std::vector<Symbol> ours = constructors_of(own[0], *after_.setting().codebase);
  std::erase_if(ours, [&](const Symbol& each) { return !accepts(parameters_of(each), count); });
  const std::vector<Symbol> constructors = constructors_of(theirs[0], *twin_.setting().codebase);
  if (constructors.empty() && count > 0 &&
      !is_called_with(*twin_.setting().codebase, theirs[0].name(), count))
    decline("the twin's `{}` has no constructor that is known to fit", theirs[0].name());
  Symbol type = theirs[0];
  if (!twin_.traits().explicit_receiver && type.file == twin_.ref().file) type.owner = {};
  const std::string name = qualified(type, type.name());
  const std::string list = arguments(id, ours.empty() ? own[0] : ours[0], constructors);
  return {filled(phrases_.need("new"), {{name}, {list}}).text,
          Binding::Primary,
          {.twin = {Sort::Other, std::string(type.name())}}};
}

std::string Writer::renamed(NodeId old, NodeId now, NodeId other) {
  const std::string_view was = before_.value(old);
  const std::string_view is = after_.value(now);
  const std::string_view theirs = twin_.name_word(other);
  for (const std::string_view group :
       {"min max", "floor ceil", "sin cos tan asin acos atan", "startsWith endsWith"}) {
    const bool is_spelled_alike = syntax::plain_name(theirs) == lower_case(was);
    if (is_one_of(was, group) && is_one_of(is, group) && is_spelled_alike &&
        (is != "ceil" || !phrases_.has("ceil real")) &&
        (twin_.own_words(other).size() > 1 || !phrases_.has("import function") ||
         twin_.traits().dynamic_types))
      return lower_case(theirs) == theirs && !contains(theirs, "_") ? lower_case(is)
                                                                    : named_like(is, theirs);
  }
  const std::vector<Symbol> own = symbols_for(after_, now);
  const std::vector<Symbol> earlier = symbols_for(twin_, other);
  std::string guess = named_by_analogy(is, was, twin_.value(other));
  if (const auto function = own.empty() ? std::nullopt : renamed_function(own[0])) {
    if (function->first.name() == twin_.value(other)) {
      demands.needs.push_back({function->second, std::nullopt});
      return function->second;
    }
  }
  // It must be a neighbour of the one that it replaces, as it takes that one's qualifier and form.
  const Codebase& twins = *twin_.setting().codebase;
  std::vector<Symbol> candidates =
      own.empty() ? twins.declarations_of(guess) : counterparts_of(own[0], links_);
  std::ranges::copy(twins.declarations_of(guess), std::back_inserter(candidates));
  for (const Symbol& each : earlier.empty() ? std::vector<Symbol>() : candidates) {
    const auto labels = [](const Symbol& symbol) {
      std::string all;
      for (const Parameter& parameter : parameters_of(symbol)) all += std::string(parameter.label);
      return all;
    };
    if (each.home() != earlier[0].home() || each.is_value() != earlier[0].is_value() ||
        each.is_class() != earlier[0].is_class() || each.is_static != earlier[0].is_static ||
        labels(each) != labels(earlier[0]) ||
        !(are_namesakes(each.name(), is) || each.name() == guess))
      continue;
    if (twin_.size(other) == 1 + arguments_of(twin_, other).size() && each.owner.empty() &&
        twin_.own_words(other).size() == 1)
      import_like(each.name(), *each.file);
    return std::string(trim(text_of(each), "@"));
  }
  const bool is_used = !is_librarys(is, after_) &&
                       std::ranges::any_of(twins.uses_of(guess), [&](const Mention& use) {
                         return use.name() == guess && use.kind() == twin_.kind(other) &&
                                (use.file == twin_.ref().file || twin_.receiver(other) != kNone);
                       });
  if (!is_used || (!earlier.empty() && !own.empty() && own[0].file == after_.ref().file))
    decline("the twin's port has nothing that is known to stand for {}", after_.quoted(now));
  return guess;
}

void Writer::check_arity(NodeId call, NodeId other, std::string_view name, std::size_t count) {
  const Codebase& twins = *twin_.setting().codebase;
  std::vector<Symbol> callees =
      name == twin_.value(other) ? symbols_for(twin_, other) : twins.declarations_of(name);
  if (!callees.empty() && callees[0].is_class()) callees = constructors_of(callees[0], twins);
  for (const Symbol& callee : callees.empty() ? callees : twins.declarations_of(name)) {
    if (callee.home() == callees[0].home() && callee.name() == name) callees.push_back(callee);
  }
  const bool fits = std::ranges::any_of(callees, [&](const Symbol& each) {
    return each.is_function() && accepts(parameters_of(each), count);
  });
  if (fits || (callees.empty() && !is_librarys(after_.value(call), after_) &&
               is_called_with(twins, name, count)))
    return;
  if (symbols_for(after_, call).empty())
    decline("{} takes other arguments in {}", after_.quoted(call), phrases_.title());
  demands.needs.push_back({std::string(name), count});
}

std::string Writer::new_argument(NodeId call, const Argument& argument, NodeId other,
                                 std::size_t place) {
  const std::vector<Argument> theirs = arguments_of(twin_, other);
  const bool has_labels =
      !theirs.empty() &&
      !theirs[std::min(place, theirs.size()) - (place > 0 ? 1 : 0)].label.empty();
  std::string_view name = argument.label;
  std::vector<Symbol> own = symbols_for(after_, call);
  if (!own.empty() && own[0].is_class()) own = constructors_of(own[0], *after_.setting().codebase);
  const std::vector<Argument> given = arguments_of(after_, call);
  const auto at = static_cast<std::size_t>(
      std::ranges::find(given, argument.value, &Argument::value) - given.begin());
  Type wanted;
  for (const Symbol& each : own) {
    const auto parameters = parameters_of(each);
    if (!argument.label.empty() || !accepts(parameters, given.size()) || at >= parameters.size())
      continue;
    name = parameters[at].name;
    wanted = attempt([&] {
               return type_for(declared_type(each.tree(), parameters[at].node + 1));
             }).value_or(Type());
  }
  std::string label = name.empty() ? "" : std::string(trim(style_.variable(name), "$"));
  bool needs_label = has_labels || phrases_["labels"] == "all" ||
                     (!argument.label.empty() && phrases_.has("optional_labels") &&
                      after_.phrases()["labels"] != "all");
  std::vector<Symbol> callees = symbols_for(twin_, other);
  if (!callees.empty() && callees[0].is_class())
    callees = constructors_of(callees[0], *twin_.setting().codebase);
  for (const Symbol& callee : callees) {
    const auto parameters = parameters_of(callee);
    const auto found = std::ranges::find_if(
        parameters, [&](const Parameter& each) { return are_namesakes(each.name, name); });
    if (found == parameters.end()) continue;
    wanted = declared_type(callee.tree(), found->node + 1);
    const bool is_in_place = static_cast<std::size_t>(found - parameters.begin()) == place;
    needs_label =
        !found->label.empty() || (needs_label && phrases_["labels"] != "all") || !is_in_place;
    label = trim(found->label.empty() ? found->name : found->label, "$");
  }
  if (needs_label && label.empty())
    decline("the label of the new argument {} is not known", after_.quoted(argument.value));
  const std::string value = fitted(argument.value, wanted).text;
  if (has_labels && phrases_.has("option_objects"))
    return label == value ? value : fmt::format("{}: {}", label, value);
  return labelled(needs_label ? label : "", value);
}

}  // namespace cognate::port
