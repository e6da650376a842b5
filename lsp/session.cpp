#include "lsp/session.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>
#include <utility>

#include "lsp/client.h"
#include "lsp/protocol/rpc.h"
#include "lsp/protocol/uri.h"
#include "lsp/requests.h"
#include "support/platform/process.h"

namespace cognate::lsp {
namespace {

constexpr std::chrono::seconds kEditorCheckInterval{1};
// How long an editor that has left may take to read its last replies.
constexpr std::chrono::seconds kFarewell{1};

}  // namespace

class Session::State {
 public:
  State(Projects& projects, int input, int output, std::optional<Environment> environment,
        std::function<void(int)> on_end)
      : projects_(projects),
        on_end_(std::move(on_end)),
        writer_(loop_, output),
        fixes_(loop_, documents_, editor_, client_, std::move(environment)) {
    rpc_.admit = [this](std::string_view method) { admit(method); };
    bind_lifecycle();
    bind_workspace();
    bind_documents();
    bind_features(
        rpc_, {documents_, editor_, client_, comments_, fixes_, [this] { project_->refresh(); }});
    reading_ =
        loop_.read(input, [this](std::string_view bytes) { receive(bytes); }, [this] { end(); });
  }

 private:
  enum class Phase { Starting, Running, ShutDown };

  void receive(std::string_view bytes) {
    frames_.feed(bytes);
    while (!ended_) {
      auto frame = frames_.next();
      if (!frame) break;
      rpc_.receive(std::move(*frame));
    }
  }

  void admit(std::string_view method) const {
    if (method == "exit") return;
    if (phase_ == Phase::Starting && method != "initialize") {
      throw ProtocolError(ErrorCode::ServerNotInitialized, "send initialize first");
    }
    if (phase_ == Phase::Running && method == "initialize") {
      throw ProtocolError(ErrorCode::InvalidRequest, "the server is already initialized");
    }
    if (phase_ == Phase::ShutDown) {
      throw ProtocolError(ErrorCode::InvalidRequest, "the server is shut down");
    }
  }

  void bind_lifecycle() {
    rpc_.on_request<InitializeParams, InitializeResult>(
        "initialize", [this](const auto& params, const auto& reply) { initialize(params, reply); });
    rpc_.on_notification<Nothing>("initialized", [this](Nothing) { ask_for_settings(); });
    rpc_.on_request<Nothing, Nothing>("shutdown", [this](Nothing, const auto& reply) {
      phase_ = Phase::ShutDown;
      reply.succeed({});
      stop_working();
    });
    rpc_.on_notification<Nothing>("exit", [this](Nothing) { end(); });
  }

  void initialize(const InitializeParams& params, const Reply<InitializeResult>& reply) {
    editor_.can = params.capabilities;
    // Every other server of the buffer can count in UTF-16, and Neovim warns of a mixture.
    const auto& offered = editor_.can.position_encodings;
    const bool utf8 =
        std::ranges::count(offered, "utf-8") > 0 && std::ranges::count(offered, "utf-16") == 0;
    editor_.encoding = utf8 ? Encoding::Utf8 : Encoding::Utf16;
    InitializeResult result{COGNATE_VERSION, utf8 ? "utf-8" : "utf-16", command_names()};
    if (editor_.pulls_diagnostics()) result.pull_diagnostics.emplace();
    if (editor_.can.action_literals) result.action_options.emplace();
    phase_ = Phase::Running;
    reply.succeed(result);
    first_settings_ = params.settings;
    set_settings(params.settings);

    // An editor outside this container has a number that means nothing here.
    if (platform::is_running(params.process_id.value_or(0))) watch_editor(*params.process_id);
    FoldersChange folders{params.folders};
    if (folders.added.empty() && params.root_uri) folders.added.push_back({*params.root_uri});
    change_folders(folders);
  }

  void watch_editor(std::int32_t process) {
    if (!platform::is_running(process)) return end();
    watching_editor_ =
        loop_.after(kEditorCheckInterval, [this, process] { watch_editor(process); });
  }

  void stop_working() {
    rpc_.cancel_all();
    fixes_.stop_tests();
    observing_ = {};
    documents_.set_index(nullptr);
  }

  void end() {
    if (std::exchange(ended_, true)) return;
    stop_working();
    const Callback leave = [on_end = on_end_, status = phase_ == Phase::ShutDown ? 0 : 1] {
      on_end(status);
    };
    reading_ = writer_.drain(leave);
    watching_editor_ = loop_.after(kFarewell, leave);
  }

