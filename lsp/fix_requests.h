// The requests about patches. The work runs apart from reviews, and an edit of the document stops
// it. Nothing is applied until the user picks it, and no menu takes the keyboard from a user who
// has moved on.
#pragma once

#include <chrono>
#include <functional>
#include <map>
#include <memory>
#include <vector>

#include "engine/fixes.h"
#include "lsp/client.h"
#include "lsp/features/fixes.h"
#include "lsp/protocol/reply.h"

namespace cognate::lsp {

inline constexpr const char* kTestsToken = "cognate/tests";

class FixRequests {
 public:
  FixRequests(Loop& loop, Documents& documents, const Editor& editor, Client& client,
              std::optional<Environment> environment)
      : loop_(loop),
        documents_(documents),
        editor_(editor),
        client_(client),
        environment_(std::move(environment)) {}

  // Answers with the `others`, and then its own.
  void list_actions(const ActionParams& params, std::vector<CodeAction> others,
                    const Reply<std::vector<CodeAction>>& reply);
  // These throw ProtocolError if the code is no longer what the action was offered for.
  WorkspaceEdit resolve(const Argument& argument);
  // Returns at once, and offers the patches when they are found.
  void suggest(const Argument& argument, bool run_tests);
  // There is one search against the tests at a time.
  void stop_tests();
  // The user has opened or edited a file.
  void note_activity() { last_activity_ = Clock::now(); }

 private:
  using Clock = std::chrono::steady_clock;

  struct Found {
    engine::BufferPtr buffer;
    std::uint32_t line = 0;
    repair::TestResults results;
    std::string error;
  };

  // It ends with the work, however that ends.
  struct TestSearch {
    Task task;
    std::unique_ptr<ProgressBar> bar;
  };

  const engine::BufferPtr& buffer_for(const Argument& argument);
  engine::BufferRepair job_for(const engine::BufferPtr& buffer, std::uint32_t line) const;
  void find(const std::string& uri, engine::BufferRepair job, Context context,
            std::function<void(const Found&)> next);
  void search_with_tests(const std::string& uri, engine::BufferRepair job);
  void offer(const Found& found, Clock::time_point asked, bool tested);

  Loop& loop_;
  Documents& documents_;
  const Editor& editor_;
  Client& client_;
  const std::optional<Environment> environment_;  // the editor's, if it is known
  std::shared_ptr<engine::PatchFinder> patch_finder_ = std::make_shared<engine::PatchFinder>();
  // By file and line. They are listed among the line's actions, while the buffer stays as it is.
  std::map<std::pair<std::filesystem::path, std::uint32_t>, Found> found_;
  Clock::time_point last_activity_;
  std::weak_ptr<TestSearch> test_search_;
};

}  // namespace cognate::lsp
