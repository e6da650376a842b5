#include "analysis/shards/shard.h"

#include <fmt/format.h>
#include <tbb/collaborative_call_once.h>
#include <zlib.h>

#include <algorithm>
#include <bit>
#include <boost/sort/pdqsort/pdqsort.hpp>
#include <nlohmann/json.hpp>
#include <set>

#include "analysis/clones/comment_lines.h"
#include "analysis/parallel.h"
#include "analysis/syntax/parser.h"
#include "analysis/workspace/cached_parse.h"
#include "analysis/workspace/coverage.h"
#include "analysis/workspace/disk.h"
#include "analysis/workspace/origin.h"
#include "support/error.h"

namespace cognate::shards {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Manifest, repository, commit, address, listing, tree_version,
                                   keys_version, files, lines, functions, unchecked, postings)

namespace {

namespace fs = std::filesystem;
using nlohmann::json;
using workspace::Skipped;

// These two are followed by a block for each file, and then one for each bucket of postings.
constexpr std::size_t kManifestBlock = 0;
constexpr std::size_t kUncheckedBlock = 1;
constexpr std::size_t kFirstFileBlock = 2;

constexpr std::size_t kPostingsPerBucket = 256;
constexpr std::size_t kMostFiles = std::size_t{1} << (32 - Posting::kUnitBits);

std::size_t bucket_of(std::uint64_t key, std::size_t buckets) { return (key * buckets) >> 32U; }

// CBOR, unlike JSON's text, keeps a path that is not UTF-8.
std::string encoded(const json& value) {
  std::string bytes;
  json::to_cbor(value, bytes);
  return bytes;
}

std::string file_block(const workspace::File& file, const fs::path& root) {
  const std::string& code = file.tree.source.text();
  const std::vector<Bytef> plain(code.begin(), code.end());
  uLongf size = compressBound(plain.size());
  std::vector<Bytef> packed(size);
  if (compress2(packed.data(), &size, plain.data(), plain.size(), Z_BEST_SPEED) != Z_OK)
    throw std::bad_alloc();
  packed.resize(size);
  const syntax::Dialect dialect = file.tree.dialect;
  return encoded({{"path", file.path.lexically_relative(root).native()},
                  {"language", language_name(dialect.language)},
                  {"variant", dialect.variant},
                  {"shared_header", dialect.shared_header},
                  {"container", dialect.container},
                  {"size", code.size()},
                  {"code", json::binary(std::move(packed))}});
}

std::vector<Posting> postings_of(std::vector<std::vector<Key>> keys_by_file) {
  std::vector<Posting> postings;
  for (std::uint32_t file = 0; file < keys_by_file.size(); ++file) {
    for (const auto [hash, unit] : std::exchange(keys_by_file[file], {}))
      postings.push_back(
          {hash, (file << Posting::kUnitBits) | (unit % (1U << Posting::kUnitBits))});
  }
  boost::sort::pdqsort_branchless(postings.begin(), postings.end());
  return postings;
}

void add_buckets(const std::vector<Posting>& postings, std::vector<std::string>& blocks) {
  const std::size_t buckets = (postings.size() / kPostingsPerBucket) + 1;
  for (std::size_t bucket = 0, end = 0; bucket < buckets; ++bucket) {
    const std::size_t begin = end;
    while (end < postings.size() && bucket_of(postings[end].key, buckets) == bucket) ++end;
    blocks.push_back(block_of(postings.data() + begin, end - begin));
  }
}

// What is kept of a file, whose tree would take ten times the room.
struct Indexed {
  std::string block;  // empty if it was skipped
  std::vector<Key> keys;
  std::size_t lines = 0;
  std::size_t functions = 0;
  std::optional<Skipped> left_out;
};

Indexed indexed(const workspace::Entry& entry, const fs::path& root, const Context& context) {
  const workspace::Loaded loaded = workspace::load_entry(entry, context);
  if (const auto* skipped = std::get_if<Skipped>(&loaded)) return {.left_out = *skipped};
  const auto& file = std::get<workspace::FilePtr>(loaded);
  return {file_block(*file, root), stored_keys(file, context), clones::count_code_lines(file->tree),
          file->tree.functions.size(), workspace::misread_part(*file)};
}

}  // namespace

struct Shard::Rekeyed {
  tbb::collaborative_once_flag once;
  std::vector<Posting> postings;
};

Shard Shard::write(const fs::path& path, Manifest manifest, workspace::Listing listing,
                   const fs::path& root, const Context& context) {
  if (listing.entries.size() > kMostFiles)
    throw Error(fmt::format("a shard holds at most {} files; set `exclude`", kMostFiles));
  std::vector<Indexed> files(listing.entries.size());
  for_each_index(files.size(), "Reading", context, [&](std::size_t index) {
    files[index] = indexed(listing.entries[index], root, context);
  });
  std::vector<std::string> blocks(kFirstFileBlock);
  std::vector<std::vector<Key>> keys;
  for (Indexed& file : files) {
    if (file.left_out) listing.skipped.push_back(std::move(*file.left_out));
    if (file.block.empty()) continue;
    blocks.push_back(std::move(file.block));
    keys.push_back(std::move(file.keys));
    manifest.lines += file.lines;
    manifest.functions += file.functions;
  }
  manifest.files = keys.size();
  const std::vector<Posting> postings = postings_of(std::move(keys));
  add_buckets(postings, blocks);

  std::ranges::stable_sort(listing.skipped, {}, &Skipped::path);
  json unchecked = json::array();
  for (const auto& [place, reason, cause] : listing.skipped) {
    if (cause != Skipped::Cause::Choice)
      unchecked.push_back({place.lexically_relative(root).native(), reason, cause});
  }
  manifest.unchecked = unchecked.size();
  manifest.postings = postings.size();
  blocks[kManifestBlock] = encoded(manifest);
  blocks[kUncheckedBlock] = encoded(unchecked);
  write_blocks(path, blocks);
  return Shard(path);
}

