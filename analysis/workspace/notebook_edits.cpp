#include "analysis/workspace/notebook_edits.h"

#include <algorithm>
#include <map>
#include <nlohmann/json.hpp>

#include "support/error.h"

namespace cognate::workspace {
namespace {

using Json = nlohmann::json;
using Cell = syntax::Notebook::Cell;
using syntax::Source;
using syntax::Span;

// The cell that an edit changes. What is inserted between two goes to the later one, unless it
// directly follows the earlier.
const Cell& cell_of(const syntax::Notebook& notebook, Span span) {
  if (notebook.cells.empty()) throw Error("it has no code");
  const auto cell = std::ranges::find_if(notebook.cells, [&](const Cell& each) {
    return span.begin < each.in_code.end || span.end == each.in_code.end;
  });
  if (cell == notebook.cells.end()) return notebook.cells.back();
  if (cell + 1 != notebook.cells.end() && span.end > (cell + 1)->in_code.begin)
    throw Error("the edit spans two cells");
  return *cell;
}

// The cell's source after edits of the notebook's code.
std::string edited_source(const Cell& cell, std::string_view all_code, Edits edits) {
  const auto [first, last] = cell.in_code;
  const Source code{std::string(all_code.substr(first, last - first))};
  const bool has_last_end = cell.source.ends_with('\n');
  const Source source(has_last_end ? cell.source : cell.source + "\n");
  const auto in_source = [&](std::uint32_t offset) {
    const std::uint32_t line = code.line_of(offset);
    return source.line(line).begin + (offset - code.line(line).begin);
  };
  for (auto& [span, text] : edits) {
    span = {std::clamp(span.begin, first, last) - first, std::clamp(span.end, first, last) - first};
    // A cell magic must stay first.
    bool hits_command = span.begin == 0 && cell.source.starts_with("%%");
    for (auto line = code.line_of(span.begin); line <= code.last_line_of(span); ++line) {
      const bool adds_lines_above = span.end == code.line(line).begin && text.ends_with('\n');
      hits_command |=
          !adds_lines_above && code.text(code.line(line)) != source.text(source.line(line));
    }
    if (hits_command) throw Error("the edit touches a magic or a shell command");
    span = {in_source(span.begin), in_source(span.end)};
  }
  std::string edited = edited_text(source.text(), edits);
  if (!has_last_end && edited.ends_with('\n')) edited.pop_back();
  return edited;
}

// How the JSON spells each line of a cell, without quotes. Editors differ in what they escape.
std::map<std::string, std::string, std::less<>> spellings_of(const Cell& cell,
                                                             std::string_view json) {
  std::map<std::string, std::string, std::less<>> spellings;
  for (const auto [begin, end] : cell.strings) {
    for (std::size_t at = begin + 1, start = at; at + 1 < end;) {
      const bool ends_line = json.substr(at, 2) == "\\n";
      at += json[at] == '\\' ? 2 : 1;
      if (!ends_line && at + 1 < end) continue;
      const std::string spelled(json.substr(start, at - start));
      spellings.emplace(Json::parse('"' + spelled + '"').get<std::string>(), spelled);
      start = at;
    }
  }
  return spellings;
}

// What the JSON has between two lines of the cell.
std::string separator_of(const Cell& cell, std::string_view json) {
  if (!cell.is_list) return {};
  const std::size_t opening = json.find_last_of("[,", cell.strings.back().begin);
  return "\"," + std::string(json.substr(opening + 1, cell.strings.back().begin - opening));
}

Edit rewritten(const Cell& cell, std::string_view json, std::string_view source) {
  const auto spellings = spellings_of(cell, json);
  std::string text;
  while (!source.empty()) {
    const std::string_view line = source.substr(0, std::min(source.find('\n'), source.size()) + 1);
    source.remove_prefix(line.size());
    if (const auto known = spellings.find(line); known != spellings.end()) {
      text += known->second;
    } else {
      const std::string quoted = Json(line).dump(-1, ' ', false, Json::error_handler_t::replace);
      text.append(quoted, 1, quoted.size() - 2);
    }
    if (!source.empty()) text += separator_of(cell, json);
  }
  return {{cell.strings.front().begin + 1, cell.strings.back().end - 1}, std::move(text)};
}

}  // namespace

Edits edits_in_json(const syntax::Notebook& notebook, std::string_view json, const Edits& edits) {
  std::map<const Cell*, Edits> by_cell;
  for (const Edit& edit : edits) by_cell[&cell_of(notebook, edit.span)].push_back(edit);
  Edits in_json;
  for (const auto& [cell, own] : by_cell)
    in_json.push_back(rewritten(*cell, json, edited_source(*cell, notebook.code, own)));
  return in_json;
}

}  // namespace cognate::workspace
