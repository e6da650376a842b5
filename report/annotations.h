// Findings in the one form from which each format for CI is written.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "analysis/workspace/walk.h"
#include "report/json.h"

namespace cognate::report {

struct Rule {
  std::string_view id;
  std::string_view description;
  std::string_view level;  // "note" or "warning"
  std::string_view help;   // what to do about it
};

struct Annotation {
  std::string_view rule;  // the id of one of the rules
  // Plain text, such as "Repeats". The related places follow it.
  std::string message;
  workspace::Place place;
  std::vector<workspace::Place> related;
  std::uint64_t fingerprint = 0;  // identifies the finding from run to run
  Json properties;
  Json fixes;
};

struct Annotations {
  std::vector<Rule> rules;
  std::vector<Annotation> found;
  std::vector<workspace::Skipped> left_out;

  const Rule& rule_of(const Annotation& annotation) const;
  // Each finding's fingerprint, with a number that tells equal ones apart.
  std::vector<std::string> unique_fingerprints() const;
};

// "sarif", "markdown", "github" and "gitlab".
const std::vector<std::string>& annotation_formats();
bool is_annotation_format(std::string_view format);
std::string annotations_as(std::string_view format, const Annotations& annotations);

}  // namespace cognate::report
