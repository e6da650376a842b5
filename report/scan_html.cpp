// The page's data, which page/data.js describes, and the page around it.
#include <fmt/format.h>
#include <tbb/parallel_for_each.h>

#include <set>

#include "analysis/workspace/coverage.h"
#include "analysis/workspace/disk.h"
#include "analysis/workspace/unified_diff.h"
#include "report/page_places.h"
#include "report/scan.h"

namespace cognate::report {
namespace {

#include "page.inc"  // kPageHtml, kPageCss and kPageJs, from page/

using clones::CloneGroup;
using clones::CloneKind;
using workspace::FunctionRef;

class PageData {
 public:
  PageData(const engine::Scan& scan, const ScanDisplay& display,
           const engine::PortOverview& overview)
      : scan_(scan), display_(display), overview_(overview), places_(scan.workspace.files) {}

  Json json() {
    Json data{{"totals", totals()},
              {"groups", groups()},
              {"twinCounts", twin_counts()},
              {"audit", audit()},
              {"ports", ports()},
              {"unported", unported()},
              {"languages", Json::object()},
              {"skipped", skipped_json(workspace::left_out_of(scan_.workspace))}};
    data["differences"] = differences();
    data["files"] = places_.files_json();
    data["places"] = places_.places_json();
    for (const auto& file : scan_.workspace.files)
      data["languages"][language_name(file->tree.language)] = language_title(file->tree.language);
    return data;
  }

 private:
  struct Twins {
    FunctionRef left;
    FunctionRef right;
    std::vector<drift::Difference> differences;
  };

  // Of the whole scan, whatever `--top` shows.
  Json totals() const {
    engine::Scan whole{scan_.workspace, scan_.groups};
    std::ranges::copy(scan_.known, std::back_inserter(whole.groups));
    clones::sort_by_waste(whole.groups);
    return {
        {"files", scan_.workspace.files.size()},
        {"lines", scan_.lines()},
        {"functions", scan_.functions()},
        {"groups", scan_.groups.size()},
        {"twins", std::ranges::count(scan_.groups, CloneKind::CrossLanguage, &CloneGroup::kind)},
        {"repeated", scan_.duplicated_lines()},
        {"known", scan_.known.size()},
        {"repeatedWithKnown", scan_.known.empty() ? Json() : Json(whole.duplicated_lines())},
        {"audit", display_.audit->size()}};
  }

  Json groups() {
    for (const auto* some : {&scan_.groups, &scan_.known}) {
      for (const CloneGroup& group : *some) {
        if (group.kind == CloneKind::CrossLanguage) continue;
        for (const clones::Fragment& member : group.members) places_.mark_copied(member);
      }
    }
    const std::vector<std::uint64_t> fingerprints = engine::fingerprints(scan_.groups);
    Json list = Json::array();
    for (std::size_t index = 0; index < display_.shown(scan_); ++index) {
      const CloneGroup& group = scan_.groups[index];
      Json& entry =
          list.emplace_back(Json{{"id", fmt::format("{:010x}", fingerprints[index] >> 24U)},
                                 {"kind", kind_name(group.kind)},
                                 {"score", score_json(group.score)},
                                 {"tests", scan_.is_among_tests(index)}});
      for (std::size_t at = 0; at < group.members.size(); ++at) {
        entry["members"].push_back(places_.add(group.members[at]));
        if (!scan_.is_new.empty() && scan_.is_new[index][at]) entry["newMembers"].push_back(at);
      }
      if (group.kind != CloneKind::CrossLanguage) continue;
      for (const clones::Fragment& one : group.members) {
        for (const clones::Fragment& other : group.members) {
          if (&one < &other) compare({one.file, one.function}, {other.file, other.function});
        }
      }
    }
    return list;
  }

  Json twin_counts() const {
    std::map<std::string, std::size_t> counts;
    for (const CloneGroup& group : scan_.all_twins()) {
      std::set<std::string_view> languages;
      for (const clones::Fragment& member : group.members)
        languages.insert(language_name(member.tree().language));
      for (const std::string_view one : languages) {
        for (const std::string_view other : languages) ++counts[fmt::format("{} {}", one, other)];
      }
    }
    return counts;
  }

