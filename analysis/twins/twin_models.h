// The trained parts of the twin matcher. The weights files are read and checked at once; libtorch
// is loaded only when a network first has to run. Any thread may use them.
#pragma once

#include <memory>
#include <mutex>
#include <string>
#include <vector>

#include "analysis/twins/features/idf.h"
#include "models/files/scorer.h"
#include "models/files/tree_encoder.h"

namespace cognate::clones {

// The first round scores each link alone; the later ones also weigh the round before.
inline constexpr std::size_t kRounds = 3;

class TwinModels {
 public:
  static constexpr std::string_view kMatcherContent = "twin-matcher";

  // Those that ship with the program. The first call settles the device.
  static const TwinModels& built_in(models::Device device);

  TwinModels(models::TensorFile encoder, models::TensorFile matcher, models::Device device);

  const TermFrequencies& frequencies() const { return frequencies_; }
  const models::TreeEncoder& encoder() const { return *networks().encoder; }
  const models::Scorer& scorer(std::size_t round) const { return *networks().scorers[round]; }
  // Changes when either weights file does.
  std::uint64_t identity() const;

  static std::string scorer_prefix(std::size_t round);
  static std::size_t scorer_columns(std::size_t round);

 private:
  struct Networks {
    std::unique_ptr<models::TreeEncoder> encoder;
    std::vector<std::unique_ptr<models::Scorer>> scorers;
  };

  const Networks& networks() const;

  models::TensorFile encoder_file_;
  models::TensorFile matcher_file_;
  models::Device device_;
  TermFrequencies frequencies_;
  mutable std::mutex loading_;
  mutable Networks networks_;
};

}  // namespace cognate::clones
