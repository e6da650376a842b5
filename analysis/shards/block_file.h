// A file of numbered blocks, each with a checksum, so that a reader fetches and checks only those
// that it needs. Errors name the file.
#pragma once

#include <cstdint>

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

namespace cognate::shards {

// Makes the folders above it. An interrupted write leaves the old file whole.
void write_blocks(const std::filesystem::path& path, const std::vector<std::string>& blocks);

// Holds no descriptor, so thousands may be open. Any thread may read.
class BlockFile {
 public:
  explicit BlockFile(std::filesystem::path path);

  const std::filesystem::path& path() const { return path_; }
  std::size_t size() const { return size_; }
  // A hash of all its blocks.
  std::uint64_t identity() const { return identity_; }

  std::vector<std::string> read(const std::vector<std::size_t>& numbers) const;
  std::vector<std::string> read_run(std::size_t first, std::size_t count) const;
  std::string read_one(std::size_t number) const { return std::move(read_run(number, 1).front()); }
  [[noreturn]] void refuse_as_damaged() const;

 private:
  std::filesystem::path path_;
  std::size_t size_ = 0;
  std::uint64_t bytes_ = 0;
  std::uint64_t identity_ = 0;
};

template <typename Value>
std::string block_of(const Value* values, std::size_t count) {
  return {reinterpret_cast<const char*>(values), count * sizeof(Value)};
}

template <typename Value>
void append_values(std::string_view block, std::vector<Value>& values) {
  const std::size_t count = block.size() / sizeof(Value);
  values.resize(values.size() + count);
  block.copy(reinterpret_cast<char*>(values.data() + values.size() - count), count * sizeof(Value));
}

}  // namespace cognate::shards
