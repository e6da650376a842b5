#include "analysis/syntax/notebook.h"

#include <algorithm>
#include <nlohmann/json.hpp>
#include <sstream>

#include "analysis/syntax/characters.h"
#include "support/error.h"
#include "support/text.h"

namespace cognate::syntax {
namespace {

using Json = nlohmann::json;
using Cell = Notebook::Cell;

// Also gives each cell's source, whatever its type. The parser tells no positions, but its stream
// does.
Json parse_with_cells(std::string_view json, std::vector<Cell>& cells) {
  constexpr int kInCell = 3;
  std::istringstream stream{std::string(json)};
  bool in_cells = false;
  bool in_source = false;
  std::uint32_t end = 0;  // of the token before
  return Json::parse(stream, [&](int depth, Json::parse_event_t event, const Json& token) {
    using enum Json::parse_event_t;
    if (event == key && depth == 1) in_cells = token == "cells";
    if (event == key && depth <= kInCell)
      in_source = in_cells && depth == kInCell && token == "source" && !cells.empty();
    if (in_cells && event == object_start && depth == kInCell - 1) cells.emplace_back();
    if (!in_source) return true;
    const std::uint32_t before = std::exchange(end, static_cast<std::uint32_t>(stream.tellg()));
    if (event == value) {
      cells.back().source += token.get<std::string>();
      cells.back().strings.push_back({static_cast<std::uint32_t>(json.find('"', before)), end});
      cells.back().is_list = depth > kInCell;
    }
    return true;
  });
}

// Any cell magic but these hands the cell to another program.
bool is_foreign(std::string_view source) {
  return source.starts_with("%%") && !source.starts_with("%%time") &&
         !source.starts_with("%%capture");
}

// With a placeholder for what only IPython can run: `!ls`, `%time f()`, `files = !ls` or `f?`.
std::string as_code(std::string_view line) {
  // A line that goes on with `!= b` or `% b` is none.
  const auto is_command = [](std::string_view text) {
    return (text.starts_with('!') && !text.starts_with("!=")) ||
           (text.size() > 1 && text[0] == '%' && !contains("= (", text.substr(1, 1)));
  };
  const auto is_name = [](std::string_view text) {
    return !text.empty() &&
           std::ranges::all_of(text, [](char c) { return is_word_character(c) || c == '.'; });
  };
  const std::string_view text = trim(line);
  // A block may hold nothing else.
  if (is_command(text) || (contains(text, "?") && is_name(trim(text, "?"))))
    return std::string(line.substr(0, line.find(text))) + "pass";
  const std::size_t sign = line.find('=');
  if (sign != std::string_view::npos && is_name(trim(line.substr(0, sign))) &&
      is_command(trim(line.substr(sign + 1))))
    return std::string(line.substr(0, sign)) + "= None";
  return std::string(line);
}

std::string code_of(std::string_view source) {
  std::string code;
  while (!source.empty()) {
    const std::string_view line = source.substr(0, source.find('\n'));
    source.remove_prefix(std::min(line.size() + 1, source.size()));
    code += as_code(line) + '\n';
  }
  return code;
}

}  // namespace

Notebook read_notebook(std::string_view json, std::string_view language) try {
  std::vector<Cell> cells;
  const Json parsed = parse_with_cells(json, cells);
  const std::string kernel =
      parsed.value("/metadata/kernelspec/language"_json_pointer, std::string(language));
  if (!lower_case(kernel).starts_with(language)) throw Error("a notebook in " + kernel);

  Notebook notebook;
  const Json& described = parsed.at("cells");
  const Source lines{std::string(json)};
  std::size_t line = 1;
  for (std::size_t index = 0; index < cells.size(); ++index) {
    Cell& cell = cells[index];
    if (described.at(index).at("cell_type") != "code" || cell.source.empty() ||
        is_foreign(cell.source))
      continue;
    for (const auto own = lines.line_of(cell.strings.front().begin); line < own; ++line)
      notebook.code += '\n';
    const std::string code = code_of(cell.source);
    line += std::ranges::count(code, '\n');
    cell.in_code.begin = static_cast<std::uint32_t>(notebook.code.size());
    cell.in_code.end = static_cast<std::uint32_t>(notebook.code.append(code).size());
    notebook.cells.push_back(std::move(cell));
  }
  return notebook;
} catch (const Json::exception&) {
  throw Error("not a notebook in Jupyter's format 4");
}

}  // namespace cognate::syntax
