// One repository at one commit, in a file that may be moved anywhere: the text of its source files,
// and an index from keys to those files. The text lets a later release work out keys of its own.
#pragma once

#include <memory>
#include <span>
#include <string>
#include <vector>

#include "analysis/shards/block_file.h"
#include "analysis/shards/keys.h"
#include "analysis/syntax/tree.h"
#include "analysis/workspace/loader.h"

namespace cognate::shards {

inline constexpr std::string_view kShardExtension = ".shard";

struct Manifest {
  std::string repository;
  std::string commit;
  std::string address;        // the path in its origin's address, in lower case; may be empty
  std::uint64_t listing = 0;  // a hash of which files were to be read, and how
  int tree_version = syntax::kTreeVersion;
  int keys_version = kKeysVersion;
  std::size_t files = 0;
  std::size_t lines = 0;
  std::size_t functions = 0;
  std::size_t unchecked = 0;
  std::size_t postings = 0;

  bool has_current_keys() const {
    return tree_version == syntax::kTreeVersion && keys_version == kKeysVersion;
  }
};

struct Posting {
  static constexpr unsigned kUnitBits = 12;

  std::uint32_t key = 0;
  std::uint32_t place = 0;  // a file's number, and the lowest bits of a unit in it

  static std::uint32_t file_at(std::uint32_t place) { return place >> kUnitBits; }
  auto operator<=>(const Posting&) const = default;
};

// Any thread may read. Everything throws Error, naming the shard, if what it reads is damaged.
class Shard {
 public:
  // Reads the listed files, which lie under `root`, and completes the manifest's counts.
  static Shard write(const std::filesystem::path& path, Manifest manifest,
                     workspace::Listing listing, const std::filesystem::path& root,
                     const Context& context);
  // Reads the manifest alone.
  explicit Shard(const std::filesystem::path& path);

  const Manifest& manifest() const { return manifest_; }
  const BlockFile& blocks() const { return blocks_; }
  // The path that stands for one within the repository.
  std::filesystem::path path_of(std::string relative) const;

  // Those whose keys lie in any of the ranges, which are sorted and include both ends. Sorted.
  using KeyRange = std::pair<std::uint32_t, std::uint32_t>;
  std::vector<Posting> postings_in(std::span<const KeyRange> ranges, const Context& context) const;

  struct Text {
    std::filesystem::path path;
    syntax::Dialect dialect;
    std::string code;

    workspace::Loaded parsed(const Context& context) &&;
  };
  Text text_of(std::uint32_t file) const;
  std::vector<workspace::Skipped> unchecked() const;

 private:
  struct Rekeyed;
  const std::vector<Posting>& rekeyed(const Context& context) const;

  BlockFile blocks_;
  Manifest manifest_;
  std::shared_ptr<Rekeyed> rekeyed_;
};

using Shards = std::vector<Shard>;

// All below a folder, in order of their repositories. Throws Error if there is none, or two are of
// one repository.
Shards shards_in(const std::filesystem::path& folder);

}  // namespace cognate::shards
