// Makes a change in a copy in the same language: a three-way merge of tokens, under the copy's own
// names. The text of the edit is the user's own, so nothing that the tree folds away is lost.
#pragma once

#include "analysis/workspace/edit.h"

namespace cognate::port {

// All of the change, or else it declines. The caller checks that the result parses.
workspace::Edit merge_change(const workspace::FunctionRef& before,
                             const workspace::FunctionRef& after,
                             const workspace::FunctionRef& copy);

}  // namespace cognate::port
