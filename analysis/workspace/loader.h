// Reads and parses files, in parallel. A file that cannot be used is listed with the reason, and
// never stops the others.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "analysis/context.h"
#include "analysis/workspace/file.h"
#include "analysis/workspace/walk.h"

namespace cognate::workspace {

using Loaded = std::variant<FilePtr, Skipped>;

// Both sorted by path.
struct Workspace {
  Files files;
  std::vector<Skipped> skipped;

  // At the end of either list.
  void add(Loaded loaded);
};

Workspace load(Listing listing, const Context& context);

inline Workspace load(const std::vector<std::filesystem::path>& roots, const Settings& settings,
                      const Context& context) {
  return load(walk(roots, settings), context);
}

Loaded load_entry(const Entry& entry, const Context& context);
// For bytes that come from elsewhere than the disk, such as a revision.
Loaded load_bytes(const Entry& entry, std::string bytes, const Context& context);
inline constexpr std::string_view kBinary = "binary";
// Why decoded text is not worth parsing: it is binary, generated or minified.
std::optional<std::string_view> text_skip_reason(std::string_view text, const SkipSettings& skip);

// A file that the user named. Throws Error, naming it, if it cannot be used.
FilePtr load_file(const std::filesystem::path& path, const Context& context = {});

}  // namespace cognate::workspace
