// The part of the Language Server Protocol that Cognate speaks, as plain structs. `fields` names
// each member's place in the JSON, with `/` for nesting; codec.h reads and writes them from that.
// A member that is a std::optional, or is named through `maybe`, may be absent.
#pragma once

#include <compare>
#include <cstdint>
#include <map>
#include <optional>
#include <stdexcept>
#include <string>
#include <vector>

#include "engine/preferences.h"

namespace cognate::lsp {

enum class ErrorCode {
  ParseError = -32700,
  InvalidRequest = -32600,
  MethodNotFound = -32601,
  InvalidParams = -32602,
  ServerNotInitialized = -32002,
  RequestCancelled = -32800,
  ContentModified = -32801,
  RequestFailed = -32803,
};

struct ProtocolError : std::runtime_error {
  ProtocolError(ErrorCode code, const std::string& message)
      : std::runtime_error(message), code(code) {}
  ErrorCode code;
};

// Parameters that are not looked at, or the result `null`.
struct Nothing {
  void fields(auto& /*field*/) {}
};

struct Position {
  std::uint32_t line = 0;  // from 0
  std::uint32_t character = 0;

  auto operator<=>(const Position&) const = default;
  void fields(auto& field) { field("line", line)("character", character); }
};

struct Range {
  Position start;
  Position end;

  bool operator==(const Range&) const = default;
  void fields(auto& field) { field("start", start)("end", end); }
};

struct Location {
  std::string uri;
  Range range;

  bool operator==(const Location&) const = default;
  void fields(auto& field) { field("uri", uri)("range", range); }
};

// Lifecycle and workspace

// What an editor sets under `cognate`.
struct EditorSettings : engine::Preferences {
  bool code_lens = true;
  std::vector<std::string> problems;  // a mistyped setting must not stop the server

  bool operator==(const EditorSettings&) const = default;
  void fields(auto& field) {
    const auto read = [&](const char* path, auto& member) {
      field.lenient(path, member, problems);
    };
    read("diagnostics/clone", clone);
    read("diagnostics/twin", twin);
    read("diagnostics/drift", drift);
    read("codeLens", code_lens);
    read("fix/testCommand", test_command);
    read("fix/model", repair_model);
    read("model/url", model_url);
    read("model/keyFile", model_key_file);
  }
};

struct ClientCapabilities {
  std::vector<std::string> position_encodings;
  std::vector<std::string> hover_formats;
  std::vector<std::string> resolvable_in_actions;
  std::optional<Nothing> pull_diagnostics;
  std::optional<Nothing> action_literals;
  bool action_data = false;
  bool refresh_diagnostics = false;
  bool refresh_lenses = false;
  bool related_in_pushed = false;
  bool related_in_pulled = false;
  bool show_document = false;
  bool progress = false;
  bool configuration = false;
  bool apply_edit = false;
  bool versioned_edits = false;
  bool snippets = false;
  bool status = false;
  bool late_menus = false;  // it keeps a menu marked as late until the user opens it

  void fields(auto& field) {
    field.maybe("general/positionEncodings", position_encodings);
    field.maybe("textDocument/hover/contentFormat", hover_formats);
    field.maybe("textDocument/codeAction/resolveSupport/properties", resolvable_in_actions);
    field.maybe("textDocument/diagnostic", pull_diagnostics);
    field.maybe("textDocument/codeAction/codeActionLiteralSupport", action_literals);
    field.maybe("textDocument/codeAction/dataSupport", action_data);
    field.maybe("workspace/diagnostics/refreshSupport", refresh_diagnostics);
    field.maybe("workspace/codeLens/refreshSupport", refresh_lenses);
    field.maybe("textDocument/publishDiagnostics/relatedInformation", related_in_pushed);
    field.maybe("textDocument/diagnostic/relatedInformation", related_in_pulled);
    field.maybe("window/showDocument/support", show_document);
    field.maybe("window/workDoneProgress", progress);
    field.maybe("workspace/configuration", configuration);
    field.maybe("workspace/applyEdit", apply_edit);
    field.maybe("workspace/workspaceEdit/documentChanges", versioned_edits);
    field.maybe("textDocument/completion/completionItem/snippetSupport", snippets);
    field.maybe("experimental/cognateStatus", status);
    field.maybe("experimental/cognateLateMenus", late_menus);
  }
};

struct WorkspaceFolder {
  std::string uri;

  void fields(auto& field) { field("uri", uri); }
};

struct InitializeParams {
  std::optional<std::int32_t> process_id;
  std::optional<std::string> root_uri;
  std::vector<WorkspaceFolder> folders;
  ClientCapabilities capabilities;
  EditorSettings settings;

