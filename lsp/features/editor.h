// What features need to know about one editor: what it supports, and how it names places.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "analysis/workspace/edit.h"
#include "lsp/protocol/position.h"
#include "lsp/scheduler/documents.h"

namespace cognate::lsp {

struct Folder {
  std::filesystem::path real;
  std::filesystem::path as_given;  // may pass through symbolic links
};

struct Editor {
  const Documents& documents;
  ClientCapabilities can;
  Encoding encoding = Encoding::Utf16;
  std::vector<Folder> folders;

  // A client that cannot be told to ask again would keep stale results, so it gets them pushed.
  bool pulls_diagnostics() const { return can.pull_diagnostics && can.refresh_diagnostics; }
  // Whether an action's edit can wait until the action is chosen.
  bool resolves_edits() const;

  // The editor's own name for the file, so that a jump reuses its tab.
  std::string uri_of(const std::filesystem::path& path) const;
  Range range(const engine::NavigationTarget& target, syntax::Span span) const {
    return range_of(target.source(), span, encoding);
  }
  Location location(const engine::NavigationTarget& target) const {
    return {uri_of(target.file->path), range(target, target.anchor)};
  }
  // In whichever form the editor takes.
  WorkspaceEdit edit(const std::filesystem::path& path, std::vector<TextEdit> edits) const;
  WorkspaceEdit edit(const engine::Buffer& buffer, const workspace::Edits& edits) const;
  // `path:line`, relative to the workspace folder of the file that it is shown in.
  std::string label(const engine::NavigationTarget& target,
                    const engine::NavigationTarget& shown_in) const;
};

}  // namespace cognate::lsp
