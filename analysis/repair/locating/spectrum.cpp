#include "analysis/repair/locating/spectrum.h"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <set>
#include <utility>

#include "support/text.h"

namespace cognate::repair {
namespace {

// One wrong line is run by every test that fails, which says more than how few of the others run
// it.
constexpr double kMissedFailure = 4;
constexpr double kSharedWithPasses = 1.2;
constexpr double kNeverRun = -14;

std::uint32_t number_in(std::string_view text) {
  std::uint32_t number = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  return error == std::errc::result_out_of_range ? UINT32_MAX : number;
}

std::string_view attribute_of(std::string_view tag, std::string_view name) {
  const std::size_t at = tag.find(name);
  if (at == std::string_view::npos) return {};
  tag.remove_prefix(std::min(tag.size(), at + name.size() + 1));
  return tag.substr(0, tag.find_first_of("\"'"));
}

// Each calls `visit(path, first, last, count)`.
template <typename Visit>
void read_cobertura(std::string_view report, Visit visit) {
  std::string_view path;
  for (const std::string_view tag : split(report, "<")) {
    if (tag.starts_with("class ")) path = attribute_of(tag, " filename=");
    const std::uint32_t line =
        tag.starts_with("line ") ? number_in(attribute_of(tag, " number=")) : 0;
    if (line > 0) visit(path, line, line, number_in(attribute_of(tag, " hits=")));
  }
}

// PATH:LINE.COLUMN,LINE.COLUMN STATEMENTS COUNT
template <typename Visit>
void read_profile(std::string_view report, Visit visit) {
  for (const std::string_view line : split(report, "\r\n")) {
    const std::size_t colon = line.rfind(':');
    const std::vector<std::string_view> fields = split(line.substr(colon + 1), "., ");
    if (fields.size() == 6)
      visit(line.substr(0, colon), number_in(fields[0]), number_in(fields[2]),
            number_in(fields[5]));
  }
}

template <typename Visit>
void read_lcov(std::string_view report, std::string_view& section, Visit visit) {
  std::string_view path;
  for (const std::string_view line : split(report, "\r\n")) {
    const std::string_view value = line.substr(line.find(':') + 1);
    if (line.starts_with("TN:")) section = value;
    if (line.starts_with("SF:")) path = value;
    if (line.starts_with("DA:"))
      visit(path, number_in(value), number_in(value), number_in(value.substr(value.find(',') + 1)));
  }
}

}  // namespace

bool Spectrum::add(std::string_view report, const ProjectFiles& files, bool passed) {
  std::string_view section;
  std::string_view last_path;
  workspace::Files named;
  std::set<const Counts*> counted;
  const auto visit = [&](std::string_view path, std::uint32_t first, std::uint32_t last,
                         std::uint32_t count) {
    if (path != std::exchange(last_path, path)) named = files.named(path);
    const bool counts_tests = section.starts_with("cognate-");
    for (const workspace::FilePtr& file : named) {
      for (std::uint32_t line = first; line <= std::min(last, file->tree.source.line_count());
           ++line) {
        Counts& counts = lines_[file.get()][line];
        if (count == 0 || (!counted.insert(&counts).second && !counts_tests)) continue;
        (passed || section == "cognate-passed" ? counts.passed : counts.failed) +=
            counts_tests ? count : 1;
        most_failed_ = std::max(most_failed_, counts.failed);
      }
    }
  };
  if (report.starts_with("mode:")) {
    read_profile(report, visit);
  } else if (contains(report, "<coverage")) {
    read_cobertura(report, visit);
  } else {
    read_lcov(report, section, visit);
  }
  return !counted.empty();
}

std::optional<double> Spectrum::blame(const workspace::File& file, std::uint32_t line) const {
  if (most_failed_ == 0) return std::nullopt;
  const auto lines = lines_.find(&file);
  if (lines == lines_.end()) {
    const bool is_measured = std::ranges::any_of(lines_, [&](const auto& other) {
      return syntax::same_family(other.first->tree.language, file.tree.language);
    });
    return is_measured ? std::optional(kNeverRun) : std::nullopt;
  }
  auto entry = lines->second.find(line);
  // A report may list only the first line of a statement.
  if (entry == lines->second.end()) entry = lines->second.find(line - 1);
  if (entry == lines->second.end() || entry->second.failed == 0) return kNeverRun;
  const double failed = entry->second.failed;
  return (kMissedFailure * std::log(failed / most_failed_)) +
         (kSharedWithPasses * std::log(failed / (failed + entry->second.passed))) -
         (entry->first == line ? 0 : 2);
}

}  // namespace cognate::repair
