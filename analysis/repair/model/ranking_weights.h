// What the ranking knows about a candidate, and the fitted weight of each such feature.
#pragma once

#include <array>
#include <bit>
#include <filesystem>

#include "analysis/repair/candidates/line_edits.h"
#include "models/files/tensor_file.h"

namespace cognate::repair {

// Each is 0 where it does not apply. A weights file records these names.
struct Features {
  // Of a replacement.
  float mending;       // its log-probability, given the old line
  float filling_gain;  // over the old line, when that is hidden
  float log_distance, grows, shrinks, deletes;
  float repeats;  // the function has this line already
  std::array<float, kEditKinds> edit;
  // Of an insertion.
  float inserts, inserted_filling, nothing_missing;
  // Of both.
  float revives;    // it uses a name that the function has only once
  float orphans;    // it leaves such a name
  float doubles;    // the same line stands right beside the gap
  float pointless;  // as in `x - x`; -1 if it mends that
  // Of a replacement again. An older weights file ends before these.
  float analogy;        // the edit network has it among its best
  float habit_gain;     // in log-probability under the file's habits
  float strange_added;  // pairs of lexemes that the file does not have
  float strange_removed;
  float one_name, like_name, near_name;  // for another; how alike; and if the function has it
  float only_adds, lost_names, one_number, one_sign;
  // An older file may also end here.
  float editing;   // its log-probability under the edit network, above the least that counts
  float unedited;  // that network did not come to it
  float either;    // the log of the two networks' probabilities added up
  float foreign;   // it has a member or a literal that the project does not
};

using RankingWeights = std::array<float, sizeof(Features) / sizeof(float)>;

// In the order of their weights.
inline RankingWeights values_of(const Features& features) {
  return std::bit_cast<RankingWeights>(features);
}

// For a model NAME.safetensors or a folder NAME, the file NAME-PART.safetensors; without that, the
// built-in one.
std::filesystem::path companion_of(const std::filesystem::path& model, const std::string& part);

// Those of the model's companion. Throws Error, naming the file, if it cannot be used.
RankingWeights ranking_weights_for(const std::filesystem::path& model);
models::TensorFile ranking_file(const RankingWeights& weights);

}  // namespace cognate::repair
