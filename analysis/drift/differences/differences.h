// Where two twins differ in meaning. A difference is listed only where everything around it
// agrees, which leaves out idiom: `len(x)` and `x.size()`, error returns and exceptions, loop
// forms.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "analysis/workspace/file.h"

namespace cognate::drift {

enum class DifferenceKind : std::uint8_t { Operator, Constant, Bound, Guard, ArgumentOrder };

// Such as "argument order".
std::string_view kind_name(DifferenceKind kind);

struct Difference {
  DifferenceKind kind = DifferenceKind::Operator;
  std::uint32_t left_line = 0;
  std::uint32_t right_line = 0;
  // The code on each side, on one line. Empty on the side that lacks a guard.
  std::string left_code;
  std::string right_code;
  double confidence = 0;  // from 0 to 1: how closely the code around it agrees

  std::uint64_t topic = 0;  // equal for the same disagreement in other functions; 0 if it has none
  bool benign = false;      // the language or the code around it may well make up for it

  std::string message() const;
  Difference reversed() const;
};

// In the order of the left function.
std::vector<Difference> differences(const workspace::FunctionRef& left,
                                    const workspace::FunctionRef& right);

// Whether `own` has the very statement that the twin has on that line.
bool had_line_of(const workspace::FunctionRef& own, const workspace::FunctionRef& twin,
                 std::uint32_t line);

}  // namespace cognate::drift
