// Comments that a change has left behind: by changing the code that they speak of, or the comment
// of a twin that said the same.
#pragma once

#include "analysis/comments/comments.h"

namespace cognate::comments {

// By path: the files that differ, as they were.
using EarlierFiles = std::map<std::filesystem::path, Outline>;

// Whether the definition is new, or its code or comment differs. `earlier` is null for a new file.
bool has_changed(const Subject& subject, const Outline* earlier);

// Unchanged comments that mention a name or a number which their function has lost.
std::vector<Mismatch> stale_comments(const Outline& now, const Outline& earlier);

// The functions of a changed file whose comments were reworded, by index, each with the earlier
// one.
std::map<std::uint32_t, const Subject*> reworded_in(const Outline& now, const Outline& earlier);

// Twins of those whose comments still say what theirs used to.
std::vector<Mismatch> comments_behind(const workspace::FilePtr& file, const EarlierFiles& earlier,
                                      const Commenter& commenter);

}  // namespace cognate::comments
