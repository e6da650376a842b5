#include "analysis/repair/errors/error_search.h"

#include <algorithm>
#include <map>
#include <set>

#include "analysis/repair/errors/site.h"
#include "support/text.h"

namespace cognate::repair {
namespace {

using compiler::Problem;
using Problems = std::vector<Problem>;
using Messages = std::multiset<std::string>;

// One edit may uncover another error, as `std::` does for a missing header.
constexpr int kMostSteps = 4;
constexpr std::size_t kMostUncovered = 3;
constexpr double kLeastToFollow = 0.6;
constexpr double kLeastBelief = 0.3;
// Once a remedy works, those with far lower odds are not worth the wait.
constexpr double kLeastShareOfOdds = 0.25;
constexpr int kMostCompilations = 60;
constexpr double kSure = 0.75;
constexpr double kWorthWithErrorsUncovered = 0.5;
constexpr int kMostLaterErrors = 12;

double odds_of(double belief) { return belief / (1 - belief); }

bool lacks_header(const Problem& problem) { return contains(problem.message, "file not found"); }

struct Version {
  workspace::FilePtr file;
  Problems errors;
  double belief = 1;
  std::string summary;
  bool is_open = false;
};

class ErrorSearch {
 public:
  // It is to remove the errors of that line, and to add none.
  ErrorSearch(const Version& start, std::uint32_t line, const workspace::Files& neighbours,
              compiler::Compiler& compiler, const Context& context)
      : open_(start.is_open ? start.file.get() : nullptr),
        lines_after_(start.file->tree.source.line_count() - line),
        neighbours_(neighbours),
        compiler_(compiler),
        context_(context) {
    for (const Problem& problem : start.errors) {
      if (problem.line != line) tolerated_.insert(problem.message);
    }
    const auto first = std::ranges::find(start.errors, line, &Problem::line);
    mend({start.file, start.errors}, *first, kMostSteps);
  }

  // Best first. An edit that also removes other errors is likelier to be their one cause.
  std::vector<Version> found() && {
    for (Version& version : found_) {
      const double odds =
          odds_of(version.belief) * (version.errors.size() < tolerated_.size() ? 2 : 1);
      version.belief = odds / (1 + odds);
    }
    std::ranges::stable_sort(found_, std::greater(), &Version::belief);
    return std::move(found_);
  }

 private:
  Problems offending(const Problems& errors) const {
    Messages left = tolerated_;
    Problems found;
    // From the end, so that of equal messages the first is the one to mend.
    for (auto problem = errors.rbegin(); problem != errors.rend(); ++problem) {
      if (!left.extract(problem->message)) found.insert(found.begin(), *problem);
    }
    return found;
  }

  std::vector<Remedy> remedies_for(const workspace::File& file, const Problem& problem) {
    const std::vector<compiler::Diagnosis> diagnoses = compiler_.diagnose(file.tree.source.text());
    const auto same = std::ranges::find(diagnoses, problem.offset, &compiler::Diagnosis::offset);
    Site site(
        file,
        same != diagnoses.end() ? *same : compiler::Diagnosis{problem.offset, problem.message},
        neighbours_, compiler_);
    site.is_open = &file == open_;
    for (const auto offer : {offer_includes, offer_fix_its, offer_names, offer_declarations,
                             offer_qualifiers, offer_conversions, offer_punctuation})
      offer(site);
    std::ranges::stable_sort(site.remedies, std::greater(), &Remedy::belief);
    return std::move(site.remedies);
  }

  bool is_worth(double belief) const {
    return belief >= kLeastBelief && compilations_ < kMostCompilations &&
           std::ranges::all_of(
               found_,
               [&](const Version& known) {
                 return odds_of(belief) >= kLeastShareOfOdds * odds_of(known.belief);
               });
  }

