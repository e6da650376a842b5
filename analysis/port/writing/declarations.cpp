// New variables, parameters and functions, and the types that they need.
#include <algorithm>

#include "analysis/port/writing/writer.h"
#include "analysis/syntax/characters.h"
#include "analysis/syntax/synonyms.h"
#include "support/text.h"

namespace cognate::port {
namespace {

using syntax::Tree;

// `const $0: $2 = $1` for `const x: int = 3`; empty if the declaration has more to it.
std::string form_at(const Tree& tree, NodeId assignment) {
  const syntax::Source& source = tree.source;
  const NodeId value = tree.child(assignment, Role::Value);
  const Span name = tree[assignment + 1].span;
  const std::uint32_t start =
      source.line(source.line_of(name.begin)).begin + margin_at(source, name.begin).size();
  if (value == kNone || tree[value].span.begin < name.end) return {};
  const std::optional<Span> type = type_span(tree, assignment + 1);
  workspace::Edits edits{{name, "$0"}};
  if (type && type->begin >= start)
    edits.insert(type->begin < name.begin ? edits.begin() : edits.end(), {*type, "$2"});
  for (workspace::Edit& edit : edits) edit.span = {edit.span.begin - start, edit.span.end - start};
  std::string form;
  for (const std::string& text =
           workspace::edited_text(source.text({start, tree[value].span.begin}), edits);
       const std::string_view word : split(trim(text, " (\r\n"), " \t")) {
    if (!is_one_of(word, "$0 $0: $2 = := const final let var val auto mut")) return {};
    form += std::string(word) + " ";
  }
  return form.ends_with("= ") ? form + "$1" : "";
}

// The innermost list that holds every use of a variable.
NodeId scope_needed(const Definition& code, NodeId name) {
  NodeId scope = code.parent(code.statement_of(name));
  for (const NodeId id : code.all(Kind::Local, code.root())) {
    if (code.tree()[id].binding != code.tree()[name].binding || id < name) continue;
    while (scope != code.root() && (!code.holds(scope, id) || (code.kind(scope) != Kind::Block &&
                                                               code.kind(scope) != Kind::Case)))
      scope = code.parent(scope);
  }
  return scope;
}

}  // namespace

std::string Writer::declare(NodeId name, Type type) {
  const std::string_view own = after_.value(name);
  const auto known = is_new_function_ ? std::nullopt : links_.variable(own);
  const std::string spelled = known ? std::string(*known) : style_.variable(own);
  const syntax::Synonyms::Library& library = syntax::synonyms_for({twin_.tree().language}).library;
  const auto is_named_so = [&](Kind kind) {
    return std::ranges::any_of(twin_.all(kind, twin_.root()),
                               [&](NodeId id) { return twin_.text(id) == spelled; });
  };
  const bool is_taken = !is_new_function_ && (is_named_so(Kind::Local) || is_named_so(Kind::Name));
  if (!known && (is_taken || std::ranges::count(library.keywords, spelled) > 0 ||
                 (std::ranges::count(library.globals, spelled) > 0 &&
                  contains(twin_.text(twin_.root()), spelled + "("))))
    decline("the name `{}` is taken in the twin", spelled);
  declared_[own] = {spelled, std::move(type)};
  return spelled;
}

// As the twin declares the variables that the original declares so.
std::optional<Type> Writer::learned_type(const Type& original) const {
  const auto declarations = [](const Tree& tree) {
    std::vector<NodeId> names;
    for (NodeId id = 1; id < tree.nodes.size(); ++id) {
      if (tree[id].role == Role::Declared && tree[id].size == 1 && type_span(tree, id))
        names.push_back(id);
    }
    return names;
  };
  std::map<std::string, std::vector<NodeId>> theirs;
  for (const NodeId id : declarations(twin_.tree()))
    theirs[bare_name(twin_.value(id))].push_back(id);
  std::map<std::string_view, int> votes;
  int count = 0;
  for (const NodeId id : declarations(before_.tree())) {
    if (declared_type(before_.tree(), id).name != original.name) continue;
    const auto found = theirs.find(bare_name(before_.value(id)));
    if (found == theirs.end() || declared_type(twin_.tree(), found->second[0]).is_pointer() ||
        twin_.source().text().compare(twin_.span(found->second[0]).end, 1, "[") == 0)
      continue;
    ++votes[twin_.source().text(*type_span(twin_.tree(), found->second[0]))];
    ++count;
  }
  const auto best =
      std::ranges::max_element(votes, {}, [](const auto& each) { return each.second; });
  if (best == votes.end() || best->second * 4 < count * 3) return std::nullopt;
  return type_named(best->first, phrases_);
}

// The type of the value, or else the one that the twin gives to variables of the original's type.
Type Writer::type_for(const Type& original, Type value) {
  Type type = std::move(value);
  type.is_natural = type.is_unsigned;
  type.is_small = false;
  const bool is_only_size = type.is_unsigned && type.name == phrases_["size_type"] &&
                            original.is_number() && !original.is_unsigned;
  if (is_only_size) return type_named(phrases_["int"], phrases_);
  if (!type.name.empty() &&
      (original.sort == type.sort || !original.is_number() || original.sort == Sort::Number) &&
      (!type.is_number() || type.bits >= std::min(original.bits, 32) ||
       original.sort == Sort::Number))
    return type;
  if (const auto learned =
          original.name.empty() || (original.sort == Sort::Number && type.is_number())
              ? std::nullopt
              : learned_type(original);
      learned && (!original.is_number() || learned->sort == original.sort ||
                  original.sort == Sort::Number || phrases_.has("number_types")))
    return *learned;
  if (original.is_nullable && phrases_.has("nullable") && !original.name.empty()) {
    Type plain = original;
    plain.is_nullable = false;
    plain = type_for(plain);
    if (plain.name.empty()) return {};
    plain.name = filled(phrases_["nullable"], {{plain.name}}).text;
    plain.is_nullable = true;
    return plain;
  }
  if ((original.is_number() || type.is_number()) && phrases_.has("number_types")) {
    Type number = type_named(phrases_["number_types"], phrases_);
    number.sort = original.is_number() ? original.sort : Sort::Number;
    return number;
  }
  const Sort sort =
      original.is_known() && original.sort != Sort::Number ? original.sort : type.sort;
  if (sort == Sort::Array || sort == Sort::List) {
    const Type item = type_for(element_type(original, after_.phrases()));
    const std::string_view form = phrases_[fmt::format("{}_type", sort_name(sort))];
    if (!item.name.empty() && !form.empty() &&
        !(item.is_number() && sort == Sort::List && phrases_.has("put list")))
      return type_named(filled(form, {{item.name}}).text, phrases_);
  }
  if ((sort == Sort::Other || sort == Sort::Unknown) && !original.class_name().empty() &&
      !contains(original.name, "<")) {
    for (const Symbol& own : after_.setting().codebase->declarations_of(original.class_name())) {
      const std::vector<Symbol> theirs =
          own.is_class() ? counterparts_of(own, links_) : std::vector<Symbol>();
      if (theirs.empty() || (twin_.traits().dynamic_types && !twin_.traits().optional_types))
        continue;
      if (is_visible(theirs[0].name(), *theirs[0].file))
        return {Sort::Other, std::string(theirs[0].name())};
    }
  }
  const bool is_wide = original.bits == 64 || type.bits == 64;
  const std::string_view key =
      sort == Sort::Real
          ? (original.bits == 32 && phrases_.has("single_types") ? "single_types" : "real_types")
      : sort == Sort::Truth ? "truth_types"
      : sort == Sort::Text  ? "text_types"
      : sort == Sort::Whole && original.sort != Sort::Number
          ? (is_wide && phrases_.has("long") ? "long" : "int")
          : "";
  if (key.empty() || !phrases_.has(key) ||
      (sort == Sort::Whole && original.is_unsigned && original.bits >= 32 &&
       !twin_.traits().dynamic_types))
    return twin_.traits().dynamic_types ? type : Type();
  return type_named(phrases_.first(key), phrases_);
}

// The ways in which the twin's file declares such a variable, commonest first; then the language's.
std::vector<std::string> Writer::declaration_forms(bool is_constant) const {
  const Tree& tree = twin_.tree();
  std::map<std::string, int> votes;
  for (NodeId id = 1; id + 1 < tree.nodes.size(); ++id) {
    if (tree[id].kind != Kind::Assign || tree[id + 1].kind != Kind::Local ||
        tree[id + 1].role != Role::Declared)
      continue;
    const std::string form = form_at(tree, id);
    const bool is_own = twin_.holds(twin_.root(), id);
    const bool is_fixed =
        std::ranges::any_of(
            split(form, " "),
            [&](auto word) { return is_one_of(word, phrases_["constant_words"]); }) ||
        (phrases_.has("mutable_word") && !has_word(form, phrases_["mutable_word"]));
    // One that varies shows nothing about constants.
    const bool varies =
        is_own ? twin_.is_written_again(id + 1)
               : !is_fixed && phrases_.has("declare_constant") && !phrases_.has("number_types");
    if (!form.empty() && (is_constant ? !varies : !is_fixed)) votes[form] += is_own ? 20 : 1;
  }
  std::vector<std::string> forms;
  forms.reserve(votes.size() + 1);
  for (const auto& [form, count] : votes) forms.push_back(form);
  std::ranges::stable_sort(forms, std::greater(),
                           [&](const std::string& form) { return votes[form]; });
  forms.emplace_back(phrases_.need(
      is_constant && phrases_.has("declare_constant") ? "declare_constant" : "declare"));
  return forms;
}

std::string Writer::declaration(NodeId id) {
  const NodeId name = id + 1;
  const NodeId first = after_.child(id, Role::Value);
  if (after_.has_word(id, "static & lazy using ref"))
    decline("{} is no plain variable", after_.quoted(name));
  const Type original = type_of(after_, name);
  Written value = expression(first);
  if (original.sort == Sort::Whole && value.value.original.sort == Sort::Real)
    decline("{} drops a fraction", after_.quoted(id));
  Type type = type_for(original, value.value.twin);
  // A variable that the twin had keeps the type that its author chose.
  if (!is_new_function_ && links_.variable(after_.value(name)) &&
      !declared_.contains(after_.value(name)) && !twin_.traits().dynamic_types) {
    if (const Type earlier = variable(name).value.twin;
        earlier.sort == type.sort || !type.is_known())
      type = earlier;
  }
  value = as_type(value, first, type);
  // Some languages copy a list or a record here, and others share it.
  const Kind source = after_.kind(first);
  const bool is_scalar = value.value.is_number() || value.value.sort() == Sort::Truth ||
                         value.value.sort() == Sort::Text;
  const bool is_changed =
      std::ranges::any_of(after_.all(Kind::Local, after_.root()), [&](NodeId each) {
        const NodeId outer = after_.parent(each);
        return after_.tree()[each].binding == after_.tree()[name].binding &&
               after_.role(each) == Role::Receiver &&
               (after_.role(outer) == Role::Target || after_.is_statement(outer));
      });
  if (!is_scalar && is_changed && source != Kind::Call && source != Kind::New &&
      source != Kind::List && after_.traits().value_types != twin_.traits().value_types)
    decline("{} is a copy in only one of the two languages", after_.quoted(name));

  const Written type_name{type.name};
  const NodeId scope = scope_needed(after_, name);
  if (scope != after_.parent(after_.statement_of(id)) && !twin_.traits().assignment_declares) {
    const std::string_view form = phrases_.need("declare_empty");
    if (contains(form, "$2") && type.name.empty())
      decline("the type of {} in {} is not known", after_.quoted(name), phrases_.title());
    check_fit(value.value, type, twin_);
    const std::string spelled = declare(name, std::move(type));
    hoisted_.push_back({scope, spelled, filled(form, {{spelled}, {}, type_name}).text});
    return spelled + " = " + value.text;
  }
  for (const std::string& form : declaration_forms(!after_.is_written_again(name) &&
                                                   !(is_changed && twin_.traits().value_types))) {
    const Type& given = value.value.twin;
    if (contains(form, "$2")) {
      if (type.name.empty() || type.is_pointer() ||
          (contains(type.name, "[") && twin_.traits().unsigned_sizes))
        continue;
      if (mode_ == Mode::Exact) check_fit(value.value, type, twin_);
    } else if (!twin_.traits().dynamic_types) {
      if ((type.is_known() && given.is_known() && type.sort != given.sort) ||
          given.sort == Sort::Null ||
          (given.is_literal() && type.bits == 64 && type.sort == Sort::Whole &&
           phrases_.has("long")))
        continue;
      if (given.is_known() && !given.is_literal()) type = given;
    }
    if (!after_.is_written_again(name)) {
      type.is_natural |= value.value.is_natural();
      type.is_small = given.is_small;
    }
    return filled(form, {{declare(name, std::move(type))}, {value.text}, type_name}).text;
  }
  decline("the type of {} in {} is not known", after_.quoted(name), phrases_.title());
}

std::string Writer::parameter(NodeId id, bool with_default) {
  const NodeId name = id + 1;
  const NodeId first = after_.child(id, Role::Value);
  if (after_.has_word(id, "... * ** & out ref inout vararg params") &&
      !after_.has_word(id, "const"))
    decline("the parameter {} is passed in a way of its language's own", after_.quoted(name));
  const Type original = type_of(after_, name);
  const Type type = type_for(original, first == kNone || after_.kind(first) == Kind::Null
                                           ? Type()
                                           : expression(first).value.twin);
  // Where types are optional, it has one if the twin's other parameters do.
  const std::vector<Parameter> theirs = parameters_of(twin_.tree(), twin_.root());
  const bool has_types =
      theirs.empty() ? twin_.type_child(twin_.root()) != kNone || !phrases_.has("untyped_parameter")
                     : type_span(twin_.tree(), theirs.back().node + 1).has_value();
  const bool is_typed = !phrases_.has("untyped_parameter") || (has_types && !type.name.empty());
  const std::string_view form = phrases_.need(is_typed ? "parameter" : "untyped_parameter");
  if (contains(form, "$1") && type.name.empty() && mode_ == Mode::Exact)
    decline("the type of the parameter {} in {} is not known", after_.quoted(name),
            phrases_.title());
  const Written type_name{!type.name.empty() ? type.name
                                             : gap(original.name.empty() ? "type" : original.name)};
  const bool is_passed =
      twin_.traits().references && !type.is_number() && type.sort != Sort::Truth && type.is_known();
  std::string text =
      filled(is_passed ? "const $1& $0" : form, {{declare(name, type)}, type_name}).text;
  if (first == kNone || !with_default) return text;
  const std::string_view joint = twin_.traits().indented_blocks && !is_typed ? "=" : " = ";
  return text + std::string(joint) + fitted(first, type).text;
}

std::string Writer::function(std::string_view name) {
  is_new_function_ = true;
  const NodeId root = after_.root();
  if (after_.has_word(root, "async suspend") ||
      (after_.has_word(root, "throws") && !twin_.traits().dynamic_types))
    decline("the new function {} waits or may fail, which languages declare in different ways",
            after_.ref().name());
  const bool is_method = !twin_.ref().owner().empty();
  std::string parameters(is_method && !symbol_of(after_.ref()).is_static ? phrases_["receiver"]
                                                                         : "");
  for (const Parameter& each : parameters_of(after_.tree(), root)) {
    const bool has_default = after_.child(each.node, Role::Value) != kNone;
    if (has_default && !phrases_.has("defaults") && mode_ == Mode::Exact)
      decline("{} has no default values", phrases_.title());
    parameters += (parameters.empty() ? "" : ", ") + std::string(phrases_["unlabelled"]) +
                  parameter(each.node, phrases_.has("defaults"));
  }
  const bool is_void = after_.setting().has_no_result;
  const Nodes returns = after_.all(Kind::Return, root);
  Type original = result_type(after_.tree(), root);
  if (original.name.empty() && !returns.empty() && after_.size(returns.back()) > 1)
    original = type_of(after_, returns.back() + 1);
  result = is_void ? Type{.name = std::string(phrases_["void"])} : type_for(original);
  std::string_view form =
      phrases_.need(is_method && phrases_.has("method") ? "method" : "function");
  // A result's type follows the parameters, after a sign, where it may be left out.
  const bool is_optional = !form.starts_with("$2") && (is_void || twin_.traits().dynamic_types);
  if (is_optional && (result->name.empty() || twin_.type_child(twin_.root()) == kNone))
    form = form.substr(0, form.find(')') + 1);
  if (contains(form, "$2") && result->name.empty() && mode_ == Mode::Exact)
    decline("the result of the new function {} has no known type in {}", after_.ref().name(),
            phrases_.title());
  const Written type{!result->name.empty() ? result->name
                                           : gap(original.name.empty() ? "type" : original.name)};
  std::string head = filled(form, {{std::string(name)}, {parameters}, type}).text;
  // Go names a method's receiver before it.
  if (is_method && !phrases_.has("self") && twin_.ref().is_named())
    head.replace(
        0, head.find(name),
        twin_.source().text({twin_.span(twin_.root()).begin, twin_.ref().function().name.begin}));
  std::string body = block(after_.statements(after_.child(root, Role::Body)), true);
  if (const NodeId model = twin_.child(twin_.root(), Role::Body);
      model != kNone && has_braces(twin_, model))
    body[0] = starts_line(twin_.source(), twin_.span(model).begin) ? '\n' : ' ';
  return head + body + (phrases_.has("block_end") ? "\nend" : "");
}

}  // namespace cognate::port
