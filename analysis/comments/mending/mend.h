// Brings a comment's tags in line with a signature that has changed. A tag is renamed or removed
// only if history shows what became of its parameter, and added only to a comment whose every tag
// is accounted for. What else does not fit is left, and told.
#pragma once

#include <string>

#include "analysis/comments/describing/function_descriptions.h"

namespace cognate::comments {

struct Mending {
  std::string text;  // whole lines in place of the comment's; empty if it stays
  // Whether tags were only lacking, as they may be on purpose.
  bool only_adds = true;
  Words left;              // each goes on from the function's name
  Words lacking;           // tags that were not added, as nothing is known of them
  bool is_unread = false;  // some of its tags were not understood
};

// `tags` has the text for those that are missing.
Mending mend(const Function& function, const SymbolIndex& project, const Description& tags);

}  // namespace cognate::comments
