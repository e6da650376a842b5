#include "analysis/workspace/rewrite.h"

#include "analysis/workspace/disk.h"
#include "models/files/error.h"

namespace cognate::workspace {
namespace {

[[noreturn]] void refuse(const File& file, const std::string& cause) {
  throw Error("cannot edit " + display_path(file.path) + ": " + cause);
}

}  // namespace

std::string saved_bytes(const File& file) {
  std::string bytes = read_bytes(file.path);
  if (syntax::decode(bytes) != file.tree.source.text()) refuse(file, "it has changed meanwhile");
  return bytes;
}

void rewrite(const File& file, std::string_view text) {
  const std::string bytes = syntax::encode_like(saved_bytes(file), text);
  if (syntax::decode(bytes) != text) refuse(file, "its encoding cannot be kept");
  using std::filesystem::perms;
  if ((std::filesystem::status(file.path).permissions() & perms::owner_write) == perms::none) {
    refuse(file, "it is read-only");
  }
  write_atomically(file.path, bytes);
}

}  // namespace cognate::workspace
