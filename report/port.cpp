#include "report/port.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "analysis/workspace/disk.h"
#include "report/place.h"
#include "report/skipped.h"
#include "report/terminal.h"
#include "support/diff.h"
#include "support/platform/uri.h"
#include "support/text.h"

namespace cognate::report {
namespace {

using engine::Port;

constexpr std::size_t kMostLines = 16;

std::string_view check_name(Port::Check check) {
  constexpr std::array kNames{"parsed", "compiled", "tested"};
  return kNames.at(static_cast<std::size_t>(check));
}

std::string_view lines_of(const workspace::FunctionRef& definition) {
  const syntax::Source& source = definition.tree().source;
  const syntax::Span span = definition.node().span;
  return source.text(
      {source.line(source.line_of(span.begin)).begin, source.line(source.last_line_of(span)).end});
}

// The lines that differ, less the margin that they share.
std::string changed_lines(std::string_view before, std::string_view after) {
  const std::array lines{split(before, "\r\n"), split(after, "\r\n")};
  std::array<std::vector<std::uint64_t>, 2> hashes;
  for (std::size_t side = 0; side < 2; ++side)
    std::ranges::transform(lines[side], std::back_inserter(hashes[side]),
                           [](auto line) { return hash_text(line); });
  std::vector<std::pair<bool, std::string_view>> shown;
  for (const Hunk& hunk : diff(hashes[0], hashes[1])) {
    for (std::uint32_t at = hunk.old_begin; at < hunk.old_end; ++at)
      shown.emplace_back(false, lines[0][at]);
    for (std::uint32_t at = hunk.new_begin; at < hunk.new_end; ++at)
      shown.emplace_back(true, lines[1][at]);
  }
  std::size_t margin = SIZE_MAX;
  for (const auto& [is_new, line] : shown) margin = std::min(margin, line.find_first_not_of(" \t"));
  std::string text;
  for (const auto& [is_new, line] : std::span(shown).first(std::min(kMostLines, shown.size())))
    text += "    " +
            styled(is_new ? Style::Green : Style::Red,
                   (is_new ? "+ " : "- ") + printable(line.substr(std::min(margin, line.size())))) +
            "\n";
  return shown.size() > kMostLines
             ? text + fmt::format("    and {}\n", counted(shown.size() - kMostLines, "more line"))
             : text;
}

std::string heading(const Port& port, std::string_view state) {
  return fmt::format("{}, from {}: {}\n", describe(port.target.place()),
                     describe(port.change.after.place()), printable(state));
}

}  // namespace

std::vector<LineEdit> line_edits(const syntax::Source& source, const workspace::Edits& edits) {
  std::vector<LineEdit> found;
  std::uint32_t copied = 0;
  const auto finish = [&] {
    if (!found.empty())
      found.back().text +=
          source.text({copied, std::max(copied, source.line(found.back().last + 1).begin)});
  };
  for (const auto& [span, text] : edits) {
    const std::uint32_t first = source.line_of(span.begin);
    if (found.empty() || first > found.back().last) {
      finish();
      found.push_back({first, first});
      copied = source.line(first).begin;
    }
    found.back().text += std::string(source.text({copied, span.begin})) + text;
    const bool joins_next_line = !found.back().text.empty() && !found.back().text.ends_with('\n');
    found.back().last = joins_next_line ? source.line_of(span.end) : source.last_line_of(span);
    copied = span.end;
  }
  finish();
  return found;
}

Json edits_json(const workspace::File& file, const workspace::Edits& edits) {
  Json list = Json::array();
  for (const auto& [first, last, text] : line_edits(file.tree.source, edits))
    list.push_back({{"path", workspace::display_path(file.path)},
                    {"start_line", first},
                    {"end_line", last},
                    {"replacement", text}});
  return list;
}

Json fix_json(const port::Ported& ported) {
  Json changes = Json::array();
  for (const auto& [file, edits] : ported.all_edits()) {
    Json replacements = Json::array();
    for (const auto& [first, last, text] : line_edits(file->tree.source, edits)) {
      replacements.push_back(
          {{"deletedRegion",
            {{"startLine", first}, {"startColumn", 1}, {"endLine", last + 1}, {"endColumn", 1}}},
           {"insertedContent", {{"text", text}}}});
    }
    const std::string uri = platform::uri_of_path(workspace::display_path(file->path));
    changes.push_back(
        {{"artifactLocation", {{"uri", uri}}}, {"replacements", std::move(replacements)}});
  }
  const workspace::Place place = ported.target.place();
  return {
      {"description",
       {{"text", fmt::format("Apply this change to {}.", location(place.path, place.start_line))}}},
      {"artifactChanges", std::move(changes)}};
}

std::string left_text(const engine::PortPlan& plan) {
  std::string text;
  for (const Port& port : plan.ports) {
    if (!port.edits.empty()) continue;
    const syntax::Source& source = port.target.tree().source;
    const std::uint32_t line = source.line_of(port.matching.begin);
    text += heading(port, "left to you") + "  " + printable(port.reason) + "\n  The change:\n" +
            changed_lines(lines_of(port.change.before), lines_of(port.change.after)) +
            fmt::format("  Line {} of the twin:\n      {}\n", line,
                        printable(trim(source.text(source.line(line)))));
    if (!port.draft.empty())
      text += "  A draft:\n" + changed_lines(lines_of(port.target), port.draft);
    text += "\n";
  }
  return text;
}

std::string port_text(const engine::PortPlan& plan, bool is_written) {
  std::string text;
  std::size_t ready = 0;
  for (const Port& port : plan.ports) {
    if (port.edits.empty()) continue;
    ++ready;
    text += heading(port, check_name(port.checked));
    if (!port.warning.empty()) text += "  " + printable(port.warning) + "\n";
    for (const auto& [file, edits] : port.all_edits()) {
      const std::string& before = file->tree.source.text();
      if (file != port.target.file)
        text += fmt::format("  In {}:\n", printable(workspace::display_path(file->path)));
      text += changed_lines(before, workspace::edited_text(before, edits));
    }
    text += "\n";
  }
  text += left_text(plan) + skipped_text(unchecked_among(plan.left_out), false);
  if (plan.ports.empty()) return text + "Nothing to port.\n";
  return text +
         fmt::format("{} {}, {} left to you.{}\n", counted(ready, "change"),
                     is_written ? "ported" : "ready", plan.ports.size() - ready,
                     is_written || ready == 0 ? "" : " Run again with --write to make the edits.");
}

std::string port_patch(const engine::PortPlan& plan) {
  std::string text;
  for (const auto& [file, edits] : plan.files())
    text += workspace::edits_as_patch(*file, edits, workspace::display_path(file->path));
  return text;
}

std::string port_json(const engine::PortPlan& plan) {
  Json edits = Json::array();
  Json left = Json::array();
  // By file, so that no two overlap.
  for (const auto& [file, all] : plan.files()) {
    for (Json& edit : edits_json(*file, all)) {
      const auto source = std::ranges::find_if(plan.ports, [&](const Port& port) {
        return std::ranges::any_of(port.all_edits(), [&](const port::FileEdits& own) {
          return own.file->path == file->path &&
                 std::ranges::any_of(own.edits, [&](const workspace::Edit& each) {
                   return edit["start_line"] == file->tree.source.line_of(each.span.begin);
                 });
        });
      });
      edit.update({{"from", place_json(source->change.after.place())},
                   {"checked", check_name(source->checked)}});
      if (!source->warning.empty()) edit["warning"] = source->warning;
      edits.push_back(std::move(edit));
    }
  }
  for (const Port& port : plan.ports) {
    if (!port.edits.empty()) continue;
    left.push_back({{"changed", place_json(port.change.after.place())},
                    {"stale", place_json(port.target.place())},
                    {"reason", port.reason},
                    {"draft", port.draft.empty() ? Json() : Json(port.draft)},
                    {"old_text", lines_of(port.change.before)},
                    {"new_text", lines_of(port.change.after)},
                    {"matching_line", port.target.tree().source.line_of(port.matching.begin)}});
  }
  return json_text({{"edits", std::move(edits)},
                    {"left", std::move(left)},
                    {"unchecked", unchecked_json(plan.left_out)}});
}

}  // namespace cognate::report
