// A language's table in synonyms/porting.toml: its templates, type names and kinds of arithmetic.
#pragma once

#include <map>
#include <string>
#include <string_view>

#include "analysis/syntax/language.h"

namespace cognate::port {

class Phrasebook {
 public:
  explicit Phrasebook(syntax::Language language);

  // Empty if the language has no such entry.
  std::string_view operator[](std::string_view key) const;
  bool has(std::string_view key) const { return !(*this)[key].empty(); }
  // The first of an entry's words.
  std::string_view first(std::string_view key) const {
    return (*this)[key].substr(0, (*this)[key].find(' '));
  }
  // The same as `[]`, but declines the change.
  std::string_view need(std::string_view key) const;
  std::string_view title() const { return syntax::language_title(language_); }

 private:
  syntax::Language language_;
  std::map<std::string, std::string, std::less<>> entries_;
};

// Loaded on first use, from any thread.
const Phrasebook& phrasebook_of(syntax::Language language);

}  // namespace cognate::port