  void fields(auto& field) {
    field("processId", process_id)("rootUri", root_uri).maybe("workspaceFolders", folders);
    field.maybe("capabilities", capabilities).maybe("initializationOptions", settings);
  }
};

struct DiagnosticOptions {
  void fields(auto& field) {
    field.constant("interFileDependencies", true).constant("workspaceDiagnostics", false);
  }
};

inline constexpr const char* kQuickFix = "quickfix";
inline constexpr const char* kRewrite = "refactor.rewrite";
inline constexpr const char* kAddComments = "source.addComments";

struct ActionOptions {
  std::vector<std::string> kinds{kQuickFix, kRewrite, kAddComments};

  void fields(auto& field) { field.constant("resolveProvider", true)("codeActionKinds", kinds); }
};

struct InitializeResult {
  std::string version;
  std::string position_encoding;
  std::vector<std::string> commands;
  std::optional<DiagnosticOptions> pull_diagnostics;
  std::optional<ActionOptions> action_options;
  // The last characters of the marks that open a comment.
  std::vector<std::string> completion_triggers{"*", "/", "!", "\"", "'"};

  void fields(auto& field) {
    field.constant("serverInfo/name", "cognate")("serverInfo/version", version);
    field("capabilities/positionEncoding", position_encoding);
    field.constant("capabilities/textDocumentSync/openClose", true);
    field.constant("capabilities/textDocumentSync/change", 2);  // incremental
    field.constant("capabilities/textDocumentSync/save", true);
    field.constant("capabilities/hoverProvider", true);
    field.constant("capabilities/codeActionProvider", true);
    field("capabilities/codeActionProvider", action_options);
    field("capabilities/completionProvider/triggerCharacters", completion_triggers);
    field.constant("capabilities/codeLensProvider/resolveProvider", false);
    field("capabilities/executeCommandProvider/commands", commands);
    field("capabilities/diagnosticProvider", pull_diagnostics);
    field.constant("capabilities/workspace/workspaceFolders/supported", true);
    field.constant("capabilities/workspace/workspaceFolders/changeNotifications", true);
  }
};

struct FoldersChange {
  std::vector<WorkspaceFolder> added;
  std::vector<WorkspaceFolder> removed;

  void fields(auto& field) { field.maybe("event/added", added).maybe("event/removed", removed); }
};

struct ConfigurationChange {
  std::optional<EditorSettings> settings;

  void fields(auto& field) { field("settings/cognate", settings); }
};

struct ProgressParams {
  std::string token;

  void fields(auto& field) { field("token", token); }
};

// Documents

struct DocumentParams {
  std::string uri;

  void fields(auto& field) { field("textDocument/uri", uri); }
};

struct OpenParams {
  std::string uri;
  std::int32_t version = 0;
  std::string text;
  std::optional<std::string> language;

  void fields(auto& field) {
    field("textDocument/uri", uri)("textDocument/version", version)("textDocument/text", text);
    field("textDocument/languageId", language);
  }
};

struct TextChange {
  std::optional<Range> range;  // the whole text if absent
  std::string text;

  void fields(auto& field) { field("range", range)("text", text); }
};

struct ChangeParams {
  std::string uri;
  std::int32_t version = 0;
  std::vector<TextChange> changes;

  void fields(auto& field) {
    field("textDocument/uri", uri)("textDocument/version", version)("contentChanges", changes);
  }
};

// Features

struct RelatedInformation {
  Location location;
  std::string message;

  bool operator==(const RelatedInformation&) const = default;
  void fields(auto& field) { field("location", location)("message", message); }
};

struct Diagnostic {
  Range range;
  std::int32_t severity = 0;
  std::string code;
  std::string message;
  std::optional<std::vector<RelatedInformation>> related;

  bool operator==(const Diagnostic&) const = default;
  void fields(auto& field) {
    field("range", range)("severity", severity)("code", code).constant("source", "cognate");
    field("message", message)("relatedInformation", related);
  }
};

struct DiagnosticReport {
  std::vector<Diagnostic> items;

  void fields(auto& field) { field.constant("kind", "full")("items", items); }
};

struct PositionParams {
  std::string uri;
  Position position;

  void fields(auto& field) { field("textDocument/uri", uri)("position", position); }
};

struct Hover {
  std::string format;
  std::string text;
  Range range;

  void fields(auto& field) {
    field("contents/kind", format)("contents/value", text)("range", range);
  }
};

// What a command acts on: a place, or with a version, the finding there and one of its targets.
struct Argument {
  Location location;
  std::optional<std::int32_t> version;
  std::optional<Location> target;
  std::optional<std::string> comment;      // "line" or "file", if it is about comments instead
  std::optional<std::string> replacement;  // for the location, if it is a patch instead

  bool operator==(const Argument&) const = default;
  void fields(auto& field) {
    location.fields(field);
    field("version", version)("target", target)("comment", comment)("replacement", replacement);
  }
};

struct Command {
  std::string title;
  std::string command;
  std::vector<Argument> arguments;

