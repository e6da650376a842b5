// Results that are slow to compute, kept in SQLite in the user's cache folder and shared by every
// Cognate process. Nothing here fails: a damaged cache is emptied, an unusable one finds nothing,
// and an entry is returned only as it was stored, by the same build of the program.
#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

namespace cognate::workspace {

// Safe to use from many threads.
class Cache {
 public:
  static constexpr std::size_t kDefaultLimit = std::size_t{1} << 30U;

  // $XDG_CACHE_HOME/cognate or ~/.cache/cognate; empty if the user has no home.
  static std::filesystem::path default_folder();

  // Past `limit` bytes, the entries used longest ago are dropped.
  explicit Cache(const std::filesystem::path& folder = default_folder(),
                 std::size_t limit = kDefaultLimit);
  ~Cache();

  // `key` is a hash of everything that the result depends on: content, settings and model.
  std::optional<std::string> get(std::string_view kind, std::uint64_t key);
  void put(std::string_view kind, std::uint64_t key, std::string bytes);

  // Entries are written in batches. This writes the last one, as the destructor does.
  void flush();

 private:
  class Store;
  std::unique_ptr<Store> store_;
};

}  // namespace cognate::workspace
