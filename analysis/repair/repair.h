// Patches for a wrong line, best first (after CURE, Jiang et al., ICSE 2021). Each uses only names
// in scope, parses, and in C and C++ adds no compiler error.
#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "analysis/clang/compiler.h"
#include "analysis/context.h"
#include "analysis/generation/text_model.h"
#include "analysis/repair/candidates/candidates.h"
#include "analysis/repair/locating/blame.h"
#include "analysis/repair/patch.h"
#include "analysis/workspace/file.h"

namespace cognate::repair {

struct Request {
  workspace::FilePtr file;            // null where tests are to tell it
  std::optional<std::uint32_t> line;  // without one, the likeliest lines are tried
  workspace::Files workspace;         // for the names of members, and the tests' code
  std::function<std::vector<workspace::FunctionRef>(const workspace::FunctionRef&,
                                                    const workspace::Files&)>
      twins_of;
  compiler::Compiler* compiler = nullptr;  // open on the file's text, for C and C++
  std::string test_output;
  Switches switches;
  const generation::TextModel* adviser = nullptr;  // its lines join the candidates
};

// Throws Error if the line has no code that can be mended, or the file no function.
void check_target(const workspace::File& file, std::optional<std::uint32_t> line);

// For one thread at a time. The model must outlive it.
class PatchSearch {
 public:
  // Without a line, `blamed` says where to look; if it is empty, in all of the request's file.
  PatchSearch(Request request, const RepairModel& model, const Context& context,
              std::vector<BlamedLine> blamed = {});
  ~PatchSearch();

  // Finds the next round of candidates, each round with a wider beam. False after the last.
  bool widen();
  // A round ends where a wider one would know better. This lets it run to its last candidate.
  void prolong();
  // The round's remaining candidates, unchecked.
  const std::vector<Candidate>& candidates() const;
  // The round's next patch that passes the checks.
  std::optional<Patch> next();
  // Whether the parser objects to a line that is being mended.
  bool has_errors() const;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

// Without running tests. Those that remove an error come first.
std::vector<Patch> suggest(Request request, std::size_t top, const RepairModel& model,
                           const Context& context);

// The built-in model for an empty name; else a weights file, a checkpoint's folder, or the name of
// a pulled model.
std::unique_ptr<RepairModel> load_model(const std::string& name, models::Device device);

}  // namespace cognate::repair
