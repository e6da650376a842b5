#include "analysis/comments/edit.h"

#include <git2.h>

#include <algorithm>

#include "analysis/syntax/parser.h"
#include "analysis/text.h"
#include "analysis/workspace/disk.h"
#include "models/files/error.h"

namespace cognate::comments {
namespace {

[[noreturn]] void refuse(const workspace::File& file, const std::string& cause) {
  throw Error("cannot add comments to " + workspace::display_path(file.path) + ": " + cause);
}

// Every line that has code, without its comments.
std::string bare_code(const workspace::File& file) {
  const std::string code = without_comments(file);
  std::string bare;
  for (const std::string_view line : split(code, "\r\n")) {
    const std::size_t end = line.find_last_not_of(" \t") + 1;
    if (end > 0) bare.append(line.substr(0, end)) += '\n';
  }
  return bare;
}

std::string current_bytes(const workspace::File& file) {
  std::string bytes = workspace::read_bytes(file.path);
  if (syntax::decode(bytes) != file.tree.source.text()) refuse(file, "it has changed meanwhile");
  return bytes;
}

bool is_utf16(std::string_view bytes) {
  return bytes.starts_with("\xFF\xFE") || bytes.starts_with("\xFE\xFF");
}

}  // namespace

std::string with_comments(const workspace::File& file, const std::vector<Comment>& comments) {
  const syntax::Source& source = file.tree.source;
  std::string text;
  std::uint32_t copied = 0;
  for (const Comment& comment : comments) {
    const std::uint32_t at = source.line(comment.line).begin;
    if (at < copied) refuse(file, "two comments overlap");
    text.append(source.text({copied, at})).append(comment.text);
    copied = source.line(comment.line + comment.replaced).begin;
  }
  text.append(source.text(), copied);

  const workspace::File edited{file.path,
                               syntax::parse(text, syntax::dialect_of(file.path).value())};
  if (bare_code(edited) != bare_code(file)) refuse(file, "its code would read differently");
  return text;
}

std::string patch_for(const workspace::File& file, const std::vector<Comment>& comments) {
  std::string before = current_bytes(file);
  if (is_utf16(before)) before = file.tree.source.text();
  const std::string after = syntax::encode_like(before, with_comments(file, comments));
  const std::string path(trim(workspace::display_path(file.path), "/"));
  git_libgit2_init();
  git_patch* patch = nullptr;
  git_buf buffer = GIT_BUF_INIT;
  const bool made =
      git_patch_from_buffers(&patch, before.data(), before.size(), path.c_str(), after.data(),
                             after.size(), path.c_str(), nullptr) == 0 &&
      git_patch_to_buf(&buffer, patch) == 0;
  std::string text = made ? std::string(buffer.ptr, buffer.size) : "";
  git_buf_dispose(&buffer);
  git_patch_free(patch);
  git_libgit2_shutdown();
  if (!made) refuse(file, "no diff could be made");
  return text;
}

void write_comments(const workspace::File& file, const std::vector<Comment>& comments) {
  const std::string text = with_comments(file, comments);
  const std::string bytes = syntax::encode_like(current_bytes(file), text);
  if (syntax::decode(bytes) != text) refuse(file, "its encoding cannot be kept");
  using std::filesystem::perms;
  if ((std::filesystem::status(file.path).permissions() & perms::owner_write) == perms::none) {
    refuse(file, "it is read-only");
  }
  workspace::write_atomically(file.path, bytes);
}

}  // namespace cognate::comments
