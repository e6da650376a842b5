#include "analysis/workspace/disk.h"

#include <fmt/format.h>

#include <cerrno>
#include <fstream>
#include <system_error>

#include "analysis/syntax/source.h"
#include "analysis/workspace/origin.h"
#include "support/error.h"
#include "support/platform/files.h"
#include "support/text.h"

namespace cognate::workspace {
namespace {

namespace fs = std::filesystem;

[[noreturn]] void fail(std::string_view verb, const fs::path& path, std::error_code cause) {
  throw Error(fmt::format("cannot {} {}: {}", verb, display_path(path), cause.message()));
}

std::error_code last_error() { return {errno, std::generic_category()}; }

}  // namespace

fs::path normal_path(const fs::path& path) {
  const fs::path normal = fs::absolute(path.empty() ? "." : path).lexically_normal();
  return normal.has_filename() ? normal : normal.parent_path();
}

bool lies_within(const fs::path& path, const fs::path& folder) {
  const std::string& inner = path.native();
  const std::string& outer = folder.native();
  return inner.starts_with(outer) &&
         (inner.size() == outer.size() || outer.ends_with('/') || inner[outer.size()] == '/');
}

std::string display_path(const fs::path& path) {
  if (const auto origin = origin_of(path)) return origin->text();
  const fs::path here = fs::current_path();
  // A report names thousands of files, whose paths are normal already.
  const std::string& text = path.native();
  if (text.size() > here.native().size() + 1 && here.has_filename() && lies_within(path, here) &&
      path.has_filename() && !contains(text, "/.") && !contains(text, "//")) {
    return text.substr(here.native().size() + 1);
  }
  const fs::path normal = normal_path(here / path);
  return (lies_within(normal, here) ? normal.lexically_relative(here) : normal).generic_string();
}

std::optional<fs::path> nearest_holding(fs::path folder, std::string_view name) {
  std::error_code unreadable;
  for (; !fs::exists(folder / name, unreadable); folder = folder.parent_path()) {
    if (!folder.has_relative_path()) return std::nullopt;
  }
  return folder;
}

std::string read_bytes(const fs::path& path) {
  std::error_code error;
  const auto size = fs::file_size(path, error);
  if (error) fail("read", path, error);
  std::ifstream stream(path, std::ios::binary);
  if (!stream) fail("read", path, last_error());
  std::string bytes(size, '\0');
  stream.read(bytes.data(), static_cast<std::streamsize>(size));
  if (stream.bad()) fail("read", path, last_error());
  bytes.resize(static_cast<std::size_t>(stream.gcount()));
  return bytes;
}

std::string read_utf8(const fs::path& path) {
  std::string bytes = read_bytes(path);
  try {
    return valid_utf8(syntax::decode(std::move(bytes)));
  } catch (const Error& error) {
    throw Error(fmt::format("{}: {}", display_path(path), error.what()));
  }
}

void write_atomically(const fs::path& path, std::string_view bytes) try {
  platform::replace_file(normal_path(path), bytes);
} catch (const std::system_error& error) {
  fail("write", path, error.code());
}

}  // namespace cognate::workspace