  void mend(const Version& version, const Problem& problem, int steps) {
    const std::size_t before = offending(version.errors).size();
    std::vector<Version> unfinished;
    for (const Remedy& remedy : remedies_for(*version.file, problem)) {
      if (context_.stop.stop_requested()) throw Cancelled();
      const double belief = version.belief * remedy.belief;
      if (!is_worth(belief)) break;
      const std::string text =
          workspace::edited_text(version.file->tree.source.text(), remedy.edits);
      if (!seen_.insert(text).second) continue;
      ++compilations_;
      Problems errors = compiler_.errors(text);
      const Problems left = offending(errors);
      const auto repeats = [&](const Problems& among) {
        return std::ranges::count(among, problem.message, &Problem::message);
      };
      const bool advances = repeats(errors) < repeats(version.errors) &&
                            left.size() <= before + kMostUncovered && steps > 1 &&
                            remedy.belief >= kLeastToFollow;
      if (!left.empty() && !advances) continue;
      (left.empty() ? found_ : unfinished)
          .push_back({workspace::edited_file(*version.file, remedy.edits), std::move(errors),
                      belief, version.summary.empty() ? remedy.summary : version.summary});
    }
    // A longer way is for when there is no short one, or none that is more than a guess.
    if (std::ranges::any_of(
            found_, [&](const Version& known) { return known.belief >= kSure * version.belief; }))
      return;
    for (const Version& next : unfinished) {
      if (is_worth(next.belief)) mend(next, offending(next.errors).front(), steps - 1);
    }
    // An unknown type hides the mistakes in each use of it, and those are not the edit's fault.
    for (Version& next : unfinished) {
      const std::uint32_t line = next.file->tree.source.line_count() - lines_after_;
      if (!found_.empty() || next.belief < kSure || offending(next.errors).front().line <= line)
        continue;
      next.belief *= kWorthWithErrorsUncovered;
      found_.push_back(next);
    }
  }

  const workspace::File* open_;
  std::uint32_t lines_after_;  // the one to mend
  const workspace::Files& neighbours_;
  compiler::Compiler& compiler_;
  const Context& context_;
  Messages tolerated_;
  std::set<std::string> seen_;
  int compilations_ = 0;
  std::vector<Version> found_;
};

// Rivals share the probability, and "none of these" has odds of 1.
void share_belief(std::vector<Version>& versions) {
  double total = 1;
  for (const Version& version : versions) total += odds_of(version.belief);
  for (Version& version : versions) version.belief = odds_of(version.belief) / total;
}

}  // namespace

std::optional<ErrorResults> mend_error(const workspace::FilePtr& file,
                                       std::optional<std::uint32_t> line,
                                       const workspace::Files& neighbours,
                                       compiler::Compiler& compiler, const Context& context) {
  const Problems errors = compiler.errors();
  const auto missing = std::ranges::find_if(errors, lacks_header);
  // A missing bracket or semicolon is often reported a line late.
  auto first = std::ranges::find_if(
      errors, [&](const Problem& problem) { return !line || problem.line - *line <= 1; });
  if (!line && missing != errors.end()) first = missing;
  if (first == errors.end() || (missing != errors.end() && !lacks_header(*first)))
    return std::nullopt;

  const auto mended = [&](const Version& version, std::uint32_t number) {
    std::vector<Version> found =
        ErrorSearch(version, number, neighbours, compiler, context).found();
    share_belief(found);
    return found;
  };
  std::vector<Version> found =
      mended({.file = file, .errors = errors, .is_open = true}, first->line);
  for (int step = 0; !line && !found.empty() && !found[0].errors.empty() && step < kMostLaterErrors;
       ++step) {
    const std::vector<Version> further = mended(found[0], found[0].errors[0].line);
    if (further.empty() || further[0].belief < kSure) break;
    found[0] = {further[0].file, further[0].errors, std::min(found[0].belief, further[0].belief),
                "Mend several errors"};
  }

  ErrorResults results;
  std::ranges::copy_if(errors, std::back_inserter(results.errors),
                       [&](const Problem& problem) { return problem.line == first->line; });
  for (const Version& version : found) {
    Patch patch = patch_to(file->tree.source, version.file->tree.source.text());
    patch.score = version.belief;
    patch.checked = version.errors.empty() ? Checked::Compiled : Checked::Parsed;
    patch.removes_error = true;
    patch.removes_compiler_error = std::ranges::none_of(version.errors, lacks_header);
    patch.summary = version.summary;
    patch.file = file;
    results.patches.push_back(std::move(patch));
  }
  return results;
}

}  // namespace cognate::repair
