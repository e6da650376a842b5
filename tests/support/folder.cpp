#include "tests/support/folder.h"

#include <cstdlib>
#include <stdexcept>

#include "analysis/workspace/disk.h"

namespace cognate::tests {

namespace fs = std::filesystem;

Folder::Folder(std::initializer_list<std::pair<std::string, std::string>> files) {
  std::string name = fs::temp_directory_path() / "cognate-test-XXXXXX";
  if (mkdtemp(name.data()) == nullptr) throw std::runtime_error("cannot make " + name);
  path_ = fs::canonical(name);
  for (const auto& [file, bytes] : files) write(file, bytes);
}

Folder::~Folder() {
  std::error_code ignored;
  fs::remove_all(path_, ignored);
}

fs::path Folder::write(std::string_view name, std::string_view bytes) const {
  fs::path file = path_ / name;
  fs::create_directories(file.parent_path());
  workspace::write_atomically(file, bytes);
  return file;
}

std::string Folder::read(std::string_view name) const {
  return workspace::read_bytes(path_ / name);
}

}  // namespace cognate::tests
