// How a file writes its comments. What it does not show is as its language's synonyms say.
#pragma once

#include <span>
#include <string>

#include "analysis/comments/describing/english.h"
#include "analysis/comments/reading/outline.h"

namespace cognate::comments {

struct Style {
  Form form = Form::Doxygen;
  std::string mark;  // `/**`, `///`, `"""` and so on
  Mood mood = Mood::Tells;
  char sign = '@';  // before a tag
  std::string result_tag = "return";
  bool brief = false;          // `@brief` before the summary
  bool types = false;          // `@param {type} name`
  bool tsdoc = false;          // JSDoc as TypeScript restricts it
  bool dashes = false;         // `@param name - text`
  bool summary_below = false;  // a docstring's quotes have a line of their own
};

// The marks that can open a comment in this language, the usual one first.
Words marks_of(syntax::Language language);

// Whether the mark opens a string, and so needs a second to close it.
inline bool is_quote(std::string_view mark) {
  return mark.starts_with('"') || mark.starts_with('\'');
}

// What most of these subjects' comments do, and else as `usual` or the language has it.
Style style_of(std::span<const Subject> subjects, syntax::Language language,
               std::optional<Style> usual = {});

// With those words of the setting `comments.style` that the language has.
Style with_setting(Style style, syntax::Language language, const Words& setting);

}  // namespace cognate::comments
