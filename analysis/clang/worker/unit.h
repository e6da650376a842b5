// One open file in Clang. Its leading directives, with every header that they include, are compiled
// once into a preamble that each later question starts from.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "analysis/clang/opening.h"

namespace cognate::compiler {

class Unit {
 public:
  Unit();
  ~Unit();

  // Comes first. Throws Error if Clang cannot use the file's command.
  Opened open(Opening opening);
  std::vector<Problem> errors(const std::string& text) const;
  std::vector<Diagnosis> diagnose(const std::string& text) const;
  bool is_cpp() const;
  Scope names_at(Cursor cursor) const;
  const std::vector<Reference>& references() const;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace cognate::compiler
