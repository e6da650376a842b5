#include "models/files/tensor_file.h"

#define XXH_INLINE_ALL
#include <xxhash.h>

#include <charconv>
#include <fstream>
#include <nlohmann/json.hpp>

#include "models/files/whole_number.h"
#include "support/error.h"

namespace cognate::models {
namespace {

constexpr std::size_t kLengthBytes = sizeof(std::uint64_t);
constexpr std::size_t kMaxHeaderBytes = std::size_t{16} << 20U;

// Whether the array's bytes are exactly what its type and shape call for.
bool is_consistent(const TensorFile::Array& array) {
  static const std::map<std::string_view, std::uint64_t> widths{{"F32", 4}, {"I32", 4},  {"U32", 4},
                                                                {"F16", 2}, {"BF16", 2}, {"U16", 2},
                                                                {"U8", 1},  {"I64", 8}};
  const auto width = widths.find(array.type);
  if (width == widths.end()) return false;
  std::uint64_t size = width->second;
  for (const std::int64_t extent : array.shape) {
    if (extent < 0 || __builtin_mul_overflow(size, extent, &size)) return false;
  }
  return size == array.bytes.size();
}

}  // namespace

TensorFile::TensorFile(std::string_view content)
    : metadata{{"content", std::string(content)},
               {"format_version", std::to_string(kFormatVersion)}} {}

TensorFile TensorFile::read_foreign(const std::filesystem::path& path) {
  std::error_code failure;
  const std::uintmax_t size = std::filesystem::file_size(path, failure);
  if (failure) throw Error("cannot read " + path.string() + ": " + failure.message());
  std::string bytes(size, '\0');
  if (!std::ifstream(path, std::ios::binary)
           .read(bytes.data(), static_cast<std::streamsize>(size))) {
    throw Error("cannot read " + path.string());
  }

  TensorFile file("");
  file.path_ = path;
  try {
    file.parse(bytes);
  } catch (const nlohmann::json::exception&) {
    file.refuse("its header is not that of a safetensors file");
  }
  return file;
}

TensorFile TensorFile::read(const std::filesystem::path& path, std::string_view content) {
  TensorFile file = read_foreign(path);
  if (file.integer("format_version", 1, INT32_MAX) > kFormatVersion) {
    throw Error(path.string() + " was written by a later release of Cognate");
  }
  if (file.setting("checksum") != file.checksum()) file.refuse("its checksum does not match");
  if (file.setting("content") != content) {
    throw Error(path.string() + " holds " + file.setting("content") + ", not " +
                std::string(content));
  }
  return file;
}

void TensorFile::parse(std::string_view bytes) {
  std::uint64_t length = 0;
  if (bytes.size() < kLengthBytes) refuse("it is cut off");
  std::memcpy(&length, bytes.data(), kLengthBytes);
  bytes.remove_prefix(kLengthBytes);
  if (length > kMaxHeaderBytes) refuse("its header is not that of a safetensors file");
  if (length > bytes.size()) refuse("it is cut off");
  const auto header = nlohmann::json::parse(bytes.substr(0, length));
  bytes.remove_prefix(length);

  metadata = header.value("__metadata__", Metadata());
  std::size_t total = 0;
  for (const auto& [name, entry] : header.items()) {
    if (name == "__metadata__") continue;
    const std::uint64_t begin = whole_number(entry.at("data_offsets").at(0));
    const std::uint64_t end = whole_number(entry.at("data_offsets").at(1));
    if (begin > end || end > bytes.size() || (total += end - begin) > bytes.size()) {
      refuse("it is cut off");
    }
    Array& array = arrays[name] = {
        entry.at("dtype").get<std::string>(), {}, std::string(bytes.substr(begin, end - begin))};
    for (const auto& extent : entry.at("shape"))
      array.shape.push_back(static_cast<std::int64_t>(whole_number(extent)));
    if (!is_consistent(array)) refuse(name + " does not fit its shape");
  }
}

void TensorFile::write(const std::filesystem::path& path) const {
  nlohmann::json header{{"__metadata__", metadata}};
  header["__metadata__"]["checksum"] = checksum();
  std::size_t offset = 0;
  for (const auto& [name, array] : arrays) {
    header[name] = {{"dtype", array.type},
                    {"shape", array.shape},
                    {"data_offsets", {offset, offset + array.bytes.size()}}};
    offset += array.bytes.size();
  }
  std::string text = header.dump();
  text.append((kLengthBytes - (text.size() % kLengthBytes)) % kLengthBytes, ' ');
  const std::uint64_t length = text.size();

  std::filesystem::create_directories(std::filesystem::absolute(path).parent_path());
  const std::filesystem::path partial = path.string() + ".partial";
  std::ofstream out(partial, std::ios::binary);
  out.write(reinterpret_cast<const char*>(&length), kLengthBytes) << text;
  for (const auto& [name, array] : arrays) out << array.bytes;
  out.close();
  if (!out) throw Error("cannot write " + path.string());
  std::filesystem::rename(partial, path);
}

const TensorFile::Array& TensorFile::array(std::string_view name) const {
  const auto found = arrays.find(name);
  if (found == arrays.end()) refuse("it lacks " + std::string(name));
  return found->second;
}

const std::string& TensorFile::setting(std::string_view key) const {
  const auto found = metadata.find(key);
  if (found == metadata.end()) refuse("it lacks " + std::string(key));
  return found->second;
}

std::int64_t TensorFile::integer(std::string_view key, std::int64_t least,
                                 std::int64_t most) const {
  const std::string& text = setting(key);
  std::int64_t value = 0;
  const auto parsed = std::from_chars(text.data(), text.data() + text.size(), value);
  if (parsed.ec != std::errc() || value < least || value > most) {
    refuse(std::string(key) + " is out of range");
  }
  return value;
}

void TensorFile::refuse(const std::string& reason) const {
  throw Error(path_.string() + " is damaged: " + reason);
}

std::string TensorFile::checksum() const {
  XXH64_hash_t hash = 0;
  const auto add = [&](std::string_view text) {
    hash = XXH3_64bits_withSeed(text.data(), text.size(), hash);
  };
  for (const auto& [key, value] : metadata) {
    if (key == "checksum") continue;
    add(key);
    add(value);
  }
  for (const auto& [name, array] : arrays) {
    add(name);
    add(array.bytes);
  }
  return std::to_string(hash);
}

}  // namespace cognate::models
