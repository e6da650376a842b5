// Brings a comment's tags in line with a signature that has changed. The author's prose stays,
// and a renamed parameter keeps its text.
#pragma once

#include <optional>
#include <string>

#include "analysis/comments/functions.h"

namespace cognate::comments {

struct Mending {
  std::string text;  // in place of the subject's comment
  // Whether tags were only lacking, as they may be on purpose.
  bool only_adds = true;
};

// Nothing if the tags are right, if there are none, or if there is any doubt about them.
std::optional<Mending> mend(const Function& function);

}  // namespace cognate::comments
