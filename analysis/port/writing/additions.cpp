// What new code needs beside it in the twin's file: imports, constants, fields and helpers.
#include <fmt/ranges.h>

#include <algorithm>

#include "analysis/port/reading/imports.h"
#include "analysis/port/writing/writer.h"
#include "analysis/syntax/characters.h"
#include "analysis/twins/constants.h"
#include "support/text.h"

namespace cognate::port {
namespace {

using syntax::Tree;
using workspace::FunctionRef;

// The names in `import {a, b} from` or `from m import a, b`.
std::optional<Span> listed_in(const syntax::Source& source, Span import) {
  const std::string_view text = source.text(import);
  const std::size_t open = text.starts_with("from ") ? text.find(" import ") + 7 : text.find('{');
  if (open >= text.size() || (!text.starts_with("from ") && !contains(text, "}")))
    return std::nullopt;
  const std::string_view rest = text.substr(open + 1);
  const std::string_view names = trim(rest.substr(0, rest.find_first_of("})#")), " \t\r\n(,");
  const auto begin = static_cast<std::uint32_t>(names.data() - source.text().data());
  return Span{begin, begin + static_cast<std::uint32_t>(names.size())};
}

// All of it but its names and spacing.
std::string module_of(const syntax::Source& source, Span import, Span names) {
  std::string text = std::string(source.text({import.begin, names.begin})) +
                     std::string(source.text({names.end, import.end}));
  std::erase_if(text, [](char letter) { return contains(" \t\r\n(),;'\"", {&letter, 1}); });
  return text;
}

bool has_name(const Tree& tree, std::string_view name) {
  for (std::uint32_t symbol = 1; symbol < tree.symbols.size(); ++symbol) {
    if (tree.text_of_symbol(symbol) == name) return true;
  }
  return false;
}

// The fields or constants beside this one, nearest first and those above it before those below.
std::vector<Symbol> neighbours_of(const Symbol& own, const Codebase& codebase) {
  const Tree& tree = own.tree();
  std::vector<Symbol> found;
  if (own.file != codebase.home()) {
    for (const FunctionRef& each : clones::constants_in(codebase.home()))
      found.push_back({{each.file, each.node_id() + 1}, each.owner(), true});
  } else {
    for (const NodeId id : tree.children(ancestors_of(tree, own.node - 1).back())) {
      if ((tree[id].kind == Kind::Assign || tree[id].kind == Kind::Declare) && tree[id].size > 1 &&
          tree[id + 1].kind != Kind::Local) {
        const auto& all = codebase.declarations_of(tree.value(id + 1));
        if (const auto each = std::ranges::find(all, id + 1, &Symbol::node); each != all.end())
          found.push_back(*each);
      }
    }
  }
  std::erase_if(found, [&](const Symbol& each) {
    return each.name() == own.name() || each.is_static != own.is_static;
  });
  std::ranges::stable_sort(found, {}, [&](const Symbol& each) {
    const std::int64_t distance =
        std::int64_t{tree[own.node].span.begin} - each.tree()[each.node].span.begin;
    return std::pair(distance < 0, std::abs(distance));
  });
  return found;
}

}  // namespace

void Writer::add_import(const std::string& line) {
  if (line.empty()) return;
  const syntax::Source& source = twin_.source();
  const std::vector<Span> imports = imports_of(twin_.tree());
  const auto kind_of = [](std::string_view text) {
    return text.substr(0, text.find_first_of(" ("));
  };
  const std::string wildcard = line.substr(0, line.rfind('.') + 1) + "*";
  std::optional<std::uint32_t> place;
  bool is_in_run = true;
  for (const Span& import : imports) {
    const std::string_view text = trim(source.text(import));
    if (text == line || trim(text, ";") == wildcard) return;
    // Go lists them in brackets.
    if (const std::string_view path = std::string_view(line).substr(line.find(' ') + 1);
        text.starts_with("import (")) {
      if (contains(text, path)) return;
      std::uint32_t number = source.line_of(import.begin) + 1;
      while (trim(source.text(source.line(number))).starts_with('"') &&
             trim(source.text(source.line(number))) < path)
        ++number;
      const std::uint32_t at = source.line(number).begin;
      return demands.additions.push_back({{at, at}, fmt::format("\t{}{}", path, style_.line_end)});
    }
    // In order, within the first run of imports.
    const std::uint32_t below = source.line(source.last_line_of(import) + 1).begin;
    is_in_run = is_in_run && (!place || *place == import.begin);
    if (is_in_run && kind_of(text) == kind_of(line))
      place = text < line ? below : place.value_or(import.begin);
  }
  std::string text = line + style_.line_end;
  if (!place && !imports.empty())
    place = source.line(source.last_line_of(imports.back()) + 1).begin;
  if (!place) {
    if (twin_.tree().nodes.size() < 2 || (twin_.traits().hooks.preprocessor &&
                                          contains(source.text({0, twin_.span(1).begin}), "#if")))
      decline("the twin needs `{}`, and has no other import to put it beside", line);
    place = top_of(twin_.tree(), twin_.span(1).begin);
    if (!margin_at(source, twin_.span(1).begin).empty() ||
        (*place == 0 && source.text().starts_with("#!")))
      decline("the twin needs `{}`, and has no other import to put it beside", line);
    text += style_.line_end;
  }
  demands.additions.push_back({{*place, *place}, text});
}

// Whether a name that this file declares or imports means the same in the twin's.
bool Writer::is_visible(std::string_view word, const workspace::File& file) const {
  const workspace::File& own = *twin_.ref().file;
  const std::string_view reach = phrases_["visible"];
  const std::string stem = file.path.stem().string();
  const auto imports = [&](const Tree& tree, std::string_view name) {
    return std::ranges::any_of(imports_of(tree),
                               [&](Span each) { return has_word(tree.source.text(each), name); });
  };
  if (file.path == own.path || imports(own.tree, word) || twin_.traits().namespaces.contains(word))
    return true;
  const bool is_imported_there = imports(file.tree, word);
  if (reach == "all" || (reach == "folder" && !is_imported_there &&
                         file.path.parent_path() == own.path.parent_path()))
    return true;
  // Such an import brings all that a file declares.
  if (reach == "imported" && !is_imported_there &&
      (stem == own.path.stem() || imports(own.tree, stem)))
    return true;
  return has_name(own.tree, word) &&
         (reach == "imported" || reach == "folder" || syntax::is_upper(word[0]));
}

void Writer::import_like(std::string_view word, const workspace::File& file) {
  if (word.empty() || is_visible(word, file)) return;
  const workspace::File& own = *twin_.ref().file;
  const std::string stem = file.path.stem().string();
  const bool brings_all = phrases_["visible"] == "imported";
  for (const workspace::FilePtr& model : twin_.setting().codebase->files()) {
    const syntax::Source& source = model->tree.source;
    for (const Span import :
         contains(source.text(), word) ? imports_of(model->tree) : std::vector<Span>()) {
      const std::string_view text = source.text(import);
      const bool is_relative = contains(text, "./") || contains(text, " .") ||
                               (brings_all && !contains(text, ":") && !contains(text, "/"));
      if (!(has_word(text, word) || (brings_all && has_word(text, stem))) ||
          contains(text, fmt::format("{} as ", word)) ||
          (is_relative && model->path.parent_path() != own.path.parent_path()) ||
          text.starts_with("import (") ||
          (has_word(text, "type") && !has_word(twin_.source().text(), "type")))
        continue;
      const std::optional<Span> names = listed_in(source, import);
      if (!names) return add_import(std::string(trim(text)));
      for (const Span mine : imports_of(own.tree)) {
        const std::optional<Span> listed = listed_in(own.tree.source, mine);
        if (!listed ||
            module_of(own.tree.source, mine, *listed) != module_of(source, import, *names))
          continue;
        const bool is_tall = contains(own.tree.source.text(mine), "\n");
        const std::string gap =
            is_tall ? style_.line_end + std::string(margin_at(own.tree.source, listed->end)) : " ";
        return demands.additions.push_back(
            {{listed->end, listed->end}, fmt::format(",{}{}", gap, word)});
      }
      const std::string_view head = trim(source.text({import.begin, names->begin}), "\r\n\t(");
      const std::string_view tail = source.text({names->end, import.end});
      if (text.starts_with("from "))
        return add_import(fmt::format("{} {}", trim(head, " \r\n("), word));
      const bool is_tall = contains(text, "\n");
      return add_import(fmt::format("{}{}{}", is_tall ? trim(head) : head, word,
                                    is_tall ? tail.substr(tail.find('}')) : tail));
    }
  }
  decline("the twin's file would need an import for `{}`", word);
}

// A function that the change brings in goes beside the twin of its neighbour.
Written Writer::new_helper(NodeId id, const Symbol& own) {
  constexpr std::size_t kMostNodes = 400;
  const FunctionRef helper = own.definition();
  if (own.file != after_.ref().file || is_new_function_ || after_.receiver(id) != kNone ||
      helper.node().size > kMostNodes || helper.function().parent != kNone ||
      helper.function().has_error || own.is_value() ||
      namesake_in(before_.ref().file, own.owner, own.name()) ||
      (!own.owner.empty() && own.owner != after_.ref().owner()))
    decline("the twin's port has nothing that is known to stand for {}", after_.quoted(id));
  // Every caller finds the same place, but it must be above them where the order counts.
  const bool needs_order =
      twin_.traits().hooks.headers &&
      twin_.kind(ancestors_of(twin_.tree(), twin_.root()).back()) != Kind::Class;
  FunctionRef model = twin_.ref();
  bool goes_below = false;
  std::vector<FunctionRef> neighbours = workspace::functions_in({own.file});
  std::ranges::stable_sort(neighbours, {}, [&](const FunctionRef& each) {
    const bool is_caller =
        std::ranges::count(each.nodes(), own.tree()[own.node].symbol, &syntax::Node::symbol) > 0;
    return needs_order ? std::pair(!is_caller, std::int64_t{each.index})
                       : std::pair(each.index > helper.index,
                                   std::abs(std::int64_t{each.index} - helper.index));
  });
  for (const FunctionRef& each : neighbours) {
    const auto twin = each == after_.ref()
                          ? twin_.ref()
                          : namesake_in(twin_.ref().file, each.owner(), each.name());
    if (each == helper || each.owner() != after_.ref().owner() || each.function().parent != kNone ||
        !twin || twin->owner() != twin_.ref().owner() ||
        twin->function().parent != twin_.ref().function().parent)
      continue;
    model = *twin;
    goes_below = each.index < helper.index && !needs_order;
    break;
  }
  // A method that is defined outside its class would need a prototype too.
  const bool is_member =
      !twin_.ref().owner().empty() &&
      (twin_.traits().hooks.headers
           ? twin_.kind(ancestors_of(twin_.tree(), twin_.root()).back()) == Kind::Class
           : phrases_.has("self") || !own.is_static);
  const std::string signature = helper.place().signature;
  const bool is_public =
      has_word(signature, "public") || has_word(signature, "pub") || has_word(signature, "export");
  std::string name =
      style_.function(own.name(), model.function().constructor ? twin_.ref().name() : model.name());
  if (!is_public && (has_word(signature, "private") || own.name().starts_with('_') ||
                     model.name().starts_with('_')))
    name.insert(0, phrases_["private_mark"]);
  if (!model.is_named() || model.function().parent != kNone || has_name(twin_.tree(), name) ||
      (!is_member && !own.is_static))
    decline("the new function `{}` has no place beside the twin", own.name());

  const Definition definition(helper, {after_.setting().codebase, has_no_result(helper)});
  Writer writer(links_, definition, Mode::Exact);
  const std::string_view form = phrases_[!is_member      ? "helper"
                                         : own.is_static ? "static_helper"
                                                         : "member_helper"];
  const std::string access(phrases_[is_public ? "public" : "private"]);
  std::string text = filled(form.empty() ? "$0" : form, {{writer.function(name)}, {access}}).text;
  if (is_member && own.is_static && phrases_.has("static_name"))
    text.insert(text.find(name), phrases_["static_name"]);
  std::ranges::copy(writer.demands.additions, std::back_inserter(demands.additions));
  std::ranges::copy(writer.demands.needs, std::back_inserter(demands.needs));
  const syntax::Source& source = twin_.source();
  const Span span = model.node().span;
  const std::string room = twin_.traits().indented_blocks && !is_member ? "\n\n" : "\n";
  const std::uint32_t at = goes_below ? source.line(source.last_line_of(span) + 1).begin
                                      : top_of(twin_.tree(), span.begin);
  const std::string lines = indented(text + "\n", margin_at(source, span.begin));
  const bool lacks_line_end = at == source.text().size() && !source.text().ends_with('\n');
  demands.additions.push_back(
      {{at, at},
       style_.placed(goes_below ? (lacks_line_end ? "\n" : "") + room + lines : lines + room, "")});

  std::vector<std::string> written;
  const std::vector<Argument> given = arguments_of(after_, id);
  const std::vector<Parameter> parameters = parameters_of(helper.tree(), helper.node_id());
  for (std::size_t each = 0; each < given.size(); ++each) {
    if (each >= parameters.size() ||
        (!given[each].label.empty() && !are_namesakes(given[each].label, parameters[each].name)))
      decline("{} has its arguments in another order", after_.quoted(id));
    written.push_back(
        fitted(given[each].value, type_for(type_of(definition, parameters[each].node + 1))).text);
  }
  const Symbol added{
      {twin_.ref().file, 0}, is_member ? twin_.ref().owner() : "", own.is_static || !is_member};
  return {fmt::format("{}({})", qualified(added, name), fmt::join(written, ", ")),
          Binding::Primary,
          {.twin = type_for(result_type(helper.tree(), helper.node_id()))}};
}

// A constant or a field is declared like its nearest neighbour that the twin has, and below that.
Written Writer::new_member(NodeId id, const Symbol& own) {
  const Tree& tree = own.tree();
  const auto lacks = [&] {
    decline("the twin's port has nothing that is known to stand for {}", after_.quoted(id));
  };
  const Kind holder = tree[own.node - 1].kind;
  if (own.file->path != after_.ref().file->path ||
      has_word(before_.source().text(), trim(own.name(), "@")) || after_.receiver(id) != kNone ||
      own.is_class() || (holder != Kind::Assign && holder != Kind::Declare))
    lacks();
  const bool is_set_in_method = own.definition().is_named();
  const NodeId value = is_set_in_method ? kNone : tree.child(own.node - 1, Role::Value);
  const Definition definition(
      is_set_in_method ? own.definition() : FunctionRef::unnamed(own.file, own.node - 1),
      after_.setting());
  const Type type = type_of(own);
  const syntax::Source& source = twin_.source();
  Writer writer(links_, definition, Mode::Exact);
  writer.is_new_function_ = true;
  const auto add = [&](std::uint32_t at, const std::string& text) {
    // Whatever its value needs comes before it.
    std::ranges::copy(writer.demands.additions, std::back_inserter(demands.additions));
    demands.additions.push_back({{at, at}, style_.placed(text, "")});
  };
  const std::string remarks =
      comments(remarks_on(Definition(FunctionRef::unnamed(after_.ref().file, 0)),
                          own.file == after_.ref().file ? own.node - 1 : 0)
                   .above);

  for (const Symbol& neighbour : neighbours_of(own, *after_.setting().codebase)) {
    std::vector<Symbol> models = counterparts_of(neighbour, links_);
    for (const FunctionRef& each : twin_.traits().hooks.preprocessor
                                       ? clones::constants_in(twin_.ref().file)
                                       : std::vector<FunctionRef>()) {
      if (each.file != twin_.ref().file && are_namesakes(each.name(), neighbour.name()))
        models.push_back({{each.file, each.node_id() + 1}, {}, true});
    }
    const auto model = std::ranges::find_if(models, [&](const Symbol& each) {
      return !each.is_function() && each.file->path == twin_.ref().file->path;
    });
    if (model == models.end()) continue;
    const Tree& theirs = model->tree();
    const std::string name = named_by_analogy(own.name(), neighbour.name(), model->name());
    if (has_name(twin_.tree(), name)) lacks();
    const Symbol added{{twin_.ref().file, 0}, model->owner, model->is_static};
    const std::string spelled =
        (model->name().starts_with('@') && !name.starts_with('@') ? "@" : "") + name;
    if (value == kNone && after_.role(id) != Role::Target)
      demands.needs.push_back({.name = spelled, .is_field = true});
    // Where the first assignment declares a field, the change has that already.
    if (model->definition().is_named()) {
      if (value != kNone) continue;
      return {qualified(added, spelled)};
    }
    const Span span = theirs[model->node - 1].span;
    const Span word = theirs[model->node].span;
    const Span line = source.line(source.line_of(word.begin));
    const NodeId old_value = theirs.child(model->node - 1, Role::Value);
    const std::optional<Span> old_type =
        model->file == twin_.ref().file ? type_span(theirs, model->node) : std::nullopt;
    if (contains(source.text({line.begin, word.begin}), ",") ||
        theirs[model->node - 1].kind == Kind::Pair || (value != kNone) != (old_value != kNone) ||
        (twin_.traits().hooks.preprocessor && line.begin > twin_.span(twin_.root()).begin))
      continue;
    const Type alike = type_of(neighbour);
    const bool is_alike = alike.sort == type.sort && alike.name == type.name;
    const auto written = attempt([&] {
      Type wanted = is_alike ? type_of(*model) : type_for(type);
      const Written first = value == kNone ? Written() : writer.fitted(value, wanted);
      if (wanted.name.empty()) wanted = type_for(type, first.value.twin);
      if (old_type && wanted.name.empty()) decline("its type is not known");
      workspace::Edits edits{
          {{word.end - static_cast<std::uint32_t>(trim(model->name(), "@").size()), word.end},
           std::string(trim(name, "@"))}};
      if (old_type)
        edits.insert(old_type->begin < word.begin ? edits.begin() : edits.end(),
                     {*old_type, is_alike ? std::string(source.text(*old_type)) : wanted.name});
      for (workspace::Edit& edit : edits)
        edit.span = {edit.span.begin - line.begin, edit.span.end - line.begin};
      const std::uint32_t end = old_value == kNone ? span.end : theirs[old_value].span.begin;
      std::string text(trim(workspace::edited_text(source.text({line.begin, end}), edits), "(;"));
      const std::uint32_t last = source.last_line_of(span);
      const bool is_macro = trim(text).starts_with('#');
      text += first.within(is_macro ? Binding::Primary : Binding::Any);
      const std::string_view rest =
          trim(source.text({std::min(span.end, source.line(last).end) - 1, source.line(last).end}));
      if (!is_macro && rest.substr(0, 2).find(';') != std::string_view::npos) text += ";";
      add(source.line(last + 1).begin,
          indented(remarks, margin_at(source, word.begin)) + text + "\n");
      return Written{qualified(added, spelled),
                     Binding::Primary,
                     {.twin = old_type || value == kNone ? wanted : first.value.twin}};
    });
    if (written) return *written;
  }

  // With no neighbour, a constant goes above the twin's first function, or above its class.
  if (value == kNone || !own.is_static || !clones::is_named_constant(definition.ref()) ||
      twin_.tree().functions.empty())
    lacks();
  const bool is_member = !twin_.ref().owner().empty() && phrases_.has("member_constant");
  const Written first = writer.fitted(value, type_for(type));
  const Type wanted = type_for(type, first.value.twin);
  const std::string_view form = phrases_.need(is_member ? "member_constant" : "constant");
  const std::string name = named_like(own.name(), phrases_.need("constant_case"));
  if ((contains(form, "$2") && wanted.name.empty()) || has_name(twin_.tree(), name)) lacks();
  const std::vector<NodeId> above = ancestors_of(twin_.tree(), twin_.root());
  const auto owner = std::ranges::find_if(
      above.rbegin(), above.rend(), [&](NodeId each) { return twin_.kind(each) == Kind::Class; });
  if (is_member && owner == above.rend()) lacks();
  const Nodes members = children_of(twin_.tree(), is_member ? *owner : 0);
  const NodeId next = *std::ranges::find_if(members, [&](NodeId each) {
    return twin_.kind(each) == Kind::Function || twin_.kind(each) == Kind::Class ||
           twin_.holds(each, twin_.root());
  });
  add(top_of(twin_.tree(), twin_.span(next).begin),
      indented(remarks + filled(form, {{name}, first, {wanted.name}}).text + style_.statement_end +
                   "\n\n",
               margin_at(source, twin_.span(next).begin)));
  return {qualified({{twin_.ref().file, 0}, is_member ? twin_.ref().owner() : "", true}, name),
          Binding::Primary,
          {.twin = contains(form, "$2") ? wanted : first.value.twin}};
}

}  // namespace cognate::port
