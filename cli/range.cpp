#include "cli/range.h"

#include "support/platform/environment.h"

namespace cognate::cli {

workspace::Range RangeOptions::range() const {
  if (since) return {*since, staged};
  const std::string from = own_variable("PRE_COMMIT_FROM_REF");
  const std::string to = own_variable("PRE_COMMIT_TO_REF");
  if (!from.empty() && !to.empty()) return {from + "..." + to};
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
