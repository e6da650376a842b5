#include "report/annotations.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <span>

#include "analysis/workspace/disk.h"
#include "report/markdown.h"
#include "report/place.h"
#include "report/sarif.h"
#include "report/skipped.h"
#include "report/terminal.h"
#include "support/text.h"

namespace cognate::report {
namespace {

constexpr std::size_t kMostNamed = 5;
constexpr std::size_t kMostInMarkdown = 50;

std::string as_it_is(std::string_view text) { return std::string(text); }

// The message with its related places. `words` and `code` escape the two.
std::string sentence_of(const Annotation& annotation,
                        std::string (*words)(std::string_view) = as_it_is,
                        std::string (*code)(std::string_view) = as_it_is) {
  std::string text = words(printable(annotation.message));
  const std::size_t count = annotation.related.size();
  for (std::size_t at = 0; at < std::min(count, kMostNamed); ++at) {
    const workspace::Place& place = annotation.related[at];
    text += (at > 0 ? ", " : " ") + code(location(place.path, place.start_line));
  }
  return text + (count > kMostNamed ? fmt::format(" and {} more.", count - kMostNamed) : ".");
}

std::string markdown_text(const Annotations& annotations) {
  const std::size_t count = annotations.found.size();
  std::string text = count == 0 ? "No findings.\n" : "";
  for (const Annotation& each :
       std::span(annotations.found).first(std::min(count, kMostInMarkdown))) {
    text += fmt::format("- **{}** {}: {}\n", each.rule,
                        markdown_code(location(each.place.path, each.place.start_line)),
                        sentence_of(each, markdown_words, markdown_code));
  }
  if (count > kMostInMarkdown) text += fmt::format("- and {} more\n", count - kMostInMarkdown);
  const std::string skipped = skipped_text(unchecked_among(annotations.left_out), false);
  for (const std::string_view line : split(skipped, "\n"))
    text += "\n" + markdown_words(line) + "\n";
  return text;
}

// For a workflow command of GitHub Actions, in which `signs` would end a value.
std::string command_value(std::string_view text, std::string_view signs = "") {
  std::string value;
  for (const char c : valid_utf8(text)) {
    const bool is_special =
        c == '%' || c == '\r' || c == '\n' || signs.find(c) != std::string_view::npos;
    value += is_special ? fmt::format("%{:02X}", static_cast<int>(c)) : std::string(1, c);
  }
  return value;
}

std::string github_text(const Annotations& annotations) {
  std::string text;
  for (const Annotation& each : annotations.found) {
    text += fmt::format("::{} file={},line={},endLine={},title=Cognate {}::{}\n",
                        annotations.rule_of(each).level == "note" ? "notice" : "warning",
                        command_value(workspace::display_path(each.place.path), ":,"),
                        each.place.start_line, each.place.end_line, each.rule,
                        command_value(sentence_of(each)));
  }
  const std::string skipped = skipped_text(unchecked_among(annotations.left_out), false);
  for (const std::string_view line : split(skipped, "\n"))
    text += fmt::format("::notice title=Cognate unchecked::{}\n", command_value(line));
  return text;
}

// GitLab's Code Quality report.
std::string gitlab_text(const Annotations& annotations) {
  Json issues = Json::array();
  const std::vector<std::string> fingerprints = annotations.unique_fingerprints();
  for (const Annotation& each : annotations.found) {
    issues.push_back(
        {{"description", sentence_of(each)},
         {"check_name", fmt::format("cognate/{}", each.rule)},
         {"fingerprint", fingerprints[issues.size()]},
         {"severity", annotations.rule_of(each).level == "note" ? "info" : "major"},
         {"location",
          {{"path", workspace::display_path(each.place.path)},
           {"lines", {{"begin", each.place.start_line}, {"end", each.place.end_line}}}}}});
  }
  return json_text(issues);
}

}  // namespace

const Rule& Annotations::rule_of(const Annotation& annotation) const {
  return *std::ranges::find(rules, annotation.rule, &Rule::id);
}

std::vector<std::string> Annotations::unique_fingerprints() const {
  std::map<std::uint64_t, int> seen;
  std::vector<std::string> fingerprints;
  fingerprints.reserve(found.size());
  for (const Annotation& each : found)
    fingerprints.push_back(fmt::format("{:016x}:{}", each.fingerprint, ++seen[each.fingerprint]));
  return fingerprints;
}

const std::vector<std::string>& annotation_formats() {
  static const std::vector<std::string> formats{"sarif", "markdown", "github", "gitlab"};
  return formats;
}

bool is_annotation_format(std::string_view format) {
  return std::ranges::count(annotation_formats(), format) > 0;
}

std::string annotations_as(std::string_view format, const Annotations& annotations) {
  if (format == "markdown") return markdown_text(annotations);
  if (format == "github") return github_text(annotations);
  return format == "gitlab" ? gitlab_text(annotations) : sarif_text(annotations);
}

}  // namespace cognate::report
