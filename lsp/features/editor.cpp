#include "lsp/features/editor.h"

#include <fmt/format.h>

#include <algorithm>

#include "analysis/workspace/disk.h"
#include "lsp/protocol/uri.h"

namespace cognate::lsp {
namespace {

const Folder* folder_of(const std::filesystem::path& path, const std::vector<Folder>& folders) {
  for (const Folder& folder : folders) {
    if (workspace::lies_within(path, folder.real)) return &folder;
  }
  return nullptr;
}

}  // namespace

bool Editor::resolves_edits() const {
  if (!can.action_literals) return true;  // each action is a command
  return can.action_data && std::ranges::count(can.resolvable_in_actions, "edit") > 0;
}

WorkspaceEdit Editor::edit(const std::filesystem::path& path, std::vector<TextEdit> edits) const {
  DocumentEdit change{uri_of(path), {}, std::move(edits)};
  if (!can.versioned_edits) return {.by_uri = {{{change.uri, change.edits}}}};
  if (const auto* opened = documents.find(path)) change.version = opened->buffer->version();
  return {std::vector{change}};
}

WorkspaceEdit Editor::edit(const engine::Buffer& buffer, const workspace::Edits& edits) const {
  std::vector<TextEdit> placed;
  for (const auto& [span, text] : edits)
    placed.push_back({range_of(buffer.source(), span, encoding), text});
  return edit(buffer.path(), std::move(placed));
}

std::string Editor::uri_of(const std::filesystem::path& path) const {
  if (const auto* opened = documents.find(path)) return opened->uri;
  const Folder* folder = folder_of(path, folders);
  return uri_of_path(folder == nullptr ? path
                                       : folder->as_given / path.lexically_relative(folder->real));
}

std::string Editor::label(const engine::NavigationTarget& target,
                          const engine::NavigationTarget& shown_in) const {
  const Folder* folder = folder_of(shown_in.file->path, folders);
  const std::filesystem::path base = folder != nullptr ? folder->real
                                     : folders.empty() ? shown_in.file->path.parent_path()
                                                       : folders.front().real;
  return fmt::format("{}:{}", target.file->path.lexically_relative(base).string(),
                     target.source().line_of(target.anchor.begin));
}

}  // namespace cognate::lsp
