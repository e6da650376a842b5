#include "report/sarif.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "analysis/syntax/source.h"
#include "analysis/workspace/disk.h"
#include "report/json.h"
#include "report/place.h"
#include "report/skipped.h"
#include "support/error.h"
#include "support/platform/uri.h"
#include "support/text.h"

namespace cognate::report {
namespace {

// GitHub refuses a log that has more.
constexpr std::size_t kMostResults = 25000;
constexpr std::size_t kMostRelated = 100;
constexpr std::size_t kMostLinks = 5;

std::string uri_of(const std::filesystem::path& path) {
  return platform::uri_of_path(workspace::display_path(path));
}

// Brackets would make a link, and braces a placeholder.
std::string escaped(std::string_view text) {
  std::string plain;
  for (const char letter : text) {
    if (letter == '[' || letter == ']' || letter == '\\') plain += '\\';
    if (letter == '{' || letter == '}') plain += letter;
    plain += letter;
  }
  return plain;
}

// By path. A place does not know how long its last line is.
using Sources = std::map<std::filesystem::path, syntax::Source>;

// Empty if the file is not on the disk as text, and a region then runs to the end of its line.
syntax::Source saved_source(const std::filesystem::path& path) {
  const auto dialect = syntax::dialect_of(path);
  if (dialect && dialect->container == syntax::Container::Notebook) return syntax::Source();
  try {
    return syntax::Source(syntax::decode(workspace::read_bytes(path)));
  } catch (const Error&) {
    return syntax::Source();
  }
}

// In UTF-16 units, of which a character of four bytes has two.
std::size_t column_after(std::string_view line) {
  std::size_t column = 1;
  for (const unsigned char byte : line)
    column += ((byte & 0xC0U) != 0x80U ? 1 : 0) + (byte >= 0xF0U ? 1 : 0);
  return column;
}

Json location_json(const workspace::Place& place, Sources& sources) {
  if (!sources.contains(place.path)) sources.emplace(place.path, saved_source(place.path));
  const syntax::Source& source = sources.at(place.path);
  Json region = {{"startLine", place.start_line}, {"startColumn", 1}, {"endLine", place.end_line}};
  if (!source.text().empty() && place.end_line <= source.line_count())
    region["endColumn"] = column_after(source.text(source.line(place.end_line)));
  return {{"physicalLocation",
           {{"artifactLocation", {{"uri", uri_of(place.path)}}}, {"region", std::move(region)}}}};
}

Json result_json(const Annotation& result, const Annotations& all, const std::string& fingerprint,
                 Sources& sources) {
  const Rule* rule = &all.rule_of(result);
  std::string message = escaped(result.message);
  Json related = Json::array();
  for (std::size_t at = 0; at < std::min(result.related.size(), kMostRelated); ++at) {
    const workspace::Place& place = result.related[at];
    related.push_back(location_json(place, sources));
    related.back()["id"] = at + 1;
    if (at >= kMostLinks) continue;
    message += fmt::format("{} [{}]({})", at > 0 ? "," : "",
                           escaped(location(place.path, place.start_line)), at + 1);
  }
  if (result.related.size() > kMostLinks)
    message += fmt::format(" and {} more", result.related.size() - kMostLinks);
  Json entry = {{"ruleId", rule->id},
                {"ruleIndex", rule - all.rules.data()},
                {"level", rule->level},
                {"message", {{"text", message + "."}}},
                {"locations", Json::array({location_json(result.place, sources)})},
                {"relatedLocations", std::move(related)},
                {"partialFingerprints",
                 {{"cognate/v1", fmt::format("{:016x}", result.fingerprint)},
                  {"primaryLocationLineHash", fingerprint}}}};
  if (!result.properties.empty()) entry["properties"] = result.properties;
  if (!result.fixes.empty()) entry["fixes"] = result.fixes;
  return entry;
}

Json invocation_json(const std::vector<workspace::Skipped>& unchecked) {
  Json notifications = Json::array();
  for (const workspace::Skipped& file : unchecked) {
    const Json where = {{"physicalLocation", {{"artifactLocation", {{"uri", uri_of(file.path)}}}}}};
    notifications.push_back(
        {{"level", file.cause == workspace::Skipped::Cause::Failure ? "warning" : "note"},
         {"message", {{"text", escaped(file.reason)}}},
         {"locations", Json::array({where})}});
  }
  return {{"executionSuccessful", true}, {"toolExecutionNotifications", std::move(notifications)}};
}

}  // namespace

std::string sarif_text(const Annotations& annotations) {
  Json driver = {{"name", "cognate"}, {"version", COGNATE_VERSION}, {"rules", Json::array()}};
  for (const Rule& rule : annotations.rules) {
    driver["rules"].push_back(
        {{"id", rule.id},
         {"shortDescription", {{"text", rule.description}}},
         {"fullDescription", {{"text", fmt::format("{}.", rule.description)}}},
         {"help", {{"text", rule.help}}},
         {"defaultConfiguration", {{"level", rule.level}}}});
  }
  Json run = {{"tool", {{"driver", std::move(driver)}}},
              {"columnKind", "utf16CodeUnits"},
              {"results", Json::array()}};
  const std::vector<std::string> fingerprints = annotations.unique_fingerprints();
  Sources sources;
  for (std::size_t at = 0; at < std::min(annotations.found.size(), kMostResults); ++at)
    run["results"].push_back(
        result_json(annotations.found[at], annotations, fingerprints[at], sources));
  if (annotations.found.size() > kMostResults)
    run["properties"] = {{"omittedResults", annotations.found.size() - kMostResults}};
  if (const auto unchecked = unchecked_among(annotations.left_out); !unchecked.empty())
    run["invocations"] = Json::array({invocation_json(unchecked)});
  return json_text({{"$schema",
                     "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/"
                     "sarif-schema-2.1.0.json"},
                    {"version", "2.1.0"},
                    {"runs", Json::array({std::move(run)})}});
}

}  // namespace cognate::report
