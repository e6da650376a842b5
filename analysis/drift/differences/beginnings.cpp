#include "analysis/drift/differences/beginnings.h"

#include <algorithm>

#include "analysis/drift/lineage.h"
#include "analysis/parallel.h"
#include "analysis/twins/constants.h"
#include "analysis/workspace/git/committed.h"
#include "support/error.h"

namespace cognate::drift {
namespace {

using workspace::FunctionRef;

// Each takes a `git blame` or two.
constexpr std::size_t kMostTraced = 60;

std::optional<FunctionRef> version_in(const FunctionRef& definition,
                                      const workspace::FilePtr& file) {
  if (!file) return std::nullopt;
  return definition.is_named() ? counterpart(definition, file)
                               : clones::same_constant_in(definition, file);
}

// The commit that last changed the line, if the two agreed there before it and it left the twin
// alone.
std::optional<workspace::Commit> beginning(const FunctionRef& own, const Difference& difference,
                                           const FunctionRef& twin, const Context& context) try {
  // A line that is not there has no history.
  if (difference.left_code.empty()) return std::nullopt;
  const auto repository = workspace::Repository::around(own.file->path.parent_path());
  auto commit = repository && !repository->is_partial()
                    ? repository->blame(own.file->path, difference.left_line)
                    : std::nullopt;
  if (!commit || std::ranges::count(repository->changes_in(*commit), twin.file->path,
                                    &workspace::ChangedFile::after) > 0)
    return std::nullopt;
  const auto earlier =
      version_in(own, file_at(*repository, commit->parent, own.file->path, context));
  if (!earlier) return std::nullopt;
  const bool differed = std::ranges::any_of(
      differences(*earlier, twin),
      [&](const Difference& old) { return old.right_line == difference.right_line; });
  // A rewrite only moved the difference out of sight.
  const bool was_alike = difference.kind == DifferenceKind::Guard || !own.is_named() ||
                         had_line_of(*earlier, twin, difference.right_line);
  return !differed && was_alike ? commit : std::nullopt;
} catch (const Error&) {
  return std::nullopt;  // history is only a hint
}

}  // namespace

void rank_by_history(std::vector<Finding>& findings, const Context& context) {
  for_each_index(
      std::min(kMostTraced, findings.size()), "reading history", context, [&](std::size_t index) {
        Finding& finding = findings[index];
        const auto& [twin, difference] = finding.against.front();
        if (finding.is_benign()) return;
        finding.began = beginning(finding.suspect, difference, twin, context);
        if (!finding.began)
          finding.began = beginning(twin, difference.reversed(), finding.suspect, context);
      });
  std::ranges::stable_sort(findings, std::greater(), [](const Finding& finding) {
    return std::pair(!finding.is_benign(), finding.rank());
  });
}

}  // namespace cognate::drift
