// Comments for files on disk: listed, as a patch, or written. Each way they are the same, and a
// second run would add none.
#pragma once

#include <string>
#include <vector>
#include "analysis/comments/comments.h"
#include "analysis/comments/plan.h"
#include "engine/target.h"

namespace cognate::engine {

struct CommentQuery {
  enum class Mode : std::uint8_t { List, Patch, Write };

  std::vector<Target> targets;
  Paths within;  // where twins, bodies and users are sought; empty for the project
  Mode mode = Mode::List;
  bool borrows_from_twins = true;
  bool all = false;  // private definitions and tests too
  bool only_mend = false;
  std::optional<std::string> since;  // only what differs from this revision
  std::vector<std::string> exclude;  // patterns, relative to the project
  generation::ModelChoice model;
  bool is_gate = false;  // if so, having no file to read is an error
};

struct CommentResults {
  std::vector<comments::Comment> comments;
  std::vector<comments::Mismatch> mismatches;
  std::string patch;
  std::filesystem::path patch_folder;  // where it applies
  std::vector<workspace::Skipped> left_out;
  std::vector<std::string> notes;
  std::vector<std::string> errors;  // of files that were left as they were
  std::size_t undescribed = 0;      // nothing was worth saying
  std::size_t hidden = 0;           // private, or tests
  std::size_t help_texts = 0;
  std::size_t unread = 0;
};

CommentResults make_comments(const CommentQuery& query, const ProjectFinder& projects,
                             const Context& context);

}  // namespace cognate::engine
