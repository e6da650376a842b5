// Comments a snippet as `doc --write` would, without a workspace around it.
#pragma once

#include "analysis/comments/plan.h"
#include "analysis/comments/writing/insertion.h"
#include "tests/support/snippet.h"

namespace cognate::tests {

// `earlier` is the text that the file had when it was opened.
inline std::vector<comments::Comment> comments_for(const workspace::FilePtr& file,
                                                   const std::string& earlier = {}) {
  const Context context;
  const comments::SymbolIndex project({file}, {{file->path, earlier}});
  return comments::Commenter{project, nullptr, context}.comments_for(
      comments::plan_for({file, true}, project).subjects);
}

inline std::string commented(std::string_view name, std::string text,
                             const std::string& earlier = {}) {
  const auto file = parse_snippet(name, std::move(text));
  return edited_text(file->tree.source.text(),
                     comments::checked_edits(*file, comments_for(file, earlier)));
}

}  // namespace cognate::tests
