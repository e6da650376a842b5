// One editor's open documents, and when each is reviewed. Edits apply in order, a review starts
// once typing pauses, and an edit cancels the review that it makes stale.
#pragma once

#include <functional>
#include <list>
#include <map>
#include <string>
#include <vector>

#include "engine/review.h"
#include "lsp/protocol/position.h"
#include "lsp/scheduler/workspace_drift.h"
#include "lsp/transport/loop.h"

namespace cognate::lsp {

class Documents {
 public:
  using Reader = std::function<void(const engine::Review&)>;
  using OnReview = std::function<void(const std::string& uri, const engine::Review& review)>;

  // `on_review` is called for each review, which is always of the document's latest version.
  // `on_drift` is called when that of the workspace may have changed.
  Documents(Loop& loop, Context context, OnReview on_review, Callback on_drift);

  // Whatever takes a URI throws ProtocolError if that document is not open.
  void open(OpenParams params);
  void change(const ChangeParams& params, Encoding encoding);
  void close(const std::string& uri);
  // Null while there is none.
  void set_index(engine::IndexPtr index);
  void set_settings(const EditorSettings& settings);

  // For a request about a position: it does not wait for an index, and an edit drops it.
  void read_now(const std::string& uri, Reader reader);
  // For a request about the whole document: it waits for the index and for the latest edit.
  void read_when_fresh(const std::string& uri, Reader reader);
  // Calls `work` on a worker and then `next` here, unless the document is edited first.
  void after_work(const std::string& uri, Callback work, Callback next);
  // The same for long work, which the edit also stops.
  void after_work(const std::string& uri, Lane lane,
                  std::function<void(const std::stop_token&)> work, Callback next);

  struct Opened {
    std::string uri;
    engine::BufferPtr buffer;
    bool in_sync = true;  // false after an edit was refused, until the editor sends the whole text
  };
  const Opened* find(const std::filesystem::path& path) const;
  const Opened& opened(const std::string& uri) { return at(uri); }
  engine::Paths paths() const;
  // Its index is null while there is none.
  engine::Snapshot snapshot() const;
  const WorkspaceDrift& drift() const { return drift_; }
  const Context& context() const { return context_; }
  const EditorSettings& settings() const { return settings_; }

 private:
  struct Document : Opened {
    engine::ReviewPtr review;  // the latest, which may be of an older version
    bool fresh = false;
    bool started = false;
    std::vector<Reader> impatient;
    std::vector<Reader> patient;
    std::list<std::pair<Callback, Task>> errands;
    Task task;
  };

  Document& at(const std::string& uri);
  void start_all();
  void announce_drift();
  void schedule(Document& document);
  void schedule_dependents(const engine::BufferPtr& edited);
  void start(Document& document);
  void finish(Document& document, engine::ReviewPtr review);

  Loop& loop_;
  const Context context_;
  const OnReview on_review_;
  const Callback on_drift_;
  engine::IndexPtr index_;
  EditorSettings settings_;
  std::map<std::string, Document> documents_;
  // An edited file stays here when it is closed, so that its drift, and its having followed, last.
  std::map<std::filesystem::path, engine::BufferPtr> first_opened_;
  WorkspaceDrift drift_{loop_, context_, [this] { return snapshot(); },
                        [this] { announce_drift(); }};
};

}  // namespace cognate::lsp
