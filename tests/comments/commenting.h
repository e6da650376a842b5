// Comments a snippet as `doc --write` would, without a workspace around it.
#pragma once

#include "analysis/comments/plan.h"
#include "analysis/comments/writing/insertion.h"
#include "tests/support/snippet.h"

namespace cognate::tests {

using comments::Manner;

// `earlier` is the text that the file had when it was opened. Drafts are as if each definition had
// been named by its line.
inline std::vector<comments::Comment> comments_for(const workspace::FilePtr& file,
                                                   const std::string& earlier = {},
                                                   Manner manner = Manner::Draft) {
  const Context context;
  const comments::SymbolIndex project({file}, {{file->path, earlier}});
  const comments::Precedents precedents({file}, project, context);
  comments::Plan plan = comments::plan_for(
      {.file = file, .whole_file = true, .only_api = manner == Manner::Selective}, project);
  if (manner == Manner::Draft) plan.named = {plan.subjects.begin(), plan.subjects.end()};
  return comments::Commenter{{project, precedents, context}}.comments_for(plan).comments;
}

inline std::string commented(std::string_view name, std::string text,
                             const std::string& earlier = {}, Manner manner = Manner::Draft) {
  const auto file = parse_snippet(name, std::move(text));
  return edited_text(file->tree.source.text(),
                     comments::checked_edits(*file, comments_for(file, earlier, manner)));
}

inline std::string commented_in_bulk(std::string_view name, std::string text) {
  return commented(name, std::move(text), {}, Manner::Selective);
}

}  // namespace cognate::tests
