#include "analysis/shards/block_file.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <bit>
#include <fstream>
#include <numeric>

#include "analysis/workspace/disk.h"
#include "support/error.h"
#include "support/hash.h"

namespace cognate::shards {
namespace {

namespace fs = std::filesystem;

static_assert(std::endian::native == std::endian::little, "the format's numbers are little-endian");

constexpr std::array<char, 8> kMagic{'c', 'o', 'g', 'n', 'a', 't', 'e', '\n'};
constexpr std::uint64_t kFormat = 1;

// The header is followed by an extent for each block, and then by the blocks.
struct Header {
  std::array<char, 8> magic = kMagic;
  std::uint64_t format = kFormat;
  std::uint64_t blocks = 0;
  std::uint64_t bytes = 0;  // of the whole file
  std::uint64_t identity = 0;
  std::uint64_t checksum = 0;

  std::uint64_t sum() const {
    return hash_combine(hash_combine(hash_combine(format, blocks), bytes), identity);
  }
};

struct Extent {
  std::uint64_t offset = 0;
  std::uint64_t size = 0;
  std::uint64_t checksum = 0;
};

// The identity counts, so that no block of a file that was replaced meanwhile is taken.
std::uint64_t checksum_of(std::uint64_t identity, std::size_t number, std::uint64_t block_hash) {
  return hash_combine(hash_combine(identity, number), block_hash);
}

class Reader {
 public:
  explicit Reader(const fs::path& path) {
    stream_.rdbuf()->pubsetbuf(nullptr, 0);
    stream_.open(path, std::ios::binary);
    if (!stream_) {
      throw Error(fmt::format("cannot read {}: {}", workspace::display_path(path),
                              std::generic_category().message(errno)));
    }
  }

  bool read(std::uint64_t offset, void* into, std::size_t size) {
    return stream_.seekg(static_cast<std::streamoff>(offset))
        .read(static_cast<char*>(into), static_cast<std::streamsize>(size))
        .good();
  }

 private:
  std::ifstream stream_;
};

}  // namespace

void write_blocks(const fs::path& path, const std::vector<std::string>& blocks) {
  Header header{.blocks = blocks.size(),
                .bytes = sizeof(Header) + (blocks.size() * sizeof(Extent))};
  std::vector<std::uint64_t> hashes(blocks.size());
  std::ranges::transform(blocks, hashes.begin(), hash_text);
  for (const std::uint64_t hash : hashes) header.identity = hash_combine(header.identity, hash);
  std::vector<Extent> extents;
  extents.reserve(blocks.size());
  for (std::size_t number = 0; number < blocks.size(); ++number) {
    const std::size_t size = blocks[number].size();
    extents.push_back({header.bytes, size, checksum_of(header.identity, number, hashes[number])});
    header.bytes += size;
  }
  header.checksum = header.sum();
  std::string bytes = block_of(&header, 1) + block_of(extents.data(), extents.size());
  bytes.reserve(header.bytes);
  for (const std::string& block : blocks) bytes += block;
  fs::create_directories(fs::absolute(path).parent_path());
  workspace::write_atomically(path, bytes);
}

BlockFile::BlockFile(fs::path path) : path_(std::move(path)) {
  Header header;
  if (!Reader(path_).read(0, &header, sizeof(header)) || header.magic != kMagic ||
      header.checksum != header.sum() || header.bytes != fs::file_size(path_) ||
      header.blocks > header.bytes / sizeof(Extent))
    refuse_as_damaged();
  if (header.format != kFormat) {
    throw Error(fmt::format("{} has format {}, which needs a newer Cognate",
                            workspace::display_path(path_), header.format));
  }
  size_ = header.blocks;
  bytes_ = header.bytes;
  identity_ = header.identity;
}

std::vector<std::string> BlockFile::read(const std::vector<std::size_t>& numbers) const {
  Reader reader(path_);
  std::vector<std::string> blocks;
  blocks.reserve(numbers.size());
  for (const std::size_t number : numbers) {
    Extent extent;
    if (number >= size_ ||
        !reader.read(sizeof(Header) + (number * sizeof(Extent)), &extent, sizeof(extent)) ||
        extent.size > bytes_)
      refuse_as_damaged();
    std::string& block = blocks.emplace_back(extent.size, '\0');
    if (!reader.read(extent.offset, block.data(), block.size()) ||
        extent.checksum != checksum_of(identity_, number, hash_text(block)))
      refuse_as_damaged();
  }
  return blocks;
}

std::vector<std::string> BlockFile::read_run(std::size_t first, std::size_t count) const {
  std::vector<std::size_t> numbers(count);
  std::iota(numbers.begin(), numbers.end(), first);
  return read(numbers);
}

void BlockFile::refuse_as_damaged() const {
  throw Error(workspace::display_path(path_) + " is damaged; make it again, or delete it");
}

}  // namespace cognate::shards
