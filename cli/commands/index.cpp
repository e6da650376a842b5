// `cognate index`: one repository's shard.
#include "cli/options.h"
#include "cli/range.h"
#include "report/shards.h"

namespace cognate::cli {
namespace {

int run(const engine::ShardRequest& request, const SharedOptions& shared) {
  const Session session(shared);
  const engine::WrittenShard written =
      engine::index_repository(request, session.projects(), session.context());
  session.print((shared.json() ? report::shard_json : report::shard_text)(written));
  return kDone;
}

Action setup(CLI::App& app) {
  auto request = std::make_shared<engine::ShardRequest>(".");
  app.add_option("REPOSITORY", request->repository,
                 "Any path in it (default: the working directory)");
  app.add_option("--shards", request->folder, "The folder that gets NAME.shard")
      ->type_name("FOLDER")
      ->check(refuse_empty)
      ->required();
  app.add_option("--commit", request->revision, "The revision to read")
      ->type_name("REV")
      ->check(refuse_empty)
      ->capture_default_str();
  app.add_option("--name", request->name,
                 "The repository's name (default: the path in its origin's address, or else its "
                 "folder's name)")
      ->type_name("NAME")
      ->check(refuse_empty);
  return [request, shared = add_shared_options(app)] { return run(*request, *shared); };
}

const Command kIndex("index", "Write a repository's shard, for searches across many", setup);

}  // namespace
}  // namespace cognate::cli
