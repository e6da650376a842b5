#include "analysis/syntax/parsing/read_declarations.h"

#include <tree_sitter/api.h>

#include <algorithm>
#include <initializer_list>

#include "support/text.h"

namespace cognate::syntax {
namespace {

using Nodes = std::vector<TSNode>;

bool exists(TSNode node) { return !ts_node_is_null(node); }
std::string_view type_of(TSNode node) { return exists(node) ? ts_node_type(node) : ""; }
Span span_of(TSNode node) { return {ts_node_start_byte(node), ts_node_end_byte(node)}; }

// The child in the first of these fields that the node has.
TSNode field(TSNode node, std::initializer_list<std::string_view> names) {
  for (const std::string_view name : names) {
    if (!exists(node)) break;
    const TSNode child = ts_node_child_by_field_name(node, name.data(), name.size());
    if (exists(child)) return child;
  }
  return {};
}

// Those in the field, or without one, all that are named.
Nodes children_of(TSNode node, std::string_view in_field = {}) {
  Nodes children;
  if (!exists(node)) return children;
  TSTreeCursor cursor = ts_tree_cursor_new(node);
  for (bool more = ts_tree_cursor_goto_first_child(&cursor); more;
       more = ts_tree_cursor_goto_next_sibling(&cursor)) {
    const TSNode child = ts_tree_cursor_current_node(&cursor);
    const char* name = ts_tree_cursor_current_field_name(&cursor);
    if (ts_node_is_named(child) && (in_field.empty() || (name != nullptr && name == in_field))) {
      children.push_back(child);
    }
  }
  ts_tree_cursor_delete(&cursor);
  return children;
}

// The field's child, or in a grammar that has no such field, the child of that type.
TSNode part(TSNode node, std::string_view name, std::string_view type) {
  if (const TSNode named = field(node, {name}); exists(named)) return named;
  const Nodes children = children_of(node);
  const auto found = std::ranges::find(children, type, type_of);
  return found == children.end() ? TSNode{} : *found;
}

// The first named child whose type ends so, but for type parameters.
TSNode child_ending(TSNode node, std::initializer_list<std::string_view> endings) {
  for (const TSNode child : children_of(node)) {
    const auto ends = [&](std::string_view ending) { return type_of(child).ends_with(ending); };
    if (std::ranges::any_of(endings, ends) && !type_of(child).starts_with("type_")) return child;
  }
  return {};
}

TSNode body_of(TSNode node) {
  const TSNode body = field(node, {"body"});
  return exists(body) ? body : child_ending(node, {"_body", "getter", "computed_property"});
}

// What holds a function's name and parameters, which is mostly the function itself.
TSNode signature_of(TSNode node) {
  for (TSNode inner = node; exists(inner); inner = child_ending(node, {"_signature"})) node = inner;
  return node;
}

// One step from a parameter or a declarator toward the name in it.
TSNode toward_name(TSNode node) {
  const TSNode inner = field(node, {"name", "pattern", "declarator", "left"});
  if (exists(inner)) return inner;
  const TSNode type = field(node, {"type"});
  const Nodes children = children_of(node);
  // Java writes the type of `T... values` in no field, so a declarator comes first.
  for (const std::string_view ending : {"declarator", "splat_pattern", "identifier",
                                        "operator_name", "_param", "_formal_parameter"}) {
    for (const TSNode child : children) {
      if (type_of(child).ends_with(ending) && !ts_node_eq(child, type)) return child;
    }
  }
  return {};
}

class Reader {
 public:
  Reader(const Synonyms& synonyms, std::string_view text, std::string_view masked)
      : synonyms_(synonyms), text_(text), masked_(masked) {}

  Declarations run(TSNode root) && {
    open_.push_back({root, children_of(root)});
    while (!open_.empty()) {
      Frame& frame = open_.back();
      if (frame.entered == frame.children.size()) {
        open_.pop_back();
      } else if (const TSNode child = frame.children[frame.entered++];
                 rule_of(child).shape == Shape::Comment) {
        comments_.push_back(span_of(child));
      } else if (ts_node_named_child_count(child) > 0) {
        enter(child);
      }
    }
    return {std::move(found_), std::move(comments_)};
  }

 private:
  struct Surroundings {
    std::string owner;
    std::uint32_t parent = kNone;
    bool in_function = false;
  };

