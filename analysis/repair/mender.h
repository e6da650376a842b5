// The part of a search that belongs to one file: its lines, what each may use, and the checks.
#pragma once

#include <map>

#include "analysis/repair/candidates/checker.h"
#include "analysis/repair/candidates/habits.h"
#include "analysis/repair/repair.h"

namespace cognate::repair {

class Mender {
 public:
  // The request must outlive it.
  Mender(const Request& request, workspace::FilePtr file, Context context);

  const workspace::FilePtr& file() const { return file_; }
  const Listing& listing() const { return listing_; }
  // For a C or C++ file that the request has no compiler for.
  void open_compiler();
  Checker& checker();
  bool may_replace(std::size_t index) const;
  // In the line's place, before it and after it. A blank line or a comment has only the last.
  std::vector<Gap> gaps_at(std::size_t index, bool on_the_line) const;
  const Surroundings& surroundings_of(std::size_t index, bool asks_adviser);
  // The same without a compiler or an adviser, and not kept. For any thread, after `prepare_for`.
  Surroundings plain_surroundings_of(std::size_t index) const;
  void prepare_for(std::size_t index);

 private:
  compiler::Compiler* compiler();

  const Request& request_;
  workspace::FilePtr file_;
  Context context_;
  workspace::FilePtr reading_;  // the same text, where the wrong line's statement may be a function
  Listing listing_;
  workspace::Files neighbours_;
  std::optional<NameSet> members_;
  std::optional<Habits> habits_;
  std::optional<compiler::Compiler> own_compiler_;
  std::optional<Checker> checker_;
  std::map<std::size_t, Surroundings> surroundings_;
  std::map<std::uint32_t, std::vector<workspace::FunctionRef>> twins_;
};

}  // namespace cognate::repair
