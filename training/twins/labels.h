// Twins known from their names: functions whose class and name, or else whose name alone, is
// unique in each of two ports, whatever the spelling style.
#pragma once

#include <boost/unordered/unordered_flat_map.hpp>
#include <cstdint>
#include <optional>
#include <vector>

#include "analysis/workspace/file.h"

namespace cognate::training {

using Functions = std::vector<workspace::FunctionRef>;

struct Label {
  std::uint32_t left;
  std::uint32_t right;
  // Both are in classes, of unlike names; such a pair is often a coincidence.
  bool doubtful;
};

std::vector<Label> label_twins(const Functions& left, const Functions& right);

// What names reveal about two ports.
class Truth {
 public:
  struct Verdict {
    bool twins;
    float confidence;
    bool presumed = false;  // neither has a known twin, so one may be the other, renamed
  };

  Truth(Functions left, Functions right, bool related);

  // Nothing if the names cannot tell.
  std::optional<Verdict> judge(std::uint32_t left_index, std::uint32_t right_index) const;

  Functions left;
  Functions right;
  std::vector<Label> labels;

 private:
  bool related_;
  boost::unordered_flat_map<std::uint32_t, Label> by_left_;
  boost::unordered_flat_map<std::uint32_t, Label> by_right_;
};

// The share of the shorter name's words that the other has.
double shared_words(std::string_view one, std::string_view other);

}  // namespace cognate::training