  struct Frame {
    TSNode node;
    Nodes children;
    Surroundings inside;
    std::size_t entered = 0;
  };

  const Rule& rule_of(TSNode node) const {
    static const Rule error;
    const TSSymbol symbol = ts_node_symbol(node);
    return symbol < synonyms_.rules.size() ? synonyms_.rules[symbol] : error;
  }

  std::string text_of(Span span) const {
    std::string line;
    for (const auto word : split(text_.substr(span.begin, span.end - span.begin), " \t\r\n")) {
      line.append(line.empty() ? "" : " ").append(word);
    }
    return line;
  }
  std::string text_of(TSNode node) const { return exists(node) ? text_of(span_of(node)) : ""; }
  // Without the colon of an annotation.
  std::string type_text(TSNode node) const { return std::string(trim(text_of(node), ": ")); }
  // `Foo` in `outer::Foo<T>`.
  std::string bare_name(TSNode node) const {
    std::string text = text_of(node);
    text = text.substr(0, text.find('<'));
    return text.substr(text.rfind(':') + 1);
  }

  void enter(TSNode node) {
    Surroundings inside = open_.back().inside;
    const Declares declares = rule_of(node).declares;
    Declaration declaration{
        .is_local = inside.in_function, .owner = inside.owner, .parent = inside.parent};
    if (declares == Declares::Function && read_function(node, declaration)) {
      inside = {.in_function = true};
      add(node, std::move(declaration));
    } else if (declares == Declares::Class || declares == Declares::Owner) {
      inside.owner = bare_name(field(node, {"name", "type"}));
      inside.parent = kNone;
      if (declares == Declares::Class && read_class(node, declaration)) {
        inside.parent = static_cast<std::uint32_t>(found_.size());
        add(node, std::move(declaration));
      }
    } else if (rule_of(node).kind == Kind::New || rule_of(node).kind == Kind::List) {
      inside = {.in_function = inside.in_function};  // an object without a class of its own
    }
    open_.push_back({node, children_of(node), std::move(inside)});
  }

  bool read_class(TSNode node, Declaration& declaration) const {
    const TSNode name = field(node, {"name"});
    const TSNode constructor = child_ending(node, {"primary_constructor"});
    if (!exists(name) ||
        (!exists(body_of(node)) && !exists(field(node, {"type"})) && !exists(constructor)))
      return false;
    // The type after the colon of `enum : int` is no name.
    if (text_of(Span{ts_node_start_byte(node), ts_node_start_byte(name)}).ends_with(':'))
      return false;
    // An extension names a type that is declared elsewhere.
    if (rule_of(name).slot.value_or(Slot{}).use == Slot::Use::Type) return false;
    declaration.is_class = true;
    declaration.name = bare_name(name);
    declaration.name_span = span_of(name);
    read_parameters(exists(constructor) ? child_ending(constructor, {"_parameters"})
                                        : field(node, {"parameters"}),
                    declaration);
    return true;
  }

  // Only one that is computed is a function.
  bool read_property(TSNode node, Declaration& declaration) const {
    const TSNode variable = part(node, "name", "variable_declaration");
    if (!exists(variable) || !exists(body_of(node))) return false;
    const TSNode name =
        ts_node_named_child_count(variable) > 0 ? ts_node_named_child(variable, 0) : variable;
    declaration.name_span = span_of(name);
    declaration.name = text_of(name);
    return true;
  }

  // For a grammar that has no fields for the parameters and the result.
  void read_loose_signature(TSNode node, Declaration& declaration) const {
    const TSNode list = child_ending(node, {"_parameters", "parameter_list"});
    Nodes pending = children_of(exists(list) ? list : node);
    for (std::size_t at = 0; at < pending.size(); ++at) {
      const TSNode each = pending[at];
      declaration.has_error |= ts_node_is_error(each);
      if (rule_of(each).kind == Kind::Parameter) {
        declaration.parameters.push_back(read_parameter(each));
      } else if (type_of(each).ends_with("_formal_parameters")) {
        std::ranges::copy(children_of(each), std::back_inserter(pending));
      }
    }
    if (declaration.result.empty())
      declaration.result = loose_type(node, declaration.name_span.begin);
  }

