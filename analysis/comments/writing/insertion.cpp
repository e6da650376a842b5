#include "analysis/comments/writing/insertion.h"

#include "analysis/workspace/disk.h"
#include "support/error.h"
#include "support/text.h"

namespace cognate::comments {
namespace {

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

workspace::Edits edits_of(const workspace::File& file, const std::vector<Comment>& comments) {
  workspace::Edits edits;
  for (const Comment& comment : comments) {
    edits.push_back(workspace::edit_of_lines(file.tree.source, comment.line,
                                             comment.line + comment.replaced, comment.text));
  }
  return edits;
}

workspace::FilePtr commented_file(const workspace::File& file,
                                  const std::vector<Comment>& comments) {
  workspace::FilePtr commented = edited_file(file, edits_of(file, comments));
  if (bare_code(*commented) != bare_code(file)) {
    throw Error("cannot add comments to " + workspace::display_path(file.path) +
                ": its code would read differently");
  }
  return commented;
}

workspace::Edits checked_edits(const workspace::File& file, const std::vector<Comment>& comments) {
  commented_file(file, comments);
  return edits_of(file, comments);
}

}  // namespace cognate::comments
