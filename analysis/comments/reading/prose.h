// What an existing comment says, whichever form it is written in.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "analysis/syntax/source.h"

namespace cognate::comments {

enum class Form : std::uint8_t {
  Doxygen,
  Javadoc,
  JsDoc,
  Google,
  NumPy,
  Sphinx,
  Godoc,
  Xml,
  Rustdoc,
  KDoc,
  Markup,  // Swift's
  Dartdoc,
  Yard,
  PhpDoc
};

struct Tag {
  // `TypeOf` is Sphinx's `:type name:`.
  enum class Kind : std::uint8_t { Parameter, TypeParameter, TypeOf, Result, Thrown, Other };

  Kind kind = Kind::Other;
  Form form = Form::Doxygen;  // for every tag that begins with `@` or a backslash
  std::string name;
  syntax::Span name_span;
  std::string text;
  syntax::Span span;      // without the comment's marks before and after
  bool is_title = false;  // of a section, whose entries are of this kind
  // It has a line that may as well be a remark of its own, or shares its last with one.
  bool is_open_ended = false;
  bool precedes_prose = false;  // after a blank line; Javadoc counts that to the tag
};

// Markup is taken off, and code stands between backticks.
struct Prose {
  std::string opening;  // the first paragraph
  std::vector<Tag> tags;
  std::vector<syntax::Span> references;  // the names in `<paramref>`
  // Something among its tags was not understood, and may describe a parameter.
  bool irregular = false;
  // Its tags are about something else, such as a `@callback`, or it takes some from elsewhere.
  bool indirect = false;
};

// Whether the text could name a parameter.
bool is_identifier(std::string_view text);

// What examples hold is text, whatever it looks like. `name` is what the comment is about,
// which Go and some C code put first.
Prose read_prose(const syntax::Source& source, syntax::Span comment, std::string_view name);

}  // namespace cognate::comments
