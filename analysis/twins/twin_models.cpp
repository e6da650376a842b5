#include "analysis/twins/twin_models.h"

#include "analysis/twins/features/embeddings.h"
#include "analysis/twins/matching/link_context.h"
#include "analysis/weights.h"
#include "models/files/library.h"
#include "support/hash.h"

namespace cognate::clones {

const TwinModels& TwinModels::built_in(models::Device device) {
  // Never destroyed, as libtorch may be gone by then.
  static const TwinModels& models =
      *new TwinModels(built_in_weights(models::TreeEncoderApi::kContent),
                      built_in_weights(kMatcherContent), device);
  return models;
}

TwinModels::TwinModels(models::TensorFile encoder, models::TensorFile matcher,
                       models::Device device)
    : encoder_file_(std::move(encoder)),
      matcher_file_(std::move(matcher)),
      device_(device),
      frequencies_(matcher_file_) {
  encoder_file_.integer("output_width", Embeddings::kWidth, Embeddings::kWidth);
}

std::uint64_t TwinModels::identity() const {
  return hash_text(encoder_file_.setting("checksum") + matcher_file_.setting("checksum"));
}

std::string TwinModels::scorer_prefix(std::size_t round) {
  return "round" + std::to_string(round) + ".";
}

std::size_t TwinModels::scorer_columns(std::size_t round) {
  return kEvidenceColumns + (round == 0 ? 0 : kLinkContextColumns);
}

const TwinModels::Networks& TwinModels::networks() const {
  const std::scoped_lock lock(loading_);
  if (networks_.encoder == nullptr) {
    Networks loaded{models::load_api<models::TreeEncoderApi>().load(encoder_file_, device_)};
    for (std::size_t round = 0; round < kRounds; ++round) {
      loaded.scorers.push_back(models::load_api<models::ScorerApi>().load(
          matcher_file_, scorer_prefix(round), scorer_columns(round)));
    }
    networks_ = std::move(loaded);
  }
  return networks_;
}

}  // namespace cognate::clones