  // The last type among the children, unless it only qualifies the name, as in `String.trim`.
  std::string loose_type(TSNode node, std::uint32_t name_begin) const {
    std::string type;
    for (const TSNode child : children_of(node)) {
      const Span span = span_of(child);
      if (rule_of(child).kind != Kind::Type ||
          (span.end + 1 == name_begin && text_[span.end] == '.'))
        continue;
      type = text_of(span.end <= name_begin ? Span{span.begin, name_begin} : span);
    }
    return std::string(trim(type.ends_with(" get") ? type.substr(0, type.size() - 4) : type));
  }

  // The frames of the call around a function that is its only argument, as in `memo((props) =>
  // ...)` at the top of a file; else 0.
  std::size_t wrapping_calls(TSNode node) const {
    const Frame& list = open_.back();
    const bool is_wrapped =
        open_.size() > 3 && !list.inside.in_function &&
        rule_of(list.node).shape == Shape::Arguments && list.children.size() == 1 &&
        ts_node_eq(list.children[0], node) &&
        is_one_of(bare_callee(open_[open_.size() - 2].node), "memo forwardRef observer");
    return is_wrapped ? 2 : 0;
  }
  std::string bare_callee(TSNode call) const {
    const std::string callee = text_of(field(call, {"function"}));
    return callee.substr(callee.rfind('.') + 1);
  }

  bool read_function(TSNode node, Declaration& declaration) const {
    if (exists(field(node, {"declarator"}))) return read_declarator(node, declaration);
    if (rule_of(node).shape == Shape::Property) return read_property(node, declaration);
    node = signature_of(node);
    TSNode name = field(node, {"name", "operator"});
    const bool is_keyword = !exists(name) && rule_of(node).value == "new";
    for (std::uint32_t at = 0; is_keyword && at < ts_node_child_count(node); ++at) {
      if (synonyms_.constructors.contains(type_of(ts_node_child(node, at))))
        name = ts_node_child(node, at);
    }
    // `Point.origin()` in a class `Point`.
    if (const Nodes names = children_of(node, "name");
        names.size() == 2 && type_of(names[0]) == type_of(names[1]))
      name = names[1];
    // `const parse = (text) => ...`
    const std::size_t calls = wrapping_calls(node);
    const TSNode value = calls == 0 ? node : open_[open_.size() - calls].node;
    if (const TSNode holder = open_[open_.size() - 1 - calls].node;
        rule_of(holder).declares == Declares::Wrapper &&
        ts_node_eq(field(holder, {"value", "right"}), value)) {
      const TSNode own = name;
      name = field(holder, {"name", "left", "key", "property"});
      if (const TSNode last = field(name, {"property"}); exists(last)) name = last;
      // `export default (text) => ...` goes by its second word.
      if (!exists(name)) name = exists(own) ? own : ts_node_child(holder, 1);
    }
    const bool converts = !exists(name) && rule_of(node).value == "operator";
    if (converts) name = field(node, {"type"});
    if (!exists(name) || ts_node_is_missing(name)) return false;
    // A half-typed header takes the parameters and the body of the function below it.
    for (const TSNode child : children_of(node)) {
      if (ts_node_eq(child, field(node, {"parameters", "body"}))) break;
      declaration.has_error |= ts_node_is_error(child);
    }
    declaration.name_span = span_of(name);
    declaration.name =
        (is_keyword ? "" : rule_of(node).value) + (converts ? " " : "") + text_of(name);
    if (type_of(node).starts_with("destructor")) declaration.name.insert(0, "~");
    declaration.result = type_text(field(node, {"return_type", "returns", "result", "type"}));
    const TSNode list = field(node, {"parameters"});
    if (const TSNode lone = field(node, {"parameter"}); exists(lone)) {
      declaration.parameters.push_back({.name = text_of(lone), .span = span_of(lone)});
    } else if (exists(list) && rule_of(node).shape != Shape::Splice) {
      read_parameters(list, declaration);
    } else {
      read_loose_signature(node, declaration);
    }
    for (const TSNode type : children_of(part(node, "throws", "throws"))) {
      if (rule_of(type).shape != Shape::Comment) declaration.throws.push_back(text_of(type));
    }
    return true;
  }

