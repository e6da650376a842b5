#include "report/drift.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <set>

#include "analysis/drift/edit_summary.h"
#include "analysis/workspace/disk.h"
#include "analysis/workspace/origin.h"
#include "report/annotations.h"
#include "report/json.h"
#include "report/place.h"
#include "report/port.h"
#include "report/skipped.h"
#include "report/terminal.h"
#include "support/hash.h"
#include "support/text.h"

namespace cognate::report {
namespace {

constexpr std::size_t kMostLines = 8;
constexpr std::size_t kMostStale = 12;
constexpr std::size_t kMostNotes = 20;
constexpr std::size_t kMostReparsedBytes = 4'000'000;  // each suggestion parses its file again
constexpr std::size_t kLongestLine = 160;

std::set<std::uint32_t> lines_of(const syntax::Source& source,
                                 const std::vector<syntax::Span>& spans) {
  std::set<std::uint32_t> lines;
  for (const syntax::Span span : spans) {
    for (std::uint32_t line = source.line_of(span.begin); line <= source.last_line_of(span); ++line)
      lines.insert(line);
  }
  return lines;
}

std::string code(std::string_view line) { return printable(trim(line).substr(0, kLongestLine)); }

// With the changed tokens marked, and cut so that the first of them shows.
std::string marked_line(const syntax::Source& source, std::uint32_t line,
                        const std::vector<syntax::Span>& spans, char sign, Style style) {
  syntax::Span shown = drift::line_at(source, source.line(line).begin);
  std::vector<syntax::Span> marks;
  for (const syntax::Span span : spans) {
    if (span.begin < shown.end && shown.begin < span.end)
      marks.push_back({std::max(span.begin, shown.begin), std::min(span.end, shown.end)});
  }
  const bool is_cut = !marks.empty() && marks.front().begin > shown.begin + (kLongestLine * 3 / 4);
  if (is_cut) shown.begin = marks.front().begin - (kLongestLine / 4);
  while ((source.text()[shown.begin] & 0xC0) == 0x80) ++shown.begin;
  shown.end = std::min<std::uint32_t>(shown.end, shown.begin + kLongestLine);
  const std::string lead = fmt::format("{} {}", sign, is_cut ? "..." : "");
  std::string text = "    " + styled(style, lead + printable(source.text(shown))) + "\n";
  if (marks.empty() || (marks.front().begin == shown.begin && marks.back().end + 2 >= shown.end))
    return text;
  std::string carets;
  const auto width = [&](std::uint32_t end) {
    return std::ranges::count_if(
        printable(source.text({shown.begin, std::clamp(end, shown.begin, shown.end)})),
        [](char byte) { return (byte & 0xC0) != 0x80; });
  };
  for (const syntax::Span mark : marks) {
    carets.resize(width(mark.begin), ' ');
    carets.resize(width(mark.end), '^');
  }
  return text + std::string(4 + lead.size(), ' ') + styled(style, carets) + "\n";
}

std::string change_text(char sign, Style style, const syntax::Source& source,
                        const std::vector<syntax::Span>& spans) {
  const std::set<std::uint32_t> lines = lines_of(source, spans);
  std::string text;
  std::size_t shown = 0;
  for (const std::uint32_t line : lines) {
    if (shown++ == kMostLines)
      return text + fmt::format("    {} and {} more\n", sign, lines.size() - kMostLines);
    text += marked_line(source, line, spans, sign, style);
  }
  return text;
}

std::string text_of_lines(const syntax::Source& source, const std::vector<syntax::Span>& spans) {
  std::string text;
  for (const std::uint32_t line : lines_of(source, spans))
    text += (text.empty() ? "" : "\n") + std::string(source.text(source.line(line)));
  return text;
}

// The stale twin's lines that the same change would write, if it maps cleanly.
std::string suggestion_text(const drift::Drift& drift, const drift::Stale& stale,
                            const workspace::Files& files) {
  const syntax::Source& source = stale.function.tree().source;
  std::string text;
  std::size_t shown = 0;
  for (const auto& [first, last, edited] :
       line_edits(source, engine::ported_alone(drift, stale, files).edits)) {
    const std::vector<std::string_view> old_lines =
        split(source.text({source.line(first).begin, source.line(last).end}), "\r\n");
    for (const std::string_view line : split(edited, "\r\n")) {
      if (std::ranges::count(old_lines, line) == 0 && shown++ < kMostLines)
        text += "    " + styled(Style::Dim, "> " + code(line)) + "\n";
    }
  }
  return text;
}

workspace::Place narrowed(const workspace::FunctionRef& function, syntax::Span span) {
  workspace::Place place = function.place();
  place.start_line = function.tree().source.line_of(span.begin);
  place.end_line = function.tree().source.last_line_of(span);
  return place;
}

std::string_view status_of(const drift::Stale& stale) {
  return stale.changed_differently ? "changed-differently" : "unchanged";
}

bool is_in_shard(const drift::Stale& stale) {
  return workspace::origin_of(stale.function.file->path).has_value();
}

port::Ported ported_within_budget(const drift::Drift& drift, const drift::Stale& stale,
                                  const workspace::Files& files, std::size_t& reparsed) {
  // No tool could apply an edit to a file in a shard.
  if (is_in_shard(stale)) return {};
  reparsed += stale.function.tree().source.text().size();
  return reparsed <= kMostReparsedBytes ? engine::ported_alone(drift, stale, files)
                                        : port::Ported();
}

Json change_json(const drift::Drift& drift) {
  return {{"old_text", text_of_lines(drift.before.tree().source, drift.removed)},
          {"new_text", text_of_lines(drift.after.tree().source, drift.added)}};
}

struct NoteWording {
  std::string_view id;
  std::string_view phrase;  // between the changed place and the others
};

const NoteWording& wording_of(const drift::Note& note) {
  static constexpr std::array<NoteWording, 8> kWordings{
      {{"reworded", "has a message that was reworded, but not in"},
       {"unshared", "changed in code that is written otherwise in"},
       {"added", "is new, and not in"},
       {"deleted", "was deleted, but is still in"},
       {"not-reference", "changed outside the reference port, and not in"},
       {"later", "is still to be ported to"},
       {"waived", "changed under a waiver, and not in"},
       {"sibling", "changed as its twin did, which also left a copy like"}}};
  return kWordings.at(static_cast<std::size_t>(note.kind));
}

workspace::Place place_of(const drift::Note& note) {
  return note.drift ? narrowed(note.changed, note.drift->place) : note.changed.place();
}

std::string notes_text(const std::vector<drift::Note>& notes, bool verbose) {
  const std::size_t most = verbose ? SIZE_MAX : kMostNotes;
  std::string text;
  for (const drift::Note& note : std::span(notes).first(std::min(most, notes.size()))) {
    std::vector<std::string> others;
    for (const workspace::FunctionRef& other :
         std::span(note.others).first(std::min(kMostLines, note.others.size()))) {
      others.push_back(note.kind == drift::Note::Kind::Added
                           ? printable(workspace::display_path(other.file->path))
                           : describe(other.place()));
    }
    if (note.others.size() > others.size())
      others.push_back(fmt::format("and {} more", note.others.size() - others.size()));
    text += fmt::format("note: {} {} {}{}\n", describe(place_of(note)), wording_of(note).phrase,
                        fmt::join(others, ", "),
                        note.reason.empty() ? "" : " (" + printable(note.reason) + ")");
  }
  return notes.size() > most ? text + fmt::format("and {}; --verbose lists them\n",
                                                  counted(notes.size() - most, "more note"))
                             : text;
}

}  // namespace

std::string drift_text(const engine::DriftReport& report, bool verbose) {
  const std::vector<drift::Drift>& found = report.found;
  const std::size_t most_stale = verbose ? SIZE_MAX : kMostStale;
  std::string text;
  std::size_t left_behind = 0;
  std::size_t reparsed = 0;
  for (const drift::Drift& drift : found) {
    text +=
        fmt::format("{} changed\n{}{}  but not in\n", describe(narrowed(drift.after, drift.place)),
                    change_text('-', Style::Red, drift.before.tree().source, drift.removed),
                    change_text('+', Style::Green, drift.after.tree().source, drift.added));
    for (const drift::Stale& stale :
         std::span(drift.stale).first(std::min(most_stale, drift.stale.size()))) {
      const syntax::Source& source = stale.function.tree().source;
      text += fmt::format("  {}{}\n      {}\n", describe(narrowed(stale.function, stale.matching)),
                          stale.changed_differently ? ", which changed differently" : "",
                          code(source.text(source.line(stale.line()))));
      if (reparsed > kMostReparsedBytes) continue;
      reparsed += source.text().size();
      text += suggestion_text(drift, stale, report.files);
    }
    if (drift.stale.size() > most_stale)
      text += fmt::format("  and {} more\n", drift.stale.size() - kMostStale);
    text += "\n";
    left_behind += drift.stale.size();
  }
  text +=
      notes_text(report.notes, verbose) + skipped_text(unchecked_among(report.left_out), verbose);
  if (found.empty())
    return text +
           (report.unread_changes.empty() ? "No drift.\n" : "Not every change could be judged.\n");
  const bool reaches_shards = std::ranges::any_of(found, [](const drift::Drift& drift) {
    return std::ranges::any_of(drift.stale, is_in_shard);
  });
  return text + fmt::format("{} left {} behind. Port the change{}.\n",
                            counted(found.size(), "change"), counted(left_behind, "twin"),
                            reaches_shards ? "" : ", or run again with --accept or --later");
}

std::string drift_json(const engine::DriftReport& report) {
  Json list = Json::array();
  std::size_t reparsed = 0;
  for (const drift::Drift& drift : report.found) {
    Json stale_places = Json::array();
    Json matching_lines = Json::array();
    for (const drift::Stale& stale : drift.stale) {
      const syntax::Source& source = stale.function.tree().source;
      Json edits = Json::array();
      for (const auto& [file, own] :
           ported_within_budget(drift, stale, report.files, reparsed).all_edits())
        std::ranges::move(edits_json(*file, own), std::back_inserter(edits));
      stale_places.emplace_back(place_json(stale.function.place()))
          .update({{"status", status_of(stale)},
                   {"score", score_json(stale.score)},
                   {"text", source.text(source.line(stale.line()))},
                   {"edits", std::move(edits)}});
      matching_lines.push_back(stale.line());
    }
    list.emplace_back(Json{{"changed", place_json(drift.after.place())},
                           {"stale", std::move(stale_places)},
                           {"changed_lines",
                            lines_of(drift.after.tree().source,
                                     drift.added.empty() ? std::vector{drift.place} : drift.added)},
                           {"matching_lines", std::move(matching_lines)}})
        .update(change_json(drift));
  }
  Json notes = Json::array();
  for (const drift::Note& note : report.notes) {
    notes.push_back({{"kind", wording_of(note).id},
                     {"changed", place_json(note.changed.place())},
                     {"others", places_json(note.others)},
                     {"reason", note.reason}});
    if (note.drift) notes.back().update(change_json(*note.drift));
  }
  return json_text({{"drift", std::move(list)},
                    {"notes", std::move(notes)},
                    {"unchecked", unchecked_json(report.left_out)}});
}

Annotations drift_annotations(const engine::DriftReport& report) {
  const auto fingerprint = [](const workspace::FunctionRef& function) {
    return function.tree().fingerprint(function.node_id());
  };
  std::vector<Annotation> results;
  std::size_t reparsed = 0;
  for (const drift::Drift& drift : report.found) {
    Annotation& result = results.emplace_back(
        Annotation{"drift",
                   "Changed here, but not in",
                   narrowed(drift.after, drift.place),
                   {},
                   hash_combine(fingerprint(drift.before), fingerprint(drift.after)),
                   change_json(drift)});
    for (const drift::Stale& stale : drift.stale) {
      result.related.push_back(narrowed(stale.function, stale.matching));
      if (const auto ported = ported_within_budget(drift, stale, report.files, reparsed))
        result.fixes.push_back(fix_json(ported));
      result.properties["stale"].push_back(
          {{"status", status_of(stale)}, {"score", score_json(stale.score)}});
    }
  }
  for (const drift::Note& note : report.notes) {
    Annotation& result = results.emplace_back(
        Annotation{"drift-note",
                   fmt::format("{} {}", note.changed.name(), wording_of(note).phrase),
                   place_of(note),
                   {},
                   hash_combine(fingerprint(note.changed), fingerprint(note.others.front())),
                   {{"kind", wording_of(note).id}, {"reason", note.reason}}});
    for (const workspace::FunctionRef& other : note.others) result.related.push_back(other.place());
  }
  return {{{"drift", "A change reached one function, but not its twins", "warning",
            "Run `cognate port --write`, or mark it with `cognate drift --accept` or `--later`."},
           {"drift-note", "A change to a port that fails no gate", "note",
            "Port it if the other ports should have it."}},
          std::move(results),
          report.left_out};
}

}  // namespace cognate::report
