#include "support/platform/uri.h"

#include <curl/curl.h>

#include <memory>

namespace cognate::platform {
namespace {

using CurlText = std::unique_ptr<char, void (*)(void*)>;

}  // namespace

std::string uri_of_path(const std::filesystem::path& path) {
  std::string uri = path.is_absolute() ? "file://" : "";
  for (const std::filesystem::path& name : path.relative_path()) {
    if (!uri.empty()) uri += '/';
    uri += CurlText(curl_easy_escape(nullptr, name.c_str(), 0), curl_free).get();
  }
  return uri == "file://" ? uri + '/' : uri;
}

std::optional<std::filesystem::path> path_of_uri(std::string_view uri) {
  const auto drop = [&](std::string_view prefix) {
    const bool present = uri.starts_with(prefix);
    if (present) uri.remove_prefix(prefix.size());
    return present;
  };
  if (!drop("file:")) return std::nullopt;
  if (drop("//")) drop("localhost");
  if (!uri.starts_with('/')) return std::nullopt;
  int size = 0;
  const CurlText path(curl_easy_unescape(nullptr, uri.data(), static_cast<int>(uri.size()), &size),
                      curl_free);
  if (std::string_view(path.get(), size).find('\0') != std::string_view::npos) return std::nullopt;
  return path.get();
}

}  // namespace cognate::platform