  // C wraps a function's name in its result's pointers. The step nearest the name tells a function
  // from a variable that points to one.
  bool read_declarator(TSNode node, Declaration& declaration) const {
    TSNode function{};
    TSNode name = field(node, {"declarator"});
    std::string pointers;
    while (exists(name)) {
      const std::string_view type = type_of(name);
      if (type == "qualified_identifier") {
        declaration.owner = bare_name(field(name, {"scope"}));
      } else if (type == "function_declarator") {
        function = name;
      } else if (type == "pointer_declarator" || type == "reference_declarator") {
        function = {};
        pointers += type == "pointer_declarator" ? '*' : '&';
      } else if (type != "parenthesized_declarator" && type != "attributed_declarator" &&
                 type != "template_function") {
        break;
      }
      const TSNode inner = toward_name(name);
      name = exists(inner) || type == "qualified_identifier" ? inner : ts_node_named_child(name, 0);
    }
    if (!exists(name) || ts_node_is_missing(name)) return false;
    declaration.name_span = span_of(name);
    declaration.result = text_of(field(node, {"type"})) + pointers;
    if (type_of(name) == "operator_cast") {
      function = field(name, {"declarator"});
      declaration.name_span.end = ts_node_start_byte(function);
      declaration.result = text_of(field(name, {"type"}));
    } else if (!exists(function) || type_of(name).ends_with("declarator")) {
      return false;
    }
    declaration.name = text_of(declaration.name_span);
    if (const TSNode late = part(function, "result", "trailing_return_type"); exists(late)) {
      declaration.result = trim(text_of(late).substr(2));
    }
    read_parameters(field(function, {"parameters"}), declaration);
    // Without a result it is a macro, such as `TEST(Suite, Name)`, unless it makes or destroys.
    const bool is_function = !declaration.result.empty() || declaration.name == declaration.owner ||
                             declaration.name.starts_with('~');
    return is_function && (!declaration.is_local || exists(field(node, {"body"})));
  }

  bool is_macro(TSNode name) const {
    return type_of(name) == "identifier" && std::ranges::none_of(text_of(name), is_lower);
  }

  Parameter read_parameter(TSNode node) const {
    Parameter parameter{.type = type_text(field(node, {"type"})), .span = span_of(node)};
    if (parameter.type.empty() && type_of(node) != "spread_parameter")
      parameter.type = loose_type(
          node, span_of(exists(field(node, {"name"})) ? field(node, {"name"}) : node).begin);
    for (; exists(node); node = toward_name(node)) {
      const std::string_view type = type_of(node);
      if (type == "qualified_identifier") continue;  // `int Cell::* slot`
      // `int UNUSED(flag)` reads as a function that takes a `flag`.
      if (type == "function_declarator" && is_macro(field(node, {"declarator"}))) {
        const Nodes inner = children_of(field(node, {"parameters"}));
        if (inner.size() == 1) parameter.name = text_of(inner[0]);
        break;
      }
      const bool is_name = type.ends_with("identifier") || type == "variable_name";
      if (is_name) parameter.name = text_of(node);
      if (is_name || type.starts_with("abstract") || type == "array_pattern" ||
          type.starts_with("tuple") || type == "object_pattern") {
        break;
      }
      if (type == "pointer_declarator" || type == "pointer_type_declarator") parameter.type += '*';
      if (type == "function_declarator") parameter.type += "()";
      if (type == "list_splat_pattern" || type == "splat_parameter" || type == "block_parameter")
        parameter.spread = "*";
      if (type == "dictionary_splat_pattern" || type == "hash_splat_parameter")
        parameter.spread = "**";
      if (type == "rest_pattern" || type == "spread_parameter" || type.starts_with("variadic")) {
        parameter.spread = "...";
      }
    }
    if (parameter.name.find_first_of(" *&:(") != std::string::npos) parameter.name.clear();
    return parameter;
  }

