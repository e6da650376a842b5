// Comments for functions and classes. The best source wins: a documented twin, else a rule, else
// the network. What none of them can describe gets nothing.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "analysis/comments/describing/description.h"
#include "analysis/comments/reading/style.h"
#include "analysis/comments/reading/symbol_index.h"
#include "analysis/twins/twins.h"

namespace cognate::comments {

struct Comment {
  workspace::Place target;
  bool of_class = false;
  SummarySource source_of_summary = SummarySource::Rule;
  std::string stereotype;
  std::string summary;  // without markup
  // Whole lines, in place of `replaced` lines from `line` on. A new comment replaces none.
  std::string text;
  std::uint32_t line = 0;
  std::uint32_t replaced = 0;
};

// Any thread may ask.
struct Commenter {
  const SymbolIndex& project;
  const clones::TwinIndex* twins;  // null to do without
  const Context& context;

  // For subjects of one file, as `plan_for` gives them.
  std::vector<Comment> comments_for(std::span<const Subject* const> subjects) const;
  // One for each subject.
  std::vector<Description> describe(std::span<const Subject* const> subjects, Mood mood) const;
};

}  // namespace cognate::comments
