// `cognate similar`: the functions most like one, in any language.
#include <fmt/format.h>

#include "analysis/clones/twins/twins.h"
#include "analysis/workspace/coverage.h"
#include "cli/options.h"
#include "cli/report/json.h"
#include "cli/report/place.h"
#include "cli/report/skipped.h"
#include "cli/target.h"

namespace cognate::cli {
namespace {

struct SimilarOptions {
  std::string target;
  std::vector<std::filesystem::path> within;
  std::size_t top = 10;
};

std::string as_json(const std::vector<clones::Match>& matches,
                    const std::vector<workspace::Skipped>& left_out) {
  Json list = Json::array();
  for (const auto& [function, score] : matches) {
    list.push_back({{"place", place_json(function.place())}, {"score", score_json(score)}});
  }
  return json_text({{"matches", std::move(list)}, {"unchecked", unchecked_json(left_out)}});
}

std::string as_text(const std::vector<clones::Match>& matches) {
  std::string text;
  for (const auto& [function, score] : matches)
    text += fmt::format("{:.2f}  {}\n", score, describe(function.place()));
  return matches.empty() ? "No similar functions.\n" : text;
}

int run(const SimilarOptions& options, const SharedOptions& shared) {
  const Session session(shared);
  workspace::FunctionRef function = load_function(parse_target(options.target), session.context());
  std::vector<std::filesystem::path> roots = options.within;
  const workspace::Settings settings = session.settings_for(roots.empty() ? "." : roots.front());
  if (roots.empty()) {
    roots = settings.ports;
    roots.emplace_back(".");
  }
  const workspace::Workspace searched = workspace::load(roots, settings, session.context());
  const workspace::Files& files = searched.files;
  // The function must be the workspace's own, or it would be found as its own best match.
  for (const workspace::FilePtr& file : files) {
    std::error_code vanished;
    if (file->tree.source.text() == function.tree().source.text() &&
        std::filesystem::equivalent(file->path, function.file->path, vanished)) {
      function.file = file;
    }
  }
  const auto matches = clones::most_similar(function, files, options.top, session.context());
  const auto left_out = workspace::left_out_of(searched);
  session.print(shared.json() ? as_json(matches, left_out) : as_text(matches));
  if (!shared.json()) session.warn_of(unchecked_among(left_out));
  return kDone;
}

Action setup(CLI::App& app) {
  auto options = std::make_shared<SimilarOptions>();
  app.add_option("FUNCTION", options->target, "Any line of the function")
      ->type_name("FILE:LINE")
      ->required();
  app.add_option("--in", options->within, "Where to look (default: the working directory)")
      ->allow_extra_args(false)
      ->type_name("PATH");
  app.add_option("--top", options->top, "How many to list")
      ->type_name("N")
      ->check(CLI::PositiveNumber.description(""))
      ->capture_default_str();
  return [options, shared = add_shared_options(app)] { return run(*options, *shared); };
}

const Command kSimilar("similar", "List the functions most like one", setup);

}  // namespace
}  // namespace cognate::cli
