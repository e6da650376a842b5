// A patch: whole lines of one file, and what to put in their place.
#pragma once

#include <cstdint>
#include <string>

#include "analysis/repair/model/writer.h"
#include "analysis/workspace/edit.h"
#include "support/diff.h"

namespace cognate::repair {

enum class Checked : std::uint8_t { Parsed, Compiled };

struct Patch {
  // An insertion before line N has N and N - 1.
  std::uint32_t start_line = 0;
  std::uint32_t end_line = 0;
  std::string replacement;  // with its line end, as the file writes them
  double score = 0;         // from 0 to 1
  Checked checked = Checked::Parsed;
  bool removes_error = false;           // the parser's or the compiler's
  bool removes_compiler_error = false;  // the parser alone may misread valid code
  bool tested = false;                  // and passed
  bool passed_check = false;            // the user's own compiler or type checker
  std::string summary;                  // what it does in words, where its lines say too little
  workspace::FilePtr file;

  bool operator==(const Patch&) const = default;
  // Whether there is more to it than a guess, so that it may be applied without being picked.
  bool is_verified() const {
    return tested || ((removes_compiler_error || (passed_check && removes_error)) && score >= 0.5);
  }
  // For people, such as "compiles, not tested".
  std::string_view status() const;
  workspace::Edit edit_in(const syntax::Source& source) const {
    return workspace::edit_of_lines(source, start_line, end_line + 1, replacement);
  }
  std::string applied_to(const syntax::Source& source) const {
    return workspace::edited_text(source.text(), {edit_in(source)});
  }
};

// How many more names and literals it takes out of its file than it puts in.
std::size_t lost_lexemes(const Patch& patch);

// The fewest whole lines that turn the source into that text.
Patch patch_to(const syntax::Source& source, const std::string& text);
// The lines that differ, line ends aside; both count from 0.
std::vector<Hunk> line_hunks(const syntax::Source& before, const syntax::Source& after);
// That of its first line.
std::string line_end_in(const syntax::Source& source);

// Keeps the old line's comments.
Patch patch_for(const Gap& gap, const Line& line);

}  // namespace cognate::repair
