// Named arrays and text metadata in the safetensors format: weights, checkpoints and example files
// alike. A file that is cut off, altered or of another kind is refused by name.
#pragma once

#include <cstddef>
#include <cstdint>
#include <cstring>
#include <filesystem>
#include <map>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace cognate::models {

using Metadata = std::map<std::string, std::string, std::less<>>;

template <typename T>
inline constexpr std::string_view kElementType;
template <>
inline constexpr std::string_view kElementType<float> = "F32";
template <>
inline constexpr std::string_view kElementType<std::int32_t> = "I32";
template <>
inline constexpr std::string_view kElementType<std::uint32_t> = "U32";
template <>
inline constexpr std::string_view kElementType<std::uint8_t> = "U8";

class TensorFile {
 public:
  static constexpr int kFormatVersion = 1;

  struct Array {
    std::string type;
    std::vector<std::int64_t> shape;
    std::string bytes;
  };

  // `content` says what the file holds, such as "tree-encoder".
  explicit TensorFile(std::string_view content);
  // Throws Error unless the file is whole and holds `content`.
  static TensorFile read(const std::filesystem::path& path, std::string_view content);
  // A file from elsewhere, such as a hub, which has no checksum to be held to.
  static TensorFile read_foreign(const std::filesystem::path& path);
  // Replaces the file in one step, so that a crash leaves the old one.
  void write(const std::filesystem::path& path) const;

  // These throw Error for what the file lacks.
  const Array& array(std::string_view name) const;
  const std::string& setting(std::string_view key) const;
  std::int64_t integer(std::string_view key, std::int64_t least, std::int64_t most) const;

  template <typename T>
  std::vector<T> get(std::string_view name) const {
    const Array& found = array(name);
    if (found.type != kElementType<T>) refuse(std::string(name) + " has the wrong type");
    std::vector<T> values(found.bytes.size() / sizeof(T));
    if (!values.empty()) std::memcpy(values.data(), found.bytes.data(), found.bytes.size());
    return values;
  }
  template <typename T>
  void put(const std::string& name, const std::vector<T>& values) {
    arrays[name] = {std::string(kElementType<T>),
                    {static_cast<std::int64_t>(values.size())},
                    {reinterpret_cast<const char*>(values.data()), values.size() * sizeof(T)}};
  }

  // Throws an Error that names this file.
  [[noreturn]] void refuse(const std::string& reason) const;

  Metadata metadata;
  std::map<std::string, Array, std::less<>> arrays;

 private:
  void parse(std::string_view bytes);
  std::string checksum() const;

  std::filesystem::path path_;
};

}  // namespace cognate::models
