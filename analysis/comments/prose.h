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
  Rustdoc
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
};

// Markup is taken off, and code stands between backticks.
struct Prose {
  std::string opening;  // the first paragraph
  std::vector<Tag> tags;
  bool irregular = false;  // has a parameter that no tag stands for, so editing is unsafe
};

// `name` is what the comment is about, which Go and some C code put first.
Prose read_prose(const syntax::Source& source, syntax::Span comment, std::string_view name);

}  // namespace cognate::comments
