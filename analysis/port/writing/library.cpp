// Calls and constants of a language's own library, from its templates.
#include <fmt/format.h>

#include <algorithm>

#include "analysis/port/writing/writer.h"
#include "support/text.h"

namespace cognate::port {

// A key without its sort is the form for every sort. `import KEY` is the line that it needs.
Written Writer::from_template(const std::string& key, const std::vector<Written>& operands,
                              Type result) {
  const std::string general = key.substr(0, key.find(' '));
  const std::string found = phrases_.has(key) ? key : general;
  if (!phrases_.has(found))
    decline("no form of `{}` is known for this type in {}", general, phrases_.title());
  const std::string_view callee = phrases_[found].substr(0, phrases_[found].find('('));
  if (std::ranges::any_of(twin_.all(Kind::Local, twin_.root()),
                          [&](NodeId id) { return twin_.value(id) == callee; }) &&
      !phrases_.has("objects"))
    decline("the twin has a variable `{}`, which hides the function", callee);
  add_import(std::string(phrases_["import " + found]));
  return applied(phrases_[found], operands, std::move(result));
}

std::optional<Written> Writer::library_constant(NodeId id) {
  for (const auto& [key, sort] : {std::pair("pi", Sort::Real), std::pair("most int", Sort::Whole),
                                  std::pair("least int", Sort::Whole)}) {
    if (after_.text(id) == after_.phrases()[key] && phrases_.has(key))
      return from_template(
          key, {},
          type_named(sort == Sort::Real ? phrases_.first("real_types") : phrases_["int"],
                     phrases_));
  }
  return std::nullopt;
}

std::optional<Written> Writer::maths(NodeId id, const std::string& name) {
  Nodes parts = after_.operands(id);
  // Ruby's `[a, b].max`.
  if (parts.size() == 1 && after_.kind(parts[0]) == Kind::List) parts = after_.children(parts[0]);
  const Type real = type_named(phrases_.first("real_types"), phrases_);
  if (after_.unrounded(id) != id) {
    const std::vector<Written> operands{expression(parts[0]), expression(parts[1])};
    if (operands[0].value.sort() == Sort::Whole && operands[1].value.sort() == Sort::Whole &&
        after_.phrases()["division"] == "real")
      return operation(id, "/", operands, parts);
    parts = {id + 1};
  }
  if (parts.size() != (is_one_of(name, "min max atan2 hypot pow") ? 2U : 1U)) return std::nullopt;
  std::vector<Written> operands;
  for (const NodeId part : parts) operands.push_back(expression(part));
  const bool is_overloaded = is_one_of(name, "abs min max");
  const Operand first = operands.front().value;
  const Operand last = operands.back().value;
  if (is_overloaded && !first.is_number() && !last.is_number() && name != "abs")
    return std::nullopt;
  const bool is_real = !is_overloaded || first.sort() == Sort::Real || last.sort() == Sort::Real;
  if (!is_real) {
    // Where the two types must be one, a literal may not take the other's.
    const bool are_alike =
        first.twin.name == last.twin.name || !size_type(phrases_).is_unsigned ||
        (first.twin.is_literal() ? last.twin : first.twin).name == phrases_["int"];
    const bool is_whole = first.sort() == Sort::Whole && last.sort() == Sort::Whole;
    if (!are_alike || (!is_whole && !phrases_.has(name))) return std::nullopt;
    const bool is_long = first.twin.bits != 32 && phrases_.has(name + " long");
    return from_template(name + (is_long ? " long" : " whole"), operands,
                         type_of_operation("+", first.twin, last.twin));
  }
  for (std::size_t at = 0; at < parts.size(); ++at) {
    operands[at] = as_type(operands[at], parts[at], real);
    if (after_.kind(parts[at]) == Kind::Number && operands[at].value.twin.sort == Sort::Whole &&
        twin_.traits().unsigned_sizes)
      operands[at].text += ".0";
  }
  Type result = is_one_of(name, "isnan isfinite") ? Type{Sort::Truth} : real;
  if (is_one_of(name, "floor ceil") && phrases_.has("whole_rounding"))
    result = type_named(phrases_["int"], phrases_);
  if (phrases_.has(name + " real") || phrases_.has(name))
    return from_template(name + " real", operands, result);
  if (!phrases_.has("real_function") || is_one_of(name, phrases_["missing_functions"]) ||
      result.sort == Sort::Truth)
    return std::nullopt;
  // `$f` is the function's name, and `$F` the same with a capital.
  const auto for_function = [&](std::string_view form) {
    std::string text(form);
    if (const std::size_t at = text.find("$f"); at != std::string::npos) text.replace(at, 2, name);
    if (const std::size_t at = text.find("$F"); at != std::string::npos)
      text.replace(at, 2, named_like(name, "Name"));
    return text;
  };
  add_import(for_function(phrases_["import function"]));
  std::string form = for_function(phrases_["real_function"]);
  if (parts.size() == 2) form.insert(form.size() - 1, contains(form, "$0)") ? ", $1" : "$1");
  return applied(form, operands, result);
}

std::optional<Written> Writer::library_call(NodeId id) {
  const Kind kind = after_.kind(id);
  if (kind != Kind::Call && kind != Kind::Index) return library_constant(id);
  const std::string name = kind == Kind::Index ? "index" : lower_case(trim(after_.value(id), "?"));
  if (is_one_of(name, kRealFunctions) || is_one_of(name, "abs min max floor ceil isnan isfinite"))
    return maths(id, name);
  const Nodes parts = after_.operands(id);
  const bool has_receiver = !parts.empty() && after_.role(parts[0]) == Role::Receiver;
  // PHP's `in_array(x, xs, true)`.
  if (name == "contains" && parts.size() >= 2)
    return has_receiver ? membership(parts[1], parts[0]) : membership(parts[0], parts[1]);
  const bool takes_one = is_one_of(name, "index append startswith endswith");
  if (!(takes_one || is_one_of(name, "length empty clear lower upper trim")) ||
      parts.size() != (takes_one ? 2U : 1U) || !has_receiver ||
      (takes_one && after_.kind(parts[1]) == Kind::Range))
    return std::nullopt;
  std::vector<Written> operands{expression(parts[0])};
  const Operand all = operands[0].value;
  const bool is_of_text = is_one_of(name, "startswith endswith lower upper trim");
  const Sort sort = is_of_text                                             ? Sort::Text
                    : all.twin.is_known() || !twin_.traits().dynamic_types ? all.twin.sort
                                                                           : all.sort();
  // A class of the project has its own methods, and a missing key or a character its own rules.
  const auto is_class = [](const Type& type) { return !type.is_known() && !type.name.empty(); };
  if (is_class(all.twin) || (is_class(all.original) && !all.twin.is_known()) ||
      (sort == Sort::Other && !(name == "index" && all.twin.is_pointer())) ||
      (name == "index" && (sort == Sort::Map || sort == Sort::Text ||
                           (sort == Sort::Unknown && !after_.has_word(id, "[")))) ||
      (is_of_text && all.twin.sort != Sort::Text &&
       (all.twin.is_known() || twin_.traits().unsigned_sizes)))
    return std::nullopt;
  // Some languages count a string's bytes, and others its characters.
  const NodeId outer = after_.parent(id);
  const bool is_against_zero = after_.is_operation(outer, kComparisons) &&
                               after_.value(after_.children(outer).back()) == "0";
  if (phrases_.has("byte_strings") != after_.phrases().has("byte_strings") && sort == Sort::Text &&
      is_one_of(name, "length lower upper") && !is_against_zero)
    decline("{} counts bytes in only one of the two languages", after_.quoted(id));
  if (name == "append") {
    operands.push_back(fitted(parts[1], element_type(all.twin, phrases_)));
  } else if (takes_one) {
    operands.push_back(expression(parts[1]));
    const Operand& place = operands[1].value;
    if (name == "index" && (place.sort() == Sort::Real || place.sort() == Sort::Text ||
                            (phrases_.has("unsigned_index") && !place.twin.is_literal() &&
                             place.twin.name != phrases_["size_type"])))
      return std::nullopt;
  }
  const Type result = name == "index"    ? element_type(all.twin, phrases_)
                      : name == "length" ? size_type(phrases_)
                      : is_one_of(name, "empty startswith endswith") ? Type{Sort::Truth}
                      : is_of_text                                   ? Type{Sort::Text}
                                                                     : Type();
  return from_template(fmt::format("{} {}", name, sort_name(sort)), operands, result);
}

}  // namespace cognate::port
