#include "analysis/comments/writing/insertion.h"

#include <algorithm>

#include "analysis/syntax/parser.h"
#include "analysis/workspace/disk.h"
#include "analysis/workspace/rewrite.h"
#include "analysis/workspace/unified_diff.h"
#include "support/error.h"
#include "support/text.h"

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

std::string patch_for(const workspace::File& file, const std::vector<Comment>& comments,
                      const std::filesystem::path& name) {
  with_comments(file, comments);  // throws if the edit would touch code
  const syntax::Source& source = file.tree.source;
  const std::string bytes = workspace::saved_bytes(file);
  const std::size_t mark = syntax::encode_like(bytes, "").size();
  const auto encoded = [&](std::string_view text) {
    return syntax::encode_like(bytes, text).substr(mark);
  };
  std::vector<workspace::Replacement> replacements;
  std::uint32_t copied = 0;
  std::size_t at = mark;
  for (const Comment& comment : comments) {
    const syntax::Span span{source.line(comment.line).begin,
                            source.line(comment.line + comment.replaced).begin};
    const std::size_t begin = at + encoded(source.text({copied, span.begin})).size();
    at = begin + encoded(source.text(span)).size();
    copied = span.end;
    replacements.push_back({begin, at, encoded(comment.text)});
  }
  return workspace::unified_diff(name, bytes, replacements);
}

void write_comments(const workspace::File& file, const std::vector<Comment>& comments) {
  workspace::rewrite(file, with_comments(file, comments));
}

}  // namespace cognate::comments
