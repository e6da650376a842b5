// Lets a patch through only if it adds no syntax error and, where Clang is at hand, no other.
#pragma once

#include <map>
#include <optional>
#include <set>

#include "analysis/clang/compiler.h"
#include "analysis/repair/patch.h"
#include "analysis/syntax/parser.h"
#include "analysis/workspace/file.h"

namespace cognate::repair {

class Checker {
 public:
  // The file and the compiler, which may be null, must outlive it.
  Checker(const workspace::File& file, compiler::Compiler* compiler);

  // The parser's, in the unpatched file. None where Clang is at hand.
  const std::vector<std::uint32_t>& error_lines() const { return error_lines_; }
  // The patch, with how it was checked.
  std::optional<Patch> check(Patch patch);

 private:
  bool is_compiled(const Patch& patch, std::string patched);
  bool breaks_top_level(const Patch& patch, const std::string& patched);

  const workspace::File* file_;
  const syntax::Tree* tree_;
  compiler::Compiler* compiler_;
  syntax::IncrementalParser parser_;
  std::set<std::string> compiler_errors_;
  bool is_understood_ = false;  // by the compiler
  std::vector<std::uint32_t> error_lines_;
  std::optional<bool> was_grammatical_;
  std::map<std::size_t, bool> compiled_after_;  // by the offset of a directive
};

}  // namespace cognate::repair
