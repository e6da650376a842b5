#include "lsp/protocol/uri.h"

#include <fmt/format.h>

#include <cctype>
#include <charconv>

#include "analysis/workspace/disk.h"

namespace cognate::lsp {

std::optional<std::filesystem::path> path_of_uri(std::string_view uri) {
  const auto drop = [&](std::string_view prefix) {
    const bool present = uri.starts_with(prefix);
    if (present) uri.remove_prefix(prefix.size());
    return present;
  };
  if (!drop("file:")) return std::nullopt;
  if (drop("//")) drop("localhost");
  if (!uri.starts_with('/')) return std::nullopt;

  std::string path;
  for (std::size_t at = 0; at < uri.size(); ++at) {
    const std::string_view digits = uri.substr(at + 1, 2);
    auto byte = static_cast<unsigned char>(uri[at]);
    unsigned char escaped = 0;
    if (byte == '%' &&
        std::from_chars(digits.begin(), digits.end(), escaped, 16).ptr == digits.begin() + 2) {
      byte = escaped;
      at += 2;
    }
    if (byte == 0) return std::nullopt;
    path += static_cast<char>(byte);
  }
  return workspace::normal_path(path);
}

std::optional<std::filesystem::path> real_path_of_uri(std::string_view uri) {
  const auto path = path_of_uri(uri);
  if (!path) return std::nullopt;
  std::error_code unreadable;
  const auto real = std::filesystem::weakly_canonical(*path, unreadable);
  return unreadable ? *path : real;
}

std::string uri_of_path(const std::filesystem::path& path) {
  std::string uri = "file://";
  for (const unsigned char byte : path.native()) {
    const auto letter = static_cast<char>(byte);
    const bool plain =
        std::isalnum(byte) != 0 || std::string_view("/-._~").find(letter) != std::string_view::npos;
    uri += plain ? std::string(1, letter) : fmt::format("%{:02X}", byte);
  }
  return uri;
}

}  // namespace cognate::lsp