  bool operator==(const Command&) const = default;
  void fields(auto& field) {
    field.maybe("title", title)("command", command).maybe("arguments", arguments);
  }
};

struct TextEdit {
  Range range;
  std::string text;

  void fields(auto& field) { field("range", range)("newText", text); }
};

struct DocumentEdit {
  std::string uri;
  std::optional<std::int32_t> version;  // null for a file that is not open
  std::vector<TextEdit> edits;

  void fields(auto& field) {
    field("textDocument/uri", uri).constant("textDocument/version", nullptr);
    field("textDocument/version", version)("edits", edits);
  }
};

// Holds one of the two, whichever the client takes.
struct WorkspaceEdit {
  std::optional<std::vector<DocumentEdit>> versioned;
  std::optional<std::map<std::string, std::vector<TextEdit>>> by_uri;

  void fields(auto& field) { field("documentChanges", versioned)("changes", by_uri); }
};

// As the editor shows it, from whichever server.
struct ForeignDiagnostic {
  static constexpr std::int32_t kWarning = 2;

  Range range;
  std::int32_t severity = 1;
  std::string source;
  std::string message;

  void fields(auto& field) {
    field("range", range)
        .maybe("severity", severity)
        .maybe("source", source)
        .maybe("message", message);
  }
};

struct ActionParams {
  static constexpr std::int32_t kInvoked = 1;

  std::string uri;
  Range range;
  std::vector<std::string> only;
  std::int32_t trigger = kInvoked;
  std::vector<ForeignDiagnostic> diagnostics;

  void fields(auto& field) {
    field("textDocument/uri", uri)("range", range);
    field.maybe("context/only", only).maybe("context/triggerKind", trigger);
    field.maybe("context/diagnostics", diagnostics);
  }
};

struct CodeAction {
  std::string title;
  std::optional<std::string> kind;
  std::optional<Command> command;
  std::optional<WorkspaceEdit> edit;
  std::optional<Argument> data;  // stands for an edit that is made on `codeAction/resolve`
  std::optional<bool> preferred;
  std::optional<std::vector<ForeignDiagnostic>> diagnostics;

  void fields(auto& field) {
    field("title", title)("kind", kind)("command", command)("edit", edit)("data", data);
    field("isPreferred", preferred)("diagnostics", diagnostics);
  }
};

struct CompletionItem {
  static constexpr std::int32_t kPlain = 1;
  static constexpr std::int32_t kSnippet = 2;
  static constexpr std::int32_t kAsIs = 1;
  static constexpr std::int32_t kAdjusted = 2;

  std::string label;
  std::string filter;
  TextEdit edit;
  std::int32_t format = kPlain;
  std::int32_t indentation = kAsIs;

  void fields(auto& field) {
    field("label", label).constant("kind", 15).constant("detail", "Cognate");  // a snippet's icon
    // An editor's own entry for the same mark is an empty comment.
    field.constant("preselect", true);
    field("filterText", filter)("textEdit", edit);
    field("insertTextFormat", format)("insertTextMode", indentation);
  }
};

struct CodeLens {
  Range range;
  Command command;

  bool operator==(const CodeLens&) const = default;
  void fields(auto& field) { field("range", range)("command", command); }
};

// Cognate's own messages

struct OtherPlace {
  std::string label;  // path:line
  std::string name;
  std::string language;
  Location location;  // where a jump lands
  Range extent;       // the whole function or copy
  double score = 0;

  void fields(auto& field) {
    field("label", label)("name", name)("language", language)("location", location);
    field("extent", extent)("score", score);
  }
};

struct ListedFinding {
  std::string code;
  std::string name;
  Range range;
  Range extent;
  std::vector<OtherPlace> others;

  void fields(auto& field) {
    field("code", code)("name", name)("range", range)("extent", extent)("others", others);
  }
};

struct MissingDefinition {
  std::string name;
  Range range;

  void fields(auto& field) { field("name", name)("range", range); }
};

struct ListedCoverage {
  std::string language;
  std::size_t ported = 0;
  std::size_t total = 0;
  std::vector<MissingDefinition> missing;

  void fields(auto& field) {
    field("language", language)("ported", ported)("total", total)("missing", missing);
  }
};

// An entry of the menu of patches.
struct PatchChoice {
  std::string title;
  std::string change;  // the title's two parts
  std::string check;
  Location replaced;  // only what differs
  std::string replacement;

  void fields(auto& field) {
    field("title", title)("cognatePatch/change", change)("cognatePatch/check", check);
    field("cognatePatch/replaced", replaced)("cognatePatch/replacement", replacement);
  }
};

struct Status {
  std::string state;  // "indexing", "ready" or "error"
  std::uint32_t files = 0;
  std::string message;
  std::optional<Location> location;  // of a mistake in the settings

  bool operator==(const Status&) const = default;
  void fields(auto& field) {
    field("state", state)("files", files)("message", message)("location", location);
  }
};

}  // namespace cognate::lsp