  void read_parameters(TSNode list, Declaration& declaration) const {
    if (!exists(list)) return;
    for (std::uint32_t index = 0; ts_node_has_error(list) && index < ts_node_child_count(list);
         ++index) {
      // The grammar stumbles over a default of `{}`, which leaves the name clear.
      const TSNode child = ts_node_child(list, index);
      declaration.has_error |= (ts_node_has_error(child) || ts_node_is_missing(child)) &&
                               !exists(field(child, {"default_value"}));
    }
    const Nodes loose_types = children_of(list, "type");  // C#'s `params T[] values`
    for (const TSNode node : children_of(list)) {
      const Shape shape = rule_of(node).shape;
      if (shape == Shape::Drop || shape == Shape::Comment ||
          type_of(node).starts_with("receiver") ||
          (!loose_types.empty() && ts_node_eq(node, loose_types.front()))) {
        continue;
      }
      Parameter parameter = read_parameter(node);
      const std::string whole = text_of(node);
      const bool is_self = synonyms_.self_names.contains(parameter.name) &&
                           !declaration.owner.empty() && declaration.parameters.empty();
      if (is_self || whole == "void" || whole.starts_with("this:") || whole.starts_with("self: ")) {
        continue;
      }
      declaration.parameters.push_back(parameter);
      // Go's `width, height int`.
      const Nodes names = children_of(node, "name");
      for (std::size_t index = 1; index < names.size(); ++index) {
        parameter.name = text_of(names[index]);
        declaration.parameters.push_back(parameter);
      }
    }
  }

  // Where the declaration begins, with what wraps it and the attributes before it.
  std::uint32_t beginning(TSNode node) const {
    const std::size_t calls = wrapping_calls(node);
    if (calls > 0) node = open_[open_.size() - calls].node;
    auto frame = open_.rbegin() + static_cast<std::ptrdiff_t>(calls);
    for (; rule_of(frame->node).declares == Declares::Wrapper &&
           std::ranges::count(frame->children, type_of(node), type_of) == 1;
         ++frame) {
      node = frame->node;
    }
    std::uint32_t begin = ts_node_start_byte(node);
    for (std::size_t index = frame->entered - 1; index-- > 0;) {
      const Rule& rule = rule_of(frame->children[index]);
      if (rule.declares == Declares::Attribute) {
        begin = ts_node_start_byte(frame->children[index]);
      } else if (rule.shape != Shape::Comment) {
        break;
      }
    }
    // An export macro, on this line or the one above, was hidden from the grammar.
    int line_ends = 0;
    for (std::uint32_t at = begin; at > 0 && is_space(masked_[at - 1]) && line_ends < 2;) {
      --at;
      line_ends += masked_[at] == '\n' ? 1 : 0;
      if (is_space(text_[at]) || (at > 0 && !is_space(text_[at - 1]))) continue;
      const std::size_t line = masked_.rfind('\n', at) + 1;
      if (!is_upper(text_[at]) || contains(text_.substr(line, at - line), "#")) break;
      begin = at;
      line_ends = 0;
    }
    return begin;
  }

  void add(TSNode node, Declaration declaration) {
    const TSNode body = rule_of(node).value == "new" ? part(node, "body", "block") : body_of(node);
    declaration.has_body = exists(body) || declaration.is_class;
    declaration.span = {beginning(node), ts_node_end_byte(node)};
    declaration.header_end = declaration.span.end;
    for (std::uint32_t index = 0; exists(body) && index < ts_node_child_count(node); ++index) {
      const TSNode child = ts_node_child(node, index);
      if (ts_node_eq(child, body)) break;
      // A docstring goes after the header, so all of that must be sound.
      declaration.has_error |= synonyms_.docstrings && ts_node_has_error(child);
      if (rule_of(child).shape != Shape::Comment) declaration.header_end = ts_node_end_byte(child);
    }
    TSNode generics = part(node, "type_parameters", "type_parameter_list");
    if (!exists(generics))
      generics = part(signature_of(node), "type_parameters", "type_parameters");
    // The template header of `Foo<T>::bar` is its class's.
    const std::string before_name =
        text_of(Span{std::min(ts_node_start_byte(node), declaration.name_span.begin),
                     declaration.name_span.begin});
    if (type_of(open_.back().node) == "template_declaration" && !before_name.ends_with(">::")) {
      generics = field(open_.back().node, {"parameters"});
    }
    for (const TSNode generic : children_of(generics)) {
      std::string name = read_parameter(generic).name;
      if (!name.empty()) declaration.type_parameters.push_back(std::move(name));
    }
    found_.push_back(std::move(declaration));
  }

  const Synonyms& synonyms_;
  std::string_view text_;
  std::string_view masked_;
  std::vector<Frame> open_;
  std::vector<Declaration> found_;
  std::vector<Span> comments_;
};

}  // namespace

Declarations read_declarations(const TSTree* tree, const Synonyms& synonyms, std::string_view text,
                               std::string_view masked) {
  return Reader(synonyms, text, masked).run(ts_tree_root_node(tree));
}

}  // namespace cognate::syntax
