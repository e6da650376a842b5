// Comments for functions and classes. The best source wins: a documented twin, else what the judge
// chooses from the project's own comments, a rule and the network.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "analysis/comments/describing/description.h"
#include "analysis/comments/describing/function_descriptions.h"
#include "analysis/comments/plan.h"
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

struct Written {
  std::vector<Comment> comments;
  std::vector<Mismatch> mismatches;  // tags that are missing, and that nothing is known of
  std::size_t left = 0;              // definitions of which nothing was worth saying
};

// Any thread may ask.
struct Commenter {
  Sources sources;
  const clones::TwinIndex* twins = nullptr;
  Words style_setting;

  Written comments_for(const Plan& plan) const;

  Style style_for(const workspace::FilePtr& file) const;
  // One for each subject, all of one file. Those in `named` get a draft.
  std::vector<Description> describe(std::span<const Subject* const> subjects,
                                    const std::set<const Subject*>& named, Mood mood) const;
};

// The subjects that stand for a twin: its declarations, then its definition.
std::vector<const Subject*> places_of(const clones::Match& twin, const SymbolIndex& project);

}  // namespace cognate::comments
