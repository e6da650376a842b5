// Joins the comments of two passes over one file.
#pragma once

#include <vector>

#include "analysis/comments/comments.h"

namespace cognate::comments {

// `later` were made for the text that `earlier` give. Returns both, for the text before either. All
// three are in source order.
std::vector<Comment> composed(std::vector<Comment> earlier, std::vector<Comment> later);

}  // namespace cognate::comments
