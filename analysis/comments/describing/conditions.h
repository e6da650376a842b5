// Conditions and other code as a public comment may give them: in words where they are simple, and
// never with a private field or helper.
#pragma once

#include <map>
#include <string>
#include "analysis/comments/reading/outline.h"

namespace cognate::comments {

using Renaming = std::map<std::string, std::string, std::less<>>;

// With each whole name replaced that is no member of something else. Nothing if one of them is
// replaced by nothing.
std::string renamed(std::string_view code, const Renaming& names);

// Whether it names only the function's parameters, their members, types and the language's library.
bool is_quotable(std::string_view code, const Subject& function);

// "`size` is negative", or the code between backticks, or nothing.
std::string condition_in_words(std::string_view code, const Subject& function);

}  // namespace cognate::comments
