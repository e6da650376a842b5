// Lists the source files under some roots. It honours `.gitignore` (with or without a repository,
// but not for tracked files), linguist's marks in `.gitattributes` and the settings, and follows no
// symbolic link. What only a file's text can tell is left to the loader.
#pragma once

#include <filesystem>
#include <memory>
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
  SkipSettings skip;                         // what its text may still be skipped for
  std::shared_ptr<const std::string> bytes;  // null if they are those on the disk
};

// A source file, or a whole folder, that was left out.
struct Skipped {
  enum class Cause : std::uint8_t {
    Failure,   // it could not be read
    Default,   // it seems not to be the project's own source, or is not on the disk
    Choice,    // the user left it out
    Language,  // which Cognate does not read
    Partly,    // only some of it was read or judged
  };

  std::filesystem::path path;
  std::string reason;
  Cause cause = Cause::Failure;
};

Skipped in_unknown_language(const std::filesystem::path& file);

// Entries and skipped paths are sorted, without repeats.
struct Listing {
  std::vector<Entry> entries;
  std::vector<Skipped> skipped;
  std::vector<std::filesystem::path> folders;       // all that were entered
  std::vector<std::filesystem::path> repositories;  // those of them that hold a `.git`

  // Restores the order, and drops what is skipped in one place but listed in another.
  void tidy();
};

// A root is always entered or read, whatever would skip it. One that lies outside `settings.root`
// and has settings of its own follows those. Throws Error for a missing root, or if every root is
// a file of an unknown language. The caller adds `settings.ports` to the roots if it wants them.
Listing walk(const std::vector<std::filesystem::path>& roots, const Settings& settings);

class FolderRules;

// What walking one root would take. The paths that it is asked about need not exist.
class Scope {
 public:
  Scope(const std::filesystem::path& root, const Settings& settings);

  // `assumed` is its language if neither its name nor the disk tells.
  std::optional<Entry> entry_for(const std::filesystem::path& file,
                                 std::optional<syntax::Dialect> assumed = {}) const;
  bool enters(const std::filesystem::path& folder) const;

 private:
  std::filesystem::path root_;
  std::shared_ptr<const FolderRules> rules_;  // null if the root is a file
};

// The entry for a file that the user named.
Entry named_entry(const std::filesystem::path& file, syntax::Dialect dialect);

}  // namespace cognate::workspace
