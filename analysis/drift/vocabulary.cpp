#include "analysis/drift/vocabulary.h"

#include "analysis/syntax/data_files.h"
#include "support/text.h"

namespace cognate::drift {

bool is_listed(std::string_view word, std::string_view list) {
  static const syntax::WordLists lists = syntax::word_lists("names", "words");
  return is_one_of(lower_case(word), lists.find(list)->second);
}

}  // namespace cognate::drift