Shard::Shard(const fs::path& path) : blocks_(path), rekeyed_(std::make_shared<Rekeyed>()) {
  try {
    manifest_ = json::from_cbor(blocks_.read_one(kManifestBlock)).get<Manifest>();
  } catch (const json::exception&) {
    blocks_.refuse_as_damaged();
  }
  if (manifest_.files > kMostFiles || blocks_.size() <= kFirstFileBlock + manifest_.files ||
      !workspace::is_repository_name(manifest_.repository))
    blocks_.refuse_as_damaged();
}

fs::path Shard::path_of(std::string relative) const {
  return workspace::Origin{manifest_.repository, manifest_.commit, std::move(relative)}.as_path();
}

const std::vector<Posting>& Shard::rekeyed(const Context& context) const {
  tbb::collaborative_call_once(rekeyed_->once, [&] {
    std::vector<std::vector<Key>> keys(manifest_.files);
    for_each_index(keys.size(), "Reading an older shard", context, [&](std::size_t number) {
      const workspace::Loaded loaded = text_of(number).parsed(context);
      if (const auto* file = std::get_if<workspace::FilePtr>(&loaded))
        keys[number] = stored_keys(*file, context);
    });
    rekeyed_->postings = postings_of(std::move(keys));
  });
  return rekeyed_->postings;
}

std::vector<Posting> Shard::postings_in(std::span<const KeyRange> ranges,
                                        const Context& context) const {
  std::vector<Posting> read;
  if (manifest_.has_current_keys()) {
    const std::size_t start = kFirstFileBlock + manifest_.files;
    const std::size_t buckets = blocks_.size() - start;
    std::vector<std::size_t> numbers;
    for (const auto& [first, last] : ranges) {
      for (auto bucket = bucket_of(first, buckets); bucket <= bucket_of(last, buckets); ++bucket) {
        if (numbers.empty() || numbers.back() < start + bucket) numbers.push_back(start + bucket);
      }
    }
    for (const std::string& block : blocks_.read(numbers)) append_values(block, read);
  }
  const std::vector<Posting>& all = manifest_.has_current_keys() ? read : rekeyed(context);
  std::vector<Posting> found;
  for (const auto& [first, last] : ranges) {
    for (auto posting = std::ranges::lower_bound(all, first, {}, &Posting::key);
         posting != all.end() && posting->key <= last; ++posting)
      found.push_back(*posting);
  }
  return found;
}

Shard::Text Shard::text_of(std::uint32_t file) const try {
  const json stored = json::from_cbor(blocks_.read_one(kFirstFileBlock + file));
  const auto name = stored.at("language").get<std::string>();
  const auto language = syntax::language_named(name);
  if (!language) {
    throw Error(fmt::format("{} holds code in {}, which needs a newer Cognate",
                            workspace::display_path(blocks_.path()), name));
  }
  const json::binary_t& packed = stored.at("code").get_binary();
  std::vector<Bytef> plain(
      std::min<std::size_t>(stored.at("size").get<std::size_t>(), syntax::kMaxSourceBytes));
  uLongf size = plain.size();
  if (uncompress(plain.data(), &size, packed.data(), packed.size()) != Z_OK)
    blocks_.refuse_as_damaged();
  return {path_of(stored.at("path")),
          {*language, stored.at("variant"), stored.at("shared_header"), stored.at("container")},
          {plain.begin(), plain.end()}};
} catch (const json::exception&) {
  blocks_.refuse_as_damaged();
}

workspace::Loaded Shard::Text::parsed(const Context& context) && {
  try {
    return std::make_shared<const workspace::File>(
        path, workspace::cached_parse(std::move(code), dialect, context.cache));
  } catch (const Error& error) {
    return Skipped{path, error.what()};
  }
}

std::vector<Skipped> Shard::unchecked() const try {
  std::vector<Skipped> all;
  for (const json& each : json::from_cbor(blocks_.read_one(kUncheckedBlock)))
    all.push_back({path_of(each.at(0)), each.at(1), each.at(2)});
  return all;
} catch (const json::exception&) {
  blocks_.refuse_as_damaged();
}

Shards shards_in(const fs::path& folder) {
  std::set<fs::path> seen;
  std::vector<fs::path> paths;
  for (fs::recursive_directory_iterator
           entry(folder, fs::directory_options::follow_directory_symlink),
       end;
       entry != end; ++entry) {
    const bool is_shard = !entry->is_directory() && entry->path().extension() == kShardExtension;
    if (!seen.insert(fs::weakly_canonical(*entry)).second) {
      entry.disable_recursion_pending();
    } else if (is_shard) {
      paths.push_back(*entry);
    }
  }
  if (paths.empty())
    throw Error(workspace::display_path(folder) + " holds no shard; `cognate index` makes one");
  std::ranges::sort(paths);
  Shards shards(paths.begin(), paths.end());
  const auto name = [](const Shard& shard) -> const std::string& {
    return shard.manifest().repository;
  };
  std::ranges::stable_sort(shards, {}, name);
  if (const auto twice = std::ranges::adjacent_find(shards, {}, name); twice != shards.end()) {
    throw Error(fmt::format("{} and {} are both of {}; delete one",
                            workspace::display_path(twice[0].blocks().path()),
                            workspace::display_path(twice[1].blocks().path()), name(*twice)));
  }
  return shards;
}

}  // namespace cognate::shards
