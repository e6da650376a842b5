// A temporary folder of files for one test, removed afterwards.
#pragma once

#include <filesystem>
#include <initializer_list>
#include <string>
#include <string_view>
#include <utility>

namespace cognate::tests {

class Folder {
 public:
  // Each pair is a relative path and that file's bytes.
  Folder(std::initializer_list<std::pair<std::string, std::string>> files = {});
  Folder(const Folder&) = delete;
  Folder& operator=(const Folder&) = delete;
  ~Folder();

  const std::filesystem::path& path() const { return path_; }
  std::filesystem::path operator/(std::string_view name) const { return path_ / name; }

  // Makes the folders above the file, and returns its absolute path.
  std::filesystem::path write(std::string_view name, std::string_view bytes) const;
  std::string read(std::string_view name) const;

 private:
  std::filesystem::path path_;
};

}  // namespace cognate::tests
