// Lists the source files under some roots. It honours `.gitignore` (with or without a repository),
// linguist's marks in `.gitattributes` and the settings, and follows no symbolic link. What only a
// file's text can tell is left to the loader.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "analysis/syntax/language.h"
#include "analysis/workspace/settings.h"

namespace cognate::workspace {

// A file to load.
struct Entry {
  std::filesystem::path path;  // absolute
  syntax::Dialect dialect;
  SkipSettings skip;  // what its text may still be skipped for
};

// A source file, or a whole folder, that was left out.
struct Skipped {
  std::filesystem::path path;
  std::string reason;
};

// Entries and skipped paths are sorted, without repeats.
struct Listing {
  std::vector<Entry> entries;
  std::vector<Skipped> skipped;
  std::vector<std::filesystem::path> folders;  // all that were entered
};

// A root is always entered or read, whatever would skip it. One that lies outside `settings.root`
// and has settings of its own follows those. Throws Error for a missing root, or if every root is
// a file of an unknown language. The caller adds `settings.ports` to the roots if it wants them.
Listing walk(const std::vector<std::filesystem::path>& roots, const Settings& settings);

// The entry that walking `root` would give for this one file, which need not exist.
std::optional<Entry> walk_to(const std::filesystem::path& root, const std::filesystem::path& file,
                             const Settings& settings);

// The entry for a file that the user named. Throws Error if its language is unknown.
Entry named_entry(const std::filesystem::path& file);

}  // namespace cognate::workspace
