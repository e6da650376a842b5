#include "analysis/comments/edit.h"

#include <git2.h>

#include <algorithm>

#include "analysis/syntax/parser.h"
#include "analysis/text.h"
#include "analysis/workspace/disk.h"
#include "analysis/workspace/rewrite.h"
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
  const std::string before = workspace::saved_bytes(file);
  const std::string after = syntax::encode_like(before, with_comments(file, comments));
  const std::string path(trim(workspace::display_path(file.path), "/"));
  git_diff_options options = GIT_DIFF_OPTIONS_INIT;
  options.flags = GIT_DIFF_FORCE_TEXT;  // UTF-16 would pass for binary
  git_libgit2_init();
  git_patch* patch = nullptr;
  git_buf buffer = GIT_BUF_INIT;
  const bool made =
      git_patch_from_buffers(&patch, before.data(), before.size(), path.c_str(), after.data(),
                             after.size(), path.c_str(), &options) == 0 &&
      git_patch_to_buf(&buffer, patch) == 0;
  std::string text = made ? std::string(buffer.ptr, buffer.size) : "";
  git_buf_dispose(&buffer);
  git_patch_free(patch);
  git_libgit2_shutdown();
  if (!made) refuse(file, "no diff could be made");
  return text;
}

void write_comments(const workspace::File& file, const std::vector<Comment>& comments) {
  workspace::rewrite(file, with_comments(file, comments));
}

}  // namespace cognate::comments
