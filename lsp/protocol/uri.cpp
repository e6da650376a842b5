#include "lsp/protocol/uri.h"

#include "analysis/workspace/disk.h"

namespace cognate::lsp {

std::optional<std::filesystem::path> path_of_uri(std::string_view uri) {
  const auto path = platform::path_of_uri(uri);
  return path ? std::optional(workspace::normal_path(*path)) : std::nullopt;
}

std::optional<std::filesystem::path> real_path_of_uri(std::string_view uri) {
  const auto path = path_of_uri(uri);
  if (!path) return std::nullopt;
  std::error_code unreadable;
  const auto real = std::filesystem::weakly_canonical(*path, unreadable);
  return unreadable ? *path : real;
}

}  // namespace cognate::lsp
