// One of Clang's errors in one version of a file, and the edits that might remove it. Each edit
// adds to what the author wrote or corrects a word or a sign of it; none throws code away.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "analysis/clang/compiler.h"
#include "analysis/repair/errors/tokens.h"
#include "analysis/workspace/edit.h"

namespace cognate::repair {

struct Remedy {
  workspace::Edits edits;
  double belief =
      0;  // how likely it is what the author meant, if it compiles and nothing else does
  std::string summary;
};

struct Site {
  // All but the error must outlive it.
  Site(const workspace::File& file, compiler::Diagnosis error, const workspace::Files& neighbours,
       compiler::Compiler& compiler);

  const syntax::Tree& tree() const { return file->tree; }
  const syntax::Source& source() const { return file->tree.source; }
  bool has_classes() const { return tree().language != base_language(tree().language); }
  // Whether the error's own message has any of these phrases, which stand between bars.
  bool says(std::string_view phrases) const;
  // The same for it and its notes.
  bool mentions(std::string_view phrases) const;
  // What the message has between quotes, in order.
  std::vector<std::string_view> quoted() const;
  // Those in scope at a token. None unless the compiler has this very text.
  std::vector<compiler::Name> names_at(std::size_t index) const;
  // The tokens of the error's line are [first_on_line, end_of_line).
  std::size_t first_on_line() const { return tokens.at(source().line(line).begin); }
  std::size_t end_of_line() const { return tokens.at(source().line(line).end); }

  workspace::Edit before(std::size_t index, std::string text) const;
  workspace::Edit after(std::size_t index, std::string text) const;
  workspace::Edit instead_of(std::size_t index, std::string text) const;
  // Tokens [first, last), and the blanks that would be left over.
  workspace::Edit without(std::size_t first, std::size_t last) const;
  workspace::Edit line_before(std::uint32_t number, const std::string& text) const;
  void offer(double belief, workspace::Edits edits, std::string summary = {});

  const workspace::File* file;
  compiler::Diagnosis error;
  const workspace::Files* neighbours;
  compiler::Compiler* compiler;
  bool is_open = false;  // whether the compiler has this very text, and so knows its names
  Tokens tokens;
  std::uint32_t line;
  std::size_t token;                         // that the error points at
  std::optional<syntax::Function> function;  // around it
  std::vector<Remedy> remedies;
};

// Each adds the remedies of one kind.
void offer_fix_its(Site& site);
void offer_includes(Site& site);
void offer_names(Site& site);
void offer_declarations(Site& site);
void offer_qualifiers(Site& site);
void offer_conversions(Site& site);
void offer_punctuation(Site& site);

}  // namespace cognate::repair