  void bind_workspace() {
    rpc_.on_notification<FoldersChange>("workspace/didChangeWorkspaceFolders",
                                        [this](const auto& change) { change_folders(change); });
    rpc_.on_notification<ConfigurationChange>(
        "workspace/didChangeConfiguration", [this](const auto& change) {
          change.settings ? set_settings(*change.settings) : ask_for_settings();
        });
    for (const char* method : {"textDocument/didSave", "workspace/didChangeWatchedFiles"}) {
      rpc_.on_notification<Nothing>(method, [this](Nothing) { project_->refresh(); });
    }
    rpc_.on_request<Nothing, Status>(
        "cognate/status", [this](Nothing, const auto& reply) { reply.succeed(client_.status()); });
  }

  void ask_for_settings() {
    client_.ask_for_settings([this](const EditorSettings& settings) { set_settings(settings); });
  }

  void set_settings(EditorSettings settings) {
    // Later settings may come from the workspace, as eglot's do from `.dir-locals.el`.
    settings.model_url = first_settings_.model_url;
    settings.model_key_file = first_settings_.model_key_file;
    for (const std::string& severity : {settings.clone, settings.twin, settings.drift}) {
      if (severity == "default" || workspace::severity_named(severity)) continue;
      settings.problems.push_back(fmt::format(
          "\"{}\" is not a severity; use error, warning, information, hint, off or default",
          severity));
    }
    for (const std::string& problem : settings.problems) {
      if (std::ranges::count(documents_.settings().problems, problem) == 0)
        client_.warn("ignored a setting: " + problem);
    }
    documents_.set_settings(settings);
  }

  void change_folders(const FoldersChange& change) {
    for (const auto& [uri] : change.removed) {
      std::erase_if(editor_.folders,
                    [&](const Folder& folder) { return folder.as_given == path_of_uri(uri); });
    }
    for (const auto& [uri] : change.added) {
      if (const auto path = path_of_uri(uri)) {
        editor_.folders.push_back({*real_path_of_uri(uri), *path});
      }
    }
    choose_project();
  }

  void choose_project() {
    std::set<std::filesystem::path> chosen;
    for (const Folder& folder : editor_.folders) chosen.insert(folder.real);
    if (chosen.empty()) {
      for (const auto& file : documents_.paths()) {
        // Outside any project, the file's folder might be a whole home.
        const auto root = engine::project_root(file.parent_path()).value_or(file);
        if (std::filesystem::exists(root)) chosen.insert(root);
      }
    }
    const engine::Paths roots(chosen.begin(), chosen.end());
    if (project_ != nullptr && project_->roots() == roots) return;
    project_ = projects_.open(roots);
    observing_ =
        project_->observe({[this](const Progress& progress) { client_.show_progress(progress); },
                           [this] { take_index(); }});
    take_index();
  }

  void take_index() {
    documents_.set_index(project_->index());
    project_->index() ? client_.show_outcome(*project_) : client_.show_status({"indexing"});
  }

  void bind_documents() {
    rpc_.on_notification<OpenParams>("textDocument/didOpen", [this](OpenParams params) {
      const std::string uri = params.uri;
      fixes_.note_activity();
      documents_.open(std::move(params));
      client_.start_afresh(uri);
      choose_project();
    });
    rpc_.on_notification<ChangeParams>("textDocument/didChange", [this](const auto& params) {
      fixes_.note_activity();
      documents_.change(params, editor_.encoding);
    });
    rpc_.on_notification<DocumentParams>("textDocument/didClose", [this](const auto& params) {
      documents_.close(params.uri);
      client_.start_afresh(params.uri);
    });
  }

  Projects& projects_;
  Loop& loop_ = projects_.loop();
  std::function<void(int)> on_end_;
  Phase phase_ = Phase::Starting;
  bool ended_ = false;
  FrameReader frames_;
  Writer writer_;
  Rpc rpc_{[this](std::string_view bytes) { writer_.write(bytes); }};
  EditorSettings first_settings_;
  Documents documents_{loop_, projects_.context(),
                       [this](const std::string& uri, const engine::Review& review) {
                         client_.announce(uri, review);
                       },
                       [this] { client_.announce_unopened(); }};
  Editor editor_{documents_};
  Client client_{loop_, rpc_, editor_};
  CommentRequests comments_{documents_, editor_};
  FixRequests fixes_;
  std::shared_ptr<Project> project_;
  Task observing_;
  Task watching_editor_;
  Task reading_;
};

Session::Session(Projects& projects, int input, int output, std::optional<Environment> environment,
                 std::function<void(int)> on_end)
    : state_(std::make_unique<State>(projects, input, output, std::move(environment),
                                     std::move(on_end))) {}

Session::~Session() = default;

}  // namespace cognate::lsp
