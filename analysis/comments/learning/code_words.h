// The words of a definition, against which a sentence about it is checked.
#pragma once

#include <string>
#include <unordered_set>
#include "analysis/comments/describing/english.h"
#include "analysis/comments/reading/names_and_marks.h"
#include "analysis/comments/reading/outline.h"

namespace cognate::comments {

struct CodeWords {
  using Roots = std::unordered_set<std::string>;

  // `definition` may be null.
  CodeWords(const Subject& subject, const Subject* definition);

  // How many of the text's words say what neither the signature nor the class's name does.
  std::size_t news_in(std::string_view text) const;

  Words name;       // in lower case; an operator's sign is one word
  Tokens body;      // its beginning, without comments
  Roots signature;  // with the class's name
  Roots all;
};

Words name_words(std::string_view name);

}  // namespace cognate::comments
