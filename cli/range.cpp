#include "cli/range.h"

#include <cstdlib>

namespace cognate::cli {

workspace::Range RangeOptions::range() const {
  if (since) return {*since, staged};
  const char* from = std::getenv("PRE_COMMIT_FROM_REF");
  const char* to = std::getenv("PRE_COMMIT_TO_REF");
  if (from != nullptr && to != nullptr && *from != '\0' && *to != '\0')
    return {std::string(from) + "..." + to};
  return {.staged = staged};
}

void add_range_options(CLI::App& app, RangeOptions& options, const std::string& since_help) {
  app.add_option("--since", options.since, since_help + "; or a range, A..B or A...B")
      ->type_name("REV")
      ->check(refuse_empty);
  app.add_flag("--staged", options.staged, "Judge what is staged, not the working tree");
}

std::string refuse_empty(const std::string& text) {
  return text.empty() ? "the value is empty" : "";
}

}  // namespace cognate::cli
