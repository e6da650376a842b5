// Parses an edit within one function's braces without the bodies of the others, and puts the result
// into the file's earlier tree. It declines unless that shortened text, before the edit, gave the
// function just as the whole file did, and the edit changes nothing around the function.
#pragma once

#include <optional>
#include <string>

#include "analysis/syntax/tree.h"

namespace cognate::syntax {

class FunctionReparser {
 public:
  std::optional<Tree> reparse(const std::string& text);
  // After it has declined, with the tree of the whole text.
  void remember(const Tree& tree);

 private:
  Tree base_;
  Tree shortened_;  // the latest, which the next edit of that function starts from
};

}  // namespace cognate::syntax