  Json audit() {
    Json list = Json::array();
    for (const drift::Finding& finding : *display_.audit) {
      if (list.size() == display_.top) break;
      const auto spot = [&](const FunctionRef& function, std::uint32_t line,
                            const std::string& code) {
        return Json{{"place", places_.add(function)}, {"line", line}, {"code", code}};
      };
      Json spots = Json::array(
          {spot(finding.suspect, finding.first().left_line, finding.first().left_code)});
      for (const auto& [twin, difference] : finding.against) {
        spots.push_back(spot(twin, difference.right_line, difference.right_code));
        compare(finding.suspect, twin);
      }
      list.push_back({{"kind", drift::kind_name(finding.first().kind)},
                      {"standsOut", finding.is_odd_one_out()},
                      {"spots", std::move(spots)}});
    }
    return list;
  }

  Json side(syntax::Language language, const std::filesystem::path& folder,
            const engine::PortCoverage& coverage) {
    Json files = Json::array();
    for (const engine::FileCoverage& file : coverage.files) {
      Json missing = Json::array();
      for (const engine::ClassCoverage& owner : file.classes) {
        for (const FunctionRef& definition : owner.missing)
          missing.push_back(places_.add(definition));
      }
      files.push_back({{"file", places_.file_number(file.path)},
                       {"total", file.all.total},
                       {"missing", std::move(missing)}});
    }
    return {{"language", language_name(language)},
            {"folder", workspace::display_path(folder)},
            {"total", coverage.all.total},
            {"ported", coverage.all.ported},
            {"publicTotal", coverage.api.total},
            {"publicPorted", coverage.api.ported},
            {"files", std::move(files)}};
  }

  Json ports() {
    Json list = Json::array();
    for (const engine::LanguagePorts& each : overview_.ports) {
      Json pairs = Json::array();
      for (const clones::TwinPair& pair : each.paired.pairs) {
        pairs.push_back({places_.add(pair.left), places_.add(pair.right)});
        compare(pair.left, pair.right);
      }
      list.push_back(
          {{"sides",
            Json::array({side(each.left_language, each.paired.left, each.left_in_right),
                         side(each.right_language, each.paired.right, each.right_in_left)})},
           {"pairs", std::move(pairs)}});
    }
    return list;
  }

  Json unported() {
    Json list = Json::array();
    for (const engine::Unported& each : overview_.unported) {
      std::string patch;
      for (const auto& [file, edits] : each.edits)
        patch += workspace::unified_diff(workspace::display_path(file->path),
                                         file->tree.source.text(), edits);
      list.push_back({{"changed", places_.add(each.changed)},
                      {"stale", places_.add(each.stale)},
                      {"debt", each.is_debt},
                      {"reason", each.reason},
                      {"lines", each.lines},
                      {"patch", patch}});
      compare(each.changed, each.stale);
    }
    return list;
  }

  void compare(const FunctionRef& left, const FunctionRef& right) {
    const std::size_t one = places_.add(left);
    const std::size_t other = places_.add(right);
    if (!compared_.contains({other, one})) compared_.try_emplace({one, other}, Twins{left, right});
  }

  // Of all that the page can show side by side.
  Json differences() {
    tbb::parallel_for_each(compared_, [this](auto& entry) {
      auto& [left, right, found] = entry.second;
      found = drift::differences(left, right);
      if (!found.empty() && overview_.intended.contains(left, right)) found.clear();
    });
    Json list = Json::array();
    for (const auto& [places, twins] : compared_) {
      for (const drift::Difference& each : twins.differences)
        list.push_back({places.first, places.second, each.left_line, each.right_line,
                        drift::kind_name(each.kind), each.left_code, each.right_code});
    }
    return list;
  }

  const engine::Scan& scan_;
  const ScanDisplay& display_;
  const engine::PortOverview& overview_;
  PagePlaces places_;
  std::map<std::pair<std::size_t, std::size_t>, Twins> compared_;
};

// With no `<`, nothing in the data can end the element that holds it.
std::string embeddable(const Json& data) {
  std::string text;
  for (const char letter : data.dump(-1, ' ', false, Json::error_handler_t::replace)) {
    if (letter == '<') {
      text += "\\u003c";
    } else {
      text += letter;
    }
  }
  return text;
}

}  // namespace

std::string scan_html(const engine::Scan& scan, const ScanDisplay& display,
                      const engine::PortOverview& overview) {
  return fmt::format(fmt::runtime(kPageHtml), fmt::arg("style", kPageCss),
                     fmt::arg("script", kPageJs),
                     fmt::arg("data", embeddable(PageData(scan, display, overview).json())));
}

}  // namespace cognate::report
