// `cognate similar`: the functions most like one, in any language.
#include "cli/options.h"
#include "cli/range.h"
#include "engine/shards.h"
#include "report/skipped.h"
#include "report/twins.h"

namespace cognate::cli {
namespace {

struct SimilarOptions {
  std::string target;
  std::vector<std::filesystem::path> within;
  std::optional<std::filesystem::path> shards;
  std::size_t top = 10;
};

int run(const SimilarOptions& options, const SharedOptions& shared) {
  const Session session(shared);
  const workspace::FunctionRef function =
      engine::load_function(engine::parse_target(options.target), session.context());
  const engine::Project project = options.within.empty() ? session.projects().with_ports({})
                                                         : session.projects().only(options.within);
  const engine::SimilarFunctions similar =
      options.shards
          ? engine::similar_in_shards(function, *options.shards, options.top, session.context())
          : engine::similar_to(function, project, options.top, session.context());
  session.print((shared.json() ? report::similar_json : report::similar_text)(similar));
  if (!shared.json()) session.warn_of(report::unchecked_among(similar.left_out));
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
  app.add_option("--shards", options->shards,
                 "Look in the other repositories that this folder has shards of")
      ->type_name("FOLDER")
      ->check(refuse_empty)
      ->excludes("--in");
  app.add_option("--top", options->top, "How many to list")
      ->type_name("N")
      ->check(CLI::PositiveNumber.description(""))
      ->capture_default_str();
  return [options, shared = add_shared_options(app)] { return run(*options, *shared); };
}

const Command kSimilar("similar", "List the functions most like one", setup);

}  // namespace
}  // namespace cognate::cli
