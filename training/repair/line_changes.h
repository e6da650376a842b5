// The lines that people replaced in the small commits of a library's history.
#pragma once

#include "analysis/repair/reading/lexemes.h"
#include "analysis/workspace/git/git.h"
#include "training/corpus.h"

namespace cognate::training {

// It changes code, and not only spacing, strings or comments.
struct LineChange {
  std::string commit;
  std::string name;  // of the file
  std::string blob;  // of the file before
  std::string fixed_blob;
  std::uint32_t line = 0;  // before
  repair::Lexemes before;
  repair::Lexemes after;
  bool is_fix = false;    // by the commit's summary
  bool is_alone = false;  // the commit changes no other line of source

  syntax::Language language() const { return syntax::dialect_of(name)->language; }
};

struct ChangeHistory {
  const Source* source;
  workspace::Repository repository;
  std::vector<LineChange> changes;  // newest first
};

// Of each library and history in the manifest, from its clone in `repositories`. A list that the
// corpus has is not mined again.
std::vector<ChangeHistory> mine_line_changes(const Corpus& corpus,
                                             const std::filesystem::path& repositories,
                                             const Context& context);

}  // namespace cognate::training
